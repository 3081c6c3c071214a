"""A double click, a reload or a retry does nothing a second time."""

import copy
import re
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.models import User
from campaigns.models import Campaign, Handover, UsedKey
from roundkeeper.sweep import sweep
from tests.sheets import plain


def token_of(browser, path):
    return {"csrfmiddlewaretoken": re.search(r'"X-CSRFToken": "(\w+)"', browser.get(path).text)[1]}


def new_campaign(browser):
    return token_of(browser, "/campaigns/new/") | {"name": "Twice", "system": "megaverse"}


def twin_of(browser):
    """The same browser before it has read any answer."""
    twin = Client()
    twin.cookies = copy.deepcopy(browser.cookies)
    return twin


def test_a_repeat_lands_where_the_first_did_and_a_fresh_page_makes_another(gm):
    form = new_campaign(gm.browser)
    first, second = (gm.browser.post("/campaigns/new/", form) for _ in range(2))
    assert first.url == second.url == Campaign.objects.get().get_absolute_url()
    gm.browser.post("/campaigns/new/", new_campaign(gm.browser))
    assert Campaign.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_requests_that_come_together_act_once(gm):
    form = new_campaign(gm.browser)

    def send(browser):
        try:
            return browser.post("/campaigns/new/", form).url
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        landings = set(threads.map(send, [twin_of(gm.browser) for _ in range(4)]))
    assert landings == {Campaign.objects.get().get_absolute_url()}


def test_a_guest_who_missed_the_first_answer_is_let_in_by_the_second(club, client):
    link = f"/join/{club.gm.post(f'{club.path}invites/', {'role': 'player'})['code']}/"
    form = token_of(client, link) | {"name": "Inès"}
    twin_of(client).post(link, form)
    client.post(link, form)
    assert User.objects.filter(is_guest=True).count() == 1
    assert client.get(f"/{club.path}").status_code == 200


def test_another_browser_is_never_given_the_answer(club, client):
    link = f"/join/{club.gm.post(f'{club.path}invites/', {'role': 'player'})['code']}/"
    form = token_of(client, link) | {"name": "Inès"}
    client.post(link, form)
    other = Client(enforce_csrf_checks=True)
    other.get(link)
    assert other.post(link, form).status_code == 403
    assert "sessionid" not in other.cookies


def test_a_refused_form_can_be_sent_again_once_the_cause_is_gone(club, kesh, player):
    club.gm.patch(f"members/{player.seat.id}/", {"role": "spectator"})
    path, form = f"/{club.path}characters/random/", token_of(player.browser, "/") | {"kind": "pc"}
    assert player.browser.post(path, form).status_code == 403
    club.gm.patch(f"members/{player.seat.id}/", {"role": "player"})
    assert player.browser.post(path, form).status_code == 302


def test_a_page_says_the_same_thing_again_only_after_an_answer(club):
    token = token_of(club.gm.browser, "/")["csrfmiddlewaretoken"]

    def say(sending):
        headers = {"HX-Request": "true", "X-CSRFToken": token, "Sending": sending}
        return club.gm.browser.post(f"/{club.path}talk/", {"text": "Run!"}, headers=headers).status_code

    assert [say("0.1"), say("0.1"), say("0.2")] == [200, 204, 200]
    assert club.campaign.log.count() == 2


def test_two_files_of_one_name_and_size_are_two_requests(club):
    form = token_of(club.gm.browser, "/")

    def send(name):
        pack = club.gm.browser.get(f"/{club.path}library/pack/file/").content.replace(b'"Wolf"', name)
        return club.gm.browser.post(f"/{club.path}library/pack/", form | {"file": SimpleUploadedFile("a.json", pack)})

    assert send(b'"Lynx"').wsgi_request.POST["key"] != send(b'"Puma"').wsgi_request.POST["key"]


def test_reloading_the_page_that_shows_a_secret_makes_no_other(club, client):
    link = f"/join/{club.gm.post(f'{club.path}invites/', {'role': 'player'})['code']}/"
    client.post(link, {"name": "Inès"})
    browser, guest = club.gm.browser, club.campaign.seats.get(role="player")
    for path, form in (("/account/tokens/", {"token-name": "Bot"}), (f"/members/{guest.id}/handover/", {})):
        shown = browser.post(path, form, follow=True)
        secret = re.search(r'id="(?:secret|link)" value="([^"]+)"', shown.text)[1]
        assert secret not in browser.get(shown.redirect_chain[-1][0], follow=True).text
    assert (club.gm.user.tokens.filter(name="Bot").count(), Handover.objects.count()) == (1, 1)


def test_old_keys_are_pruned_and_what_they_made_is_not_made_again(club, kesh):
    character = {"key": str(uuid.uuid4()), "name": "Mara", "kind": "pc", "sheet": plain()}
    award = {"key": str(uuid.uuid4()), "reason": "Daring", "grants": [{"character": str(kesh.id), "xp": 50}]}

    def send():
        return [
            club.gm.post(f"{club.path}characters/", character)["id"],
            club.gm.post(f"{club.path}awards/", award, 202)["id"],
        ]

    made = send()
    UsedKey.objects.update(created=timezone.now() - timedelta(days=31))
    club.gm.post(f"{club.path}talk/", {"key": (recent := uuid.uuid4()), "text": "Hello"})
    sweep()
    assert [used.key for used in UsedKey.objects.all()] == [recent]
    assert send() == made
