"""The table says what is so, and stops saying what no longer is."""

import re

from tests.sheets import arm, plain, spacer
from tests.web.fights import Fight, waiting


def test_an_undone_death_leaves_the_card_and_the_status_line(duel, player):
    duel.answer("pass", note="Whistles")
    duel.wound("Kesh", 500)
    assert waiting(duel.page(player))[-1] == "Kesh is dead."
    duel.undo()
    page = duel.page(player)
    assert waiting(page)[-1] == re.search(r'id="latest"[^>]*>(.*?)<', page)[1] == "Kesh: Whistles"


def test_a_player_whose_blow_is_in_the_air_is_told_of_the_turns_to_come(duel, player):
    duel.attack("Ogre")
    assert waiting(duel.page(player))[:-1] == ["Next to act: Ogre", "Waiting for the GM.", "Your turn is coming"]


def test_blows_are_not_counted_as_misses_while_they_wait_for_an_answer(fight, club, kesh):
    wolves = {"character": club.character("Wolf", plain(weapons=[arm("Bite", "1d6")])), "count": 2, "group": True}
    pack = fight(kesh, wolves).begin(Kesh=1, **{"Wolf 1": 20})
    pack.attack("Kesh", damage=[1], weapon="Bite").take_it()
    told = [entry["text"] for entry in pack.read()["log"][2:]]
    assert told[0] == "Wolf attacks Kesh with 2 blows"
    assert not [line for line in told if "0 of" in line or "still" in line]


def test_a_blow_struck_back_is_not_counted_as_the_attackers(duel):
    duel.attack("Ogre").answer("defend", **{"with": "strike_back"}, dice={"defence": [15]})
    told = [entry["text"] for entry in duel.read()["log"][-2:]]
    assert {line.partition(" for ")[0] for line in told} == {"Kesh hits Ogre", "Ogre hits Kesh"}


def test_a_groups_card_shows_the_chances_of_each_member_who_differs(new_club):
    club = new_club("universom")
    guards = {"character": club.character("Guard", spacer()), "count": 3, "group": True}
    post = Fight(club, guards, club.character("Mara", spacer(), kind="pc")).begin(Mara=1, **{"Guard 1": 9})
    assert post.page(path="more/").count('class="stats glance"') == 1
    full = post.fighter("Guard 2")["health"]["parts"]["right_hand"]["max_points"]
    post.command("damage", "Guard 2", amount=full + 1, part="right_hand")
    figures = re.findall(
        r'<p class="eyebrow">([^<]*)</p>\s*<div class="stats glance">.*?(\d+)%', post.page(path="more/"), re.DOTALL
    )
    (able, chance), (maimed, halved) = figures
    assert (able, maimed, int(halved)) == ("Guard 1, Guard 3", "Guard 2", int(chance) // 2)


def test_onlookers_are_told_who_must_answer_a_blow(duel, spectator):
    duel.answer("pass")
    duel.attack("Kesh", damage=[1], weapon="Club")
    assert waiting(duel.page(spectator))[0] == "Kesh defends"


def test_attack_is_not_put_forward_once_only_friends_stand(fight, club, kesh, ogre):
    brawl = fight(kesh, club.character("Tansy", kind="pc"), ogre).begin(Kesh=20, Tansy=10, Ogre=1)
    big = r'name="tab"\s+value="(\w+)"\s+checked'
    assert re.findall(big, brawl.page()) == ["attack"]
    brawl.wound("Ogre", 20_000)
    assert re.findall(big, brawl.page()) == ["other"]
