"""Small texts with a gap for the wording under test."""

BEAST = "Reed Stalker\nI.Q. 6, M.E. 9, M.A. 4, P.S. 31, P.P. 14, P.E. 20, P.B. 3, Spd 22\nM.D.C.: 90\n{}\n"
PERSON = (
    "Pim Reed\nI.Q. 9, M.E. 10, M.A. 8, P.S. 12, P.P. 11, P.E. 13, P.B. 10, Spd 14\nHit Points: 20, S.D.C.: 15\n{}\n"
)
TRUCK = "Marsh Truck\nCrew: {}\n{}\nM.D.C. by Location:\nCab\\* -- 6O\nMain Body -- 200\n"
SPELL = "Tin Veil\nRange: {}\nDuration: 2 minutes.\nP.P.E.: 9\n{}\n"
CLASS = "Toll Keeper O.C.C.\n{}\nO.C.C. Skills:\n| Skill | Bonus |\n| Prowl | +5% |\n| Pilot: Sail Boats | +10% |\n"


def preview(club, text):
    return club.gm.api.post(f"/api/v1/{club.path}imports/", {"text": text}, format="multipart").json()


def read(club, text):
    reply = preview(club, text)
    (found,) = reply["characters"]
    return found, " ".join([*reply.get("warnings", []), *found.get("warnings", [])])


def holds(got, wanted):
    """As much of `got` as `wanted` speaks of. A list is given whole."""
    if isinstance(wanted, dict) and isinstance(got, dict):
        return {key: holds(got.get(key), part) for key, part in wanted.items()}
    if isinstance(wanted, list) and isinstance(got, list) and len(got) == len(wanted):
        return [holds(*pair) for pair in zip(got, wanted, strict=True)]
    return got


def doubts(found):
    return [each for each in found["warnings"] if "gives no figure" not in each and "has a remark" not in each]
