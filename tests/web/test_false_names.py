"""Neither a name, a number nor the wording of a wait tells the players what is hidden from them."""

import json
import re

import pytest

from tests.sheets import plain, spacer
from tests.web.fights import Fight, waiting


@pytest.fixture(params=[("megaverse", plain()), ("universom", spacer())], ids=["megaverse", "universom"])
def den(request, new_club):
    """Mara alone in a fight. `den.add(count)` brings wolves."""
    system, sheet = request.param
    club = new_club(system)
    player, wolf = club.join("player"), club.character("Wolf", sheet)
    den = Fight(club, club.character("Mara", sheet, kind="pc", by=player))
    den.club, den.player, den.wolf = club, player, wolf
    den.add = lambda count, **more: den.command("add", character=str(wolf.id), side="foes", count=count, **more)
    return den


def known(den):
    return sorted(name for name in den.names(den.player) if name != "Mara")


def everything(den):
    pages = (den.page(den.player, path) for path in ("", "log/", "transcript/", "screen/"))
    return json.dumps(den.read(den.player)) + "".join(pages)


def test_a_false_name_given_to_one_of_a_group_covers_all_of_it(den):
    den.add(3, group=True, hidden=True)
    den.submit({"do": "adjust", "fighter": den.id("Wolf 2"), "alias": "Shadow"})
    den.command("reveal", "Wolf 1")
    den.begin().wound("Wolf 3", 1)
    assert known(den) == ["Shadow 1", "Shadow 2", "Shadow 3"]
    assert "Wolf" not in everything(den)
    den.command("adjust", "Wolf 2", alias="Hound 2")
    assert known(den) == ["Hound 1", "Hound 2", "Hound 3"]
    den.command("adjust", "Wolf 3", alias="")
    assert known(den) == ["Wolf 1", "Wolf 2", "Wolf 3"]


def test_copies_are_numbered_for_the_players_as_they_come_into_sight(den):
    den.add(3, hidden=True)
    den.command("reveal", "Wolf 3")
    den.begin().wound("Wolf 3", 1)
    assert known(den) == ["Wolf 1"]
    assert not re.search("Wolf [23]", everything(den))
    assert den.fighter("Wolf 3")["known_as"] == "Wolf 1"
    assert "“Wolf 1”" in den.page()

    den.command("hide", "Wolf 3")
    den.command("reveal", "Wolf 1")
    den.command("reveal", "Wolf 3")
    assert [den.fighter(name)["known_as"] for name in ("Wolf 1", "Wolf 3")] == ["Wolf 2", "Wolf 1"]
    den.undo(), den.undo()
    den.command("reveal", "Wolf 2")
    assert known(den) == ["Wolf 2"]


@pytest.mark.parametrize("secret", [{"hidden": True}, {"alias": "Dog"}])
def test_a_newcomers_number_does_not_count_the_secret_ones(den, secret):
    den.add(2, **secret)
    den.add(1)
    assert "Wolf 1" in known(den)
    assert not re.search("Wolf [23]", everything(den))


def test_a_false_names_number_does_not_count_the_hidden(den):
    den.add(3, hidden=True, alias="Shape")
    den.command("reveal", "Wolf 3")
    assert known(den) == ["Shape 1"]
    den.command("reveal", "Wolf 3")
    assert den.read(den.player)["log"][-1]["text"] == "Shape 1 is really Wolf 1!"


@pytest.mark.parametrize("draft", [True, False])
def test_a_prepared_ambush_is_numbered_by_what_shows_at_the_start(den, draft):
    wolves = [{"character": den.wolf, "count": 2, "hidden": True}, {"character": den.wolf, "count": 1}]
    ambush = Fight(den.club, *wolves, draft=draft)
    if draft:
        ambush.command("start")
    assert ambush.names(den.player) == ["Wolf 1"]


def test_with_no_secret_everybody_reads_the_same_numbers(den):
    den.add(3)
    den.command("remove", "Wolf 1")
    den.add(2)
    assert known(den) == ["Wolf 2", "Wolf 3", "Wolf 4", "Wolf 5"]
    assert {fighter["known_as"] for fighter in den.read()["fighters"]} == {None}


def test_a_hidden_turn_reads_like_any_other_wait_for_the_gm(fight, club, kesh, ogre, player, spectator):
    lurker = {"character": club.character("Imp"), "hidden": True, "side": "party"}
    ambush = fight(kesh, ogre, lurker, club.character("Goat")).begin(Ogre=20, Imp=15, Kesh=10, Goat=1)
    assert waiting(ambush.page(spectator))[:2] == ["Next to act: Ogre", "Waiting for the GM."]
    ambush.attack("Goat", damage=[1], weapon="Club")
    while_the_goat_defends = [waiting(ambush.page(viewer))[:-1] for viewer in (player, spectator)]
    ambush.take_it()
    assert ambush.asked() == [("act", "Imp")]
    assert [waiting(ambush.page(viewer))[:-1] for viewer in (player, spectator)] == while_the_goat_defends
    assert "Kesh’s turn" not in ambush.page(player)


def test_a_hidden_foes_last_turns_look_like_the_pause_between_rounds(fight, club, kesh, player):
    ambush = fight(kesh, {"character": club.character("Imp"), "hidden": True}).begin(Kesh=20, Imp=1)
    ambush.command("add", character=str(club.character("Ghoul", plain(horror_factor=12)).id), side="foes")
    for name in ("Ghoul", "Kesh"):
        ambush.command("adjust", name, actions_left=0)
    seen, page = ambush.read(player), ambush.page(player)
    assert ambush.asked() == [("act", "Imp")]
    ambush.command("adjust", "Imp", actions_left=0)
    assert ambush.asked() == [("round", None)]
    assert ambush.read(player) == seen
    assert ("Against horror" in page, "Against horror" in ambush.page(player)) == (True, True)


def test_a_tie_is_explained_across_a_hidden_fighter(fight, club, player):
    first, lurker, last = (club.character(name) for name in ("Goat", "Imp", "Hen"))
    tied = fight(first, {"character": lurker, "hidden": True}, last).begin(Goat=9, Imp=9, Hen=9)
    assert tied.read(player)["log"][-1]["details"][-1] == "Goat goes before Hen, having joined first."
