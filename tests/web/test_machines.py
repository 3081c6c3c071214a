from html import escape

from tests.rules.test_megaverse_machines import WALKER


def test_a_machine_is_boarded_shot_at_repaired_and_copied_through_the_pages(club, player, fight, kesh, ogre):
    walker = club.character("Walker", WALKER | {"max_mdc": 4731}, kind="object")
    ford = fight(kesh, ogre, walker, {"character": club.character("Hulk", WALKER, kind="object"), "count": 1})
    ford.submit({"do": "place", "fighter": ford.id("Ogre"), "machine": ford.id("Hulk 1"), "pilot": "on"})
    controls = f"board?machine={ford.id('Walker')}&pilot=on"
    before = ford.begin(Kesh=20, Ogre=1).page(player)
    assert escape(controls) in before
    assert "Main body</span>" not in before
    assert "Main body</span>" in ford.submit({"do": controls, "prompt": ford.prompt()}, player)
    assert ford.fighter("Walker", player)["health"]["mdc"] == 4731
    assert "Leave the machine" in ford.page(path=f"fighters/{ford.id('Kesh')}/")

    (turret,) = ford.fighter("Walker")["locations"]
    assert f"part={turret}" in ford.page(path="more/")
    shot = {"do": "attack", "target": ford.id("Walker"), "weapon": "Cannon", "strike": "15", "damage": "8"}
    ford.submit(shot | {"part": turret, "prompt": ford.prompt()})
    ford.take_it().command("end")
    assert club.read(walker)["health"]["locations"] == {"Turret": 2}

    browser, sheet = club.gm.browser, walker.get_absolute_url()
    browser.post(f"{sheet}tend/", {"action": f"refill armour:{turret}", "key": str(walker.id)})
    assert club.read(walker)["health"]["locations"] == {"Turret": 10}
    assert all("Lends its pilot" in browser.get(sheet + page).text for page in ("", "print/"))

    copy = {fighter["name"]: fighter for fighter in club.gm.post(f"{ford.path}copies/", {})["fighters"]}
    assert (copy["Ogre"]["aboard"], copy["Kesh"]["aboard"]) == (copy["Hulk 1"]["id"], None)
