import re
from io import BytesIO
from pathlib import Path

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import ExifTags, Image

from campaigns.models import Picture
from config.asgi import pages


def drawn(size=(40, 40), mode="RGB", kind="PNG", **options):
    file = BytesIO()
    Image.new(mode, size).save(file, kind, **options)
    return file.getvalue()


def upload(person, character, content):
    file = SimpleUploadedFile("me.png", content)
    return person.browser.post(reverse("portrait", args=[character.id]), {"file": file})


def test_a_photo_is_turned_upright_scaled_down_and_stripped(club, player, kesh, django_capture_on_commit_callbacks):
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "My address"})
    upload(player, kesh, drawn((2000, 1000), kind="JPEG", exif=exif))
    picture = Picture.objects.get()
    address = reverse("portrait-image", args=[kesh.id, picture.id])
    served = player.browser.get(address).content
    assert Image.open(BytesIO(served)).size == (256, 512)
    assert b"My address" not in served
    for page in (kesh.get_absolute_url(), *(reverse(name, args=[club.id]) for name in ("roster", "party", "campaign"))):
        assert address in player.browser.get(page).text
    with django_capture_on_commit_callbacks(execute=True):
        player.delete(f"characters/{kesh.id}/portrait/")
    assert not Path(picture.file.path).exists()


def test_a_picture_of_16_bit_greys_keeps_its_shades(player, kesh):
    file = BytesIO()
    Image.new("I;16", (40, 40), 0x4000).save(file, "PNG")
    upload(player, kesh, file.getvalue())
    with Image.open(Picture.objects.get().file.path) as kept:
        assert kept.getpixel((20, 20))[:3] == pytest.approx((0x40, 0x40, 0x40), abs=3)


def test_a_secret_npcs_portrait_is_secret(gm, player, kesh, ogre):
    body = {"file": SimpleUploadedFile("ogre.png", drawn())}
    picture = gm.api.put(f"/api/v1/characters/{ogre.id}/portrait/", body, format="multipart").json()["portrait"]
    for person, through, status in [(gm, ogre, 200), (player, ogre, 404), (player, kesh, 404)]:
        assert person.browser.get(reverse("portrait-image", args=[through.id, picture])).status_code == status


def test_the_order_shows_small_portraits_to_those_who_may_read_the_sheet(gm, player, fight, kesh, ogre):
    def faces(person):
        return re.findall(r'class="face [^>]*>(?:<img src="([^"]+)"|(\w+))', table.page(person).split('id="units"')[1])

    upload(gm, ogre, drawn())
    table = fight(kesh, {"character": ogre, "count": 1})
    before = table.read(player)["version"]
    upload(player, kesh, drawn((600, 600)))
    upload(gm, ogre, drawn((50, 50)))
    assert table.read(player)["version"] > before
    (heros, _), (_, initials) = faces(player)
    assert initials == "O1"
    sizes = [Image.open(BytesIO(gm.browser.get(address).content)).size for address, _ in faces(gm)]
    assert (faces(gm)[0][0], sizes) == (heros, [(128, 128), (50, 50)])


def test_a_copy_that_loses_its_portrait_leaves_the_originals(club, gm, fight, kesh, ogre):
    upload(gm, ogre, drawn())
    fight(kesh, {"character": ogre, "count": 1})
    gm.browser.post(reverse("portrait-remove", args=[club.campaign.characters.get(is_copy=True).id]))
    assert list(club.campaign.characters.exclude(portrait=None)) == [ogre]


def test_a_bad_file_is_refused_with_the_reason(player, kesh):
    for content, reason in [
        (b"<svg/>", "no picture"),
        (drawn((400, 400))[:100], "damaged"),
        (drawn() + bytes(5 * 2**20), "over 5 MB"),
        (drawn((8000, 7000), "1"), "million pixels"),
    ]:
        response = upload(player, kesh, content)
        assert (response.status_code, reason in response.text) == (400, True)
    assert not Picture.objects.exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("headers", "sent"), [([(b"content-length", b"999")], 1), ([], 101)])
def test_a_huge_body_is_refused_before_its_end(settings, headers, sent):
    settings.MOST_REQUEST_BYTES = 100

    async def status():
        scope = {"type": "http", "method": "POST", "path": "/login/", "headers": [(b"host", b"localhost"), *headers]}
        request = ApplicationCommunicator(pages, scope)
        await request.send_input({"type": "http.request", "body": bytes(sent), "more_body": True})
        start = await request.receive_output(30)
        await request.wait(30)
        return start["status"]

    assert async_to_sync(status)() == 413
