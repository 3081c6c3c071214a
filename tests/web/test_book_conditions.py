"""A value that its own clause denies or limits is never on the sheet in silence."""

import pytest

from tests.web.books import CLASS, TRUCK, doubts, holds, read
from tests.web.test_book_text import paste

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
        "Weapons: her squire's sword (2D6)",
        "Armes : épée de son écuyer (2D6)",
        "Alignment: Diabolic (sword)",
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
        "Bonuses: +2 to save vs magic illusions",
        "Armor: Reed Mesh (45 M.D.C.), worn only on patrol",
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
        "Attacks per Melee: Four (six at night)",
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


@pytest.mark.parametrize("row", ["Shield (optional)", "Left Arm (damaged)", "Force Field (only when parked)"])
def test_a_location_that_a_machine_may_lack_is_quoted_with_its_own_line(club, row):
    text = TRUCK.format("One", "").replace("Main Body", f"{row} - 40\nMain Body")
    (doubt,) = doubts(read(club, text)[0])
    assert doubt.startswith(f"Line 6: “{row} - 40”")


def test_a_top_speed_counts_before_a_cruising_one(club):
    found, _warnings = read(club, TRUCK.format("One", "Running: cruises at 40 mph, tops out at 60 mph"))
    assert found["sheet"]["speed_kmh"] == 97


def test_a_length_or_an_area_is_no_range(club):
    found, _warnings = read(club, f"{BODY}Weapons: Flare Tube 3D6, 4 feet long; Sticky Charge 2D6 to a 12 foot area")
    assert [(each["range_m"], each["radius_m"]) for each in found["sheet"]["weapons"]] == [(None, None), (None, 4)]


def test_a_condition_is_quoted_by_itself_though_its_line_has_other_warnings(club):
    told = "Natural Abilities: Prowl 70% in swamps (35% elsewhere). Impervious to lasers while in mist form. It swims."
    assert "“Impervious to lasers while in mist form” has a condition" in read(club, BODY + POINTS + told)[1]


@pytest.mark.parametrize(("remark", "is_doubted"), [("Elite training only", True), ("while aboard", False)])
def test_what_a_machine_lends_only_to_some_pilots_is_quoted(club, remark, is_doubted):
    warnings = read(club, TRUCK.format("One", f"Bonuses ({remark}): +2 to strike"))[1]
    assert ("has a condition" in warnings) == is_doubted


def test_what_is_said_to_be_lacking_stays_off_the_sheet(club):
    told = "Skills of Note: Pilot Robots & Power Armor 71%, W.P. Knife. She never learned W.P. Energy Rifle.\n"
    sheet = read(club, f"{BODY}{POINTS}{told}Equipment: rope, no radio")[0]["sheet"]
    names = [each["name"] for key in ("skills", "proficiencies", "gear") for each in sheet[key]]
    assert names == ["Pilot Robots & Power Armor", "Knife", "rope"]


QUILL = {"Range": "90 feet", "Damage": "3D6 M.D.", "Duration": "Instant", "Saving Throw": "None", "P.P.E.": "9"}
VEIL = {"Range": "90 feet", "Duration": "2 melees", "Saving Throw": "None", "P.P.E.": "9"}
RIFLE = {"Mega-Damage": "3D6", "Range": "1600 feet", "Payload": "20 shots"}


def pasted(club, table, facts, more=""):
    text = "Kestrel\n" + "".join(f"{label}: {value}\n" for label, value in facts.items()) + more
    return club.gm.post(f"{club.path}library/{table}/paste/", {"text": text, "preview": True}, status=200)


@pytest.mark.parametrize(
    ("table", "facts", "label", "value"),
    [
        ("powers", QUILL, "Range", "30-90 feet"),
        ("powers", QUILL, "Range", "Self, or 90 feet on a ley line"),
        ("powers", QUILL, "Range", "Touch (90 feet by ritual)"),
        ("powers", QUILL, "Damage", "3D6 M.D. to undead only; the living are unharmed."),
        ("powers", QUILL, "Damage", "absorbs 3D6 M.D."),
        ("powers", QUILL, "P.P.E.", "9 per target"),
        ("powers", QUILL, "Saving Throw", "Standard for undead only"),
        ("powers", VEIL, "Duration", "2 melees to cast"),
        ("weapons", RIFLE, "Mega-Damage", "+3D6"),
        ("weapons", RIFLE, "Range", "500 feet underwater, 1600 feet in air"),
        ("weapons", RIFLE, "Range", "160 feet per P.S. point"),
        ("weapons", RIFLE, "Payload", "2 clips"),
        ("weapons", RIFLE, "Payload", "recharges 4 shots per hour"),
    ],
)
def test_a_fact_that_says_more_than_its_figure_is_quoted(club, table, facts, label, value):
    assert pasted(club, table, facts)["warnings"] == []
    assert f"{label}: {value}" in " ".join(pasted(club, table, facts | {label: value})["warnings"])


@pytest.mark.parametrize(
    "told", ["It does not grant 20 M.D.C. of armor.", "It gives +2 to strike, parry and dodge only at night."]
)
def test_a_powers_effect_that_is_denied_or_limited_is_quoted(club, told):
    assert told in " ".join(pasted(club, "powers", VEIL, told)["warnings"])


def test_a_payload_is_that_of_one_clip(club):
    assert pasted(club, "weapons", RIFLE | {"Payload": "2 clips of 30 shots"})["results"][0]["ammo"] == 30


def test_a_burst_may_give_its_rounds_and_its_dice_in_two_clauses(club):
    told = "A single round does 1D4 M.D.; a burst is 40 rounds and inflicts 1D6x10 M.D."
    facts = RIFLE | {"Mega-Damage": told, "Payload": "4000 round drum, that's 100 bursts."}
    wanted = {"damage": "1d4", "burst": 40, "burst_damage": "1d6x10", "ammo": 4000}
    assert holds(pasted(club, "weapons", facts)["results"][0], wanted) == wanted


def test_a_bonus_of_a_machines_weapon_is_left_to_the_gm(club):
    told = "Weapon Systems:\n1. Laser Turret\nMega-Damage: 2D6\nRange: 2000 feet\nBonuses: +2 to strike."
    assert "left to the GM: +2 to strike" in read(club, TRUCK.format("One", "") + told)[1]


@pytest.mark.parametrize(
    "told",
    [
        "Attribute Requirements: I.Q. 10 or lower",
        "Attribute Requirements: I.Q. 10 or P.E. 12",
        "O.C.C. Bonuses: +2 to strike at night",
        "O.C.C. Related Skills: Select 1D6 skills",
        "Secondary Skills: Select four fewer than usual",
    ],
)
def test_a_limit_on_a_classs_figure_is_quoted(club, told):
    assert told.partition(": ")[2] in " ".join(paste(club, "classes", CLASS.format(told))["warnings"])
