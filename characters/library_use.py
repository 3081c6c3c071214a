"""What a change to the campaign's library means for the characters that use it."""

from collections import defaultdict

from campaigns.models import Campaign
from characters.loot.models import Stash
from characters.models import Character
from rules.errors import Refusal
from rules.library import Library
from rules.loot import Pile, needed_names
from rules.text import Param, msg, named, plural

MOST_NAMED = 8


def follow_library(campaign: Campaign, before: Library) -> None:
    """Refuse a library that takes from a character something that it uses.

    Copies and deleted characters count, since old fights still show them. A name that a sheet had typed freely, and
    that the library now has, becomes that entry's id, so that it too survives a renaming.
    """
    rulebook = campaign.rulebook
    if rulebook.library.outline() == before.outline():
        return
    users: dict[str, list[Param]] = defaultdict(list)
    for character in Character.objects.filter(campaign=campaign).order_by("is_copy", "sort_name"):
        sheet = rulebook.sheet_model.load(character.sheet)
        for name in rulebook.library.takes_away(before, sheet, character.spent):
            users[name].append(msg("{name} (deleted)", name=character.name) if character.deleted else character.name)
        if not users and (linked := rulebook.library.with_ids(sheet)) != sheet:
            Character.objects.filter(id=character.id).update(sheet=linked.dump())
    for lots in Stash.objects.filter(campaign=campaign).values_list("lots", flat=True):
        for name in dict.fromkeys(needed_names(rulebook, before, Pile(lots))):
            users[name].append(msg("The stash"))
    if users:
        name, who = next(iter(users.items()))
        if rest := who[MOST_NAMED:]:
            who = [*who[:MOST_NAMED], plural("{n} other", "{n} others", len(rest))]
        raise Refusal(msg("“{name}” has to stay, since it is used by: {users}.", name=named(name), users=who))
