"""The table as one viewer may see it. Pages and the API are both made from this, so what is not here cannot leak."""

from dataclasses import dataclass, field, replace
from typing import Any

from rules.fight import actions, attacks, blows, casting, machines, proposals, repertoire, rounds, turns
from rules.fight.flow import Fighter, Prompt, Ready, Score
from rules.fight.machines import Berth
from rules.fight.repertoire import SeenMove
from rules.fight.table import Table, Viewer
from rules.orders import Orders
from rules.profile import HURTS, Arm, Power
from rules.text import Message, Param, msg, named
from rules.views import Choice, Gauge, Stat

OUT = {"fled": msg("Fled"), "surrendered": msg("Surrendered")}


@dataclass(slots=True)
class SeenCondition:
    name: str
    until: int | None
    text: Param
    is_berth: bool = False
    """It says where the fighter sits, which is no harm."""


@dataclass(slots=True)
class SeenFighter:
    id: str
    name: str
    kind: str
    side: str
    colour: int
    group: str
    group_name: str
    initiative: int | None
    opening: str | None
    actions: int
    actions_left: int
    status: str
    out: str
    stands: bool
    can_be_attacked: bool
    word: Message
    hurt: int
    """From 0, unhurt, to 4, down."""
    is_held: bool
    conditions: list[SeenCondition]
    score: Score
    is_mine: bool
    hidden: bool = False
    alias: str = ""
    known_as: str = ""
    """What the players call it, if that is not its name."""
    tie: Param = ""
    aboard: str = ""
    pilots: bool = False
    seats: int = 0
    locations: dict[str, Message] = field(default_factory=dict)
    """Where a called shot can hit it, if it is a machine."""
    # The rest is known of a player character, and to the GM.
    health: dict[str, Any] = field(default_factory=dict)
    gauges: list[Gauge] = field(default_factory=list)
    hull: Gauge | None = None
    """The main body of the machine that it is aboard."""
    ready: Ready | None = None
    shoots: bool = False
    has_ranged: bool = False
    real_dice: bool = False
    must_save: bool = False
    orders: Orders | None = None

    @property
    def number(self) -> str:
        """What tells it from the rest of its group."""
        return self.name.rpartition(" ")[2][:3]


@dataclass(slots=True)
class SeenArm:
    arm: Arm
    shots_left: int | None
    hindrance: Param
    can_reload: bool = False
    was_last_used: bool = False


@dataclass(slots=True)
class SeenPrompt:
    id: str
    kind: str
    fighter: SeenFighter | None
    choices: list[Choice] = field(default_factory=list)
    text: Param = ""
    proposal: dict[str, Any] | None = None
    """None for a viewer who may not answer."""
    actors: int = 1
    arms: list[SeenArm] = field(default_factory=list)
    machines: list[Berth] = field(default_factory=list)
    moves: list[Choice] = field(default_factory=list)
    powers: list[Power] = field(default_factory=list)
    glance: list[Stat] = field(default_factory=list)
    glances: list[tuple[list[Param], list[Stat]]] = field(default_factory=list)
    """The names of those who act, gathered by the figures that they share. `glance` is the first one's."""
    repertoire: list[SeenMove] = field(default_factory=list)
    """Its `moves`, and also those that are barred for now."""


@dataclass(slots=True)
class SeenTable:
    status: str
    pace: str
    round: int
    round_name: Message
    lap: int
    turn: SeenFighter | None
    queue: list[str]
    """The fighters whose turns come next this round, a group counted once."""
    fighters: list[SeenFighter]
    prompts: list[SeenPrompt]
    is_decided: bool
    """One side alone is left. Only the GM is told, since a hidden foe would show in it."""


