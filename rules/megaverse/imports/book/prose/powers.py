"""Spells and psionic powers whose facts have no labels. Each has a cost, and its name is not far before that."""

import re

from rules.megaverse.imports.book import grammar, measures
from rules.megaverse.imports.book.entries import Entry, fact_of
from rules.megaverse.imports.book.prose import names, sentences, weapons
from rules.megaverse.imports.book.terms import BRACKETS, is_a_name, labelled
from rules.megaverse.imports.statblock import items, values
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line

POOL = r"(?:p\.?p\.?e|i\.?s\.?p)\b\.?"
COST = re.compile(
    rf"{measures.COUNT}(?: points(?: of)?)? ?{POOL}|\b{POOL}(?: cost)?(?::| -| =| of| is)? ?{measures.COUNT}",
    re.IGNORECASE,
)
A_RESERVE = re.compile(
    r"\b(?:has|have|had|with|got|drains?|steals?|restores?|extra|additional|another)(?: \w+)? $", re.IGNORECASE
)
A_KIND, A_TIER = "(?:spell|invocation|ritual|psionic|power|sort)s?", "(?:super|sensitive|physical|healing)"
RANK = re.compile(
    rf"(?:{A_KIND}(?:,| de)? )?(?:(?:level|lvl|niveau) {values.COUNT}|{values.COUNT}[ -](?:level|lvl"
    rf"|circle))(?: \(?{A_KIND}\)?)?(?:, (?:école|school) [\w' ]{{2,25}})?\.?"
    rf"|{A_TIER} {A_KIND}\.?|psionic, {A_TIER}|super|sensitive|physical",
    re.IGNORECASE,
)
LEADING_NAME = re.compile(
    r"((?:[A-ZÀ-Ü][\w'-]*[!,]?)(?: (?:[A-ZÀ-Ü][\w'-]*[!,]?|of|the|and|at|in|to|a|for|on|from|with)){0,6})(?= \(|:| - "
    r"|\. |;"
    r"| \|| (?:is|costs|ppe|isp)\b)"
)
HOW_LONG = re.compile(
    rf"(?:{measures.TIME.pattern})\w*(?: rounds?)?(?: \([^()]*\))?(?: ?(?:per|each|/|for every) ?(?:\w+ )?"
    r"(?:level|lvl))?",
    re.IGNORECASE,
)
A_WHILE = re.compile(
    r"\b(?:for|lasts?|about) an? (?:full |single )?(melee|round|minute|hour|day)(?: round)?( per level)?", re.IGNORECASE
)
NOT_ITS_DURATION = re.compile(
    r"(?:\b(?:takes?|every|cast(?:ing)?(?: time)?:?|trance:?|within|once an?)|per) $", re.IGNORECASE
)
SAVE = re.compile(
    r"(?P<none>\b(?:no|without an?|(?:\w+n't|nobody|no one) gets? an?|cannot|can't) (?:\w+ )?sav(?:e|ing)"
    r"|\bsav(?:e|ing throw)\W+(?:is )?(?:none|no\b|nope|n/a|dodge))"
    r"|\bsav(?:e|es|ing throw)\b[^.]{0,60}|(?<=\bST: )standard",
    re.IGNORECASE,
)
CAN_DODGE = re.compile(
    r"\bdodge only|save: dodge|only (?:a )?dodge|\b(?:can|may)(?: try to| attempt to| be)? dodge", re.IGNORECASE
)
BARE_DAMAGE = re.compile(
    rf"{values.DAMAGE}(?: points of)?(?: [a-z]+)?? ?(?:m\.?d\b\.?|mega[ -]?damage|s\.?d\.?c\b|damage"
    rf"|dmg)[^.;|]{{0,40}}",
    re.IGNORECASE,
)
MENDS = re.compile(r"heal|restor|recover|regain|mend|gets? back|gives? back|repair", re.IGNORECASE)
SELF_OR_TOUCH = re.compile(
    r"(?:^|[;|(,-] ?)(self|touch)(?: only)?(?: ?[;|),.]|$)|\b(yourself|himself|herself) only|\b(touch(?:es|ing)?)\b",
    re.IGNORECASE,
)
NOT_ITS_DOING = re.compile(
    rf"\b(?:caster|psychic|mage|wizard|user)(?: \w+self)? (?:takes|suffers|loses) {values.DAMAGE}"
    r"|(?:damage to|burns|hurts) the (?:caster|psychic|mage|wizard|user)\b"
    rf"|\b(?:if (?:\w+ ){{1,3}}(?:takes?|suffers?)|any(?:thing| \w+) that (?:does|inflicts)) {values.DAMAGE}"
    rf"|{values.DAMAGE} (?:[\w.]+ )?(?:or more|himself|herself)|\bno protection|^no damage[,.]|itself takes"
    rf"|\b(?:you take|an (?:extra|additional)) {values.DAMAGE}"
    r"|\([0-9]+ (?:hit points|h\.?p|[ms]\.?d\.?c)[^()]*\bdoes\b"
    r"|\bhas [0-9]+ [ms]\.?d\.?c.{0,60}\battacks\b|\b(?:does not|doesn't|will not|won't) (?:work|affect)",
    re.IGNORECASE,
)
DECORATION = re.compile(r"^\W+|(?<!\.[A-Z])\W+$")
FARTHEST_NAME, MORE_THAN_A_NAME = 8, 30


