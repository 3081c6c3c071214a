"""Log entries as the rules write them: one short sentence, which opens to show its steps and their sums."""

from dataclasses import dataclass, field
from typing import Any

from rules import text
from rules.dice import Roll, Sum, Term
from rules.text import Message, Secret, msg


@dataclass(slots=True)
class Line:
    """One step. Players see the dice of a `veiled` roll but not its terms, and nothing of a `secret` one."""

    message: Message | Secret[Message]
    roll: Roll | None = None
    veiled: bool = False
    secret: bool = False
    gm_only: bool = False


@dataclass(slots=True)
class Entry:
    """`tone` is a hint for the eye: `round`, `hit`, `miss`, `fall`, `heal`, or empty."""

    headline: Message | Secret[Message]
    lines: list[Line] = field(default_factory=list)
    tone: str = ""
    gm_only: bool = False

    def dump(self, *, for_gm: bool) -> dict[str, Any]:
        return {
            "headline": text.dump(self.headline, for_gm=for_gm),
            "tone": self.tone,
            "lines": [
                {"text": text.dump(line.message, for_gm=for_gm), "roll": _dump_roll(line, for_gm=for_gm)}
                for line in self.lines
                if for_gm or not line.gm_only
            ],
        }


def _dump_roll(line: Line, *, for_gm: bool) -> dict[str, Any] | None:
    roll = line.roll
    if roll is None or (line.secret and not for_gm):
        return None
    bonus = Sum(Term(msg("bonus"), roll.bonus.total)) if line.veiled and not for_gm else roll.bonus
    terms = Sum(Term(msg("in {formula}", formula=roll.formula.text), roll.formula.constant), *bonus.terms).terms
    return {
        "dice": [[die.sides, face, die.times] for die, face in zip(roll.formula.dice, roll.faces, strict=True)],
        "typed": roll.typed,
        "terms": [[text.dump(term.label, for_gm=for_gm), term.value] for term in terms],
        "total": roll.total,
    }
