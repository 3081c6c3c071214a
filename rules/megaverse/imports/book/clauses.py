"""Gives each label of a paragraph a line of its own, and each bonus that several share a label of its own."""

import re
from functools import partial
from itertools import pairwise

from rules.megaverse import words
from rules.megaverse.imports.book import grammar, nouns
from rules.megaverse.imports.book.terms import FACTS, LOCATIONS, is_descriptive, key_of, labelled
from rules.megaverse.imports.statblock import layout
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line

LABEL = r"(?!By |Per |BY |PER )[A-ZÉ][\w.'/&-]{0,24}(?: [\w.'/&-]{1,24}){0,4}(?: \([^():]{0,30}\))?:"
NEXT_LABEL = re.compile(rf"(?<=[\w%).;,:'])(?: -)? (?={LABEL})")
AFTER_A_LIST = re.compile(r"(?<=[%)a-z]\.) (?=[A-Z][a-z]+ )(?!These|Th[ei]s|All )")
AFTER_A_FIGURE = re.compile(
    r"(?<=strike\.| parry\.| dodge\.|damage\.) (?=(?:He|She) [a-z])|(?<=[0-9)]\.) (?=Wears |(?:He|She) has [0-9])"
    r"|(?:(?<=chacun\.)|(?<=chacune\.)) (?=Il |Elle )"
)
A_SIGNED_FIGURE = re.compile(r"[+-](?<=[: ].)[0-9]")
JOIN = r",? (?:and|et|&) |, | ?/ ?"
BONUS_OF_SEVERAL = re.compile(
    r"(?:^|(?<=[,;:] ))([a-z]{4,10}(?:(?: (?:and|et|&) | ?/ ?)[a-z]{4,10}){1,3}) ([+-][0-9]{1,2})(?=[,;.]|$)",
    re.IGNORECASE,
)
SHARED_BONUS = re.compile(
    r"(?:^|[,;]? ?(?:saves? |saving throws? )?\b(?:vs\.?|versus) )([a-z][a-z ,&/]{5,60}): ?([+-][0-9]{1,2})\b(?! ?/)",
    re.IGNORECASE,
)
AFTER_DICE = r"(?<=M\.D\.)|(?<=D\.C\.)|(?<=D[0-9])|(?<=D[0-9]\+[0-9])"
BETWEEN_WEAPONS = (
    rf"(?:{AFTER_DICE}|(?<=[0-9] damage)|(?<=of damage)),? and (?:an?|the|its|his|her) "
    r"(?=[a-z ]{3,25} (?:does |inflicts |[0-9]+D[0-9]))"
    r"|(?:(?<=M\.D\.)|(?<=D\.C\.)|(?<=shots)\.|(?<=rounds)\.) "
    r"(?=[A-Z][a-z]{2,}(?: [A-Za-z]+)?(?:,| do| does| inflicts?)? [0-9]+D)"
    rf"|(?:{AFTER_DICE}|(?<=dégâts)) et (?=(?:l[ae]s?|s[oa]n?|ses) [a-zé' ]{{3,25}} [0-9]+D[0-9])"
    r"|(?<=dommages) et (?=[a-zé' ]{3,30} [0-9]+D[0-9])"
    r"|(?<=\)),? (?:and|et) (?=[a-zà-ÿ' -]{3,30}\([0-9]+(?:D[0-9]| [MS]\.D\.C))"
)
BETWEEN_SKILLS = (
    r"(?<=%) et (?=[A-ZÉ])|(?<=%) / (?=[A-Z][a-z])|(?<=%) and (?=[a-z][a-z: ]{2,30} [0-9]{2}%)"
    r"|,? and (?=W\.?P\b|Hand to Hand)|(?<=[0-9]%\)) (?=[A-Z][\w :&]{2,30} \(\+)"
    r"|(?<=[0-9]%) (?=(?!(?:and|or|in|to|on|for|at|of|with|per|chance) )[A-Za-zÉ][a-zà-ÿ][^%,]{1,40}[0-9]%"
    r"|[A-Z][a-z]+ --$)"
)
LAST_OF_A_LIST = re.compile(
    rf"{BETWEEN_WEAPONS}|(?<=[%)]),? and (?=[A-Z]|(?:an?|his|her|its) |the [A-Z])|{BETWEEN_SKILLS}"
)
MAY_GO_ON = re.compile(r" and | et |%\)? |[DCs]\. ")
IN_TURN = re.compile(
    r"\b([a-z]{1,10}(?: ?/ ?[a-z]{1,10}){1,5}):? ([+-][0-9]{1,2}(?: ?/ ?[+-]?[0-9]{1,2}){1,5})", re.IGNORECASE
)
BOTH_POINTS = re.compile(r"^([A-Za-z.]{2,7}) ?/ ?([A-Za-z.]{2,7}):? ([0-9][0-9D+x]*) ?/ ?([0-9][0-9D+x]*)")
ABBREVIATED = ("strike", "parry", "dodge", "initiative", "roll")
ROLLED_FOR = re.compile(
    r"(?:[Rr]oll |and )?\b([0-9]D[0-9]{1,2}(?:x10)?(?:\+[0-9]{1,2})?) for (I\.Q\.|M\.[EA]\.|P\.[SPEB]\.(?!E)|Spd\b),?"
    r"(?! and [A-Z])"
)
NAMED = re.compile(
    r"(?:^"
    r"|(?<=[;,:] ))[\"“]?(?P<name>(?:\.[0-9]{2,3} )?(?:[^\W\d][\w'-]* (?:[0-9]{1,3} )?){0,4}[^\W\d][\w'-]*"
    r"(?: «[^»]{1,30}»)?)[\"”]?"
    r"(?:, (?=[0-9]+D[0-9])|(?P<points>, )(?=[0-9]+ ?(?i:[MS]\.?D\.?C))|(?:,(?P<remark> [a-z][a-z' -]{2,30}))?"
    r"(?P<stop>(?:[.;] (?i:damage|dmg|does|inflicts)|\.) (?=[0-9]+D[0-9])| (?=\([0-9]+D[0-9])))"
)
BEFORE_A_FIGURE = re.compile(r"[0-9]D[0-9]|, [0-9]")
MEGA_DICE = re.compile(r"\(?[0-9Dx+]+ M\.?D\b(?!\.?C)")
WHERE = re.compile(r" (?:in|on|at|under|kept|hidden|worn|mounted) ")
WITH_ITS_ATTACKS = re.compile(
    r"^((?:Combat|Attaques|Attacks(?: per melee)?): \w+(?: attacks)?(?: per melee)?)[;,.] (?=[a-zé ]{3,30}[0-9]D[0-9])",
    re.IGNORECASE,
)
SCORES_IN_TURN = re.compile(r"([A-Za-z.]{2,6}(?: ?/ ?[A-Za-z.]{2,6}){1,7})[:| ]+([0-9D+x]+(?: ?/ ?[0-9D+x]+){1,7})")
ITS_DAMAGE = re.compile(r"(?<=[a-z)])(?: - Damage|, Dmg): (?=[0-9]+D[0-9])")
AFTER_A_COMMA = re.compile(r"(?<=[a-zà-ÿ)])(?:,| -) (?:dégâts|dommages) (?=[0-9]+D[0-9])")
RANGE_FIRST = re.compile(r"\(Range: ([^():]{1,40})[,.;] Damage: ([^():]{1,80}?)(?:[,.;] Payload:([^():]{1,40}?))?\.?\)")
ITS_PURSE = re.compile(
    r"(?:(?:He|She|Il|Elle) )?(?i:has|carries|possède) (?=[0-9][0-9,]* (?:credits|gold|crédits|pièces d'or)"
    r"(?: on (?:him|her)| in cash| sur (?:lui|elle))?\.?$)"
)
A_SCORE_OF = re.compile(r"(?:and )?\ban? ([IMP]\.[A-Z]\.|Spd\.?|Speed) of (?=[0-9])")
RUN_IN_TITLE = re.compile(r"(?:[A-ZÀ-Ü'-]+ )*[A-ZÀ-Ü'-]{4,}")
SENTENCE_END = re.compile(r"(?:[a-zà-ÿ']{2}(?<!vs)|[0-9%)»\"]|\b[MS]\.D(?:\.C)?|(?<=[0-9] )(?:[MS]DC?|m)|km/h)\.$|;$")


