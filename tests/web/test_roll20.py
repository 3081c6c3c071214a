"""Exports of Roll20's Rifts sheet. The keys, their defaults and what they mean are those of that sheet's source."""

import json

import pytest

from tests.web.test_imports import send

CORE = {"character_name": "Tam", "character_level": "1", "character_hp": "19", "character_sdc": "12"} | dict.fromkeys(
    ("iq", "me", "ma", "ps", "pp", "pe", "pb", "spd"), "14"
)
UNTOUCHED = {
    "level": 0,
    "ps_abs": 0,
    "damage": "0",
    "critical": "",
    "ps_type": 1,
    "mod_character_ps_type": "1",
    "mod_character_ps_type_name": "Normal",
    "mod_punch_unit": "sdc",
    "mod_leap_kick_unit": "sdc",
}


@pytest.fixture
def read(club):
    return lambda core=None, **sections: send(club, {"core": CORE | (core or {}), **sections})["characters"][0]


def modifiers(found):
    return {(each["name"], each["to"]): each["value"] for each in found["sheet"]["modifiers"]}


@pytest.mark.parametrize("key", ["damage_range", "damage_range_single"])
def test_a_gun_with_no_unit_is_taken_for_mega_damage_and_says_so(read, key):
    found = read(modifiers=[{"name": "Weapon: Ion caster", key: "1D4*10"}, {"name": "Cudgel", "damage": "2D4"}])
    assert [(w["damage"], w["reach"], w["mega"]) for w in found["sheet"]["weapons"]] == [
        ("1d4*10", "gun", True),
        ("2d4", "melee", False),
    ]
    assert "no unit for “Ion caster”, so it does M.D." in " ".join(found["warnings"])
    assert "no unit for “Cudgel”, so it does S.D.C." in " ".join(found["warnings"])


@pytest.mark.parametrize(
    ("name", "damage", "mega"),
    [("Zapper", "3D6 M.D.", True), ("Zapper", "3d6[MDC]", True), ("Zapper", "3D6 SDC", False), ("Rifle", "3d6", False)],
)
def test_a_unit_or_the_library_settles_it(read, name, damage, mega):
    found = read(modifiers=[{"name": name, "damage_range": damage}])
    assert [(w["damage"], w["mega"]) for w in found["sheet"]["weapons"]] == [("3d6", mega)]
    assert "no unit" not in " ".join(found["warnings"])


def test_an_absolute_attribute_replaces_a_lower_one(read):
    rows = [{"name": "Frame", "mod_ps": "30", "ps_abs": "1", "mod_pp": "9", "pp_abs": 1, "mod_spd": "4", "spd_abs": 0}]
    found = read(modifiers=rows)
    assert modifiers(found) == {("Frame", "ps"): 16, ("Frame", "spd"): 4}
    assert "_abs" not in found["sheet"]["notes"]


def test_the_strike_for_any_shot_adds_to_that_for_a_single_one(read):
    found = read(
        h2h=[{"name": "Hand to Hand: Basic", "strike_range": "1"}],
        modifiers=[{"name": "Scope", "strike_range": "2", "strike_range_single": 1}],
    )
    assert modifiers(found) == {("As imported", "guns"): 1, ("Scope", "guns"): 3}


def test_defaults_and_what_the_sheet_works_out_make_no_warning(read):
    worked_out = {"iq_bonus": 4, "pe_coma_bonus": 5, "run_mph": "9.5", "run_ft_melee": 210, "charmimpress": 30}
    found = read(
        {"character_ps_type": "1", "psionic_ability": "15"} | worked_out,
        h2h=[{"name": "Hand to Hand: Basic", "critical": 20}],
        magic=[UNTOUCHED | {"name": "Glow", "ppecost": 2, "spell_level": 1, "addtobonuses": "1"}],
        modifiers=[UNTOUCHED | {"name": ""}],
    )
    assert (found["warnings"], found["sheet"]["notes"]) == ([], "")


def test_a_value_that_is_not_the_default_is_still_named(read):
    found = read({"character_ps_type": "4"})
    assert "character_ps_type" in found["warnings"][0]


def test_names_with_no_break_spaces_are_matched(read):
    names = {"h2h": "Hand to Hand: Martial Arts", "wpmodern": "W. P. Energy Rifle", "skills": "Detect Ambush"}
    typed, pasted = (
        read(**{section: [{"name": name.replace(" ", space)}] for section, name in names.items()}) for space in " \xa0"
    )
    assert typed["sheet"]["hand_to_hand"]
    assert typed["sheet"]["proficiencies"][0]["name"] == "Energy Rifle"
    assert pasted == typed


@pytest.mark.parametrize("around", ["```json\n{}\n```", "```\n{}\n```\n", "```{}```", "~~~JSON\n{}"])
def test_json_is_read_from_inside_a_fence(club, around):
    written = json.dumps({"core": CORE}, indent=2).replace("\n  ", "\n\xa0 ")
    assert send(club, around.format(written).encode()) == send(club, {"core": CORE})


def test_talk_around_a_fence_is_mentioned_and_damage_inside_it_is_placed(club):
    assert "around it" in send(club, f"Here is Tam:\n```\n{json.dumps({'core': CORE})}\n```".encode())["warnings"][0]
    assert "line 3" in send(club, b'```json\n{"core":\n{"iq" 3}}\n```', status=400)["detail"]
