"""What an open page is told when its subject is taken away, and the ways back."""

import re
from datetime import timedelta

from django.utils import timezone

from roundkeeper.deletion.models import Departure
from roundkeeper.sweep import sweep


def lands(person, club, page):
    """Where an open page goes, what it says there, and the address of its Undo."""
    reply = person.browser.get(f"/{club.path}gone/", {"page": page}, follow=True)
    assert reply.status_code == 200
    notice = re.search(r'<div class="notice \w+" role="status">(.*?)</div>', reply.text, re.DOTALL)[1]
    undo = re.search(r'action="([^"]+)"', notice)
    return reply.redirect_chain[-1][0], re.sub(r"<button.*</button>|<.*?>", "", notice).strip(), undo and undo[1]


def test_a_deleted_character_is_named_and_its_player_can_undo(club, kesh, player, spectator):
    club.gm.delete(f"characters/{kesh.id}/")
    roster, page = f"/{club.path}characters/", kesh.get_absolute_url()
    assert lands(spectator, club, page) == (roster, "Kesh has been deleted.", None)
    assert player.browser.post(lands(player, club, page)[2]).url == page
    assert club.read(kesh)["name"] == "Kesh"


def test_a_secret_sheet_is_not_named(club, ogre, player):
    before = lands(player, club, ogre.get_absolute_url())
    club.gm.delete(f"characters/{ogre.id}/")
    assert lands(player, club, ogre.get_absolute_url()) == before
    assert before[1:] == ("That sheet is no longer open to you.", None)


def test_a_character_who_has_travelled_says_so(club, new_club):
    hero = club.character("Mara", kind="pc")
    journey = club.gm.post(f"characters/{hero.id}/travel/", {"destination": new_club().id})
    club.gm.browser.post(f"/journeys/{journey['id']}/consent/")
    assert lands(club.gm, club, hero.get_absolute_url())[1:] == ("Mara has left for another campaign.", None)


def test_a_fight_whose_start_is_undone_leads_to_the_fights(club, fight, kesh, ogre, player):
    table = fight(kesh, ogre, draft=True)
    table.command("start")
    table.undo()
    assert player.browser.get(table.url).status_code == 404
    assert lands(player, club, table.url)[:2] == (
        f"/{club.path}fights/",
        "A game master has taken that fight off the table.",
    )


def test_a_deleted_campaign_is_named_and_only_its_gm_can_undo(club, player):
    club.gm.post(f"{club.path}delete/", {"name": "The Long Road"}, 204)
    assert lands(player, club, "/") == ("/", "“The Long Road” has been deleted.", None)
    assert club.gm.browser.post(lands(club.gm, club, "/")[2]).url == f"/{club.path}"


def test_a_removed_player_learns_as_much_as_a_stranger_and_cannot_come_back(club, player, stranger):
    club.gm.delete(f"members/{player.seat.id}/")
    assert lands(player, club, "/") == lands(stranger, club, "/")
    player.post(f"{club.path}come-back/", status=404)


def test_leaving_is_undone_with_the_characters_that_nobody_else_has_taken(club, kesh, player):
    mara = club.character("Mara", kind="pc", by=player)
    page = player.browser.post(f"/{club.path}leave/", follow=True).text
    club.gm.patch(f"characters/{mara.id}/", {"owner": str(club.gm.seat.id)})
    assert player.browser.post(re.search(r'action="([^"]+come-back/)"', page)[1]).url == f"/{club.path}"
    seat = club.campaign.seats.get(user=player.user)
    assert (seat.role, [hero.name for hero in seat.characters.all()]) == ("player", ["Kesh"])


def test_the_way_back_ends_after_a_quarter_of_an_hour_or_a_removal(club, player):
    player.post(f"{club.path}leave/", status=204)
    Departure.objects.update(created=timezone.now() - timedelta(minutes=16))
    assert "too late" in player.browser.post(f"/{club.path}come-back/", follow=True).text
    sweep()
    assert not Departure.objects.exists()

    other = club.join("other")
    other.post(f"{club.path}leave/", status=204)
    other.post(f"invites/{club.gm.post(f'{club.path}invites/', {'role': 'player'})['code']}/accept/", status=200)
    club.gm.delete(f"members/{club.campaign.seats.get(user=other.user).id}/")
    other.post(f"{club.path}come-back/", status=404)
