"""Carries blows through defence, impact and damage. Several targets can be asked at once, each about one blow."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, Literal

from pydantic import Field

from rules.errors import Refusal
from rules.fight import standing
from rules.fight.commands import Answer
from rules.fight.fighter import Fighter
from rules.fight.flow import Blow
from rules.fight.table import Table
from rules.schema import Faces, Modifier, Name
from rules.text import msg
from rules.views import Choice

TAKE_IT = Choice("none", msg("Take it"))


class Defend(Answer):
    question = "defend"

    type: Literal["defend"]
    how: Name = Field(alias="with")
    modifier: Modifier = 0
    dice: dict[Literal["defence"], Faces] = Field(default_factory=dict)


class Impact(Answer):
    question = "impact"

    type: Literal["impact"]
    how: Name = Field(alias="with")
    modifier: Modifier = 0
    dice: dict[Literal["impact"], Faces] = Field(default_factory=dict)


class Save(Answer):
    question = "save"

    type: Literal["save"]
    dice: dict[Literal["save"], Faces] = Field(default_factory=dict)


def launch(table: Table, blow: Blow) -> None:
    for mechanic in table.having["launch"]:
        mechanic.launch(blow)
    table.by_id[blow.attacker].score.blows += 1
    table.flow.blows.append(blow)
    if table.log.is_heard:
        table.log.tale(blow, *table.exchange.parties(blow)).is_new = True
    if not table.exchange.strike(blow):
        _close(table, blow, "miss")


def choices(table: Table, blow: Blow) -> list[Choice]:
    """What the target can do about a blow at its present stage, other than take it."""
    if blow.stage == "damage" or not table.by_id[blow.target].can_act:
        return []
    if blow.stage == "save":
        return table.exchange.saves(blow)
    if blow.surprise:
        return []
    if blow.stage == "impact":
        return table.exchange.impacts(blow)
    if blow.is_unopposed:
        return []
    offered = table.exchange.defences(blow)
    for mechanic in table.having["defences"]:
        offered += mechanic.defences(blow)
    for mechanic in table.having["free_defences"]:
        offered += mechanic.free_defences(blow)
    return sorted(offered, key=attrgetter("is_rare"))


def answer(table: Table, blow: Blow, command: Defend | Impact) -> None:
    offered = {choice.key: choice for choice in (*choices(table, blow), TAKE_IT)}
    target = table.by_id[blow.target]
    if command.how not in offered:
        cause = msg(
            "{name} cannot answer this blow with “{how}”. The choices are: {choices}.",
            name=target.name,
            how=command.how,
            choices=list(offered),
        )
        raise Refusal(cause, "with")
    purpose: Any = "defence" if blow.stage == "defend" else "impact"
    faces = command.dice.get(purpose)
    table.exchange.action_die.verify(faces, f"dice.{purpose}")
    if command.how == TAKE_IT.key:
        taking = (
            msg("{name} does not defend", name=target.name)
            if blow.stage == "defend"
            else msg("{name} takes the blow", name=target.name)
        )
        table.exchange.tell(blow, taking, None, target)
    blow.answer_modifier = command.modifier
    _respond(table, blow, offered[command.how], faces)
    blow.answer_modifier = 0


def save(table: Table, blow: Blow, command: Save) -> None:
    """It is rolled as the blow lands."""
    if faces := command.dice.get("save"):
        table.exchange.action_die.verify(faces, "dice.save")
        blow.dice["save"] = faces
    blow.stage = "damage"


def _respond(table: Table, blow: Blow, choice: Choice, faces: Sequence[int] | None = None) -> None:
    for mechanic in table.having["respond"] if choice is not TAKE_IT else ():
        mechanic.respond(blow, choice)
    if blow.stage == "save":
        blow.stage = "damage"
    elif blow.stage == "impact":
        if choice is not TAKE_IT:
            table.exchange.soften(blow, faces)
        blow.stage = "save" if blow.source else "damage"
    elif choice is not TAKE_IT and _defend(table, blow, choice, faces):
        _close(table, blow, "miss")
    elif blow.stage == "defend":
        blow.stage = "impact"


def _defend(table: Table, blow: Blow, choice: Choice, faces: Sequence[int] | None) -> bool:
    for mechanic in table.having["defend"]:
        if (stopped := mechanic.defend(blow, choice, faces)) is not None:
            return stopped
    return table.exchange.defend(blow, choice, faces)


def drop_the_void(table: Table) -> None:
    """Cancel each blow whose attacker, weapon, move or target has gone, and forget typed faces that no longer fit."""
    flow = table.flow
    flow.blows = [blow for blow in flow.blows if _is_possible(table, blow)]
    if flow.prompts:
        in_the_air = {blow.id for blow in flow.blows}
        flow.prompts = [prompt for prompt in flow.prompts if not prompt.blow or prompt.blow in in_the_air]
    for blow in flow.blows:
        if "damage" in blow.dice:
            try:
                table.exchange.arm(blow).dice.verify(blow.dice["damage"], "")
            except Refusal:
                del blow.dice["damage"]


def _is_possible(table: Table, blow: Blow) -> bool:
    attacker, target = table.by_id.get(blow.attacker), table.by_id.get(blow.target)
    if not (attacker and target and attacker.arm(blow.weapon) and target.can_be_attacked):
        return False
    try:
        for mechanic in table.having["vet"]:
            mechanic.vet(blow)
    except Refusal:
        return False
    return True


def press_on(table: Table) -> None:
    """Take every blow as far as it goes without a question."""
    drop_the_void(table)
    waiting: set[str] = set()
    for blow in list(table.flow.blows):
        if blow.target not in waiting and _awaits_answer(table, blow):
            waiting.add(blow.target)


def _awaits_answer(table: Table, blow: Blow) -> bool:
    flow, target = table.flow, table.by_id[blow.target]
    if not target.can_be_attacked:
        table.exchange.tell(blow, msg("{name} is already down", name=target.name), None, target)
        _close(table, blow, "miss")
    while blow in flow.blows:
        if blow.stage == "damage":
            _land(table, blow)
            break
        asked = next((prompt for prompt in flow.prompts if prompt.blow == blow.id), None) if flow.prompts else None
        if not asked and (free := _unasked(table, blow, target)):
            _respond(table, blow, free)
            continue
        offered = choices(table, blow)
        if asked and offered:
            return True
        if asked:
            flow.prompts.remove(asked)
        how = standing.answer(table, blow, offered) if offered else TAKE_IT.key
        if how is None:
            table.ask(blow.stage, blow.target, blow.id)
            return True
        _respond(table, blow, next((choice for choice in offered if choice.key == how), TAKE_IT))
    return False


def _unasked(table: Table, blow: Blow, target: Fighter) -> Choice | None:
    """The free defence that the usual orders take. Most blows end here, so the other choices are not worked out."""
    if blow.stage != "defend" or blow.surprise or blow.is_unopposed or table.flow.pace != "quick":
        return None
    orders = target.character.orders
    if orders.defend != "auto" or orders.real_dice or not target.can_act:
        return None
    offered = table.exchange.free_defences(blow)
    for mechanic in table.having["free_defences"]:
        offered += mechanic.free_defences(blow)
    return standing.best(offered) if offered else None


def _land(table: Table, blow: Blow) -> None:
    attacker, aimed_at = table.exchange.parties(blow)
    target = aimed_at.shield
    before = (target.status, target.limbs) if table.log.is_heard else None
    damage = _deliver(table, blow) if blow.source else table.exchange.land(blow)
    for mechanic in table.having["land"]:
        mechanic.land(blow, target, damage)
    attacker.score.hits += 1
    attacker.score.dealt += damage
    target.score.taken += damage
    _close(table, blow, "hit", damage)
    if before:
        table.log.maim(target, before[1])
        table.log.fall(target, before[0])


def _deliver(table: Table, blow: Blow) -> int:
    return sum(mechanic.deliver(blow) for mechanic in table.having["deliver"])


def _close(table: Table, blow: Blow, tone: str, damage: int = 0) -> None:
    table.flow.blows.remove(blow)
    if table.log.is_heard:
        tale = table.log.tale(blow, *table.exchange.parties(blow))
        tale.tone, tale.damage = tone, damage
