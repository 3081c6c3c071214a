"""What sources do to a line, and what a reading leaves behind."""

from contextlib import suppress
from random import Random

import pytest

from rules.errors import Refusal
from rules.megaverse.imports.book import quirks
from rules.megaverse.imports.statblock import layout
from tests.rules.characters import CLASSIC

LINES = {
    "'''Bonuses'''[edit] \\+2": "Bonuses +2",
    "[Hound](https://example.org/hound)": "Hound",
    "Tin Veil [5]": "Tin Veil (5)",
    "Weapons Edit": "Weapons",
    "Approx. Effective Range: 9 m": "Effective Range: 9 m",
    "Elite Training Bonuses: +2 to strike": "Bonuses (Elite Training): +2 to strike",
    "SORTS CONNUS COÛT": "SORTS CONNUS",
    "P.S. 38 (super¬": "P.S. 38 (super-",
    "Migraine (coût : 10 ISP)": "Migraine (10 ISP)",
    "Hit Points: 58, $.D.C.: 62": "Hit Points: 58, S.D.C.: 62",
    "Sortilèges --": "Sortilèges",
    "Charisme (MA) › 10": "MA: 10",
    "surnatureIle contre Ie feu, McIntyre": "surnaturelle contre le feu, McIntyre",
    "P.P. 18, RE. 14, range l,600 feet": "P.P. 18, P.E. 14, range 1,600 feet",
    "Vehicle|Marsh Hare": "Marsh Hare",
    "B - Lance-flammes": "Lance-flammes",
    "A. Timber Saw 2D6": "Timber Saw 2D6",
    "2) laser léger": "laser léger",
    "Navigation 98 °/o": "Navigation 98%",
    "hit_points = 12": "hit points = 12",
    "mdc_main_body = 210": "main body = 210 M.D.C.",
    "::: Weapons :::": "Weapons",
    **{f"Bow: 2D6 {arrow} 8 shots": "Bow: 2D6, 8 shots" for arrow in quirks.ARROWS},
    ":shield: SDC 19": "SDC 19",
    "Wpn damage: 3D6": "damage: 3D6",
    "Quick Stats for the Toll Hound": "Toll Hound",
    "Tin Veil [2], Salt Storm [10]": "Tin Veil (2), Salt Storm (10)",
    "Range: 400 ft.=20": "Range: 400 ft.",
    **{f"Horn{mark}, 2 m{mark}": f"Horn, 2 m{mark}" for mark in "¹²³"},
    "Horror Factor:Â 16": "Horror Factor: 16",
    "Mastiff (Areas 1 and 3)": "Mastiff",
    "To Strike: +1 To Parry: +2": "Strike: +1 Parry: +2",
    "HlT POINTS, ARM0UR": "HIT POINTS, ARMOUR",
    "Ram Plow: 120 left: ______": "Ram Plow: 120",
    "Canopy Ð 30": "Canopy - 30",
    "Bonus (totaux) : +2 ; +3": "Bonus (totaux): +2; +3",
    "Character Sheet for Ada": "Name: Ada",
    "[ MOUNT ]": "MOUNT",
    "❖ Tin Veil [5 PPE] ❖": "Tin Veil (5 PPE)",
    "1/2 mile, ½ km, 1/4 hour, 3/4 mile": "0.5 mile, 0.5 km, 0.25 hour, 0.75 mile",
    "1½ km, 2 1/2 miles": "1.5 km, 2.5 miles",
    ": 4D6 M.D.": "4D6 M.D.",
    "ME=> 2D6": "ME= 2D6",
    "I. Thermal Lance": "Thermal Lance",
    "Weapon 2: mortar": "Weapon: mortar",
    "Range: 20 m / Damage: 3D6": "Range: 20 m; Damage: 3D6",
    "Portée : 200 m": "Portée: 200 m",
    "Head* and Tail†": "Head and Tail",
    "‡ Horn": "Horn",
    "Level..: 3": "Level: 3",
    "Head.....40": "Head - 40",
    "Head . . . 40": "Head - 40",
    "Head..40": "Head - 40",
    "Head--40": "Head - 40",
    "SKILLS--": "SKILLS",
    "in\xadvisi\xad": "invisi-",
    "# of attacks- 4": "# of attacks: 4",
    "Alignment- Aberrant": "Alignment: Aberrant",
    "a super- natural, one- or two-handed": "a supernatural, one- or two-handed",
    "~ Level __4__ ~": "Level 4",
    "=-= Skills =-=": "Skills",
    "(1) Claw": "Claw",
    "iv. | Claw": "Claw",
    "a • b · c ∙ d // e ~ F": "a; b; c; d; e; F",
    "l.Q. 9": "I.Q. 9",
    "1.S.P. 4": "I.S.P. 4",
    "!D6 at 1,OOO feet": "1D6 at 1,000 feet",
    "M.D.C,: 40": "M.D.C.: 40",
    "M.D,C. 40": "M.D.C. 40",
    "Prowl 45°/o": "Prowl 45%",
    "Swimming 40 o/o": "Swimming 40%",
    "Total strike bonus: 7": "strike bonus: 7",
    "Horror Factor: 1 0": "Horror Factor: 10",
    ".: Debt Hunter :.": "Debt Hunter",
    "Head - 4 0": "Head - 40",
    "+l to strike": "+1 to strike",
    "Typical Hound Quick Stats": "Typical Hound",
    "Average Hit Points: 20": "Hit Points: 20",
    "four (4) attacks": "four attacks",
    "C.7 Marsh Truck": "Marsh Truck",
    "+ SKILLS +": "SKILLS",
    "Range: l mile": "Range: 1 mile",
    "SB-l2 Crawler": "SB-12 Crawler",
    "Armor Rating: Natural A.R. of 11": "Armor Rating: 11",
    "Monster Monday #41: Pylon Heron": "Pylon Heron",
    "Range: 1.800 m": "Range: 1800 m",
    "Prowl-45%": "Prowl 45%",
    "HP (cur/max): 12/30": "HP: 30",
    "SDC: 30/30": "SDC: 30",
    "Sidearm: Revolver": "Weapon: Revolver",
    "45% Prowl": "Prowl 45%",
    "half a mile": "0.5 mile",
    "HALF A MILE": "0.5 MILE",
    "Skills Prowl 45%": "Skills: Prowl 45%",
}


@pytest.mark.parametrize(("line", "plain"), LINES.items())
def test_a_quirk_is_undone(line, plain):
    assert quirks.parted(quirks.undone(line)) == plain


@pytest.mark.parametrize(
    "line", ["7.62 Sniper Rifle", "2.5 Ton Truck", "Side Effect #1: Blindness", "Height: 6 feet (1.800 m)"]
)
def test_a_line_that_only_looks_like_a_quirk_stays(line):
    assert quirks.undone(line) == line


@pytest.mark.parametrize("place", range(len(quirks.QUIRKS)), ids=[each[1].pattern for each in quirks.QUIRKS])
def test_each_quirk_is_found_by_its_cue(monkeypatch, place):
    monkeypatch.setattr(quirks, "QUIRKS", quirks.QUIRKS[:place] + quirks.QUIRKS[place + 1 :])
    assert any(quirks.parted(quirks.undone(line)) != plain for line, plain in LINES.items())


@pytest.mark.parametrize("text", ["Name: Ada\nI.Q. 12", "No figure stands here."])
def test_no_line_is_held_once_it_is_read_or_refused(text):
    layout.heading("Skills")
    with suppress(Refusal):
        CLASSIC.read_text(text, Random(1))
    assert layout.heading.cache_info().currsize == 0
