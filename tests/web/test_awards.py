"""Awards through the API and the page. `work` stands for the worker, so that a test can stop between two batches."""

import socket

import pytest
from django.db import OperationalError
from django.urls import reverse

from campaigns import jobs, log
from characters.awards import payment, story, tasks
from characters.awards.models import Award
from characters.models import Character
from characters.signals import changed
from config.celery import app
from roundkeeper.sweep import sweep as work
from tests.sheets import plain, veteran


@pytest.fixture
def kesh(club, player):
    return club.character("Kesh", veteran(), "pc", by=player)


@pytest.fixture
def party(club, monkeypatch):
    """Five heroes, who are paid two at a time."""
    monkeypatch.setattr(payment, "BATCH", 2)
    return [club.character(f"Hero {n}", kind="pc") for n in range(5)]


@pytest.fixture
def award(club, key):
    def post(characters, xp, status=202, **body):
        grants = [{"character": str(character.id), "xp": xp} for character in characters]
        return club.gm.post(
            f"{club.path}awards/", {"key": key(), "reason": "The siege", "grants": grants} | body, status
        )

    return post


def xp_of(club, characters):
    return [club.read(character)["derived"]["xp"] for character in characters]


def progress(club, job):
    now = club.gm.get(f"awards/{job['id']}/")
    return now["status"], now["done"], now["total"]


def heard_by(person):
    return [log.tell(entry, person.seat) for entry in log.visible_to(person.seat).reverse()]


