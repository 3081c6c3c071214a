"""Adventure packs, from one campaign to another."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.journal.models import Page
from characters.models import Character
from combat.models import Encounter
from combat.scenes.models import Scene
from tests.web.maps import halves, paint, upload


def pack(club, status=200, **ticked):
    response = club.gm.api.post(f"/api/v1/{club.path}adventures/file/", ticked)
    assert response.status_code == status, response.content
    return response.content


def merge(club, content, status=200, *, save=True):
    body = {"file": SimpleUploadedFile("a.zip", content)}
    response = club.gm.api.post(f"/api/v1/{club.path}adventures/?save={save}", body, format="multipart")
    assert response.status_code == status, response.content
    return response.json()


def new_in(reply):
    return {(part["kind"], part["name"]) for part in reply["parts"] if part["is_new"]}


def altered(content, change):
    packed = BytesIO()
    with ZipFile(BytesIO(content)) as given, ZipFile(packed, "w") as written:
        manifest = json.loads(given.read("adventure.json"))
        change(manifest)
        for name in given.namelist():
            written.writestr(name, json.dumps(manifest) if name == "adventure.json" else given.read(name))
    return packed.getvalue()


def everything(club):
    counts = [model.objects.filter(campaign_id=club.id).count() for model in (Page, Scene, Encounter, Character)]
    return counts, club.campaign.rulebook.library.dump()


@pytest.fixture
def adventure(club, gm, kesh, key):
    """A page with a picture, and an ambush on a fogged map by two hags, who know a skill of the GM's own."""
    gm.post(f"{club.path}library/skills/", {"name": "Cackling", "base": 40, "step": 5})
    sheet = {"max_hp": 31, "skills": [{"name": "Cackling"}]}
    gm.post(f"{club.path}library/foes/", {"name": "Bog hag", "sheet": sheet})
    page = gm.post(f"{club.path}pages/", {"title": "The fen", "text": "Wet.", "secret": "Hags."})
    picture = {"file": SimpleUploadedFile("fen.png", halves((8, 8)))}
    assert gm.api.post(f"/api/v1/pages/{page['id']}/pictures/", picture, format="multipart").status_code == 201
    scene = upload(club, halves())
    paint(gm, scene, "cover", "all")
    fighters = [
        {"character": str(kesh.id), "side": "party"},
        {"foe": "Bog hag", "side": "foes", "count": 2, "hidden": True},
    ]
    draft = gm.post(
        f"{club.path}encounters/", {"name": "Ambush", "draft": True, "scene": scene["id"], "fighters": fighters}
    )
    hag = next(each["id"] for each in draft["fighters"] if each["name"] == "Bog hag 1")
    gm.post(
        f"encounters/{draft['id']}/commands/",
        {"type": "move", "fighter": hag, "to": {"x": 3, "y": 6}, "key": key()},
        200,
    )
    return pack(club, pages=[page["id"]], fights=[draft["id"]], entries={"foes": ["Bog hag"]})


def test_it_brings_all_that_it_depends_on_and_no_player_character(new_club, gm, adventure):
    other = new_club()
    assert new_in(merge(other, adventure)) == {
        ("skills", "Cackling"),
        ("foes", "Bog hag"),
        ("pages", "The fen"),
        ("scenes", "Cave"),
        ("fights", "Ambush"),
    }
    page, scene, draft = (model.objects.get(campaign_id=other.id) for model in (Page, Scene, Encounter))
    assert (page.audience, page.secret, page.gallery.count()) == ("gm", "Hags.", 1)
    assert (scene.is_shown, len(scene.fog), bool(scene.plate)) == (False, 1, True)
    seen = gm.get(f"encounters/{draft.id}/")
    assert (seen["status"], seen["scene"]["id"]) == ("draft", str(scene.id))
    assert [(each["name"], each["hidden"]) for each in seen["fighters"]] == [("Bog hag 1", True), ("Bog hag 2", True)]
    assert (seen["fighters"][0]["position"]["x"], seen["fighters"][0]["position"]["y"]) == (3, 6)
    hag = Character.objects.filter(campaign_id=other.id).first()
    assert (hag.sheet["max_hp"], list(hag.profile.figures.skills)) == (31, ["Cackling"])
    assert b"Kesh" not in ZipFile(BytesIO(adventure)).read("adventure.json")


