"""The GM's last word, lasting effects, suits and the starter pack's gains, through the pages and the API."""

import uuid

import pytest

from campaigns.models import Campaign, Library
from characters.models import Character
from rules.loot import Pack
from rules.megaverse.rulebook import Megaverse
from tests.filling import Filling
from tests.sheets import arm, plain, veteran
from tests.web.fights import Fight
from tests.web.markup import Document
from tests.web.test_imports import send

WARD = {"name": "Ward", "cost": 5, "armour": 10, "rounds": 300}
MULE = {"max_mdc": 90, "seats": 1, "weapons": [arm("Drill", mega=True)]}
HTMX = {"HX-Request": "true"}


def press(person, url, *, form, value=None, **typed):
    """Sends a form of the page as it was drawn, by the button that has this value."""
    controls = Document(person.browser.get(url).text, url).controls()
    in_form = (each for each in controls if each.form and each.form["id"].startswith(form))
    control = next(each for each in in_form if value is None or each.node["value"] == value)
    reply = person.browser.post(control.url, control.data() | typed, headers=control.document.headers | HTMX)
    assert reply.status_code < 400, reply.text


@pytest.fixture
def hit(club, fight, player):
    ann, bob = club.character("Ann", plain(weapons=[arm()]), "pc", by=player), club.character("Bob")
    return fight(ann, bob).begin(Ann=15, Bob=9).attack("Bob", damage=(6, 6)).take_it()


def health(fight, name="Bob"):
    found = fight.fighter(name)["health"]
    return found["sdc"], found["hp"]


def hits(fight, by=None):
    return [hit for entry in fight.read(by)["log"] for hit in entry.get("hits", [])]


def test_the_gm_amends_a_hit_from_its_line_of_the_log(club, hit, player):
    press(club.gm, hit.url, form="amend", value="0.5")
    assert health(hit) == (0, 13)
    assert hit.page().count('class="amend"') == 1
    press(club.gm, hit.url, form="amend", value="0", amount="9")
    assert health(hit) == (4, 15)
    assert "Undo: the amended hit on Bob" in hit.page()
    hit.undo()
    hit.command("amend", hit=hits(hit)[0]["id"], amount=1)
    assert health(hit) == (3, 15)
    assert (hits(hit, player), "amend-" in hit.page(player)) == ([], False)


def test_a_hit_that_was_undone_or_whose_target_has_left_is_not_offered(hit):
    (landed,) = hits(hit)
    hit.command("remove", "Bob")
    assert 'class="amend"' not in hit.page()
    assert "has left" in hit.command("amend", hit=landed["id"], factor=0, status=400)["detail"]
    hit.undo(), hit.undo()
    assert "no such hit" in hit.command("amend", hit=landed["id"], factor=0, status=400)["detail"]


def test_the_tools_wound_several_with_a_kind_of_damage(club, fight):
    imp = club.character("Imp", plain(resistances=[{"kind": "fire", "factor": 0.5}]))
    duel = fight(club.character("Ann", kind="pc"), imp)
    assert 'value="fire"' in duel.page(path=f"fighters/{duel.id('Ann')}/")
    duel.submit({"do": "damage", "fighter": duel.id("Ann"), "fighters": duel.id("Imp"), "amount": 4, "kinds": "fire"})
    assert (health(duel, "Ann"), health(duel, "Imp")) == ((0, 15), (2, 15))


def test_a_ley_line_is_set_from_the_menu_and_everybody_is_told(club, hit, player):
    press(club.gm, hit.url, form="ley-line", ppe="20")
    assert (hit.read(player)["ley_line"], "Ley line: +20" in hit.page(player)) == (20, True)
    press(club.gm, hit.url, form="ley-line", value="ley_line?ppe=0")
    assert hit.read(player)["ley_line"] == 0


def test_a_save_is_asked_on_the_card(new_club):
    club = new_club(preset="rifts")
    player = club.join("player")
    ann = club.character("Ann", kind="pc", by=player)
    player.patch(f"characters/{ann.id}/", {"orders": {"real_dice": True}})
    hag = club.character("Hag", plain(powers=[{"name": "Hex", "damage": "3", "save": "magic"}]))
    duel = Fight(club, ann, hag).begin(Hag=15, Ann=1)
    duel.answer("cast", power="Hex", targets=[duel.id("Ann")])
    assert "Hag casts Hex on Ann: save against 12 (Magic)" in duel.page(player)
    press(player, duel.url, form="prompt", save="11")
    assert health(duel, "Ann") == (1, 15)


