"""The figures that the write-up of a class holds, and the class lacks."""

import re
from collections import Counter
from typing import Any

from rules.megaverse.imports.book.audit import figures
from rules.megaverse.imports.book.audit.figures import Figure, Kind
from rules.megaverse.imports.book.prose import classes as prose
from rules.megaverse.imports.book.prose import sentences
from rules.pasted import Line, Remarks

AN_ATTRIBUTE = re.compile(
    r"(?<![A-Za-z.])(?:[IL]\.?Q|M\.?[EA]|P\.?[SPEB]|S[Pp][Dd])(?!\.?[A-Z]\b|[a-z])[^0-9+,;]{0,25}$"
)
BONUS = re.compile(r"\+ ?([0-9]{1,2})\b")
A_PLUS = re.compile(r"\+[^0-9]{0,20}$")


def warn(calling: dict[str, Any], lines: list[Line], remarks: Remarks) -> None:
    """The `lines` are those that may tell of its minimums and of its own skills, whose bonuses are `remarks.taken`."""
    quoted, minimums = figures.quoted_by_line(remarks.warnings), Counter(calling["minimums"].values())
    taken: Counter[tuple[int, float | str]] = Counter(
        (line, float(bonus)) for line, text in remarks.taken for bonus in BONUS.findall(text)
    )
    for line in lines:
        for text in sentences.split(line.text):
            left = []
            for figure in figures.found_in(text):
                if figure.text.endswith("%") and A_PLUS.search(text, 0, figure.start + 1):
                    taken[line.number, figure.value] -= 1
                    if taken[line.number, figure.value] < 0:
                        left.append(figure)
                elif _is_a_minimum(text, figure):
                    minimums[figure.value] -= 1
                    if minimums[figure.value] < 0 and figure.value not in quoted.get(line.number, ()):
                        left.append(figure)
            figures.report(remarks, line.number, text, left)


def _is_a_minimum(text: str, figure: Figure) -> bool:
    clause = prose.CLAUSES.split(text[: figure.end])[-1] + prose.CLAUSES.split(text[figure.end :])[0]
    is_a_score = figure.kind is Kind.COUNT and AN_ATTRIBUTE.search(text, 0, figure.start)
    return bool(is_a_score and not prose.ADVICE.search(clause))
