"""How many skills a class picks at each level, as a write-up's sentences tell it."""

import re

from rules.megaverse.imports.book import measures
from rules.megaverse.imports.statblock import values
from rules.megaverse.models.sheet import TOP_LEVEL

A_NEW_COUNT = (
    r"(?!(?: (?:more|each|apiece|additional|other|new|extra|related|secondary|skills?)){0,3} (?:at|on) "
    r"(?:each of )?(?:level|lvl|[0-9]))"
)
ORDINAL = rf"(?:[0-9]{{1,2}}(?:st|nd|rd|th)|{'|'.join(values.ORDINALS.split())})\b"
ANOTHER = re.compile(rf"\banother\b(?! {measures.COUNT})", re.IGNORECASE)
EVERY = re.compile(rf"(?:at )?every (other|{values.COUNT}) levels?", re.IGNORECASE)
AT_LEVELS = re.compile(
    r"(?:at|on) (?:each of )?(?:(?:level|lvl)s? |(?=[0-9]+(?:(?:,| and| /) [0-9]|\.(?: |$)|$)))"
    rf"({values.COUNT}(?:(?:, |,? and |,? & | ?/ ?){values.COUNT}{A_NEW_COUNT})*)"
    rf"|at ({ORDINAL}(?:(?:,|,? and|,? &) {ORDINAL})*)(?: levels?)?",
    re.IGNORECASE,
)
LEVELS_FIRST = re.compile(rf"levels? ([0-9]+(?:(?:, | and )[0-9]+)*): ({values.COUNT})", re.IGNORECASE)
AT_FIRST = re.compile(r"(?:^|(?<=\. )) ?at (?:(?:first|1st) level|level (?:one|1)\b),?", re.IGNORECASE)
IN_ALL = re.compile(rf"^[^.]{{0,200}}\({measures.COUNT} (?:in all|total)\)", re.IGNORECASE)
NO_PICK = re.compile(
    r"at least \w+|\w+ must be|\((?![^()]*\b(?:levels?|lvls?) [0-9])[^()]*\)|page [0-9]+|[0-9]+ ?%", re.IGNORECASE
)
NO_COUNT = re.compile(rf"[0-9]D[0-9]|{measures.COUNT} (?:\w+ )?(?:fewer|less|de moins)\b", re.IGNORECASE)
IN_FRENCH = [
    (re.compile(told, re.IGNORECASE), known)
    for told, known in (
        (r"\b(?:au premier niveau|à la création|au départ)", "at level 1"),
        (r"\baux? niveaux? ", "at levels "),
        (r"\btous les (\w+) niveaux", r"every \1 levels"),
        (r"\bau moins\b", "at least"),
        (r"\bune\b", "one"),
        (r"\b(?:de plus|autres?)\b", "more"),
        (r" et ", " and "),
    )
]


class Schedule:
    def __init__(self) -> None:
        self.counts: dict[int, dict[str, int]] = {}

    @property
    def rows(self) -> list[dict[str, int]]:
        return [{"level": level} | counts for level, counts in sorted(self.counts.items())]

    def give(self, level: int, kind: str, count: int) -> None:
        counts = self.counts.setdefault(level, {})
        counts[kind] = counts.get(kind, 0) + count

    def read(self, kind: str, text: str) -> bool:
        """Each list of levels goes with the last count before it. A first count that has none is for level 1.

        Says whether it found one for level 1, and a place for every other.
        """
        for told, known in IN_FRENCH:
            text = told.sub(known, text)
        text = LEVELS_FIRST.sub(r"\2 at levels \1", IN_ALL.sub(r"\1", text))
        text, done = AT_FIRST.sub("", NO_PICK.sub("", EVERY.sub(_each_level, ANOTHER.sub("one", text)))), 0
        has_first, left = False, len(_counts(AT_LEVELS.sub("", text)))
        for found in AT_LEVELS.finditer(text):
            counts = _counts(text[done : found.start()])
            levels = [number[0] for told in re.findall(r"\w+", found[1] or found[2]) if (number := values.number(told))]
            if not done and len(counts) > 1 and 1 not in levels:
                self.give(1, kind, counts[0])
                has_first, left = True, left - 1
            left += len(levels) - len(set(levels))  # A count was taken for a level.
            for level in dict.fromkeys(levels) if counts else ():
                if 1 <= level <= TOP_LEVEL:
                    self.give(level, kind, counts[0 if not done and 1 in levels else -1])
            has_first, left, done = has_first or bool(counts and 1 in levels), left - bool(counts), found.end()
        if not has_first and (counts := _counts(text[done:])):
            self.give(1, kind, counts[0])
            has_first, left = True, left - 1
        return has_first and not left and not NO_COUNT.search(text)


def _each_level(every: re.Match[str]) -> str:
    step = max(1, number[0]) if (number := values.number(every[1])) else 2
    return "at levels " + ", ".join(map(str, range(max(2, step), TOP_LEVEL + 1, step)))


def _counts(text: str) -> list[int]:
    return [int(measures.amount(told)) for told in re.findall(measures.COUNT, text, re.IGNORECASE)]
