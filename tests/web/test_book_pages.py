"""What a whole page does to the blocks on it: columns, quotations, titles that run in, and tables in parts."""

import pytest

from tests.web.books import PERSON, doubts, holds, read
from tests.web.test_book_text import paste

LEFT = [
    "Odo Marl",
    "I.Q. 9, M.E. 10, M.A. 8, P.E.",
    "13, P.B. 10",
    "Hit Points: 20",
    "S.D.C.: 15",
    "Level: 4",
    "P.P.E.: 7",
]
WITH_GEAR = [
    "Weapons: Sleeve Laser (1D6 M.D.,",
    "range 200 feet, 5 shots)",
    "Appearance: A stooped and merry",
    "man who smells of smoke and who",
    "never forgets a debt.",
]
WITH_A_TALE = [
    "was once the keeper of a mill. The",
    "farmers of the upper valley leave",
    "out bread for him at harvest, and",
    "in return he keeps the wolves off",
    "their lambs until the spring.",
]
QUOTED = """Sent on 12 May 2002

> Wren Scout Suit
> Crew: One
> M.D.C. by Location:
>   Head -- 55
>   Wings (2) -- 35 each
>   Legs (2) -- 60 each
>   Main Body -- 165
> Weapons: Heel Spurs, 1D8 M.D.

I drew it in 1999,
on page 12 of my notes.
"""


@pytest.mark.parametrize(("right", "weapons"), [(WITH_GEAR, [{"name": "Sleeve Laser", "ammo": 5}]), (WITH_A_TALE, [])])
def test_a_column_of_running_text_is_read_after_the_one_beside_it(club, right, weapons):
    text = "\n".join(f"{left:38}{beside}" for left, beside in zip(LEFT, [*right, "", ""], strict=True))
    wanted = {"name": "Odo Marl", "sheet": {"attributes": {"pe": 13}, "max_hp": 20, "max_sdc": 15, "weapons": weapons}}
    assert holds(read(club, text)[0], wanted) == wanted


def test_a_block_may_be_quoted_in_a_letter_that_has_figures_of_its_own(club):
    assert [each["points"] for each in read(club, QUOTED)[0]["sheet"]["locations"]] == [55, 35, 60]


def test_where_one_quoted_line_counts_the_others_are_checked(club):
    assert "Wings (2) -- 35 each" in read(club, QUOTED + "See table 7.\n" * 4)[1]


def test_what_a_french_post_quotes_is_not_the_creatures(club):
    asked = "Le 17 octobre, Barbichu a écrit :\n> il me faut un monstre pas trop violent, on a 20 PV en moyenne\n\n"
    assert read(club, f"{asked}Rôdeur\nQI 4, EM 6, FP 20\nIl a 31 points de vie en tout.")[0]["sheet"]["max_hp"] == 31


@pytest.mark.parametrize(("lines", "is_doubted"), [("Mentions (4)", True), ("Moth Light (2)\nQuiet Step (5)", False)])
def test_one_name_with_a_number_and_no_heading_may_be_no_power(club, lines, is_doubted):
    assert ("belongs there" in read(club, PERSON.format(f"P.P.E.: 70\n\n{lines}"))[1]) == is_doubted


@pytest.mark.parametrize(
    "titles", ["LE GARAGE DE RAOUL\nBarge blindée « Gabare »", "Gabare\nUne barge de Loire.\nRésumé"]
)
def test_a_title_with_a_rival_is_a_guess(club, titles):
    assert "is a guess" in read(club, f"{titles}\nÉquipage : 2\nMDC : corps principal 260, tourelle 70")[1]


@pytest.mark.parametrize(
    "told", ["rope, 1,500 credits, lamp", "rope, lamp, and 1500 cr.", "rope, lamp and 1,500 credits in cash"]
)
def test_credits_among_gear_are_money(club, told):
    sheet = read(club, PERSON.format(f"Equipment: {told}"))[0]["sheet"]
    assert (sheet["money"], [each["name"] for each in sheet["gear"]]) == (1500, ["rope", "lamp"])


