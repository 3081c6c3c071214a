"""Writing pages, putting pictures on them, and showing either to the table."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.core.files import File
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.limits import MINUTE, Limit
from campaigns import log, pictures
from campaigns.access import require_gm
from campaigns.journal import links, markup
from campaigns.journal.access import require_keeper, require_writer
from campaigns.journal.models import LONGEST_TEXT, LONGEST_TITLE, Audience, Illustration, Page, Showing
from campaigns.live import announce
from campaigns.locks import locked
from campaigns.models import LogEntry, Picture, Seat
from rules.errors import Conflict, Refusal
from rules.story import Entry
from rules.text import msg

MOST_PAGES = 1_000
MOST_PICTURES_A_PAGE = 12
MOST_PICTURES = 500
MOST_CHANGES_A_MINUTE = 30
LONGEST_SIDE = 2048
SHOWN_FOR = timedelta(minutes=2)
CHANGES = Limit(
    "journal",
    MOST_CHANGES_A_MINUTE,
    MINUTE,
    msg("The journal takes {limit} changes a minute. Wait a moment.", limit=MOST_CHANGES_A_MINUTE),
)


def create_page(
    seat: Seat, *, title: str, text: str = "", audience: str = "all", secret: str = "", readers: Collection[UUID] = ()
) -> Page:
    require_writer(seat)
    if secret:
        require_gm(seat)
    CHANGES.spend(seat.id)
    page = Page(campaign=seat.campaign, author=seat, author_name=str(seat)[:150])
    _check(page, {"title": title, "text": text, "secret": secret})
    page.title, page.text, page.secret, page.audience = title, text, secret, audience
    with locked(seat.campaign):
        if seat.campaign.pages.count() >= MOST_PAGES:
            raise Refusal(msg("A journal holds at most {limit} pages. Delete one first.", limit=MOST_PAGES))
        _store(page, _chosen(seat, page, readers))
        announce(seat.campaign_id, "journal", gm_only=audience == Audience.GM)
    return page


def save_page(seat: Seat, page: Page, *, version: int, readers: Collection[UUID] | None = None, **parts: str) -> Page:
    """`parts` are any of `title`, `text`, `secret` and `audience`. `version` is the one that the writer began from."""
    if "secret" in parts:
        require_gm(seat)
    CHANGES.spend(seat.id)
    _check(page, parts)
    with _changing(seat, page) as page:
        former = set(page.readers.values_list("id", flat=True))
        changed = {name for name, value in parts.items() if getattr(page, name) != value}
        if readers is not None and set(readers) != former:
            changed.add("readers")
        if not changed:
            return page
        if version != page.version_for(seat):
            raise Conflict(msg("Somebody else saved this page while you were writing."), "version")
        if "title" in changed:
            links.keep_name(seat.campaign, page.title, page=page)
        for name, value in parts.items():
            setattr(page, name, value)
        chosen = former
        if changed & {"audience", "readers"}:
            require_keeper(seat, page)
            chosen = _chosen(seat, page, former if readers is None else readers)
        if changed == {"secret"}:
            page.secret_version += 1
        else:
            page.version, page.updated = page.version + 1, timezone.now()
        _store(page, chosen)
        unseen = changed == {"secret"} or (page.audience == Audience.GM and "audience" not in changed)
        announce(seat.campaign_id, "journal", *["log"] * ("audience" in changed), gm_only=unseen)
    return page


def delete_page(seat: Seat, page: Page) -> None:
    """A page that its author deletes becomes the GM's alone, so that no secret part goes with it."""
    with _changing(seat, page) as page:
        require_keeper(seat, page)
        announce(seat.campaign_id, "journal", "log", gm_only=page.audience == Audience.GM)
        if seat.is_gm:
            Picture.objects.filter(illustrated__page=page).delete()
            page.delete()
        else:
            _open_to(page, Audience.GM)


