"""What was read is held against the text: a figure that is left over is quoted, and a mere remark is folded away."""

import re

import pytest

from tests.filling import Filling
from tests.web.books import BEAST, CLASS, SPELL, TRUCK, doubts, preview, read
from tests.web.test_book_text import paste


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        (TRUCK.format("Two", "Top whack is a ton-up 130 mph, 95 mph with a load."), "95 mph"),
        (TRUCK.format("Two", "Passengers, at a squeeze, number about 14."), "14"),
        (BEAST.format("Weapons: Bog Sword (3D6 damage, range 90 feet)"), "90 feet"),
        (BEAST.format("Note: it has a second, hidden shell worth 45 M.D.C."), "45"),
        (BEAST.format("Combat: Strike +5 | Fend +5"), "+5"),
        (BEAST.format("Natural Abilities: Its touch withers flesh, for 3D8 by the book."), "3D8"),
    ],
)
def test_a_figure_that_no_reader_took_is_quoted(club, text, figures):
    warnings = read(club, text)[1]
    assert figures in warnings
    assert "which is in the notes" not in warnings


@pytest.mark.parametrize(
    "line",
    [
        "Height: 7 feet (2.1 m). Weight: 300 lbs (135 kg). Age: 40",
        "Value: A hide fetches 2D4x100 credits (see page 81).",
        "They hunt in twos, and 2D4 of them may nest in one ruin.",
        "Victims of its stare are -3 to strike for 1D4 minutes.",
        "Weapons: Bog Gun (2D6 M.D., range 1,000 feet (305 m), 12 rounds)",
        "Skills: Prowl (+10%) 50%, W.P. Spear (+1 to strike)",
        "It has the equivalent of Climbing 90%/85%, and little else.",
    ],
)
def test_a_figure_that_was_read_or_is_none_of_the_sheets_raises_no_doubt(club, line):
    assert "Not read" not in read(club, BEAST.format(line))[1]


def test_a_label_that_became_a_weapon_is_quoted(club):
    assert "Note that I.S.P. 4D6" in read(club, BEAST.format("Note that I.S.P. 4D6"))[1]


@pytest.mark.parametrize(
    ("head", "is_a_guess"),
    [("Reed Stalker", False), ("Name: Reed Stalker", False), ("Reed Stalker\nA stalker is shy.\n\nFen Terror", True)],
)
def test_a_name_that_had_a_rival_is_called_a_guess(club, head, is_a_guess):
    assert ("is a guess" in read(club, BEAST.replace("Reed Stalker", head).format(""))[1]) is is_a_guess


def test_a_spell_quotes_what_it_lacks_under_its_own_name(club):
    text = SPELL.format("Self.", "It makes whole again as much as 2D6.") + "ash cloud\nRange: 60 feet\nP.P.E.: 4"
    warnings = paste(club, "powers", text)["warnings"]
    assert "2D6" in warnings[0]
    assert warnings[1].startswith("Tin Veil: Line 7: “Range: 60 feet” gives a second value.")


def test_a_spells_text_may_follow_its_last_fact_on_one_line(club):
    text = "Hot Sleet\nRange: 90 feet\nP.P.E.: 8\nSave: none The caster calls down a hail that does 4D6 M.D. to one foe"
    (spell,) = paste(club, "powers", text)["results"]
    assert (spell["damage"], spell["mega"]) == ("4d6", True)


def test_a_row_of_a_table_quotes_the_dice_that_its_power_lacks(club):
    reply = paste(club, "powers", "Spell\tP.P.E.\tEffect\nBalm\t6\tMakes good 2D6 of any hurt")
    assert reply["warnings"] == ["Balm: Line 2: check “Makes good 2D6 of any hurt”. Not read: 2D6."]


def test_each_of_a_hundred_spells_has_its_warning(club):
    spells = (SPELL.replace("Veil", f"Veil {'abcdefghij'[n // 10]}{'abcdefghij'[n % 10]}") for n in range(100))
    warnings = paste(club, "powers", "\n".join(spell.format("12 paces", "") for spell in spells))["warnings"]
    assert sum("12 paces" in warning for warning in warnings) == 100


@pytest.mark.parametrize(
    ("line", "quoted"),
    [
        ("Nobody gets in with a P.E. short of about ~13, ever.", "13"),
        ("The secondary ones are left to the table.", "secondary ones"),
    ],
)
def test_a_class_quotes_what_it_lacks(club, line, quoted):
    assert quoted in " ".join(paste(club, "classes", CLASS.format(line))["warnings"])


