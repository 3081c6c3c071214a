"""A book's text and tables, pasted into the library or the import page."""

import re

import pytest

from combat.muster import entrants
from tests.sheets import plain
from tests.web.test_import_page import Page, saved

SPELL = """Ember Lash {}
Range: 60 feet (18.3 m).
Damage: 4D6 M.D. fire.
Duration: Instant.
Saving Throw: Dodge, at 18 or higher.
P.P.E.: Seven

A whip of sparks cracks from the caster's hand.

"""
CLASS = """The Fen Guide O.C.C.
Attribute Requirements: I.Q. 9, P.E. 12 or higher
P.P.E.: 2D4x10, plus 1D6 P.P.E. per level of experience.
O.C.C. Bonuses: +1 on initiative
O.C.C. Skills:
Land Navigation (+15%)
Eel Charming (+10%)
Hand to Hand: Expert
O.C.C. Related Skills: Select five other skills, plus one at levels 3, 6 and nine.
Domestic: Any (+5%)
Military: None.
Wilderness: Any (+10%)
Secondary Skills: Select four.
"""
WALKER = """Heron Walker
Crew: Two.
M.D.C. by Location:
Legs (2) - 90 each
Main Body - 250

Weapon Systems
1. Chin Laser
Mega-Damage: 3D6 M.D.
Range: 1,200 feet
Payload: 40 shots
"""
WOLF = "Ash Wolf\nIQ 1D4, PS 2D6+10\nHit Points: 4D6\nBite: 2D4\n"


def paste(club, table, text, status=201):
    return club.gm.post(f"{club.path}library/{table}/paste/", {"text": text}, status)


def having(entry, wanted):
    return {key: entry[key] for key in wanted}


