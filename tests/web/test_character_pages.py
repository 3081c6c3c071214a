import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from characters.models import Character
from characters.roster import views
from tests.filling import Filling
from tests.sheets import arm, layer, veteran


@pytest.fixture
def kesh(club, player):
    sheet = veteran(
        ma=20,
        pe=18,
        skills=[{"name": "Prowl", "base": 40, "step": 0}],
        physical_skills=[{"name": "Boxing"}],
        weapons=[arm(proficiency="Sword"), arm("Bow", reach="bow", ammo=3)],
        armour=[layer(30, rating=14)],
        notes="Owes <b>nobody</b>.\nYet.",
    )
    return club.character("Kesh", sheet, kind="pc", by=player)


class OpenForm(Filling):
    def __init__(self, person, path):
        self.person, self.path = person, path
        super().__init__(person.browser.get(path).text)

    def save(self, status=302):
        response = self.send(self.person.browser, self.path)
        assert response.status_code == status, re.findall(r"errorlist.*?</ul>", response.text)
        return response


def editing(person, character):
    return OpenForm(person, reverse("character-edit", args=[character.id]))


def words(response):
    return " ".join(strip_tags(response.text.replace("<li>", " ")).split())


def test_one_tap_on_the_roster_leads_to_a_sheet_of_ones_own(club, player):
    roster = player.browser.get(reverse("roster", args=[club.id]))
    assert "You need a character" in roster.text
    form = Filling(roster.text).data.dict() | {"kind": "pc"}
    for _ in range(2):
        sheet = player.browser.post(reverse("character-random", args=[club.id]), form, follow=True)
    assert "<h1>Player</h1>" in sheet.text
    assert Character.objects.get().owner == player.seat


def test_the_roster_has_the_party_first_and_npcs_only_for_the_gm(club, gm, player, kesh, monkeypatch):
    for name, kind in [("Wolf 10", "npc"), ("Door", "object"), ("Wolf 2", "npc"), ("Épée", "object")]:
        club.character(name, kind=kind)

    def names(person, query=""):
        return re.findall("<h3>(.*?)</h3>", person.browser.get(reverse("roster", args=[club.id]) + query).text)

    assert names(gm) == ["Kesh", "Wolf 2", "Wolf 10", "Door", "Épée"]
    assert (names(player), names(gm, "?q=epee")) == (["Kesh"], ["Épée"])
    monkeypatch.setattr(views, "PAGE_SIZE", 3)
    assert names(gm, "?page=2") == ["Door", "Épée"]


def test_a_longer_roster_takes_no_more_queries(club, gm, kesh, django_assert_num_queries):
    path = reverse("roster", args=[club.id])
    with CaptureQueriesContext(connection) as queries:
        gm.browser.get(path)
    few = len(queries)
    for number in range(5):
        club.character(f"Hero {number}", kind="pc")
    with django_assert_num_queries(few):
        gm.browser.get(path)


def test_a_sheet_is_entered_from_paper(club, player):
    form = OpenForm(player, reverse("character-new", args=[club.id]))
    form.type({"name": "Mara", "sheet-attributes.pp": "18", "sheet-xp": "15 000", "sheet-hand_to_hand.style": "basic"})
    form.add_row("sheet-weapons", name="Rapier", damage="2D6", proficiency="sword").save()
    mara = club.read(Character.objects.get(owner=player.seat))
    assert (mara["derived"]["level"], mara["derived"]["actions"]) == (5, 5)
    assert mara["sheet"]["weapons"][0]["proficiency"] == "Sword"


def test_an_object_needs_only_its_points(club, gm):
    form = OpenForm(gm, reverse("character-new", args=[club.id]) + "?kind=object").type({"name": "Door"})
    assert "sheet-attributes.pp" not in form.data
    assert "An object needs its S.D.C." in form.save(400).text
    sheet = gm.browser.get(form.type({"sheet-max_sdc": "100"}).save().url)
    assert "S.D.C. 100/100" in words(sheet)


def test_an_untouched_form_changes_nothing(club, gm, kesh):
    before = club.read(kesh)
    editing(gm, kesh).save()
    assert club.read(kesh) == before


