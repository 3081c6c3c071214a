"""What can be asked, and each chance, which comes from trying every face of the die on a spare tally."""

from dataclasses import dataclass
from random import Random

from campaigns.library.services import table_of
from campaigns.models import Campaign
from characters.models import Character
from play.calls.models import Call
from rules.errors import Refusal


@dataclass
class Chance:
    sides: int
    percent: int


def skills_of(campaign: Campaign) -> set[str]:
    """The names of the library's skills, and of any others that the party has."""
    known = {skill.label.key for hero in campaign.characters.party() for skill in hero.profile.key_skills(hero.spent)}
    return known | {skill.name for skill in table_of(campaign.rulebook.library, "skills")}


def saves_of(campaign: Campaign) -> dict[str, str]:
    """Their names, by key."""
    book = campaign.rulebook
    return {save.id: save.name for save in table_of(book.library, "saves")} if book.has_saves else {}


def die_for(character: Character, call: Call) -> int | None:
    """The sides of the die to roll, or None for a character without the skill."""
    try:
        return character.profile.check(character.spent, call.as_check(), Random()).roll.formula.dice[0].sides
    except Refusal as refusal:
        if refusal.field in ("skill", "save"):
            return None
        raise


def chance_of(character: Character, call: Call) -> Chance | None:
    try:
        sides = die_for(character, call)
    except Refusal:  # The library has lost the save's target since the call was made.
        return None
    if sides is None:
        return None
    profile, rng = character.profile, Random()
    wins = sum(profile.check(character.spent, call.as_check([face + 1]), rng).success for face in range(sides))
    return Chance(sides, round(100 * wins / sides))
