"""A value that its own clause denies or limits is never on the sheet in silence."""

import pytest

from tests.web.books import TRUCK, doubts, read

BODY = "Name: Orla Venn\nLevel: 4\nI.Q. 12, M.E. 11, M.A. 9, P.S. 14, P.P. 13, P.E. 12, P.B. 10, Spd 15\n"
POINTS = "Hit Points: 24\nS.D.C.: 31\n"


@pytest.mark.parametrize(
    "told",
    [
        "Armor: Wants a suit of plate (A.R. 16, 100 S.D.C.)",
        "Armor: Reed Mesh (45 M.D.C.), destroyed",
        "Armor (her horse's): barding, 90 S.D.C.",
        "Armor: Reed Mesh, helmet 20 M.D.C.",
        "Armure : ne porte pas sa cuirasse (45 M.D.C.)",
        "Skills to learn: Prowl 45%",
        "Skills: formerly Prowl 45%",
        "Skills: Prowl bonus 15%",
        "Weapons: none (her sword, 2D6, was stolen)",
        "Spells: cannot cast Fire Dart (5)",
        "Alignment: Any but Diabolic",
        "Alignment: Scrupulous/Anarchist",
        "Alignement : se fait passer pour Scrupuleux",
        "Bonuses: loses +2 to parry",
        "Natural Abilities: cannot regenerate 1D6 per melee",
        "Natural Abilities: can make others impervious to fire",
        "Natural Abilities: her cloak is impervious to fire",
        "Natural Abilities: claws do double damage to ice creatures",
    ],
)
def test_what_may_not_be_had_is_quoted(club, told):
    assert "Line 6: “" in (warnings := read(club, BODY + POINTS + told)[1])
    assert "Check that it belongs there" in warnings


@pytest.mark.parametrize(
    "told",
    [
        "Attacks per Melee: 6 when berserk",
        "Attacks per Melee (in armor): 6",
        "Attacks per Melee: one psionic",
        "Attaques par mêlée : 3 par tête",
        "Horror Factor: 14 for a swarm",
        "Wolf form:\nHorror Factor: 14",
        "A.R.: 14 (from her cloak)",
        "P.P.E.: 40 stored in her staff",
        "P.P.E.: 10 per level",
        "I.S.P.: 10 plus M.E.",
        "Bonuses: +2 to strike from behind",
        "Bonuses: +2 to parry bullets",
        "Bonuses: +10% to strike",
        "Bonuses: when enraged +2 to strike",
        "Sword bonuses: +2 to strike",
        "Bonus en furie : +2 pour frapper",
        "Strike (ranged): +4",
        "Horse's Alignment: Anarchist",
        "Weapons: Sword, 4D6 to vampires only",
        "Weapons: Rifle 2D6-4D6",
        "Weapons: Rifle 3D6 M.D., 4 shots left",
        "Skills: Prowl 5% per level",
        "Natural Abilities: regenerates 1D6 per melee while rooted",
        "Natural Abilities: supernatural strength at night",
        "Capacités naturelles : insensible au feu pendant 3 rounds",
    ],
)
def test_what_holds_only_at_times_is_quoted(club, told):
    assert "has a condition" in read(club, BODY + POINTS + told)[1]


@pytest.mark.parametrize(
    "told",
    [
        "Attacks per Melee: three (3)",
        "Attacks: 5 per melee round, with all bonuses",
        "Bonuses, with attributes figured in: +3 to strike, +2 to roll with punch or fall",
        "Bonus : +3 en esquive (tout compris)",
        "P.P.E. (max): 40",
        "Weapons: Stolen derringer (2D6)",
        "Sorts : Pas de givre (8 P.P.E.)",
        "Skills: Prowl 45% (+5% per level)",
        "Alignment: was Scrupulous, now Anarchist",
        "Natural Abilities: regenerates 1D6 per hour, and is impervious to cold",
    ],
)
def test_words_that_only_look_like_a_hedge_raise_no_doubt(club, told):
    warnings = read(club, BODY + POINTS + told)[1]
    assert "has a condition" not in warnings
    assert "belongs there" not in warnings


@pytest.mark.parametrize(
    "told",
    [
        "No supernatural strength.",
        "Pas de force surnaturelle.",
        "Gains 1 attack per melee",
        "Psionic Attacks: 2",
        "Save vs Poison: 8 or better",
    ],
)
def test_what_is_plainly_no_value_of_the_sheet_changes_nothing(club, told):
    plain, found = (read(club, BODY + POINTS + text)[0] for text in ("", told))
    assert found["derived"] == plain["derived"]
    assert found["sheet"]["strength"] == plain["sheet"]["strength"]


@pytest.mark.parametrize("score", ["14+4", "14 (18)", "14 or higher", "14 (with gauntlets)"])
def test_an_attribute_with_more_to_it_is_quoted(club, score):
    assert f"P.S. {score}" in " ".join(doubts(read(club, BODY.replace("P.S. 14", f"P.S. {score}") + POINTS)[0]))


def test_a_top_speed_counts_before_a_cruising_one(club):
    found, _warnings = read(club, TRUCK.format("One", "Running: cruises at 40 mph, tops out at 60 mph"))
    assert found["sheet"]["speed_kmh"] == 97


def test_a_length_or_an_area_is_no_range(club):
    found, _warnings = read(club, f"{BODY}Weapons: Flare Tube 3D6, 4 feet long; Sticky Charge 2D6 to a 12 foot area")
    assert [(each["range_m"], each["radius_m"]) for each in found["sheet"]["weapons"]] == [(None, None), (None, 4)]
