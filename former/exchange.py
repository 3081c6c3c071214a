"""The hooks that an exchange had. They can be called. The machine now asks the mechanics instead."""

from collections.abc import Sequence
from typing import Any

from former import holds, horror
from rules.fight.fighter import Fighter
from rules.fight.flow import Blow
from rules.megaverse.mechanics.casting.incantation import Incantation
from rules.megaverse.mechanics.casting.release import release
from rules.megaverse.mechanics.force_fields import ForceFields
from rules.megaverse.mechanics.horror.mechanic import Horror
from rules.megaverse.mechanics.moves.mechanic import Attack, Moves
from rules.megaverse.mechanics.openings.mechanic import Openings
from rules.profile import Arm, Profile
from rules.views import Choice


class ExchangeMembers:
    @property
    def has_openings(self: Any) -> bool:
        return bool(self.table.has(Openings))

    @property
    def has_mega(self: Any) -> bool:
        return any(each.character.profile.has_mega_damage for each in self.table.flow.fighters)

    def profile(self, fighter: Fighter) -> Profile:
        return fighter.character.profile

    def must_save(self: Any, fighter: Fighter) -> bool:
        return bool(self.table.has(Horror) and horror.new_horrors(self, fighter))

    def begin_round(self: Any) -> None:
        for mechanic in filter(self.table.has, (ForceFields, Horror)):
            mechanic(self.table).begin_round()

    def moves(self: Any, fighter: Fighter, arms: Sequence[Arm]) -> list[Choice]:
        known = Moves(self.table).known(fighter, arms) if self.table.has(Moves) else []
        return [move for move in known if move.cost <= fighter.actions_left]

    def weapon_for(self: Any, move: str | None, weapon: str | None) -> str | None:
        own = self.table.has(Moves) and Moves(self.table).weapon_for(Attack(type="attack", prompt="x", move=move))
        return own or weapon

    def vet(self: Any, blow: Blow) -> None:
        Attack(type="attack", prompt="x", move=blow.move or None).check_game(self.table)
        for mechanic in self.table.mechanics:
            mechanic.vet(blow)

    def release(self: Any, caster: Fighter, casting: Incantation) -> None:
        release(self, caster, casting)

    def deeds(self: Any, fighter: Fighter) -> list[Choice]:
        return [act for mechanic in self.table.mechanics for act in mechanic.acts(fighter)]

    def do(self, fighter: Fighter, deed: Choice, faces: Sequence[int] | None) -> None:
        holds.do(self, fighter, deed, faces)

    def tidy(self: Any) -> None:
        self.table.tidy()
