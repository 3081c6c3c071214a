from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.access import gm_seat_of
from campaigns.fields import show_refusal
from characters.awards import services
from characters.awards.access import award_for_gm
from characters.awards.forms import AwardForm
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
    listed = seat.campaign.awards.prefetch_related(Prefetch("grants", first_grants, to_attr="shown"))
    context = {"seat": seat, "page": Paginator(listed, AWARDS_A_PAGE).get_page(request.GET.get("page"))}
    if request.headers.get("HX-Target") == "awards":
        return render(request, "awards/awards.html#list", context)
    form = AwardForm(request.POST if request.method == "POST" else None, campaign=seat.campaign, link=request.GET)
    if form.is_valid():
        try:
            typed = form.cleaned_data
            services.give_award(seat, key=typed["key"], reason=typed["reason"], shares=form.shares())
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
