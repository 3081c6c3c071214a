"""A campaign with a GM, a player and a spectator, each of whom can use the API and the pages."""

import uuid

import pytest
from django.core.cache import caches
from django.test import Client
from rest_framework.test import APIClient

from accounts.models import Token, User
from campaigns.models import Campaign, Seat
from characters.models import Character
from tests.sheets import arm, plain, veteran
from tests.web.fights import Fight


class Person:
    def __init__(self, name):
        self.user = User.objects.create_user(name, name=name.title())
        self.api = APIClient(headers={"Authorization": f"Token {Token.objects.issue(user=self.user, name='tests')[1]}"})
        self.browser = Client()
        self.browser.force_login(self.user)
        self.seat = None

    def call(self, method, path, body=None, status=200):
        response = getattr(self.api, method)(f"/api/v1/{path}", body)
        assert response.status_code == status, response.content
        return response.json() if response.content else None

    def get(self, path, status=200):
        return self.call("get", path, status=status)

    def post(self, path, body=None, status=201):
        return self.call("post", path, body or {}, status)

    def patch(self, path, body, status=200):
        return self.call("patch", path, body, status)

    def delete(self, path, status=204):
        return self.call("delete", path, status=status)


class Club:
    """One campaign and its people."""

    def __init__(self, gm, system="megaverse", **settings):
        self.gm = gm
        self.id = gm.post("campaigns/", {"name": "The Long Road", "system": system, **settings})["id"]
        self.path = f"campaigns/{self.id}/"
        gm.seat = Seat.objects.get(campaign_id=self.id, user=gm.user)

    @property
    def campaign(self):
        return Campaign.objects.get(id=self.id)

    def join(self, name, role="player"):
        person = Person(name)
        person.seat = Seat.objects.create(campaign_id=self.id, user=person.user, role=role)
        return person

    def character(self, name, sheet=None, kind="npc", by=None):
        body = {"name": name, "kind": kind, "sheet": sheet or plain()}
        return Character.objects.get(id=(by or self.gm).post(f"{self.path}characters/", body)["id"])

    def read(self, character):
        return self.gm.get(f"characters/{character.id}/")


@pytest.fixture(autouse=True)
def _fresh_limits():
    caches["limits"].clear()


@pytest.fixture
def person(db):
    """Makes a person with an account and no seat."""
    return Person


@pytest.fixture
def gm(person):
    return person("gm")


@pytest.fixture
def new_club(gm):
    return lambda system="megaverse", **settings: Club(gm, system, **settings)


@pytest.fixture
def club(new_club):
    return new_club()


@pytest.fixture
def player(club):
    return club.join("player")


@pytest.fixture
def spectator(club):
    return club.join("spectator", "spectator")


@pytest.fixture
def stranger(person):
    return person("stranger")


@pytest.fixture
def key():
    return lambda: str(uuid.uuid4())


@pytest.fixture
def fight(club):
    """Starts a fight between characters, or entries of `fighters` with a character in them."""
    return lambda *fighters, **settings: Fight(club, *fighters, **settings)


@pytest.fixture
def kesh(club, player):
    return club.character("Kesh", veteran(weapons=[arm()]), kind="pc", by=player)


@pytest.fixture
def ogre(club):
    return club.character("Ogre", veteran(max_hp=7351, max_sdc=6247, weapons=[arm("Club", "1d8")]))


@pytest.fixture
def duel(fight, kesh, ogre):
    """The first round has begun, and Kesh acts before the Ogre."""
    return fight(kesh, ogre).begin(Kesh=18, Ogre=3)
