"""The one way into a fight. Pages, the API and standing orders all come through `play`."""

from collections.abc import Callable
from typing import Any

from rules.errors import Conflict, Forbidden, Refusal
from rules.fight import actions, attacks, blows, casting, commands, hand, lineup, machines, names, rounds, turns
from rules.fight.flow import Prompt
from rules.fight.proposals import blow_of
from rules.fight.table import GM, Table, Viewer
from rules.text import msg

HANDLERS: dict[type[commands.Command], Callable[[Table, Any, Viewer], None]] = {
    commands.BeginRound: rounds.begin_as_told,
    commands.Attack: attacks.attack,
    commands.Cast: casting.cast,
    commands.Pass: actions.pass_turn,
    commands.Reload: actions.reload,
    commands.Decline: actions.decline,
    commands.Deed: actions.do_deed,
    commands.Board: machines.board,
    commands.Place: machines.place,
    commands.Ready: rounds.declare,
    commands.Switch: hand.switch,
    commands.Damage: hand.damage,
    commands.Heal: hand.heal,
    commands.SetCondition: hand.set_condition,
    commands.SetPace: hand.set_pace,
    commands.Add: lineup.add,
    commands.Single: lineup.single,
    commands.Adjust: lineup.adjust,
    commands.Reorder: lineup.reorder,
}
QUESTION_OF = {"begin_round": "round", "defend": "defend", "impact": "impact"}
"""Every other answer is to `act`."""
NOT_IN_A_DRAFT = ("damage", "heal", "end")


def open_table(table: Table) -> None:
    """Call this once a new table has its fighters."""
    is_draft = table.flow.status == "draft"
    names.introduce(table, table.flow.fighters)
    table.log.write(msg("The fight is prepared.") if is_draft else msg("The fight begins."), tone="round")
    carry_on(table)


def play(table: Table, command: commands.Command, viewer: Viewer = GM) -> None:
    """Carry out a command and all that it sets off, leaving its entries in `table.log`. Or refuse it."""
    prompt = authorise(table, command, viewer)
    if prompt:
        table.flow.prompts.remove(prompt)
        if prompt.kind == "act" and command.type not in ("cast", "decline"):
            casting.interrupt(table, table.by_id[prompt.fighter or ""])
    if prompt and isinstance(command, commands.Defend | commands.Impact):
        blows.answer(table, blow_of(table, prompt), command)
    else:
        HANDLERS[type(command)](table, command, viewer)
    carry_on(table)


def authorise(table: Table, command: commands.Command, viewer: Viewer) -> Prompt | None:
    """Refuse a command that is not this viewer's to give, or not now. Return the prompt that it answers."""
    if isinstance(command, commands.Answer):
        return _prompt_for(table, command, viewer)
    if isinstance(command, commands.Ready):
        _require(viewer, table.find(command.fighter, viewer=viewer).id)
    else:
        _require(viewer, None)
    if table.flow.status == "ended" and command.type != "undo":
        raise Refusal(msg("This fight is over."))
    if table.flow.status == "draft" and command.type in NOT_IN_A_DRAFT:
        raise Refusal(msg("This fight is a draft. Start it first."))
    return None


def _prompt_for(table: Table, command: commands.Answer, viewer: Viewer) -> Prompt:
    prompt = next((prompt for prompt in table.flow.prompts if prompt.id == command.prompt), None)
    if prompt is None:
        raise Conflict(msg("That question is no longer open."))
    _require(viewer, prompt.fighter)
    if prompt.kind != QUESTION_OF.get(command.type, "act"):
        raise Refusal(
            msg("“{type}” does not answer a question of the kind “{kind}”.", type=command.type, kind=prompt.kind),
            "type",
        )
    return prompt


def _require(viewer: Viewer, fighter: str | None) -> None:
    if not viewer.answers_for(fighter):
        raise Forbidden(msg("That character is not yours.") if fighter else msg("Only a game master can do this."))


def carry_on(table: Table) -> None:
    """Move the fight on until a person must decide something. Also call this when its characters have changed."""
    table.seat_crews()
    if table.flow.status != "running":
        return
    blows.press_on(table)
    while table.seat_crews():
        blows.press_on(table)
    table.exchange.tidy()
    table.log.flush()
    ask_next(table, may_begin_round=True)


def ask_next(table: Table, *, may_begin_round: bool) -> None:
    """With no blow in the air, the question is who acts, or else the next round."""
    flow = table.flow
    while flow.lap and not flow.blows and not turns.give_turn(table):
        rounds.end(table)
        if may_begin_round and rounds.begin_by_itself(table):
            table.seat_crews()
            table.exchange.tidy()
    if not flow.lap and not flow.prompts:
        table.ask("round")
