from random import Random

import pytest

from rules.megaverse import words
from rules.megaverse.making import builder, outfitting
from rules.megaverse.rulebook import Megaverse

BOOK = Megaverse(Megaverse.starter(), "classic", {})
TENS = dict.fromkeys(words.ATTRIBUTES, 10)


def made(seed=1, **sheet):
    return BOOK.profile(BOOK.admit({"attributes": TENS} | sheet, "pc", Random(seed)), "pc")


def test_a_class_brings_its_dice_and_its_xp_table():
    mage = made(occ="Spellweaver", xp=2_000).sheet
    assert (mage.level, mage.max_isp) == (1, None)
    assert mage.max_ppe in range(40, 101, 10)
    assert min(made(seed, occ="Frame Pilot").sheet.max_sdc for seed in range(20)) >= 9


def test_a_species_brings_its_dice_and_its_body():
    rock = made(species="Stoneborn", attributes={}).sheet
    assert rock.attributes.spd <= 8 < 12 <= rock.attributes.ps
    assert (rock.max_hp, rock.max_mdc >= 24) == (None, True)


def test_picks_grow_with_levels_and_training_takes_some():
    sword = {"occ": "Sellsword", "proficiencies": [{"name": "Sword"}], "skills": [{"name": "Cook", "kind": "class"}]}
    assert made(**sword).figures.picks_left == {"class": 2, "related": 5, "secondary": 2}
    assert made(**sword, level=3).figures.picks_left == {"class": 2, "related": 6, "secondary": 3}
    assert made().figures.picks_left == {}


def test_what_a_class_gives_comes_with_it_and_takes_no_pick():
    library = BOOK.library.dump()
    sellsword = next(each for each in library["classes"] if each["name"] == "Sellsword")
    sellsword |= {"proficiencies": ["sword"], "chosen_proficiencies": 1, "physical_skills": ["boxing"]}
    book = Megaverse(type(BOOK.library).load(library), "classic", {})

    def related_left(sheet):
        return book.profile(book.admit(sheet, "pc", Random(1)), "pc").figures.picks_left["related"]

    blank = {"attributes": TENS}
    offered = builder.Class().show(book.profile(book.admit(blank, "pc", Random(1)), "pc"))
    chosen = blank | next(pick for pick in offered["met"] + offered["missed"] if pick.key == sellsword["id"]).changes
    assert (chosen["proficiencies"], chosen["physical_skills"]) == ([{"name": "sword"}], [{"name": "boxing"}])
    more = [chosen | {"proficiencies": [{"name": name} for name in ("sword", "axe", "knife")[:n]]} for n in (1, 2, 3)]
    assert list(map(related_left, more)) == [6, 6, 5]
    purse = outfitting.Training().show(book.profile(book.admit(chosen, "pc", Random(1)), "pc"))["purse"]
    assert (str(purse[-1][0]), purse[-1][1]) == ("W.P.s of choice", 1)


def test_broken_rules_of_a_class_are_warnings():
    mage = made(occ="Spellweaver", skills=[{"name": n, "kind": "class"} for n in ("Art", "Cook", "Sing", "Radio")])
    assert list(map(str, mage.warnings())) == [
        "Spellweaver needs I.Q. 11, not 10.",
        "Class: 1 skill more than the class allows.",
    ]


@pytest.mark.parametrize("seed", range(10))
def test_a_random_character_fits_its_class(seed):
    hero = made(**BOOK.random_sheet(Random(seed)))
    assert hero.figures.calling
    assert (hero.warnings(), hero.figures.picks_left) == ([], {})


def test_the_dropped_die_is_logged_too():
    book = Megaverse(Megaverse.starter(), "classic", {"attribute_method": "best_three_of_four", "exceptional_from": 19})
    for line in builder.Attributes().roll(book.profile({}, "pc"), Random(1)).lines:
        assert (len(line.roll.faces), line.roll.total) == (4, sum(sorted(line.roll.faces)[1:]))


@pytest.mark.parametrize(("method", "is_remarked"), [("arranged", False), ("in_order", True)])
def test_swapped_scores_are_remarked_on_unless_the_house_allows_it(method, is_remarked):
    book = Megaverse(Megaverse.starter(), "classic", {"attribute_method": method})
    swapped = book.profile(book.sketch({"attributes": TENS | {"ps": 17}}, "pc"), "pc")
    rolled = {"attributes": TENS | {"pb": 17}, "species": None}
    assert bool(builder.Attributes().remarks(swapped, rolled)) == is_remarked
    assert builder.Arranging().applies(swapped) != is_remarked
