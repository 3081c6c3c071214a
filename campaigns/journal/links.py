"""Where `[[Name]]` leads. What is renamed keeps its former names, so nobody's text has to be rewritten."""

from typing import Any

from campaigns.journal.models import FormerName, Page
from campaigns.models import Campaign, Seat
from rules.text import sort_key


def keep_name(campaign: Campaign, name: str, *, page: Page | None = None, character: str = "") -> None:
    """Call it under the campaign's lock, when a page or the character of that local id gives up a name."""
    FormerName.objects.get_or_create(campaign=campaign, name=sort_key(name), page=page, character=character)


def addresses(seat: Seat, names: set[str]) -> dict[str, str]:
    return {name: target.get_absolute_url() for name, target in targets(seat, names).items()}


def targets(seat: Seat, names: set[str]) -> dict[str, Any]:
    """The pages and characters that the seat may see, by `sort_key`.

    A page wins over a character of the same name, and an older page over a newer. Failing those, a name leads to what
    gave it up last.
    """
    characters = seat.campaign.characters.visible_to(seat).roster().only("campaign", "local_id", "sort_name")
    pages = Page.objects.visible_to(seat).only("sort_title").reverse()
    found: dict[str, Any] = {each.sort_name: each for each in characters.filter(sort_name__in=names)}
    found |= {page.sort_title: page for page in pages.filter(sort_title__in=names)}

    formers = list(
        FormerName.objects.filter(campaign_id=seat.campaign_id, name__in=names - found.keys()).order_by("id")
    )
    renamed_pages = pages.in_bulk({former.page_id for former in formers if former.page_id})
    renamed = {each.local_id: each for each in characters.filter(local_id__in={f.character for f in formers})}
    heirs = ((former.name, renamed_pages.get(former.page_id) or renamed.get(former.character)) for former in formers)
    return found | {name: target for name, target in heirs if target}
