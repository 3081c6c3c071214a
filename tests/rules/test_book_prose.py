"""Figures that are told in sentences."""

import textwrap
from random import Random

import pytest

from rules.errors import Refusal
from rules.text import Message
from tests.rules.characters import CLASSIC
from tests.rules.test_book_layouts import ATTRIBUTES, as_read, invent

ASIDES = (
    "Its young have only 9 hit points.",
    "For comparison, a mule has 30 S.D.C.",
    "In the first draft it had 500 hit points, which was a slog.",
    "The hide will fetch 2D4x100 credits.",
    "Victims are -2 to strike for 1D4 minutes.",
    "Nobody in the valley will speak of it.",
)


def read(text):
    return CLASSIC.read_text(text, Random(1))


def tell(name, sheet, rng):
    def listed(parts):
        *others, last = parts
        return f"{', '.join(others)} and {last}"

    score = rng.choice(["a {} of {}", "{1} for {0}", "{} {}"]).format
    sentences = [
        f"She has {listed([score(ATTRIBUTES[key], value) for key, value in sheet['attributes'].items()])} in all.",
        rng.choice(["She has {} hit points and {} S.D.C.", "Her hit points are {}, and her S.D.C. is {}."]).format(
            sheet["hp"], sheet["sdc"]
        ),
        rng.choice(["She gets {} attacks a round.", "She attacks {} times per melee."]).format(sheet["actions"]),
        rng.choice(["She is +{} to strike and +{} to dodge.", "Add {} when you strike, and add {} to dodge."]).format(
            sheet["strike"], sheet["dodge"]
        ),
    ]
    skill = rng.choice(["{} at {}%", "{} ({}%)", "a {1}% in {0}"]).format
    sentences.append(f"She has {listed([skill(*each) for each in sheet['skills'].items()])}.")
    weapon = rng.choice(["Her {} does {} M.D.", "She carries a {} ({} M.D.).", "There is a {}. It inflicts {} M.D."])
    sentences += [weapon.format(name, dice.upper()) for name, dice in sheet["weapons"].items()]
    sentences += rng.sample(ASIDES, 2)
    rng.shuffle(sentences)
    body = textwrap.fill(" ".join(sentences), rng.choice([70, 2000]))
    return rng.choice(["{}\n\n{}", "Posted by wren on May 2\nThis is {}, my new villain.\n\n{}"]).format(name, body)


@pytest.mark.parametrize("seed", range(6))
def test_what_is_told_is_read(seed):
    rng = Random(seed)
    for _ in range(15):
        name, sheet = rng.choice(["Orla Fenn", "Mother Quill"]), invent(rng)
        text = tell(name, sheet, rng)
        assert {found.name: as_read(found) for found in read(text)} == {name: sheet}, text


def test_a_machine():
    (barge,) = read(
        "Garage night: the Fen Barge\n\n"
        "The Fen Barge is driven by a pilot and a gunner, and has room for six troops. It makes 50 mph on land"
        " and 9 mph "
        "in water. The main body has 240 M.D.C., up from 180. Each of the four wheels can take 25, and the"
        " turret 70.\n\n"
        "The turret holds an autocannon with a range of 1,000 feet. It does 5D6 M.D., and is fed from a 40-round drum. "
        "Six rockets ride on the roof, 1D4x10 M.D. each out to a mile. My group's truck has 90 M.D.C."
    )
    sheet = barge.sheet
    assert (barge.name, barge.kind) == ("Fen Barge", "object")
    assert [sheet[key] for key in ("seats", "speed_kmh", "fly_kmh", "max_mdc")] == [8, 80, None, 240]
    assert [(each["name"], each["points"]) for each in sheet["locations"]] == [("Wheels", 25), ("Turret", 70)]
    assert [[each[key] for key in ("name", "damage", "range_m", "ammo")] for each in sheet["weapons"]] == [
        ["Autocannon", "5d6", 305, 40],
        ["Rockets", "1d4x10", 1609, 6],
    ]


