"""What a scanner, a page or a spreadsheet does to a text changes nothing of what is read from it."""

import pytest

from tests.web.books import CLASS, read
from tests.web.test_book_text import paste

WIDOW = (
    "Wick Widow\nI.Q. 11, M.E. 10, M.A. 4, P.S. 31, P.P. 14, P.E. 20, P.B. 3, Spd 11\nM.D.C.: 100\n"
    "Bonuses: +1 to strike, +10 to damage\nSkills: Prowl 80%, Imitate Voices 45%\n"
    "Body Armor: Riding Coat with 38 M.D.C.\n"
)
BARGE = (
    "Name\tIce Barge\nCrew\t2\nTop speed\t70 mph\n\nMDC by location\tMDC\nMain Body\t260\nMast\t45\nRunners (3)\t40\n"
)
COUNTED = ("\t260\nMast\t45\nRunners (3)\t", "\t1\t260\nMast\t1\t45\nRunners\t3\t")


def seen(club, text):
    found = read(club, text)[0]
    rows = [(row["name"], row["points"]) for key in ("armour", "locations") for row in found["sheet"][key]]
    return found["name"], found["derived"], found["health"], found["sheet"]["seats"], rows


@pytest.mark.parametrize(
    ("clean", "marred"),
    [
        (WIDOW, WIDOW.translate(str.maketrans("10I", "lOl"))),
        (WIDOW, WIDOW.replace("38 M.D.C.", "38\nM.D.C.")),
        (WIDOW, f"THE PORTAGE No. 7, Winter 1996            11\n\n{WIDOW}"),
        (WIDOW, f"[NPC] Something for the flooded levels, advice welcome\n\n{WIDOW}"),
        (WIDOW, WIDOW.replace("M.D.C.: 100", "MDC ▸ 100")),
        (WIDOW, f"Obsidian Portal\nHome\nWiki\nItems\nMaps\n\n{WIDOW}"),
        (WIDOW, f"[quote]Sheets up by Friday please, level 1, no more.[/quote]\nSorry for the wait.\n\n{WIDOW}"),
        (WIDOW, WIDOW + "Transportation: Rides in a hearse (140 M.D.C.) with the windows bricked up."),
        (BARGE, BARGE.replace("MDC by location\tMDC", "Location\tQty\tMDC (ea)").replace(*COUNTED)),
        (BARGE, BARGE.partition("\tMDC")[0] + ": Main Body (260), Mast (45), Runners (3; 40 each)."),
        (BARGE, BARGE.replace("\t2\n", "\t2\t\tone on the ropes\n").replace("260", "260\t\trepaired for 900")),
    ],
)
def test_a_block(club, clean, marred):
    assert seen(club, marred) == seen(club, clean)


def test_a_scanned_class_whose_numbers_have_no_digit_left(club):
    text = CLASS.format("Attribute Requirements: l.Q. ll, M.E. lO.").replace("10%", "lO%")
    (calling,) = paste(club, "classes", text)["results"]
    assert calling["minimums"] == {"iq": 11, "me": 10}
    assert sorted(calling["skill_bonuses"].values()) == [5, 10]


def test_a_choice_of_skills_is_no_skill_that_the_library_lacks(club):
    reply = paste(club, "classes", "Clerk O.C.C.\nO.C.C. Skills: Prowl (+5%), two languages of choice (+15%).")
    assert reply["results"][0]["picks"][0]["of_class"] == 3
    assert reply["warnings"] == ["Line 2: in Clerk, this is left to the GM: two languages of choice (+15%)."]


def test_a_wikis_contents_and_foot_are_no_spells(club):
    text = "Contents [hide]\n1 Tin Veil\n\nTin Veil\nRange: Self\nDuration: 1 hour\nP.P.E.: 9\n\n"
    reply = paste(club, "powers", text + 'Retrieved from "Charms"\nCategory: Spell lists')
    assert ([each["name"] for each in reply["results"]], reply["warnings"]) == (["Tin Veil"], [])


def test_a_table_of_spells_of_which_some_do_no_damage(club):
    reply = paste(club, "powers", "Spell\tPPE\tDamage\nLeech Light\t7\t2d4 MD\nPaper Wall\t20\tnone\nHush\t3\t—")
    assert [each["damage"] for each in reply["results"]] == ["2d4", None, None]


