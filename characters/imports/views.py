"""The import page, and a character's downloads."""

from random import Random
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.access import seat_of
from campaigns.fields import show_refusal
from campaigns.models import Seat
from campaigns.schema_forms import SchemaForm
from characters.access import character_to_read, require_maker
from characters.imports import downloads, reading, services
from characters.imports.batch import Batch
from characters.imports.forms import SHOWN, ChoicesForm, SourceForm
from characters.models import Character, Kind
from rules import doubts, marks
from rules.errors import Refusal
from rules.found import Found
from rules.rulebook import Rulebook
from rules.schema import merge
from rules.text import sort_key

LONGEST_EDITABLE, FEW = 250_000, 3
WITH_CORRECTIONS = ("save-sheet", "library-sheet", "keep")
"""The buttons under a sheet that is being corrected."""


@login_required
@require_http_methods(["GET", "POST"])
def page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_of(request, campaign_id)
    require_maker(seat, Kind.PC)
    if request.method == "GET":
        return _show(request, seat, SourceForm())
    source, status, shown = SourceForm(request.POST, request.FILES), 400, _shown_before(request, seat)
    within_the_preview = "correct" in request.POST or "turn" in request.POST
    if within_the_preview or request.POST.get("do") in ("save", "open", "library", *WITH_CORRECTIONS):
        obstacle = _obstacle(request, seat, shown) if shown else _("The preview was out of date, so nothing was saved.")
        if shown and not obstacle:
            return _go_on(request, seat, shown)
        messages.info(request, obstacle)
        if "opened" in request.POST:
            messages.warning(request, _("The text was read again, so your corrections must be made again."))
    try:
        if source.is_valid():
            batch = reading.read(seat, source.source(), shown.batch.seed if shown else None)
            batch.text = batch.text if len(batch.text) <= LONGEST_EDITABLE else ""
            if shown and (names := batch.keep_corrections(shown.batch, batch.rulebook(seat.campaign))):
                sentence = _("These were read anew, and lack some corrections that you made: %(names)s.")
                messages.warning(request, sentence % {"names": ", ".join(names)})
            choices = ChoicesForm(None, seat, batch)
            if shown:
                choices.carry_over(shown)
            elif _shelf(request, seat) and len(batch.characters) == 1:  # It was sent here to be corrected.
                sheet = _sheet_form(request, batch.rulebook(seat.campaign), batch.characters[0])
                return _preview(request, seat, choices, sheet)
            return _preview(request, seat, choices)
    except Refusal as refusal:
        show_refusal(source, refusal)
        status = refusal.status
    if shown and shown.batch.is_current(seat.campaign):
        return _show(request, seat, source, status, **_preview_context(request, seat, shown))
    return _show(request, seat, source, status)


def _shown_before(request: HttpRequest, seat: Seat) -> ChoicesForm | None:
    """The preview that the page held when it was sent, with what was chosen in it."""
    try:
        batch = Batch.unseal(request.POST.get("sealed", ""), seat.campaign, even_if_stale=True)
    except Refusal:
        return None
    return ChoicesForm(request.POST, seat, batch, _number(request, "first"))


def _number(request: HttpRequest, name: str) -> int:
    told = request.POST.get(name, "")
    return int(told) if told.isdecimal() and len(told) < 6 else 0


def _obstacle(request: HttpRequest, seat: Seat, shown: ChoicesForm) -> str:
    """Why that preview cannot be saved as it stands, if so."""
    if not shown.batch.is_current(seat.campaign):
        return _("The campaign’s rules or library have changed since the preview, so nothing was saved.")
    if request.FILES or reading.plain(request.POST.get("text", "")).strip() != shown.batch.text.strip():
        return _("The text has changed, so nothing was saved. Here is its new preview.")
    return ""


def _show(request: HttpRequest, seat: Seat, source: SourceForm, status: int = 200, **context: Any) -> HttpResponse:
    context |= {"seat": seat, "source": source, "shelf": _shelf(request, seat)}
    return render(request, "imports/page.html", context, status=status)


def _shelf(request: HttpRequest, seat: Seat) -> str:
    """The table of the library from whose page a GM came, if so. Saving then adds to the library."""
    table = request.POST.get("shelf", "")
    return table if seat.is_gm and table in seat.campaign.game.library_model.sheet_tables else ""


def _preview(request: HttpRequest, seat: Seat, choices: ChoicesForm, sheet: SchemaForm | None = None) -> HttpResponse:
    source = SourceForm(initial={"text": choices.batch.text})
    status = 400 if choices.errors or (sheet and sheet.is_bound) else 200
    context = _preview_context(request, seat, choices, is_correcting=sheet is not None)
    return _show(request, seat, source, status, sheet=sheet, **context)


