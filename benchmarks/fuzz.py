"""Sends the API odd requests made from its own schema, and fails on any 500. See docs/figures.md.

python -m benchmarks.fuzz PATH_TO_SCHEMATHESIS [ITS_OPTIONS]
"""

import json
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

from benchmarks.harness import Account, new_campaign, serve

# Discord's routes would call another host. The others would take away the seat that every later request needs.
LEFT_OUT = "discord|/(leave|delete)/$"
OPTIONS = ["--checks=not_a_server_error", "--phases=fuzzing", "--max-examples=6", "--seed=1", "--no-shrink"]


def seed(gm: Account, player: Account) -> dict[str, str]:
    """Fills a campaign, and gives a real value for each parameter of an address, so that requests get past the 404."""
    path = new_campaign(gm, player)
    hero = gm.call(f"{path}characters/random/", {})["id"]
    fighters = [{"character": hero, "side": "party"}, {"foe": "wolf", "side": "foes"}]
    fight = gm.call(f"{path}encounters/", {"name": "The ford", "fighters": fighters})
    deed = {"key": str(uuid.uuid4()), "character": hero, "reason": "Daring", "xp": 50}
    award = {"key": str(uuid.uuid4()), "reason": "Daring", "grants": [{"character": hero, "xp": 50}]}
    return {
        "campaign_id": path.split("/")[1],
        "character_id": hero,
        "encounter_id": fight["id"],
        "fighter_id": fight["fighters"][0]["id"],
        "seat_id": next(seat["id"] for seat in gm.call(f"{path}members/")["results"] if seat["role"] == "player"),
        "code": gm.call(f"{path}invites/", {"role": "player"})["code"],
        "page_id": gm.call(f"{path}pages/", {"title": "The mill"})["id"],
        "night_id": gm.call(f"{path}nights/", {})["id"],
        "deed_id": gm.call(f"{path}deeds/", deed)["id"],
        "award_id": gm.call(f"{path}awards/", award)["id"],
        "draft_id": gm.call(f"{new_campaign(gm, system='universom')}drafts/", {})["id"],
        "foe_id": "wolf",
        "section": "figures",
        "table": "weapons",
    }


def main(schemathesis: str, *options: str) -> int:
    with serve() as server, tempfile.TemporaryDirectory() as folder:
        gm = server.add_user("gm")
        values = [f'"path.{name}" = {json.dumps(value)}' for name, value in seed(gm, server.add_user("ada")).items()]
        Path(folder, "schemathesis.toml").write_text("\n".join(["[parameters]", *values]))
        command = [schemathesis, "run", f"{gm.api_url}schema/", f"--header=Authorization: Token {gm.token}", *OPTIONS]
        # Deleting comes last, for the same reason.
        failures = [
            subprocess.call([*command, f"--exclude-path-regex={LEFT_OUT}", methods, *options], cwd=folder)
            for methods in ("--exclude-method=DELETE", "--include-method=DELETE")
        ]
        print(Path(server.env["ROUNDKEEPER_DATA"], "server.log").read_text())
    return max(failures)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
