"""What a fight needs of a book's entry beyond its first dice: bursts, mounts and an automatic dodge."""

from random import Random

import pytest

from rules.megaverse.making.creatures import roll_afresh
from tests.rules.characters import CLASSIC
from tests.web.books import PERSON, TRUCK, doubts, holds, read
from tests.web.test_book_text import paste

GUN = "Rail Gun\nMega-Damage: {}\nRange: 4000 feet\nPayload: {}\n"
BURST = {"damage": "1d4", "burst": 40, "burst_damage": "1d6x10", "ammo": 4000}


@pytest.mark.parametrize(
    "told",
    [
        "A single round does 1D4 M.D. A burst is 40 rounds and inflicts 1D6x10 M.D.",
        "A burst is 40 rounds and inflicts 1D6x10 M.D. A single round does 1D4 M.D.",
        "A burst is 40 rounds and inflicts 1D6x10 M.D.; one round does 1D4 M.D.",
        "A burst is 40 rounds and inflicts 1D6x10 M.D.; one\nround does 1D4 M.D.",
        "1D4 M.D. per single shot, or 1D6x10 M.D. for a pulse of 40 shots.",
        "A burst is 40 rounds and inflicts 1D6x10 M.D.;\none round does 1D4 M.D.",
        "A 40 round burst does 1D6 x 10 M.D. A single\nround does 1D4 M.D.",
        "1D4 M.D. per single shard, or 1D6x10 M.D. per 40 shard burst.",
        "1D6x10 M.D. par impulsion de 40 tirs, ou 1D4 M.D. au coup par coup.",
        "A burst is 40 rounds and inflicts 1D6x10 M.D. A\nsingle round does 1D4 M.D.",
        "1D6x10 M.D. per pulse (40 shots at once), or 1D4 M.D. per single shot.",
        "Une rafale compte 40 projectiles et inflige 1D6x10 M.D. ; un seul inflige 1D4 M.D.",
        "1D4 au coup par coup, ou 1D6x10 en rafale de 40",
        "A burst is 40 rounds and inflicts 1D6x10 M.D.\nOne round does 1D4 M.D.",
        "1D6x10 M.D. per 40 round burst, or 1D4 M.D. per round.",
        "1D4 M.D. au coup par coup, ou 1D6x10 M.D. en rafale de 40.",
    ],
)
def test_a_burst_has_its_own_dice_wherever_it_stands(club, told):
    reply = paste(club, "weapons", GUN.format(told, "4000 round drum, that's 100 bursts."))
    assert (holds(reply["results"][0], BURST), reply["warnings"]) == (BURST, [])


@pytest.mark.parametrize(
    "told",
    [
        "Weapons: Wasp Gun, 2D6 M.D. per shot or 6D6 M.D. per triple pulse, range 550 m, 30 shots",
        "Armes : Fusil laser (2D6 M.D. par tir, 6D6 M.D. par rafale de 3, portée 550 m, 30 coups)",
        "Armes :\nCarabine Guêpe : 2D6 MD par tir ou 6D6 MD par impulsion de trois tirs, portée 550 m, 30 tirs",
    ],
)
def test_a_weapon_on_one_line_has_its_burst(club, told):
    found = read(club, PERSON.format(told))[0]
    wanted = [{"damage": "2d6", "burst": 3, "burst_damage": "6d6", "ammo": 30, "range_m": 550}]
    assert (holds(found["sheet"]["weapons"], wanted), doubts(found)) == (wanted, [])


def test_a_burst_in_a_list_is_its_own_weapons(club):
    told = "Armes : Dague (2D6), Fusil (2D6 M.D. par tir, 6D6 M.D. par rafale de 3, portée 600 m, 30 coups), Pic (1D6)"
    found = read(club, PERSON.format(told))[0]
    wanted = [{"burst": None}, {"burst": 3, "burst_damage": "6d6", "ammo": 30}, {"burst": None}]
    assert (holds(found["sheet"]["weapons"], wanted), doubts(found)) == (wanted, [])


def test_a_payload_is_in_rounds_where_the_single_shot_counts(club):
    reply = paste(club, "weapons", GUN.format("1D4 per round, or 1D6x10 per burst", "900 rounds (30 bursts)"))
    assert reply["results"][0]["ammo"] == 900


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Pop Gun\nDamage: 3D6 S.D.C. for a round; a five round burst does 1D4x10\nS.D.C. Range: 183 m.", {"burst": 5}),
        ("Pop Gun\nCountry: Poland. Damage: 3D6\nApprox. Effective Range: 183 m.", {}),
        ("Pop Gun\nIt is a rugged thing. The balance is good: +1 to strike.\nDamage: 3D6\nRange: 183 m", {}),
        (
            "Pop Gun\nPays : Suisse. Portée pratique : 183 m. Dommages : 3D6 C.D.S.\nAlimentation : 2 000 balles",
            {"ammo": 2000},
        ),
        ("Pop Gun\nDommages : 3D6, rayon d'explosion de 6 m\nPortée : 183 m", {"radius_m": 6}),
        ("Pop Gun\nDommages : 3D6\nRayon de souffle : 6 m\nPortée : 183 m", {"radius_m": 6}),
    ],
)
def test_an_entry_keeps_the_facts_that_follow_an_odd_one(club, text, wanted):
    wanted = [{"name": "Pop Gun", "damage": "3d6", "range_m": 183} | wanted]
    assert holds(paste(club, "weapons", text)["results"], wanted) == wanted