@pytest.mark.parametrize(
    ("told", "bonuses", "count"),
    [
        ("Anything from Communications (+5%), Physical or Rogue.", {"Communication": 5}, 3),
        ("Rogue and Science get +10%; Cowboy and Pilot are off limits.", {"Rogue": 10, "Science": 10}, 14),
        ("Anything but horsemanship or science, military gets +5%.", {"Military": 5}, 14),
        ("Nothing from Medical.", {}, 15),
        ("At least two must be from Physical.", {}, 0),
    ],
)
def test_a_classs_categories_may_be_told_in_a_sentence(club, told, bonuses, count):
    reply = paste(club, "classes", CLASS.format(f"Related Skills: Pick six. {told}"))
    categories = reply["results"][0]["categories"]
    assert ({each["name"]: each["bonus"] for each in categories if each["bonus"]}, len(categories)) == (bonuses, count)
    assert "Not read" not in " ".join(reply["warnings"])


def test_sentences_in_french(club):
    told = "C'est une bête de niveau 3, insensible au feu. Elle dispose de 5 attaques par round, avec +9 en parade."
    found, warnings = read(club, BEAST.format(told))
    sheet, derived = found["sheet"], found["derived"]
    assert (sheet["level"], derived["actions"], derived["bonuses"]["parry"]) == (3, 5, 9)
    assert ([each["kind"] for each in sheet["resistances"]], "Not read" in warnings) == (["fire"], False)


def test_the_librarys_preview_puts_a_warning_under_its_entry(club):
    url = f"/{club.path}library/powers/paste/"
    text = SPELL.replace("Tin", "Ash").format("Self.", "") + SPELL.format("12 paces.", "")
    form = Filling(club.gm.browser.get(url).text)
    form.data["text"] = text
    page = form.send(club.gm.browser, url).text
    assert "1 has a warning to check." in page
    assert "<mark>Tin Veil" in page.partition('id="line-6"')[2]
    assert "left to the GM: 12 paces" in page.partition("<h3>Tin Veil</h3>")[2]


def test_a_block_in_french_with_its_own_initials_and_thousands(club):
    text = (
        "Vouivre\nQ.I. 8, E.M. 14, A.M. 5, F.P. 32 (surnaturelle), P.P. 9, E.P. 22, B.P. 3, Vit. 24\nM.D.C. : 1 200\n"
        "Bonus : +2 à l'initiative, +4 pour toucher, +3 en parade et en esquive\n"
        "Il attaque cinq fois par round. Sa morsure inflige 4D6 M.D., et il régénère 2D6 M.D.C. par minute."
    )
    found, warnings = read(club, text)
    sheet, derived = found["sheet"], found["derived"]
    assert list(sheet["attributes"].values()) == [8, 14, 5, 32, 9, 22, 3, 24]
    assert (sheet["max_mdc"], sheet["strength"], sheet["regeneration"]["dice"]) == (1200, "supernatural", "2d6")
    assert [derived["bonuses"][key] for key in ("initiative", "strike", "parry", "dodge")] == [2, 4, 3, 3]
    assert (derived["actions"], [each["name"] for each in sheet["weapons"]]) == (5, ["Morsure"])
    assert "check “" not in warnings


def test_a_spell_in_french(club):
    text = "Torpeur\nPortée : 18 mètres\nDurée : 3 rounds\nCoût : douze P.P.E.\n"
    text += "La victime perd une attaque et subit -2 pour toucher, parer et esquiver."
    (spell,) = paste(club, "powers", text)["results"]
    assert [spell[key] for key in ("cost", "modifier", "extra_actions")] == [12, -2, -1]


def test_a_spell_in_one_sentence_is_no_part_of_the_entry_above(club):
    told = "Drowning Word costs 35 P.P.E. and does 5D6 damage to one victim within 50 feet.\n\n"
    text = SPELL.format("Self.", "") + told + SPELL.replace("Tin", "Ash").format("Self.", "").replace("P.P.E.: 9", "")
    found = [(each["name"], each["damage"]) for each in paste(club, "powers", text)["results"]]
    assert found == [("Tin Veil", None), ("Drowning Word", "5d6"), ("Ash Veil", None)]


