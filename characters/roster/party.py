"""The party at a glance."""

from dataclasses import dataclass, replace

from campaigns.models import Campaign
from characters.models import Character
from rules.text import percent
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
    best = sorted(profile.key_skills(tally), key=lambda skill: -skill.sum.total)[:KEY_SKILLS]
    skills = [replace(skill, text=percent(skill.sum.total)) for skill in best]  # There is no room for a second chance.
    return Hero(character, profile.protections(tally), profile.glance(tally), skills)
