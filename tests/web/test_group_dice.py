"""Each blow of a group has its own dice."""

import pytest

from tests.releases import interface
from tests.sheets import arm, plain, spacer, veteran
from tests.web.fights import Fight


def lunge(fight, club, sheet):
    wolves = {"character": club.character("Wolf", sheet), "count": 3, "group": True}
    return fight(club.character("Hero", plain(max_hp=200, max_sdc=0), "pc"), wolves).begin(Hero=1, **{"Wolf 1": 20})


@pytest.fixture
def pack(fight, club):
    return lunge(fight, club, plain(weapons=[arm("Bite", "1d6")]))


def bite(pack, status=200, **dice):
    return pack.answer("attack", status=status, target=pack.id("Hero"), **{"weapon": "Bite"} | dice)


def typed(table):
    return [line for line in table["log"][-1]["details"] if "(typed)" in line]


def test_each_blow_takes_its_own_faces(pack):
    bite(pack, blows=[{"strike": [face], "damage": [3]} for face in (20, 2, 10)])
    assert pack.take_it().fighter("Hero")["health"]["hp"] == 200 - 6 - 3


def test_dice_still_count_for_every_blow(pack):
    assert len(typed(bite(pack, dice={"strike": [2]}))) == 3


@pytest.mark.parametrize(
    ("blows", "count"), [([{"strike": [2]}], 1), ([{}, {"strike": [2]}], 1), ([{"strike": [2]}] * 5, 3)]
)
def test_blows_left_over_are_rolled_and_faces_left_over_dropped(pack, blows, count):
    assert len(typed(bite(pack, blows=blows))) == count


@pytest.mark.parametrize(
    ("dice", "field"),
    [
        ({"blows": [{}, {}, {"strike": [21]}]}, "blows.2.strike"),
        ({"blows": [{}, {"damage": [1, 1]}]}, "blows.1.damage"),
        ({"blows": [{"strike": [5]}], "dice": {"strike": [5]}}, "blows"),
    ],
)
def test_an_impossible_face_for_any_blow_changes_nothing(pack, dice, field):
    before = pack.read()
    assert list(bite(pack, 400, **dice)["fields"]) == [field]
    assert pack.read() == before


def test_each_of_a_pair_of_weapons_is_a_blow(fight, club):
    pack = lunge(fight, club, veteran("martial_arts", level=15, weapons=[arm(), arm("Knife", "1d6")]))
    blows = [{"strike": [face]} for face in range(10, 16)]
    told = typed(bite(pack, weapon="Sword", move="paired", blows=blows))
    assert [line.partition(" = ")[2].split()[0] for line in told] == ["10", "11", "12", "13", "14", "15"]


def test_a_universom_group_takes_faces_for_each_blow(new_club):
    club = new_club("universom")
    guards = {"character": club.character("Guard", spacer()), "count": 2, "group": True}
    post = Fight(club, guards, club.character("Mara", spacer(), "pc")).begin(Mara=1, **{"Guard 1": 9})
    table = post.answer("attack", target=post.id("Mara"), blows=[{"strike": [100]}, {"strike": [99]}])
    assert [line.split(", ")[1].split()[0] for line in typed(table)] == ["100", "99"]


def test_the_schema_describes_blows(client, db):
    assert "POST /api/v1/encounters/*/commands/ request.blows" in interface.api(client.get("/api/v1/schema/").json())
