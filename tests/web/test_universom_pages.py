import re

import pytest
from django.utils.html import strip_tags

from tests.sheets import spacer
from tests.web.markup import unwrapped


@pytest.fixture
def club(new_club):
    return new_club("universom")


@pytest.fixture
def ysee(club, player):
    sheet = spacer(species="saurian", training={"piloting": 10, "blades": 5, "firearms": 5}, worn=["helmet"])
    return club.character("Ysée", sheet, kind="pc", by=player)


@pytest.fixture
def pirate(club):
    return club.character("Pirate", spacer())


@pytest.fixture
def maimed(fight, ysee, pirate):
    """Ysée has lost her left hand, and the fight goes on."""
    boarding = fight(ysee, pirate)
    boarding.command("damage", "Ysée", amount=20, part="left_hand")
    return boarding


def words(html):
    return " ".join(strip_tags(html).split())


def part(page, key):
    return words(re.search(rf'<div id="part-{key}".*?</div>', page, re.DOTALL)[0])


def headlines(club, reader):
    return [entry["text"] for entry in reader.get(f"{club.path}log/")["results"]]


def test_the_sheet_gives_each_part_its_points_protection_and_wound_in_words(ysee, player, maimed):
    page = player.browser.get(ysee.get_absolute_url()).text
    assert part(page, "head") == "Head 12/12 Protection 4"
    assert part(page, "left_hand") == "Left hand −14/6 Severed"
    assert part(page, "tail") == "Tail 12/12"
    assert unwrapped(page).count('<path class="severed') == 1


def test_an_object_has_a_gauge_and_no_body(club, gm):
    page = gm.browser.get(club.character("Airlock", {"points": 30}, kind="object").get_absolute_url()).text
    assert "Structure 30/30" in words(page)
    assert 'class="outline"' not in page


@pytest.mark.parametrize(("language", "first"), [("en", ["blades", "firearms"]), ("fr", ["firearms", "blades"])])
def test_open_skills_come_first_in_the_order_of_the_readers_language(ysee, player, language, first):
    page = player.browser.get(ysee.get_absolute_url(), headers={"Accept-Language": language}).text
    assert re.findall(r'id="row-(\w+)"', page)[:4] == [*first, "piloting", "acrobatics"]


def test_the_fifth_success_tells_the_player_in_the_tray_and_the_log(club, ysee, player, key):
    def succeed():
        roll = {"skill": "piloting", "dice": "1", "key": key()}
        return player.browser.post(f"{ysee.get_absolute_url()}check/", roll).text

    assert not any("grows" in succeed() for _ in range(4))
    assert "next point: 4 of 5" in player.browser.get(ysee.get_absolute_url()).text
    assert "Piloting grows to 41%" in succeed()
    assert "Ysée: Piloting grows to 41%" in headlines(club, player)


def test_the_fight_the_roster_and_the_campaign_name_only_the_hurt_parts(club, player, maimed):
    lists = [player.browser.get(f"/{club.path}{path}").text for path in ("", "characters/")]
    for page in (maimed.page(player), *lists):
        assert "Left hand −14/6 Severed" in words(page)
        assert "Right hand" not in page


def test_a_player_sees_no_outline_of_a_foe(fight, ysee, pirate, player):
    boarding = fight(ysee, pirate)
    boarding.command("damage", "Pirate", amount=3, part="head")
    assert '<path class="ok hurt"' in unwrapped(boarding.page())
    assert '<path class="ok hurt"' not in unwrapped(boarding.page(player))


def test_the_forms_ask_nothing_that_the_game_lacks(club, ysee, gm):
    assert 'name="target"' not in gm.browser.get(ysee.get_absolute_url()).text
    form = gm.browser.get(f"{ysee.get_absolute_url()}edit/").text
    assert "When attacked" in form
    assert "When hit" not in form
    assert "Only for an object" not in form
    assert "This game has no switches" in gm.browser.get(f"/{club.path}settings/").text


def test_the_gm_opens_a_skill_once_and_the_table_reads_of_it(club, ysee, gm, player):
    path = f"characters/{ysee.id}/rulings/"
    assert {"ruling": "open:law", "text": "Open a skill: Law"} in gm.get(path)
    assert gm.post(path, {"ruling": "open:law"}, status=200)["derived"]["skills"]["Law"]["open"]
    assert "does not apply" in str(gm.post(path, {"ruling": "open:law"}, status=400))
    assert headlines(club, player) == ["The GM rules on Ysée. Open a skill: Law"]


def test_a_ruling_on_an_npc_stays_with_the_gm(club, pirate, gm, player):
    gm.post(f"characters/{pirate.id}/rulings/", {"ruling": "open:law"}, status=200)
    assert (len(headlines(club, gm)), headlines(club, player)) == (1, [])


def test_the_gm_undoes_a_lasting_wound_from_the_sheet_in_mid_fight(ysee, gm, maimed):
    url, ruling = f"{ysee.get_absolute_url()}ruling/", {"ruling": "part:left_hand"}
    assert 'value="part:left_hand"' in gm.browser.get(ysee.get_absolute_url()).text
    assert gm.browser.post(url, ruling).status_code == 302
    hand = maimed.fighter("Ysée")["health"]["parts"]["left_hand"]
    assert (hand["state"], hand["points"]) == ("ok", 1)
    again = gm.browser.post(url, ruling)
    assert (again.status_code, "That ruling does not apply to Ysée now." in again.text) == (400, True)


def drawn(person, character):
    """The classes of the shapes that show in a sheet's outline."""
    outline = person.browser.get(character.get_absolute_url()).text.partition('<svg class="outline"')[2]
    return [
        state
        for state in re.findall(r'<path class="([^"]*)"', unwrapped(outline).partition("</svg>")[0])
        if state != "absent"
    ]


def test_the_outline_of_a_custom_body_has_each_of_its_parts(club, gm):
    uses = {"Shell": "vital", "Left pincer": "holds", "Right pincer": "holds", "Legs": "walks"}
    parts = [gm.post(f"{club.path}library/parts/", {"name": name, "use": use})["id"] for name, use in uses.items()]
    body = [
        {"part": part, "first": 20 * at + 1, "last": 20 * at + 20, "share": 1}
        for at, part in enumerate(["head", *parts])
    ]
    gm.post(f"{club.path}library/species/", {"name": "Crab", "body": body})
    crab = club.character("Pinch", spacer(species="Crab"))
    gm.post(f"characters/{crab.id}/upkeep/", {"action": "wound", "amount": 20, "part": parts[1]}, status=200)
    assert sorted(drawn(gm, crab)) == ["disabled hurt", "ok", "ok", "ok", "ok"]


def test_a_saurians_outline_has_its_tail(gm, ysee):
    assert len(drawn(gm, ysee)) == 12
