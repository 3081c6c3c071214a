import json
from importlib import import_module

import pytest
from django.apps import apps
from hypothesis import given
from hypothesis import strategies as st

from combat.deltas import Series
from combat.models import Encounter, Step
from rules.fight.flow import Flow
from tests.sheets import plain, spacer
from tests.web.fights import Fight
from tests.web.test_archive import archive_of, carry_on, restore, tampered

STEPS = 40
keys = st.sampled_from(["a", "b", "0"])
values = st.recursive(
    st.none() | st.integers(0, 2) | keys, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner)
)


@pytest.fixture(params=["megaverse", "universom"])
def brawl(request, new_club):
    """A fight of many steps, with the flow from before each."""
    club = new_club(request.param)
    wolf = club.character("Wolf", plain() if request.param == "megaverse" else spacer())
    fight = Fight(club, {"character": wolf, "count": 12})
    fight.club, fight.flows = club, []
    fighters = [fighter["id"] for fighter in fight.read()["fighters"]]
    for number in range(STEPS):
        fight.flows.append(Encounter.objects.get().flow | {"status": "running"})
        fight.send({"type": "condition", "fighter": fighters[number % 12], "name": f"Dazed {number % 24}"})
    return fight


def stored_bytes(campaign_id):
    return len(json.dumps(list(Step.objects.filter(encounter__campaign=campaign_id).values_list()), default=str))


def flows(campaign_id):
    return [step.flow for step in Step.objects.filter(encounter__campaign=campaign_id).order_by("number")]


def store_whole(brawl):
    """As release 1.0 did."""
    for step, flow in zip(Step.objects.order_by("number"), brawl.flows, strict=True):
        Step.objects.filter(id=step.id).update(stored=flow)


def test_steps_take_a_fraction_of_their_flows_and_each_undoes_whole(brawl):
    assert stored_bytes(brawl.club.id) < len(json.dumps(brawl.flows)) / 2
    for flow in reversed(brawl.flows):
        brawl.undo()
        assert Encounter.objects.get().flow["fighters"] == flow["fighters"]


def test_whole_steps_still_read_and_the_migration_shortens_them(brawl):
    short = stored_bytes(brawl.club.id)
    store_whole(brawl)
    assert flows(brawl.club.id) == brawl.flows

    import_module("combat.migrations.0003_shorten_steps").shorten(apps, None)

    assert (flows(brawl.club.id), stored_bytes(brawl.club.id)) == (brawl.flows, short)


def test_an_archives_steps_come_back_short_however_they_were_stored(brawl, stranger):
    short = archive_of(brawl.club)
    store_whole(brawl)
    for content in (short, archive_of(brawl.club)):
        copy = restore(stranger, content)["id"]
        assert flows(copy) == [Flow.load(flow).dump() for flow in brawl.flows]
        assert stored_bytes(copy) < stored_bytes(brawl.club.id) / 2
    carry_on(brawl, stranger, copy)
    brawl.undo()


@pytest.mark.parametrize("changes", [{"stored": [[["round"], 2]]}, {"stored": {"round": "soon"}}, {"number": 99}])
def test_an_archive_whose_steps_do_not_follow_each_other_is_refused(club, duel, stranger, changes):
    duel.attack("Ogre")
    assert "steps.jsonl" in restore(stranger, tampered(archive_of(club), "steps.jsonl", changes), 400)["detail"]


@given(st.lists(st.dictionaries(keys, values), max_size=6))
def test_any_json_is_read_as_it_was_written(written):
    writer, reader = Series(), Series()
    stored = json.loads(json.dumps([writer.write(each) for each in written]))
    assert [reader.read(each) for each in stored] == written
