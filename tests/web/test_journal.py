from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.journal import services
from campaigns.journal.models import LONGEST_TEXT
from campaigns.models import Picture
from roundkeeper.archive.packing import pack
from roundkeeper.archive.restoring import restore


@pytest.fixture
def write(club):
    def write(title="The mill", by=club.gm, status=201, **parts):
        page = by.post(f"{club.path}pages/", {"title": title, **parts}, status)
        return f"pages/{page.get('id')}/"

    return write


def illustrate(person, page):
    file = BytesIO()
    Image.new("RGB", (8, 8)).save(file, "PNG")
    upload = {"file": SimpleUploadedFile("map.png", file.getvalue())}
    return f"/pictures/{person.api.post(f'/api/v1/{page}pictures/', upload, format='multipart').json()['id']}/"


def test_a_player_saves_a_page_and_its_secret_stays_unseen(club, gm, player, write):
    page = write(text="It grinds.", secret="A ghoul")
    gm.patch(page, {"version": 1, "secret": "A vampire"})

    saved = player.browser.post(f"/{page}edit/", {"version": 1, "title": "The mill", "text": "It burns.", "secret": ""})
    player.patch(page, {"version": 2, "secret": ""}, 403)

    assert saved.status_code == 302
    assert (gm.get(page)["text"], gm.get(page)["secret"]) == ("It burns.", "A vampire")
    for path in (f"/{page}", f"/{page}edit/", f"/api/v1/{page}"):
        client = player.api if "api" in path else player.browser
        assert "It burns." in client.get(path).text
        assert "vampire" not in client.get(path).text
    assert [len(who.get(f"{club.path}pages/?q=VAMPÎRE")["results"]) for who in (gm, player)] == [1, 0]


def test_the_second_to_save_sees_both_texts_and_merges(gm, player, write):
    page = write()
    gm.patch(page, {"version": 1, "text": "Rats below."})
    player.patch(page, {"version": 1, "text": "Bats above."}, 409)

    clash = player.browser.post(f"/{page}edit/", {"version": 1, "title": "The mill", "text": "Bats above."})

    assert (clash.status_code, "Rats below." in clash.text, "Bats above." in clash.text) == (409, True, True)
    merged = {"version": clash.context["form"]["version"].value(), "title": "The mill", "text": "Rats and bats."}
    player.browser.post(f"/{page}edit/", merged)
    assert gm.get(page)["text"] == "Rats and bats."


def test_a_link_to_what_is_hidden_is_plain_text(gm, player, kesh, ogre, write):
    crypt = write("Crypt", audience="gm")
    page = write(text="[[crypt|Below]] [[Ogre]] [[Nothing]] [[Kesh]]")

    link = f'<a href="{kesh.get_absolute_url()}" rel="noopener noreferrer">Kesh</a>'
    assert player.get(page)["html"] == f"<p>Below Ogre Nothing {link}</p>\n"
    assert crypt in gm.get(page)["html"]
    assert ogre.get_absolute_url() in gm.get(page)["html"]


def test_markup_runs_nothing_and_loads_nothing(gm, write):
    html = gm.get(write(text="**a** <script>b</script> [c](javascript:d) ![e](/f.png) [[<img src=g>]]"))["html"]

    assert "<strong>a</strong> &lt;script&gt;" in html
    assert not any(bad in html for bad in ("<script", "<img", 'href="javascript'))


def test_a_picture_is_for_the_pages_readers_until_the_gm_shows_it(club, gm, player, spectator, write):
    page = write(audience="some", readers=[player.seat.id], text="Flour", secret="A ghoul")
    picture = illustrate(player, page)
    assert [who.browser.get(picture).status_code for who in (player, spectator)] == [200, 404]
    player.patch(page, {"version": 1, "audience": "all"}, 403)

    gm.post(f"{page}show/", status=204)

    shown = spectator.browser.get(f"/{club.path}shown/").text
    assert (picture in shown, "Flour" in shown, "ghoul" in shown) == (True, True, False)
    assert spectator.browser.get(picture).status_code == 200
    assert f'href="/{page}"' in spectator.browser.get(f"/{club.path}").text
    gm.delete(page)
    assert not Picture.objects.exists()


def test_a_page_that_its_author_deletes_stays_with_the_gm(gm, player, write):
    page = write(by=player)
    gm.patch(page, {"version": 1, "secret": "A ghoul"})
    player.delete(page)

    player.get(page, 404)
    assert gm.get(page)["secret"] == "A ghoul"


@pytest.mark.parametrize(
    ("limit", "text", "cause"),
    [("MOST_PAGES", "Flour", "at most 0"), ("CHANGES.most", "Flour", "Wait"), ("", "x", "at most 50000")],
)
def test_a_refusal_keeps_what_was_typed(club, gm, monkeypatch, limit, text, cause):
    if limit:
        monkeypatch.setattr(f"{services.__name__}.{limit}", 0)
    else:
        text *= LONGEST_TEXT + 1

    refused = gm.browser.post(f"/{club.path}journal/new/", {"title": "The mill", "text": text, "audience": "all"})

    assert (refused.status_code, cause in refused.text, text in refused.text) == (400, True, True)
    assert not club.campaign.pages.exists()


def test_a_restored_page_for_some_players_is_the_gms_alone(club, gm, player, write):
    illustrate(gm, write(audience="some", readers=[player.seat.id], secret="A ghoul"))

    seat = restore(user=gm.user, file=SimpleUploadedFile("campaign.zip", pack(club.campaign)))

    page = seat.campaign.pages.found_by(seat, "ghoul").get()
    assert (page.audience, page.gallery.get().picture.campaign) == ("gm", seat.campaign)
