"""The values that a text denies, or gives only at times, and that a sheet would give always.

Such a value is read like any other, so no figure is left over. What shows it is a small word in its own clause.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.megaverse import words
from rules.megaverse.imports.book import measures, nouns
from rules.megaverse.imports.book.audit import hedges
from rules.megaverse.imports.book.terms import DESCRIPTIVE, key_of
from rules.megaverse.imports.statblock import items, layout, values
from rules.megaverse.imports.statblock.draft import Draft
from rules.megaverse.imports.statblock.labels import ALIGNMENT_SPELLINGS, POINTS
from rules.pasted import Line, conditional
from rules.text import fold

THINGS = ("weapons", "armour", "skills", "powers", "proficiencies")
NATURES = ("resistances", "regeneration", "strength")
SCORES = {*words.ATTRIBUTES, *POINTS, "actions", "natural_rating", "horror_factor", "level"}
ROLLS = ("initiative", "strike", "parry", "dodge")
LONGEST_LINE, NEAR = 70, 300
NEXT_ITEM = re.compile(r"[,;] (?!but|except|unless|mais|sauf)(?![^()]*\))|(?<=[a-zé)]{2})\. |: (?=[+A-Z])")
FIGURE = re.compile(rf"{values.DICE_AND_MORE}|[0-9]+(?:,[0-9]{{3}})*|\b{values.COUNT}")
START_OF_A_CLAUSE = re.compile(r"[,;:]|(?<=[a-zé)]{2})\. |\b(?:and|but|et|mais) ")
NEXT_VALUE = re.compile(r"(?:^|(?<=[a-z) ]))\. |[,;(] ?[^,;()]*(?:[0-9]|doubl|tripl|half|twice)| [+-] ?[0-9]")
IN_ITS_LABEL = re.compile(r"[^0-9(:]{2,30}\(([^()]*)\)")
AN_ALIGNMENT = re.compile("|".join(ALIGNMENT_SPELLINGS))


class Clause(NamedTuple):
    """The words that gave a value and those around them, without capitals."""

    key: str
    above: str
    before: str
    told: str
    after: str


class Doubt(NamedTuple):
    line: int
    text: str
    is_had: bool
    """It is the subject's, if only at times."""


def warn(draft: Draft, lines: list[Line]) -> None:
    """Another warning about the same line may well be about other words, so each has its own."""
    for line, text, is_had in dict.fromkeys((*_of_lines(draft, lines), *_of_clauses(draft, lines))):
        if is_had:
            draft.remarks.warn(conditional(line, text))
        else:
            draft.remarks.may_be_anothers(line, text)


def narrowed(draft: Draft, text: str) -> list[str]:
    """The clauses of that text, from which all of the draft was read, whose values hold only at times."""
    lines = [Line(number, text, text) for number in {each.line for each in draft.given}]
    return list(dict.fromkeys(each.text for each in _of_clauses(draft, lines)))


def _of_lines(draft: Draft, lines: list[Line]) -> Iterator[Doubt]:
    gave = {each.line - above for each in draft.given for above in range(2)}
    for line in (line for line in lines if line.number in gave):
        heading = line.text.removesuffix(layout.heading(line.text)[1]).lower()
        if hedges.PARTLY_SPENT.search(line.text):
            yield Doubt(line.number, line.text, is_had=True)
        elif not heading or "attribut" in heading:
            continue
        elif hedges.NOT_HAD.search(heading) or hedges.GONE.search(heading) or hedges.AN_OWNER.search(heading):
            yield Doubt(line.number, line.text, is_had=False)
        elif "bonus" in heading and _narrows(heading.partition("(")[2], draft):
            yield Doubt(line.number, line.text, is_had=True)


def _narrows(remark: str, draft: Draft) -> bool:
    """A machine's bonuses are its pilot's only while aboard, as their heading may well say."""
    if draft.stated.kind == "object":
        return bool(hedges.TRAINED.search(remark))
    return _says_when(remark) or bool(hedges.CONDITION.search(remark))


