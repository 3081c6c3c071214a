"""Categories, second chances, and what a class adds at each level."""

from random import Random

import pytest

from rules.errors import Refusal
from rules.megaverse.rulebook import Megaverse
from rules.profile import Check
from rules.tally import Tally
from tests.sheets import veteran

GUIDE = {
    "id": "guide",
    "name": "Guide",
    "ppe": "10",
    "picks": [{"level": 1, "related": 3}],
    "categories": [{"name": "Wilderness", "bonus": 10}, {"name": "Domestic"}],
    "each_level": {"ppe": "2d6", "sdc": "3", "mdc": "7"},
}
BOOK = Megaverse(Megaverse.starter() | {"classes": [GUIDE]}, "classic", {})


def guide(**sheet):
    return BOOK.admit(veteran(occ="guide") | {"level": 1, "xp": 0} | sheet, "pc", Random(1))


def test_the_starter_pack_has_every_skill_in_a_category():
    assert len(BOOK.library.skills) == 199
    assert {skill.category for skill in BOOK.library.skills} == set(BOOK.library.skill_categories)


def test_a_category_s_bonus_goes_to_related_skills_alone():
    def chance(kind):
        return (
            BOOK.profile(guide(skills=[{"name": "Carpentry", "kind": kind}]), "pc").figures.skills["Carpentry"].chance
        )

    assert chance("related").total - 10 == chance("secondary").total == chance("class").total


def test_related_picks_keep_to_the_class_s_categories():
    assert BOOK.learn(guide(), "Cook", "related")["skills"][-1]["name"] == "cook"
    with pytest.raises(Refusal):
        BOOK.learn(guide(), "Prowl", "related")
    assert "outside the categories" in str(BOOK.profile(guide(skills=[{"name": "Prowl"}]), "pc").warnings()[0])


def test_either_chance_is_rolled():
    profile = BOOK.profile(guide(skills=[{"name": "Climbing"}, {"name": "Cook", "second_gap": 15}]), "pc")
    names = ("Climbing", "Climbing (second)", "Cook", "Cook (second)")
    first, second, cook, feast = (profile.check(Tally(), Check(skill=name), Random(1)).target for name in names)
    assert (first - second, feast - cook) == (10, 15)


def test_a_level_adds_to_the_pools_once_ever():
    first = guide(max_sdc=20)
    third = BOOK.set_level(first, Tally(), 3, Random(2)).sheet
    assert (third["max_sdc"], third["max_mdc"]) == (26, None)
    assert 14 <= third["max_ppe"] <= 34
    back = BOOK.set_level(third, Tally(), 1, Random(3)).sheet
    assert (back["max_sdc"], back["max_ppe"]) == (20, 10)
    assert BOOK.set_level(back, Tally(), 3, Random(4)).sheet == third


def test_every_starter_skill_reads_back_from_a_stat_block():
    sheet = BOOK.admit(veteran(skills=[{"name": skill.id} for skill in BOOK.library.skills]), "pc", Random(1))
    (found,) = BOOK.read_text(BOOK.write_text("Sage", sheet, "pc"), Random(1))
    assert (found.sheet["skills"], found.warnings) == (sheet["skills"], [])


def test_single_skills_are_open_or_barred_whatever_their_category():
    limited = GUIDE | {"related_skills": {"prowl": 15}, "barred_skills": ["cook"]}
    book = Megaverse(Megaverse.starter() | {"classes": [limited]}, "classic", {})
    figures = book.profile(guide(**book.learn(guide(), "Prowl", "related")), "pc").figures
    assert figures.skills["Prowl"].chance.total == 25 + 5 + 15
    assert [figures.category_bonus(name) for name in ("cook", "sing", "climbing")] == [None, 0, None]


def test_a_class_s_pools_add_its_attributes():
    book = Megaverse(Megaverse.starter() | {"classes": [GUIDE | {"ppe_from_pe": 1, "isp_from_me": 2}]}, "classic", {})
    sheet = book.admit({"occ": "guide", "attributes": {"pe": 14, "me": 11}}, "pc", Random(1))
    assert (sheet["max_ppe"], sheet["max_isp"]) == (24, 22)


def test_a_physical_skill_that_a_class_bars_is_not_on_offer():
    book = Megaverse(Megaverse.starter() | {"classes": [GUIDE | {"barred_physical_skills": ["boxing"]}]}, "classic", {})
    assert BOOK.learn(guide(), "Boxing", "related")["physical_skills"]
    with pytest.raises(Refusal):
        book.learn(guide(), "Boxing", "related")
    assert "may not learn" in str(book.profile(guide(physical_skills=[{"name": "boxing"}]), "pc").warnings())
