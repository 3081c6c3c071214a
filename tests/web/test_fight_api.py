import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.sheets import arm, plain
from tests.web.fights import figures_in


def test_the_same_key_again_changes_nothing(duel, key):
    wound = {"key": key(), "type": "damage", "fighter": duel.id("Kesh"), "amount": 3}
    assert duel.send(wound) == duel.send(wound)
    assert duel.fighter("Kesh")["health"]["sdc"] == 1


def test_a_retried_answer_succeeds_with_the_present_table(duel, player, key):
    answer = {"key": key(), "type": "pass", "prompt": duel.prompt()}
    duel.send(answer, player)
    duel.answer("pass")
    present = duel.read(player)
    assert duel.send(answer, player) == present


def test_the_same_key_with_another_body_is_a_conflict(duel, key):
    wound = {"key": key(), "type": "damage", "fighter": duel.id("Kesh"), "amount": 3}
    table = duel.send(wound)
    assert "key" in duel.send(wound | {"amount": 4}, status=409)["detail"]
    assert duel.read() == table


def test_a_refused_command_does_not_use_up_its_key(duel, key):
    attack = {"key": key(), "type": "attack", "prompt": duel.prompt(), "target": duel.id("Ogre")}
    table = duel.read()
    assert "21" in duel.send(attack | {"dice": {"strike": [21]}}, status=400)["detail"]
    assert duel.read() == table
    duel.send(attack | {"dice": {"strike": [12]}})
    assert duel.asked() == [("defend", "Ogre")]


@pytest.mark.parametrize("body", [[], {}, {"key": "soon", "type": "end"}])
def test_a_command_needs_a_key(duel, gm, body):
    gm.call("post", f"{duel.path}commands/", body, 400)
    assert duel.read()["status"] == "running"


def test_the_later_of_two_answers_is_told_who_answered(duel, player):
    answer = {"type": "pass", "prompt": duel.prompt()}
    duel.send(answer, player)
    assert duel.send(answer, status=409)["detail"] == "Player has already answered that."
    assert duel.asked() == [("act", "Ogre")]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("one_key", "statuses"), [(False, [200, 409]), (True, [200, 200])])
def test_two_answers_at_the_same_instant_count_once(duel, gm, player, key, one_key, statuses):
    answer, actions = {"type": "pass", "prompt": duel.prompt()}, duel.fighter("Kesh")["actions_left"]
    together = threading.Barrier(2)

    def send(person, own_key):
        together.wait(timeout=10)
        try:
            return person.api.post(f"/api/v1/{duel.path}commands/", answer | {"key": own_key}).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(send, [gm, player], [key()] * 2 if one_key else [key(), key()])) == statuses
    assert duel.fighter("Kesh")["actions_left"] == actions - 1


def test_a_question_reopened_by_an_undo_has_a_new_id(duel):
    answer = {"type": "pass", "prompt": duel.prompt()}
    duel.send(answer)
    duel.undo()
    assert duel.asked() == [("act", "Kesh")]
    assert duel.send(answer, status=409)["detail"] == "That question is no longer open."


def test_only_its_player_and_the_gm_answer_for_a_character(duel, club, player, spectator, stranger):
    for other in (club.join("other"), spectator):
        assert duel.read(other)["prompts"][0]["proposal"] is None
        duel.answer("pass", other, 403)
    duel.answer("pass", stranger, 404)
    duel.send(duel.read(player)["prompts"][0]["proposal"], player)


def test_a_player_neither_plays_the_foe_nor_runs_the_fight(duel, player):
    duel.answer("pass", player)
    table = duel.read()
    duel.answer("pass", player, 403)
    duel.command("damage", "Ogre", player, 403, amount=5)
    duel.command("ready", "Ogre", player, 403, initiative=1)
    duel.command("undo", by=player, status=403, entry=table["log"][-1]["id"])
    duel.command("end", by=player, status=403)
    assert duel.read() == table


def test_a_foes_figures_are_the_gms_alone(duel, player, spectator):
    duel.attack("Ogre")
    assert duel.asked(player) == []
    duel.take_it()
    assert duel.fighter("Ogre")["health"]["sdc"] == 6241
    for viewer in (player, spectator):
        foe = duel.fighter("Ogre", viewer)
        assert (set(foe["health"]), foe["character"]) == ({"status", "word"}, None)
        assert figures_in(json.dumps(duel.read(viewer))) == set()
        assert duel.fighter("Kesh", viewer)["health"]["hp"] == 15


def test_what_befalls_a_hidden_foe_changes_nothing_for_a_player(fight, kesh, ogre, player):
    ambush = fight(kesh, {"character": ogre, "hidden": True}).begin(Kesh=3, Ogre=18)
    seen = ambush.read(player)
    ambush.command("damage", "Ogre", amount=5)
    ambush.undo()
    assert ambush.read(player) == seen
    assert "Ogre" not in json.dumps(seen)


def test_a_draft_is_the_gms_alone_until_it_starts(fight, club, kesh, player):
    draft = fight(kesh, draft=True)
    player.get(draft.path, 404)
    assert player.get(f"{club.path}encounters/")["results"] == []
    draft.command("start")
    assert draft.names(player) == ["Kesh"]


