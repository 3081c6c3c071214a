"""A shared screen is a spectator's view, even in the GM's browser."""

import html
import re

from campaigns.journal import services as journal


def test_the_gms_whispers_and_secret_rolls_are_not_on_the_screen(duel, club, gm, spectator, key):
    for line in ("/w Kesh The miller lies", "/gr 1d20+4321", "Good evening"):
        gm.post(f"{club.path}talk/", {"key": key(), "text": line})
    assert "The miller lies" in duel.page()

    def table(person):
        return person.browser.get(f"{duel.url}screen/", headers={"HX-Request": "true"}).text

    assert table(gm) == table(spectator)
    assert not re.search(r"miller|\+4321", duel.page(gm, "screen/"))
    assert "Good evening" in table(gm)


def test_word_meant_for_the_gm_waits_for_another_page(duel, club, gm, ogre):
    hermit = club.character("Hermit", kind="pc")
    gm.browser.post(f"/{club.path}rest/", {"days": 1, "characters": [hermit.id]})
    assert "The party has rested" not in duel.page(gm, "screen/")
    assert "The party has rested" in duel.page(gm)


def test_a_page_shown_on_the_screen_links_to_nothing_secret(duel, gm, ogre):
    journal.show(gm.seat, journal.create_page(gm.seat, title="Notice", text="Beware the [[Ogre]]"))
    for path, is_linked in (("", True), ("screen/", False)):
        address = html.unescape(re.search(r'id="shown"[^>]* data-src="([^"]+)"', duel.page(gm, path))[1])
        fragment = gm.browser.get(address).text
        assert f'data-src="{address}"' in fragment
        assert "Beware the" in fragment
        assert (str(ogre.id) in fragment) == is_linked


def test_the_screen_opens_a_socket_of_its_own_kind(duel, club, gm):
    assert f'data-socket="/{club.path}live/?screen"' in duel.page(gm, "screen/")
