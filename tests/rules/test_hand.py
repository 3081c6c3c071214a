"""The GM's hand, in both games, and what an undo says that it will give back."""

import pytest

from rules.errors import Refusal
from rules.fight import undo
from tests.rules.characters import CLASSIC
from tests.rules.crew import BOOK, PISTOL, crew
from tests.rules.table import PLAYER, Fight, npc, pc
from tests.sheets import arm, plain

MEGAVERSE = CLASSIC, plain(weapons=[arm("Pistol", reach="gun", ammo=2)])
UNIVERSOM = BOOK, crew(weapons=[PISTOL])
GAMES = pytest.mark.parametrize("game", [MEGAVERSE, UNIVERSOM], ids=["megaverse", "universom"])


def trio(game, **bob):
    book, sheet = game
    return Fight(book, pc("Ann", sheet), npc("Bob", sheet, **bob), npc("Cy", sheet)).begin(Ann=9, Bob=5, Cy=2)


@GAMES
def test_a_stun_lasts_its_rounds_and_says_when_it_ends(game):
    fight = trio(game).gm("condition", "Bob", name="Stunned", rounds=2, skips=True).gm("remove", "Ann")
    assert str(fight.view(PLAYER).fighters[0].conditions[0].text).endswith(" 3")
    acted = ["Bob" in fight.wait_out_the_round()] + ["Bob" in fight.begin().wait_out_the_round() for _ in range(3)]
    assert acted == [False, False, False, True]


@GAMES
def test_a_defender_who_is_stunned_in_mid_question_takes_the_blow(game):
    fight = trio(game).attack("Bob", strike=10).gm("condition", "Bob", name="Stunned", skips=True)
    assert (fight.asked, fight["Ann"].score.hits) == ([("act", "Cy")], 1)


@GAMES
def test_bleeding_bites_once_though_its_round_is_undone_and_begun_again(game):
    fight = trio(game).gm("condition", "Bob", name="Bleeding", damage=3)
    fight.wait_out_the_round()
    assert fight.begin().undo().begin().wounds("Bob") == 3


@GAMES
@pytest.mark.parametrize("how", ["flee", "surrender"])
def test_one_who_gives_up_is_neither_asked_nor_proposed_until_it_rejoins(game, how):
    fight = trio(game).gm(how, "Bob")
    assert fight.proposal["target"] == "Cy"
    assert fight.gm(how, "Cy").view().is_decided
    assert fight.gm("rejoin", "Cy").wait().asked == [("act", "Cy")]


@GAMES
def test_a_swap_in_mid_pass_gives_everybody_one_turn(game):
    fight = trio(game).wait().gm("reorder", fighters=["Cy", "Ann"])
    assert (fight.asked, fight.wait().asked) == ([("act", "Bob")], [("act", "Cy")])
    assert fight["Ann"].spent == 1


@GAMES
def test_an_attack_shows_a_hidden_foe_but_only_a_reveal_gives_its_name(game):
    fight = trio(game, hidden=True, alias="Shape").wait()
    assert [seen.name for seen in fight.view(PLAYER).fighters] == ["Ann", "Cy"]
    assert str(fight.attack("Ann", strike=10).view(PLAYER).prompts[0].text).startswith("Shape attacks Ann")
    assert fight.gm("reveal", "Bob").log(for_gm=False) == ["Shape is really Bob!"]


@GAMES
def test_only_an_accepted_shot_is_spent_and_reloading_takes_an_action(game):
    fight = trio(game)
    key = fight.cast["Ann"][0].arms[0].ammo_key
    with pytest.raises(Refusal):
        fight.attack("Bob", strike=101)
    assert fight.tallies["Ann"][key] == 0
    fight.attack("Bob", strike=10).take_it().wait_out_the_round()
    fight.begin(Ann=10, Bob=1, Cy=1).answer("reload")
    assert (fight.tallies["Ann"][key], fight["Ann"].spent) == (0, 1)
    assert fight.undo().tallies["Ann"][key] == 1


@pytest.mark.parametrize(("game", "door"), [(MEGAVERSE, {"max_sdc": 2}), (UNIVERSOM, {"points": 2})])
def test_an_object_is_asked_nothing_and_once_destroyed_is_no_target(game, door):
    fight = trio(game).add(npc("Door", door, kind="object")).attack("Door", strike=10)
    assert (fight.asked, fight["Door"].status) == ([("act", "Bob")], "destroyed")
    with pytest.raises(Refusal, match="out of the fight"):
        fight.attack("Door")


def test_a_limb_maimed_by_hand_or_by_bleeding_is_told():
    limb = next(iter(trio(UNIVERSOM)["Bob"].limbs))
    by_hand = trio(UNIVERSOM).gm("damage", "Bob", amount=60, part=limb).log()
    fight = trio(UNIVERSOM).gm("condition", "Bob", name="Acid", damage=60, part=limb)
    fight.wait_out_the_round()
    assert by_hand[-1] == fight.begin().log()[-1]
    assert by_hand[-1].lower().endswith(": severed")


def test_undo_says_that_it_takes_back_a_success_and_returns_the_shot():
    fight = trio(UNIVERSOM)
    before = fight.tallies["Ann"]
    returns = undo.gives_back(fight.attack("Bob", strike=1)["Ann"], before)
    assert [str(what) for what in returns] == ["Ann +1 Pistol", "Ann loses 1 success in Firearms"]