def see(table: Table, viewer: Viewer) -> SeenTable:
    flow = table.flow
    visible = [fighter for fighter in flow.fighters if viewer.sees(fighter)]
    sides = list(dict.fromkeys(f.side for f in sorted(visible, key=lambda f: (not f.is_pc, f.joined))))
    seen = {fighter.id: _fighter(table, fighter, viewer, sides.index(fighter.side) % 4) for fighter in visible}
    for _first, second, why in rounds.ties(table, visible):
        seen[second.id].tie = viewer.reads(why)
    # While a hidden fighter acts, the marker already rests on the next visible one.
    coming: dict[tuple[int, str], str] = {}
    for lap, fighter in turns.upcoming(table):
        if fighter.id in seen:
            coming.setdefault((lap, fighter.group or fighter.id), fighter.id)
    lap, turn = next(((lap, fighter_id) for (lap, _unit), fighter_id in coming.items()), (0, ""))
    if flow.blows and flow.turn in seen:
        lap, turn = flow.lap, flow.turn or ""
    for fighter in visible if not lap else ():
        seen[fighter.id].must_save = (viewer.is_gm or fighter.is_pc) and table.exchange.must_save(fighter)
    asked = [p for p in flow.prompts if viewer.is_gm or (p.fighter and table.by_id[p.fighter].is_pc)]
    return SeenTable(
        status=flow.status,
        pace=flow.pace,
        round=flow.round,
        round_name=table.exchange.round_name(flow.round),
        lap=lap,
        turn=seen.get(turn),
        queue=list(coming.values()),
        fighters=list(seen.values()),
        prompts=[_prompt(table, prompt, seen.get(prompt.fighter or ""), viewer) for prompt in asked],
        is_decided=viewer.is_gm and flow.status == "running" and flow.round > 0 and len(table.sides(able=False)) < 2,
    )


def _fighter(table: Table, fighter: Fighter, viewer: Viewer, colour: int) -> SeenFighter:
    character, stands = fighter.character, fighter.stands
    profile, tally = character.profile, character.tally
    seen = SeenFighter(
        id=fighter.id,
        name=character.name if viewer.is_gm else fighter.public_name,
        kind=profile.kind,
        side=fighter.side,
        colour=colour,
        group=fighter.group,
        group_name=fighter.group and (fighter.group_name.gm if viewer.is_gm else fighter.group_name.public),
        initiative=fighter.initiative,
        opening=fighter.opening if turns.is_due(fighter) and not fighter.skips else None,
        actions=fighter.actions,
        actions_left=fighter.actions_left if stands else 0,
        status=fighter.status,
        out=fighter.out,
        stands=stands,
        can_be_attacked=fighter.can_be_attacked,
        word=OUT[fighter.out] if fighter.out else profile.condition(tally),
        hurt=profile.hurt(tally) if stands else len(HURTS),
        is_held=False,
        conditions=[SeenCondition(c.name, c.until, table.exchange.describe(c)) for c in fighter.conditions],
        score=fighter.score,
        seats=profile.seats,
        locations=profile.parts if profile.seats else {},
        is_mine=fighter.id in viewer.owns,
    )
    if table.flow.status == "running" and (power := casting.in_progress(fighter)):
        seen.conditions.append(SeenCondition("", None, msg("Casting {power}", power=named(power.name))))
    if fighter.held and (holder := table.by_id.get(fighter.held.by)) and viewer.sees(holder):
        seen.is_held = True
        seen.conditions.append(SeenCondition("", None, viewer.reads(msg("Held by {name}", name=holder.name))))
    for arm in filter(None, map(fighter.arm, fighter.dropped)):
        seen.conditions.append(SeenCondition("", None, msg("Dropped: {weapon}", weapon=named(arm.name))))
    if fighter.cowed_by:
        seen.conditions.append(SeenCondition("", None, msg("Shaken by horror")))
    if (machine := fighter.machine) and viewer.sees(machine):
        where = msg("Pilots {name}", name=machine.name) if fighter.pilots else msg("Aboard {name}", name=machine.name)
        seen.aboard, seen.pilots = machine.id, fighter.pilots
        seen.conditions.append(SeenCondition("", None, viewer.reads(where), is_berth=True))
        if machines.shows_its_points(table, machine, viewer):
            *_outer, hull = (g for g in machine.character.profile.gauges(machine.character.tally) if g.kind != "pool")
            seen.hull = replace(hull, key="hull", label=msg("Main body"))
    if machines.shows_its_points(table, fighter, viewer):
        seen.health, seen.gauges = profile.health(tally), profile.gauges(tally)
    if viewer.is_gm or fighter.is_pc:
        seen.health, seen.gauges, seen.ready = profile.health(tally), profile.gauges(tally), fighter.ready
        seen.gauges = [*_wards(fighter), *seen.gauges]
        seen.orders = character.orders
        seen.has_ranged = any(arm.is_ranged for arm in profile.arms)
        seen.shoots, seen.real_dice = rounds.is_ready_to_shoot(table, fighter), character.orders.real_dice
    if viewer.is_gm:
        seen.hidden, seen.alias = fighter.hidden, fighter.alias
        seen.known_as = "" if fighter.public_name == character.name else fighter.public_name
    return seen