def _of_clauses(draft: Draft, lines: list[Line]) -> Iterator[Doubt]:
    texts: dict[int, list[str]] = {}
    for line in lines:
        texts.setdefault(line.number, []).append(line.text)
    lowered = {number: [text.lower() for text in some] for number, some in texts.items()}
    for number, key, given in dict.fromkeys(draft.given):
        told, above = given.lower().strip(" ,"), lowered.get(number - 1, [""])[-1]
        both = zip(texts.get(number, ()), lowered.get(number, ()), strict=True)
        text, lower = next((pair for pair in both if told in pair[1]), (given, given.lower()))
        end = (start := lower.find(told)) + len(told)
        clause = Clause(key, above, lower[max(0, start - NEAR) : start], told, lower[end : end + NEAR])
        if (is_denied := _is_denied(clause)) or _is_limited(clause, draft):
            yield Doubt(number, _quoted(text, start, end), is_had=not is_denied)


def _quoted(text: str, start: int, end: int) -> str:
    """A short line whole, and of a long one the items around those words."""
    if len(text) <= LONGEST_LINE:
        return text
    first, last = max(0, start - NEAR), end + NEAR
    first = max((gap.end() for gap in NEXT_ITEM.finditer(text, first, start)), default=first)
    return text[first : gap.start() if (gap := NEXT_ITEM.search(text, end, last)) else last].strip(" ,")


def _is_denied(clause: Clause) -> bool:
    """Or given to somebody or something else."""
    key, told = clause.key, clause.told
    before = START_OF_A_CLAUSE.split(clause.before)[-1] if clause.before else ""
    if key == "locations":
        return bool(hedges.GONE.search(told) or hedges.WORN_DOWN.search(told))
    if key in THINGS:
        name = told[: figure.start()] if (figure := measures.A_DIGIT.search(told)) else told
        is_anothers = hedges.NO_NAME.search(name) or hedges.WITH_AN_OWNER.search(name)
        return bool(hedges.NOT_HAD.search(before + name) or hedges.GONE.search(told, len(name)) or is_anothers)
    if key in NATURES:
        is_anothers = nouns.WEAPON.search(before) or nouns.SUIT.search(before) or hedges.OF_OTHERS.search(before)
        return bool(is_anothers or hedges.NOT_HAD.search(before + told[:20]) or " others " in told)
    if key == "alignment":
        lead, *rest = AN_ALIGNMENT.split(fold(told).rpartition(" now ")[2])
        is_one_of_two = len(rest) > 1 and rest[0].strip() in ("/", "-")
        is_a_things = rest and rest[0].startswith(" (") and nouns.WEAPON.search(rest[0])
        return bool(is_one_of_two or is_a_things or hedges.NOT_HAD.search(before + lead) or hedges.SEEMING.search(lead))
    return told[:1] in "+-" and bool(hedges.NOT_HAD.search(before))


