"""A figure that is somebody else's stays off the sheet, and one that may be is quoted."""

import pytest

from tests.web.books import BEAST, CLASS, SPELL, TRUCK, read
from tests.web.test_book_text import having, paste

OF_A_SHEET = ("weapons", "armour", "skills", "locations", "resistances", "regeneration", "level", "horror_factor")
OF_A_SHEET += ("strength", "fly_kmh", "seats", "max_mdc", "modifiers")


def figures(club, text):
    found, warnings = read(club, text)
    sheet = found["sheet"]
    return {key: len(sheet[key]) if isinstance(sheet[key], list) else sheet[key] for key in OF_A_SHEET}, warnings


@pytest.mark.parametrize(
    ("block", "passage"),
    [
        (BEAST, "Familiar: a jackdaw. I.Q. 5, Hit Points 6, Prowl 60%. It pecks for 1D4 and is +3 on initiative."),
        (BEAST, "\nRiders\nA herder is a level 2 peasant with soft leather (20 SDC) and a goad that does 1D4 damage."),
        (BEAST, "\nThe blightback of the fens has 1D4x10 MDC and regenerates 1D6 per minute."),
        (BEAST, "Variant: The queen has a Horror Factor of 15, and her sting does 4D6 M.D."),
        (TRUCK, "\nOptional upgrades (not fitted as standard)\nBelly cannon: 4D6x10 M.D., range 1 mile."),
        (TRUCK, "\nThe drone on its roof has 18 M.D.C., flies at 120 mph and mounts a laser good for 1D4 M.D."),
    ],
)
def test_a_passage_about_another_is_only_in_the_notes(club, block, passage):
    plain = block.format("Two", "") if block is TRUCK else block.format("")
    sheet, warnings = figures(club, plain + passage)
    assert sheet == figures(club, plain)[0]
    assert "seems to be about somebody or something else" in warnings
    assert "Not read" not in warnings
    assert passage[-12:] in read(club, plain + passage)[0]["sheet"]["notes"]


@pytest.mark.parametrize(
    "line",
    [
        "Venom: Victims who fail to save (14 or higher) are -4 to strike, parry and dodge.",
        "A grown one can peel open a suit of 60 M.D.C. body armor in under a minute.",
        "Two of them nearly wiped my level 5 group.",
        "A work suit (25 M.D.C.) will not last a minute in its jaws.",
        "The handler is usually a clerk in a padded suit (25 M.D.C.), who opens doors.",
        "See also the Highland Rasper, which is immune to cold.",
    ],
)
def test_what_is_only_mentioned_is_not_had(club, line):
    assert figures(club, BEAST.format(line))[0] == figures(club, BEAST.format(""))[0]


def test_a_paragraph_is_the_subjects_until_it_turns_to_another(club):
    found, warnings = read(
        club, BEAST.format("It is impervious to cold. Its brood has 15 hit points. Fire does half damage.")
    )
    assert [each["kind"] for each in found["sheet"]["resistances"]] == ["cold"]
    assert "“Its brood has 15 hit points" in warnings


def test_a_sentence_about_its_mechanic_does_not_bring_a_machine_to_life(club):
    text = TRUCK.format("Two", "") + "\nThe mechanic who comes with the lease has an I.Q. of 15."
    found = read(club, text)[0]
    assert (found["kind"], found["sheet"]["seats"]) == ("object", 2)


@pytest.mark.parametrize(
    ("passage", "quoted"),
    [
        ("\nEclipse Shape\nM.D.C.: 1,100\nHorror Factor: 18", "Horror Factor: 18"),
        ("Spits 2D6", "Spits 2D6"),
        ("Decoys: Straw doubles have A.R. 5 and 15 S.D.C.", "Decoys"),
    ],
)
def test_a_figure_that_no_label_of_the_sheet_vouches_for_is_quoted(club, passage, quoted):
    assert f"“{quoted}" in read(club, BEAST.format(passage))[1].replace("check ", "")


def test_the_next_block_takes_no_belongings_from_the_last(club):
    text = BEAST.format("\nCarried\nSnub Revolver - 2D6 damage\n") + "Attributes: I.Q. 9, M.E. 10, P.S. 15"
    reply = club.gm.api.post(f"/api/v1/{club.path}imports/", {"text": text}, format="multipart").json()
    assert [len(each["sheet"]["weapons"]) for each in reply["characters"]] == [1, 0]