def test_an_award_is_queued_and_then_paid(club, kesh, award, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        job = award([kesh], 100)
    assert job["status"] == "queued"
    assert progress(club, job) == ("done", 1, 1)
    assert xp_of(club, [kesh]) == [100]
    assert [listed["id"] for listed in club.gm.get(f"{club.path}awards/")["results"]] == [job["id"]]


def test_a_jump_of_three_levels_shows_the_table_three_hit_dice(club, player, kesh, award):
    job = award([kesh], 8000)
    work()
    earned, levelled = heard_by(player)
    assert (earned.text, levelled.text) == ("Kesh earns 8000 XP: The siege", "Kesh reaches level 4")
    assert [line.text for line in levelled.lines] == [f"Hit die for level {level}" for level in (2, 3, 4)]
    assert club.read(kesh)["health"]["hp"] == 15 + sum(line.roll.total for line in levelled.lines)
    (grant,) = club.gm.get(f"awards/{job['id']}/grants/")["results"]
    assert (grant["name"], grant["level_before"], grant["level"]) == ("Kesh", 1, 4)


def test_a_reversal_leaves_the_character_as_it_was_however_often_it_is_asked_for(club, player, kesh, award):
    award([kesh], 50)
    work()
    before, job = club.read(kesh), award([kesh], 8000)
    for _ in range(2):
        work()
        club.gm.post(f"awards/{job['id']}/reverse/", status=202)
    work()
    after = club.read(kesh)
    assert (after["derived"], after["health"]) == (before["derived"], before["health"])
    assert progress(club, job) == ("reversed", 1, 1)
    assert heard_by(player)[-1].text == "Kesh goes back to level 1"


@pytest.mark.parametrize("batches", [0, 1, 2])
def test_a_reversal_halfway_takes_back_only_what_was_paid(club, party, award, batches):
    award(party, 7)
    work()
    job = award(party, 100)
    for _ in range(batches):
        payment.pay_batch(club.campaign, job["id"])
    assert progress(club, job) == ("running" if batches else "queued", 2 * batches, 5)
    club.gm.post(f"awards/{job['id']}/reverse/", status=202)
    work()
    assert xp_of(club, party) == [7] * 5
    assert progress(club, job) == ("reversed", 5, 5)


def test_a_task_out_of_time_queues_the_rest(club, party, award, monkeypatch):
    job, queued = award(party, 100), []
    monkeypatch.setattr(tasks, "WORK_SECONDS", 0)
    monkeypatch.setattr(jobs, "wake", lambda _task, job_id: queued.append(job_id))
    tasks.pay_award(job["id"])
    assert (progress(club, job), queued) == (("running", 2, 5), [job["id"]])


def test_a_doubled_message_pays_and_logs_nothing_more(club, party, award):
    job = award(party, 100)
    for _ in range(3):
        tasks.pay_award.delay(job["id"])
    assert xp_of(club, party) == [100] * 5
    assert len(heard_by(club.gm)) == 1


@pytest.mark.parametrize(("fault", "status"), [(OperationalError, "running"), (ZeroDivisionError, "failed")])
def test_a_batch_that_breaks_is_rolled_back_and_paid_later(club, party, award, fault, status):
    def break_down(**_):
        raise fault

    job = award(party, 100)
    payment.pay_batch(club.campaign, job["id"])
    changed.connect(break_down)
    try:
        work()
    finally:
        changed.disconnect(break_down)
    assert progress(club, job) == (status, 2, 5)
    assert xp_of(club, party) == [100, 100, 0, 0, 0]
    club.gm.post(f"awards/{job['id']}/resume/", status=202)
    work()
    assert xp_of(club, party) == [100] * 5


def test_a_dead_broker_does_not_fail_the_request(club, kesh, award, django_capture_on_commit_callbacks, caplog):
    with socket.socket() as deaf, pytest.MonkeyPatch.context() as patch:
        deaf.bind(("127.0.0.1", 0))
        patch.setenv("CELERY_BROKER_WRITE_URL", f"redis://127.0.0.1:{deaf.getsockname()[1]}")
        patch.setitem(app.conf, "CELERY_BROKER_TRANSPORT", None)
        patch.setitem(app.conf, "CELERY_TASK_ALWAYS_EAGER", False)
        with django_capture_on_commit_callbacks(execute=True):
            job = award([kesh], 100)
    assert "could not be queued" in caplog.text
    assert progress(club, job) == ("queued", 0, 1)
    work()
    assert xp_of(club, [kesh]) == [100]


def test_an_edit_made_while_an_award_waits_is_kept(club, player, kesh, award):
    award([kesh], 100)
    player.patch(f"characters/{kesh.id}/", {"name": "Kesh the Bold", "sheet": {"max_sdc": 30}})
    work()
    after = club.read(kesh)
    assert (after["name"], after["health"]["sdc"], after["derived"]["xp"]) == ("Kesh the Bold", 30, 100)


def test_the_same_key_is_the_same_award_and_cannot_serve_for_another(club, kesh, award, key):
    once = key()
    assert award([kesh], 100, key=once)["id"] == award([kesh], 100, key=once)["id"]
    award([kesh], 200, key=once, status=409)
    work()
    assert xp_of(club, [kesh]) == [100]


def test_players_hear_nothing_of_an_npcs_award(club, player, kesh, award):
    award([kesh, club.character("The traitor")], 2000)
    work()
    assert [told.text for told in heard_by(player)] == ["Kesh earns 2000 XP: The siege", "Kesh reaches level 2"]
    assert heard_by(club.gm)[-1].text == "The traitor reaches level 2"


def test_a_crowd_is_summed_up_in_the_log(club, player, party, award, monkeypatch):
    monkeypatch.setattr(story, "MOST_NAMED", 4)
    award([*party, club.character("Elder", plain(level=9), "pc"), club.character("The traitor")], 2000)
    work()
    assert [told.text for told in heard_by(player)] == [
        "6 characters earn 12,000 XP in all: The siege",
        "5 characters reach a new level",
    ]


def test_bad_awards_are_refused_whole(club, new_club, kesh, award):
    door = club.character("Door", {"max_sdc": 100}, "object")
    gone = club.character("Gone")
    club.gm.delete(f"characters/{gone.id}/")
    for wrong in (door, gone, new_club().character("Visitor"), kesh):
        assert list(award([kesh, wrong], 100, status=400)["fields"]) == ["grants.1.character"]
    assert list(award([kesh], 0, status=400)["fields"]) == ["grants.0.xp"]
    assert list(award([], 100, status=400)["fields"]) == ["grants"]
    assert "20,000" in award([kesh] * 20_001, 100, status=413)["detail"]
    assert not Award.objects.exists()


def test_a_game_without_xp_has_no_awards(club, kesh, award, monkeypatch):
    monkeypatch.setattr(club.campaign.game, "has_xp", False)
    assert "no experience points" in award([kesh], 100, status=400)["detail"]


def test_awards_are_the_gms_alone(club, player, stranger, kesh, award):
    job = award([kesh], 100)
    for person, status in ((player, 403), (stranger, 404)):
        person.get(f"awards/{job['id']}/", status)
        person.post(f"awards/{job['id']}/reverse/", status=status)
        person.post(f"{club.path}awards/", status=status)
        assert person.browser.get(reverse("awards", args=[club.id])).status_code == status


def test_the_page_ticks_the_party_unless_its_link_says_who(club, kesh):
    wolf, page = club.character("Wolf"), reverse("awards", args=[club.id])
    plain_page = club.gm.browser.get(page).text
    assert f'"{kesh.id}" checked' in plain_page and f'"{wolf.id}">' in plain_page
    linked = club.gm.browser.get(page, {"reason": "The ford", "xp": 75, "character": [wolf.id, "nonsense"]}).text
    assert f'"{wolf.id}" checked' in linked and f'"{kesh.id}">' in linked
    assert 'value="The ford"' in linked and 'value="75"' in linked


def test_the_gm_awards_and_takes_back_from_the_page(club, kesh, key):
    page, browser = reverse("awards", args=[club.id]), club.gm.browser
    typed = {"key": key(), "character": kesh.id, "xp": "2 000", "reason": "<b>Daring</b>"}
    for _double_click in range(2):
        assert browser.post(page, typed).url == page
    work()
    live = browser.get(page, headers={"HX-Target": "awards"}).text
    assert "Reached level 2" in live and "&lt;b&gt;Daring" in live and "<html" not in live
    browser.post(reverse("award-reverse", args=[Award.objects.get().id]))
    work()
    assert "Back to level 1" in browser.get(page).text
    assert Character.objects.get(id=kesh.id).sheet["xp"] == 0


def test_a_mistake_on_the_page_keeps_what_was_typed(club, kesh, key):
    reply = club.gm.browser.post(reverse("awards", args=[club.id]), {"key": key(), "xp": "lots", "reason": "Daring"})
    assert reply.status_code == 400
    assert set(reply.context["form"].errors) == {"character", "xp"}
    assert 'value="Daring"' in reply.text and "Tick at least one character." in reply.text
    assert not Award.objects.exists()


def test_only_the_gms_menu_leads_to_the_page(club, player):
    people, link = reverse("members", args=[club.id]), reverse("awards", args=[club.id])
    assert link in club.gm.browser.get(people).text
    assert link not in player.browser.get(people).text