def test_a_radius_under_a_label_that_is_not_known_is_quoted(club):
    reply = paste(club, "weapons", "Pop Gun\nDamage: 3D6\nRange: 183 m\nLethal radius here: 12 m")
    assert "Not read: 12 m" in " ".join(reply["warnings"])


@pytest.mark.parametrize(
    ("told", "wanted"),
    [
        (
            "Hand to Hand Combat: It gets +2 to parry. A full strength punch does 1D4 M.D., and a power punch 2D4.",
            {"punch": "1d4", "lends": {"parry": 2}},
        ),
        ("Punch Damage: 1D4 M.D. on a restrained punch, 2D8 M.D. on a full strength\npunch.", {"punch": "2d8"}),
        ("Punch (full strength) - 2D4 M.D.", {"punch": "2d4"}),
        ("Corps à corps : Coup retenu 1D6 M.D. ; coup de poing à pleine force 3D6 M.D.", {"punch": "3d6"}),
        ("Two extra attacks per melee round at level one, plus those of the pilot.", {"lends": {"actions": 2}}),
        ("Bonuses: +1 to parry. +1 attack per melee at levels 3 and 7.", {"lends": {"actions": 0}}),
        ("Bonus : +2 attaques par round, +1 en parade", {"lends": {"actions": 2}}),
    ],
)
def test_a_machines_blows_and_bonuses_may_share_a_paragraph(club, told, wanted):
    assert holds(read(club, TRUCK.format("One", "") + told)[0]["sheet"], wanted) == wanted


def test_a_designation_below_a_title_is_a_model(club):
    found = read(club, TRUCK.format("One", "Désignation : EM-2"))[0]
    assert (found["name"], found["sheet"]["model"]) == ("Marsh Truck", "EM-2")


def test_experience_may_stand_in_brackets_after_the_level(club):
    assert (
        read(club, PERSON.format("Experience Level: 7th level (54,300 experience points)."))[0]["sheet"]["xp"] == 54300
    )


def test_a_double_pulse_is_a_burst_of_two(club):
    assert paste(club, "weapons", GUN.format("1D6 per shot, 2D6 per double pulse", "20"))["results"][0]["burst"] == 2


@pytest.mark.parametrize("name", ["Howitzer", "Thumper"])
def test_another_kind_of_round_or_the_end_of_a_page_does_not_end_a_weapon(club, name):
    told = (
        f"Weapon Systems\n1. {name}\nRange: 7 miles.\n"
        "Mega-Damage: High Explosive: 2D6x10 M.D. Armor Piercing: 3D6x10 M.D."
        "\n\nWar Machines of the Hills\n156\n\nRate of Fire: Two shots.\nPayload: 36 shells."
    )
    wanted = [{"name": name, "damage": "2d6x10", "ammo": 36, "reach": "gun"}]
    assert holds(read(club, TRUCK.format("One", "") + told)[0]["sheet"]["weapons"], wanted) == wanted


def test_what_a_machine_lends_with_training_is_read_and_doubted(club):
    found, warnings = read(club, TRUCK.format("One", "Bonuses from Elite training: +2 attacks per melee, +1 to parry."))
    wanted = {"actions": 2, "parry": 1}
    assert (holds(found["sheet"]["lends"], wanted), "has a condition" in warnings) == (wanted, True)


def test_a_payload_in_bursts_becomes_shots(club):
    reply = paste(club, "weapons", GUN.format("1D4 per round, 1D6x10 per 40 round burst", "100 bursts"))
    assert holds(reply["results"][0], BURST) == BURST
    assert "“Payload: 100 bursts” was read as" in " ".join(reply["warnings"])


def test_a_burst_that_does_less_than_a_shot_is_doubted(club):
    reply = paste(club, "weapons", GUN.format("1D6x10 per shell, or 1D4 per 40 round burst", "80"))
    assert (reply["results"][0]["burst"], "was read as 1d6x10" in " ".join(reply["warnings"])) == (None, True)


@pytest.mark.parametrize(("place", "mount"), [("Head/Sensor Turret", None), ("Top Turret", None), ("Gun Turret",) * 2])
def test_a_weapon_is_not_mounted_on_a_turret_that_is_elsewhere(club, place, mount):
    text = TRUCK.format("One", "").replace("Main Body", f"{place} - 40\nMain Body")
    found = read(club, f"{text}Weapon Systems:\n1. Belly Laser Turret\nMega-Damage: 2D6\nRange: 2000 feet")[0]
    assert found["sheet"]["weapons"][0]["location"] == mount


