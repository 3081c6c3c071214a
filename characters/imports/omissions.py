"""What an export leaves out, so that it can say so."""

from collections.abc import Iterator
from random import Random
from typing import Any

from characters.models import Character
from rules.errors import Refusal
from rules.found import Found
from rules.orders import Orders
from rules.schema import Model
from rules.spreadsheet.cells import slots
from rules.text import Message, msg


def beside_the_sheet(character: Character, *, has_tally: bool, has_orders: bool = False) -> list[Message]:
    lost = [
        (not has_tally, msg("Wounds and whatever else play has used up")),
        (not has_orders and character.standing_orders != Orders(), msg("Standing orders")),
        (character.usual_pilot, msg("Usual pilot")),
        (character.portrait_id, msg("Portrait")),
    ]
    return [part for applies, part in lost if applies]


def from_stat_block(character: Character, text: str) -> list[Message]:
    """Found by reading the text back, so that nothing can go missing in silence, however odd its name."""
    book = character.campaign.rulebook
    try:
        (found,) = book.read_text(text, Random(0))
    except Refusal:
        found = Found("", "npc", {})
    return [
        *[msg("Name")] * (found.name != character.name),
        *_changed(book.sheet_model.load(character.sheet), book.sheet_model.load(found.sheet)),
        *beside_the_sheet(character, has_tally=found.tally == character.spent),
    ]


def _changed(before: Model, after: Model) -> Iterator[Message]:
    ours, theirs = before.dump(), after.dump()
    for name, slot in slots(type(before)).items():
        if _essence(ours[name]) != _essence(theirs[name]):
            yield slot.label or msg("{name}", name=name)


def _essence(value: Any) -> Any:
    """Without ids, the order of a list, or the way in which lines end."""
    if isinstance(value, dict):
        return sorted((key, _essence(each)) for key, each in value.items() if key != "id")
    if isinstance(value, list):
        return sorted(map(_essence, value), key=repr)
    return value.strip().splitlines() if isinstance(value, str) else value
