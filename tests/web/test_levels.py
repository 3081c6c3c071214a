"""Shares, previews, deeds, and what a new level brings."""

import pytest
from django.urls import reverse

from characters.awards.models import Award
from roundkeeper.sweep import sweep as work
from tests.sheets import plain, veteran


@pytest.fixture
def kesh(club, player):
    return club.character("Kesh", veteran(skills=[{"name": "Juggling", "base": 30, "step": 5}]), "pc", by=player)


@pytest.fixture
def give(club, key):
    def pay(xp, status=202, **body):
        job = club.gm.post(
            f"{club.path}awards/", {"key": key(), "reason": "Siege", "to": "party", "xp": xp} | body, status
        )
        work()
        return job

    return pay


def take_back(club, job):
    club.gm.post(f"awards/{job['id']}/reverse/", status=202)
    work()


def standing(club, character):
    now = club.read(character)
    return now["derived"]["level"], now["derived"]["xp"], now["health"]["max_hp"]


def test_the_preview_tells_each_from_split_and_the_award_does_as_it_said(club, kesh, give, key):
    mara, wolf = club.character("Mara", plain(xp=1990), "pc"), club.character("Wolf")
    each = club.gm.post(f"{club.path}awards/preview/", {"to": "party", "xp": 100}, 200)
    assert [(r["name"], r["xp_after"], r["level"]) for r in each["results"]] == [("Mara", 2090, 2), ("Kesh", 100, 1)]
    typed = {"key": key(), "to": "roster", "xp": 100, "split": "true"}
    page = club.gm.browser.post(reverse("award-preview", args=[club.id]), typed).text
    assert "1 character will gain a level" in page and "+33 XP, 2,023 in all" in page and "1 XP left over" in page
    club.gm.browser.post(reverse("awards", args=[club.id]), typed | {"reason": "Siege"})
    work()
    assert [standing(club, who)[1] for who in (kesh, mara, wolf)] == [33, 2023, 33]
    assert "too little" in give(1, 400, split=True)["detail"]


def test_a_typed_die_is_given_once_and_a_regained_level_has_the_same(club, player, kesh, give):
    dice = f"characters/{kesh.id}/hit-dice/"
    assert list(player.post(dice, {"level": 2, "dice": {"hit": [7]}}, 400)["fields"]) == ["dice.hit"]
    player.post(dice, {"level": 2, "dice": {"hit": [5]}})
    player.post(dice, {"level": 2, "dice": {"hit": [6]}}, 409)
    player.patch(f"characters/{kesh.id}/", {"sheet": {"hit_dice": {"2": 6}}})
    job = give(8000)
    first = standing(club, kesh)
    take_back(club, job)
    assert standing(club, kesh) == (1, 0, 15)
    give(2000)
    assert standing(club, kesh) == (2, 2000, 20)
    give(6000)
    assert standing(club, kesh) == first
    history = player.get(f"characters/{kesh.id}/experience/")["results"]
    assert [(line["xp"], line["is_paid"]) for line in history] == [(6000, True), (2000, True), (8000, False)]


def test_the_card_waits_for_a_real_die_and_stays_until_dismissed(club, player, kesh, give):
    player.patch(f"characters/{kesh.id}/", {"orders": {"real_dice": True}})
    take_back(club, give(4000))
    give(2000)
    sheet = kesh.get_absolute_url()
    assert standing(club, kesh) == (2, 2000, 15) and "Roll your hit die" in player.browser.get(sheet).text
    die = reverse("character-hit-die", args=[kesh.id])
    assert "not 9" in player.browser.post(die, {"level": 2, "hit": "9"}).text
    player.browser.post(die, {"level": 2, "hit": "4"})
    changes = {c["figure"]: (c["before"], c["after"]) for c in player.get(f"characters/{kesh.id}/level-up/")["changes"]}
    assert (changes["HP"], changes["Parry"]) == (("15", "19"), ("+0", "+2"))
    assert changes["Juggling"][1] == f"{club.read(kesh)['derived']['skills']['Juggling']['chance']}%"
    assert "Kesh has reached level 2" in player.browser.get(sheet).text
    player.browser.post(reverse("level-card-dismiss", args=[kesh.id]))
    assert "Kesh has reached" not in player.browser.get(sheet).text


def test_a_pick_is_learned_at_the_present_level(club, player, give):
    mara = club.character("Mara", plain(occ="Sellsword"), "pc", by=player)
    give(4000)
    assert "Learn it at level 3" in player.browser.get(reverse("character-experience", args=[mara.id])).text
    player.browser.post(reverse("character-pick", args=[mara.id]), {"skill": "Prowl", "kind": "related"})
    assert club.read(mara)["derived"]["skills"]["Prowl"]["degree"] == 1
    player.post(f"characters/{mara.id}/picks/", {"skill": "Prowl", "kind": "related"}, 400)


def test_neither_a_level_nor_the_next_edit_wakes_anybody(club, player, kesh, give):
    tally = kesh.spent
    kesh.profile.wound(tally, 19)
    kesh.tally = tally.dump()
    kesh.save()
    give(2000)
    health = player.patch(f"characters/{kesh.id}/", {"sheet": {"notes": "Zzz"}})["health"]
    assert health["hp"] > 0 and health["status"] == "coma"
    assert player.patch(f"characters/{kesh.id}/", {"sheet": {"max_hp": 30}})["health"]["status"] == "ok"


def test_deeds_are_jotted_and_paid_once(club, kesh, key):
    club.gm.browser.post(reverse("deed-jot", args=[club.id]), {"key": key(), "character": kesh.id, "usual": "3"})
    deed = {"key": key(), "character": str(kesh.id), "reason": "The riddle", "xp": 30}
    for _ in range(2):
        club.gm.post(f"{club.path}deeds/", deed)
    club.gm.delete(f"deeds/{club.gm.post(f'{club.path}deeds/', deed | {'key': key()})['id']}/")
    assert "The riddle" in club.gm.browser.get(reverse("awards", args=[club.id])).text
    for _ in range(2):
        club.gm.browser.post(reverse("deeds-pay", args=[club.id]), {"key": key()})
    work()
    (line,) = club.gm.get(f"characters/{kesh.id}/experience/")["results"]
    assert (line["note"], standing(club, kesh)[1]) == ("Daring · The riddle", 80)


def test_npcs_are_set_up_or_down_to_a_level_and_back(club, kesh, key):
    pup, elder = club.character("Pup"), club.character("Elder", plain(level=9, max_hp=60))
    club.gm.post(f"{club.path}levels/", {"key": key(), "level": 0}, 400)
    club.gm.post(f"{club.path}levels/", {"key": key(), "level": 21}, 400)
    club.gm.post(f"{club.path}levels/", {"key": key(), "level": 5, "characters": [str(kesh.id)]}, 400)
    club.gm.browser.post(reverse("npc-levels", args=[club.id]), {"key": key(), "level": 5, "everybody": "on"})
    work()
    assert [standing(club, who)[:2] for who in (pup, elder, kesh)] == [(5, 15_000), (5, 15_000), (1, 0)]
    assert standing(club, pup)[2] >= 19 and standing(club, elder)[2] <= 56
    take_back(club, {"id": Award.objects.get().id})
    assert (standing(club, pup), standing(club, elder)) == ((1, 0, 15), (9, 60_000, 60))