def test_a_class_leaves_its_spells_and_its_later_bonuses_to_the_gm(club):
    told = "Bonuses: +1 to save vs magic at levels 3 and 7, +1 to parry at levels 1 and 5\nSpell Knowledge: Ember Dart"
    reply = paste(club, "classes", CLASS.format(told))
    assert (reply["results"][0]["saves"], reply["results"][0]["gains"]["parry"]) == ({}, 1)
    assert "left to the GM: Ember Dart." in reply["warnings"][-1]


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("Attacks per Melee: Four on the ground, five in the air.", "Not read: five."),
        ("Psionics: Mind Melt, Far Talk", "“Far Talk” has no cost"),
    ],
)
def test_a_second_count_and_an_unknown_power_are_no_mere_remarks(club, line, warning):
    assert warning in read(club, BEAST.format(line))[1]


def test_two_figures_side_by_side_are_no_thousands(club):
    assert read(club, "Ida\nIQ 9\nSpd: 15 300 yards a minute")[0]["sheet"]["attributes"]["spd"] == 15


@pytest.mark.parametrize(
    "lines",
    ["Hit Points: 20\nM.D.C.: 38", "She never takes off that old vest, whatever the weather.\nM.D.C.: 38"],
    ids=["hp", "named"],
)
def test_points_that_may_be_an_armours_are_warned_of(club, lines):
    assert "“M.D.C.: 38” was read as the body’s own" in read(club, f"Ida\nIQ 9, PS 12\n{lines}")[1]


def test_what_is_worn_has_its_own_points(club):
    found, warnings = read(club, "Ida\nIQ 9, PS 12\nHit Points: 20\nWorn: Dock Rig\n• M.D.C.: 38")
    assert (found["sheet"]["max_mdc"], [each["points"] for each in found["sheet"]["armour"]]) == (None, [38])
    assert "body’s" not in warnings


def test_a_table_of_weapons_as_a_wiki_has_it_and_a_browser_sends_it(club):
    rows = [
        "| Weapon | Damage | Portée | Payload | W.P. | Cost |",
        "|---|---|---|---|---|---|",
        "| Zed Laser Pistol | 2D4 M.D. | 800 ft | 40 bursts | Energy Pistol | 11,000 cr |",
        "| Old Faithful | 4D6 | 4 m | - | Rifles | 1.2 million |",
    ]
    found = paste(club, "weapons", "\r\n".join(rows))["results"]
    told = [[each[key] for key in ("reach", "range_m", "ammo", "price")] for each in found]
    assert told == [["gun", 244, 40, 11_000], ["gun", 4, None, 1_200_000]]


def test_the_librarys_preview_gives_a_foes_totals_and_dice(club):
    url = f"/{club.path}library/foes/paste/"
    form = Filling(club.gm.browser.get(url).text)
    form.data["text"] = BEAST.replace("90", "2D4x10").format("Bonuses: +9 to dodge\nImmune to: fire, cold")
    facts = dict(re.findall(r"<dt>(.*?)</dt>\s*<dd>(.*?)</dd>", form.send(club.gm.browser, url).text, re.DOTALL))
    assert (facts["Dodge"].strip(), facts["Rolled for each copy"].split()) == ("+9", ["M.D.C.", "2d4x10"])
    assert "fire ×0\ncold ×0" in facts["Resistances"]


def test_a_being_with_hit_points_is_not_the_creature_above_it(club):
    text = BEAST.format("") + "Maëlle la Rousse\nPoints de vie : 28\nSon fusil inflige 3D6 M.D., 20 coups"
    stalker, maelle = (each["sheet"] for each in paste(club, "foes", text)["results"])
    assert (stalker["weapons"], maelle["max_hp"], maelle["weapons"][0]["ammo"]) == ([], 28, 20)


def test_a_class_under_french_headings(club):
    text = (
        "Passeur (O.C.C.)\nAttributs requis : Q.I. 10\nCompétences de classe : Prowl (+15 %)\nCorps à corps : Expert\n"
        "One W.P. of choice\nCompétences liées : choisissez cinq compétences.\nCompétences secondaires : trois."
    )
    (calling,) = paste(club, "classes", text)["results"]
    assert (calling["minimums"], calling["style"], calling["chosen_proficiencies"]) == ({"iq": 10}, "expert", 1)
    assert list(calling["picks"][0].values()) == [1, 1, 5, 3]


