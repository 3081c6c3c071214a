"""Travel between campaigns. A new row arrives, and the old one stays behind so that its fights still open."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from campaigns import log, pictures
from campaigns.access import require_gm
from campaigns.library import packs
from campaigns.live import announce
from campaigns.locks import locked
from campaigns.models import Campaign, Role, Seat
from characters.access import require_control
from characters.models import Character
from characters.services import changing, require_room
from characters.signals import report_change
from characters.travel import papers
from characters.travel.models import Journey
from rules.errors import Conflict, Refusal
from rules.schema import map_refs
from rules.story import Entry
from rules.text import Message, msg, named


def destinations(seat: Seat) -> QuerySet[Campaign]:
    """The other campaigns of the same game in which this person plays."""
    here = seat.campaign
    theirs = Campaign.objects.filter(seats__user_id=seat.user_id, seats__role__in=(Role.GM, Role.PLAYER))
    others = theirs.filter(system=here.system, is_demo=False).exclude(id=here.id).order_by("name", "id")
    return others.none() if here.is_demo else others


def additions(journey: Journey) -> list[str]:
    """The names of the entries that the destination's library would gain."""
    character = journey.character
    source = character.campaign.rulebook.library
    needs = source.needs(character.profile.sheet, character.spent)
    return sorted(entry.name for entry in packs.lacking(journey.destination.rulebook.library, source, needs))


def ask(seat: Seat, character: Character, *, destination: Campaign) -> Journey:
    with changing(character):
        require_control(seat, character)
        origin = character.campaign
        if origin.is_demo or destination.is_demo:
            raise Refusal(msg("Nobody travels to or from a demo campaign."), "destination")
        if not destinations(seat).filter(id=destination.id).exists():
            raise Refusal(msg("Choose another campaign of the same game, in which you play."), "destination")
        if character.is_copy:
            raise Refusal(msg("A numbered copy belongs to its fight, and cannot travel."))
        if Journey.objects.filter(character=character).exists():
            raise Conflict(msg("{name} has already asked to travel. Withdraw that request first.", name=character.name))
        _owner_in(destination, character)
        journey = Journey.objects.create(character=character, destination=destination, asked_by=seat)
        _tell(character, msg("{name} asks to travel to “{campaign}”", name=character.name, campaign=destination.name))
        report_change(origin, [character], needs_peace=True)
        announce(destination.id, "characters", gm_only=True)
    return journey


def withdraw(seat: Seat, character: Character) -> None:
    with changing(character):
        require_control(seat, character)
        if journey := Journey.objects.filter(character=character).first():
            _close(journey)
            _tell(character, msg("{name} no longer asks to travel", name=character.name))


def decline(seat: Seat, journey: Journey) -> None:
    with _answering(seat, journey) as character:
        _tell(character, msg("“{campaign}” does not take {name} in", name=character.name, campaign=seat.campaign.name))


def consent(seat: Seat, journey: Journey) -> Character:
    with _answering(seat, journey) as leaver:
        origin, destination = leaver.campaign, journey.destination
        require_room(destination)
        comer = _arrival(leaver, destination)
        leaver.deleted, leaver.has_departed = timezone.now(), True
        leaver.save(update_fields=["deleted", "has_departed"])
        report_change(origin, [leaver], needs_peace=True)
        if leaver.portrait:  # Last of all, since a refusal would not take a file back.
            with leaver.portrait.file.open() as file:
                comer.portrait = pictures.keep(destination, file.read())
        comer.save()
        papers.carry_over(leaver, comer)
        report_change(destination, [comer])
        _tell(leaver, msg("{name} leaves for “{campaign}”", name=leaver.name, campaign=destination.name))
        _tell(comer, msg("{name} arrives from “{campaign}”", name=comer.name, campaign=origin.name))
    return comer


@contextmanager
def _answering(seat: Seat, journey: Journey) -> Iterator[Character]:
    """Hold both locks, always taken in the same order, so that two journeys that cross never wait for each other."""
    require_gm(seat)
    character = journey.character
    first, second = sorted((character.campaign, journey.destination), key=lambda campaign: campaign.id)
    with locked(first), locked(second), changing(character):
        if not _close(journey):
            raise Http404
        yield character


def _close(journey: Journey) -> bool:
    """Say whether the request still stood."""
    announce(journey.destination_id, "characters", gm_only=True)
    return Journey.objects.filter(id=journey.id).delete()[0] > 0


def _arrival(leaver: Character, destination: Campaign) -> Character:
    """The same character in the ids of the destination's library, which gains what it lacks."""
    source, sheet, tally = leaver.campaign.rulebook.library, leaver.profile.sheet, leaver.spent
    owner, needs = _owner_in(destination, leaver), source.needs(sheet, tally)
    ids = packs.bring(destination, source, needs)
    library = destination.rulebook.library
    moved = library.with_ids(map_refs(sheet, lambda ref, value, _path: ids.get((ref.table, value), value)))
    for need in sorted(needs):
        if source.gives(sheet, *need) and not library.gives(moved, need[0], ids[need]):
            lost = named(source.name_of(*need))
            raise Refusal(
                msg("{name} would lose “{entry}” under this campaign’s library.", name=leaver.name, entry=lost)
            )
    return Character(
        campaign=destination,
        owner=owner,
        name=leaver.name,
        kind=leaver.kind,
        sheet=moved.dump(),
        tally=library.rekeyed(tally, ids).dump(),
        orders=leaver.orders,
    )


def _owner_in(destination: Campaign, character: Character) -> Seat | None:
    if not (owner := character.owner):
        return None
    there = destination.seats.filter(user_id=owner.user_id).first()
    if not there or not there.plays:
        raise Refusal(
            msg("{player} must first join “{campaign}” as a player.", player=str(owner), campaign=destination.name),
            "destination",
        )
    return there


def _tell(character: Character, headline: Message) -> None:
    log.write(character.campaign, [Entry(headline, gm_only=not character.is_public)])
