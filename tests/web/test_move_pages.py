from tests.sheets import arm, plain, veteran


def test_a_save_a_volley_and_a_blast_go_through_the_tables_forms(fight, kesh, ogre, gm):
    rockets = arm("Rockets", "1d6", reach="gun", ammo=5, missile=True, blast=True)
    gm.patch(f"characters/{kesh.id}/", {"sheet": veteran(weapons=[rockets])})
    gm.patch(f"characters/{ogre.id}/", {"sheet": plain(max_sdc=50, horror_factor=12)})
    table = fight(kesh, {"character": ogre, "count": 2}, pace="full")
    hero, first, second = map(table.id, ("Kesh", "Ogre 1", "Ogre 2"))
    assert f'name="saves.{hero}"' in table.page()

    dice = {f"initiative.{hero}": "20", f"initiative.{first}": "2", f"initiative.{second}": "1", f"saves.{hero}": "19"}
    page = table.submit({"do": "begin_round", "prompt": table.prompt()} | dice)
    assert "Kesh masters the horror, 19 against 12" in page
    more = table.page(path="more/")
    assert ("move-volley" in more, "move-paired" in more, "move-volley" in page) == (True, False, False)

    volley = {"weapon": "Rockets", "move": "volley", "shots": "3", "strike": "15", "damage": "4"}
    table.submit({"do": "attack", "prompt": table.prompt(), "target": first, "also": second} | volley)
    assert [table.take_it().fighter(name)["health"]["sdc"] for name in ("Ogre 1", "Ogre 2")] == [38, 38]