def _preview_context(
    request: HttpRequest, seat: Seat, choices: ChoicesForm, *, is_correcting: bool = False
) -> dict[str, Any]:
    batch, campaign, opened = choices.batch, seat.campaign, _opened(request, choices)
    in_sight = range(opened, opened + 1) if is_correcting else choices.shown
    shown = [batch.characters[place] for place in in_sight]
    taken = [each for found in shown for each in found.taken]
    doubted = doubts.doubted(each for found in shown for each in found.warnings)
    return {
        "batch": batch,
        "sealed": request.POST["sealed"] if choices.is_bound else batch.seal(campaign),
        "choices": choices,
        "lines": marks.lines(batch.text, taken) if taken else [],
        "span": _span(batch, in_sight, {*doubted, *(line for line, _text in taken)}) if taken else None,
        "doubted": doubted,
        "opened": opened,
        "cards": choices.cards(batch.rulebook(campaign)),
        "namesakes": _namesakes(seat, batch),
        "unshown": len(batch.characters) - len(choices.shown),
        "earlier": max(0, choices.shown.start - SHOWN),
        "in_doubt": _in_doubt(batch),
        "vitals_template": f"games/{campaign.system}/vitals.html",
        "scores_template": f"games/{campaign.system}/scores.html",
    }


def _in_doubt(batch: Batch) -> list[tuple[int, int, Found]]:
    """Each with its place and that of the first on its page. A few characters need no such list."""
    listed = enumerate(batch.characters if len(batch.characters) > FEW else ())
    return [(place, place - place % SHOWN, found) for place, found in listed if doubts.real(found.warnings)]


def _span(batch: Batch, shown: range, own: set[int]) -> range:
    """The lines of the characters who are shown: their `own`, and all up to the figures of their neighbours."""
    characters = batch.characters
    above = (line + 1 for found in characters[: shown.start][-1:] for line, _text in found.taken)
    below = (line for found in characters[shown.stop :][:1] for line, _text in found.taken)
    start, stop = max(above, default=1), min(below, default=len(batch.text) + 2)
    return range(min(start, *own), max(stop, max(own) + 1))


def _namesakes(seat: Seat, batch: Batch) -> list[str]:
    """The names that the reader already sees on the roster."""
    coming = {sort_key(found.name) for found in batch.characters}
    alike = Character.objects.visible_to(seat).roster().filter(sort_name__in=coming)
    return list(dict.fromkeys(alike.values_list("name", flat=True)))


def _opened(request: HttpRequest, choices: ChoicesForm) -> int:
    """The place of the character whose sheet is being corrected."""
    told = request.POST.get("correct") or request.POST.get("opened")
    return next((place for place in choices.shown if str(place) == told), choices.shown.start)


def _sheet_form(request: HttpRequest, book: Rulebook, found: Found) -> SchemaForm:
    model, is_object = book.sheet_model, found.kind == "object"
    return SchemaForm(
        model,
        request.POST if request.POST.get("do") in WITH_CORRECTIONS else None,
        values=book.publish(found.sheet),
        library=book.library,
        only=model.object_fields if is_object else model.creature_fields(),
        folded=() if is_object else model.unusual,
        prefix="sheet",
    )


def _go_on(request: HttpRequest, seat: Seat, choices: ChoicesForm) -> HttpResponse:
    """Open a character's sheet, or take in its corrections, or save the preview to the roster or the library."""
    batch, do, sheet = choices.batch, request.POST.get("do"), None
    book = batch.rulebook(seat.campaign)
    if not choices.is_valid():
        return _preview(request, seat, choices)
    if "turn" in request.POST:
        return _turn_to(request, seat, choices, _number(request, "turn"))
    try:
        if do not in ("save", "library"):
            found = batch.characters[_opened(request, choices)]
            sheet = _sheet_form(request, book, found)
            if not sheet.is_valid():
                return _preview(request, seat, choices, sheet)
            found.sheet = book.amend(found.sheet, changes := sheet.changes(), found.kind, Random())
            found.corrections = merge(found.corrections, changes)
        if do == "keep":
            return _turn_to(request, seat, choices, choices.shown.start)
        chosen = choices.chosen(book)
        if do in ("library", "library-sheet") or _shelf(request, seat):
            return _shelve(request, seat, chosen)
        asked = request.POST.dict() | {"csrfmiddlewaretoken": ""}
        saved = services.save_batch(seat, chosen, key=choices.cleaned_data["key"], request=asked)
    except Refusal as refusal:
        if sheet:
            sheet.refuse(refusal)
        else:
            show_refusal(choices, refusal)
        return _preview(request, seat, choices, sheet)
    done = ngettext("%(count)d character is imported.", "%(count)d characters are imported.", len(saved))
    messages.success(request, done % {"count": len(saved)})
    return redirect(saved[0]) if len(saved) == 1 else redirect("roster", seat.campaign_id)


def _turn_to(request: HttpRequest, seat: Seat, choices: ChoicesForm, first: int) -> HttpResponse:
    kept = ChoicesForm(None, seat, choices.batch, first)
    kept.carry_over(choices)
    return _preview(request, seat, kept)


def _shelve(request: HttpRequest, seat: Seat, batch: Batch) -> HttpResponse:
    tables = services.shelve(seat, batch)
    sentence = ngettext(
        "The library is saved, with %(count)d new entry.",
        "The library is saved, with %(count)d new entries.",
        len(tables),
    )
    messages.success(request, sentence % {"count": len(tables)})
    return redirect("library-section", seat.campaign_id, tables[0])


@login_required
@require_GET
def as_json(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return downloads.as_json(character_to_read(request, character_id)[1])


@login_required
@require_GET
def as_text(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return downloads.as_text(character_to_read(request, character_id)[1])