def test_a_packs_maker_sees_the_linked_pages_before_any_goes_along(club, gm):
    inn, cellar, weir = (
        gm.post(f"{club.path}pages/", {"title": title} | body)["id"]
        for title, body in (
            ("The inn", {"text": "By [[The weir]], above [[Cellar]]."}),
            ("Cellar", {"text": "Damp.", "secret": "The body is here."}),
            ("The weir", {"text": "Loud."}),
        )
    )
    address = f"/{club.path}adventures/file/"
    asked = gm.browser.post(address, {"pages": [inn]})
    assert "Cellar, with its secret part" in asked.text
    assert all(f'name="offered" value="{page}"' in asked.text for page in (cellar, weir))
    assert "Cellar, with" in gm.browser.post(address, {"pages": [inn], "offered": [weir], "along": [weir]}).text
    packed = gm.browser.post(address, {"pages": [inn], "offered": [cellar, weir], "along": [weir]})
    pages = json.loads(ZipFile(BytesIO(packed.content)).read("adventure.json"))["pages"]
    assert [page["title"] for page in pages] == ["The inn", "The weir"]


def test_a_page_brings_the_gms_pages_that_it_links_to(club, new_club, gm, player, kesh):
    def write(title, text="", secret="", by=gm):
        return by.post(f"{club.path}pages/", {"title": title, "text": text} | ({"secret": secret} if secret else {}))

    inn = write("The inn", "Past the [[old mill|mill]], with [[Kesh]], `[[Elsewhere]]` and [[Diary]].", "[[Cellar]]")
    mill = write("Old mill", "Near [[The inn]] and [[The weir]].")
    write("The weir"), write("Cellar"), write("Elsewhere"), write("Diary", by=player)
    gm.patch(f"pages/{mill['id']}/", {"title": "Burnt mill", "version": mill["version"]})
    other = new_club()
    assert new_in(merge(other, pack(club, pages=[inn["id"]], linked_pages=False), save=False)) == {("pages", "The inn")}
    brought = new_in(merge(other, pack(club, pages=[inn["id"]])))
    assert {name for _kind, name in brought} == {"The inn", "Burnt mill", "The weir", "Cellar"}
    inn, mill = (Page.objects.get(campaign_id=other.id, title=title) for title in ("The inn", "Burnt mill"))
    assert f'href="{mill.get_absolute_url()}"' in other.gm.browser.get(inn.get_absolute_url()).text


def test_a_preview_and_a_second_import_add_nothing(club, new_club, adventure):
    other = new_club()
    before = everything(other)
    assert len(new_in(merge(other, adventure, save=False))) == 5
    assert everything(other) == before
    merge(other, adventure)
    Page.objects.filter(campaign_id=other.id).update(text="Dry.")
    for each in (other, club):
        before = everything(each)
        assert new_in(merge(each, adventure)) == set()
        assert everything(each) == before


def test_a_namesake_stays_and_is_what_the_foes_use(new_club, gm, adventure):
    other = new_club()
    own = gm.post(f"{other.path}library/skills/", {"name": "cackling", "base": 90, "step": 0})
    merge(other, adventure)
    assert Character.objects.filter(campaign_id=other.id).first().sheet["skills"][0]["name"] == own["id"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda manifest: manifest.update(format=2), "later version"),
        (lambda manifest: manifest.update(game="universom"), "for Universom"),
        (lambda manifest: manifest.update(pages=manifest["pages"] * 501), "adventure.json"),
        (lambda manifest: manifest["entries"].update(spells=[]), "adventure.json"),
        (lambda manifest: manifest["entries"]["foes"][0]["sheet"].update(hand_to_hand={"style": "lost"}), "Library"),
        (lambda manifest: manifest["pages"][0]["pictures"][0].update(file="lost.webp"), "lost.webp"),
        (lambda manifest: manifest["scenes"][0].update(width_px=-1), "Cave"),
        (lambda manifest: manifest["fights"][0]["flow"].update(fighters=[]), "Ambush"),
    ],
)
def test_a_refused_pack_changes_nothing(new_club, adventure, change, cause, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    other = new_club()
    before = everything(other)
    assert cause in str(merge(other, altered(adventure, change), 400))
    assert everything(other) == before
    assert list(tmp_path.rglob("*.*")) == []


def test_what_is_no_pack_is_refused(club, adventure):
    for content in (b"{}", adventure[:-40]):
        assert "not an adventure pack" in str(merge(club, content, 400))
    assert b"Tick what" in pack(club, 400)


def test_a_fight_that_has_begun_is_not_left_out_in_silence(club, duel):
    assert b"still a draft" in pack(club, 400, fights=[duel.read()["id"]])


@pytest.mark.parametrize("system", ["megaverse", "universom"])
def test_every_starter_entry_travels(new_club, system):
    club = new_club(system)
    entries = {table: [row.id for row in rows] for table, rows in club.campaign.rulebook.library.tables()}
    parts = merge(new_club(system), pack(club, entries=entries))["parts"]
    assert [part["is_new"] for part in parts] == [False] * sum(map(len, entries.values()))