def test_a_column_too_narrow_for_a_figure_and_its_label(club):
    text = "Toll Imp\nAttributes: I.Q.\n12, M.E. 9, P.S. 8\nM.D.C.: 20\nSkills: Prowl\n54%, Climbing 40%\n"
    sheet = read(club, text + "Weapons: Hand Gun\n(3D6 M.D., 20 shots)")[0]["sheet"]
    assert (sheet["attributes"]["iq"], len(sheet["skills"])) == (12, 2)
    assert having(sheet["weapons"][0], ("name", "damage", "ammo")) == {"name": "Hand Gun", "damage": "3d6", "ammo": 20}


@pytest.mark.parametrize(
    ("prose", "wanted"),
    [
        ("The victim nods off, and any blow that does 1D6 damage ends it.", {"damage": None, "rounds": 8}),
        ("It restores 2D6 hit points. The psychic himself takes 1D4 damage.", {"damage": None, "healing": "2d6"}),
        ("The hound has 45 S.D.C. and three attacks, and its bite does 2D6.", {"damage": None, "armour": 0}),
        ("It does not work on anyone in armor of more than 100 S.D.C.", {"armour": 0}),
    ],
)
def test_a_power_does_only_what_it_does_to_its_target(club, prose, wanted):
    assert having(paste(club, "powers", SPELL.format("60 feet", prose))["results"][0], wanted) == wanted


@pytest.mark.parametrize(
    "text",
    [
        "Tin Veil (10 P.P.E.)\nRange: Self\nDuration: 2 minutes\nCasting it on somebody else costs 20 P.P.E.",
        "Tin Veil\nRange: Self\nDuration: 2 minutes\nP.P.E.: 10 (20 if it is cast on another)",
    ],
)
def test_a_second_cost_is_quoted(club, text):
    reply = paste(club, "powers", text)
    assert reply["results"][0]["cost"] == 10
    assert "Not read: 20" in " ".join(reply["warnings"])


@pytest.mark.parametrize(
    "after",
    [
        "Grave Hound: Each starts with a mastiff that has 24 Hit Points and +3 to strike.",
        "Gains +1 to strike at 5th level.",
        "Flash: The victim is -5 to strike.",
    ],
)
def test_a_class_gains_only_what_it_has_itself_at_first_level(club, after):
    gains = paste(club, "classes", CLASS.format(f"Bonuses: +2 to parry.\n{after}"))["results"][0]["gains"]
    assert {key: value for key, value in gains.items() if value} == {"parry": 2}


def test_a_class_has_its_minimums_under_another_requirement(club):
    text = CLASS.format("Requirements\nAlignment: any\nAttributes: M.E. 14, P.S. 12 or higher.")
    assert paste(club, "classes", text)["results"][0]["minimums"] == {"me": 14, "ps": 12}


def test_a_cell_with_two_values_gives_its_first_and_says_so(club):
    rows = "Zapper | 2D6/6D6 M.D. | 600 ft, 200 ft underwater | 20 shots or 6 bursts\nCosh | 1D6 | Melee | Unlimited"
    reply = paste(club, "weapons", f"Name | Damage | Range | Payload\n{rows}")
    keys = ("damage", "mega", "range_m", "ammo")
    assert [[entry[key] for key in keys] for entry in reply["results"]] == [
        ["2d6", True, 183, 20],
        ["1d6", False, None, None],
    ]
    assert len(reply["warnings"]) == 3
    assert "“2D6/6D6 M.D.” was read as 2D6 M.D." in reply["warnings"][0]


def test_a_cell_that_is_refused_is_quoted(club):
    assert "“far”" in str(paste(club, "weapons", "Name | Damage | Range\nCosh | 1D6 | far", status=400))


def test_an_entry_that_a_thread_quotes_again_counts_once(club):
    reply = paste(club, "powers", SPELL.format("60 feet", "") + SPELL.format("Touch", ""))
    assert [each["range_m"] for each in reply["results"]] == [18]
    assert reply["warnings"] == ["Line 6: “Tin Veil” comes again, and the first counts."]


