"""Random sheets, written in random layouts with the noise of a page, read back."""

import re
import textwrap
from random import Random

import pytest

from rules import doubts
from rules.errors import Refusal
from rules.tally import Tally
from tests.rules.characters import CLASSIC

ATTRIBUTES = {"iq": "I.Q.", "me": "M.E.", "ma": "M.A.", "ps": "P.S.", "pp": "P.P.", "pe": "P.E.", "pb": "P.B."}
ATTRIBUTES |= {"spd": "Spd"}
POINTS = {"hp": "HP", "sdc": "S.D.C."}
NAMES = ("Orla Fenn", "Speed Demon", "Brakka", "Old Tom Level")
SKILLS = ("Prowl", "Land Navigation", "Lore: Magic", "Eel Charming", "Wilderness Survival")
WEAPONS = ("Harrow Laser Rifle", "Boat Hook", "Stub Pistol")
OTHERS_FIGURES = (
    "Attribute Requirements: I.Q. 25, P.E. 26 or higher.",
    "Height: 6 feet. Weight: 180 lbs.",
    "Disposition: Calm, and slow to speak of the war in the north.",
    "Spells: Brine Ward (10 P.P.E.): gives A.R. 15 and +9 to strike.",
)


def invent(rng):
    return {
        "attributes": {key: rng.randint(3, 30) for key in ATTRIBUTES},
        "hp": rng.randint(10, 99),
        "sdc": rng.randint(10, 400),
        "actions": rng.randint(2, 9),
        "strike": rng.randint(1, 8),
        "dodge": rng.randint(1, 12),
        "skills": {name: rng.randint(20, 98) for name in rng.sample(SKILLS, 3)},
        "weapons": {name: rng.choice(["1d6x10", "2d6", "3d4+1"]) for name in rng.sample(WEAPONS, 2)},
    }


def write(name, sheet, rng):
    label = rng.choice(["{}: {}", "**{}:** {}", "[b]{}[/b]: {}", "| {} | {} |", "{} ........ {}"]).format
    spelt = {key: text.replace(".", "") if rng.random() < 0.5 else text for key, text in ATTRIBUTES.items()}
    pairs = [(spelt[key], score) for key, score in sheet["attributes"].items()]
    attributes = [
        "Attributes: " + ", ".join(f"{key} {score}" for key, score in pairs) + ".",
        "\n".join(label(*pair) for pair in pairs),
        "\n".join("\t".join(map(str, row)) for row in zip(*pairs, strict=True)),
        "\n|:-:|:-:|\n".join(f"| {' | '.join(map(str, row))} |" for row in zip(*pairs, strict=True)),
    ]
    bonuses = [
        f"Bonuses: +{sheet['strike']} to strike, +{sheet['dodge']} to dodge.",
        "\n".join(label(key.title(), f"+{sheet[key]}") for key in ("strike", "dodge")),
        f"Strike/Dodge: +{sheet['strike']}/+{sheet['dodge']}",
    ]
    skills = [
        "Skills of Note: " + ", ".join(f"{skill} {chance}%" for skill, chance in sheet["skills"].items()) + ".",
        "Skills\n" + "\n".join(f"- {skill} ({chance}%)" for skill, chance in sheet["skills"].items()),
        "| Skill | Total |\n|---|---|\n" + "\n".join(f"| {s} | {chance}% |" for s, chance in sheet["skills"].items()),
    ]
    dice = {weapon: told.upper().replace("X", "x") for weapon, told in sheet["weapons"].items()}
    if rng.random() < 0.4:
        dice = {weapon: told.replace("1", "l").replace("0", "O") for weapon, told in dice.items()}
    weapons = [
        "Weapons: " + ", ".join(f"{weapon} ({told} M.D.)" for weapon, told in dice.items()) + ".",
        "Weapons:\n" + "\n".join(f"{w}\nMega-Damage: {told}\nPayload: 12 shots" for w, told in dice.items()),
    ]
    points = f"{label('Hit Points', sheet['hp'])}\n{label('S.D.C.', sheet['sdc'])}"
    parts = [*map(rng.choice, (bonuses, skills, weapons, OTHERS_FIGURES)), label("Attacks per Melee", sheet["actions"])]
    rng.shuffle(parts)
    width = rng.choice([55, 70, 1000])
    lines = "\n\n".join([rng.choice(attributes), points, *parts]).split("\n")
    wrapped = (textwrap.fill(line, width) if len(line) > width else line for line in lines)
    return "\n".join([rng.choice([name, f"Name: {name}", f"# {name}"]), *wrapped])


