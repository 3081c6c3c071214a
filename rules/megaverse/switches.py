"""The house rules, and the presets that set them."""

from typing import Annotated, Literal

from pydantic import Field

from rules.rulebook import Preset
from rules.schema import Label, Model, Options, Topic
from rules.text import msg

CRITICALS = {"total": msg("All the damage"), "dice": msg("Only the dice"), "nothing": msg("Nothing")}
METHODS = {
    "in_order": msg("3d6, in order"),
    "arranged": msg("3d6, arranged by the player"),
    "best_three_of_four": msg("The best three of 4d6"),
}
OPENING_ROUNDS = {"every_round": msg("Every round"), "first_round": msg("Only the first round")}


class Switches(Model):
    """The defaults are the `classic` preset."""

    exceptional_from: Annotated[
        int,
        Topic(msg("Making a character")),
        Field(ge=3, le=19),
        Label(msg("Exceptional attributes"), msg("A 3d6 attribute of this or more adds 1d6.")),
    ] = 17
    exceptional_chain: Annotated[
        bool, Label(msg("A second exceptional die"), msg("A 6 on the exceptional die adds one last 1d6."))
    ] = False
    attribute_method: Annotated[
        Literal["in_order", "arranged", "best_three_of_four"],
        Label(msg("Rolling attributes"), msg("How a new character's attributes are rolled.")),
        Options(METHODS),
    ] = "in_order"
    first_degree_counts: Annotated[
        bool,
        Topic(msg("Skills and saves")),
        Label(msg("The first degree counts"), msg("A skill adds its step as soon as it is learned.")),
    ] = True
    ties_succeed: Annotated[
        bool,
        Label(msg("Ties succeed"), msg("A skill roll equal to the chance, or a save equal to the target, succeeds.")),
    ] = False
    natural_rolls: Annotated[
        bool,
        Topic(msg("In a fight")),
        Label(
            msg("Natural 1 and 20"),
            msg("A 1 to strike misses. A 20 hits past any A.R. and only a 20 answers it. A 20 always defends."),
        ),
    ] = False
    criticals: Annotated[
        Literal["total", "dice", "nothing"],
        Label(msg("A critical doubles"), msg("A strike die of 20, or lower with training, is a critical.")),
        Options(CRITICALS),
    ] = "total"
    untrained_attacks_limited: Annotated[
        bool,
        Label(
            msg("The untrained are slow"),
            msg("Without Hand to Hand: 1 action, 2 and +1 to dodge from level 3, and 3 from level 9."),
        ),
    ] = False
    modern_shooting: Annotated[
        bool, Label(msg("Modern shooting"), msg("Guns hit on 8 or more, and add only their W.P. and shot bonuses."))
    ] = False
    shot_dodge_penalty: Annotated[
        int,
        Field(ge=0, le=20),
        Label(msg("Penalty to dodge a gun"), msg("Taken off a dodge against a gun. Some groups use 5 or 10.")),
    ] = 0
    impact_only_when_blunt: Annotated[
        bool,
        Label(
            msg("Roll only with blunt blows"), msg("Rolling with impact works only against fists, clubs and blasts.")
        ),
    ] = False
    defence_skips_turn: Annotated[
        bool,
        Label(
            msg("A paid defence takes the next turn"), msg("The defender sits out its next turn, and pays only once.")
        ),
    ] = False
    borrow_actions: Annotated[
        bool, Label(msg("Borrowed dodges"), msg("With no action left, a fighter may dodge with one of the next round."))
    ] = False
    keep_initiative: Annotated[
        bool, Label(msg("Roll initiative once"), msg("The first round's order stands for the whole fight."))
    ] = False
    ask_saves: Annotated[
        bool, Label(msg("Ask for saves"), msg("A target that rolls real dice is asked for its save against a power."))
    ] = False
    ranged_first: Annotated[
        Literal["every_round", "first_round"],
        Topic(msg("Gunplay")),
        Label(msg("Shooting first"), msg("The rounds that have a ranged opening.")),
        Options(OPENING_ROUNDS),
    ] = "every_round"
    gunfire_dodge: Annotated[
        bool,
        Label(
            msg("Gunfire is hard to dodge"),
            msg("Training does not count, and the dodge is at −10 within 3 m and −5 within 15 m."),
        ),
    ] = False
    blast_halves: Annotated[
        bool, Label(msg("Blasts fall off"), msg("The first target takes full damage, and the others half."))
    ] = False
    shoot_down_missiles: Annotated[
        bool, Label(msg("Shooting down missiles"), msg("A defence for whoever has a loaded gun."))
    ] = False
    mdc_ratio: Annotated[
        int,
        Topic(msg("Mega-damage")),
        Field(ge=1, le=1000),
        Label(msg("S.D.C. to one M.D.C."), msg("What a point of mega-damage is worth. Some groups use 10 or 20.")),
    ] = 100
    big_hits_harm_mdc: Annotated[
        bool,
        Label(msg("Big hits harm M.D.C."), msg("One ordinary hit takes 1 M.D.C. for each full M.D.C. point's worth.")),
    ] = False
    mdc_overflow: Annotated[
        bool,
        Label(
            msg("Mega-damage overflows"), msg("What destroys an M.D.C. layer goes on to the next one, or the wearer.")
        ),
    ] = False


PRESETS = {
    "classic": Preset(msg("Classic"), {}),
    "ultimate": Preset(
        msg("Ultimate (the later editions)"),
        {
            "exceptional_from": 16,
            "exceptional_chain": True,
            "first_degree_counts": False,
            "ties_succeed": True,
            "natural_rolls": True,
            "untrained_attacks_limited": True,
            "modern_shooting": True,
            "impact_only_when_blunt": True,
            "defence_skips_turn": True,
            "borrow_actions": True,
        },
    ),
}
PRESETS["rifts"] = Preset(
    msg("Rifts (Ultimate, with its gunplay)"),
    PRESETS["ultimate"].switches
    | dict.fromkeys(("gunfire_dodge", "blast_halves", "shoot_down_missiles", "ask_saves"), True)
    | {"ranged_first": "first_round"},
)