def test_an_effect_goes_into_a_fight_comes_out_and_is_dismissed(club, fight, player, key):
    mage = club.character("Ann", plain(max_ppe=20, powers=[WARD]), "pc", by=player)
    player.post(f"characters/{mage.id}/upkeep/", {"action": "use", "target": "Ward"}, 200)
    duel = fight(mage, club.character("Bob")).begin(Ann=15, Bob=9)
    duel.wound("Ann", 4), duel.command("end")
    assert club.read(mage)["effects"] == [{"name": "Ward", "rounds_left": 299, "armour_left": 6}]
    url = mage.get_absolute_url()
    rest = {"days": "1", "hours": "1", "meditate": "on", "key": key()}
    assert club.gm.browser.post(f"{url}rest/", rest).status_code == 302
    assert club.read(mage)["health"]["ppe"] == 20
    assert all("59 rounds left" in player.browser.get(page).text for page in (url, f"{url}print/"))
    press(player, url, form="tend", action="dismiss Ward")
    assert club.read(mage)["effects"] == []


def test_an_effect_survives_a_character_file(club):
    mage = club.character("Ann", plain(max_ppe=20, powers=[WARD | {"name": "W" * 80}]), "pc")
    club.gm.post(f"characters/{mage.id}/upkeep/", {"action": "use", "target": "W" * 80}, 200)
    (found,) = send(club, club.gm.browser.get(f"/characters/{mage.id}/export/").content, save=True)["characters"]
    assert club.gm.get(f"characters/{found['id']}/")["effects"] == club.read(mage)["effects"] != []


def test_clips_run_out_on_the_sheet_and_only_those_left_change_hands(club):
    gun = arm("Gun", reach="gun", ammo=2, reload_with="Clip")
    ann = club.character("Ann", plain(weapons=[gun], gear=[{"name": "Clip", "quantity": 2}]), "pc")
    path = f"characters/{ann.id}/upkeep/"
    ammo = club.gm.get(path)[0]["target"]
    for status, clips in ((200, [1]), (200, []), (400, [])):
        club.gm.post(path, {"action": "spend", "target": ammo, "amount": 1}, 200)
        club.gm.post(path, {"action": "refill", "target": ammo}, status)
        ann.refresh_from_db()
        lots = Pack(club.campaign.rulebook, ann.sheet, ann.spent).lots
        assert [lot.count for lot in lots if lot.shelf == "gear"] == clips


@pytest.fixture
def pilot(club, player):
    return club.character("Ann", veteran(machine_training=[{"grade": "basic"}]), "pc", by=player)


@pytest.fixture
def suit(club, player, pilot):
    suit = club.character("Mule", MULE, "object")
    url = f"{suit.get_absolute_url()}edit/"
    form = Filling(club.gm.browser.get(url).text).type({"owner": player.seat.id, "usual_pilot": pilot.local_id})
    assert form.send(club.gm.browser, url).status_code == 302
    return suit


def test_a_player_owns_edits_and_repairs_a_suit_that_no_other_player_reads(club, player, pilot, suit):
    path, other = f"characters/{suit.id}/", club.join("other")
    assert player.patch(path, {"sheet": {"max_mdc": 100}})["usual_pilot"] == str(pilot.id)
    player.post(f"{path}upkeep/", {"action": "wound", "amount": 9, "mega": True}, 200)
    assert player.post(f"{path}upkeep/", {"action": "heal", "amount": 4}, 200)["health"]["mdc"] == 95
    other.get(path, 404)
    assert "Mule" not in other.browser.get(pilot.get_absolute_url()).text
    player.patch(path, {"usual_pilot": str(club.character("Bo", kind="pc", by=other).id)}, 403)
    player.patch(path, {"owner": None}, 403)
    assert club.gm.patch(path, {"owner": None, "usual_pilot": None})["usual_pilot"] is None
    player.get(path, 404)


@pytest.mark.parametrize("page", ["", "print/"])
def test_one_sheet_shows_the_pilot_and_the_suit(player, pilot, suit, page):
    for character in (pilot, suit):
        section = Document(player.browser.get(character.get_absolute_url() + page).text, "/").by_id["suit-1"]
        assert "Drill" in section.text
        assert "+1" in section.text


def test_a_new_fight_ticks_the_suit_and_its_pilot_starts_inside(club, player, pilot, suit):
    url = f"/campaigns/{club.id}/fights/new/"
    form = Filling(club.gm.browser.get(url).text).type({"name": "Sortie", "foes": "3 patrol suits", "pace": "quick"})
    fighters = player.get(f"encounters/{form.send(club.gm.browser, url).url.split('/')[-2]}/")["fighters"]
    names = {fighter["id"]: fighter["name"] for fighter in fighters}
    assert {f["name"]: names[f["aboard"]] for f in fighters if f["pilots"]} == {"Ann": "Mule"} | {
        f"Suit trooper {number}": f"Patrol suit {number}" for number in (1, 2, 3)
    }


