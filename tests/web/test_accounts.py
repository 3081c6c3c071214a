import re

import pytest
from django.test import Client
from rest_framework.test import APIClient

from accounts.models import User
from tests.filling import Filling

PASSWORD = "nine silver herons"

pytestmark = pytest.mark.django_db


def sign_up(browser, username, path="/signup/", password=PASSWORD):
    return browser.post(path, {"username": username, "password1": password, "password2": password})


def can_log_in(username, password=PASSWORD):
    return Client().post("/login/", {"username": username, "password": password}).status_code == 302


@pytest.fixture
def guest(club, client):
    code = club.gm.post(f"{club.path}invites/", {"role": "player"})["code"]
    client.post(f"/join/{code}/", {"name": "Inès"})
    return client


def test_a_newcomer_signs_up_logs_out_and_comes_back(client):
    sign_up(client, "ada")
    assert "Your campaigns" in client.get("/").text
    client.post("/logout/")
    assert "Your campaigns" not in client.get("/").text
    assert can_log_in("ada")


@pytest.mark.parametrize(
    ("username", "password", "cause"),
    [("GM", PASSWORD, "already exists"), ("ada", "short", "too short"), ("demo:gm", PASSWORD, "valid username")],
)
def test_a_refused_sign_up_says_why_and_keeps_the_name(client, gm, username, password, cause):
    page = sign_up(client, username, password=password).text
    assert cause in page and f'value="{username}"' in page
    assert User.objects.count() == 1


@pytest.mark.parametrize(("chosen", "typed"), [("ada", "Ada"), ("élodie", "Élodie"), ("J.R+1", "j.r+1")])
def test_a_name_is_the_same_in_any_case(chosen, typed):
    sign_up(Client(), chosen)
    assert can_log_in(typed)
    assert not can_log_in(f"{typed}x") and not can_log_in("." * len(typed))
    assert "already exists" in sign_up(Client(), typed).text


def test_two_accounts_that_differ_only_by_case_each_keep_their_own():
    passwords = {"élodie": PASSWORD, "Élodie": "ten golden cranes"}
    for name, password in passwords.items():
        User.objects.create_user(name, password=password)
    assert all(can_log_in(name, password) for name, password in passwords.items())
    assert not can_log_in("Élodie", PASSWORD) and not can_log_in("ÉLODIE", PASSWORD)


def save_profile(browser, **values):
    form = re.search(r'<form[^>]+action="/account/".+?</form>', browser.get("/account/").text, re.DOTALL)[0]
    return Filling(form).type(values).send(browser, "/account/")


def test_only_a_new_e_mail_address_needs_the_password(client):
    sign_up(client, "ada")
    refused = save_profile(client, name="Ada L.", email="ada@example.org").text
    assert "Type your password" in refused and 'value="ada@example.org"' in refused
    assert "not your password" in save_profile(client, email="ada@example.org", password="a guess").text
    assert User.objects.values_list("name", "email").get() == ("ada", "")

    save_profile(client, email="ada@example.org", password=PASSWORD)
    save_profile(client, name="Ada L.")
    assert User.objects.values_list("name", "email").get() == ("Ada L.", "ada@example.org")


def test_a_guest_has_no_password_to_give(guest):
    save_profile(guest, email="ines@example.org")
    assert User.objects.get(name="Inès").email == "ines@example.org"


def test_an_open_session_cannot_try_passwords_without_end(client):
    sign_up(client, "ada")
    for attempt in range(4):
        guess = f"guess {attempt}"
        save_profile(client, email="ada@example.org", password=guess)
        client.post("/account/delete/", {"password": guess})
        client.post("/account/password/", {"old_password": guess})
    assert "Too many wrong passwords" in save_profile(client, email="ada@example.org", password=PASSWORD).text


def test_a_new_password_replaces_the_old_and_keeps_the_session(client):
    sign_up(client, "ada")
    new = "ten golden cranes"
    change = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    assert "Your password is changed" in client.post("/account/password/", change, follow=True).text
    assert can_log_in("ada", new) and not can_log_in("ada")


def test_a_guest_is_warned_about_logging_out_until_they_set_a_password(guest, club):
    assert "You have no password" in guest.get("/account/").text
    sign_up(guest, "ines", "/account/keep/")
    page = guest.get("/account/").text
    assert "You have no password" not in page and "Inès" in page
    assert can_log_in("ines")
    assert club.campaign.seats.filter(user__username="ines").exists()


def test_a_guest_cannot_take_a_username_that_is_in_use(guest):
    assert "already exists" in sign_up(guest, "gm", "/account/keep/").text
    assert User.objects.get(name="Inès").is_guest


def test_the_guests_form_never_changes_an_existing_password(client):
    sign_up(client, "ada")
    sign_up(client, "other", "/account/keep/", "ten golden cranes")
    assert can_log_in("ada")


def test_a_chosen_language_beats_the_browsers_in_pages_and_api(gm):
    def languages(browser):
        asked = {"Accept-Language": browser}
        answers = gm.browser.get("/", headers=asked), gm.api.get("/api/v1/me/", headers=asked)
        return {answer["Content-Language"] for answer in answers}

    assert languages("fr") == {"fr"}
    gm.browser.post("/account/", {"name": "Gaston", "language": "fr"})
    assert languages("en") == {"fr"}
    assert gm.patch("me/", {"language": ""})["name"] == "Gaston"
    assert languages("en") == {"en"}


def test_a_token_is_shown_once_and_works_until_revoked(gm):
    page = gm.browser.post("/account/tokens/", {"token-name": "Dice bot"}, follow=True).text
    secret = re.search(r'id="secret" value="(\w+)"', page)[1]
    bot = APIClient(headers={"Authorization": f"Token {secret}"})
    assert bot.get("/api/v1/me/").json()["username"] == "gm"
    assert secret not in gm.browser.get("/account/").text
    gm.browser.post(f"/account/tokens/{gm.user.tokens.get(name='Dice bot').id}/revoke/")
    assert bot.get("/api/v1/me/").status_code == 401
