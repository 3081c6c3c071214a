import pytest

from characters import services
from characters.models import Character
from characters.signals import changed
from rules.errors import Refusal
from rules.text import msg
from tests.sheets import arm, plain

PROWL = {"name": "Prowl", "base": 40, "step": 0}


@pytest.fixture
def kesh(club, player):
    return club.character("Kesh", plain(ma=20, pe=18, skills=[PROWL]), kind="pc", by=player)


def log_of(person, club):
    return person.get(f"{club.path}log/")["results"]


def test_a_character_belongs_to_its_player_and_everybody_reads_it(kesh, player, spectator, stranger):
    seen = spectator.get(f"characters/{kesh.id}/")
    assert (seen["owner"], seen["health"]["hp"], seen["derived"]["bonuses"]["trust"]) == (str(player.seat.id), 15, 60)
    assert seen["sheet"]["skills"][0]["name"] == "Prowl"
    spectator.patch(f"characters/{kesh.id}/", {"name": "Mine"}, 403)
    stranger.get(f"characters/{kesh.id}/", 404)


def test_a_player_makes_only_player_characters_and_a_spectator_none(club, player, spectator):
    player.post(f"{club.path}characters/", {"name": "Wolf", "kind": "npc", "sheet": plain()}, 403)
    spectator.post(f"{club.path}characters/", {"name": "Me", "kind": "pc", "sheet": plain()}, 403)
    assert not Character.objects.exists()


def test_an_npc_is_the_gms_until_shared(club, gm, player):
    path = f"characters/{club.character('Wolf').id}/"
    player.get(path, 404)
    assert player.get(f"{club.path}characters/")["results"] == []
    gm.patch(path, {"is_shared": True})
    assert player.get(path)["name"] == "Wolf"


def test_only_a_gm_hands_a_character_over(club, gm, player, spectator, kesh):
    path = f"characters/{kesh.id}/"
    player.patch(path, {"owner": str(gm.seat.id)}, 403)
    gm.patch(path, {"owner": str(spectator.seat.id)}, 400)
    gm.patch(path, {"owner": str(gm.seat.id)})
    player.patch(path, {"name": "Mine"}, 403)


def test_a_full_campaign_has_room_again_after_a_deletion(club, gm, kesh, monkeypatch):
    monkeypatch.setattr(services, "MOST_CHARACTERS", 1)
    assert "at most 1" in gm.post(f"{club.path}characters/random/", status=413)["detail"]
    gm.delete(f"characters/{kesh.id}/")
    gm.get(f"characters/{kesh.id}/", 404)
    gm.post(f"{club.path}characters/random/")


def test_a_random_character_is_named_after_its_player_and_made_once_a_key(club, player, key):
    body = {"key": key()}
    first, again = (player.post(f"{club.path}characters/random/", body) for _ in range(2))
    assert (first["name"], first["warnings"], again["id"]) == ("Player", [], first["id"])


def test_a_broken_rule_is_a_warning_and_too_many_dice_a_refusal(club, gm):
    assert club.read(club.character("Odd", plain(level=3, xp=0)))["warnings"] == ["0 XP is level 1, not 3."]
    body = {"name": "Big", "kind": "npc", "sheet": plain(weapons=[arm(damage="250000d20")])}
    assert gm.post(f"{club.path}characters/", body, 400)["fields"] == {
        "weapons.0.damage": ["A roll takes 1 to 100 dice."]
    }


def test_orders_merge_key_by_key(kesh, player):
    path = f"characters/{kesh.id}/"
    player.patch(path, {"orders": {"defend": "dodge"}})
    player.patch(path, {"name": "Lost", "orders": {"flee": True}}, 400)
    after = player.patch(path, {"orders": {"real_dice": True}})
    assert (after["name"], after["orders"]) == ("Kesh", {"defend": "dodge", "impact": "auto", "real_dice": True})


def test_an_edit_from_a_stale_row_keeps_the_wound(kesh, player):
    Character.objects.update(tally={"counts": {"hp": 5}})
    services.update_character(player.seat, kesh, sheet={"max_hp": 20})
    assert player.get(f"characters/{kesh.id}/")["health"]["hp"] == 15


def test_more_hit_points_wake_a_character(kesh, player):
    Character.objects.update(tally={"counts": {"hp": 16}, "marks": {"status": "coma"}})
    assert player.patch(f"characters/{kesh.id}/", {"sheet": {"max_hp": 20}})["health"]["status"] == "ok"


def test_a_trust_roll_succeeds_against_its_chance_and_the_table_hears(club, kesh, player, spectator):
    outcome = player.post(f"characters/{kesh.id}/checks/", {"skill": "trust", "dice": {"check": [45]}})
    assert (outcome["success"], outcome["target"]) == (True, 60)
    [entry] = log_of(spectator, club)
    assert (entry["text"], entry["typed"]) == ("Kesh succeeds: Trust or intimidate, 45 against 60", True)


def test_the_check_of_an_unshared_npc_is_the_gms_alone(club, gm, player):
    gm.post(f"characters/{club.character('Wolf').id}/checks/", {"save": "magic"})
    assert (len(log_of(gm, club)), log_of(player, club)) == (1, [])


def test_a_check_sent_again_is_the_same_roll(club, kesh, player, key):
    path, body = f"characters/{kesh.id}/checks/", {"skill": "Prowl", "key": key()}
    assert len({player.post(path, body)["total"] for _ in range(4)}) == 1
    player.post(path, body | {"modifier": 5}, 409)
    assert len(log_of(player, club)) == 1


@pytest.mark.parametrize("body", [{}, {"skill": "Flying"}, {"save": "magic", "dice": {"check": [21]}}])
def test_an_impossible_check_is_refused_and_not_logged(club, kesh, player, body):
    player.post(f"characters/{kesh.id}/checks/", body, 400)
    assert log_of(player, club) == []


def test_rest_is_the_gms_to_give(gm, kesh, player):
    Character.objects.update(tally={"counts": {"hp": 8, "sdc": 4}})
    player.post(f"characters/{kesh.id}/rest/", {"days": 2}, 403)
    health = gm.post(f"characters/{kesh.id}/rest/", {"days": 2}, 200)["health"]
    assert (health["hp"], health["sdc"]) == (11, 4)


def test_a_rest_that_a_fight_refuses_leaves_no_trace(club, gm, kesh):
    def fight(needs_peace, **signal):
        if needs_peace:
            raise Refusal(msg("Not now."))

    Character.objects.update(tally={"counts": {"hp": 8}})
    changed.connect(fight)
    try:
        gm.post(f"characters/{kesh.id}/rest/", {"days": 2}, 400)
    finally:
        changed.disconnect(fight)
    assert (club.read(kesh)["health"]["hp"], log_of(gm, club)) == (7, [])
