"""Nobody is counted twice: not a guest who comes back, nor a GM whose campaign is restored."""

import pytest
from django.test import Client

from accounts.models import User
from tests.web.test_archive import archive_of, restore, tampered
from tests.web.test_people import invite, roles


@pytest.mark.parametrize("again", ["Inès", " ines "])
def test_a_guest_who_opens_the_invite_in_another_browser_is_told_the_way_back(club, again):
    link, phone = f"/join/{invite(club)}/", Client()
    Client().post(link, {"name": "Inès"})

    refused = phone.post(link, {"name": again})

    assert "ask your game master for a link back to it" in refused.context["form"].errors["name"][0]
    assert (roles(club), User.objects.filter(is_guest=True).count()) == ({"Gm": "gm", "Inès": "player"}, 1)
    phone.post(link, {"name": "Inès B."})
    assert "Inès B." in roles(club)


def former_players(person, content):
    return person.get(f"campaigns/{restore(person, content)['id']}/former-players/")["results"]


def test_a_gm_is_no_former_player_whoever_restores(club, gm, kesh, stranger):
    club.character("Mara", kind="pc")
    for heir in (gm, stranger):
        assert former_players(heir, archive_of(club)) == [{"name": "Player", "characters": ["Kesh"]}]


def test_nor_is_the_one_who_restores_an_archive_that_names_them(club, gm):
    club.character("Mara", kind="pc")
    assert former_players(gm, tampered(archive_of(club), "characters.jsonl", {"former_player": "Gm"})) == []
