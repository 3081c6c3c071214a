"""What play has used up: points lost, ammunition, successes, and lasting marks such as death."""

from dataclasses import dataclass, field
from typing import Any

NO_VERDICT = (None, "")


@dataclass(slots=True)
class Change:
    """What one command did to one tally: the amounts that it added, and each changed mark as it was before."""

    counts: dict[str, int] = field(default_factory=dict)
    marks: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.counts or self.marks)


@dataclass(slots=True)
class Tally:
    """Counts never fall below zero. A count of zero and an empty mark are not kept."""

    counts: dict[str, int] = field(default_factory=dict)
    marks: dict[str, str] = field(default_factory=dict)
    verdict: tuple[object, str] = field(default=NO_VERDICT, init=False, repr=False, compare=False)
    """A profile, and the status that it gave since the last change. A fight asks for that a thousand times."""

    @classmethod
    def load(cls, data: dict[str, Any]) -> "Tally":
        return cls(dict(data.get("counts", {})), dict(data.get("marks", {})))

    def dump(self) -> dict[str, Any]:
        return {"counts": dict(self.counts), "marks": dict(self.marks)}

    def copy(self) -> "Tally":
        return Tally(dict(self.counts), dict(self.marks))

    def __getitem__(self, key: str) -> int:
        return self.counts.get(key, 0)

    def add(self, key: str, amount: int) -> None:
        self.verdict = NO_VERDICT
        if (count := self.counts.get(key, 0) + amount) > 0:
            self.counts[key] = count
        else:
            self.counts.pop(key, None)

    def give_back(self, key: str, most: int) -> int:
        """Lower a count by up to `most`, and say by how much."""
        amount = min(self[key], most)
        self.add(key, -amount)
        return amount

    def mark(self, key: str, value: str) -> None:
        self.verdict = NO_VERDICT
        if value:
            self.marks[key] = value
        else:
            self.marks.pop(key, None)

    def since(self, before: "Tally") -> Change:
        return Change(
            {key: self[key] - before[key] for key in self.counts | before.counts if self[key] != before[key]},
            {k: before.marks.get(k, "") for k in self.marks | before.marks if self.marks.get(k) != before.marks.get(k)},
        )

    def take_back(self, change: Change) -> None:
        for key, amount in change.counts.items():
            self.add(key, -amount)
        for key, value in change.marks.items():
            self.mark(key, value)