def add_picture(seat: Seat, page: Page, *, file: "File[Any]", caption: str = "") -> Illustration:
    CHANGES.spend(seat.id)
    drawn = pictures.redraw(file, longest_side=LONGEST_SIDE)
    with _changing(seat, page) as page:
        if page.gallery.count() >= MOST_PICTURES_A_PAGE:
            raise Refusal(msg("A page holds at most {limit} pictures.", limit=MOST_PICTURES_A_PAGE), "file")
        if Illustration.objects.filter(page__campaign=seat.campaign).count() >= MOST_PICTURES:
            raise Refusal(msg("A journal holds at most {limit} pictures.", limit=MOST_PICTURES), "file")
        announce(seat.campaign_id, "journal", gm_only=page.audience == Audience.GM)
        return page.illustrations.create(picture=pictures.keep(seat.campaign, drawn), caption=caption)


def remove_picture(seat: Seat, illustration: Illustration) -> None:
    with _changing(seat, illustration.page) as page:
        Picture.objects.filter(illustrated=illustration).delete()
        announce(seat.campaign_id, "journal", gm_only=page.audience == Audience.GM)


def show(seat: Seat, page: Page, *, illustration: UUID | None = None) -> None:
    """Open the page to all, and put it or one of its pictures on every screen."""
    require_gm(seat)
    CHANGES.spend(seat.id)
    with _changing(seat, page) as page:
        picture = get_object_or_404(page.gallery, id=illustration) if illustration else None
        if page.audience != Audience.ALL:
            _open_to(page, Audience.ALL)
        Showing.objects.filter(campaign=seat.campaign).delete()
        Showing.objects.create(campaign=seat.campaign, page=page, illustration=picture)
        if picture:
            headline = msg("The GM shows a picture from “{title}”.", title=page.title)
        else:
            headline = msg("The GM shows “{title}”.", title=page.title)
        (entry,) = log.write(seat.campaign, [Entry(headline)])
        LogEntry.objects.filter(id=entry.id).update(page=page)
        announce(seat.campaign_id, "shown", "journal")


def on_show(seat: Seat) -> Showing | None:
    """It lasts long enough to reach a phone that was asleep."""
    recent = Showing.objects.filter(campaign_id=seat.campaign_id, created__gt=timezone.now() - SHOWN_FOR)
    return recent.filter(page__audience=Audience.ALL).select_related("page", "illustration").first()


@contextmanager
def _changing(seat: Seat, page: Page) -> Iterator[Page]:
    """The page as it is under the lock, if the seat may still read it."""
    require_writer(seat)
    with locked(seat.campaign):
        yield get_object_or_404(Page.objects.visible_to(seat), id=page.id)


def _chosen(seat: Seat, page: Page, readers: Collection[UUID]) -> set[UUID]:
    """A player who picks the readers is always one of them."""
    if page.audience != Audience.SOME:
        return set()
    chosen = set(readers) if seat.is_gm else {*readers, seat.id}
    if not chosen or not chosen <= set(seat.campaign.seats.values_list("id", flat=True)):
        raise Refusal(msg("Choose who reads this page among the people of the campaign."), "readers")
    return chosen


def _check(page: Page, parts: dict[str, str]) -> None:
    """Only what is new, so that a page which was stored past a limit can still be retitled or hidden."""
    for name, limit in ("title", LONGEST_TITLE), ("text", LONGEST_TEXT), ("secret", LONGEST_TEXT):
        if name in parts and parts[name] != getattr(page, name):
            if len(parts[name]) > limit:
                raise Refusal(msg("This is over {limit} characters. Shorten it.", limit=limit), name)
            markup.require_drawable(parts[name], name)


def _store(page: Page, readers: set[UUID]) -> None:
    page.save()
    page.readers.set(Seat.objects.filter(id__in=readers))


def _open_to(page: Page, audience: Audience) -> None:
    page.audience, page.version = audience, page.version + 1
    _store(page, set())
