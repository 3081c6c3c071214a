import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import JSONField
from django.urls import reverse

from campaigns.models import Campaign, Seat
from roundkeeper.archive import layout
from roundkeeper.archive.parts import LEFT_OUT, PARTS
from tests.sheets import arm, spacer, veteran
from tests.web.fights import Fight
from tests.web.test_imports import BEAST
from tests.web.test_portraits import drawn, upload


def archive_of(club):
    return club.gm.api.get(f"/api/v1/{club.path}archive/").content


def restore(person, content, status=201):
    response = person.api.post("/api/v1/archives/", {"file": SimpleUploadedFile("a.zip", content)}, format="multipart")
    assert response.status_code == status, response.content
    return response.json()


def tampered(content, name, changes):
    """The archive with other values in the first line of one file, or other bytes in a picture."""
    packed = BytesIO()
    with ZipFile(BytesIO(content)) as old, ZipFile(packed, "w") as new:
        for member in old.namelist():
            data = old.read(member)
            if member == name:
                first, _, rest = data.partition(b"\n")
                is_picture = isinstance(changes, bytes)
                data = changes if is_picture else json.dumps(json.loads(first) | changes).encode() + b"\n" + rest
            new.writestr(member, data)
    return packed.getvalue()


def carry_on(fight, heir, campaign_id):
    fight.gm, fight.path = heir, f"encounters/{Campaign.objects.get(id=campaign_id).encounters.get().id}/"
    fight.url = fight.path.replace("encounters", "/fights")


def seen(fight, by=None):
    table = fight.read(by)
    log = [(entry["text"], entry["details"], entry["undone"]) for entry in table["log"]]
    return [(fighter["name"], fighter.get("health")) for fighter in table["fighters"]], table["prompts"], log


def test_every_model_is_archived_or_left_out_for_a_reason():
    assert sorted([*(part.model for part in PARTS), *LEFT_OUT], key=str) == sorted(apps.get_models(), key=str)


def test_every_json_field_has_a_check_and_every_link_points_to_an_earlier_part():
    for index, part in enumerate(PARTS):
        assert {field.name for field in part.fields if isinstance(field, JSONField)} <= part.checks.keys()
        assert {f.related_model for f in part.fields if f.is_relation} <= {each.model for each in PARTS[:index]}


@pytest.mark.parametrize("system", ["megaverse", "universom"])
def test_a_fight_moves_in_mid_exchange_and_its_player_comes_back(new_club, stranger, person, system):
    club = new_club(system)
    ann, sheet = club.join("ann"), veteran(weapons=[arm()]) if system == "megaverse" else spacer()
    kesh, ogre = club.character("Kesh", sheet, "pc", ann), club.character("Ogre", sheet)
    upload(ann, kesh, drawn())
    invite = club.gm.post(f"{club.path}invites/", {"role": "player"})["code"]
    fight = Fight(club, kesh, ogre, {"character": club.character("Lurker", sheet), "hidden": True})
    unhurt = fight.fighter("Ogre")["health"]
    fight.wound("Ogre", 3)
    fight.answer("begin_round", initiative={fight.id("Kesh"): 10, fight.id("Ogre"): 1, fight.id("Lurker"): 1})
    if system == "megaverse":
        fight.attack("Ogre")
        assert fight.asked() == [("defend", "Ogre")]
    before, before_for_ann, content = seen(fight), seen(fight, ann), archive_of(club)
    with ZipFile(BytesIO(content)) as files:
        assert not any(invite.encode() in files.read(name) for name in files.namelist())

    copy = restore(stranger, content)["id"]
    carry_on(fight, stranger, copy)
    assert seen(fight) == before
    assert [seat.user for seat in Seat.objects.filter(campaign=copy)] == [stranger.user]

    assert "Former players" in stranger.browser.get(reverse("members", args=[copy])).text
    code = stranger.post(f"campaigns/{copy}/former-players/", {"name": "Ann"})["code"]
    ann.post(f"invites/{code}/accept/", status=200)
    person("late").post(f"invites/{code}/accept/", status=404)
    mine = Seat.objects.get(campaign=copy, user=ann.user).characters.get()
    assert (mine.name, mine.revisions.count()) == ("Kesh", kesh.revisions.count())
    assert ann.api.get(reverse("api-portrait-image", args=[mine.id, mine.portrait_id])).status_code == 200
    assert seen(fight, ann) == before_for_ann

    if system == "megaverse":
        fight.take_it()
        assert seen(fight)[0] != before[0]
    assert "Kesh" in fight.page()
    while fight.fighter("Ogre")["health"] != unhurt:
        fight.undo()
    assert club.read(ogre)["health"] != unhurt


