"""What only a GM can do to a character. The game says what is on offer, and what each ruling does."""

from campaigns import log
from campaigns.access import require_gm
from campaigns.models import Seat
from characters.models import Character
from characters.services import changing
from characters.signals import report_change
from rules.errors import Refusal
from rules.story import Entry
from rules.text import msg


def make_ruling(seat: Seat, character: Character, *, ruling: str) -> None:
    """`ruling` is the key of one that is on offer now, so making it twice is refused."""
    require_gm(seat)
    with changing(character):
        profile, tally = character.profile, character.spent
        choice = next((choice for choice in profile.rulings(tally) if choice.key == ruling), None)
        if choice is None:
            raise Refusal(msg("That ruling does not apply to {name} now.", name=character.name), "ruling")
        profile.rule(tally, choice)
        character.tally = tally.dump()
        character.save(update_fields=["tally"])
        headline = msg("The GM rules on {name}. {ruling}", name=character.name, ruling=choice.label)
        log.write(character.campaign, [Entry(headline, tone="heal", gm_only=not character.is_public)])
        report_change(character.campaign, [character])
