"""Markdown that is short to write and dear to draw."""

from html import escape

import pytest

from benchmarks.journal import COSTLY, ORDINARY
from campaigns.journal.models import LONGEST_TEXT, Page
from tests.capped import capped
from tests.web.test_archive import archive_of, restore

costly = pytest.mark.parametrize("kind", COSTLY)


@costly
def test_it_is_refused_when_saved_and_what_was_typed_is_kept(club, player, kind):
    typed = {"title": "The mill", "text": COSTLY[kind], "audience": "all"}
    assert len(typed["text"]) <= LONGEST_TEXT
    with capped():
        refused = player.browser.post(f"/{club.path}journal/new/", typed)

    assert (refused.status_code, escape(typed["text"]) in refused.text) == (400, True)
    assert "too much to draw" in refused.context["form"].errors["text"][0]
    assert not Page.objects.exists()


@pytest.mark.parametrize("part", ["text", "secret"])
def test_an_edit_is_refused_too(club, gm, part):
    page = gm.post(f"{club.path}pages/", {"title": "The mill"})
    refusal = gm.patch(f"pages/{page['id']}/", {"version": 1, part: COSTLY["Wide tables with short rows"]}, 400)
    assert list(refusal["fields"]) == [part]


@pytest.mark.parametrize("kind", ["Wide tables with short rows", "A long link used many times"])
def test_one_that_is_stored_already_opens_as_it_was_typed_and_can_be_archived(club, gm, player, stranger, kind):
    text = f"<b>Flour</b>\n\n{COSTLY[kind]}"[:LONGEST_TEXT]
    path = f"pages/{Page.objects.create(campaign=club.campaign, title='The mill', text=text, secret=text).id}/"
    with capped():
        gm.post(f"{path}show/", status=204)
        replies = [gm.browser.get(f"/{path}").text, player.browser.get(f"/{club.path}shown/").text]
        replies.append(player.patch(path, {"version": 1, "title": "The old mill", "text": text})["html"])
        copy = Page.objects.get(campaign=restore(stranger, archive_of(club))["id"])
        replies.append(stranger.get(f"pages/{copy.id}/")["html"])

    assert all(escape(text) in reply and len(reply) < 4 * LONGEST_TEXT for reply in replies)


@pytest.mark.parametrize(("kind", "tag"), [("Prose", "<strong>"), ("A table", "<td>"), ("A list", "<li>")])
def test_a_page_full_of_ordinary_markdown_is_drawn(club, gm, kind, tag):
    assert len(ORDINARY[kind]) > LONGEST_TEXT * 0.95
    assert gm.post(f"{club.path}pages/", {"title": "The mill", "text": ORDINARY[kind]})["html"].count(tag) > 500
