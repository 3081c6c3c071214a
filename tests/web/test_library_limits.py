"""Pasted tables and packs: past their limits under a cap on memory, and read before the campaign's lock is taken."""

import json

import pytest
from django.db import connection

from campaigns.library import packs, pasting, services
from tests.capped import capped
from tests.filling import Filling

WHIP = "Name;Damage;W.P.\nWhip;1d6;Bullwhip\nDirk;1d4;Knife"


def send_pack(club, status=200, **tables):
    pack = club.gm.get(f"{club.path}library/pack/")
    body = json.dumps(pack | {"library": pack["library"] | tables}, separators=(",", ":"))
    with capped():
        reply = club.gm.api.post(
            f"/api/v1/{club.path}library/pack/?replace=true", body, content_type="application/json"
        )
    assert reply.status_code == status, reply.content[:300]
    return reply.json()


def test_a_pack_past_a_limit_is_refused(club):
    laden = {"attributes": {}, "gear": [{"name": "a"}] * 300}
    assert "values" in send_pack(club, 413, foes=[{}] * 600_000)["detail"]
    assert "values" in send_pack(club, 413, foes=[{"name": f"F{n}", "sheet": laden} for n in range(480)])["detail"]
    assert "500 entries" in send_pack(club, 400, foes=[{"name": f"F{n}"} for n in range(20_000)])["detail"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name\n" + "a" * 250_000, "250,000 characters"),
        ("Name\n" + "a\n" * 90_000, "500 entries"),
        ("Name\tProtection\tCovers\nVest\t1\t" + "z," * 60_000, "at most 50"),
        ("Name" + "\t" * 150_000 + "\nVest", "needed"),
    ],
    ids=["text", "rows", "list", "columns"],
)
def test_a_pasted_table_past_a_limit_is_refused(new_club, gm, text, cause):
    club = new_club("universom")
    with capped():
        assert cause in gm.post(f"{club.path}library/protections/paste/", {"text": text}, status=400)["detail"]


@pytest.mark.parametrize(("module", "reader"), [(pasting, "read"), (packs, "merged"), (services, "_vetted")])
def test_nothing_is_read_under_the_lock(club, monkeypatch, module, reader):
    depths, read = [], getattr(module, reader)

    def watched(*args, **kwargs):
        depths.append(len(connection.atomic_blocks))
        return read(*args, **kwargs)

    monkeypatch.setattr(module, reader, watched)
    club.gm.post(f"{club.path}library/weapons/paste/", {"text": WHIP})
    send_pack(club, gear=[{"name": "Kite"}])
    assert set(depths) == {len(connection.atomic_blocks)}


def test_a_change_made_during_the_reading_is_kept(club, monkeypatch):
    read = pasting.read

    def interrupted(*args):
        monkeypatch.undo()
        services.add_entry(club.campaign, table="weapons", values={"name": "Flail", "damage": "2d4"})
        return read(*args)

    monkeypatch.setattr(pasting, "read", interrupted)
    club.gm.post(f"{club.path}library/weapons/paste/", {"text": WHIP})
    assert [weapon.name for weapon in club.campaign.rulebook.library.weapons[-3:]] == ["Flail", "Whip", "Dirk"]


def test_a_pasted_proficiency_that_the_library_lacks_is_named(club, gm):
    url, warning = (
        f"/{club.path}library/weapons/paste/",
        "Whip: the library has no “Bullwhip”, so it counts for nothing.",
    )
    assert warning in Filling(gm.browser.get(url).text).type({"text": WHIP}).send(gm.browser, url).text
    assert gm.post(f"{club.path}library/weapons/paste/", {"text": WHIP})["warnings"] == [warning]
