import pytest
from django.utils import translation

from campaigns.journal.models import Page
from play.nights.models import Night
from play.nights.recap import BY_KEY
from tests.web.test_archive import archive_of, restore


def recap(person, night):
    return {section["title"]: section["lines"] for section in person.get(f"nights/{night['id']}/")["recap"]}


def test_the_recap_tells_the_night_as_the_players_saw_it(club, gm, player, kesh, fight, stranger):
    fight(kesh, name="Last week").command("end")
    night = gm.post(f"{club.path}nights/", {"name": "The ford"})
    wolf, lurker = club.character("Wolf"), club.character("Lurker")
    ambush = fight(kesh, wolf, {"character": lurker, "hidden": True}, name="Ambush").begin(Kesh=18, Wolf=3, Lurker=2)
    ambush.command("flee", "Kesh")
    ambush.undo()
    ambush.command("flee", "Lurker")
    ambush.command("surrender", "Wolf")
    ambush.command("end")
    gm.post(f"nights/{night['id']}/close/", status=200)

    told = {"Ambush": ["The fight ended after 1 round.", "Wolf surrenders."]}
    assert recap(player, night) == recap(gm, night) == told
    french = player.browser.get(f"/nights/{night['id']}/", headers={"Accept-Language": "fr"}).text
    assert "Wolf se rend" in french
    page = Page.objects.get(id=gm.post(f"nights/{night['id']}/keep/")["id"])
    assert (page.title, page.audience) == ("The ford", "all")
    assert "- Wolf surrenders." in page.text
    copy = restore(stranger, archive_of(club))
    assert recap(stranger, stranger.get(f"campaigns/{copy['id']}/nights/")["results"][0]) == told


def test_closing_pays_the_deeds_once(club, gm, player, kesh, key, django_capture_on_commit_callbacks):
    night = gm.post(f"{club.path}nights/")
    deed = {"character": str(kesh.id), "reason": "Daring", "xp": 50}
    gm.post(f"{club.path}deeds/", deed | {"key": key()})
    assert "Daring" in gm.browser.get(f"/nights/{night['id']}/").text
    assert "Daring" not in player.browser.get(f"/nights/{night['id']}/").text
    with django_capture_on_commit_callbacks(execute=True):
        gm.browser.post(f"/nights/{night['id']}/close/", {"pay": "on"})
    gm.post(f"{club.path}deeds/", deed | {"key": key()})
    gm.post(f"nights/{night['id']}/close/", status=200)

    assert recap(player, night) == {"The night’s award": ["Kesh earns 50 XP: Daring"]}
    assert club.campaign.deeds.count() == 1


@pytest.mark.parametrize("system", ["megaverse", "universom"])
def test_one_night_is_open_at_a_time_and_past_ones_are_listed(new_club, gm, system):
    club = new_club(system)
    first = gm.post(f"{club.path}nights/")
    assert "already open" in gm.post(f"{club.path}nights/", status=409)["detail"]
    gm.post(f"nights/{first['id']}/close/", status=200)
    gm.browser.post(f"/{club.path}nights/")

    assert str(Night.objects.get(closed=None)) == "Game night 2"
    assert "Game night 1" in gm.browser.get(f"/{club.path}nights/").text


def test_the_recap_looks_for_sentences_that_are_still_written():
    with translation.override("fr"):
        assert [key for key in BY_KEY if translation.ngettext(key, key, 1) == translation.gettext(key) == key] == []
