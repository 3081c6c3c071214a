"""Many entries at once: a pasted table, and pack files."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.access import gm_seat_of
from campaigns.fields import show_refusal
from campaigns.library import cells, gains, packs, pasting, reading, services
from campaigns.library.forms import PackForm, PasteForm
from campaigns.library.views import section_page
from campaigns.words import say
from rules import doubts, marks
from rules.book_text import Written
from rules.errors import Refusal
from rules.library import RANDOM_TABLES, Item
from rules.rulebook import Rulebook
from rules.text import Message


@require_http_methods(["GET", "POST"])
@login_required
def paste(request: HttpRequest, campaign_id: UUID, table: str) -> HttpResponse:
    seat = gm_seat_of(request, campaign_id)
    rulebook = seat.campaign.rulebook
    columns = cells.columns_of(services.model_of(rulebook.library, table))
    columns = [] if table == RANDOM_TABLES else columns
    form, entries, written = PasteForm(request.POST or None), list[Item](), Written()
    if form.is_valid():
        try:
            if "add" in request.POST:
                _report(request, len(pasting.add_pasted(seat.campaign, table=table, **form.cleaned_data)))
                return redirect("library-section", campaign_id, table)
            entries, written = pasting.preview(rulebook, table, form.cleaned_data["text"])
        except Refusal as refusal:
            show_refusal(form, refusal)
    context = {"form": form, "columns": columns, "book_help": rulebook.book_text(rulebook).help(table)}
    context |= _previewed(rulebook, entries, written, form.cleaned_data["text"]) if entries else {}
    context["are_sheets"] = table in rulebook.library.sheet_tables and bool(written.taken)
    return section_page(request, seat, table, "library/paste.html", context)


def _previewed(rulebook: Rulebook, entries: list[Item], written: Written, text: str) -> dict[str, Any]:
    """Each entry has its own warnings under it."""
    theirs: dict[str, list[Message]] = {entry.name: [] for entry in entries}
    general, describer = pasting.warnings(rulebook.library, entries), reading.Describer(rulebook)
    for warning in written.warnings:
        if doubts.entry_of(warning) in theirs:
            theirs[doubts.entry_of(warning)].append(doubts.bare(warning))
        else:
            general.append(warning)
    return {
        "entries": [(entry, describer.in_full(entry), theirs[entry.name]) for entry in entries],
        "warnings": general,
        "to_check": sum(bool(doubts.real(each)) for each in theirs.values()),
        "lines": marks.lines(text, written.taken) if written.taken else [],
        "doubted": doubts.doubted(written.warnings),
    }


@require_http_methods(["GET", "POST"])
@login_required
def pack(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = gm_seat_of(request, campaign_id)
    form = PackForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        content, replace = form.cleaned_data["file"].read(packs.MOST_BYTES + 1), form["namesakes"].data == "replace"
        try:
            _report(request, packs.import_pack(seat.campaign, content=content, replace=replace))
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            return redirect("library", campaign_id)
    sections = reading.sections(seat.campaign.rulebook.library).values()
    return render(request, "library/pack.html", {"seat": seat, "sections": sections, "form": form})


@require_GET
@login_required
def download_pack(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = gm_seat_of(request, campaign_id).campaign
    disposition = content_disposition_header(as_attachment=True, filename=f"{slugify(campaign.name) or 'library'}.json")
    return JsonResponse(packs.export_pack(campaign), headers={"Content-Disposition": disposition})


@require_POST
@login_required
def add_gains(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = gm_seat_of(request, campaign_id).campaign
    try:
        _report(request, gains.add(campaign))
    except Refusal as refusal:
        messages.error(request, say(refusal.message))
    return redirect("library", campaign_id)


def _report(request: HttpRequest, count: int) -> None:
    sentence = ngettext(
        "The library is saved, with %(count)d new entry.", "The library is saved, with %(count)d new entries.", count
    )
    messages.success(request, sentence % {"count": count})