@pytest.mark.parametrize(
    "told",
    [
        "Arme : laser de guidon. Dégâts : 2D6 MD. Portée : 350 m.",
        "Possessions\n* Laser de guidon, dégâts 2D6 MD, portée 350 m",
        "Attaques\nLaser de guidon   2D6 M.D.   350 m",
        "Arme\tLaser de guidon\t2D6 MD, 350 m",
    ],
)
def test_a_french_weapon_has_its_own_name(club, told):
    found = read(club, f"Furet\nPoints de vie : 42\nExpérience : 10\n{told}")[0]
    (weapon,) = found["sheet"]["weapons"]
    assert (weapon["name"].lower(), weapon["damage"], weapon["range_m"]) == ("laser de guidon", "2d6", 350)


@pytest.mark.parametrize("title", ["", "ROBOT RECORD SHEET\n"])
def test_a_machine_with_no_name_of_its_own_goes_by_its_model(club, title):
    found, warnings = read(club, f"{title}Model: Ox-7 Timber Walker\nCrew: 1\nMain Body: 320 M.D.C.")
    assert (found["name"], "is a guess" in warnings) == ("Ox-7 Timber Walker", True)


def test_a_mail_may_break_a_line_with_an_equals_sign(club):
    told = "Bonuses, with everything figured in: +2 on initiative, +4 to strike, +6 to =\nparry, +5 to dodge."
    assert read(club, PERSON.format(told))[0]["derived"]["bonuses"]["parry"] == 6


def test_a_sentence_may_end_in_a_chance(club):
    told = "Natural Abilities: Prowl 65%. Its cry is loud; those within 20 feet are deafened."
    assert read(club, PERSON.format(told))[0]["derived"]["skills"]["Prowl"]["chance"] == 65


@pytest.mark.parametrize(
    ("told", "wanted"),
    [
        (
            "{{Infobox\n| em = 12\n| fp = 21\n| facteur_horreur = 15\n}}",
            {"attributes": {"ps": 21}, "horror_factor": 15},
        ),
        ("Matériel\n- Cape tressée (28 MDC)", {"armour": [{"name": "Cape tressée", "points": 28}]}),
        ("Arme 2\tCloueuse (2D6 MD, portee 60 m)", {"weapons": [{"name": "Cloueuse", "range_m": 60}]}),
        ("PPE : 90\n\nBois (2) : 70 MDC chacun", {"powers": []}),
    ],
)
def test_what_a_french_page_sets_out(club, told, wanted):
    assert holds(read(club, f"Furet\nPoints de vie : 42\nExpérience : 10\n{told}")[0]["sheet"], wanted) == wanted


def test_a_fact_may_fall_to_the_line_below_its_label(club):
    text = "Gull Storm\nRange: 100 feet. Duration:\nOne minute. Saving Throw:\nNone. P.P.E. Cost: 9."
    assert [(each["cost"], each["rounds"]) for each in paste(club, "powers", text)["results"]] == [(9, 4)]


def test_a_table_may_be_copied_with_its_row_numbers_its_total_and_its_tabs(club):
    text = "\tA\tB\tC\tD\n1\tWeapon\tDamage\tShots\tPrice\n2\tPop\t1D6\t5\t9\n3\tBang\t2D6\t6\t8\n"
    text += "4\n5\tTOTAL\t\t\t17\nLoot  Debts"
    assert [each["name"] for each in paste(club, "weapons", text)["results"]] == ["Pop", "Bang"]


def test_a_count_of_limbs_may_begin_a_line(club):
    found = read(club, "Gabare\nÉquipage : 2\nMDC : corps principal 260, tourelle 70, hélices\n(2) 35 chacune.")[0]
    assert ([each["points"] for each in found["sheet"]["locations"]], doubts(found)) == ([70, 35], [])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("TIN HAIL Range: 150 feet. Duration: Instant. P.P.E.: Twenty-\nfive.", "TIN HAIL"),
        ("Spell name\tTin Hail\nRange\t150 feet\nPPE cost\t25\nDuration\tInstant", "Tin Hail"),
        ("GRÊLE À CLOUS (coût : 25 PPE)\nPortée : 46 m\nDurée : immédiate", "GRÊLE À CLOUS"),
        ("▸ GRÊLE À CLOUS — coût : 25 PPE\nportée 46 m | durée instantanée", "GRÊLE À CLOUS"),
    ],
)
def test_a_spells_name_is_parted_from_the_labels_beside_it(club, text, name):
    (power,) = paste(club, "powers", text)["results"]
    assert (power["name"], power["cost"], power["range_m"]) == (name, 25, 46)


