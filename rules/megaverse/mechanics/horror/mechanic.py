"""Horror factor. As a round begins, each fighter or group saves once against the worst horror that is new to it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from rules.dice import D20
from rules.fight import rounds
from rules.fight.commands import Command
from rules.fight.fighter import Fighter
from rules.fight.flow import Blow
from rules.fight.seen import Api, SeenTable
from rules.fight.states import State, only_with
from rules.fight.telling import rolled
from rules.fight.viewer import Viewer
from rules.megaverse.character.checks import roll_save
from rules.megaverse.fighting.referee import profile_of
from rules.megaverse.mechanics.base import MegaverseMechanic
from rules.megaverse.mechanics.openings.mechanic import Opening
from rules.schema import Id
from rules.text import Param, msg


@dataclass(frozen=True)
class Fear(State):
    key = "fear"

    faced: tuple[str, ...] = ()
    cowed_by: tuple[str, ...] = ()
    """It cannot defend against the next attack of one of these."""
    next_face: int | None = None
    """The real die that it has declared for its next save."""


@dataclass
class SeenFear:
    must_save: bool = False
    next_face: Annotated[int | None, Api(name="save", within="ready")] = None


class BeginRound(rounds.BeginRound):
    saves: dict[Id, int] = Field(default_factory=dict)


class Ready(rounds.Ready):
    save: int | None = None


class Horror(MegaverseMechanic):
    """The table's part says whether anybody who stands must save."""

    key = "horror"
    commands = (BeginRound, Ready)
    fighter_part = SeenFear
    template = "megaverse/mechanics/horror/card.html"

    def declare(self, command: Command) -> None:
        if isinstance(command, Ready) and "save" in command.model_fields_set:
            self._declare(command.fighter, command.save, "save")
        elif isinstance(command, BeginRound):
            for fighter, face in command.saves.items():
                self._declare(fighter, face, f"saves.{fighter}")

    def _declare(self, fighter_id: str, face: int | None, field: str) -> None:
        fighter = self.table.find(fighter_id, field)
        D20.verify(None if face is None else [face], field)
        for member in self.table.group_of(fighter):
            member.change(Fear, next_face=face)

    def keep_declarations(self, fighter: Fighter, now: Fighter, keep: Callable[[Any, Any], Any]) -> None:
        fighter.change(Fear, next_face=keep(now.state(Fear).next_face, fighter.state(Fear).next_face))

    def in_view(self) -> dict[Fighter, int]:
        """The horror factor of each creature that stands in sight."""
        factors = ((fighter, profile_of(fighter).sheet.horror_factor) for fighter in self.table.flow.fighters)
        return {creature: factor for creature, factor in factors if factor and creature.stands and not creature.hidden}

    def begin_round(self) -> None:
        flow, shaken = self.table.flow, []
        horrors = self.in_view()
        for fighter in flow.fighters if horrors else ():
            if fighter.can_act and (new := new_to(fighter, horrors)):
                shaken += self._face(fighter, new)
        if shaken:
            flow.fighters = sorted(flow.fighters, key=lambda fighter: fighter in shaken)
        for fighter, _fear in self.table.bearing(Fear):
            fighter.change(Fear, next_face=None)

    def _face(self, fighter: Fighter, horrors: dict[str, int]) -> list[Fighter]:
        """Those who fail lose the initiative, any opening, one action, and the defence against its next attack."""
        factor, members = max(horrors.values()), self.table.group_of(fighter)
        for member in members:
            member.change(Fear, faced=(*member.state(Fear).faced, *horrors))
        if self._saves(fighter, factor):
            return []
        for member in members:
            member.spent += 1
            member.set_state(Opening())
            member.change(Fear, cowed_by=tuple(creature for creature, its in horrors.items() if its == factor))
        return members

    def _saves(self, fighter: Fighter, factor: int) -> bool:
        figures, face = profile_of(fighter).figures, fighter.state(Fear).next_face
        roll, saved = roll_save(figures, figures.bonus("horror"), factor, self.table.rng, [face] if face else None)
        name = fighter.group_name if fighter.group else fighter.name
        told: dict[str, Param] = {"name": name, "total": roll.total, "factor": factor}
        if saved:
            news = msg("{name} masters the horror, {total} against {factor}", **told)
        else:
            news = msg("{name} is seized by horror, {total} against {factor}", **told)
        self.table.log.write(news, fighter, tone="miss" if saved else "hit").lines = [rolled(news, roll, fighter)]
        return saved

    @only_with(Fear)
    def launch(self, blow: Blow) -> None:
        target = self.table.by_id[blow.target]
        if blow.attacker in target.state(Fear).cowed_by:
            blow.is_unopposed = True
            target.change(Fear, cowed_by=())

    def show(self, seen: SeenTable, viewer: Viewer) -> None:
        horrors = {} if seen.lap else self.in_view()
        for fighter, shown in self.in_sight(seen):
            fear = fighter.state(Fear)
            if fear.cowed_by:
                shown.mark(msg("Shaken by horror"))
            if shown.is_open:
                part = shown.parts[self.key] = SeenFear(bool(new_to(fighter, horrors)), fear.next_face)
                shown.has_declared |= bool(fear.next_face)
                if part.must_save and shown.stands:
                    seen.parts[self.key] = True


def new_to(fighter: Fighter, horrors: dict[Fighter, int]) -> dict[str, int]:
    faced = fighter.state(Fear).faced
    return {
        other.id: factor for other, factor in horrors.items() if other.side != fighter.side and other.id not in faced
    }
