"""A viewer's table as JSON."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any
from uuid import UUID

from campaigns.words import say
from rules.fight.view import SeenFighter, SeenPrompt, SeenTable


def table_as_json(table: SeenTable, sheets: Mapping[str, UUID]) -> dict[str, Any]:
    """`sheets` gives the character of each fighter whose sheet the viewer may read."""
    return {
        "status": table.status,
        "pace": table.pace,
        "round": table.round,
        "lap": table.lap,
        "turn": table.turn and table.turn.id,
        "queue": table.queue,
        "decided": table.is_decided,
        "fighters": [_fighter(fighter, sheets.get(fighter.id), table) for fighter in table.fighters],
        "prompts": [_prompt(prompt) for prompt in table.prompts],
    }


def _fighter(fighter: SeenFighter, character: UUID | None, table: SeenTable) -> dict[str, Any]:
    return {
        "id": fighter.id,
        "character": character and str(character),
        "name": fighter.name,
        "kind": fighter.kind,
        "side": fighter.side,
        "group": fighter.group or None,
        "aboard": fighter.aboard or None,
        "pilots": fighter.pilots,
        "locations": {key: say(name) for key, name in fighter.locations.items()},
        "hidden": fighter.hidden,
        "alias": fighter.alias or None,
        "known_as": fighter.known_as or None,
        "out": fighter.out or None,
        "initiative": fighter.initiative,
        "tie": say(fighter.tie) or None,
        "opening": fighter.opening,
        "ready": fighter.ready and asdict(fighter.ready),
        "orders": fighter.orders and fighter.orders.dump(),
        "actions": fighter.actions,
        "actions_left": fighter.actions_left,
        "health": fighter.health | {"status": fighter.status, "word": say(fighter.word)},
        "conditions": [{"name": c.name, "until": c.until, "text": say(c.text)} for c in fighter.conditions],
        "score": asdict(fighter.score) if table.status == "ended" else None,
    }


def _prompt(prompt: SeenPrompt) -> dict[str, Any]:
    return {
        "id": prompt.id,
        "kind": prompt.kind,
        "fighter": prompt.fighter and prompt.fighter.id,
        "text": say(prompt.text),
        "options": [choice.key for choice in prompt.choices],
        "choices": [
            {"key": c.key, "label": say(c.label), "figure": c.figure, "cost": c.cost, "odds": c.odds}
            for c in prompt.choices
        ],
        "moves": [{"key": move.key, "label": say(move.label), "cost": move.cost} for move in prompt.moves],
        "powers": [
            {
                "id": power.id,
                "name": power.name,
                "pool": power.pool.key,
                "cost": power.cost,
                "actions": power.actions,
                "hindrance": say(power.hindrance or "") or None,
            }
            for power in prompt.powers
        ],
        "machines": [berth.id for berth in prompt.machines],
        "weapons": [
            {
                "id": seen.arm.id,
                "name": seen.arm.name,
                "damage": say(seen.arm.damage),
                "shots_left": seen.shots_left,
                "hindrance": say(seen.hindrance) or None,
            }
            for seen in prompt.arms
        ],
        "proposal": prompt.proposal,
    }
