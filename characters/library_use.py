"""What a change to the campaign's library means for the characters that use it."""

from collections import defaultdict
from collections.abc import Iterator

from campaigns.models import Campaign
from characters.builder.models import Draft
from characters.keepers import KEEPERS
from characters.models import Character
from rules.errors import Refusal
from rules.library import Library
from rules.tally import Tally
from rules.text import Param, msg, named, plural

MOST_NAMED = 8


def follow_library(campaign: Campaign, before: Library) -> None:
    """Refuse a library that takes from a character, finished or not, something that it uses.

    Copies and deleted characters count, since old fights still show them. A name that a sheet had typed freely, and
    that the library now has, becomes that entry's id, so that it too survives a renaming.
    """
    rulebook = campaign.rulebook
    if rulebook.library.outline() == before.outline():
        return
    users: dict[str, list[Param]] = defaultdict(list)
    for holder, called, tally in _sheets(campaign):
        sheet = rulebook.sheet_model.load(holder.sheet)
        for name in rulebook.library.takes_away(before, sheet, tally):
            users[name].append(called)
        if not users and (linked := rulebook.library.with_ids(sheet)) != sheet:
            type(holder).objects.filter(id=holder.id).update(sheet=linked.dump())
    for called, first in campaign.characters.filter(sheet_at_first__isnull=False).values_list("name", "sheet_at_first"):
        for name in rulebook.library.takes_away(before, rulebook.sheet_model.load(first), Tally()):
            if called not in users[name]:
                users[name].append(called)
    for keeper in KEEPERS:
        for name in keeper.would_lose(campaign, before):
            users[name].append(keeper.name)
    if users:
        name, who = next(iter(users.items()))
        if rest := who[MOST_NAMED:]:
            who = [*who[:MOST_NAMED], plural("{n} other", "{n} others", len(rest))]
        raise Refusal(msg("“{name}” has to stay, since it is used by: {users}.", name=named(name), users=who))


def _sheets(campaign: Campaign) -> Iterator[tuple[Character | Draft, Param, Tally]]:
    """Each row that holds a sheet, with what the GM knows it as, and its tally."""
    for character in Character.objects.filter(campaign=campaign).order_by("is_copy", "sort_name"):
        called = msg("{name} (deleted)", name=character.name) if character.deleted else character.name
        yield character, called, character.spent
    for draft in Draft.objects.unfinished().filter(seat__campaign=campaign).select_related("seat__user"):
        yield draft, msg("an unfinished character of {player}", player=str(draft.seat)), Tally()
