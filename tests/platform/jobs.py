import uuid

from tests.server import eventually


def earn_xp(gm):
    """Award 100 XP to a new character, wait for a worker to pay it, and give the XP on the sheet."""
    campaign = gm.post("campaigns/", {"name": "The ford", "system": "megaverse"})["id"]
    sheet = {"attributes": dict.fromkeys(("iq", "me", "ma", "ps", "pp", "pe", "pb", "spd"), 10)}
    kesh = gm.post(f"campaigns/{campaign}/characters/", {"name": "Kesh", "kind": "pc", "sheet": sheet})["id"]
    award = {"key": str(uuid.uuid4()), "reason": "Held the ford", "grants": [{"character": kesh, "xp": 100}]}
    job = gm.post(f"campaigns/{campaign}/awards/", award)["id"]
    eventually(lambda: gm.get(f"awards/{job}/")["status"] == "done")
    return gm.get(f"characters/{kesh}/")["derived"]["xp"]
