"""One character's side of experience: its history, what new levels changed, their hit dice and their picks."""

from random import Random

from django.db.models import F, Min, QuerySet

from campaigns import log
from campaigns.models import Seat
from characters.access import require_control
from characters.awards.models import Grant
from characters.models import Character
from characters.services import changing, update_character
from characters.signals import report_change
from rules.advancement import Growth
from rules.story import Entry, Line
from rules.text import msg


def history(character: Character) -> QuerySet[Grant]:
    """Newest first, with those that were taken back."""
    reached = character.grants.filter(award__campaign=character.campaign, level__isnull=False)
    return reached.select_related("award").order_by("-award__created", "-id")


def growth_of(character: Character) -> Growth:
    """Since the card was last dismissed."""
    news = history(character).filter(is_seen=False, award__to_level=None, level__gt=F("level_before"))
    return character.campaign.rulebook.growth(character.sheet, news.aggregate(since=Min("level_before"))["since"])


def dismiss_card(seat: Seat, character: Character) -> None:
    with changing(character):
        require_control(seat, character)
        history(character).update(is_seen=True)
        report_change(character.campaign, [character])


def give_hit_die(seat: Seat, character: Character, *, level: int, faces: list[int] | None) -> None:
    """With no `faces` the server rolls. Either way the table sees it."""
    with changing(character):
        require_control(seat, character)
        campaign = character.campaign
        character.sheet, roll = campaign.rulebook.give_hit_die(character.sheet, level, faces, Random())
        character.save(update_fields=["sheet"])
        line = Line(msg("Hit die for level {level}", level=level), roll)
        headline = msg("{name} rolls a hit die", name=character.name)
        log.write(campaign, [Entry(headline, [line], gm_only=not character.is_public)])
        report_change(campaign, [character])


def learn_skill(seat: Seat, character: Character, *, skill: str, kind: str) -> None:
    with changing(character):
        require_control(seat, character)
        update_character(seat, character, sheet=character.campaign.rulebook.learn(character.sheet, skill, kind))