def test_both_halves_of_an_entry_that_may_have_been_cut_are_doubted(club):
    warnings = paste(club, "powers", "Tin Veil\nRange: 90 feet\nP.P.E.: 9\nRare Magic\nDuration: 2 melees")["warnings"]
    assert [each.partition(":")[0] for each in warnings if "cut in two" in each] == ["Tin Veil", "Rare Magic"]


def test_a_table_may_give_its_headings_again_under_the_title_of_each_part(club):
    heads = "Name\tDamage\tRange\n"
    text = (
        f"Lasers\n{heads}Glimmer[a]\t2D6 MD\t240 m\n\nFirearms [edit]\n{heads}Yard Gun\t4D6\t45 m\n{heads}Pop\t1D6\t9 m"
    )
    assert [each["name"] for each in paste(club, "weapons", text)["results"]] == ["Glimmer", "Yard Gun", "Pop"]


def test_a_french_class_with_its_related_skills_under_a_longer_heading(club):
    text = (
        "Sonneur (O.C.C.)\nCompétences de classe : Escalade (+10 %).\n"
        "Compétences associées à l'O.C.C. : six au premier niveau, et une autre aux niveaux 4 et 8.\n"
        "Physiques : toutes (+5 %)\nCompétences secondaires : quatre."
    )
    reply = paste(club, "classes", text)
    wanted = {"picks": [{"related": 6}, {"related": 1}, {"related": 1}], "categories": [{"name": "Physical"}]}
    assert (holds(reply["results"][0], wanted), reply["warnings"]) == (wanted, [])


def test_a_class_with_secondary_skills_and_no_related_ones_is_doubted(club):
    text = "Bell Ringer O.C.C.\nO.C.C. Skills: Prowl (+5%)\nSecondary Skills: Select four."
    assert "has no picks at level 1" in " ".join(paste(club, "classes", text)["warnings"])


@pytest.mark.parametrize("foot", ["\nThe Salt Marches    48\n", "\n48    The Salt Marches\n", "\fPage 12"])
def test_the_foot_of_a_page_is_no_location(club, foot):
    text = f"Wren\nCrew: One\nM.D.C. by Location:\n{foot}\nHead - 55\nMain Body - 165"
    assert [each["name"] for each in read(club, text)[0]["sheet"]["locations"]] == ["Head"]


def test_a_name_at_the_top_of_a_page_is_a_guess_if_the_last_page_ended_in_one(club):
    text = "Tin Veil\n\n47\n\nThe Salt Marches\n\nRange: 90 feet\nDuration: 2 melees\nP.P.E.: 9"
    assert "is a guess" in " ".join(paste(club, "powers", text)["warnings"])


def test_french_columns_keep_their_places_though_terms_are_respelt(club):
    left = ["Odon Marle", "Points de vie : 20", "C.D.S. : 15", "Facteur d'horreur : 9", "Niveau : 4"]
    found = read(club, "\n".join(f"{each:38}{beside}" for each, beside in zip(left, WITH_A_TALE, strict=True)))[0]
    wanted = {"name": "Odon Marle", "sheet": {"max_hp": 20, "max_sdc": 15, "horror_factor": 9, "level": 4}}
    assert holds(found, wanted) == wanted


def test_a_french_colon_may_fall_to_the_next_line(club):
    (power,) = paste(club, "powers", "Voile\nPortée\n: 1,6 km\nDurée : 2 rounds\nP.P.E. : 9")["results"]
    assert (power["name"], power["range_m"]) == ("Voile", 1600)


def test_a_page_may_end_in_the_middle_of_a_name(club):
    told = "P.P.E.: 9\nSpells: Ink (6) and Door in the\n\n42 Chapter Three: Lamps\n\nReeds (35)."
    assert read(club, PERSON.format(told))[0]["sheet"]["powers"][1]["name"] == "Door in the Reeds"


def test_a_name_that_begins_like_a_sentence_is_read_in_a_list_and_quoted_out_of_one(club):
    found, warnings = read(club, PERSON.format("P.P.E.: 9\nPorte du lac: 41\nSorts connus\nPorte de brume: 40"))
    assert ([each["cost"] for each in found["sheet"]["powers"]], "Not read: 41" in warnings) == ([40], True)