def _is_limited(clause: Clause, draft: Draft) -> bool:
    key, told = clause.key, clause.told
    if key in NATURES:
        rest = _its_words(clause.after.removeprefix(" strength"), draft)
        is_at_times = hedges.CONDITION.search(rest.partition(", ")[0]) or hedges.LIMIT.match(
            re.sub("^[ (]+(?:but|mais)?", "", rest)
        )
        return bool(is_at_times or hedges.AN_EXCEPTION.match(rest))
    if key == "alignment":
        return _is_led(clause, draft)
    if key in ("locations", "armour"):
        return bool(hedges.AT_TIMES_ONLY.search(told + NEXT_VALUE.split(clause.after, maxsplit=1)[0]))
    if not (figure := (items.DAMAGE if key == "weapons" else FIGURE).search(told)):
        return False
    rest = told[figure.end() :]
    if key in ("weapons", "skills"):
        is_a_span = key == "weapons" and items.DAMAGE.search(figure[0].partition("-")[2])
        return bool(is_a_span or hedges.AFTER_HARM.match(rest) or measures.EACH_LEVEL.match(rest.lstrip("% ")))
    if key in ("speed_kmh", "fly_kmh"):
        return bool(hedges.OF_A_SPEED.search(_its_words(rest, draft)))
    if key in SCORES and figure.start() == 0:  # Its label follows it.
        return bool(hedges.CONDITION.search(_its_words(clause.after, draft).partition(", ")[0])) or _is_led(
            clause, draft
        )
    if key in SCORES:
        is_no_plain_one = hedges.AFTER_A_SCORE.match(rest) and not (figure[0].isalpha() and "(" in rest)  # "Two (2)".
        return bool(is_no_plain_one) or _has_a_limit(rest, draft) or _is_led(clause, draft)
    if key in THINGS or not draft.labels.bonus_key(key) or draft.stated.kind == "object":
        return False
    is_a_chance = key in ROLLS and rest.startswith("%")
    return (
        is_a_chance or _goes_on(clause.after if told[0] in "+-" else rest.lstrip("%"), draft) or _is_led(clause, draft)
    )


def _goes_on(rest: str, draft: Draft) -> bool:
    """Any word after a bonus narrows it, unless it leads to the next one or calls it a total."""
    told = _its_words(rest, draft)
    is_closed = hedges.AFTER_A_BONUS.match(told) or hedges.A_TOTAL.search(told) or measures.has_a_digit(told)
    is_the_next = draft.labels.begins(rest.lstrip(" /")) and (rest[:1] != " " or measures.has_a_digit(rest))
    return not (is_closed or is_the_next) or _has_a_limit(re.split("[,;]", rest)[0], draft)


def _is_led(clause: Clause, draft: Draft) -> bool:
    """Whether it comes after words that say when it holds, or under a label that is more than its name."""
    if clause.above.endswith(":") and _says_when(clause.above):
        return True
    if (remark := IN_ITS_LABEL.match(clause.told)) and not _is_plain(remark[1], draft):
        return True
    label, _colon, rest = clause.before.rpartition(":")
    label, lead = label.rpartition(". ")[2], re.split("[;.] ", rest)[-1].strip()
    if lead and not measures.has_a_digit(lead) and _says_when(lead):
        return True
    is_its_own = label and not rest.strip() and not measures.has_a_digit(label)
    needs_none = clause.told[0] in "+-" or "'s " in label
    return bool(is_its_own and (_says_when(label) or (needs_none and not _is_plain(label, draft))))


def _says_when(text: str) -> bool:
    return bool(hedges.AT_TIMES.match(hedges.HARMLESS.sub("", text)))


def _is_plain(label: str, draft: Draft) -> bool:
    is_known = (
        draft.labels.key(label)
        or DESCRIPTIVE.get(key_of(label)) in ("abilities", "combat", "text")
        or layout.heading(f"{label}:")[0]
    )
    rest = hedges.A_PLAIN_LABEL.sub("", draft.labels.label.sub("", label))
    return bool(is_known or hedges.A_TOTAL.search(label) or values.says_nothing(rest))


def _its_words(rest: str, draft: Draft) -> str:
    """Those after a value, as far as the next one. At the first level, a figure for each level is right as it is."""
    rest = hedges.HARMLESS.sub("", rest)
    rest = measures.EACH_LEVEL.sub("", rest) if draft.stated.sheet.get("level", 1) == 1 else rest
    return NEXT_VALUE.split(rest, maxsplit=1)[0]


def _has_a_limit(rest: str, draft: Draft) -> bool:
    told = _its_words(rest, draft) if rest else ""
    return bool(told and (hedges.CONDITION.search(told) or hedges.LIMIT.search(draft.labels.label.sub("", told))))