def test_an_edit_reaches_the_fight_and_keeps_the_wounds(duel, kesh, player):
    duel.command("damage", "Kesh", amount=6)
    version = duel.read(player)["version"]
    player.patch(f"characters/{kesh.id}/", {"name": "Kesh the Bold", "sheet": {"max_hp": 20}})
    assert duel.fighter("Kesh the Bold")["health"]["hp"] == 18
    assert duel.read(player)["version"] > version


def test_a_character_deleted_on_its_turn_leaves_the_fight(duel, kesh, player):
    player.delete(f"characters/{kesh.id}/")
    assert (duel.names(), duel.asked()) == (["Ogre"], [("act", "Ogre")])


def test_deleting_the_defender_cancels_the_blow(duel, ogre, gm):
    duel.attack("Ogre")
    gm.delete(f"characters/{ogre.id}/")
    assert duel.asked() == [("act", "Kesh")]
    duel.undo()
    assert duel.names() == ["Kesh"]


def test_an_old_fight_still_shows_a_deleted_character(duel, ogre, gm):
    duel.command("end")
    gm.delete(f"characters/{ogre.id}/")
    assert duel.fighter("Ogre")["character"] is None
    assert "Ogre" in duel.page()


def test_nobody_rests_during_a_fight(duel, club, kesh, gm):
    duel.command("damage", "Kesh", amount=3)
    assert "The ford" in gm.post(f"characters/{kesh.id}/rest/", {"days": 5}, 400)["detail"]
    assert club.read(kesh)["health"]["sdc"] == 1
    duel.command("end")
    assert gm.post(f"characters/{kesh.id}/rest/", {"days": 5}, 200)["health"]["sdc"] == 4


def test_a_character_is_in_one_running_fight_at_most(duel, fight, kesh):
    cause = "Kesh is still fighting in “The ford”."
    assert cause in fight(kesh, status=400).created["detail"]
    assert cause in fight().command("add", character=str(kesh.id), side="party", status=400)["detail"]
    draft = fight(kesh, name="The mill", draft=True)
    assert cause in draft.command("start", status=400)["detail"]
    duel.command("end")
    draft.command("start")
    assert "The mill" in duel.undo(status=400)["detail"]


def test_wounds_stay_on_the_sheet_and_go_into_the_next_fight(duel, fight, club, kesh):
    duel.answer("pass")
    duel.attack("Kesh", damage=[7], weapon="Club").take_it().command("end")
    for health in (club.read(kesh)["health"], fight(kesh).fighter("Kesh")["health"]):
        assert (health["sdc"], health["hp"]) == (0, 12)


def test_the_last_player_in_the_order_ends_the_turn_without_the_gm(fight, kesh, ogre, player):
    duel = fight(kesh, ogre, pace="quick").begin(Kesh=3, Ogre=18)
    for _action in range(duel.fighter("Kesh")["actions"]):
        duel.answer("pass")
        assert duel.asked() == [("act", "Kesh")]
        duel.answer("pass", player)
    assert duel.read(player)["round"] == 2


def test_the_fallen_get_no_turn_and_nothing_hangs_when_nobody_stands(duel):
    duel.command("damage", "Kesh", amount=20)
    assert duel.asked() == [("act", "Ogre")]
    duel.command("pace", pace="quick")
    duel.command("damage", "Ogre", amount=20_000)
    assert duel.begin().asked() == [("round", None)]


def test_everybody_sees_the_same_order_after_a_tie_and_why(fight, club, kesh, gm, player, spectator):
    duel = fight(kesh, club.character("Imp", plain(pp=14, spd=14))).begin(Kesh=9, Imp=9)
    for viewer in (gm, player, spectator):
        assert duel.names(viewer) == ["Imp", "Kesh"]
        why = duel.fighter("Kesh", viewer)["tie"]
        assert why.startswith("Imp goes before Kesh, with the higher")
        assert why in duel.page(viewer)


def test_a_weapon_of_too_many_dice_is_refused_with_the_limit(duel, kesh, player):
    table = duel.read()
    refusal = player.patch(f"characters/{kesh.id}/", {"sheet": {"weapons": [arm(damage="250000d20")]}}, 400)
    assert "100" in refusal["detail"]
    assert duel.read() == table


def test_thirty_fighters_take_as_many_queries_as_two(fight, club, player, ogre):
    def queries(count):
        hero = club.character("Mara", kind="pc", by=player)
        melee = fight(hero, {"character": ogre, "count": count}).begin()
        answer = {"type": "pass", "prompt": melee.prompt()}
        wound = {"do": "damage", "fighter": melee.id("Mara"), "amount": "1"}
        counts = []
        for request in (
            lambda: melee.send(answer),
            lambda: melee.submit(wound),
            melee.page,
            lambda: melee.page(player),
        ):
            with CaptureQueriesContext(connection) as captured:
                request()
            counts.append(len(captured))
        melee.command("end")
        return counts

    assert queries(1) == queries(29)