def test_a_hundred_spells_and_a_caster_who_names_one(club):
    reply = paste(club, "powers", "".join(SPELL.format(chr(65 + n // 26) + chr(97 + n % 26)) for n in range(100)))
    wanted = {"name": "Ember Lash Dv", "cost": 7, "damage": "4d6", "mega": True, "range_m": 18, "dodge_target": 18}
    assert (len(reply["results"]), reply["warnings"], having(reply["results"][-1], wanted)) == (100, [], wanted)
    Page(club).press("preview", text="Name: Ida\nIQ 12\nPPE 40\nSpells: Ember Lash Dv").press("save")
    assert having(club.campaign.characters.get().sheet["powers"][0], wanted) == wanted


@pytest.mark.parametrize(
    ("prose", "wanted", "left"),
    [
        ("Victims are -3 to strike, parry and dodge, and lose one melee attack.", (-3, -1, False), ""),
        ("It gives +2 to all combat rolls, and adds two attacks per melee.", (2, 2, False), ""),
        ("The victim is paralyzed until it ends.", (0, 0, True), ""),
        ("Victims are -4 to strike, and are blind for 1D4 hours.", (0, 0, False), "-4 to strike, 1D4"),
    ],
)
def test_what_a_spell_does_while_it_lasts_is_applied_or_named(club, prose, wanted, left):
    reply = paste(club, "powers", f"Mire\nRange: 60 feet.\nDuration: Two melees.\nP.P.E.: 7\n\n{prose}")
    assert tuple(having(reply["results"][0], ["modifier", "extra_actions", "stuns"]).values()) == wanted
    assert reply["warnings"] == [f"Line 1: in Mire, this is left to the GM: {left}."] * bool(left)


@pytest.mark.parametrize(
    ("more", "punch", "kicks", "warnings"),
    [
        ("Hand to Hand Combat: Punch 1D8 M.D., Kick 3D6 M.D.\nP.S. 40", "1d8", ["3d6"], []),
        (
            (
                "2. Hand to Hand Combat: The pilot can also brawl.\nRestrained Punch: 1D4 M.D.\n"
                "Full Strength Punch: 3D4 M.D.\nPower Punch: 6D4 M.D. (counts as two attacks)\nKick: 2D8 M.D."
            ),
            "3d4",
            ["2d8"],
            [],
        ),
        (
            "Physical Strength: Robot P.S. of 36.",
            "2d6",
            [],
            ["Heron Walker: No punch is given, so P.S. 36 gives 2d6 M.D. for one."],
        ),
    ],
)
def test_a_machine_s_blows(club, more, punch, kicks, warnings):
    reply = paste(club, "machines", WALKER + more)
    sheet = reply["results"][0]["sheet"]
    assert (sheet["punch"], sheet["punch_is_mega"], reply["warnings"]) == (punch, True, warnings)
    assert [weapon["damage"] for weapon in sheet["weapons"][1:]] == kicks


def test_a_terminal_s_colours_are_no_part_of_the_text(club):
    (wolf,) = paste(club, "foes", WOLF.replace("Hit Points:", "\x1b[1;31mHit Points:\x1b[0m"))["results"]
    assert wolf["sheet"]["creature"]["dice"]["max_hp"] == "4d6"


def test_a_class(club):
    reply = paste(club, "classes", CLASS)
    (guide,) = reply["results"]
    wanted = {"name": "Fen Guide", "minimums": {"iq": 9, "pe": 12}, "ppe": "2d4x10", "style": "expert"}
    wanted |= {"skill_bonuses": {"Land Navigation": 15}}
    wanted |= {"categories": [{"name": "Domestic", "bonus": 5}, {"name": "Wilderness", "bonus": 10}]}
    assert having(guide, wanted) == wanted
    assert (guide["each_level"]["ppe"], guide["gains"]["initiative"]) == ("1d6", 1)
    assert [list(row.values()) for row in guide["picks"]] == [[1, 2, 5, 4], [3, 0, 1, 0], [6, 0, 1, 0], [9, 0, 1, 0]]
    assert reply["warnings"] == ["Line 7: the library has no skill “Eel Charming”."]


@pytest.mark.parametrize(
    ("table", "text", "wanted"),
    [
        ("skills", "| Skill | Base | Per level |\n|---|--:|--|\n| Kiting | 30% | +5% |", {"base": 30, "step": 5}),
        ("skills", "Skill\tRating\nKiting\t30%/20%+4%", {"base": 30, "second_base": 20, "step": 4}),
        ("skills", "Kiting. Flying them in a gale.\nBase Skill: 35% +5% per level.", {"name": "Kiting", "base": 35}),
        ("weapons", "Weapon;Mega-Damage;Range\nIon Pistol;2D6;500 ft", {"mega": True, "range_m": 152, "reach": "gun"}),
        ("weapons", "Reed Rifle: 4D6, range 900 ft, 8 shots", {"ammo": 8, "range_m": 274, "proficiency": "Rifles"}),
        ("armour", "Armor,M.D.C.\nRoad Plate,55", {"points": 55, "mega": True}),
        ("armour", "Road Plate: A.R. 14, 55 M.D.C.", {"points": 55, "rating": 14, "partial": True}),
        ("powers", "Power|I.S.P.|Duration\nHush|4|2 minutes", {"pool": "isp", "cost": 4, "rounds": 8}),
    ],
)
def test_tables_and_lines(club, table, text, wanted):
    reply = paste(club, table, text)
    assert ([having(entry, wanted) for entry in reply["results"]], reply["warnings"]) == ([wanted], [])


@pytest.mark.parametrize(
    ("told", "wanted"),
    [
        ("Select five at level one. Two more at level three and one at levels six, nine.", {1: 5, 3: 2, 6: 1, 9: 1}),
        ("Select 3 skills at level one, and one more at levels 3, 7 and 11.", {1: 3, 3: 1, 7: 1, 11: 1}),
        ("Select six, but at least two\nmust be Rogue. Plus two at level 4.\nAll start at level one.", {1: 6, 4: 2}),
        ("Select two from page 300 (+5%).", {1: 2}),
    ],
)
def test_a_class_s_picks(club, told, wanted):
    (scout,) = paste(club, "classes", f"Scout O.C.C.\nSecondary Skills: {told}")["results"]
    assert {row["level"]: row["secondary"] for row in scout["picks"]} == wanted


def test_a_class_s_bonuses_count_or_are_named(club):
    reply = paste(club, "classes", "Scout O.C.C.\nO.C.C. Bonuses: +2D6+10 S.D.C., +1 to P.S., +2 to save vs poison.")
    assert reply["warnings"] == ["Line 2: in Scout, this is left to the GM: +1 to P.S."]
    assert reply["results"][0]["sdc"] == "1d6+2d6+10"
    assert club.read(club.character("Ida", plain(occ="Scout")))["derived"]["saves"]["poison"] == 2


def test_a_pasted_machine_comes_into_a_fight_with_a_pilot_by_one_word_of_its_name(club):
    paste(club, "machines", WALKER.replace("Heron", "Egret") + "Width: 13 feet (4 m)")
    walker, pilot = (entrants(club.campaign, "egret")[0]["foe"], club.campaign.rulebook.library.machines[-1].crew)
    assert (club.campaign.rulebook.library.find("machines", walker).sheet.size_m, pilot) == (4, "suit_trooper")


def test_spells_under_the_headings_of_their_levels(club):
    text = (
        "Level One\nSpark\nDuration: Instant.\nDamage: 2D6\nSaving Throw: Dodge.\nP.P.E.: 4\n"
        "It fills a 15 foot radius.\n"
        "Level Three\nCrust\nDuration: Four melees.\nP.P.E.: 12\nA shell gives 15 M.D.C. per level."
    )
    spark, crust = paste(club, "powers", text)["results"]
    assert (spark["strike_bonus"], spark["radius_m"], "Level" in spark["description"]) == (0, 5, False)
    assert (crust["armour"], crust["per_level"]) == (15, ["armour"])


def test_a_creature_after_a_machine_is_another(club):
    wolf = WOLF.replace("IQ", "Alignment: Diabolic\nIQ")
    Page(club).press("preview", text=f"{WALKER}\n{wolf}").press("save")
    assert saved() == [("Ash Wolf", "npc"), ("Heron Walker", "object")]


def test_a_column_that_has_no_place_is_named(club):
    (warning,) = paste(club, "skills", "Name,Era,Base,Step\nKiting,Any,30,5")["warnings"]
    assert warning.startswith("Left out: Era.")


@pytest.mark.parametrize("table", ["powers", "classes", "foes", "skills", "weapons", "armour"])
def test_prose_is_refused(club, table):
    paste(club, table, "It was a dark night.\nThe rain fell on the old road.", 400)


def test_blocks_go_each_to_their_table(club):
    reply = paste(club, "machines", f"{WALKER}\n-----\n{WOLF}")
    assert [(each["name"], each["sheet"]["seats"]) for each in reply["results"]] == [("Heron Walker", 2)]
    assert reply["warnings"] == ["Ash Wolf belongs in another table, and is left out."]


def test_the_preview_saves_to_the_library(club):
    Page(club).press("preview", text=f"{WALKER}\n-----\n{WOLF}").press("library")
    library = club.campaign.rulebook.library
    assert library.find("machines", "Heron Walker").sheet.weapons[0].range_m == 366
    assert library.find("foes", "Ash Wolf").sheet.creature.dice["max_hp"] == "4d6"
    assert saved() == []


def test_the_preview_marks_what_was_read(club):
    page = Page(club).press("preview", text="Ida\nIQ l2, Luck 7\nSkills: Pro-\nwl 45%\n<b>Sings</b> <script>")
    assert re.findall(r"<mark>(.*?)</mark>", page.reply.text, re.DOTALL) == ["Ida", "IQ l2", "45%"]
    assert "<script>" not in page.reply.text.partition('id="read"')[2].partition("</pre>")[0]


def test_one_of_several_is_corrected(club):
    page = Page(club).press("preview", text="Ada\nIQ 12\nHP 20\n\nBea\nIQ 9\nHP 14").press("", correct="1")
    form = page.form
    form.data.update({"do": "keep"})
    form.type({"sheet-max_hp": "41"})
    page.reply = form.send(page.browser, page.url)
    page.press("save")
    assert {row.name: row.sheet["max_hp"] for row in club.campaign.characters.all()} == {"Ada": 20, "Bea": 41}


@pytest.mark.parametrize(
    ("system", "text", "skill"),
    [
        ("universom", "Nom : Léa\nForce : 12\nMécanique : 46 %", "Mechanics"),
        ("megaverse", "Léa\nQ.I. 9\nEscalade 46 %", "Climbing"),
    ],
)
def test_french_names_find_the_library_s_entries(new_club, system, text, skill):
    club = new_club(system)
    Page(club).press("preview", text=text).press("save")
    assert club.read(club.campaign.characters.get())["derived"]["skills"][skill]["chance"] == 46


@pytest.mark.parametrize(
    ("told", "target", "strike"),
    [
        ("Dodge; the victim must roll an 18 or higher.", 18, None),
        ("None, except a dodge of 18 or higher.", 18, None),
        ("None, but it can be dodged.", None, 0),
        ("Dodge, at -10 within 20 feet.", None, 0),
        ("None. It cannot be dodged.", None, None),
    ],
)
def test_how_a_spell_is_dodged(club, told, target, strike):
    text = f"Spark\nDuration: Instant.\nDamage: 2D6\nSaving Throw: {told}\nP.P.E.: 4"
    (spark,) = paste(club, "powers", text)["results"]
    assert (spark["dodge_target"], spark["strike_bonus"], spark["save"]) == (target, strike, None)
