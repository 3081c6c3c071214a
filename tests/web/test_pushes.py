"""What a seat is pushed is what it would fetch afresh, and only for as long as it may read it."""

import asyncio
import uuid
from contextlib import ExitStack

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from websockets.exceptions import ConnectionClosed

from accounts.kept import boxes
from campaigns import members
from campaigns.models import Seat
from combat import easel, pushes
from combat.easel import Easel, Reader
from combat.models import Encounter
from combat.pieces import Drawing
from combat.sitting import Sitting
from tests.in_process import serving
from tests.web.pushes import Watcher
from tests.web.test_versions import SHEETS, Evening

pytestmark = pytest.mark.django_db(transaction=True)
STEPS = 40


@pytest.fixture(scope="module")
def host():
    with serving() as host:
        yield host


@pytest.fixture
def watch(host):
    with ExitStack() as stack:
        yield lambda *arguments, **options: Watcher(stack, host, *arguments, **options)


class TalkativeEvening(Evening):
    change_role = Evening.play  # It closes a socket, which is tried below.

    def change_the_subject(self):
        line = self.rng.choice(["Hello", "/r 1d6", "/gr 1d20", f"/w {self.gm.seat} Psst"])
        self.rng.choice(self.players).post(f"{self.club.path}talk/", {"key": str(uuid.uuid4()), "text": line})

    def change_the_cast(self):
        fighter = self.rng.choice([each for each in self.fight.read()["fighters"] if each["kind"] == "npc"])
        self.fight.send({"type": "adjust", "fighter": fighter["id"], "alias": f"Shade{self.rng.randrange(99)}"})


def afflict(fight, who, condition):
    fight.send({"type": "condition", "fighter": fight.id(who), "name": condition})


def afresh(watchers, monkeypatch):
    """With nothing kept from any earlier drawing, so that a stale fragment shows."""
    with monkeypatch.context() as patch:
        patch.setattr("combat.templatetags.pieces.last_drawn", lambda *_key: [])
        patch.setattr("combat.templatetags.pieces.in_stock", lambda *_key: [])
        patch.setattr("campaigns.drawn_log._kept", boxes(1000))
        return [watcher.fetch() for watcher in watchers]


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("system", SHEETS)
def test_in_a_random_fight_each_seat_is_pushed_what_it_would_fetch(new_club, watch, monkeypatch, system, seed):
    evening = TalkativeEvening(new_club(system), system, seed)
    monkeypatch.setattr("combat.sitting.Random", lambda: evening.rng)
    place = evening.fight, evening.club.path
    watchers = [
        watch(who, *place, language=language)
        for who, language in zip(evening.viewers, ["en", "en", "fr", "en"], strict=True)
    ]
    watchers.append(watch(evening.gm, *place, screen=True))
    steps = evening.meddlings + [evening.change_the_subject] * 3
    steps += [evening.play] * (STEPS - len(steps))
    evening.rng.shuffle(steps)
    for step in [*steps, lambda: evening.fight.command("end"), evening.change_name, evening.fight.undo]:
        step()
        for projector in list(pushes._fights.values()):
            asyncio.run_coroutine_threadsafe(at_rest(projector), projector.loop).result(10)
        for watcher, fresh in zip(watchers, afresh(watchers, monkeypatch), strict=True):
            watcher.catch_up(fresh)
    assert all(any("data-same" in push["html"] for push in watcher.pushes) for watcher in watchers)


async def at_rest(projector):
    await asyncio.sleep(0.01)
    await projector.drawing


def test_a_push_holds_only_the_rows_and_the_lines_that_are_new(club, duel, player, watch):
    watcher = watch(player, duel, club.path)
    assert "The fight begins." in watcher.receive()["html"]
    afflict(duel, "Kesh", "Dazed")
    news = watcher.receive()["html"]
    assert ("Kesh: Dazed" in news, "The fight begins." in news, 'class="unit side-1' in news) == (True, False, False)


def test_nothing_is_pushed_of_what_happens_out_of_sight(club, fight, kesh, ogre, player, watch):
    table = fight(kesh, {"character": ogre, "hidden": True})
    gm, watcher = watch(club.gm, table, club.path), watch(player, table, club.path)
    first, _gms = watcher.receive(), gm.receive()
    table.wound("Ogre", 3)
    gm.receive()
    table.wound("Kesh", 3)
    second = watcher.receive()
    assert (second["since"], second["version"]) == (first["version"], first["version"] + 1)


def test_a_draft_and_another_campaigns_fight_are_pushed_as_nothing(new_club, club, fight, kesh, player, watch):
    elsewhere = new_club()
    assert watch(player, fight(kesh, draft=True), club.path).receive()["html"] == ""
    assert watch(club.gm, fight(kesh), elsewhere.path).receive()["html"] == ""


