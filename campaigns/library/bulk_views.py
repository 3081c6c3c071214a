"""Many entries at once: a pasted table, and pack files."""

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
from campaigns.library.preview import Preview
from campaigns.library.views import section_page
from campaigns.words import say
from rules.errors import Refusal
from rules.library import RANDOM_TABLES


@require_http_methods(["GET", "POST"])
@login_required
def paste(request: HttpRequest, campaign_id: UUID, table: str) -> HttpResponse:
    seat = gm_seat_of(request, campaign_id)
    rulebook = seat.campaign.rulebook
    columns = cells.columns_of(services.model_of(rulebook.library, table))
    form, advice = PasteForm(request.POST or None), rulebook.book_text(rulebook).help(table)
    context = {"form": form, "columns": [] if table == RANDOM_TABLES else columns, "book_help": advice}
    context["corrections"] = "" if "corrections" in form.errors else request.POST.get("corrections", "")
    if form.is_valid():
        text, fixes, is_adding = form.cleaned_data["text"], form.cleaned_data["corrections"], "add" in request.POST
        try:
            if fixes or not is_adding:
                preview = Preview(rulebook, table, text, fixes, request.POST)
                fixes, is_adding = preview.fixes, is_adding and not preview.lapsed
            if is_adding:
                _report(request, len(pasting.add_pasted(seat.campaign, table=table, text=text, fixes=fixes)))
                return redirect("library-section", campaign_id, table)
            context |= preview.context()
        except Refusal as refusal:
            show_refusal(form, refusal)
    return section_page(request, seat, table, "library/paste.html", context)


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
