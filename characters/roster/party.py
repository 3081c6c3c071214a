"""The party at a glance."""

from dataclasses import dataclass

from campaigns.models import Campaign
from characters.models import Character
from rules.views import Stat

MOST_HEROES = 24
KEY_SKILLS = 6


@dataclass
class Hero:
    character: Character
    armour: list[Stat]
    fight: list[Stat]
    skills: list[Stat]


def heroes(campaign: Campaign) -> list[Hero]:
    return [_hero(character) for character in campaign.characters.party().select_related("owner__user")[:MOST_HEROES]]


def _hero(character: Character) -> Hero:
    profile, tally = character.profile, character.spent
    skills = sorted(profile.key_skills(tally), key=lambda skill: -skill.sum.total)[:KEY_SKILLS]
    return Hero(character, profile.protections(tally), profile.glance(tally), skills)