def test_a_demoted_gm_is_cut_off(club, duel, watch):
    second = club.join("second", "gm")
    watcher = watch(second, duel, club.path)
    watcher.receive()
    members.change_role(second.seat, role="player")
    afflict(duel, "Ogre", "Afterwards")
    with pytest.raises(ConnectionClosed):
        watcher.catch_up("whatever comes")
    assert "Afterwards" not in str(watcher.pushes)


def change_password(person):
    person.user.set_password("another one entirely")
    person.user.save(update_fields=["password"])


lost_rights = pytest.mark.parametrize(
    "lose_the_right",
    [
        lambda person: Seat.objects.filter(id=person.seat.id).update(role="player"),
        lambda person: Seat.objects.filter(id=person.seat.id).delete(),
        lambda person: person.browser.post("/logout/"),
        change_password,
    ],
    ids=["demoted", "removed", "logged out", "new password"],
)


@lost_rights
def test_a_socket_that_was_never_dismissed_still_gets_nothing_more(club, duel, watch, lose_the_right):
    second = club.join("second", "gm")
    watcher = watch(second, duel, club.path)
    watcher.receive()
    lose_the_right(second)
    afflict(duel, "Ogre", "Afterwards")
    assert watcher.receive()["html"] == ""


@lost_rights
def test_a_socket_that_was_never_dismissed_answers_nothing_more(club, duel, watch, lose_the_right):
    second = club.join("second", "gm")
    watcher, prompt = watch(second, duel, club.path), duel.prompt()
    watcher.receive()
    lose_the_right(second)
    assert not watcher.answer(do="pass", prompt=prompt)
    assert duel.prompt() == prompt


def test_an_answer_up_the_socket_and_its_post_act_once_between_them(club, duel, player, watch):
    watcher, key, fields = watch(player, duel, club.path), uuid.uuid4().hex, {"do": "pass", "prompt": duel.prompt()}
    assert watcher.answer(key, **fields)
    version = duel.read()["version"]
    assert duel.asked() == [("act", "Ogre")]
    assert player.browser.post(f"{duel.url}command/", fields | {"key": key}).status_code == 302
    assert watcher.answer(key, **fields)
    assert duel.read()["version"] == version


def test_a_socket_answers_only_what_its_seat_could_post(new_club, club, duel, player, watch):
    elsewhere, fields, version = new_club(), {"do": "pass", "prompt": duel.prompt()}, duel.read()["version"]
    assert not watch(club.join("other"), duel, club.path).answer(**fields)
    assert not watch(club.join("guest", "spectator"), duel, club.path).answer(**fields)
    assert not watch(club.gm, duel, club.path, screen=True).answer(**fields)
    assert not watch(elsewhere.gm, duel, elsewhere.path).answer(**fields)
    own = watch(player, duel, club.path)
    assert not own.answer(do="end")
    assert not own.answer(do="attack", prompt=duel.prompt(), modifier="lots")
    assert not own.answer(**{f"f{number}": "" for number in range(1100)})
    assert duel.read()["version"] == version


def test_a_table_that_cannot_be_drawn_is_left_to_be_fetched(club, duel, player, watch, monkeypatch, caplog):
    watcher = watch(player, duel, club.path)
    watcher.receive()
    with monkeypatch.context() as patch:
        patch.setattr(easel, "TablePage", None)
        duel.wound("Kesh", 1)
        assert watcher.receive()["html"] == ""
    duel.wound("Kesh", 1)
    watcher.catch_up(watcher.fetch())
    assert "could not be pushed" in caplog.text


def test_a_slow_socket_holds_up_nobody_and_skips_to_the_latest(club, duel, player, monkeypatch):
    monkeypatch.setattr(pushes.Projector, "redraw", lambda _self: None)
    encounter_id, reader = Encounter.objects.get().id, Reader(player.seat, None, False, "en", "")

    async def play():
        freed, slow, quick = asyncio.Event(), [], []

        async def send_slowly(message):
            slow.append(message["table"]["version"])
            await freed.wait()

        async def send(message):
            quick.append(message["table"]["version"])

        watches = [pushes.Watch(reader, encounter_id, each) for each in (send_slowly, send)]
        for each in watches:
            each.start()
        for version in (1, 2, 3, 4):
            for each in watches:
                each.show(Drawing(version, f"<p>{version}</p>", []))
            await watches[1].sending
        freed.set()
        await watches[0].sending
        for each in watches:
            each.stop()
        return slow, quick

    assert asyncio.run(play()) == ([1, 4], [1, 2, 3, 4])


def test_drawing_for_more_seats_takes_no_more_queries(club, duel):
    seats = [club.gm.seat, *(club.join(f"guest{number}").seat for number in range(8))]

    def count(seats):
        readers, encounter = [Reader(seat, None, False, "en", "") for seat in seats], Encounter.objects.get()
        drawing = Easel(encounter.campaign_id, encounter.id, Sitting(encounter), readers)
        with CaptureQueriesContext(connection) as queries:
            assert all(each.html for each in drawing.draw(readers))
        return len(queries)

    count(seats)
    assert count(seats) == count(seats[:2])
