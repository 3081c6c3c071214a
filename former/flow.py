"""A fighter and a condition as they were, when the state of every mechanic lay among their own fields."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.fight import fighter
from rules.fight.states import State
from rules.megaverse.fighting.wards import Ward
from rules.megaverse.mechanics.casting.incantation import Incantation
from rules.megaverse.mechanics.disarming import Disarmed, weapon_in_hand
from rules.megaverse.mechanics.holds.mechanic import Hold
from rules.megaverse.mechanics.horror.mechanic import Fear
from rules.megaverse.mechanics.machines.seats import Aboard
from rules.megaverse.mechanics.openings import mechanic as openings


def _field(kind: type[State], name: str) -> Any:
    return property(lambda self: getattr(self.state(kind), name), lambda self, to: self.change(kind, **{name: to}))


def _list(kind: type[State], name: str) -> Any:
    """A copy: to change it, assign to it."""
    return property(
        lambda self: list(getattr(self.state(kind), name)), lambda self, to: self.change(kind, **{name: tuple(to)})
    )


def _whole(kind: type[State]) -> Any:
    """None while it is blank."""
    return property(
        lambda self: None if self.state(kind) == kind() else self.state(kind),
        lambda self, to: self.set_state(to or kind()),
    )


@dataclass
class Ready:
    initiative: int | None = None
    opening: openings.Kind | None = None
    save: int | None = None


class _Declared(Ready):
    """A fighter's own: a change to it reaches the fighter."""

    def __init__(self, of: fighter.Fighter) -> None:
        self.of, self.state, self.change = of, of.state, of.change

    initiative: Any = property(lambda self: self.of.next_face, lambda self, to: setattr(self.of, "next_face", to))
    opening, save = _field(openings.Opening, "declared"), _field(Fear, "next_face")


def _declare(self: fighter.Fighter, ready: Ready) -> None:
    own = _Declared(self)
    own.initiative, own.opening, own.save = ready.initiative, ready.opening, ready.save


class ConditionMembers:
    armour, full_armour, mega = _field(Ward, "left"), _field(Ward, "full"), _field(Ward, "mega")


class FighterMembers:
    aboard, pilots = _field(Aboard, "machine"), _field(Aboard, "pilots")
    casting, held, dropped = _whole(Incantation), _whole(Hold), _list(Disarmed, "dropped")
    faced, cowed_by = _list(Fear, "faced"), _list(Fear, "cowed_by")
    opening, ready = _field(openings.Opening, "kind"), property(_Declared, _declare)
    vehicle = property(lambda self: self.shelter)
    machine = property(lambda self: None if self.shield is self else self.shield)
    weapon_in_hand = property(weapon_in_hand)


class Condition(fighter.Condition):
    def __init__(
        self,
        name: str,
        until: int | None = None,
        modifier: int = 0,
        damage: int = 0,
        skips: bool = False,
        part: str | None = None,
        actions: int = 0,
        armour: int = 0,
        full_armour: int = 0,
        mega: bool = False,
    ) -> None:
        super().__init__(name, until, modifier, damage, skips, part=part, actions=actions)
        self.set_state(Ward(armour, full_armour, mega))


class Fighter(fighter.Fighter):
    def __init__(
        self,
        id: str,  # noqa: A002
        side: str,
        joined: int,
        group: str = "",
        hidden: bool = False,
        alias: str = "",
        out: Any = "",
        initiative: int | None = None,
        opening: openings.Kind | None = None,
        ready: Ready | None = None,
        went: bool = False,
        spent: int = 0,
        borrowed: int = 0,
        skips: int = 0,
        defences: int = 0,
        last_weapon: str = "",
        last_targets: Sequence[str] = (),
        conditions: Sequence[fighter.Condition] = (),
        aboard: str = "",
        pilots: bool = False,
        casting: Incantation | None = None,
        held: Hold | None = None,
        dropped: Sequence[str] = (),
        faced: Sequence[str] = (),
        cowed_by: Sequence[str] = (),
        score: fighter.Score | None = None,
    ) -> None:
        super().__init__(id, side, joined, group, hidden=hidden, alias=alias, out=out, initiative=initiative)
        self.went, self.spent, self.borrowed, self.skips, self.defences = went, spent, borrowed, skips, defences
        self.last_weapon, self.last_targets, self.conditions = last_weapon, list(last_targets), list(conditions)
        self.score = score or fighter.Score()
        fear = Fear(tuple(faced), tuple(cowed_by))
        for state in (Aboard(aboard, pilots), casting, held, Disarmed(tuple(dropped)), fear, openings.Opening(opening)):
            if state:
                self.set_state(state)
        _declare(self, ready or Ready())
