from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import D6, D100, Sum, Term, parse
from rules.errors import Refusal
from rules.text import msg


@pytest.mark.parametrize(
    ("typed", "written", "lowest", "highest"),
    [
        ("2d6+3", "2d6+3", 5, 15),
        (" 1D20 ", "1d20", 1, 20),
        ("d%", "d%", 1, 100),
        ("1d8 − 4", "1d8-4", -3, 4),
        ("1D4 × 10", "1d4x10", 10, 40),
        ("2d6-1d4", "2d6-1d4", -2, 11),
        ("+10", "10", 10, 10),
    ],
)
def test_a_formula_is_read_as_people_write_it(typed, written, lowest, highest):
    formula = parse(typed)
    assert (str(formula), formula.lowest, formula.highest) == (written, lowest, highest)
    assert formula.mean == (lowest + highest) / 2


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *[(nonsense, "is not a dice formula") for nonsense in ("", "sword", "2d", "2d6+", "2d6 3", "2d6++1", "٢d٦")],
        ("0d6", "1 to 100 dice"),
        ("60d6+41d4", "1 to 100 dice"),
        ("1d1", "2 to 1000 sides"),
        ("1d1001", "2 to 1000 sides"),
        ("1d6+100001", "at most 100000"),
        ("1d6x100001", "at most 100000"),
        ("1+" * 30 + "1", "at most 60 characters"),
    ],
)
def test_a_bad_formula_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse(typed)


@given(st.from_regex(r"[0-9dD%x+ -]{1,12}", fullmatch=True), st.integers())
def test_whatever_is_typed_is_refused_or_rolls_within_its_range(typed, seed):
    with suppress(Refusal):
        formula = parse(typed)
        assert formula.lowest <= formula.roll(Random(seed)).total <= formula.highest
        assert parse(formula.text) == formula


def test_a_die_shows_every_face_and_no_other():
    rng = Random(1)
    assert {D6.roll(rng).face for _ in range(200)} == {1, 2, 3, 4, 5, 6}


def test_the_same_seed_rolls_the_same_faces():
    assert parse("20d20").roll(Random(7)).faces == parse("20d20").roll(Random(7)).faces


def test_real_dice_count_as_they_fell_and_are_marked_as_typed():
    roll = parse("1d4x10+1d6+1").roll(Random(), Sum(Term(msg("P.S."), 5)), faces=[3, 2])
    assert (roll.total, roll.typed) == (38, True)
    assert not D6.roll(Random()).typed


@pytest.mark.parametrize(
    ("formula", "faces", "cause"),
    [
        (parse("2d6"), [4], "2d6 takes 2 dice, not 1."),
        (D6, [], "1d6 takes 1 die, not 0."),
        (parse("1d6+1d4"), [5, 5], "A d4 shows 1 to 4, not 5."),
        (D100, [0], "A d100 shows 1 to 100, not 0."),
    ],
)
def test_impossible_faces_are_refused_beside_their_field(formula, faces, cause):
    with pytest.raises(Refusal) as refusal:
        formula.verify(faces, "dice.damage")
    assert (str(refusal.value), refusal.value.field) == (cause, "dice.damage")


def test_a_sum_names_only_the_terms_that_count():
    bonus = Sum(Term(msg("P.P."), 2), Term(msg("W.P."), 0))
    longer = bonus.plus(Term(msg("Darkness"), -5))
    assert [(str(label), value) for label, value in longer.terms] == [("P.P.", 2), ("Darkness", -5)]
    assert (bonus.total, longer.total) == (2, -3)
