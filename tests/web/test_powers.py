"""Powers at the table and on the sheet."""

import re

from django.urls import reverse

from tests.sheets import plain
from tests.web.fights import Fight

POWERS = [
    {"name": "Cinder", "cost": 4, "damage": "2d6", "actions": 2},
    {"name": "Mend", "cost": 1, "healing": "1d4+20", "condition": "Warm"},
]


def test_a_mage_mends_a_friend_and_then_casts_at_the_table(club, gm, player, key):
    mage = club.character("Ilse", plain(max_ppe=10, powers=POWERS), kind="pc", by=player)
    friend, wolf = club.character("Tam", plain(), kind="pc"), club.character("Wolf", plain())
    upkeep, use = f"characters/{mage.id}/upkeep/", {"action": "use", "target": "Cinder", "on": str(friend.id)}
    player.post(upkeep, use, 403)
    player.post(upkeep, use | {"target": "Mend", "on": str(wolf.id)}, 400)
    assert gm.post(upkeep, use, 200)["health"]["ppe"] == 6
    assert club.read(friend)["health"]["sdc"] < 4
    assert f'<option value="{friend.id}"' in player.browser.get(mage.get_absolute_url()).text
    player.browser.post(reverse("character-power", args=[mage.id]), {"power": "Mend", "on": friend.id, "key": key()})
    assert club.read(friend)["health"]["sdc"] == 4

    fight = Fight(club, mage, wolf).begin(Ilse=20, Wolf=1)
    assert [power["name"] for power in fight.read(player)["prompts"][0]["powers"]] == ["Cinder", "Mend"]
    assert player.browser.get(fight.url).text.count('value="cast"') == 1
    typed = {"do": "cast", "power": "Cinder", "cast_on": fight.id("Wolf"), "cast_damage": "1 2"}
    player.browser.post(f"{fight.url}command/", typed | {"prompt": fight.prompt(), "key": key()})
    fight.answer("pass")
    page = player.browser.get(fight.url).text
    assert ("Casting Cinder" in page, bool(re.search(r'value="cast"\s+checked', page))) == (True, True)
    fight.send(fight.read(player)["prompts"][0]["proposal"], player)
    assert (club.read(mage)["health"]["ppe"], club.read(wolf)["health"]["sdc"]) == (1, 1)
