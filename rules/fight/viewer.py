from dataclasses import dataclass

from rules.fight.fighter import Fighter
from rules.text import Param, dump, load


@dataclass(frozen=True, slots=True)
class Viewer:
    """Who gives a command or looks at the table, with the fighters that are theirs."""

    is_gm: bool = False
    owns: frozenset[str] = frozenset()

    def answers_for(self, fighter: str | None) -> bool:
        return self.is_gm or fighter in self.owns

    def sees(self, fighter: Fighter) -> bool:
        return self.is_gm or not fighter.hidden

    def reads(self, words: Param) -> Param:
        """The words with only this viewer's side of each secret."""
        return load(dump(words, for_gm=self.is_gm))


GM = Viewer(is_gm=True)
