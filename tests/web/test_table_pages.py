import re
import uuid

import pytest

from campaigns.models import Campaign, Library
from combat.models import Encounter
from tests.sheets import arm, plain, veteran
from tests.web.fights import causes, figures_in


def attack(duel, **typed):
    fields = {"do": "attack", "prompt": duel.prompt(), "target": duel.id("Ogre"), "weapon": "Sword"}
    return fields | {"modifier": "", "strike": "", "damage": "", "note": ""} | typed


def test_a_foes_figures_are_on_no_page_of_a_player(duel, gm, player, spectator):
    duel.attack("Ogre").take_it()
    assert figures_in(duel.page()) == {"7351", "6247", "6241"}
    pages = [duel.page(viewer, path) for viewer in (player, spectator) for path in ("", "log/", "screen/")]
    for page in [*pages, duel.page(gm, "screen/")]:
        assert "Ogre" in page
        assert figures_in(page) == set()


def test_a_hidden_foe_is_on_no_page_of_a_player(fight, kesh, ogre, gm, player):
    ambush = fight(kesh, {"character": ogre, "hidden": True}).begin(Kesh=18, Ogre=3)
    ambush.command("damage", "Ogre", amount=5)
    assert "Ogre" in ambush.page()
    for page in (ambush.page(player), ambush.page(player, "log/"), ambush.page(gm, "screen/")):
        assert "Ogre" not in page
        assert ogre.local_id not in page


def test_a_shared_screen_never_shows_a_draft(fight, ogre, gm):
    assert gm.browser.get(fight(ogre, draft=True).url + "screen/").status_code == 404


def test_a_double_click_acts_once(duel, player, key):
    form, actions = {"key": key(), "do": "pass", "prompt": duel.prompt()}, duel.fighter("Kesh")["actions_left"]
    duel.submit(form, player)
    assert causes(duel.submit(form, player)) == {}
    assert duel.fighter("Kesh")["actions_left"] == actions - 1


def test_the_later_answer_gets_the_fresh_table_and_who_answered(duel, player):
    form = {"do": "pass", "prompt": duel.prompt()}
    duel.submit(form, player)
    page = duel.submit(form, status=409)
    assert list(causes(page).values()) == ["Player has already answered that."]
    assert "Ogre acts" in page


def test_the_gm_sees_whom_the_table_waits_for_and_answers_instead(duel, player):
    duel.answer("pass")
    duel.attack("Kesh", damage=[7], weapon="Club")
    assert "Waiting for Player. You can answer instead." in duel.page()
    assert 'value="defend:parry"' in duel.page(player)
    duel.submit({"do": "defend:parry", "prompt": duel.prompt(), "defence": "19"})
    assert (duel.asked(), duel.fighter("Kesh")["health"]["sdc"]) == ([("act", "Kesh")], 4)


@pytest.mark.parametrize(("modifier", "strike", "total"), [("+10", "7", 17), (" 10 ", " 8 ", 18), ("−10", "19", 9)])
def test_typed_faces_take_the_modifier_and_are_marked_as_typed(duel, player, modifier, strike, total):
    duel.submit(attack(duel, modifier=modifier, strike=strike, damage="4, 5"), player)
    assert f"{total} to strike" in duel.read()["prompts"][0]["text"]
    duel.take_it()
    assert duel.fighter("Ogre")["health"]["sdc"] == 6247 - 9
    assert duel.read(player)["log"][-1]["typed"]
    assert '<span class="tag">typed</span>' in duel.page(player)


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("strike", "21"),
        ("strike", "0"),
        ("strike", "3 4"),
        ("damage", "4"),
        ("damage", "4 7"),
        ("damage", "250000d20"),
        ("modifier", "lots"),
        ("modifier", "99999999"),
        ("target", "nobody"),
        ("weapon", "Spoon"),
    ],
)
def test_bad_input_is_refused_beside_its_field_and_changes_nothing(duel, player, field, typed):
    table = duel.read()
    assert list(causes(duel.submit(attack(duel, **{field: typed}), player, 400))) == [field]
    assert duel.read() == table


