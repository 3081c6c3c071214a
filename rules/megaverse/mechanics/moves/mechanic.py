"""The moves beyond a plain attack: which a fighter has, and what each asks of an attack."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from rules.errors import Refusal
from rules.fight import attacks
from rules.fight.commands import Posted
from rules.fight.fighter import Fighter
from rules.fight.flow import Blow
from rules.fight.hooks import Assault
from rules.fight.seen import SeenMode, SeenPrompt
from rules.fight.states import State
from rules.fight.table import Table
from rules.fight.viewer import Viewer
from rules.megaverse.fighting.referee import profile_of
from rules.megaverse.mechanics.base import MegaverseMechanic
from rules.megaverse.mechanics.moves.catalogue import MOVES
from rules.megaverse.mechanics.moves.ways import Repertoire, SeenMove
from rules.profile import FIST, Arm
from rules.schema import Id, Name, new_id
from rules.text import Message, Param, msg, named
from rules.views import MoveChoice


@dataclass(frozen=True)
class Bursting(State):
    """The weapon of a fighter's last attack, if that was a burst. Its card then starts on a burst."""

    key = "bursting"

    weapon: str = ""


class Attack(attacks.Attack):
    """`move` is one of the prompt's `moves`. Paired weapons take a `second`, a volley `shots`, and a called shot
    a `part`.
    """

    move: Annotated[Id | None, Posted(brings=True)] = None
    second: Name | None = None
    shots: Annotated[int, Field(ge=1, le=100)] = 1
    part: Name | None = None

    @classmethod
    def from_card(cls, fields: dict[str, Any], posted: Mapping[str, list[str]]) -> dict[str, Any]:
        if fields.get("second") == fields.get("weapon"):
            fields.pop("second", None)
        return super().from_card(fields, posted)

    def check_game(self, table: Table) -> None:
        super().check_game(table)
        if self.move and not table.has(Moves):
            raise _unknown(self.move)


def _unknown(move: str) -> Refusal:
    return Refusal(msg("There is no move called “{move}”.", move=move), "move")


def _standing_parts(struck: Fighter) -> dict[str, Message]:
    profile, tally = profile_of(struck), struck.character.tally
    return {key: label for key, label in profile.parts.items() if profile.body.location(tally, key).left}


