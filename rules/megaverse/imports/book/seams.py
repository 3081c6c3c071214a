"""Between the figures of one block and those of the next, the line at which the next begins."""

import re
from collections.abc import Iterator

from rules.megaverse.imports.book import grammar, locations, nouns
from rules.megaverse.imports.book.entries import TELLING, fact_of
from rules.megaverse.imports.book.prose import names
from rules.megaverse.imports.book.terms import BRACKETS, is_a_name, key_of, labelled
from rules.megaverse.imports.statblock import items, layout
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line
from rules.remembering import remembered

OF_THE_SAME = re.compile(
    r"^(?:in|when|with|forme)\b|\b(?:form|shape|mode|state|worlds?)\b(?! (?!stat)\w)|transformed", re.IGNORECASE
)
A_SUBHEADING = re.compile(r"\b(?:stats|statistics|data|tactics|ecology|hooks?|trivia|comments)\b", re.IGNORECASE)
WITH_A_REMARK = re.compile(r"([A-Z][a-z]+(?: [A-Z][a-z]+){1,3}) - [A-Za-z][^:%]*")
A_WORD = re.compile(r"[^\W\d_]{3,}")
FARTHEST, BELOW = 200, 25
"""In lines: how far above its figures a block may begin, and how far below them its name is looked for again."""
NAMED, RULE, TITLE, ECHO, WIDE_GAP, GAP, BELONGING = 8, 4, 3, 3, 2, 1, 3
"""What each sign counts for. A belonging below the line counts against it."""


def best(lines: list[Line], block: int, gap: range, labels: Labels, *, is_sure: bool) -> int | None:
    """Of equals the first, so that the new block has every title that may be its own.

    The last block began at `block`. Unless it `is_sure` that there is another, only a title below a gap begins one.
    """
    gap = gap[-FARTHEST:]
    above = _stems(lines[max(block, gap.start - FARTHEST) : gap.start])
    scores = _scores(lines, gap, above, labels, is_sure=is_sure)
    score, place = max(scores, key=lambda each: (each[0], -each[1]), default=(0, 0))
    return place if score >= (TITLE if is_sure else TITLE + GAP) else None


def _scores(
    lines: list[Line], gap: range, above: set[str], labels: Labels, *, is_sure: bool
) -> Iterator[tuple[int, int]]:
    """From the last line upwards, each with its place."""
    below, belongings, has_a_title = _stems(lines[gap.stop : gap.stop + BELOW]), 0, False
    is_uncased = grammar.is_uncased(line.text for line in lines[gap.start : gap.stop + BELOW])
    for place in (place for place in reversed(gap) if lines[place].text):
        text = lines[place].text
        text = text.title() if is_uncased and not lines[place - 1].text else text
        is_a_belonging = _is_a_belonging(text, labels)
        is_a_suit = items.ARMOUR.search(text) and not (grammar.is_a_sentence(text) or _is_set_off(lines, place))
        if not is_sure and (is_a_belonging or is_a_suit):
            return
        if is_a_name(text, labels) and OF_THE_SAME.search(text) and gap.stop - place < 4 and not _rule(lines, place):
            return
        belongings += is_a_belonging and place < gap[-1]
        words = _stems([lines[place]])
        is_an_entrys = place + 1 < gap.stop and fact_of(lines[place + 1].text)[0] == "damage"
        score = 0 if is_an_entrys else _title(text, labels)
        if score and locations.rows(text, labels) and (not is_sure or locations.rows(lines[place - 1].text, labels)):
            score = 0
        if score == TITLE:
            score += ECHO * bool(words & below - above) + (len(words) > 1) - bool(re.search(r" [a-z]{4}", text))
        parting = max(_parting(lines, place), GAP * _is_set_off(lines, place))
        may_begin = is_sure and not belongings and (parting or not grammar.begins_a_sentence(text))
        if may_begin and _is_a_belonging(lines[place - 1].text or lines[place - 2].text, labels):
            score = max(score, TITLE - GAP * bool(parting))
        if is_sure or score >= NAMED or (score and parting):
            yield score + parting - BELONGING * belongings, place
        below |= words
        has_a_title = has_a_title or score > TITLE
        if (parting == RULE and has_a_title) or belongings > 2:
            return


def _title(text: str, labels: Labels) -> int:
    if labels.key(label := labelled(text)[0]) == "name":
        return TITLE if key_of(label) == "realname" else NAMED
    text = found[1] if (found := WITH_A_REMARK.fullmatch(text)) else text
    is_one = is_a_name(BRACKETS.sub("", text), labels) and not grammar.is_a_sentence(text)
    return TITLE * bool(is_one and not (A_SUBHEADING.search(text) or names.is_the_pages(text)))


def _is_set_off(lines: list[Line], place: int) -> bool:
    """As a wiki's heading is, or a title that had its level beside it."""
    line = lines[place]
    return "[edit" in line.raw or (
        line.raw.startswith("# ") and any(line.number == each.number for each in lines[place + 1 : place + 2])
    )


def _rule(lines: list[Line], place: int) -> bool:
    """One that stands above this line, and underlines no title."""
    ruled = [at for at in range(max(1, place - 3), place) if re.search(r"([-=_*~─═#])( ?\1){2}", lines[at].raw)]
    return any(not any(line.text for line in lines[at - 1 : place]) for at in ruled)


def _parting(lines: list[Line], place: int) -> int:
    """Blank lines and a page's furniture are gone by now, but the numbers of the lines show where they were."""
    if lines[place - 1].text:
        return 0
    is_wide = lines[place].number - lines[place - 1].number > 1 or not lines[place - 2].text
    return RULE if _rule(lines, place) else WIDE_GAP if is_wide else GAP


@remembered
def _is_a_belonging(text: str, labels: Labels) -> bool:
    """A weapon, an armour or a skill, which come after the figures of their owner."""
    section, fact = layout.heading(text)[0], fact_of(text)[0]
    if section in ("armour", "gear", "weapons") or fact in TELLING - {"range"} or text.endswith(" Body Armor"):
        return True
    if grammar.is_a_sentence(text) or (labels.begins(text) and fact != "damage"):
        return False
    is_worn = items.POINTS.search(text) and (items.RATING.search(text) or items.ARMOUR.search(text))
    is_armed = items.DAMAGE.search(text) and (fact == "damage" or nouns.WEAPON.search(text) or "M.D. " in f"{text} ")
    return bool(is_armed or items.CHANCE.search(text) or is_worn)


def _stems(lines: list[Line]) -> set[str]:
    return set[str]().union(*(_stems_of(line.text) for line in lines))


@remembered
def _stems_of(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in set(A_WORD.findall(text.lower())) - grammar.STOPS)