def test_a_label_that_every_entry_has_names_none(club):
    entry = "{}\nSpoiler:\nRange: 60 feet\nDuration: Instant\nP.P.E.: 9\n\n"
    reply = paste(club, "powers", entry.format("Tin Veil") + entry.format("Salt Ward"))
    assert [each["name"] for each in reply["results"]] == ["Tin Veil", "Salt Ward"]


def test_points_that_follow_an_attribute_raise_no_doubt(club):
    assert read(club, "Fen Rat\n" + BEAST.splitlines()[1] + "\nHit Points: P.E. + 12\nS.D.C.: 9")[1].strip() == ""


def test_a_machine_that_cannot_fly_and_whose_blows_share_a_sentence(club):
    lines = "Running: 50 mph\nFlying: Not possible, but a plane can carry it at 300 mph.\n"
    text = TRUCK.format("Two", lines + "A punch does 2D6 M.D. and a kick does 3D6 M.D.")
    sheet = read(club, text)[0]["sheet"]
    assert (sheet["speed_kmh"], sheet["fly_kmh"]) == (80, None)
    assert {sheet["punch"], *(each["damage"] for each in sheet["weapons"])} == {"2d6", "3d6"}


def test_a_pilot_below_a_machine_is_a_block_of_her_own(club):
    text = TRUCK.format("Two", "") + "\nOda Venn\nHit Points: 24\nS.D.C.: 30"
    reply = club.gm.api.post(f"/api/v1/{club.path}imports/", {"text": text}, format="multipart").json()
    assert [(each["name"], each["health"]["hp"]) for each in reply["characters"]] == [
        ("Marsh Truck", None),
        ("Oda Venn", 24),
    ]


def test_a_spell_that_it_casts_on_others_is_no_armour(club):
    line = "Favorite Spell: Coat of Reeds, which gives whoever it is cast on 110 M.D.C. for ten minutes."
    assert read(club, BEAST.format(line))[0]["sheet"]["armour"] == []


@pytest.mark.parametrize(("told", "reach"), [("800 feet", "bow"), ("40 feet\nPayload: 8", "gun"), ("40 feet", "melee")])
def test_a_staff_shoots_if_it_has_charges_or_reaches_past_any_throw(club, told, reach):
    text = BEAST.format(f"Lantern Staff\nMega-Damage: 3D6 M.D.\nRange: {told}")
    assert read(club, text)[0]["sheet"]["weapons"][0]["reach"] == reach


def test_how_many_a_spell_summons_is_no_damage(club):
    text = SPELL.format("30 feet", "1D4 dead whalers climb out of the ice.")
    assert paste(club, "powers", text)["results"][0]["damage"] is None


def test_a_weapons_other_setting_is_no_weapon(club):
    text = BEAST.format("Weapons:\nTusk Gore: 1D6x10 M.D., or 2D6x10 M.D. from below.")
    assert [each["name"] for each in read(club, text)[0]["sheet"]["weapons"]] == ["Tusk Gore"]


def test_a_comment_below_a_post_is_no_second_creature(club):
    text = "Keel Lamprey\n\nIt is a beast with 90 M.D.C. and an I.Q. of 4.\n\nIt has four attacks per melee.\n\n"
    found = read(club, text + "Anonymous said...\nI ran a queen version with 400 MDC and 6 attacks.")[0]
    assert (found["name"], found["health"]["mdc"]) == ("Keel Lamprey", 90)


def test_dice_of_time_are_no_damage(club):
    text = BEAST.format("Weapons: Spew (3D4 S.D.C.), blinds for 1D4 melees")
    assert [each["name"] for each in read(club, text)[0]["sheet"]["weapons"]] == ["Spew"]


def test_a_line_with_only_dice_of_time_is_no_weapon_for_the_library(club):
    reply = paste(club, "weapons", "Gaff 1D8\nIt stuns for 1D4 melees\n\nNet\nDamage: 1D4 melees\nRange: 9 m")
    assert reply["results"][0]["name"] == "Gaff"
    assert "Line 2: “It stuns for 1D4 melees” was not understood" in " ".join(reply["warnings"])
