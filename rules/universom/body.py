"""The body, part by part: its points, its protection, its wounds and what they stop it from doing."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import ceil

from rules.errors import Refusal
from rules.profile import Loss
from rules.tally import Tally
from rules.text import msg, named
from rules.universom import words
from rules.universom.figures import Figures
from rules.universom.library import Location


@dataclass(slots=True)
class Part:
    id: str
    name: str
    use: str
    side: str | None
    faces: range
    full: int
    coefficient: Fraction
    protection: int

    @property
    def key(self) -> str:
        """In the tally, the count of its points lost and the mark of its lasting wound."""
        return f"part:{self.id}"

    def points(self, tally: Tally) -> int:
        return self.full - tally[self.key]


class Body:
    def __init__(self, figures: Figures, *, is_object: bool) -> None:
        self.figures, self.is_object = figures, is_object
        self.wounds = figures.library.wounds
        if is_object:
            parts = [
                Part(
                    id="whole",
                    name="Structure",
                    use="vital",
                    side=None,
                    faces=range(1, 101),
                    full=figures.sheet.points or 1,
                    coefficient=Fraction(1),
                    protection=0,
                )
            ]
        else:
            table = (figures.species.body if figures.species else None) or figures.library.body
            parts = [self._part(row) for row in table]
        self.parts = {part.id: part for part in parts}

    def _part(self, row: Location) -> Part:
        sheet, library = self.figures.sheet, self.figures.library
        entry = library.find("parts", row.part)
        worn = self.figures.worn.values()
        return Part(
            id=entry.id,
            name=entry.name,
            use=entry.use,
            side=entry.side,
            faces=range(row.first, row.last + 1),
            full=max(1, ceil(_exactly(row.share) * self.figures.physique.total)),
            coefficient=_exactly(row.coefficient),
            protection=sheet.protection.get(entry.id, 0) + sum(w.value for w in worn if entry.id in w.covers),
        )

    def at(self, face: int) -> Part:
        return next(part for part in self.parts.values() if face in part.faces)

    def find(self, part_id: str | None) -> Part:
        """With no part named, the one that is hit most often."""
        if part_id is None:
            return max(self.parts.values(), key=lambda part: len(part.faces))
        if part_id not in self.parts:
            raise Refusal(msg("“{given}” is not one of: {limit}.", given=part_id, limit=list(self.parts)), "part")
        return self.parts[part_id]

    def _by_points(self, tally: Tally, part: Part) -> str:
        below_zero = -part.points(tally)
        shares = (self.wounds.light, self.wounds.grave, self.wounds.mortal)
        depth = sum(below_zero >= _exactly(share) * part.full for share in shares)
        return (words.VITAL_STATES if part.use == "vital" else words.LIMB_STATES)[depth]

    def state(self, tally: Tally, part: Part) -> str:
        """Only a blow makes a lasting wound, so a slip in editing the sheet maims nobody."""
        if part.key not in tally.counts and part.key not in tally.marks:
            return "ok"
        if self.is_object:
            return "ok" if part.points(tally) > 0 else "destroyed"
        state = self._by_points(tally, part)
        if state in words.LASTING:
            state = "coma" if part.use == "vital" else "disabled"
        return tally.marks.get(part.key, state)

    def status(self, tally: Tally) -> str:
        states = {self.state(tally, part) for part in self.parts.values() if part.use == "vital"}
        return next((state for state in ("destroyed", "dead", "coma", "stunned") if state in states), "ok")

    def sides_out(self, tally: Tally) -> set[str | None]:
        """The sides on which an arm or hand is out of use."""
        return {p.side for p in self.parts.values() if p.use == "holds" and self.state(tally, p) != "ok"}

    def can_hold(self, tally: Tally) -> bool:
        sides = {part.side for part in self.parts.values() if part.use == "holds"}
        return not sides or self.sides_out(tally) != sides

    def can_dodge(self, tally: Tally) -> bool:
        return all(self.state(tally, part) == "ok" for part in self.parts.values() if part.use == "walks")

    def take(self, tally: Tally, part: Part, amount: int) -> list[Loss]:
        """`amount` is what is left once protection has been taken off."""
        taken = min(amount, part.points(tally)) if self.is_object else amount
        if taken <= 0:
            return []
        tally.add(part.key, taken)
        state = self._by_points(tally, part)
        if state in words.LASTING and not self.is_object and tally.marks.get(part.key) != "severed":
            tally.mark(part.key, state)
        return [Loss(named(part.name), taken, part.points(tally))]

    def give_back(self, tally: Tally, part: Part, points: int) -> None:
        """With them goes a lasting wound that the points left no longer bear out."""
        tally.add(part.key, -points)
        if part.key in tally.marks:
            state = self._by_points(tally, part)
            tally.mark(part.key, state if state in words.LASTING else "")

    def heal(self, tally: Tally, amount: int, part: Part | None) -> int:
        """With no part named, vital parts come first, and the worst hurt of them."""
        if self.status(tally) == "dead":
            return 0
        healed = 0
        for each in (
            [part] if part else sorted(self.parts.values(), key=lambda p: (p.use != "vital", p.points(tally) / p.full))
        ):
            if tally.marks.get(each.key) != "severed":
                healed += tally.give_back(each.key, amount - healed)
        return healed

    def restore(self, tally: Tally, part: Part) -> None:
        """Undo a lasting wound, which leaves the part with a point at least."""
        tally.mark(part.key, "")
        tally.give_back(part.key, max(0, 1 - part.points(tally)))


@lru_cache(maxsize=256)
def _exactly(number: float) -> Fraction:
    """As it was typed, so that 0.1 × 30 is 3, and does not round up to 4."""
    return Fraction(str(number))
