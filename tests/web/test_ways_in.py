"""Closed sign-up, forgotten passwords, and how often a door may be tried."""

import re

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.test import Client

from accounts import limits
from accounts.models import User

PASSWORD = "correct horse battery"
NEWCOMER = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}


def log_in(name="gm", password=PASSWORD, address="192.0.2.1"):
    return Client(REMOTE_ADDR=address).post("/login/", {"username": name, "password": password})


@pytest.fixture
def code(club):
    return club.gm.post(f"{club.path}invites/", {"role": "player"})["code"]


def test_closed_sign_up_leaves_invites_working(settings, client, code):
    assert "/signup/" in client.get("/").text
    settings.SIGN_UP_IS_OPEN = False

    assert "/signup/" not in client.get("/").text + client.get("/login/").text
    assert client.post("/signup/", NEWCOMER).status_code == 403
    assert client.post(f"/join/{code}/", {"name": "Inès"}).status_code == 302


def test_a_mailed_link_resets_a_password_once(settings, client, gm, mailoutbox):
    settings.EMAIL_URL, settings.PUBLIC_URL = "smtp://localhost", "https://table.example.org"
    gm.user.set_password("forgotten")
    gm.user.save()
    assert gm.patch("me/", {"email": "gm@example.org"})["email"] == "gm@example.org"
    assert "/reset/" in client.get("/login/").text

    asked = [client.post("/reset/", {"email": "GM@example.org"}).status_code for _ in range(6)]
    assert (asked, len(mailoutbox)) == ([302] * 5 + [429], 5)
    link = re.search(r"https://table\.example\.org(\S+)", mailoutbox[0].body)[1]
    form = client.get(link).url
    assert "new_password1" in client.get(form).text
    client.post(form, {"new_password1": PASSWORD, "new_password2": PASSWORD})

    assert log_in().status_code == 302
    assert "out of date" in client.get(link).text


def test_without_mail_the_host_resets_a_password(client, gm, monkeypatch):
    assert "ask whoever hosts" in client.get("/login/").text
    monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)
    call_command("changepassword", "gm")
    assert log_in().status_code == 302


def test_only_wrong_passwords_count_and_a_token_still_works(gm):
    gm.user.set_password(PASSWORD)
    gm.user.save()
    assert {log_in().status_code for _ in range(11)} == {302}
    assert {log_in(password="guess", address=f"192.0.2.{n}").status_code for n in range(10)} == {200}
    cache.clear()

    refused = log_in()

    assert (refused.status_code, refused["Retry-After"], "wrong passwords" in refused.text) == (429, "900", True)
    assert gm.get("me/")["username"] == "gm"


def test_one_address_cannot_try_many_names(db, monkeypatch):
    monkeypatch.setattr(limits.LOGINS_BY_ADDRESS, "most", 2)
    assert [log_in(name).status_code for name in "abc"] == [200, 200, 429]
    assert log_in("d", address="192.0.2.2").status_code == 200


def test_newcomers_are_limited(code, monkeypatch):
    monkeypatch.setattr(limits.SIGN_UPS, "most", 1)
    monkeypatch.setattr(limits.GUESTS, "most", 1)
    assert [Client().post("/signup/", NEWCOMER | {"username": name}).status_code for name in "ab"] == [302, 429]
    assert [Client().post(f"/join/{code}/", {"name": name}).status_code for name in "cd"] == [302, 429]
    assert User.objects.count() == 3


def test_wrong_codes_are_limited_in_pages_and_api(client, stranger, code, monkeypatch):
    monkeypatch.setattr(limits.WRONG_CODES, "most", 2)
    paths = [f"/join/{code}/"] * 3 + ["/join/wrong/", "/seat/wrong/", f"/join/{code}/"]
    assert [client.get(path).status_code for path in paths] == [200, 200, 200, 404, 404, 429]

    stranger.post("invites/wrong/accept/", status=404)
    stranger.post("handovers/wrong/accept/", status=404)
    refused = stranger.api.post(f"/api/v1/invites/{code}/accept/")
    assert (refused.status_code, refused["Retry-After"], refused.json()["code"]) == (429, "900", "throttled")


def test_people_get_in_while_redis_is_down(settings, db, tmp_path, caplog):
    redis = {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": f"unix://{tmp_path}/gone"}
    settings.CACHES = settings.CACHES | {"limits": redis}
    assert Client().post("/signup/", NEWCOMER).status_code == 302
    assert log_in("ada").status_code == 302
    assert "is not applied" in caplog.text