class Moves(MegaverseMechanic):
    key = "moves"
    commands = (Attack,)
    purposes = {
        "pull": msg("To pull the punch (d20)"),
        "stun": msg("Rounds knocked out (d6)"),
        "second_strike": msg("Second strike (d20)"),
        "second_damage": msg("Second damage dice"),
    }
    prompt_part = Repertoire
    template = "megaverse/mechanics/moves/card.html"
    moves = MOVES

    def weapon_for(self, command: Attack) -> str | None:
        move = self.exchange.move_by_key.get(command.move or "")
        return FIST if move and move.is_unarmed else None

    def aim(self, blow: Blow, command: Attack) -> None:
        blow.move, blow.shots, blow.part = command.move or "", command.shots, command.part or ""

    def vet(self, blow: Blow) -> None:
        if blow.part and not blow.face:
            self._call_the_shot(blow)
        if not blow.move:
            return
        if blow.move not in self.exchange.move_by_key:
            raise _unknown(blow.move)
        (attacker, target), move = self.exchange.parties(blow), self.exchange.move(blow)
        profile = profile_of(attacker)
        arm = next(arm for arm in profile.arms if arm.id == blow.weapon)
        if not move.fits(profile, arm):
            names: dict[str, Param] = {"name": attacker.name, "weapon": named(arm.name), "move": move.label}
            raise Refusal(msg("{name} cannot do that with {weapon}: {move}.", **names), "move")
        if cause := move.objection(target):
            raise Refusal(cause, "target")

    def _call_the_shot(self, blow: Blow) -> None:
        struck = profile_of(self.table.by_id[blow.target].shield)
        if not struck.parts:
            raise Refusal(msg("That target has no locations. Aim at its main body."), "part")
        blow.move = blow.move or "called"
        if self.exchange.move(blow).asks != "part":
            raise Refusal(msg("Only a called shot picks a location."), "part")
        struck.location(blow.part)

    def more_blows(self, blow: Blow, command: Attack, targets: Iterator[Fighter]) -> list[Blow]:
        if not (blow.move and self.exchange.arm(blow).is_paired):
            return []
        actor, target = self.table.by_id[blow.attacker], next(targets)
        named_second = command.second and attacks.own_arm(actor, command.second, "second")
        second = named_second or self.best_second(actor, blow.weapon)
        if second.id == blow.weapon:
            raise Refusal(msg("Paired weapons are two different ones."), "second")
        off_hand = replace(blow, id=new_id(), target=target.id, weapon=second.id)
        attacks.vet(self.table, off_hand, "second")
        return [off_hand]

    def best_second(self, actor: Fighter, first: str) -> Arm:
        """Of a fighter who has paired weapons."""
        others = [arm for arm in actor.arms if arm.id not in (first, FIST) and not arm.is_ranged]
        return max(others, key=lambda arm: (not attacks.hindrance(self.table, actor, arm), arm.mean))

    def engage(self, assault: Assault, command: Attack) -> bool:
        weapon = assault.arm.id if command.move == "burst" else ""
        if assault.actor.state(Bursting).weapon != weapon:
            assault.actor.set_state(Bursting(weapon))
        return True

    def land(self, blow: Blow, struck: Fighter, damage: int) -> None:
        if blow.move:
            self.exchange.move(blow).follow(self.exchange, blow, hurt=damage > 0 and struck.id == blow.target)

    def offer(self, fighter: Fighter, seen: SeenPrompt, viewer: Viewer) -> None:
        usable = [arm.arm for arm in seen.arms if not arm.hindrance]
        seen.parts[self.key] = Repertoire(partial(self.repertoire, fighter, usable, viewer), seen)
        bursting = {arm.id for arm in profile_of(fighter).arms if arm.can_burst}
        for each in seen.arms:
            if each.id in bursting and not each.hindrance:
                each.modes.append(self._burst(fighter, each.id, viewer))

    def _burst(self, fighter: Fighter, weapon: str, viewer: Viewer) -> SeenMode:
        arm = self._used(fighter, "burst", weapon)
        bar, chance = viewer.reads(self._bar(fighter, arm) or ""), self.exchange.chance(fighter, arm)
        was_last_used = fighter.state(Bursting).weapon == weapon
        return SeenMode("burst", MOVES["burst"].label, arm.damage, arm.shots, bar, chance, was_last_used=was_last_used)

    def repertoire(self, fighter: Fighter, arms: Sequence[Arm], viewer: Viewer) -> list[SeenMove]:
        """Its moves, each with whatever bars it for a weapon or a target. It asks what an attack itself would ask."""
        moves, table = self.known(fighter, arms), self.table
        others = [other for other in table.flow.fighters if viewer.sees(other) and other.can_be_attacked]
        answering = {other.id: table.redirect(other) for other in others} if moves else {}
        spots = {other.id: parts for other in others if (parts := _standing_parts(other.shield))}
        repertoire = []
        for choice in moves:
            move = self.exchange.move_by_key[choice.key]
            used = {weapon: self._used(fighter, choice.key, weapon) for weapon in choice.weapons}
            bars = {weapon: viewer.reads(self._bar(fighter, arm) or "") for weapon, arm in used.items()}
            chances = {weapon: self.exchange.chance(fighter, arm) for weapon, arm in used.items()}
            objections = {aim: why for aim, target in answering.items() if (why := move.objection(target))}
            repertoire.append(SeenMove(choice, bars, objections, spots if move.asks == "part" else {}, chances))
        return repertoire

    def known(self, fighter: Fighter, arms: Sequence[Any]) -> list[MoveChoice]:
        """Whether or not it can pay. An unarmed move can be picked whichever weapon is in hand."""
        profile = profile_of(fighter)
        return [
            MoveChoice(
                key,
                move.label,
                cost=move.cost,
                help=move.help,
                weapons=[arm.id for arm in arms] if move.is_unarmed else fitting,
                asks=move.asks,
                is_unarmed=move.is_unarmed,
                dice={
                    purpose: label
                    for purpose, label in self.purposes.items()
                    if purpose in move.dice or purpose.startswith(f"{move.asks}_")
                },
            )
            for key, move in self.exchange.move_by_key.items()
            if (fitting := [arm.id for arm in arms if move.fits(profile, arm)])
        ]

    def _used(self, fighter: Fighter, move: str, weapon: str) -> Any:
        used = FIST if self.exchange.move_by_key[move].is_unarmed else weapon
        return self.exchange.arm(Blow(fighter.id, "", used, id="", move=move))

    def _bar(self, fighter: Fighter, arm: Arm) -> Message | None:
        if arm.is_paired and (cause := attacks.hindrance(self.table, fighter, self.best_second(fighter, arm.id))):
            return cause
        return attacks.hindrance(self.table, fighter, arm)
