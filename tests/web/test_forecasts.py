import pytest

from campaigns import jobs
from combat.forecasts import tasks
from combat.forecasts.models import Forecast
from rules.forecast import Outlook, play_out
from tests.sheets import arm, plain, veteran


@pytest.fixture
def skirmish(club, fight, kesh):
    return fight(kesh, club.character("Bandit", veteran(weapons=[arm()])))


def finish(gm, job):
    while job["status"] in ("queued", "running"):
        tasks.play_forecast(job["id"])
        job = gm.get(f"forecasts/{job['id']}/")
    return job


def test_batches_in_the_pool_add_up_to_the_same_runs_in_one_go_and_leave_the_fight_alone(gm, skirmish):
    before = skirmish.read()
    job = gm.post(f"{skirmish.path}forecasts/", {"runs": 70, "seed": 7}, 202)
    in_one_go = Outlook(play_out(Forecast.objects.get().snapshot, 7, 0, 70))
    job = finish(gm, job)
    assert (job["status"], job["played"], job["wins"]) == ("done", 70, in_one_go.wins)
    assert [hero["name"] for hero in job["heroes"]] == ["Kesh"]
    assert skirmish.read() == before
    assert "What the heroes risk" in skirmish.page(path="forecast/")


@pytest.mark.parametrize("plays_all", [False, True])
def test_the_pages_stop_once_the_margin_is_within_three_points(gm, club, fight, plays_all):
    giant = club.character("Giant", veteran(max_hp=500, weapons=[arm("Club", "9d6")]), "pc")
    rout = fight(giant, club.character("Rat", plain()))
    gm.browser.post(f"{rout.url}forecast/", {"runs": 200} | ({"plays_all": "on"} if plays_all else {}))
    job = finish(gm, gm.get(f"forecasts/{Forecast.objects.get().id}/"))
    assert (job["status"], job["played"] == 200) == ("done", plays_all)
    assert max(job["margins"].values()) <= 0.03


def test_a_campaign_has_one_forecast_at_a_time_until_it_is_cancelled(gm, skirmish):
    path = f"{skirmish.path}forecasts/"
    assert "runs" in gm.post(path, {"runs": 10_001}, 400)["fields"]
    job = gm.post(path, status=202)
    assert "The ford" in gm.post(path, status=409)["detail"]
    gm.post(f"forecasts/{job['id']}/cancel/", status=200)
    tasks.play_forecast(job["id"])
    assert gm.get(f"forecasts/{job['id']}/").items() >= {"status": "cancelled", "played": 0}.items()
    gm.post(path, status=202)


def test_a_forecast_needs_two_sides(gm, fight, kesh):
    assert "two sides" in gm.post(f"{fight(kesh).path}forecasts/", status=400)["detail"]


def test_the_sweep_wakes_a_forecast_whose_message_was_lost(gm, skirmish, monkeypatch):
    job, woken = gm.post(f"{skirmish.path}forecasts/", status=202), []
    monkeypatch.setattr(jobs, "wake", lambda _task, job_id: woken.append(str(job_id)))
    tasks.wake_forecasts()
    assert woken == [job["id"]]


@pytest.mark.parametrize("system", ["megaverse", "universom"])
def test_the_gm_balances_a_fight_and_adds_the_foes(gm, new_club, system, key):
    club = new_club(system)
    hero = gm.post(f"{club.path}characters/random/", {"kind": "pc"})
    rival = gm.post(f"{club.path}characters/random/", {"kind": "npc"})
    body = {"name": "The ford", "fighters": [{"character": hero["id"], "side": "party"}]}
    fight = gm.post(f"{club.path}encounters/", body)["id"]
    path = f"encounters/{fight}/balances/"
    assert "foe" in gm.post(path, {"foe": "Nobody at all", "risk": 0.5}, 400)["fields"]

    job = finish(gm, gm.post(path, {"foe": rival["name"], "risk": 0.5, "runs": 4, "seed": 1}, 202))
    count = job["balance"]["count"]
    assert count in [row["count"] for row in job["balance"]["tried"]]
    assert f"The nearest is {count}" in gm.browser.get(f"/fights/{fight}/forecast/").text
    gm.browser.post(f"/forecasts/{job['id']}/add/", {"key": key()})
    assert len(gm.get(f"encounters/{fight}/")["fighters"]) == 1 + count