@pytest.mark.parametrize(
    "entry",
    [
        "Weapons:\nSnub Revolver, taped under the table. Damage: 3D6 S.D.C. Range: 150 feet. Payload: 6 rounds.",
        "Weapon System\tRange\tDamage\tNotes\nSnub Revolver\t150 ft\t3D6\t6 shots",
        "Snub Revolver\nDmg 3D6 / Rng 150ft / Shots 6",
        "Weapons:\nSnub Revolver (Rng 150' / Dmg 3D6 / Ammo 6)",
        "Snub Revolver\nBelt mounted. Loaded with nails.\nDamage: 3D6\nRange: 150 ft\nAmmo: 6",
        "Weapons:\nSnub Revolver >> dmg 3d6 >> rng 150 ft >> 6 shots",
        (
            "1. Snub Revolver\nPrimary Purpose: Defense.\n\n147\n\nSecondary Purpose: None.\nDamage: 3D6 S.D.C.\n"
            "Range: 150 feet. Rate of\nFire: Single shots. Payload: 6."
        ),
    ],
)
def test_a_weapon(club, entry):
    (weapon,) = read(club, f"{WIDOW}\n{entry}")[0]["sheet"]["weapons"]
    assert [weapon[key] for key in ("name", "damage", "range_m", "ammo")] == ["Snub Revolver", "3d6", 46, 6]


@pytest.mark.parametrize(
    "text",
    [
        "*** Now talking in #game\n<Hob> Tin Veil -- 9 ppe, range 50 ft\n<Hob> Salt Ward -- 8 ppe, range 10 ft",
        "".join(
            f"{name}\nIt hides what it is cast on.\nRelated School\nKnotwork\nEffect Duration\n4 melees\nRange\n"
            f"{feet} ft\nCost\n{cost} P.P.E.\n\n"
            for name, feet, cost in (("Tin Veil", 50, 9), ("Salt Ward", 10, 8))
        ),
    ],
)
def test_two_spells(club, text):
    found = [(each["name"], each["cost"], each["range_m"]) for each in paste(club, "powers", text)["results"]]
    assert found == [("Tin Veil", 9, 15), ("Salt Ward", 8, 3)]


def test_a_class_whose_lists_hang_under_their_labels(club):
    text = (
        "WRECK PICKER O.C.C.\nOCC SKILLS.........: Prowl +25%; Pick Locks +15%; Climbing +10%; Basic\n"
        "                     Mechanics +10%\nOTHER (RELATED)....: Choose 8.\nRogue - any (+5%)\nMilitary ---- none"
    )
    (calling,) = paste(club, "classes", text)["results"]
    assert (len(calling["skill_bonuses"]), calling["picks"][0]["related"]) == (4, 8)
    assert calling["categories"] == [{"name": "Rogue", "bonus": 5}]


def test_two_kinds_of_points_under_one_label(club):
    health = read(club, "Crab\nI.Q. 3, P.S. 14\nHP/SDC: 18/40")[0]["health"]
    assert (health["hp"], health["sdc"]) == (18, 40)


def test_points_with_no_unit_are_those_that_the_block_knows(club):
    health = read(club, "Fire Barge\nCrew: 6\nWhat you can hit (S.D.C.)\nHull (main body) - 1,200")[0]["health"]
    assert (health["sdc"], health["mdc"]) == (1200, None)


@pytest.mark.parametrize(
    "line",
    [
        "Horror Factor -- 12",
        "Horror Factor= 12",
        "Horror Factor » 12",
        "Horror Factor [12]",
        "Horror Factor → twelve",
        "Horror Factor..12",
    ],
)
def test_any_mark_between_a_label_and_its_value(club, line):
    found, warnings = read(club, WIDOW + line)
    assert (found["sheet"]["horror_factor"], "Horror" in warnings) == (12, False)


