"""What a class's write-up says of its pools and of the skills that it may pick."""

import pytest

from tests.web.test_book_text import paste

SCOUT = "Scout O.C.C.\n{}\nO.C.C. Related Skills: Select two.\n{}"
LEFT = "These categories have limits that are left to the GM: {}."


@pytest.mark.parametrize(
    ("line", "bonuses", "named", "barred", "left"),
    [
        ("Domestic: Any (+5%)", [5], {}, [], ""),
        ("Espionage: Detect Ambush and Tracking only (+10%).", [], {"Detect Ambush": 10, "Tracking": 10}, [], ""),
        ("Medical: First Aid or Holistic Medicine only", [], {"First Aid": 0, "Holistic Medicine": 0}, [], ""),
        ("Electrical: Basic only", [], {"Basic Electronics": 0}, [], ""),
        ("Science: Math only (+5%)", [], {"Mathematics": 5, "Mathematics: Advanced": 5}, [], ""),
        ("Medical: Any, except Pathology (+5%)", [5], {}, ["Pathology"], ""),
        ("Rogue: Any (+5% to Streetwise only)", [0], {"Streetwise": 5}, [], ""),
        ("Pilot: Ground vehicles only (+10%)", [10], {}, [], "Pilot"),
        ("Pilot: Any except Truck and anything that flies", [0], {}, ["Truck"], "Pilot"),
    ],
)
def test_a_category_and_its_limits(club, line, bonuses, named, barred, left):
    reply = paste(club, "classes", SCOUT.format("", line))
    (scout,) = reply["results"]
    assert [each["bonus"] for each in scout["categories"]] == bonuses
    assert (scout["related_skills"], scout["barred_skills"]) == (named, barred)
    assert reply["warnings"] == [LEFT.format(left)] * bool(left)


@pytest.mark.parametrize(
    ("line", "wanted", "warnings"),
    [
        ("P.P.E.: 1D4x10 plus P.E. attribute number.", ["1d4x10", 1, None, 0], []),
        ("I.S.P.: M.E. x2, plus 10 per level.", [None, 0, None, 2], []),
        ("P.P.E.: 3D6 + M.E.", ["3d6", 0, None, 0], ["Line 2: in Scout, this is left to the GM: M.E."]),
    ],
)
def test_an_attribute_in_a_pool(club, line, wanted, warnings):
    reply = paste(club, "classes", SCOUT.format(line, "Domestic: Any"))
    assert [reply["results"][0][key] for key in ("ppe", "ppe_from_pe", "isp", "isp_from_me")] == wanted
    assert [warning.rstrip(".") for warning in reply["warnings"]] == [warning.rstrip(".") for warning in warnings]
