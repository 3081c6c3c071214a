"""Builds each demo campaign from its data file, which is named after its game."""

import tomllib
import uuid
from pathlib import Path

from django.db import transaction
from django.utils.translation import gettext_noop

from accounts.models import User
from campaigns.live import announce
from campaigns.locks import locked
from campaigns.models import Campaign, Role, Seat
from campaigns.services import found
from characters.services import create_character, update_character
from combat.models import Encounter
from combat.preparation import create_encounter
from roundkeeper.demo.doors import username

FOLDER = Path(__file__).parent


def install() -> None:
    """Add the demo campaigns that are missing. One that is being played stays as it is."""
    for file in sorted(FOLDER.glob("*.toml")):
        if not Campaign.objects.filter(is_demo=True, system=file.stem).exists():
            with transaction.atomic():
                _build(file.stem, uuid.uuid4())


def reset(campaign: Campaign) -> None:
    """Back to the start, under the same id, so that open pages follow."""
    with locked(campaign):
        fights = [encounter.topic for encounter in Encounter.objects.filter(campaign=campaign)]
        Campaign.objects.filter(id=campaign.id).delete()
        _build(campaign.system, campaign.id)
        announce(campaign.id, "log", "characters", "encounters", "members", *fights)


def _build(system: str, campaign_id: uuid.UUID) -> None:
    story = tomllib.loads((FOLDER / f"{system}.toml").read_text(encoding="utf-8"))
    campaign = Campaign(id=campaign_id, name=story["name"], system=system, preset=story["preset"], is_demo=True)
    gm = found(campaign, gm=_demo_user(Role.GM, gettext_noop("Demo GM")))
    player = Seat.objects.create(
        campaign=campaign, user=_demo_user(Role.PLAYER, gettext_noop("Demo player")), role=Role.PLAYER
    )
    fighters = []
    for part in story["characters"]:
        maker = player if part.get("is_the_players") else gm
        character = create_character(maker, name=part["name"], kind=part["kind"], sheet=part["sheet"])
        if "orders" in part:
            update_character(maker, character, orders=part["orders"])
        if "fights" in part:
            fighters.append({"character": str(character.id), **part["fights"]})
    create_encounter(gm, fighters=fighters, **story["fight"])


def _demo_user(role: Role, name: str) -> User:
    user = User.objects.filter(username=username(role)).first()
    return user or User.objects.create_user(username(role), name=name, is_demo=True)