def test_one_creature_in_one_long_row(club):
    text = "Creature\tMDC\tIQ\tME\tPS\tPP\tAttack 1\nSailback\t340\t4\t12\t42\t15\tJaws 1D6x10 MD"
    found = read(club, text)[0]
    assert (found["name"], found["health"]["mdc"], found["sheet"]["weapons"][0]["name"]) == ("Sailback", 340, "Jaws")


def test_what_a_reply_quotes_or_signs_with_is_not_read(club):
    signature = f"{'_' * 17}\nAlso playing Lirael\nHit Points: 41\nTop\n"
    assert seen(club, f"{WIDOW}{signature}\n[quote]M.D.C.: 100[/quote]\nToo soft.") == seen(club, WIDOW)


@pytest.mark.parametrize(
    "text",
    [
        (
            "Lancer O.C.C.\nYou need P.P. 14.\n\nWhat you learn (O.C.C. skills)\n* Prowl, +20%\n* First Aid\n\n"
            "Electives\nLevel 1: five. Levels 3 and 7: one more each.\n\nYour animal\nA raptor: P.S. 24, Spd 60."
        ),
        (
            "LANCER\n(Occupational Character Class)\nREQUIREMENTS -- P.P. 14+\n"
            "Skills everyone gets -- Prowl +20%, First Aid.\nRelated -- choose five, and one more at 3rd and 7th."
        ),
    ],
)
def test_a_class_under_headings_of_its_own(club, text):
    (calling,) = paste(club, "classes", text)["results"]
    assert (calling["name"].title(), calling["minimums"]) == ("Lancer", {"pp": 14})
    assert calling["skill_bonuses"] == {"Prowl": 20, "First Aid": 0}
    assert [(each["level"], each["related"]) for each in calling["picks"]] == [(1, 5), (3, 1), (7, 1)]


@pytest.mark.parametrize("mark", ["--", " ::", " ~", " //", " ------", " ➜"])
def test_any_mark_after_every_label_of_a_block(club, mark):
    assert seen(club, WIDOW.replace(":", mark)) == seen(club, WIDOW)


@pytest.mark.parametrize("line", ["Attacks Each Melee - Four", "Actions/Rd: 4", "No. of Atks: 4", "[Attacks] 4"])
def test_any_wording_of_the_number_of_attacks(club, line):
    assert read(club, WIDOW + line)[0]["derived"]["actions"] == 4


def test_a_sheet_that_was_saved_with_commas(club):
    rows = "Unit name,Crab Walker,,,\nSeats,2,,,\n,,,,\nLocation,Max MDC,Repair,,\nMain body,310,700,,\n,,,,\n"
    found = read(club, rows + 'Weapon,M.D.,Range (m),Ammo,\nRivet gun,5d6,450,40,"jams, often"')[0]
    assert (found["name"], found["health"]["mdc"]) == ("Crab Walker", 310)
    assert [found["sheet"]["weapons"][0][key] for key in ("mega", "range_m", "ammo")] == [True, 450, 40]


def test_a_table_whose_names_are_in_its_second_column(club):
    text = "Lvl\tSpell\tPPE\tRange\n2\tBiting Rope\t6\t60 ft\n\t\t\t\n\tadd your requests on the other tab\t\t"
    assert [(each["name"], each["cost"]) for each in paste(club, "powers", text)["results"]] == [("Biting Rope", 6)]


def test_a_known_skill_with_no_sign_of_per_cent(club):
    derived = read(club, WIDOW + "\nClimbing 95/90")[0]["derived"]
    assert (derived["skills"]["Climbing"]["chance"], derived["second_chances"]["Climbing"]) == (95, 90)


def test_a_count_that_follows_a_level_is_no_level(club):
    text = CLASS.format(
        "Related: five at level one, and another at 3 and 6.\nSecondary: six at level one, two more at 7."
    )
    picks = paste(club, "classes", text)["results"][0]["picks"]
    counts = [(each["level"], each["related"], each["secondary"]) for each in picks]
    assert counts == [(1, 5, 6), (3, 1, 0), (6, 1, 0), (7, 0, 2)]


def test_the_skills_that_have_no_bonus_in_a_sentence_of_those_that_have(club):
    text = (
        "Breaker O.C.C.\nYou need a P.S. of 18.\nYou get climbing at +15%, pick locks at +20%, first aid at +5%, prowl."
    )
    assert paste(club, "classes", text)["results"][0]["skill_bonuses"]["Prowl"] == 0