def test_an_impossible_initiative_die_is_refused_beside_its_fighter(fight, kesh, ogre):
    duel = fight(kesh, ogre)
    field = f"initiative.{duel.id('Ogre')}"
    assert list(causes(duel.submit({"do": "begin_round", "prompt": duel.prompt(), field: "0"}, status=400))) == [field]
    assert duel.read()["round"] == 0


def test_an_initiative_of_zero_is_kept_sorted_and_shown(fight, club, kesh):
    library = Library.objects.get(campaign_id=club.id)
    degree = {"degree": 1, "actions": 2, "initiative": -2}
    library.entries["styles"].append({"id": "slow", "name": "Slow", "degrees": [degree]})
    library.save()
    Campaign.objects.filter(id=club.id).update(edition=uuid.uuid4())
    slow, slower = club.character("Slug", veteran("slow")), club.character("Snail", veteran("slow"))
    race = fight(slower, slow, kesh)
    faces = {f"initiative.{race.id(name)}": face for name, face in {"Snail": "1", "Slug": "2", "Kesh": "1"}.items()}
    page = race.submit({"do": "begin_round", "prompt": race.prompt(), **faces})
    assert [(f["name"], f["initiative"]) for f in race.read()["fighters"]] == [("Kesh", 1), ("Slug", 0), ("Snail", -1)]
    assert re.search(r'class="initiative"[^>]*>0<', page)


def test_a_condition_of_blank_rounds_lasts_and_zero_lifts_it(duel):
    form = {"do": "condition", "fighter": duel.id("Kesh"), "name": "Dazed"}
    duel.submit(form | {"rounds": ""})
    assert [(c["name"], c["until"]) for c in duel.fighter("Kesh")["conditions"]] == [("Dazed", None)]
    duel.submit(form | {"rounds": "0"})
    assert duel.fighter("Kesh")["conditions"] == []


def test_a_players_initiative_die_waits_for_the_round(fight, kesh, ogre, player):
    duel = fight(kesh, ogre)
    duel.submit({"do": "ready", "fighter": duel.id("Kesh"), "initiative": "17"}, player)
    duel.submit({"do": "begin_round", "prompt": duel.prompt(), f"initiative.{duel.id('Kesh')}": ""})
    assert duel.fighter("Kesh")["initiative"] == 17


def test_one_line_adds_numbered_wolves_once(duel, club, key):
    club.character("Wolf", plain(weapons=[arm("Bite", "2d4")]))
    form = {"key": key(), "line": "3 wolves"}
    duel.submit(form, path="add/")
    duel.submit(form, path="add/")
    assert sorted(duel.names()) == ["Kesh", "Ogre", "Wolf 1", "Wolf 2", "Wolf 3"]


@pytest.mark.parametrize("line", ["2 ogre, dragon", "2 ogre, 500 ogre", "2 ogre, kesh", "0 ogre", ","])
def test_a_bad_line_adds_nobody(duel, club, line):
    table = duel.read()
    assert list(causes(duel.submit({"line": line}, status=400, path="add/"))) == ["line"]
    assert (duel.read(), club.campaign.characters.count()) == (table, 2)


def test_a_player_sets_standing_orders_at_the_table(duel, club, kesh, player):
    duel.submit({"defend": "dodge", "real_dice": "on"}, player, path=f"fighters/{duel.id('Kesh')}/orders/")
    assert club.read(kesh)["orders"] == {"defend": "dodge", "impact": "auto", "real_dice": True}


def test_the_gm_sets_up_a_fight_from_a_form(club, gm, kesh, ogre):
    form = {"name": "The mill", "party": [kesh.id], "pace": "quick"}
    refused = gm.browser.post(f"/{club.path}fights/new/", form | {"foes": "2 dragon"})
    assert (refused.status_code, list(refused.context["form"].errors)) == (400, ["foes"])
    assert 'value="2 dragon"' in refused.text
    assert not Encounter.objects.exists()
    page = gm.browser.post(f"/{club.path}fights/new/", form | {"foes": "2 ogres"}, follow=True).text
    assert all(name in page for name in ("The mill", "Kesh", "Ogre 1", "Ogre 2"))