def as_read(found):
    derived, sheet = CLASSIC.profile(found.sheet, found.kind).derived(Tally()), found.sheet
    return {
        "attributes": sheet["attributes"],
        "hp": sheet["max_hp"],
        "sdc": sheet["max_sdc"],
        "actions": derived["actions"],
        "strike": derived["bonuses"]["strike"],
        "dodge": derived["bonuses"]["dodge"],
        "skills": {name: skill["chance"] for name, skill in derived["skills"].items()},
        "weapons": {weapon["name"]: weapon["damage"] for weapon in sheet["weapons"]},
    }


@pytest.mark.parametrize("seed", range(8))
def test_what_is_written_is_read(seed):
    rng = Random(seed)
    for _ in range(15):
        sheets = {name: invent(rng) for name in rng.sample(NAMES, rng.randint(1, 3))}
        text = rng.choice(["\n\n\n", "\n-----\n"]).join(write(name, sheet, rng) for name, sheet in sheets.items())
        assert {found.name: as_read(found) for found in CLASSIC.read_text(text, rng)} == sheets, text


def marred(line, rng):
    """As a writer might have it, in a wording that the reader may not know."""
    return rng.choice(
        [
            re.sub(r" (?=[0-9])", " no less than ", line, count=1),
            re.sub(r"(?<=[0-9]) ", "", line, count=1),
            re.sub("[,:()]", "", line),
            line.replace(":", " comes to", 1),
            f"Oh, and {line.lower()}",
        ]
    )


def values_in(sheet):
    """A skill or a weapon is known by its figure, since its name is as the text has it."""
    listed = [(key, value) for key in ("skills", "weapons") for value in sheet[key].values()]
    return {*listed, *sheet["attributes"].items(), *(pair for pair in sheet.items() if isinstance(pair[1], int))}


@pytest.mark.parametrize("seed", range(8))
def test_a_value_that_is_lost_is_warned_of(seed):
    """Its figure is quoted, or it is named among those that were not given."""
    rng, lost = Random(seed), 0
    for _ in range(25):
        sheet = invent(rng)
        lines = write("Orla Fenn", sheet, rng).split("\n")
        place = rng.choice([place for place, line in enumerate(lines) if re.search("[0-9]", line)])
        lines[place] = marred(lines[place], rng)
        (found,) = CLASSIC.read_text("\n".join(lines), rng)
        warned = " ".join(map(str, doubts.real(found.warnings))).lower()
        for key, value in values_in(sheet) - values_in(as_read(found)):
            lost += 1
            assert str(value) in warned or (ATTRIBUTES | POINTS).get(key, key).lower() in warned, (key, lines[place])
    assert lost


def test_prose_is_no_character():
    with pytest.raises(Refusal, match="No stat block"):
        CLASSIC.read_text("The Reed Stalker\nIt hunts by night, and few have seen it twice.", Random(1))


def test_a_description_does_not_swallow_the_figures_after_it():
    (found,) = CLASSIC.read_text("Name: Ida\nIQ 9\nWeight: 9 stone Marks: none Attacks: 7 Strike: +3", Random(1))
    assert (as_read(found)["actions"], as_read(found)["strike"]) == (7, 3)