def _named(text: str) -> str:
    """With nothing but a colon between the name of a thing and its figures, or a space further on in a line."""
    start = len(text) - len(layout.heading(text)[1])

    def joined(found: re.Match[str]) -> str:
        name, is_first = found["name"], found.start() == start
        is_plain = grammar.STOPS.isdisjoint(
            set(name.lower().split()) - ({"strike", "of"} if grammar.is_titled(name) else {"strike"})
        )
        is_armed = nouns.WEAPON.search(found[0]) or MEGA_DICE.match(text, found.end())
        is_a_weapon = is_first and name[0].isupper() and is_armed
        if not is_plain or (found["stop"] and not is_a_weapon) or (found["points"] and not is_first):
            return found[0]
        remark = "" if WHERE.match(found["remark"] or "") else found["remark"] or ""
        name += re.sub(r"^ (?:an?|his|her|its) (.*)", r" (\1)", remark)
        return name + (": " if is_first and found["stop"] != " " else " ")

    return NAMED.sub(joined, text) if BEFORE_A_FIGURE.search(text) else text


def _dice_first(text: str) -> str:
    """A weapon's dice follow its name, under no label of their own."""
    text = re.sub(r"(?<=[a-z]: )Damage (?=[0-9]+D[0-9])", "", text) if ": Damage " in text else text
    text = AFTER_A_COMMA.sub(": ", text) if " d" in text and not labelled(text)[0] else text
    if "(Range: " in text:
        text = RANGE_FIRST.sub(
            lambda told: f"({told[2]}, range {told[1]}{', payload' * bool(told[3])}{told[3] or ''})", text
        )
    text = WITH_ITS_ATTACKS.sub(r"\1. Damage: ", text)
    if (
        (" - Damage" in text or ", Dmg" in text)
        and ITS_DAMAGE.search(text)
        and " - Range" not in text.partition(" - Damage")[0]
    ):
        text = re.sub(r"(?<=, )(Range|Payload):", lambda label: label[1].lower(), ITS_DAMAGE.sub(": ", text))
    return text