@pytest.mark.parametrize(
    ("told", "own"),
    [
        ("Bonuses: +2 to strike, +5 to automatic dodge", 2),
        ("Bonuses: +5 to automatic dodge (the act of dodging does not use up a melee attack)", 2),
        ("Auto-Dodge: +5", 2),
        ("Bonus : +5 en esquive automatique", 2),
        ("Bonuses (in addition to attribute bonuses): +5 to auto dodge", 5),
    ],
)
def test_an_automatic_dodge_has_the_total_that_was_written(club, told, own):
    found = read(club, PERSON.replace("P.P. 11", "P.P. 20").format(told))[0]
    assert (found["sheet"]["auto_dodge"], found["derived"]["bonuses"]["dodge"], doubts(found)) == (own, 3, [])


def test_each_copy_of_a_creature_in_dice_has_the_automatic_dodge_that_was_written():
    text = PERSON.replace("P.P. 11", "P.P. 4D6+8").format("Bonuses: +4 to automatic dodge")
    (found,) = CLASSIC.read_text(text, Random(1))
    figures = CLASSIC.profile(found.sheet, found.kind).figures
    copies = [CLASSIC.profile(roll_afresh(figures, Random(seed)).dump(), found.kind) for seed in range(9)]
    assert len({each.figures.prowess.total for each in copies}) > 1
    assert {each.auto_dodge.total for each in copies} == {4}


@pytest.mark.parametrize(("strike", "is_doubted"), [(1, False), (4, True)])
def test_the_bonuses_beside_a_wp_are_doubted_if_the_library_gives_others(club, strike, is_doubted):
    found = read(club, PERSON.format(f"Level: 2\nSkills: W.P. Sword (+{strike} to strike, +1 to parry)"))[0]
    wanted = ["W.P. Sword gives +1 to strike and +1 to parry here. Not read: +4."]
    assert doubts(found) == wanted * is_doubted


def test_an_attack_that_counts_as_two_is_doubted(club):
    found = read(club, PERSON.format("Weapons: pounce 6D6 M.D. (counts as two attacks), bite 2D6 M.D."))[0]
    assert "counts as two attacks" in " ".join(doubts(found))


@pytest.mark.parametrize(
    ("told", "wanted"),
    [
        ("+3 to save vs magic and poison", [3, 3, 3, 3]),
        ("+3 to save vs magic, +1 vs ritual magic, +2 vs non-lethal poison", [3, 1, 2, 0]),
    ],
)
def test_a_save_is_against_both_kinds_unless_the_text_parts_them(club, told, wanted):
    saves = read(club, PERSON.format(f"Bonuses: {told}"))[0]["derived"]["saves"]
    assert [saves.get(key, 0) for key in ("magic", "ritual", "poison", "lethal_poison")] == wanted


def test_a_machines_paragraph_on_fighting_is_not_called_unread(club):
    told = "Hand to Hand Combat: Rather than use a weapon, the pilot can fight. +2 to strike, +3 to parry."
    found, warnings = read(club, TRUCK.format("One", told))
    assert (found["sheet"]["lends"]["parry"], "not understood" in warnings) == (3, False)


@pytest.mark.parametrize(("label", "is_doubted"), [("Maximum air speed", False), ("Flat out", True)])
def test_a_speed_below_a_label_that_is_not_known_is_doubted(club, label, is_doubted):
    found, warnings = read(club, TRUCK.format("One", f"{label}\n1,150 km/h"))
    assert ("“1,150 km/h” is on the sheet" in warnings, found["sheet"]["fly_kmh"] != 1150) == (is_doubted,) * 2


def test_a_column_that_books_have_and_the_library_lacks_is_left_out_in_few_words(club):
    reply = paste(
        club,
        "weapons",
        "Name\tDamage\tWeight\tRate of Fire\nPop\t1D6\t2 lb\tSingle\nPip\t1D4\t\t\nPup\t1D4\t\t\n\t\tTOTAL\t2 lb",
    )
    assert "Left out: Weight, Rate of Fire. The library does not keep this." in reply["warnings"]


@pytest.mark.parametrize(
    ("row", "name", "count"),
    [
        ("Arms (2) - 40 each", "Arms", 2),
        ("Legs (four): 40", "Legs", 4),
        ("Wheels x6 - 40 each", "Wheels", 6),
        ("Lamps (2; on the roof) - 40 each", "Lamps (on the roof)", 2),
        ("Turret (1) - 40", "Turret", 1),
        ("Cannon (20 mm) - 40", "Cannon (20 mm)", 1),
        ("Legs (4) - 40 (total)", "Legs (4)", 1),
        ("Legs (30) - 40 each", "Legs (30)", 1),
        ("Ramp (called shot) - 40", "Ramp (called shot)", 1),
    ],
)
def test_a_row_of_several_parts_has_their_count(club, row, name, count):
    found, _warnings = read(club, TRUCK.format("One", "") + row)
    wanted = {"name": name, "points": 40, "count": count}
    assert holds(found["sheet"]["locations"][-1], wanted) == wanted


def test_a_sentence_may_count_the_parts(club):
    text = "The Marsh Hopper has a crew of one. Its main body has 200 M.D.C., and its four legs have 40 M.D.C. each."
    assert [(each["name"], each["count"]) for each in read(club, text)[0]["sheet"]["locations"]] == [("Legs", 4)]
