from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.models import Seat
from campaigns.words import say
from combat import offers
from combat.access import encounter_to_run
from combat.forecasts import chart, services
from combat.forecasts.access import forecast_for_gm
from combat.forecasts.forms import AddFoesForm, BalanceForm, ForecastForm
from combat.forecasts.pool import players
from combat.forecasts.report import assumptions, report
from combat.models import Encounter
from combat.sitting import Sitting
from rules.errors import Refusal


def _show(request: HttpRequest, seat: Seat, encounter: Encounter, status: int = 200, **sent: Any) -> HttpResponse:
    forecasts = encounter.forecasts.defer("snapshot")
    latest, search = forecasts.filter(risk=None).first(), forecasts.exclude(risk=None).first()
    odds = report(latest) if latest else {}
    exchange = seat.campaign.game.exchange_model
    sitting = Sitting(encounter)
    context = {
        "bar_to_forecasting": services.bar_to_forecasting(sitting),
        "bar_to_balancing": services.bar_to_balancing(sitting),
        "seat": seat,
        "encounter": encounter,
        "under_way": services.under_way(seat),
        "odds": odds,
        "bars": chart.bars(odds.get("rounds", {})),
        "likely_length": exchange.count_rounds(odds.get("likely_rounds", 0)),
        "search": report(search) if search else {},
        "forecast_form": ForecastForm(),
        "balance_form": BalanceForm().with_hint(seat.campaign.rulebook),
    }
    return render(
        request,
        "combat/forecast.html",
        context | assumptions(exchange, seat.campaign.game.mechanics) | sent,
        status=status,
    )


def _start(
    request: HttpRequest, seat: Seat, encounter: Encounter, start: Callable[..., object], **sent: forms.Form
) -> HttpResponse:
    (form,) = sent.values()
    status = 400
    if form.is_valid():
        try:
            start(seat, encounter, **form.cleaned_data)
        except Refusal as refusal:
            offers.explain(form, refusal)
            status = refusal.status
        else:
            return redirect("forecast", encounter.id)
    return _show(request, seat, encounter, status, **sent)


@login_required
@require_http_methods(["GET", "POST"])
def forecast(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, encounter = encounter_to_run(request, encounter_id)
    if request.method == "GET":
        if not request.headers.get("HX-Request"):
            players.get_ready()
        return _show(request, seat, encounter)
    return _start(request, seat, encounter, services.start_forecast, forecast_form=ForecastForm(request.POST))


@login_required
@require_POST
def balance(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, encounter = encounter_to_run(request, encounter_id)
    form = BalanceForm(request.POST).with_hint(seat.campaign.rulebook)
    return _start(request, seat, encounter, services.start_balancing, balance_form=form)


@login_required
@require_POST
def cancel(request: HttpRequest, forecast_id: UUID) -> HttpResponse:
    seat, job = forecast_for_gm(request, forecast_id)
    services.cancel(seat, job)
    return redirect("forecast", job.encounter_id)


@login_required
@require_POST
def add_foes(request: HttpRequest, forecast_id: UUID) -> HttpResponse:
    seat, search = forecast_for_gm(request, forecast_id)
    form = AddFoesForm(request.POST)
    if form.is_valid():
        try:
            services.add_foes(seat, search, **form.cleaned_data)
        except Refusal as refusal:
            messages.error(request, say(refusal.message))
        else:
            return redirect(search.encounter)
    return redirect("forecast", search.encounter_id)
