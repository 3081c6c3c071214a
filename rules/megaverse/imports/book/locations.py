"""Points by location, in a list or in prose."""

import re
from typing import NamedTuple

from rules.megaverse.imports.book import measures, nouns
from rules.megaverse.imports.book.grammar import is_a_sentence, titled
from rules.megaverse.imports.book.terms import BRACKETS, DESCRIPTIVE, SOMEBODY_ELSES, key_of
from rules.megaverse.imports.statblock import values
from rules.megaverse.imports.statblock.labels import Labels
from rules.megaverse.models.gear import MOST_ALIKE
from rules.remembering import remembered

MAIN_BODY = re.compile(r"main body|corps principal", re.IGNORECASE)
LIKE_A_MAIN_BODY = re.compile(r"(?:main )?(?:body|hull|torso|chest|chassis|fuselage|corps|coque)", re.IGNORECASE)
UNIT = r"(?: ?[ms]\.?d\.?c\b\.?)?"
POINTS = rf"(?P<points>{values.DAMAGE}|[0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]{{1,8}})"
NAME = r"(?P<name>[^\W\d_](?:[^\W_]|[ '/&.-]){0,60}?(?: ?\([^()]{1,30}\))?)"
AFTER = rf"{UNIT}(?: ?\(?(?:each(?: one)?|ea\b\.?|apiece|chacune?|chaque)\)?)?{UNIT}(?: ?\([^()]*\))?\.?"
NAME_FIRST = re.compile(rf"{NAME}{UNIT}(?: ?[:=-] ?| (?:each )?(?:has |have |is |are )?){POINTS}{AFTER}", re.IGNORECASE)
POINTS_FIRST = re.compile(rf"{POINTS}{UNIT} (?:\(|(?:for|in|on|to) )?(?:each |per )?{NAME}\)?\.?", re.IGNORECASE)
IN_BRACKETS = re.compile(rf"(?<=[a-z]) \((?:([0-9]{{1,2}})[;,] )?([0-9]{{1,6}}(?: each)?{UNIT})\)(?=[,;.]|$)")
PARTING = re.compile(
    r"(?<![0-9]),|,(?![0-9]{3}\b)|;| /(?<![a-zé] /)(?: |$)|(?<=each|acun|cune) / |(?<=[0-9]"
    r"|[a-z]) and (?=[^,;]*[0-9])(?<=[0-9h] and )|(?<=[0-9h])\. "
)
NEXT_COLUMN = re.compile(
    r"((?:[-:] ?|(?<!Mk)(?<!Mk\.)(?<!Mark)(?<!Type) )[0-9]+(?: each| ea\.?| chacune?)?) (?![MS]\.?D)"
    r"(?=[A-ZÉ][^0-9]*(?:\([0-9]+\) ?)?[-: ] ?[0-9]|(?!each)[a-z][a-z ]*(?:\([0-9]+\) )?- [0-9])"
)
UNIT_FIRST = re.compile(r"^[MS]\.?D\.?C\.? (?=[a-z]+ [0-9]|[^\W\d]{3}[^:0-9]*(?:\([0-9]+\))?: [0-9])")
HOW_MANY = re.compile(
    rf" ?\([x×]? ?({measures.SPELT}|[0-9]+)[x×]?(?:[;,] ([^()]+))?\)$| [x×] ?([0-9]+)$", re.IGNORECASE
)
SHARED = re.compile(r"total|combined|shared|together|\bin all|en tout|ensemble", re.IGNORECASE)
MOST_GAPS = 7
ARTICLE = re.compile(r"^(?:and )?(?:the|its|each) ", re.IGNORECASE)


class Row(NamedTuple):
    name: str
    points: int | str
    text: str

    @property
    def counted(self) -> tuple[str, int]:
        """Its name less the count in it, and that count, unless they share their points or are too many."""
        found = HOW_MANY.search(self.name)
        count = measures.count(found[1] or found[3]) if found and not SHARED.search(self.text) else None
        if not (found and count and count <= MOST_ALIKE):
            return self.name, 1
        return self.name[: found.start()] + (f" ({found[2]})" if found[2] else ""), count


def rows(text: str, labels: Labels) -> list[Row]:
    """Nothing, unless the whole of the text is such rows."""
    return list(_rows(text, labels)) if measures.has_a_digit(text) else []


@remembered
def _rows(text: str, labels: Labels) -> list[Row]:
    found, text = [], UNIT_FIRST.sub("", text)
    if text.count(";") > 1 and all(part.count(", ") == 1 for part in text.split(";")):  # "Head, 80; legs, 110".
        text = re.sub(r"(?<![0-9]), (?=[0-9])", ": ", text)
    if len(IN_BRACKETS.findall(text)) > 2 and MAIN_BODY.search(text):
        text = IN_BRACKETS.sub(lambda row: f" ({row[1]}): {row[2]}" if row[1] else f": {row[2]}", text)
    for part in filter(None, map(str.strip, _parted(NEXT_COLUMN.sub(r"\1, ", text)))):
        row = len(part) < 200 and (NAME_FIRST.fullmatch(part) or POINTS_FIRST.fullmatch(part))
        if (
            not row
            or labels.key(row["name"])
            or (key_of(row["name"]) in DESCRIPTIVE and not nouns.PART.search(row["name"]))
        ):
            return []
        if (
            len(row["name"]) < 2
            or row["name"].count(" ") > MOST_GAPS
            or is_a_sentence(row["name"])
            or SOMEBODY_ELSES.search(BRACKETS.sub("", row["name"]))
        ):
            return []
        name, points = ARTICLE.sub("", row["name"].removeprefix("and ")).strip(" -"), row["points"].replace(",", "")
        found.append(Row(titled(name), int(points) if points.isdigit() else values.formula(points), part))
    return found


def _parted(text: str) -> list[str]:
    """Not inside brackets."""
    masked = re.sub(r"\([^()]*\)", lambda inside: "_" * len(inside[0]), text) if "(" in text else text
    cuts = [0, *(edge for gap in PARTING.finditer(masked) for edge in gap.span()), len(text)]
    return [text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def main_body(found: list[Row]) -> Row | None:
    named = (row for row in found if MAIN_BODY.match(row.name) or MAIN_BODY.search(row.name))
    return next(named, None) or next((row for row in found if LIKE_A_MAIN_BODY.fullmatch(row.name)), None)