def test_a_stale_form_keeps_a_wound_and_anothers_edit(club, gm, player, kesh):
    stale = editing(player, kesh)
    Character.objects.update(tally={"counts": {"hp": 5}})
    editing(gm, kesh).type({"name": "Kesh the Bold", "sheet-attributes.ps": "20"}).add_row(
        "sheet-weapons", name="Knife", damage="1d6"
    ).save()
    stale.type({"sheet-attributes.pp": "18", "sheet-weapons.0.damage": "3d6", "orders-defend": "dodge"}).save()
    after = club.read(kesh)
    assert (after["name"], after["health"]["hp"], after["orders"]["defend"]) == ("Kesh the Bold", 10, "dodge")
    assert (after["sheet"]["attributes"]["ps"], after["sheet"]["attributes"]["pp"]) == (20, 18)
    assert [weapon["damage"] for weapon in after["sheet"]["weapons"]] == ["3d6", "2d6", "1d6"]


def test_too_many_dice_are_refused_beside_the_field_and_the_text_stays(club, player, kesh):
    page = editing(player, kesh).type({"name": "Lost", "sheet-weapons.1.damage": "250000d20"}).save(400)
    assert page.context["forms"].sheet.errors == {"weapons.1.damage": ["A roll takes 1 to 100 dice."]}
    assert "A roll takes 1 to 100 dice." in page.text
    assert Filling(page.text).data["sheet-weapons.1.damage"] == "250000d20"
    assert club.read(kesh)["name"] == "Kesh"


@pytest.mark.parametrize(("typed", "shots"), [("0", 0), ("", None)])
def test_no_shots_differs_from_never_running_out(club, player, kesh, typed, shots):
    editing(player, kesh).type({"sheet-weapons.1.ammo": typed}).save()
    assert club.read(kesh)["sheet"]["weapons"][1]["ammo"] == shots
    assert editing(player, kesh).data["sheet-weapons.1.ammo"] == typed


def test_another_physical_skill_brings_its_own_gains(club, player, kesh):
    editing(player, kesh).type({"sheet-physical_skills.0.name": "Body Building"}).save()
    assert club.read(kesh)["sheet"]["physical_skills"][0]["gains"] == {"ps": 2, "sdc": 10}


def test_the_sheet_explains_its_numbers_and_only_its_player_can_roll(player, spectator, kesh):
    own, watched = (person.browser.get(kesh.get_absolute_url()) for person in (player, spectator))
    assert "P.S. 12 Base +10 Boxing +2" in words(watched)
    assert "Owes &lt;b&gt;nobody" in watched.text
    assert ('name="skill"' in own.text, 'name="skill"' in watched.text) == (True, False)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"skill": "trust", "dice": "45"}, "Success Trust or intimidate: 45 against 60 typed"),
        ({"skill": "Prowl", "dice": "00"}, "Failure Prowl: 100 against 40"),
        ({"skill": "Prowl", "dice": "00 0"}, "Failure Prowl: 100 against 40"),
        ({"skill": "Prowl", "dice": "00 2", "modifier": "−10"}, "Success Prowl: 2 against 30"),
        ({"skill": "Prowl", "dice": "45", "modifier": "+10"}, "Success Prowl: 45 against 50"),
        ({"save": "magic", "dice": "3", "modifier": " 10 "}, "15 against 12 15 = 3 +2 P.E. +10 Modifier typed"),
        ({"save": "horror", "dice": "9", "target": "14"}, "Failure Save: Horror: 9 against 14"),
        ({"save": "magic", "dice": "0"}, "A d20 shows 1 to 20, not 0."),
    ],
)
def test_a_check_takes_real_dice_and_modifiers_as_people_type_them(player, kesh, key, fields, said):
    assert said in words(player.browser.post(reverse("character-check", args=[kesh.id]), fields | {"key": key()}))


def test_the_gm_rests_and_deletes_a_character(club, gm, kesh):
    Character.objects.update(tally={"counts": {"hp": 8}})
    rest = reverse("character-rest", args=[kesh.id])
    assert "greater than or equal to 1" in gm.browser.post(rest, {"days": "0"}).text
    assert "HP 11/15" in words(gm.browser.post(rest, {"days": "2"}, follow=True))
    roster = gm.browser.post(reverse("character-delete", args=[kesh.id]), follow=True)
    assert "Kesh has been deleted." in roster.text
    assert gm.browser.get(kesh.get_absolute_url()).status_code == 404