@pytest.mark.parametrize(
    "entry",
    [
        "{} ({} P.P.E.)\nLevel two. Range: 50 ft. Duration: Instant. Save: None.\nIt does 3D6 M.D. to one foe.\n\n",
        "[22:07] <GM_Hob> {} -- ppe {}, range 50ft, 3d6 md to a foe like he was dragged by it\n[22:07] <juno> ew\n",
    ],
)
def test_each_spell_keeps_its_name_whatever_stands_below_it(club, entry):
    found = paste(club, "powers", entry.format("Rust Hymn", 7) + entry.format("Shell Volley", 14))["results"]
    assert [(each["name"], each["cost"], each["damage"]) for each in found] == [
        ("Rust Hymn", 7, "3d6"),
        ("Shell Volley", 14, "3d6"),
    ]


def test_the_tabs_of_a_workbook_are_no_row(club):
    rows = "Spell\tPPE\tRange\tDuration\nFoxfire\t3\tSelf\t1 hr\nDry Rot\t9\t90 ft\tInstant\n\nSpells\tRejected"
    assert [each["name"] for each in paste(club, "powers", rows)["results"]] == ["Foxfire", "Dry Rot"]


@pytest.mark.parametrize(
    ("crew", "seats"), [("3 (pilot and two passengers)", 3), ("1 (pilot, plus two passengers)", 3)]
)
def test_brackets_that_say_who_is_aboard(club, crew, seats):
    assert read(club, BARGE.replace("Crew\t2", f"Seats: {crew}"))[0]["sheet"]["seats"] == seats


def test_each_cell_after_a_heading_has_its_own_bonus(club):
    bonuses = read(club, WIDOW + "Total bonuses\tInitiative +4 | Dodge +6")[0]["derived"]["bonuses"]
    assert (bonuses["initiative"], bonuses["dodge"]) == (4, 6)


def test_rows_that_have_only_their_numbers(club):
    reply = paste(club, "powers", "#\tSpell\tPPE\tRange\n1\tLien\t9\t40 ft\n2\t\t\t\n3\t\t\t\nSpells   Prices")
    assert [each["name"] for each in reply["results"]] == ["Lien"]


@pytest.mark.parametrize(
    "line",
    [
        "Weapons: long bite, 4D6 M.D.; sleet spit, 2D8 M.D.",
        "Damage: Long bite does 4D6 M.D. Fangs do 2D8 M.D.",
        "Attacks: Beak, 4D6 M.D., tail strike, 2D8 M.D.",
        "Weapon 1: swivel gun, 4D6 MD\nWeapon 2: mortar, 2D8 MD",
    ],
)
def test_two_weapons(club, line):
    weapons = read(club, f"{WIDOW}\n{line}")[0]["sheet"]["weapons"]
    assert [each["damage"] for each in weapons if "Weapon" not in each["name"]] == ["4d6", "2d8"]


def test_a_row_of_sums_is_no_entry(club):
    rows = "#\tSpell\tPPE\tRange\n1\tLien\t9\t40 ft\n2\tWrit\t4\tSelf\n\n\tavg cost\t6.5\t"
    reply = paste(club, "powers", rows)
    assert [each["name"] for each in reply["results"]] == ["Lien", "Writ"]
    assert "From line 5 on" in reply["warnings"][-1]


def test_a_class_whose_title_comes_twice_and_whose_table_has_skills_with_no_bonus(club):
    text = "Pane Walker OCC\nSkills\n\nPane Walker O.C.C.\nO.C.C. Skills\nProwl\t+5%\nSwimming\tnone"
    (calling,) = paste(club, "classes", text)["results"]
    assert calling["skill_bonuses"] == {"Prowl": 5, "Swimming": 0}


def test_skills_with_no_sign_of_per_cent_under_a_heading_in_words(club):
    skills = read(club, WIDOW + "skills she'll actually roll: swimming 95, pick locks 55")[0]["derived"]["skills"]
    assert (skills["Swimming"]["chance"], skills["Pick Locks"]["chance"]) == (95, 55)
