"""Group checks, and the list of what waits for each person."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.filling import Filling
from tests.sheets import plain
from tests.web.test_archive import archive_of, restore


def scout(club, name, by=None):
    return club.character(name, plain(skills=[{"name": "Eavesdrop", "base": 60}]), kind="pc", by=by)


def results(call):
    return {answer["name"]: answer["result"] for answer in call["answers"]}


def group_checks(club, person):
    return [e for e in person.get(f"{club.path}log/")["results"] if e["text"].startswith("Group check")]


def waiting(person):
    return [question["text"] for question in person.get("me/questions/")["results"]]


def test_answers_gather_in_one_entry_and_answering_twice_rolls_once(club, gm, player, kesh):
    mara, absent = scout(club, "Mara", player), scout(club, "Odo", club.join("absent"))
    call = gm.post(f"{club.path}calls/", {"skill": "eavesdrop", "modifier": -10})
    assert results(call) == {"Kesh": "unskilled", "Mara": "waiting", "Odo": "waiting"}
    assert waiting(player) == ["Group check for Mara: Eavesdrop at −10"]
    assert waiting(gm) == []
    assert "49% to succeed" in player.browser.get(f"/{club.path}").text  # A tie fails.

    path = f"calls/{call['id']}/answers/{mara.id}/"
    refused = player.browser.post(f"/{path}", {"dice": "101"})
    assert refused.status_code == 400
    assert 'value="101"' in refused.text
    assert "Succeeds, 12 against 50" in player.browser.post(f"/{path}", {"dice": "12"}).text
    assert results(player.post(path, {"dice": {"check": [99]}}, 200))["Mara"] == "success"
    assert group_checks(club, player) == []

    gm.post(f"calls/{call['id']}/answers/{absent.id}/", {"dice": {"check": [80]}}, 200)
    [entry] = group_checks(club, player)
    assert entry["text"] == "Group check, Eavesdrop at −10: success for Mara"
    assert entry["details"][0] == "Kesh: Does not have this skill"


def test_a_closed_save_takes_no_late_answer_and_a_cancelled_one_logs_nothing(club, gm, player, kesh):
    page, save = f"/{club.path}calls/new/", club.campaign.rulebook.library.saves[0].id
    form = Filling(gm.browser.get(page).text).type({"subject": f"save:{save}", "target": "14"})
    assert [form.send(gm.browser, page).status_code for _twice in range(2)] == [302, 302]
    [call] = player.get(f"{club.path}calls/")["results"]
    assert results(gm.post(f"calls/{call['id']}/close/", status=200)) == {"Kesh": "unanswered"}
    player.post(f"calls/{call['id']}/answers/{kesh.id}/", status=409)

    gm.delete(f"calls/{gm.post(f'{club.path}calls/', {'save': save, 'target': 14})['id']}/")
    assert len(group_checks(club, player)) == 1
    assert waiting(player) == []


def test_a_secret_check_shows_players_nothing_yet_its_success_counts(new_club, gm):
    club = new_club("universom")
    player = club.join("player")
    player.post(f"{club.path}characters/random/")
    hero = club.campaign.characters.get()
    skill = next(skill for skill in hero.profile.figures.skills(hero.spent) if skill.open)
    call = gm.post(f"{club.path}calls/", {"skill": skill.name, "modifier": 200, "secret": True})

    assert results(call) == {hero.name: "success"}
    assert club.campaign.characters.get().spent[f"successes:{skill.id}"] == 1
    assert len(group_checks(club, gm)) == 1
    assert group_checks(club, player) == player.get(f"{club.path}calls/")["results"] == []
    assert "Group check" not in player.browser.get(f"/{club.path}").text
    player.get(f"calls/{call['id']}/", 404)


def test_the_home_page_lists_what_waits_for_each_person(club, gm, player, kesh, ogre, fight):
    battle = fight(kesh, ogre)
    assert [text.partition(": ")[2] for text in waiting(gm)] == ["begin the next round"]
    battle.begin(Kesh=18, Ogre=3)
    kesh.sheet["hit_dice_due"] = [2]
    kesh.save(update_fields=["sheet"])
    assert waiting(gm) == []
    page = player.browser.get("/").text
    assert "act for Kesh" in page
    assert "Roll a hit die for Kesh" in page


def test_more_fighters_cost_the_list_no_more_queries(club, gm, fight):
    counts = []
    for size in (2, 6):
        fight(*(club.character(f"Foe {size}-{n}") for n in range(size))).begin()
        with CaptureQueriesContext(connection) as queries:
            assert len(waiting(gm)) == len(counts) + 1
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_half_answered_check_carries_on_from_an_archive(club, gm, stranger):
    mara, _odo = scout(club, "Mara"), scout(club, "Odo")
    call = gm.post(f"{club.path}calls/", {"skill": "Eavesdrop"})
    gm.post(f"calls/{call['id']}/answers/{mara.id}/", {"dice": {"check": [12]}}, 200)
    restore(stranger, archive_of(club))
    assert waiting(stranger) == ["Group check for Odo: Eavesdrop"]
    [copy] = stranger.get(f"campaigns/{stranger.user.seats.get().campaign_id}/calls/")["results"]
    assert results(copy) == {"Mara": "success", "Odo": "waiting"}


def test_a_player_puts_a_finished_check_away_for_themselves_alone(club, gm, player, kesh):
    call, other = gm.post(f"{club.path}calls/", {"save": "poison", "target": 12}), club.join("other")
    dismiss = f"/calls/{call['id']}/dismiss/"
    assert dismiss not in player.browser.get(f"/{club.path}").text
    assert dismiss in player.browser.post(f"/calls/{call['id']}/answers/{kesh.id}/").text
    assert "Group check" not in player.browser.post(dismiss).text
    assert f"call-{call['id']}" not in player.browser.get(f"/{club.path}").text
    assert all(f"call-{call['id']}" in person.browser.get(f"/{club.path}").text for person in (gm, other))
