"""The working copy that a command changes in place: the flow, its characters, the dice and what gets logged."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random

from rules.errors import Refusal
from rules.fight.flow import Character, Fighter, Flow, Prompt, Question
from rules.fight.telling import Telling
from rules.rulebook import Rulebook
from rules.schema import new_id
from rules.text import Param, dump, load, msg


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


class Table:
    """After a refusal the table may be half changed: throw it away."""

    def __init__(self, flow: Flow, characters: Mapping[str, Character], book: Rulebook, rng: Random) -> None:
        self.flow, self.book, self.rng = flow, book, rng
        flow.fighters = [fighter for fighter in flow.fighters if fighter.id in characters]
        self.by_id = {fighter.id: fighter for fighter in flow.fighters}
        flow.removed = [fighter for fighter in flow.removed if fighter.id in characters]
        for fighter in (*flow.fighters, *flow.removed):
            fighter.character = characters[fighter.id]
        self._on_foot: dict[str, Character] = {}
        self.stored_crews = [(f, f.aboard, f.pilots) for f in flow.fighters if f.aboard]
        """As they were before any wreck put them out, for an undo that mends it."""
        self.seat_crews()
        self.newcomers: list[Character] = []
        """The characters that an `add` command brings in."""
        self.log = Telling()
        self.exchange = book.exchange_model(self)

    def seat_crews(self) -> bool:
        """Join each crew to its machine, and put out those whose machine has gone. Says whether anybody was put out."""
        is_changed = False
        for fighter in self.flow.fighters:
            if not (fighter.aboard or fighter.vehicle):
                continue
            machine = self.by_id.get(fighter.aboard)
            if not (machine and machine.character.profile.seats and machine.stands):
                machine, fighter.aboard, fighter.pilots, is_changed = None, "", False, True
            fighter.vehicle, fighter.character = machine, self._on_foot.setdefault(fighter.id, fighter.character)
            if machine and fighter.pilots:
                lent = fighter.character.profile.at_the_controls(machine.character.profile, machine.public_name)
                fighter.character = replace(fighter.character, profile=lent)
        return is_changed

    def on_foot(self, fighter: Fighter) -> Character:
        """Its character, without what a machine lends it."""
        return self._on_foot.get(fighter.id, fighter.character)

    def find(self, fighter_id: str, field: str = "fighter", viewer: Viewer = GM) -> Fighter:
        fighter = self.by_id.get(fighter_id)
        if fighter is None or not viewer.sees(fighter):
            raise Refusal(msg("There is no such fighter in this fight."), field)
        return fighter

    def group_of(self, fighter: Fighter) -> list[Fighter]:
        return [other for other in self.flow.fighters if other.group == fighter.group] if fighter.group else [fighter]

    def sides(self, *, able: bool) -> set[str]:
        """The sides that have somebody standing or, with `able`, somebody who can also act."""
        return {f.side for f in self.flow.fighters if (f.can_act if able else f.stands and not f.is_object)}

    def ask(self, kind: Question, fighter: str | None = None, blow: str = "") -> None:
        prompt_id = new_id()
        self.flow.prompts.append(Prompt(kind, fighter, blow, prompt_id, prompt_id))
