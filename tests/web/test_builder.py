import json

import pytest

from characters.builder.models import Draft
from characters.builder.services import MOST_DRAFTS

TYPED = dict.fromkeys(["strength", "constitution", "reflexes", "intelligence", "logic", "aura"], 10)
TYPED |= {"dexterity": 12, "memory": 11, "senses": 14}


@pytest.fixture
def club(new_club):
    return new_club("universom")


@pytest.fixture
def draft(club, player):
    return f"drafts/{player.post(f'{club.path}drafts/')['id']}/"


def log_of(person, club):
    return [entry["text"] for entry in person.get(f"{club.path}log/")["results"]]


def test_a_draft_becomes_one_character_even_if_finished_twice(club, player, draft):
    player.patch(draft, {"name": "Ilan", "sheet": {"attributes": TYPED, "training": {"Mechanics": 15}}})
    first, second = player.post(f"{draft}finish/"), player.post(f"{draft}finish/")
    assert first["id"] == second["id"] == str(club.campaign.characters.get(owner=player.seat).id)
    assert first["derived"]["skills"]["Mechanics"]["chance"] == 52
    assert player.get(f"{club.path}drafts/")["results"] == []
    player.patch(draft, {"name": "Too late"}, status=409)


def test_the_gm_sees_each_roll_and_a_double_click_rolls_once(club, gm, player, draft, key):
    click = {"step": "attributes", "key": key()}
    rolled = player.post(f"{draft}roll/", click, status=200)["sheet"]["attributes"]
    assert player.post(f"{draft}roll/", click, status=200)["sheet"]["attributes"] == rolled
    player.post(f"{draft}roll/", {"step": "attributes"}, status=200)
    again, first = sorted(log_of(gm, club))
    assert first.startswith(f"Player rolls for a new character: Strength {rolled['strength']},")
    assert "rolls again (try 2)" in again


def test_only_a_gm_builds_an_npc_or_sees_its_rolls(club, gm, player):
    player.post(f"{club.path}drafts/", {"kind": "npc"}, status=403)
    npc = gm.post(f"{club.path}drafts/", {"kind": "npc"})
    gm.post(f"drafts/{npc['id']}/roll/", {"step": "attributes"}, status=200)
    assert (len(log_of(gm, club)), log_of(player, club)) == (1, [])


@pytest.mark.parametrize(("points", "reason"), [(7, "come in fives, and Blades has 7"), (80, "75 creation points")])
def test_bad_points_are_refused_with_the_reason(player, draft, points, reason):
    changes = {"training": {"Blades": points}}
    assert reason in player.patch(draft, {"sheet": changes}, status=400)["detail"]
    page = player.browser.post(f"/{draft}?step=skills", {"pick": json.dumps(changes)})
    assert (page.status_code, reason in page.text) == (400, True)
    assert player.get(draft)["sheet"]["training"] == {}


def test_finishing_needs_attributes_and_a_name(player, draft):
    player.patch(draft, {"sheet": {"attributes": TYPED | {"aura": None}}})
    assert "first: Aura." in player.post(f"{draft}finish/", {"name": "Ilan"}, status=400)["detail"]
    player.patch(draft, {"sheet": {"attributes": {"aura": 9}}})
    assert "Give the character a name." in player.browser.post(f"/{draft}finish/", {"name": ""}).text


def test_a_typed_attribute_is_saved_and_a_slip_changes_nothing(player, draft):
    player.browser.post(f"/{draft}?step=attributes", {"attributes.strength": "12"})
    page = player.browser.post(f"/{draft}?step=attributes", {"attributes.strength": "lots"})
    assert (page.status_code, 'value="lots"' in page.text) == (400, True)
    assert player.get(draft)["sheet"]["attributes"]["strength"] == 12


@pytest.mark.parametrize("step", ["attributes", "origins", "skills", "gear", "finish"])
def test_a_blank_draft_opens_again_at_the_step_where_it_was_left(player, draft, step):
    player.patch(draft, {"step": step})
    assert player.browser.get(f"/{draft}").context["step"].key == step


def test_the_roster_offers_a_draft_until_it_is_discarded(club, player, draft):
    assert draft in player.browser.get(f"/{club.path}characters/").text
    assert draft not in player.browser.post(f"/{draft}discard/", follow=True).text


def test_a_blank_draft_serves_again_and_drafts_have_a_limit(club, player, draft):
    assert player.post(f"{club.path}drafts/")["id"] in draft
    player.delete(draft)
    Draft.objects.bulk_create(Draft(seat=player.seat, kind="pc", name="Ilan") for _ in range(MOST_DRAFTS))
    player.post(f"{club.path}drafts/", status=413)


def test_the_gm_reads_of_typed_attributes_and_a_missed_minimum(new_club):
    club = new_club("megaverse")
    player = club.join("player")
    draft = f"drafts/{player.post(f'{club.path}drafts/')['id']}/"
    scores = dict.fromkeys(["iq", "me", "ma", "ps", "pp", "pe", "pb", "spd"], 10)
    player.patch(draft, {"sheet": {"attributes": scores, "occ": "Mindseer"}})
    player.post(f"{draft}finish/", {"name": "Oda"})
    log = " ".join(log_of(club.gm, club))
    assert "finishes Oda. The attributes were typed: I.Q. 10" in log
    assert "Oda: Mindseer needs M.E. 12, not 10." in log


@pytest.mark.parametrize(
    ("system", "table", "name", "sheet"),
    [
        ("megaverse", "physical_skills", "Boxing", {"physical_skills": [{"name": "Boxing"}]}),
        ("universom", "protections", "Helmet", {"worn": ["Helmet"]}),
    ],
)
def test_an_entry_stays_in_the_library_while_a_draft_uses_it(new_club, gm, system, table, name, sheet):
    club = new_club(system)
    ines = club.join("ines")
    draft = f"drafts/{ines.post(f'{club.path}drafts/')['id']}/"
    ines.patch(draft, {"sheet": sheet})
    remove = f"/{club.path}library/{table}/{club.campaign.rulebook.library.find(table, name).id}/remove/"
    assert "used by: an unfinished character of Ines." in gm.browser.post(remove, follow=True).text
    ines.delete(draft)
    assert "The entry is removed." in gm.browser.post(remove, follow=True).text


@pytest.mark.parametrize(
    ("system", "sheet", "warning"),
    [
        ("universom", {"training": {"Mechanics": 15}}, "60 creation points are unspent."),
        ("megaverse", {"occ": "Mindseer"}, "still to pick."),
    ],
)
def test_the_last_step_warns_of_what_is_unspent(new_club, gm, system, sheet, warning):
    draft = f"drafts/{gm.post(f'{new_club(system).path}drafts/')['id']}/"
    patched = gm.patch(draft, {"sheet": sheet})
    assert warning in gm.browser.get(f"/{draft}?step=finish").text
    assert warning not in gm.browser.get(f"/{draft}?step=attributes").text
    assert warning in " ".join(patched["unspent"])
