from itertools import groupby
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.access import gm_seat_of
from campaigns.fields import show_refusal
from campaigns.library import reading
from campaigns.models import Seat
from roundkeeper.adventures import merging, packing
from roundkeeper.adventures.forms import FileForm, LinkedForm, TicksForm, titles
from rules.errors import Refusal


@require_http_methods(["GET", "POST"])
@login_required
def adventures(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The reply takes only the preview's place, so the chosen file is still there for the import."""
    seat = gm_seat_of(request, campaign_id)
    if request.method == "GET":
        return _page(request, seat)
    form, saving = FileForm(request.POST, request.FILES), "save" in request.POST
    try:
        parts = merging.merge(seat, **form.cleaned_data, save=saving) if form.is_valid() else []
    except Refusal as refusal:
        show_refusal(form, refusal)
    if form.errors:
        return _page(request, seat, 400, file_form=form)
    title_of = titles(seat.campaign)
    new, had = [part for part in parts if part.is_new], [part.name for part in parts if not part.is_new]
    groups = [(title_of[kind], list(some)) for kind, some in groupby(new, key=lambda part: part.kind)]
    return _page(request, seat, groups=groups, new=len(new), had=had, is_saved=saving)


@require_POST
@login_required
def download(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = gm_seat_of(request, campaign_id)
    form = TicksForm(request.POST, seat.campaign)
    try:
        if form.is_valid():
            ticked = form.ticked()
            linked = LinkedForm(request.POST, packing.linked_to(seat, ticked["pages"]))
            if not linked.is_answered:
                return _page(request, seat, ticks=form, linked=linked)
            ticked |= {"pages": [*ticked["pages"], *linked.kept], "linked_pages": False}
            return packing.download(seat.campaign, packing.pack(seat, **ticked))
    except Refusal as refusal:
        show_refusal(form, refusal)
    return _page(request, seat, 400, ticks=form)


def _page(request: HttpRequest, seat: Seat, status: int = 200, **context: Any) -> HttpResponse:
    sections = reading.sections(seat.campaign.rulebook.library).values()
    usual = {"seat": seat, "sections": sections, "file_form": FileForm(), "ticks": TicksForm(None, seat.campaign)}
    return render(request, "adventures/page.html", usual | context, status=status)