def entries(lines: list[Line], labels: Labels) -> list[Entry]:
    heads: dict[int, str] = {}
    floor = 0
    for place, line in enumerate(lines):
        if cost(line.text) and (head := _head(lines, max(floor, place - FARTHEST_NAME), place, labels)):
            heads[head[0]], floor = head[1], place + 1
    found = []
    for (start, name), end in zip(heads.items(), [*list(heads)[1:], len(lines)], strict=False):
        own = lines[start:end]
        if cost(own[0].text) and opens_with_text(Entry(name, lines=own)):
            own = own[: next((place for place, line in enumerate(own) if not line.text), len(own))]
        entry = Entry(name, lines=own)
        for line in own:
            fact, value = fact_of(line.text)
            if fact and entry.facts.setdefault(fact, value) is value:
                entry.told.append(line)
        found.append(entry)
    return found


def opens_with_text(entry: Entry) -> bool:
    """Whether its text begins on the line of its name."""
    return len(entry.lines[0].text) > len(entry.name) + MORE_THAN_A_NAME


def opens_with_its_name(entry: Entry) -> bool:
    return DECORATION.sub("", entry.lines[0].text).startswith(entry.name)


def is_a_mention(entry: Entry) -> bool:
    """Whether it may stand in the text of another, which would give no more than its cost."""
    return not (opens_with_its_name(entry) and (entry.facts or facts(entry).keys() - {"cost"}))


def cost(text: str) -> str:
    for found in COST.finditer(text):
        if not A_RESERVE.search(text, max(0, found.start() - 30), found.start()):
            return found[0]
    return ""


def _head(lines: list[Line], first: int, place: int, labels: Labels) -> tuple[int, str] | None:
    """It begins the line of the cost, or stands above as a heading, or else is named in that line."""
    text = lines[place].text
    leading = LEADING_NAME.match(text)
    if leading and _may_be_a_name(leading[1], labels) and names.proper_names(leading[1]):
        return place, leading[1]
    for above in range(place - 1, first - 1, -1):
        heading = DECORATION.sub("", BRACKETS.sub("", lines[above].text))
        is_prose = not (heading.istitle() or heading.isupper()) and (
            grammar.is_a_sentence(heading.lower()) or len(heading.split()) > 6
        )
        if heading and not is_prose and _may_be_a_name(heading, labels):
            return above, heading
        if is_prose and not lines[above + 1].text and not fact_of(lines[above].text)[0]:
            break
    for start, name in names.proper_names(text[:300]):
        if (" " in name or (start and text[start - 2] not in ".!?")) and _may_be_a_name(name, labels):
            return place, name
    return None


def _may_be_a_name(text: str, labels: Labels) -> bool:
    return (
        is_a_name(text, labels)
        and text not in ("Ed", "Edit")
        and not (RANK.fullmatch(text) or COST.search(text) or text[0].isdigit())
    )


def facts(entry: Entry) -> dict[str, str]:
    """Those that its text tells, in the words that a label would have."""
    prose = [line for line in entry.lines if line not in entry.told or _holds_more(line)]
    text = "; ".join(line.text for line in prose if line.text)[:5000].removeprefix(entry.name)
    found = {"cost": cost(text), "duration": _duration(text), "range": _range(prose, text)}
    save = SAVE.search(text)
    if save and not save["none"]:
        found["save"] = f"standard, {save[0]}"
    elif save or CAN_DODGE.search(text):
        found["save"] = "dodge" if CAN_DODGE.search(text) else "none"
    if entry.facts.keys() & {"cost", "ppe", "isp"}:
        del found["cost"]
    if not measures.TIME.search(entry.facts.get("duration", "")):
        found["damage"] = damage(its_doing(text))
    return {key: value for key, value in found.items() if value and key not in entry.facts}


def _holds_more(line: Line) -> bool:
    """Whether the line of a fact may go on to others."""
    label, value = labelled(line.text)
    return label in ("", "Effect") or ": " in value or "|" in line.raw


def its_doing(text: str) -> str:
    """Without the sentences whose figures are the caster's loss, a summoned thing's, or a mere condition."""
    clauses = (clause for sentence in sentences.split(text) for clause in re.split(r"(?<=,) (?=while )", sentence))
    return " ".join(clause for clause in clauses if not NOT_ITS_DOING.search(clause))


def damage(text: str) -> str:
    """None in a text whose first dice mend."""
    first, found = items.DAMAGE.search(text), BARE_DAMAGE.search(text)
    mends = (MENDS.search(text, max(0, each.start() - 60), each.start()) for each in (first, found) if each)
    return found[0] if found and not any(mends) else ""


def _duration(text: str) -> str:
    for found in HOW_LONG.finditer(text):
        if not NOT_ITS_DURATION.search(text, max(0, found.start() - 20), found.start()):
            return found[0]
    a_while = A_WHILE.search(text)
    return f"1 {a_while[1]}{a_while[2] or ''}" if a_while else ""


def _range(prose: list[Line], text: str) -> str:
    for sentence in sentences.cut(prose):
        weapons.radius(sentence, 0, len(sentence.text))
        if metres := weapons.distance(sentence, 0, len(sentence.text)):
            return f"{metres} m"
    near = SELF_OR_TOUCH.search(text)
    return "" if not near else "touch" if "touch" in near[0].lower() else "self"
