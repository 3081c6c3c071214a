"""Drafts, copies of a fight, and foes added in one line."""

import pytest

from combat.models import Encounter
from tests.sheets import plain, spacer
from tests.web.fights import causes


@pytest.fixture(params=["megaverse", "universom"])
def club(request, new_club):
    return new_club(request.param)


@pytest.fixture
def make(club):
    sheet = plain() if club.campaign.system == "megaverse" else spacer()
    return lambda name, **how: club.character(name, sheet, **how)


@pytest.fixture
def hero(make, player):
    return make("Mara", kind="pc", by=player)


@pytest.fixture
def wolf(make):
    return make("Wolf")


def roster(club):
    return [character["name"] for character in club.gm.get(f"{club.path}characters/")["results"]]


def test_next_weeks_fight_touches_nothing_until_it_starts(fight, club, hero, wolf, player):
    tonight = fight(hero)
    seen = tonight.read(player), player.get(f"{club.path}log/"), club.read(hero)
    draft = fight(hero, {"character": wolf, "count": 2}, name="Next week", draft=True)
    draft.submit({"line": "wolf"}, path="add/")
    draft.command("damage", "Mara", amount=3, status=400)
    assert (tonight.read(player), player.get(f"{club.path}log/"), club.read(hero)) == seen
    assert "Next week" not in player.browser.get(f"/{club.path}fights/").text
    assert "Mara is still fighting in “The ford”" in draft.command("start", status=400)["detail"]
    tonight.command("end")
    draft.submit({"do": "start"})
    assert draft.names(player) == ["Mara", "Wolf 1", "Wolf 2", "Wolf 3"]


def test_an_end_clicked_by_mistake_is_undone(fight, hero, wolf):
    duel = fight(hero, wolf).begin(Mara=9, Wolf=1)
    duel.submit({"do": "end"})
    duel.undo()
    assert (duel.read()["status"], duel.asked()) == ("running", [("act", "Mara")])


def test_a_copy_is_a_draft_with_fresh_foes_as_secret_as_at_first(fight, club, gm, hero, wolf, player):
    old = fight(hero, {"character": wolf, "count": 2, "group": True, "hidden": True}, pace="quick")
    unhurt = old.fighter("Wolf 1")["health"]
    old.begin().command("reveal", "Wolf 1")
    old.wound("Wolf 1", 5)
    old.command("end")
    before = old.read()

    copy = gm.post(f"{old.path}copies/", {"name": "Again"})
    assert (copy["name"], copy["status"], copy["pace"]) == ("Again", "draft", "quick")
    mara, first, second = copy["fighters"]
    assert (mara["character"], first["name"], first["health"]) == (str(hero.id), "Wolf 1", unhurt)
    assert first["hidden"]
    assert first["group"] == second["group"] is not None
    player.get(f"encounters/{copy['id']}/", 404)

    gm.delete(f"encounters/{copy['id']}/")
    assert (old.read(), club.campaign.characters.count()) == (before, 4)


def test_the_gm_copies_renames_and_discards_in_the_pages(fight, club, gm, hero, wolf):
    old = fight(hero, {"character": wolf, "count": 2})
    url = gm.browser.post(f"{old.url}copy/").url
    assert gm.browser.post(f"{url}rename/", {"name": "The mill"}).status_code == 302
    assert "The mill" in gm.browser.get(f"/{club.path}fights/").text
    assert "The mill" not in gm.browser.post(f"{url}discard/", follow=True).text
    assert Encounter.objects.get().name == "The ford"


def test_a_fight_that_has_started_is_not_discarded(fight, gm, hero):
    running = fight(hero)
    assert gm.delete(running.path, 400)["detail"] == "Only a draft can be discarded."
    assert "Only a draft can be discarded." in gm.browser.post(f"{running.url}discard/").text
    assert running.names() == ["Mara"]


def test_a_new_name_reaches_the_players_and_a_blank_one_is_refused(fight, gm, hero, player):
    running = fight(hero)
    version = running.read(player)["version"]
    gm.patch(running.path, {"name": "The mill"})
    assert list(causes(running.submit({"name": " "}, status=400, path="rename/"))) == ["name"]
    assert running.read(player)["name"] == "The mill"
    assert running.read(player)["version"] > version


def test_a_foe_is_found_by_its_plural(fight, make):
    plurals = {"Wolf": "wolves", "Harpy": "harpies", "Spearman": "spearmen", "Witch": "WITCHES", "Cheval": "chevaux"}
    plurals |= {"Loup géant": "loups geants", "Chien de guerre": "chiens de guerre", "Corbeau": "corbeaux"}
    for name in plurals:
        make(name)
    table = fight()
    table.submit({"line": ", ".join(f"2 {plural}" for plural in plurals.values())}, path="add/")
    assert table.names() == [f"{name} {number}" for name in plurals for number in (1, 2)]


def test_a_name_that_fits_two_foes_asks_which(fight, make):
    make("Grey hound"), make("Dire hound")
    refusal = causes(fight().submit({"line": "2 hounds"}, status=400, path="add/"))["line"]
    assert "Dire hound" in refusal
    assert "Grey hound" in refusal


def test_twelve_wolves_fold_into_one_row_and_keep_their_own_wounds(fight, hero, wolf):
    table = fight(hero)
    assert "Wolf ×12" in table.submit({"line": "12 wolf"}, path="add/")
    table.begin().wound("Wolf 2", 3)
    wolves = [fighter for fighter in table.read()["fighters"] if fighter["kind"] == "npc"]
    assert [fighter["name"] for fighter in wolves] == [f"Wolf {number}" for number in range(1, 13)]
    assert len({fighter["initiative"] for fighter in wolves}) == 1
    assert [fighter["name"] for fighter in wolves if fighter["health"] != wolves[0]["health"]] == ["Wolf 2"]


def test_even_one_foe_is_a_copy_that_stays_out_of_the_roster(fight, club, gm, wolf):
    table, original = fight(), club.read(wolf)
    table.submit({"line": "wolf"}, path="add/")
    table.wound("Wolf 1", 500)
    assert table.fighter("Wolf 1")["health"]["status"] == "dead"
    assert (club.read(wolf), roster(club)) == (original, ["Wolf"])
    assert "Wolf 1" not in gm.browser.get(f"/{club.path}characters/").text


def test_the_npc_itself_keeps_its_wounds(fight, club, wolf):
    table = fight()
    table.submit({"line": "wolf", "itself": "on"}, path="add/")
    table.wound("Wolf", 500)
    assert club.read(wolf)["health"]["status"] == "dead"


def test_a_fight_takes_200_fighters_and_not_one_more(fight, club, hero, wolf):
    assert "200" in fight(hero, {"character": wolf, "count": 200}, status=400).created["detail"]
    crowd = fight(hero, {"character": wolf, "count": 199, "group": True})
    assert "200" in crowd.command("add", character=str(wolf.id), side="foes", status=400)["detail"]
    assert "200" in causes(crowd.submit({"line": "thug:"}, status=400, path="add/"))["line"]
    assert (len(crowd.names()), club.campaign.characters.count()) == (200, 201)
