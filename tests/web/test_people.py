from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from campaigns.models import Handover, Seat


def invite(club, role="player"):
    return club.gm.post(f"{club.path}invites/", {"role": role})["code"]


def roles(club):
    return {member["name"]: member["role"] for member in club.gm.get(f"{club.path}members/")["results"]}


@pytest.fixture
def guest(club):
    browser = Client()
    browser.post(f"/join/{invite(club)}/", {"name": "Inès"})
    browser.seat = Seat.objects.get(user__name="Inès")
    return browser


@pytest.fixture
def way_back(club, guest):
    return club.gm.post(f"members/{guest.seat.id}/handover/")["code"]


def test_a_player_opens_a_link_types_a_name_and_lands_where_characters_are_made(club, client):
    link = f"/join/{invite(club)}/"
    assert "The Long Road" in client.get(link).text
    assert roles(club) == {"Gm": "gm"}
    landing = client.post(link, {"name": "Inès"}, follow=True)
    assert landing.resolver_match.url_name == "roster"
    assert roles(club) == {"Gm": "gm", "Inès": "player"}


def test_a_blank_name_makes_no_guest(club, client):
    assert "required" in client.post(f"/join/{invite(club)}/", {"name": "  "}).text
    assert not User.objects.filter(is_guest=True).exists()


def test_somebody_with_an_account_only_confirms(club, stranger):
    link = f"/join/{invite(club, 'spectator')}/"
    assert "Join as Stranger" in stranger.browser.get(link).text
    assert "Stranger" not in roles(club)
    stranger.browser.post(link)
    assert roles(club)["Stranger"] == "spectator"


def test_accepting_again_changes_no_role(club, player):
    player.post(f"invites/{invite(club, 'gm')}/accept/", status=200)
    club.gm.browser.post(f"/join/{invite(club, 'spectator')}/")
    assert roles(club) == {"Gm": "gm", "Player": "player"}


def test_a_revoked_link_says_so(club, stranger):
    code = invite(club)
    club.gm.browser.post(f"/invites/{code}/revoke/")
    assert "no longer works" in stranger.browser.post(f"/join/{code}/").text
    stranger.post(f"invites/{code}/accept/", status=404)


def test_links_use_the_network_address_and_only_the_gm_sees_them(club, player, settings):
    settings.NETWORK_URL = "http://table.test:8000"
    code = invite(club)
    assert f"http://table.test:8000/join/{code}/" in club.gm.browser.get(f"/{club.path}people/").text
    assert code not in player.browser.get(f"/{club.path}people/").text


def test_the_last_gm_stays_until_there_is_another(club, gm, player):
    assert "needs a game master" in gm.post(f"{club.path}leave/", status=400)["detail"]
    gm.patch(f"members/{gm.seat.id}/", {"role": "player"}, status=400)
    gm.delete(f"members/{gm.seat.id}/", status=400)
    gm.browser.post(f"/members/{player.seat.id}/role/", {"role": "gm"})
    gm.browser.post(f"/{club.path}leave/")
    gm.get(club.path, status=404)
    assert player.get(club.path)["role"] == "gm"


def test_a_removed_player_is_out_and_their_character_stays(club, player):
    hero = club.character("Kesh", kind="pc", by=player)
    club.gm.browser.post(f"/members/{player.seat.id}/remove/")
    player.get(f"characters/{hero.id}/", status=404)
    assert club.read(hero)["name"] == "Kesh"


def test_a_removed_gm_cannot_return_by_the_links_that_they_saw(club, way_back):
    rival, code = club.join("rival", "gm"), invite(club, "gm")
    club.gm.delete(f"members/{rival.seat.id}/")
    rival.post(f"invites/{code}/accept/", status=404)
    rival.post(f"handovers/{way_back}/accept/", status=404)


def test_a_handover_moves_that_seat_alone_and_works_once(club, new_club, guest, way_back, client):
    elsewhere = new_club()
    guest.post(f"/join/{invite(elsewhere)}/")
    assert way_back not in str(Handover.objects.values())
    assert 'value="Inès"' in client.get(f"/seat/{way_back}/").text
    client.post(f"/seat/{way_back}/", {"name": "Inès again"})
    assert str(Seat.objects.get(id=guest.seat.id)) == "Inès again"
    assert [client.get(f"/{c.path}").status_code for c in (club, elsewhere)] == [200, 404]
    assert [guest.get(f"/{c.path}").status_code for c in (club, elsewhere)] == [404, 200]
    assert Client().post(f"/seat/{way_back}/", {"name": "Late"}).status_code == 404


def test_a_handover_expires(way_back, stranger):
    Handover.objects.update(expires=timezone.now() - timedelta(seconds=1))
    stranger.post(f"handovers/{way_back}/accept/", status=404)


def test_a_member_who_tries_a_handover_does_not_use_it_up(club, way_back, stranger):
    assert "already have a seat" in club.gm.post(f"handovers/{way_back}/accept/", status=400)["detail"]
    assert stranger.post(f"handovers/{way_back}/accept/", status=200)["role"] == "player"


def test_a_seat_with_a_password_cannot_be_handed_over(club, guest, way_back, stranger):
    guest.post("/account/keep/", {"username": "ines", "password1": "nine herons", "password2": "nine herons"})
    stranger.post(f"handovers/{way_back}/accept/", status=404)
    assert "has a password" in club.gm.post(f"members/{guest.seat.id}/handover/", status=400)["detail"]