def test_foes_rolled_from_dice_keep_their_figures(club, duel, stranger):
    duel.command("add", text=BEAST, side="foes", count=4)
    before, content = seen(duel), archive_of(club)
    assert len({health["max_hp"] for name, health in before[0] if name.startswith("Bog Hound")}) > 1
    carry_on(duel, stranger, restore(stranger, content)["id"])
    assert seen(duel) == before


def test_an_unfinished_award_carries_on(club, kesh, stranger, key, django_capture_on_commit_callbacks):
    grants = [{"character": str(kesh.id), "xp": 5000}]
    club.gm.post(f"{club.path}awards/", {"key": key(), "reason": "Daring", "grants": grants}, 202)
    assert club.campaign.awards.get().status == "queued"
    with django_capture_on_commit_callbacks(execute=True):
        club.id = restore(stranger, archive_of(club))["id"]
    paid = club.campaign.awards.get()
    assert (paid.status, paid.levelled) == ("done", 1)
    again = restore(stranger, stranger.api.get(f"/api/v1/campaigns/{club.id}/archive/").content)["id"]
    assert Campaign.objects.get(id=again).awards.get().grants.get().hit_dice == paid.grants.get().hit_dice


def test_a_tampered_archive_is_refused_with_the_place_and_leaves_nothing(club, player, kesh, duel, stranger):
    upload(player, kesh, drawn())
    duel.attack("Ogre")
    content, files = archive_of(club), default_storage.listdir("pictures")
    for name, changes, said in [
        ("manifest.json", {"format": 2}, "newer release"),
        ("campaign.jsonl", {"is_demo": True}, "campaign.jsonl, line 1"),
        ("campaign.jsonl", {"system": "chess"}, "“chess” is not one of"),
        ("pictures/1.webp", b"<svg/>", "is no picture"),
        ("characters.jsonl", {"name": "x" * 81}, "line 1, name"),
        ("characters.jsonl", {"name": "a\0"}, "line 1, name"),
        ("characters.jsonl", {"portrait": 9}, "line 1, portrait"),
        ("characters.jsonl", {"tally": {"marks": {"status": "smug"}}}, "characters.jsonl, line 1"),
        ("fights.jsonl", {"flow": {"round": "soon"}}, "line 1, flow"),
        ("steps.jsonl", {"label": [{"no": "key"}, []]}, "line 1, label"),
        ("log.jsonl", {"public_story": {"headline": "Hi"}}, "line 1, public_story"),
    ]:
        assert said in restore(stranger, tampered(content, name, changes), 400)["detail"]
    assert (Campaign.objects.count(), default_storage.listdir("pictures")) == (1, files)


def test_a_cut_foreign_or_oversized_file_is_refused(club, stranger, monkeypatch):
    content = archive_of(club)
    page = stranger.browser.post(reverse("archive-restore"), {"file": SimpleUploadedFile("a.zip", content[:-40])})
    assert "cut short" in page.text
    assert "not a campaign archive" in restore(stranger, b"name,iq", 400)["detail"]
    monkeypatch.setattr(layout, "MOST_UNPACKED_MEGABYTES", 0)
    assert "unpacks to at most" in restore(stranger, content, 413)["detail"]


def test_a_demo_account_cannot_restore(club, stranger, settings):
    settings.DEMO = stranger.user.is_demo = True
    stranger.user.save()
    restore(stranger, archive_of(club), 403)