def test_the_librarys_preview_of_a_universom_foe(new_club):
    club = new_club("universom")
    url = f"/{club.path}library/foes/paste/"
    form = Filling(club.gm.browser.get(url).text)
    form.data["text"] = "Name: Ysé\nStrength: 12\nMechanics: 47%\nWeapon: Pistol"
    page = form.send(club.gm.browser, url).text
    assert re.search(r"<dt>Mechanics</dt>\s*<dd>\s*47%", page)
    assert re.search(r"Pistol · [^<]*Weapon factor [0-9]", page)


def test_the_dice_of_a_column_that_is_not_read_have_a_warning(club):
    table = "\n| Weapon | Damage | Overload |\n| Laser | 2D6 M.D. | {} |"
    assert "Line 6: check “Laser | 2D6 M.D. | 5D8”" in read(club, BEAST.format(table.format("5D8")))[1]
    assert not read(club, BEAST.format(table.format("never")))[1]


@pytest.mark.parametrize(
    ("lines", "quoted"),
    [
        ("Blows a Turn: Four\nHorror Factor: 9", "Blows a Turn: Four"),
        ("Weapons: Torch (2D4 M.D., range 3 m)", "Not read: 3 m"),
        ("It gets four swipes per melee.", "four swipes"),
        ("Natural Abilities: Dead to cold.", "Dead to cold"),
        ("P.P.E.: 40\nCantrips: Sweeten Air (5), Windfall (10).", "Sweeten Air"),
        ("\nLong Laser\nThrow: 300 feet\nDamage: 3D6 M.D.\nPayload: 9", "300 feet"),
        ("\nLong Laser\nDamage: 3D6 M.D.\nRange: 300 feet\nBelt: 200", "Belt: 200"),
        ("\n| Weapon | Damage | Cells |\n| Laser | 2D6 M.D. | 40 |", "40"),
    ],
)
def test_a_figure_in_words_that_are_not_known_is_quoted(club, lines, quoted):
    assert quoted in read(club, BEAST.format(lines))[1]


@pytest.mark.parametrize(
    "lines",
    [
        "Long Laser\nThrow: 300 feet\nDamage: 3D6 M.D.\nPayload: 9",
        "Long Laser\nHarm: 3D6 M.D.\nRange: 300 feet\nPayload: 9",
        "| Weapon | Damage | Throw |\n| Long Laser | 3D6 M.D. | 300 ft |",
    ],
)
def test_an_unknown_label_names_no_weapon(club, lines):
    (weapon,) = read(club, BEAST.format(f"\n{lines}"))[0]["sheet"]["weapons"]
    assert (weapon["name"], weapon["damage"]) == ("Long Laser", "3d6")


@pytest.mark.parametrize("lines", ["Throw: 10 feet", "Arms of the Road 155\nRange: 10 feet", "Range: 10 feet"])
def test_a_library_weapons_unread_fact_is_quoted(club, lines):
    reply = paste(club, "weapons", f"Torch\nDamage: 3D6 M.D.\nPayload: 9\n{lines}")
    assert ": 10 feet" in " ".join(reply["warnings"])


def test_points_that_only_equal_another_kind_of_figure_are_quoted(club):
    assert "Not read: 22" in read(club, BEAST.format("Armor: Hide, 95 MDC; a lid, 22 MDC"))[1]


def test_room_for_more_than_the_crew_that_fills_the_seats_is_quoted(club):
    assert "Not read: two" in read(club, TRUCK.format("Three.", "There is room for two more in the back."))[1]


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        (BEAST.format("Location | MDC | Extra\nTail | 20 | 34 shots"), "34 shots"),
        (BEAST.format("Class: cyborg of the 9th level or so\nParry: +9"), "9th level"),
        (BEAST.format("Kind of might\nRobotic"), "Robotic"),
        (TRUCK.format("One pilot and a cook", ""), "and a cook"),
        ("Lifter\nM.D.C.: 240\nAttacks: 2\nIt tops 190 mph.", "190 mph"),
    ],
    ids=["a column that is dropped", "a level", "a strength", "a second hand", "a speed"],
)
def test_what_no_figure_of_its_kind_accounts_for_is_quoted(club, text, quoted):
    assert quoted in " ".join(doubts(read(club, text)[0]))


def test_half_of_a_block_that_came_out_as_another_is_doubted(club):
    text = BEAST.format("\nPlating Bolted On\nM.D.C.: 230\nAttacks per melee: 6\nAlignment: Anarchist")
    _first, second = preview(club, text.replace("I.Q.", "Alignment: Aberrant\nI.Q."))["characters"]
    assert "This may be the rest of Reed Stalker, and no character of its own." in second["warnings"]