def parted(line: Line, labels: Labels) -> Line:
    """`Save vs. Poison & Magic: +4` is two saves, and the "and" before the last of a list is a comma."""

    def each(found: re.Match[str], gap: str = "") -> str:
        names = re.split(JOIN, found[1])
        if len(names) < 2 or labels.key(found[1]) or not all(labels.bonus_key(labels.key(name)) for name in names):
            return found[0]
        return gap * bool(found.start()) + "; ".join(f"{name}: {found[2]}" for name in names)

    def in_turn(found: re.Match[str]) -> str:
        names, figures = (re.split(r" ?/ ?", part) for part in found.groups())
        names = [next((whole for whole in ABBREVIATED if whole.startswith(name.lower())), name) for name in names]
        if len(names) != len(figures) or not all(labels.bonus_key(labels.key(name)) for name in names):
            return found[0]
        return "; ".join(f"{name}: {figure}" for name, figure in zip(names, figures, strict=True))

    if not re.search("[0-9)]|W", line.text):
        return line
    text = ROLLED_FOR.sub(r"\2 \1,", line.text) if " for " in line.text else line.text
    if (scores := SCORES_IN_TURN.fullmatch(text)) and all(map(labels.key, names := re.split(" ?/ ?", scores[1]))):
        figures = re.split(" ?/ ?", scores[2])
        text = ", ".join(map(": ".join, zip(names, figures, strict=True))) if len(names) == len(figures) else text
    text = _dice_first(f"Money: {text[purse.end() :]}" if (purse := ITS_PURSE.match(text)) else text)
    if (both := BOTH_POINTS.match(text)) and {labels.key(both[1]), labels.key(both[2])} <= words.POINTS.keys():
        text = both.expand(r"\1: \3, \2: \4") + text[both.end() :]
    text = _named(re.sub(r"(?<=[a-z]) (?<!and )(?=W\.P\. )", ", ", text) if text.startswith("W.P. ") else text)
    if "%" not in text and layout.heading(text)[0] in words.SKILL_KINDS and not grammar.mentions(text, "level niveau"):
        text = re.sub(r"(?<=[a-z] [1-9][0-9])(?=[,;]|\.?$| \()", "%", text)
    if "attributes" in labelled(text)[0].lower():
        text = A_SCORE_OF.sub(r"\1 ", text)
    if A_SIGNED_FIGURE.search(text):
        text = BONUS_OF_SEVERAL.sub(each, SHARED_BONUS.sub(partial(each, gap="; "), IN_TURN.sub(in_turn, text)))
    listed = LAST_OF_A_LIST.sub(", ", text) if MAY_GO_ON.search(text) else text
    return line.saying(text if listed == text else _named(listed))


