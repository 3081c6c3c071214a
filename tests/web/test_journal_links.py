"""Links outlast a change of name, and none leads to a page that its reader cannot open."""

import re

import pytest

from campaigns.journal.models import Page
from tests.web.test_archive import archive_of, restore


@pytest.fixture
def write(club):
    return lambda title, by=club.gm, **parts: f"pages/{by.post(f'{club.path}pages/', {'title': title, **parts})['id']}/"


def change(person, page, **parts):
    person.patch(page, {"version": person.get(page)["version"], **parts})


def links(person, page):
    return re.findall(r'href="/([^"]+)"', person.get(page)["html"])


def test_links_follow_a_page_and_a_character_through_new_names_and_an_archive(club, gm, player, kesh, stranger, write):
    mill, notes = write("The mill"), write("Notes", text="[[the mill]] [[The old mill|there]] [[Kesh]]")
    for title in ("The old mill", "The ruin"):
        gm.browser.post(f"/{mill}edit/", {"version": gm.get(mill)["version"], "title": title, "audience": "all"})
    player.patch(f"characters/{kesh.id}/", {"name": "Kesh the Bold"})
    assert links(player, notes) == [mill, mill, f"characters/{kesh.id}/"]

    copies = Page.objects.filter(campaign=restore(stranger, archive_of(club))["id"])
    notes, mill = (f"pages/{page.id}/" for page in copies.order_by("title"))
    assert links(stranger, notes) == [mill, mill, f"characters/{copies[0].campaign.characters.get().id}/"]


def test_a_former_name_gives_way_to_a_present_one_and_leads_to_nothing_hidden(gm, player, ogre, write):
    crypt, notes = write("Crypt", audience="gm"), write("Notes", text="[[Crypt]] [[Ogre]]")
    change(gm, crypt, title="Tomb")
    gm.patch(f"characters/{ogre.id}/", {"name": "Grok"})
    assert (links(player, notes), links(gm, notes)) == ([], [crypt, f"characters/{ogre.id}/"])

    newer = write("Crypt")
    assert links(player, notes) == links(gm, notes)[:1] == [newer]


@pytest.mark.parametrize(
    ("take_away", "gm_still_opens_it"),
    [
        (lambda gm, _player, page: gm.delete(page), False),
        (lambda _gm, player, page: player.delete(page), True),
        (lambda gm, _player, page: change(gm, page, audience="gm"), True),
    ],
)
def test_the_log_stops_linking_to_a_page_that_has_gone(club, gm, player, duel, write, take_away, gm_still_opens_it):
    def linked(person):
        return {f'href="/{page}"' in person.browser.get(path).text for path in (f"/{club.path}", duel.url)}

    page = write("The mill", by=player)
    gm.post(f"{page}show/", status=204)
    assert linked(gm) == linked(player) == {True}

    take_away(gm, player, page)

    assert (linked(gm), linked(player)) == ({gm_still_opens_it}, {False})
