from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.access import gm_seat_of
from campaigns.fields import show_refusal
from characters.awards import deeds, services, shares
from characters.awards.access import award_for_gm, deed_for_gm
from characters.awards.forms import AwardForm, DeedForm, LevelsForm, PayForm
from characters.awards.models import Grant
from rules.errors import Refusal

AWARDS_A_PAGE = 15
GRANTS_SHOWN = 20


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def awards(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = gm_seat_of(request, campaign_id)
    services.require_xp(seat.campaign)
    first_grants = Grant.objects.filter(number__lt=GRANTS_SHOWN).select_related("character").order_by("number")
    stayers = Grant.objects.filter(award=OuterRef("pk"), character__has_departed=False)
    listed = seat.campaign.awards.given_here().annotate(has_stayers=Exists(stayers))
    listed = listed.prefetch_related(Prefetch("grants", first_grants, to_attr="shown"))
    context: dict[str, Any] = {"seat": seat, "page": Paginator(listed, AWARDS_A_PAGE).get_page(request.GET.get("page"))}
    if request.headers.get("HX-Target") == "awards":
        return render(request, "awards/awards.html#list", context)
    context["deeds"] = deeds.unpaid(seat.campaign)
    if request.headers.get("HX-Target") == "deeds":
        return render(request, "awards/awards.html#deeds", context)
    form = AwardForm(request.POST if request.method == "POST" else None, campaign=seat.campaign, link=request.GET)
    if form.is_valid():
        try:
            typed = {name: form.cleaned_data[name] for name in ("key", "reason", "scene", "again")}
            services.give_award(seat, shares=form.shares()[0], **typed)
            return redirect("awards", campaign_id)
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, "awards/awards.html", {**context, "form": form}, status=400 if form.errors else 200)


@login_required
@require_POST
def reverse_award(request: HttpRequest, award_id: UUID) -> HttpResponse:
    seat, award = award_for_gm(request, award_id)
    services.reverse_award(seat, award)
    return redirect("awards", seat.campaign_id)


@login_required
@require_POST
def resume_award(request: HttpRequest, award_id: UUID) -> HttpResponse:
    seat, award = award_for_gm(request, award_id)
    services.resume_award(seat, award)
    return redirect("awards", seat.campaign_id)


@login_required
@require_POST
def preview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = gm_seat_of(request, campaign_id).campaign
    form = AwardForm(request.POST, campaign=campaign, link=request.GET)
    del form.fields["reason"]
    context: dict[str, Any] = {}
    if form.is_valid():
        try:
            context["preview"] = shares.preview(campaign, *form.shares())
        except Refusal as refusal:
            context["refusal"] = refusal.message
    return render(request, "awards/preview.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def levels(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = gm_seat_of(request, campaign_id)
    services.require_xp(seat.campaign)
    search = request.GET.get("q", "").replace("\0", "")
    form = LevelsForm(request.POST if request.method == "POST" else None, campaign=seat.campaign, search=search)
    if form.is_valid():
        try:
            typed = form.cleaned_data
            services.set_levels(seat, key=typed["key"], level=typed["level"], characters=form.chosen())
            return redirect("awards", campaign_id)
        except Refusal as refusal:
            show_refusal(form, refusal)
    context = {"seat": seat, "form": form, "search": search}
    return render(request, "awards/levels.html", context, status=400 if form.errors else 200)


@login_required
@require_POST
def jot_deed(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Answers with the form alone, since it stands on several pages."""
    seat, listed = gm_seat_of(request, campaign_id), "listed" in request.POST
    form, deed = DeedForm(request.POST, campaign=seat.campaign, listed=listed), None
    if form.is_valid():
        try:
            deed = deeds.jot_deed(seat, **form.cleaned_data)
            form = DeedForm(None, campaign=seat.campaign, character=deed.character_id, listed=listed)
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, "awards/deed.html", {"seat": seat, "form": form, "deed": deed}, status=200 if deed else 400)


@login_required
@require_POST
def strike_deed(request: HttpRequest, deed_id: UUID) -> HttpResponse:
    seat, deed = deed_for_gm(request, deed_id)
    deeds.strike_out(seat, deed)
    return redirect("awards", seat.campaign_id)


@login_required
@require_POST
def pay_deeds(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat, form = gm_seat_of(request, campaign_id), PayForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    deeds.pay_deeds(seat, **form.cleaned_data)
    return redirect("awards", campaign_id)
