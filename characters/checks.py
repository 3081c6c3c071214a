"""Rolling a skill or a save from a sheet, and telling the table."""

from dataclasses import dataclass, replace
from random import Random
from uuid import UUID, uuid4

from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns import log
from campaigns.locks import first_use
from campaigns.models import Seat
from characters.access import require_control
from characters.models import Character
from characters.services import changing
from characters.signals import report_change
from rules.errors import Refusal
from rules.profile import Check, Outcome
from rules.story import Entry, Line
from rules.text import msg


@dataclass
class Checked:
    outcome: Outcome
    told: log.Told


def is_dead(character: Character) -> bool:
    return character.profile.is_dead(character.spent)


def require_life(character: Character, field: str = "") -> None:
    if is_dead(character):
        raise Refusal(msg("{name} is dead, and rolls no checks.", name=character.name), field)


def roll_check(
    seat: Seat, character: Character, *, check: Check, key: UUID | None = None, aside: bool = False
) -> Checked:
    """The same `key` again shows the same dice, and neither counts nor logs a second time.

    A roll made `aside` is told only to the GMs and to the seat that made it.
    """
    campaign = character.campaign
    rng = Random(salted_hmac("check", f"{character.id} {key}", algorithm="sha256").digest() if key else None)
    with changing(character):
        require_control(seat, character)
        require_life(character)
        is_new = first_use(campaign, key, [character.local_id, check.dump()])
        tally = character.spent
        outcome = character.profile.check(tally, check, rng)
        entry = _story(character, outcome)
        if is_new:
            entries = [replace(each, gm_only=each.gm_only or aside) for each in (entry, *_news(character, outcome))]
            log.write(campaign, entries, sender=seat if aside else None)
            if tally != character.spent:
                character.tally = tally.dump()
                character.save(update_fields=["tally"])
                report_change(campaign, [character])
    return Checked(outcome, log.Told(key or uuid4(), entry.dump(for_gm=True), False, entry.gm_only, timezone.now()))


def _story(character: Character, outcome: Outcome) -> Entry:
    name, check, total, target = character.name, outcome.label, outcome.roll.total, outcome.target
    if outcome.success:
        headline = msg(
            "{name} succeeds: {check}, {total} against {target}", name=name, check=check, total=total, target=target
        )
    else:
        headline = msg(
            "{name} fails: {check}, {total} against {target}", name=name, check=check, total=total, target=target
        )
    is_secret = not character.is_public
    lines = [Line(check, outcome.roll, veiled=is_secret), *map(Line, outcome.news)]
    return Entry(headline, lines, tone="" if outcome.success else "miss", gm_only=is_secret)


def _news(character: Character, outcome: Outcome) -> list[Entry]:
    """Each gets a line of its own in the log, where the steps of a roll are folded away."""
    headlines = (msg("{name}: {note}", name=character.name, note=news) for news in outcome.news)
    return [Entry(headline, tone="heal", gm_only=not character.is_public) for headline in headlines]
