"""Writes the load benchmark's tables straight into the database. It runs in `manage.py shell`."""

import json

from django.test import Client

from accounts.models import User
from benchmarks.commands import SHEET
from campaigns.models import Role, Seat
from campaigns.services import create_campaign
from characters.services import create_character
from combat.preparation import create_encounter

PLAYERS, WOLVES = 5, 8


def log_in(user: User) -> str:
    browser = Client()
    browser.force_login(user)
    return browser.cookies.output(attrs=[], header="", sep=";").strip()


def lay_table(number: int) -> dict[str, object]:
    people = [User.objects.create_user(f"table{number}-{place}") for place in range(1 + PLAYERS)]
    campaign = create_campaign(user=people[0], name="Benchmark", system="megaverse")
    gm = campaign.seats.get()
    wolf = create_character(gm, name="Wolf", kind="npc", sheet=SHEET)
    fighters = [{"character": str(wolf.id), "side": "foes", "count": WOLVES, "group": True}]
    for place, user in enumerate(people[1:], 1):
        seat = Seat.objects.create(campaign=campaign, user=user, role=Role.PLAYER)
        hero = create_character(seat, name=f"Hero {place}", kind="pc", sheet=SHEET)
        fighters.append({"character": str(hero.id), "side": "party"})
    fight = create_encounter(gm, name="Benchmark", fighters=fighters, pace="quick")
    return {"path": fight.get_absolute_url(), "cookies": [log_in(user) for user in people]}


def lay(count: int) -> None:
    """Prints each table's path and its people's cookies, the GM's first."""
    print(json.dumps([lay_table(number) for number in range(count)]))


def lay_crowd(count: int) -> None:
    """Prints the path of a campaign with this many spectators, and their cookies."""
    campaign = create_campaign(user=User.objects.get(username="gm"), name="Benchmark", system="megaverse")
    people = [User.objects.create_user(f"crowd{count}-{place}") for place in range(count)]
    Seat.objects.bulk_create(Seat(campaign=campaign, user=user, role=Role.SPECTATOR) for user in people)
    print(json.dumps({"path": f"campaigns/{campaign.id}/", "cookies": [log_in(user) for user in people]}))
