"""Openings: in the first pass of a round, whoever has surprise goes first, and then whoever shoots first."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.errors import Refusal
from rules.fight import actions, rounds, turns
from rules.fight.commands import Answer, Command, Posted
from rules.fight.fighter import Fighter
from rules.fight.flow import Blow
from rules.fight.seen import Api, SeenPrompt, SeenTable
from rules.fight.states import State, only_with
from rules.fight.table import Table
from rules.fight.viewer import Viewer
from rules.megaverse.mechanics.base import MegaverseMechanic
from rules.profile import Arm
from rules.schema import Id
from rules.text import Message, msg
from rules.views import Choice

Kind = Literal["surprise", "ranged"]

SHOT_OR_PASS = msg("A ranged opening is spent on a shot or a pass. Decline it to act in the usual order.")
NOT_A_SHOT = msg("Not in a ranged opening.")
FIRST = {"surprise": 0, "ranged": 1, None: 2}
TAGS = {"surprise": msg("surprise"), "ranged": msg("shoots first")}
HINTS = {
    "surprise": msg("By surprise: the target cannot defend."),
    "ranged": msg("A ranged opening: shoot now, or decline it and act in the usual order."),
}


@dataclass(frozen=True)
class Opening(State):
    """The one that a fighter has in this pass, and the one that it has declared for the next round."""

    key = "opening"

    kind: Kind | None = None
    declared: Kind | None = None
    holds_fire: bool = False
    """It has said that it will not shoot first, as it otherwise would."""


@dataclass
class SeenOpening:
    kind: Annotated[Kind | None, Api(name="opening")] = None
    declared: Annotated[Kind | None, Api(name="opening", within="ready")] = None
    has_ranged: bool = False
    is_ready_to_shoot: bool = False
    shoots_first: bool = False
    """What its controls are set to."""


class BeginRound(rounds.BeginRound):
    openings: Annotated[dict[Id, Kind | None], Posted("opening")] = Field(default_factory=dict)

    def check_game(self, table: Table) -> None:
        super().check_game(table)
        for fighter, opening in self.openings.items():
            _require_openings(table, opening, f"openings.{fighter}")


class Ready(rounds.Ready):
    opening: Literal["ranged"] | None = None

    @classmethod
    def from_card(cls, fields: dict[str, Any], posted: Mapping[str, list[str]]) -> dict[str, Any]:
        return super().from_card({"opening": None} | fields, posted)

    def check_game(self, table: Table) -> None:
        super().check_game(table)
        _require_openings(table, self.opening, "opening")


class Decline(Answer):
    """Gives up a ranged opening, to act in the usual place."""

    takes_turn = False

    type: Literal["decline"]


def _require_openings(table: Table, opening: Kind | None, field: str) -> None:
    if opening and not table.has(Openings):
        raise Refusal(msg("{game} has no openings.", game=table.book.title), field)


def is_ready_to_shoot(fighter: Fighter) -> bool:
    """Whether the weapon in hand (the last one used, or else the first on the sheet) is a loaded bow or gun."""
    arm = fighter.arm(fighter.last_weapon) or fighter.arms[0]
    return arm.is_ranged and arm.shots_left(fighter.magazine) != 0


def _is_undecided(fighter: Fighter) -> bool:
    opening = fighter.state(Opening)
    return not (opening.declared or opening.holds_fire)


class Openings(MegaverseMechanic):
    key = "openings"
    commands = (BeginRound, Ready, Decline)
    fighter_part = SeenOpening
    template = "megaverse/mechanics/openings/card.html"

    @property
    def may_shoot_first(self) -> bool:
        """In the next round."""
        return self.exchange.switches.ranged_first == "every_round" or not self.table.flow.round

    def declare(self, command: Command) -> None:
        if isinstance(command, Ready) and "opening" in command.model_fields_set:
            self._declare(command.fighter, command.opening, "opening")
        elif isinstance(command, BeginRound):
            for fighter, opening in command.openings.items():
                self._declare(fighter, opening, f"openings.{fighter}")

    def _declare(self, fighter_id: str, opening: Kind | None, field: str) -> None:
        fighter = self.table.find(fighter_id, field)
        if opening == "ranged" and not any(arm.is_ranged for arm in fighter.arms):
            raise Refusal(msg("{name} has no bow or gun to open with.", name=fighter.name), field)
        if opening == "ranged" and not self.may_shoot_first:
            raise Refusal(msg("Only the first round has a ranged opening."), field)
        for member in self.table.group_of(fighter):
            member.change(Opening, declared=opening, holds_fire=opening is None)

    def declare_unasked(self) -> None:
        for fighter in self.table.flow.fighters if self.may_shoot_first else ():
            if fighter.arm(fighter.last_weapon) and is_ready_to_shoot(fighter) and _is_undecided(fighter):
                fighter.change(Opening, declared="ranged")

    def declare_in_forecast(self) -> dict[str, Any]:
        shooters = (
            f for f in self.table.flow.fighters if self.may_shoot_first and _is_undecided(f) and is_ready_to_shoot(f)
        )
        return {"openings": {fighter.id: "ranged" for fighter in shooters if fighter.can_act and not fighter.group}}

    def keep_declarations(self, fighter: Fighter, now: Fighter, keep: Callable[[Any, Any], Any]) -> None:
        latest, earlier = now.state(Opening), fighter.state(Opening)
        declared, holds_fire = keep(latest.declared, earlier.declared), keep(latest.holds_fire, earlier.holds_fire)
        fighter.change(Opening, declared=declared, holds_fire=holds_fire)

    @only_with(Opening)
    def begin_round(self) -> None:
        for fighter, opening in self.table.bearing(Opening):
            is_past = opening.declared == "ranged" and self.exchange.switches.ranged_first == "first_round"
            has_it = fighter.can_act and not (is_past and self.table.flow.round > 1)
            fighter.set_state(Opening(opening.declared if has_it else None))

    @only_with(Opening)
    def begin_pass(self) -> None:
        for fighter, _opening in self.table.bearing(Opening):
            fighter.change(Opening, kind=None)

    @only_with(Opening)
    def line_up(self, fighters: list[Fighter], lap: int) -> list[Fighter]:
        if lap > 1 or not self.table.bearing(Opening):
            return fighters
        return sorted(fighters, key=lambda fighter: FIRST[fighter.state(Opening).kind])

    @only_with(Opening)
    def acts_with(self, leader: Fighter, mate: Fighter) -> bool:
        return mate.state(Opening).kind == leader.state(Opening).kind

    @only_with(Opening)
    def restriction(self, fighter: Fighter) -> Message | None:
        return SHOT_OR_PASS if fighter.state(Opening).kind == "ranged" else None

    @only_with(Opening)
    def hindrance(self, fighter: Fighter, arm: Arm) -> Message | None:
        return NOT_A_SHOT if not arm.is_ranged and self.restriction(fighter) else None

    @only_with(Opening)
    def aim(self, blow: Blow, command: Any) -> None:
        blow.surprise = self.table.by_id[blow.attacker].state(Opening).kind == "surprise"

    @only_with(Opening)
    def propose(self, fighter: Fighter, answer: dict[str, Any]) -> dict[str, Any]:
        is_barred = answer["type"] not in ("attack", "pass") and self.restriction(fighter)
        return {"type": "decline"} if is_barred else answer

    def play(self, command: Decline, viewer: Viewer) -> None:
        table, leader = self.table, self.table.actor
        if not self.restriction(leader):
            raise Refusal(msg("{name} has no ranged opening to decline.", name=leader.name), "type")
        actors = turns.actors(table, leader)
        for actor in actors:
            actor.change(Opening, kind=None)
        table.flow.turn = None
        news = msg("{name} holds fire, and will act in the usual order.", name=actions.name_of(actors))
        table.log.write(news, *actors)

    def show(self, seen: SeenTable, viewer: Viewer) -> None:
        for fighter, shown in self.in_sight(seen):
            opening = fighter.state(Opening)
            part = shown.parts[self.key] = SeenOpening()
            if opening.kind and turns.is_due(fighter) and not fighter.skips:
                part.kind = opening.kind
                shown.tags.append(TAGS[opening.kind])
            if shown.is_open:
                part.declared, part.is_ready_to_shoot = opening.declared, is_ready_to_shoot(fighter)
                part.shoots_first = bool(opening.declared) or (part.is_ready_to_shoot and not opening.holds_fire)
                part.has_ranged = self.may_shoot_first and any(arm.is_ranged for arm in fighter.arms)
                shown.has_declared |= bool(opening.declared)

    def offer(self, fighter: Fighter, seen: SeenPrompt, viewer: Viewer) -> None:
        if kind := fighter.state(Opening).kind:
            seen.hints.append(HINTS[kind])
        if self.restriction(fighter):
            seen.choices.append(Choice("decline", msg("Decline the opening")))
