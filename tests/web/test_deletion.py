"""Deleting a campaign or an account."""

from datetime import timedelta
from pathlib import Path

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from campaigns import invites, pictures
from campaigns.models import Campaign
from roundkeeper.sweep import sweep


def test_a_co_gm_who_deletes_meaning_to_leave_is_warned_and_it_can_be_undone(club, gm, player, kesh, duel):
    other, page = club.join("other", "gm"), f"/{club.path}delete/"
    link = invites.create_invite(club.campaign, role="player").get_absolute_url()
    assert page not in other.browser.get(f"/{club.path}people/").text
    assert "Do you only want to leave?" in other.browser.get(page).text
    assert "type its name: The Long Road" in other.browser.post(page, {"name": "leave"}).text
    player.get(club.path)

    assert other.browser.post(page, {"name": "the long road"}).url == "/"
    for member in (gm, player):
        member.get(club.path, status=404)
        member.get(f"characters/{kesh.id}/", status=404)
        assert member.get("campaigns/")["results"] == []
    assert Client().get(link).status_code == 404
    assert "The Long Road" not in player.browser.get("/").text
    player.post(f"{club.path}undelete/", status=404)

    assert "Undo the deletion" in gm.browser.get("/").text
    gm.browser.post(f"/{club.path}undelete/")
    assert player.get(f"characters/{kesh.id}/")["name"] == "Kesh"
    assert Client().get(link).status_code == 200


@pytest.mark.parametrize(("days", "is_kept"), [(29, True), (30, False)])
def test_the_sweep_erases_a_campaign_after_30_days(club, gm, duel, days, is_kept, django_capture_on_commit_callbacks):
    file = Path(pictures.keep(club.campaign, b"pixels").file.path)
    gm.post(f"{club.path}delete/", {"name": "The Long Road"}, status=204)
    Campaign.with_deleted.update(deleted=timezone.now() - timedelta(days=days))
    assert len(gm.get("me/deleted-campaigns/")["results"]) == is_kept
    with django_capture_on_commit_callbacks(execute=True):
        sweep()
    assert file.exists() == Campaign.with_deleted.exists() == is_kept
    gm.post(f"{club.path}undelete/", status=200 if is_kept else 404)


def test_a_player_goes_with_their_own_campaign_and_leaves_their_character(club, player, kesh):
    player.user.set_password("open sesame")
    player.user.save()
    player.browser.force_login(player.user)
    player.post("campaigns/", {"name": "Notes", "system": "megaverse"})
    page = player.browser.post("/account/delete/", {"password": "wrong"}).text
    assert "not your password" in page
    assert "<b>Notes</b>" in page
    player.post("me/delete/", status=400)

    player.post("me/delete/", {"password": "open sesame"}, status=204)
    player.get("me/", status=401)
    kesh.refresh_from_db()
    assert kesh.owner is None
    assert list(Campaign.with_deleted.all()) == [club.campaign]


def test_the_last_gm_of_other_people_must_hand_over_first(club, gm, player):
    User.objects.filter(pk=gm.user.pk).update(is_guest=True)
    assert "The Long Road" in str(gm.post("me/delete/", status=400))
    assert "last game master of: The Long Road" in gm.browser.get("/account/delete/").text
    gm.patch(f"members/{player.seat.id}/", {"role": "gm"})
    assert gm.browser.post("/account/delete/").url == "/"
    assert list(User.objects.all()) == [player.user]
    assert player.get(club.path)["role"] == "gm"
