"""Addresses as hosts really write them, and data folders on any file system."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from config import services
from config.secret import secret_key
from tests.server import Server

AWKWARD = "a/b+c=d@e:f#g?h[i"


@pytest.mark.parametrize(
    ("address", "is_ssl", "is_starttls"),
    [
        ("smtps://mail.example", True, False),
        ("smtps://mail.example:465", True, False),
        ("smtp+ssl://mail.example:465", True, False),
        ("smtps://mail.example:587", False, True),
        ("smtp+tls://mail.example:587", False, True),
        ("smtp://mail.example", False, False),
    ],
)
def test_mail_is_encrypted_as_its_address_says(address, is_ssl, is_starttls):
    mail = services.mail(address)
    assert (mail.get("EMAIL_USE_SSL", False), mail.get("EMAIL_USE_TLS", False)) == (is_ssl, is_starttls)


@pytest.mark.parametrize(("typed", "meant"), [(AWKWARD, AWKWARD), ("a%2Fb%40c", "a/b@c"), ("12/34", "12/34")])
def test_a_password_may_be_escaped_or_not(tmp_path, typed, meant):
    assert services.mail(f"smtp://me:{typed}@mail.example:25")["EMAIL_HOST_PASSWORD"] == meant
    database = services.database(f"postgres://me:{typed}@db.example/table?application_name=a@b", tmp_path)
    assert (database["PASSWORD"], database["HOST"], database["NAME"]) == (meant, "db.example", "table")
    assert database["OPTIONS"]["application_name"] == "a@b"


def test_a_redis_password_may_be_unescaped():
    assert services.escaped("redis://:a/b@cache.example/0") == "redis://:a%2Fb@cache.example/0"


@pytest.mark.parametrize(
    ("variable", "address"),
    [
        ("EMAIL_URL", "smtp://me:hunter2@mail.example:port"),
        ("EMAIL_URL", "imap://me:hunter2@mail.example"),
        ("DATABASE_URL", "mysql://me:hunter2@db.example/table"),
        ("DATABASE_URL", "postgres://me:hunter2@db.example:port/table"),
        ("DATABASE_URL", "sqlite://:memory:"),
    ],
)
def test_a_wrong_address_is_explained_without_its_password(tmp_path, variable, address):
    done = Server(tmp_path, **{variable: address}).run("check")
    assert done.stderr.startswith(f"{variable} must look like")
    assert "hunter2" not in done.stderr


@pytest.mark.parametrize("address", ["sqlite://my%20table.db", "sqlite:///my table.db"])
def test_a_relative_sqlite_file_is_in_the_data_folder(tmp_path, address):
    assert services.database(address, tmp_path)["NAME"] == tmp_path / "my table.db"


def test_an_sqlite_address_is_served_and_backed_up(tmp_path):
    with Server(tmp_path, DATABASE_URL=f"sqlite:///{tmp_path}/elsewhere.db") as server:
        assert server.add_user("mara").get("me/")["username"] == "mara"
        assert server.run("backup").returncode == 0
    assert (tmp_path / "elsewhere.db").exists()
    assert not (tmp_path / "roundkeeper.sqlite3").exists()


def test_the_server_answers_to_its_name_on_the_local_network(client, db):
    assert client.get("/", headers={"Host": "laptop.local:8000"}).status_code == 200
    assert client.get("/", headers={"Host": "laptop.local.example"}).status_code == 400


def test_those_who_start_together_agree_on_a_key_without_hard_links(tmp_path, monkeypatch):
    def refuse(*_paths):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    with ThreadPoolExecutor(8) as starters:
        [key] = set(starters.map(secret_key, [tmp_path] * 8))
    assert len(key) > 50
    assert os.name == "nt" or (tmp_path / "secret-key").stat().st_mode & 0o777 == 0o600
