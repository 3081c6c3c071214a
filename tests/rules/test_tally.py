from hypothesis import given
from hypothesis import strategies as st

from rules.tally import Tally

keys = st.sampled_from(["hp", "sdc", "ammo:bow"])
tallies = st.builds(
    Tally, st.dictionaries(keys, st.integers(1, 50)), st.dictionaries(keys, st.sampled_from(["coma", "dead"]))
)


def test_a_count_never_falls_below_zero_and_nothing_empty_is_kept():
    tally = Tally({"hp": 3}, {"status": "coma"})
    tally.add("hp", -10)
    tally.mark("status", "")
    assert (tally["hp"], tally) == (0, Tally())


def test_no_more_is_given_back_than_was_lost():
    tally = Tally({"hp": 5})
    assert [tally.give_back("hp", 3) for _ in range(3)] == [3, 2, 0]


def test_a_working_copy_leaves_the_stored_tally_alone():
    stored = {"counts": {"hp": 1}, "marks": {}}
    tally = Tally.load(stored)
    tally.copy().add("hp", 5)
    assert tally.dump() == stored
    tally.add("hp", 5)
    assert stored["counts"] == {"hp": 1}
    assert Tally.load({}) == Tally()


@given(tallies, tallies)
def test_taking_back_a_change_restores_what_was_before(before, after):
    change = after.since(before)
    assert bool(change) == (before != after)
    after.take_back(change)
    assert after == before


def test_taking_back_a_blow_leaves_later_changes_alone():
    tally = Tally({"hp": 6, "sdc": 4})
    blow = tally.since(Tally())
    tally.give_back("hp", 4)
    tally.add("sdc", 2)
    tally.mark("curse", "frog")
    tally.take_back(blow)
    assert tally == Tally({"sdc": 2}, {"curse": "frog"})
