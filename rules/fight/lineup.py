"""Who is in the fight, in what order, and what the players know of them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.errors import Refusal
from rules.fight import names, rounds, turns
from rules.fight.commands import MOST_FIGHTERS, Command, Ids
from rules.fight.fighter import Character, Fighter
from rules.fight.table import Table
from rules.fight.viewer import Viewer
from rules.geometry import Position
from rules.schema import Id, Model, Name, Prose, Words, new_id
from rules.text import Message, msg, plural


class Entrant(Model):
    """With `count`, numbered copies fight in the character's place. Players know it by its `alias` until a reveal.

    In place of a `character`, a `thug` is made up on the spot: its name, a colon, then its gear and figures.
    A `foe` is the name or id of one in the library, and a `text` is a pasted stat block. Copies are set out
    around their `position`. A pasted machine that is `crewed` comes with the library's usual crew.
    """

    character: Id | None = None
    thug: Words | None = None
    foe: Name | None = None
    text: Prose | None = None
    side: Name
    count: Annotated[int, Field(ge=1)] | None = None
    group: bool = False
    hidden: bool = False
    alias: Name | None = None
    position: Position | None = None
    crewed: bool = False


class Add(Entrant, Command):
    type: Literal["add"]


class Single(Command):
    type: Literal["remove", "reveal", "hide", "ungroup", "flee", "surrender", "rejoin"]
    fighter: Id


class Adjust(Command):
    """An empty `alias` ends a false name."""

    type: Literal["adjust"]
    fighter: Id
    actions_left: Annotated[int, Field(ge=0, le=50)] | None = None
    side: Name | None = None
    alias: Annotated[Words, Field(max_length=80)] | None = None

    @classmethod
    def from_card(cls, fields: dict[str, Any], posted: Mapping[str, list[str]]) -> dict[str, Any]:
        return {"alias": ""} | fields if "alias" in posted else fields


class Reorder(Command):
    type: Literal["reorder"]
    fighters: Ids


def make_room(table: Table, count: int) -> None:
    if len(table.flow.fighters) + count > MOST_FIGHTERS:
        raise Refusal(msg("A fight takes {most} fighters at most.", most=MOST_FIGHTERS), "count")


def enter(table: Table, entrant: Entrant, characters: Sequence[Character]) -> list[Fighter]:
    make_room(table, len(characters))
    flow = table.flow
    group = new_id() if entrant.group and len(characters) > 1 else ""
    joined = max((fighter.joined for fighter in flow.fighters), default=0)
    fighters = []
    for number, character in enumerate(characters, start=1):
        if character.id in table.by_id:
            raise Refusal(msg("{name} is already in this fight.", name=character.name), "character")
        fighter = Fighter(character.id, entrant.side, joined + number, group, entrant.hidden)
        fighter.character = character
        if entrant.hidden or entrant.alias:
            _require_npc(fighter)
        table.enlist(fighter)
        fighters.append(fighter)
    names.disguise(fighters, entrant.alias or "")
    flow.fighters += fighters
    flow.removed = [fighter for fighter in flow.removed if fighter.id not in table.by_id]
    for mechanic in table.having["enter"]:
        mechanic.enter(fighters, entrant.position)
    return fighters


def enter_like(table: Table, model: Fighter, character: Character) -> None:
    """Bring a character in on the side, in the group and under the secrecy of a fighter of another fight."""
    fighter = Fighter(character.id, model.side, model.joined, model.group, model.hidden, model.alias)
    fighter.character = character
    table.enlist(fighter)
    table.flow.fighters.append(fighter)


def _require_npc(fighter: Fighter) -> None:
    if fighter.is_pc:
        raise Refusal(msg("A player character can be neither hidden nor given a false name."), "hidden")


def add(table: Table, command: Add, _viewer: Viewer) -> None:
    fighters = enter(table, command, table.newcomers)
    names.introduce(table, fighters)
    few = [fighter.name for fighter in fighters] if len(fighters) < 4 else None
    name = few or msg("{name} ×{count}", name=fighters[0].group_name, count=len(fighters))
    news = plural("{name} joins the fight.", "{name} join the fight.", len(fighters), name=name)
    entry = table.log.write(news, *fighters)
    if table.flow.lap or (table.flow.round and table.exchange.keeps_initiative):
        entry.lines = rounds.roll_initiative(table, fighters)
        del table.flow.fighters[-len(fighters) :]
        for unit in [fighters] if fighters[0].group else [[fighter] for fighter in fighters]:
            _take_place(table, unit)


def _take_place(table: Table, latecomers: list[Fighter]) -> None:
    """The turn stays where it is: latecomers whose place has gone by wait for the next pass."""
    order, rank = table.flow.fighters, rounds.rank(latecomers[0])
    slower = (index for index, other in enumerate(order) if rounds.rank(table.group_of(other)[0]) > rank)
    place = next(slower, len(order))
    order[place:place] = latecomers
    queue = turns.sequence(table, table.flow.lap)
    has_gone_by = any(other.id == table.flow.turn for other in queue[queue.index(latecomers[0]) :])
    for latecomer in latecomers:
        latecomer.went = has_gone_by


def remove(table: Table, fighter: Fighter) -> None:
    table.log.write(msg("{name} leaves the fight.", name=fighter.name), fighter)
    table.flow.fighters.remove(fighter)
    del table.by_id[fighter.id]
    for mechanic in table.mechanics:
        mechanic.leave(fighter)
    if table.flow.status == "running" and not fighter.stands:
        table.flow.removed.append(fighter)


def recall(table: Table) -> None:
    """Put back those who were cleared away, each beside its group, for the reckoning."""
    order = table.flow.fighters
    for fighter in table.flow.removed:
        mates = [place for place, other in enumerate(order, start=1) if fighter.group and other.group == fighter.group]
        order.insert(max(mates, default=len(order)), fighter)
        table.enlist(fighter)
    table.flow.removed = []


def reveal(table: Table, fighter: Fighter) -> None:
    """A hidden fighter comes into sight under its false name, if it has one. A second reveal drops that."""
    was_hidden = fighter.hidden
    if not was_hidden and not fighter.alias:
        raise Refusal(msg("{name} is already known to everybody.", name=fighter.name), "fighter")
    members = [member for member in table.group_of(fighter) if was_hidden or member.alias]
    aliases = [member.public_name for member in members]
    for member in members:
        member.hidden, member.alias = False, member.alias if was_hidden else ""
    names.introduce(table, members)
    for member, alias in zip(members, aliases, strict=True):
        unmasked = msg("{alias} is really {name}!", alias=alias, name=member.name)
        table.log.write(msg("{name} appears!", name=member.name) if was_hidden else unmasked)


def bar_to_hiding(table: Table, fighter: Fighter) -> Message | None:
    is_attacking = any(blow.attacker == member.id for blow in table.flow.blows for member in table.group_of(fighter))
    return msg("{name} cannot hide in the middle of its attack.", name=fighter.name) if is_attacking else None


def hide(table: Table, fighter: Fighter) -> None:
    _require_npc(fighter)
    if cause := bar_to_hiding(table, fighter):
        raise Refusal(cause, "fighter")
    for member in table.group_of(fighter):
        table.log.write(msg("{name} slips out of sight.", name=member.name), member)
        member.hidden = True


def ungroup(table: Table, fighter: Fighter) -> None:
    if not fighter.group:
        raise Refusal(msg("{name} is not in a group.", name=fighter.name), "fighter")
    order = table.flow.fighters
    last = order.index(table.group_of(fighter)[-1])
    order.remove(fighter)
    order.insert(last, fighter)
    fighter.group = ""
    table.log.write(msg("{name} now acts alone.", name=fighter.name), fighter)


def flee(table: Table, fighter: Fighter) -> None:
    fighter.out = "fled"
    table.log.write(msg("{name} flees.", name=fighter.name), fighter, tone="fall")


def surrender(table: Table, fighter: Fighter) -> None:
    fighter.out = "surrendered"
    table.log.write(msg("{name} surrenders.", name=fighter.name), fighter, tone="fall")


def rejoin(table: Table, fighter: Fighter) -> None:
    if not fighter.out:
        raise Refusal(msg("{name} is already in this fight.", name=fighter.name), "fighter")
    fighter.out = ""
    table.log.write(msg("{name} is back in the fight.", name=fighter.name), fighter)


def single(table: Table, command: Single, _viewer: Viewer) -> None:
    changes = {change.__name__: change for change in (remove, reveal, hide, ungroup, flee, surrender, rejoin)}
    changes[command.type](table, table.find(command.fighter))


def adjust(table: Table, command: Adjust, _viewer: Viewer) -> None:
    fighter = table.find(command.fighter)
    if command.actions_left is None and command.side is None and command.alias is None:
        raise Refusal(msg("There is nothing to change."))
    if (left := command.actions_left) is not None:
        fighter.spent = fighter.actions - left
        table.log.write(
            plural("{name} has {n} action left.", "{name} has {n} actions left.", left, name=fighter.name), fighter
        )
    if command.side is not None:
        for member in table.group_of(fighter):
            member.side = command.side
        table.log.write(msg("{name} changes sides.", name=fighter.name), fighter)
    if command.alias is not None:
        _require_npc(fighter)
        members = table.group_of(fighter)
        names.disguise(members, command.alias)
        names.introduce(table, members)
        name, alias = [member.name for member in members], [member.public_name for member in members]
        table.log.write(msg("The players know {name} as {alias}.", name=name, alias=alias)).gm_only = True


def reorder(table: Table, command: Reorder, _viewer: Viewer) -> None:
    """The fighters named take one another's places, each with its group. The others stay where they are."""
    named = [table.find(fighter_id, "fighters") for fighter_id in command.fighters]
    if len(set(named)) < len(named):
        raise Refusal(msg("A fighter is named twice."), "fighters")
    before = [fighter for fighter in table.flow.fighters if not fighter.hidden]
    units = list(dict.fromkeys(tuple(table.group_of(fighter)) for fighter in table.flow.fighters))
    moved = dict.fromkeys(tuple(table.group_of(fighter)) for fighter in named)
    arriving = iter(moved)
    table.flow.fighters = [member for unit in units for member in (next(arriving) if unit in moved else unit)]
    entry = table.log.write(msg("The GM changes the order."))
    entry.gm_only = before == [fighter for fighter in table.flow.fighters if not fighter.hidden]
