"""Whatever happens to a page or a seat while somebody writes, they keep their text."""

import re

import pytest

from campaigns.journal.models import Page
from tests.filling import Filling

TEXT = "Bats <above> the wheel."


def editor(html):
    """The form that holds the text, filled in as drawn, and where it goes if not to its own page."""
    form = next(form for form in re.findall(r"<form.*?</form>", html, re.DOTALL) if 'name="text"' in form)
    unticked = r'<input type="radio"(?![^>]*checked)[^>]*>'
    return Filling(re.sub(unticked, "", form)), "".join(re.findall(r'^<form[^>]*action="([^"]+)"', form))


def begin(person, path):
    filling = editor(person.browser.get(path).text)[0].type({"title": "The mill", "text": TEXT})
    return lambda **more: filling.type(more).send(person.browser, path)


def shows(response, text=TEXT):
    return f"{text.replace('<', '&lt;').replace('>', '&gt;')}</textarea>" in response.text


@pytest.fixture
def page(club, gm):
    return f"pages/{gm.post(f'{club.path}pages/', {'title': 'Old', 'text': 'Rats.'})['id']}/"


@pytest.mark.parametrize("fate", ["hidden", "deleted"])
def test_the_text_of_a_page_that_has_gone_can_be_saved_as_a_new_one(gm, player, page, fate):
    save = begin(player, f"/{page}edit/")
    gm.patch(page, {"version": 1, "audience": "gm", "text": "A ghoul"}) if fate == "hidden" else gm.delete(page)

    kept = save()

    assert (kept.status_code, shows(kept), "ghoul" in kept.text) == (409, True, False)
    assert "deleted or hidden" in kept.text
    filling, action = editor(kept.text)
    filling.send(player.browser, action)
    assert Page.objects.visible_to(player.seat).values_list("title", "text").get() == ("The mill", TEXT)


@pytest.mark.parametrize("is_new", [True, False])
@pytest.mark.parametrize(("fate", "status"), [("demoted", 403), ("removed", 404), ("campaign deleted", 404)])
def test_somebody_who_may_no_longer_write_gets_their_text_to_copy(club, gm, player, page, is_new, fate, status):
    save = begin(player, f"/{club.path}journal/new/" if is_new else f"/{page}edit/")
    if fate == "demoted":
        gm.patch(f"members/{player.seat.id}/", {"role": "spectator"})
    elif fate == "removed":
        gm.delete(f"members/{player.seat.id}/")
    else:
        gm.browser.post(f"/{club.path}delete/", {"name": "The Long Road"})

    kept = save()

    assert (kept.status_code, shows(kept), "Save as a new page" in kept.text) == (status, True, False)
    assert Page.objects.get().text == "Rats."


def test_a_gm_who_became_a_player_keeps_the_secret_part_too(club, gm, page):
    second = club.join("second", "gm")
    save = begin(second, f"/{page}edit/")
    gm.patch(f"members/{second.seat.id}/", {"role": "player"})

    kept = save(secret="A ghoul")

    assert (kept.status_code, shows(kept), shows(kept, "A ghoul")) == (403, True, True)
    assert Page.objects.values_list("text", "secret").get() == ("Rats.", "")