def _list_and_sentences(text: str) -> list[str]:
    """A list of skills or of bonuses ends where a sentence begins."""
    section, rest = layout.heading(text)
    is_a_list = section in words.SKILL_KINDS or rest.startswith("+")
    gaps = (AFTER_A_LIST if is_a_list else AFTER_A_FIGURE).finditer(text) if ". " in text else ()
    gap = next((gap for gap in gaps if not is_a_list or grammar.begins_a_sentence(text[gap.end() :])), None)
    return [text[: gap.start()], text[gap.end() :]] if gap else [text]


def cut(line: Line) -> list[Line]:
    """A label begins one after the end of a sentence, or anywhere if it is one that only describes."""
    text, starts, depth, counted = line.text, [0], 0, 0
    for gap in NEXT_LABEL.finditer(text, 0, text.rfind(":") + 1):
        depth, counted = (
            depth + text.count("(", counted, gap.start()) - text.count(")", counted, gap.start()),
            gap.start(),
        )
        before, label = (
            text[max(starts[-1], gap.start() - 80) : gap.start()],
            labelled(text[gap.end() : gap.end() + 90])[0],
        )
        follows_a_value = re.search(r"[0-9%),]$|[a-z]{2}(?<!vs)$", before) and re.search(r"[0-9]|: \w", before)
        own_label, own_value = labelled(text[starts[-1] : min(gap.start(), starts[-1] + 200)])
        follows_a_fact = own_value and key_of(own_label) in FACTS
        is_the_next_fact = follows_a_fact and FACTS.get(key_of(label), "aside") not in ("aside", "bonus", "damage")
        is_its_damage = FACTS.get(key_of(label)) == "damage" and (before.endswith(",") or key_of(own_label) == "range")
        is_the_next_fact = is_the_next_fact or ((follows_a_fact or own_label == "Weapon") and is_its_damage)
        is_known = is_descriptive(label) or LOCATIONS.fullmatch(label)
        is_a_first_fact = (
            (before.endswith(":") or "-" in gap[0])
            and FACTS.get(key_of(label)) in ("damage", "range", "purpose")
            and layout.heading(before)[1]
        )
        follows_a_title = len(starts) == 1 and RUN_IN_TITLE.fullmatch(before) and is_known and not label.isupper()
        begins = (
            follows_a_title
            or is_a_first_fact
            or is_the_next_fact
            or SENTENCE_END.search(before)
            or (follows_a_value and is_known)
        )
        is_inside_one = key_of(before + label) in FACTS
        if depth <= 0 and begins and not is_inside_one and (is_known or key_of(label) in FACTS or ". " not in label):
            starts.append(gap.end())
    parts = (text[start:end].strip(" ,;").removesuffix(" -") for start, end in pairwise([*starts, len(text)]))
    parts = (each for part in parts for each in _list_and_sentences(part))
    return [line._replace(text=part, raw=line.raw if not place else part) for place, part in enumerate(parts)]