def test_a_pilot_is_told_where_their_own_weapons_are(club, fight, player, pilot, suit):
    duel = fight(pilot, {"character": suit, "side": "party"}, club.character("Bob")).begin(Ann=15, Bob=1)
    assert "first leave the machine" in duel.page(player)
    duel.command("place", "Ann")
    assert "first leave the machine" not in duel.page(player)


def test_a_squad_in_suits_comes_as_one_command_and_attacks_as_one(club, fight, pilot, key):
    duel = fight(pilot)
    club.gm.post(f"{duel.path}fighters/", {"key": key(), "line": "2 patrol suit", "alias": "Shape"}, 200)
    assert duel.begin(**{"Ann": 1, "Suit trooper 1": 20}).read()["prompts"][0]["proposal"]["weapon"] == "Coil carbine"
    duel.send(duel.read()["prompts"][0]["proposal"])
    assert [duel.fighter(f"Suit trooper {number}")["actions_left"] for number in (1, 2)] == [4, 4]
    duel.undo(), duel.undo(), duel.undo()
    assert duel.names() == ["Ann"]


def test_machines_are_the_gms_and_can_join_the_roster(club, player):
    assert "machines" not in player.get(f"{club.path}library/")
    player.get(f"{club.path}library/machines/", 403)
    made = club.gm.post(f"{club.path}library/foes/siege_heron/enlist/")
    assert Character.objects.get(id=made["id"]).sheet["model"] == "Siege heron"


def test_an_older_library_is_offered_what_the_starter_pack_has_gained_and_nothing_that_it_dropped(club):
    old = Megaverse.library_model.read(Megaverse.starter_parts()[0]).dump()
    own = {"id": "mine", "name": "Ember dart", "cost": 99}
    Library.objects.update(entries=old | {"foes": old["foes"][1:], "powers": [own]})
    Campaign.objects.update(edition=uuid.uuid4())
    url = f"/campaigns/{club.id}/library/"
    assert "Add what the starter pack has gained" in club.gm.browser.get(url).text
    club.gm.browser.post(f"{url}starter/")
    library = club.campaign.rulebook.library
    assert (len(library.machines), len(library.powers), library.find("powers", "Ember dart").cost) == (6, 20, 99)
    assert (bool(library.find("foes", "Vampire")), library.find("foes", "Wolf")) == (True, None)
    club.gm.delete(f"{club.path}library/foes/vampire/")
    assert club.gm.get(f"{club.path}library/starter/") == {"names": []}


def test_kinds_are_typed_in_french_and_what_grows_is_ticked(club):
    club.gm.browser.cookies["django_language"] = "fr"
    url = f"/campaigns/{club.id}/library/powers/ember_dart/edit/"
    form = Filling(club.gm.browser.get(url).text)
    assert form.data["kinds"] == "feu"
    form.type({"kinds": "Feu, sacré; Sel"}).data.setlist("per_level", ["", "damage"])
    form.send(club.gm.browser, url)
    power = club.campaign.rulebook.library.find("powers", "ember_dart")
    assert (power.kinds, power.per_level) == (["fire", "holy", "Sel"], ["damage"])


def test_a_suit_takes_a_wound_for_its_pilot_and_the_log_names_it(club, fight, key):
    ann = club.character("Ann", plain(weapons=[arm("Rocket", "9", reach="gun", mega=True, blast=True)]), "pc")
    duel = fight(ann)
    club.gm.post(f"{duel.path}fighters/", {"key": key(), "line": "2 patrol suit"}, 200)
    duel.begin(**{"Ann": 20, "Suit trooper 1": 1})
    whole, pilot = duel.fighter("Patrol suit 1")["health"]["mdc"], duel.fighter("Suit trooper 1")["health"]
    both = [duel.id("Suit trooper 1"), duel.id("Patrol suit 1")]
    duel.send({"type": "damage", "fighters": both, "amount": 10, "mega": True})
    assert duel.fighter("Patrol suit 1")["health"]["mdc"] == whole - 10
    assert duel.fighter("Suit trooper 1")["health"] == pilot
    duel.command("pace", pace="quick")
    targets = [duel.id(f"Patrol suit {number}") for number in (1, 2)]
    duel.answer("attack", weapon="Rocket", targets=targets, dice={"strike": [20]})
    assert "blows land (Patrol suit 1 takes" in duel.page()