def test_paragraphs_about_several_people_are_several_characters():
    text = (
        "Two thugs wait at the lock.\n\n"
        "Ida Brock does the talking. She is 5th level, has 31 hit points, and wears a long coat with 20 M.D.C.\n\n"
        "Moss, her brother, is 2nd level. He has 18 hit points and a P.S. of 22."
    )
    found = [(each.name, each.sheet["level"], each.sheet["max_hp"], len(each.sheet["armour"])) for each in read(text)]
    assert found == [("Ida Brock", 5, 31, 1), ("Moss", 2, 18, 0)]


def test_a_chat_message_with_a_line_for_each():
    text = (
        "Wren - Today at 8:41 PM\n**Sgt. Ida Brock** - 5th level merc with 32 HP. she carries a laser rifle "
        "(3d6 MD, 90ft)\n"
        "**Moss** is her scout, level 3, 18 HP. he has a vibro knife that does 1d6 MD"
    )
    found = [(each.name, [weapon["name"] for weapon in each.sheet["weapons"]]) for each in read(text)]
    assert found == [("Ida Brock", ["Laser rifle"]), ("Moss", ["Vibro knife"])]


def test_training_and_armour_in_sentences_and_all_that_was_used_is_marked():
    (found,) = read(
        "My character is Joss Harrow, a 2nd level Sellsword with 21 hit points. He knows Boxing and W.P. Blunt.\n\n"
        "He wears a leather jacket with A.R. 10 and 15 S.D.C. His crossbow does 2D4 at up to 200 feet."
    )
    sheet = found.sheet
    assert [found.name, sheet["occ"], sheet["natural_rating"]] == ["Joss Harrow", "sellsword", None]
    assert [each["name"] for each in (*sheet["physical_skills"], *sheet["proficiencies"])] == ["boxing", "blunt"]
    assert [(each["name"], each["rating"], each["points"]) for each in sheet["armour"]] == [("Leather jacket", 10, 15)]
    assert {"crossbow", "2D4", "200 feet", "A.R. 10"} <= {text for _line, text in found.taken}


def test_a_label_wins_over_a_sentence_and_a_sentence_is_warned_of():
    (found,) = read(
        "Ox\nI.Q. 3, M.E. 4, P.S. 30, P.E. 20\nHit Points: 50\nIt has 99 hit points and gets two attacks a round."
    )
    assert (found.sheet["max_hp"], as_read(found)["actions"]) == (50, 2)
    assert str(found.warnings[0]).startswith("Line 4 gives its figures in a sentence.")
    assert str(found.warnings[1]).startswith("Line 4: check “99 hit points”")


def test_a_figure_that_no_reader_took_is_quoted():
    (found,) = read(
        "Ox\n\nIt has 50 hit points and a P.S. of 30.\n\nIts bellow is good against 35% of all known doors."
    )
    quoted = [each.params["text"] for each in found.warnings if isinstance(each, Message) and "text" in each.params]
    assert quoted == ["Its bellow is good against 35% of all known doors."]


def test_a_story_is_no_stat_block():
    with pytest.raises(Refusal, match="No stat block"):
        read("The raiders made three attacks in 1204. Their chief was a principled man, and fire did him no harm.")


@pytest.mark.parametrize(
    ("told", "resisted"),
    [
        ("Fire can't hurt it, but cold cracks the shell and does double.", {"fire": 0, "cold": 2}),
        ("Cold inflicts double damage, as do weapons of silver.", {"cold": 2, "silver": 2}),
        ("It is resistant to fire (no damage) and takes x2 from water.", {"fire": 0, "water": 2}),
        ("Its holy sword does double damage to demons.", {}),
        ("It moves at half speed in water.", {}),
    ],
)
def test_resistances(told, resisted):
    (found,) = read(f"Ox\nHit Points: 50\n{told}")
    assert {each["kind"]: each["factor"] for each in found.sheet["resistances"]} == resisted


