"""Several hands in the stash at once."""

import pytest

from tests.filling import Filling
from tests.sheets import arm, plain
from tests.web.test_loot import counts, handing


@pytest.fixture
def takers(club, gm, player, kesh, key):
    """Each sends what their page showed while the stash held ten torches."""
    gm.post(f"{club.path}stash/", {"key": key(), "name": "Torch", "count": 10}, 200)
    other = club.join("other")

    def taker(person, hero):
        seen = handing(club, "stash", "Torch", hero.id)
        return lambda status=200, **more: person.post(f"{club.path}handings/", seen | {"key": key()} | more, status)

    return taker(player, kesh), taker(other, club.character("Mara", kind="pc", by=other))


def test_two_players_take_from_one_stack_while_it_lasts(club, takers):
    first, second = takers
    first(count=4)
    assert second(count=7, status=409)["detail"] == "Only 6 are left: Torch."
    second(count=5)
    assert counts(club, "stash") == {"Torch": 1}


def test_all_of_a_stack_is_what_is_left_of_it(club, takers):
    first, second = takers
    first(count=4)
    assert second() == []
    first(count=1, status=409)


def test_the_same_take_from_a_second_tab_moves_once(club, takers):
    takers[0](count=4)
    takers[0](count=4, status=409)
    assert counts(club, "stash") == {"Torch": 6}


def test_a_flag_says_whether_a_weapon_is_natural_and_its_name_does_by_default(club, gm):
    beast = club.character("Beast", plain(weapons=[arm("Bite"), arm("Gore"), arm("Tiger claws")]))
    assert set(counts(club, beast.id)) == {"Gore"}
    path = f"/characters/{beast.id}/edit/"
    form = Filling(gm.browser.get(path).text).type(
        {"sheet-weapons.1.natural": "True", "sheet-weapons.2.natural": "False"}
    )
    assert form.send(gm.browser, path).status_code == 302
    assert set(counts(club, beast.id)) == {"Tiger claws"}
