from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.access import require_gm, seat_of
from campaigns.fields import show_refusal
from campaigns.words import say
from characters.awards.deeds import unpaid
from play.nights import recap, services
from play.nights.access import night_of
from rules.errors import Refusal

NIGHTS_A_PAGE = 30


class NightForm(forms.Form):
    name = forms.CharField(label=_("A name for it, if you like"), max_length=80, required=False)


@login_required
@require_http_methods(["GET", "POST"])
def nights(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat, form = seat_of(request, campaign_id), NightForm()
    if request.method == "POST":
        require_gm(seat)
        form = NightForm(request.POST)
        if form.is_valid():
            try:
                services.open_night(seat, **form.cleaned_data)
                return redirect(seat.campaign)
            except Refusal as refusal:
                show_refusal(form, refusal)
    every = seat.campaign.nights.defer("recap")
    page = Paginator(every.exclude(closed=None), NIGHTS_A_PAGE).get_page(request.GET.get("page"))
    context = {"seat": seat, "form": form, "page": page, "tonight": every.filter(closed=None).first()}
    return render(request, "nights/list.html", context, status=400 if form.errors else 200)


@login_required
@require_GET
def night(request: HttpRequest, night_id: UUID) -> HttpResponse:
    seat, night = night_of(request, night_id)
    deeds = unpaid(seat.campaign) if seat.is_gm and not night.closed else []
    context = {"seat": seat, "night": night, "sections": recap.read(night), "deeds": deeds}
    return render(request, "nights/night.html", context)


@login_required
@require_POST
def close(request: HttpRequest, night_id: UUID) -> HttpResponse:
    return redirect(services.close_night(*night_of(request, night_id), pay="pay" in request.POST))


@login_required
@require_POST
def keep(request: HttpRequest, night_id: UUID) -> HttpResponse:
    seat, night = night_of(request, night_id)
    require_gm(seat)
    try:
        return redirect(services.keep_recap(seat, night))
    except Refusal as refusal:
        messages.error(request, say(refusal.message))
        return redirect(night)