@pytest.mark.parametrize(
    "text",
    [
        "Ox\nAlignment ...... Anarchist\nHit Points: 12/50 (fell off a cart)\nS.D.C. - 2 0",
        "Ox\nAlignrnent: Anarchist\nHit Polnts: 50\nS.D.C.: 20",
        "Ox\nAlignment\n\tAnarchist\n\tHit Points\n\t50\n\tS.D.C.\n\t20",
        "Marsh Wiki\nExplore\nOx\nEdit\n{{Infobox\n| alignment = Anarchist\n| hit_points = 50\n| sdc = 20\n}}",
        "Name\tOx\t\tAlignment\tAnarchist\nHit Points (current / max)\t12 / 50\nS.D.C.\t20",
        "wren - Today at 9:14 PM\n**Ox**\nanarchist, obviously\nwren - Today at 9:15 PM\nits got 50 hp and 20 sdc",
    ],
)
def test_what_a_scanner_or_a_site_does_to_a_block_changes_nothing(text):
    (found,) = read(text)
    assert [found.name, *(found.sheet[key] for key in ("alignment", "max_hp", "max_sdc"))] == [
        "Ox",
        "anarchist",
        50,
        20,
    ]


@pytest.mark.parametrize(
    "told",
    [
        "Gear:\nSteam Jet, 3D6 SDC, 20ft, holds 8",
        "Weapon: Steam Jet, 3D6 damage, range 20 feet, 8 shots",
        "Weapon Damage Range Payload\nSteam Jet 3D6 S.D.C. 20 ft 8",
        "Weapons:\n#1 Steam Jet\nDamage- 3D6\nRange- 20 ft\nPayload- 8 blasts",
        "Under the step is a Steam Jet for boarders: 3D6 S.D.C., range 20 feet, good for 8 blasts.",
        "i. Steam Jet. It sits under the step, and does 3D6 out to 20 feet. It holds 8.",
        "Weapon\n\tDamage\n\tRange\n\tPayload\n\tSteam Jet\n\t3D6\n\t20 ft\n\t8",
    ],
)
def test_a_weapon_however_it_is_told(told):
    (found,) = read(f"Ox\nHit Points: 50\n\n{told}")
    weapons = [[each[key] for key in ("name", "damage", "range_m", "ammo")] for each in found.sheet["weapons"]]
    assert weapons == [["Steam Jet", "3d6", 6, 8]]


def test_a_machine_whose_tables_have_lost_their_lines():
    text = (
        "Reed Frame\nO\nnly two remain.\nCrew One pilot\nFlying Speed 90 km/h\nLocation M.D.C.\nHelm 75\nMain Body 310"
    )
    (found,) = read(text)
    assert [found.name, *(found.sheet[key] for key in ("seats", "fly_kmh", "max_mdc"))] == ["Reed Frame", 1, 90, 310]
    assert [(each["name"], each["points"]) for each in found.sheet["locations"]] == [("Helm", 75)]


@pytest.mark.parametrize(
    "line", ["Born 30 years ago", "Posted on guard at the gate", "Hide 45", "Date: Ida Hurst", "Aa" + "1" * 60 + " x"]
)
def test_what_only_looks_like_a_sites_or_a_scanners_is_kept(line):
    (found,) = read(f"Ox\nHit Points: 50\n{line}")
    assert found.sheet["notes"] == line


def test_a_table_with_a_column_for_each_character():
    rows = ["\tIda\tMoss", "I.Q.\t14\t9", "P.S.\t9\t22", "P.P.\t12\t16", "Level\t5\t2", "Hit Points\t31\t18"]
    found = [(each.name, each.sheet["attributes"]["ps"], each.sheet["max_hp"]) for each in read("\n".join(rows))]
    assert found == [("Ida", 9, 31), ("Moss", 22, 18)]
