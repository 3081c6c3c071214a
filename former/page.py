"""What the table's page had."""

from dataclasses import replace
from typing import Any

from combat.cards import QuestionCard
from play.loot import spoils
from rules.fight.seen import SeenFighter, SeenPrompt


class Card(QuestionCard):
    def __init__(self, prompt: SeenPrompt, fighters: list[SeenFighter]) -> None:
        super().__init__(replace(prompt, company=fighters))
        self.fighters = fighters

    aims = property(lambda self: self.prompt.targets.aims)
    foes = property(lambda self: self.prompt.targets.foes)
    bystanders = property(lambda self: self.prompt.targets.bystanders)
    blasts = property(lambda self: [seen.arm.id for seen in self.prompt.arms if seen.arm.is_blast])
    can_board = property(lambda self: "board" in self.prompt.options)

    @property
    def machines_to_aim_at(self: Any) -> list[SeenFighter]:
        can_call = any(move.key == "called" for move in self.prompt.moves)
        return [foe for foe in self.foes if foe.locations and can_call]


class PageMembers:
    has_saves = property(lambda self: "horror" in self.table.parts)
    machines = property(lambda self: [fighter for fighter in self.table.fighters if fighter.seats and fighter.stands])
    has_spoils = property(lambda self: self.seat.is_gm and bool(spoils.fallen_foes(self.sitting)))