def _wards(fighter: Fighter) -> list[Gauge]:
    wards = (condition for condition in reversed(fighter.conditions) if condition.full_armour)
    return [Gauge(f"ward-{n}", named(c.name), c.armour, c.full_armour, "armour") for n, c in enumerate(wards)]


def _prompt(table: Table, prompt: Prompt, fighter: SeenFighter | None, viewer: Viewer) -> SeenPrompt:
    seen = SeenPrompt(prompt.id, prompt.kind, fighter)
    if viewer.answers_for(prompt.fighter):
        seen.proposal = proposals.propose(table, prompt)
    if prompt.kind == "round":
        seen.choices = [Choice("begin_round", table.exchange.round_name(table.flow.round + 1))]
    elif prompt.kind == "act":
        _offer_actions(table, table.by_id[prompt.fighter or ""], seen, viewer)
    else:
        blow = proposals.blow_of(table, prompt)
        seen.text = viewer.reads(table.exchange.threat(blow))
        seen.choices = blows.choices(table, blow)
        if blow.secret and not viewer.is_gm:
            for choice in seen.choices:
                choice.odds = None
        seen.choices.append(blows.TAKE_IT)
    return seen


def _glances(actors: list[Fighter], viewer: Viewer) -> list[tuple[list[Param], list[Stat]]]:
    alike: dict[tuple[str, ...], tuple[list[Param], list[Stat]]] = {}
    for actor in actors:
        stats = actor.character.profile.glance(actor.character.tally)
        names, _stats = alike.setdefault(tuple(f"{stat.label} {stat.text}" for stat in stats), ([], stats))
        names.append(viewer.reads(actor.name))
    return list(alike.values())


def _offer_actions(table: Table, fighter: Fighter, seen: SeenPrompt, viewer: Viewer) -> None:
    actors = turns.actors(table, fighter)
    seen.actors, seen.glances = len(actors), _glances(actors, viewer)
    seen.glance = seen.glances[0][1]
    reloadable = {arm.id for arm in actions.reloadable(fighter)}
    seen.arms = [
        SeenArm(
            arm,
            arm.shots_left(fighter.magazine),
            viewer.reads(attacks.hindrance(table, fighter, arm) or ""),
            can_reload=arm.id in reloadable,
            was_last_used=arm.id == fighter.last_weapon,
        )
        for arm in fighter.arms
    ]
    seen.powers = [] if fighter.opening == "ranged" else casting.powers_of(fighter)
    seen.repertoire = repertoire.of(table, fighter, [arm.arm for arm in seen.arms if not arm.hindrance], viewer)
    seen.moves = [choice for move in seen.repertoire if (choice := move.possible).weapons]
    seen.machines = [] if fighter.opening == "ranged" else machines.within_reach(table, fighter, viewer)
    offers = (
        (Choice("attack", msg("Attack"), cost=1), any(not arm.hindrance for arm in seen.arms)),
        (Choice("cast", msg("Cast"), cost=1, is_rare=True), any(not power.hindrance for power in seen.powers)),
        (Choice("pass", msg("Pass"), cost=1), True),
        (Choice("reload", msg("Reload"), cost=1), bool(reloadable)),
        (
            Choice("board", msg("Board or leave"), cost=1, is_rare=True),
            bool(seen.machines or fighter.aboard) and fighter.opening != "ranged",
        ),
        (Choice("decline", msg("Decline the opening")), fighter.opening == "ranged"),
    )
    seen.choices = [choice for choice, possible in offers if possible] + actions.deeds(table, fighter)
