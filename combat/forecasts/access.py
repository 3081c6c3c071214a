from uuid import UUID

from django.shortcuts import get_object_or_404

from campaigns.access import Caller, gm_seat_of
from campaigns.models import Seat
from combat.forecasts.models import Forecast


def forecast_for_gm(request: Caller, forecast_id: UUID) -> tuple[Seat, Forecast]:
    forecast = get_object_or_404(Forecast.objects.select_related("encounter").defer("snapshot"), id=forecast_id)
    return gm_seat_of(request, forecast.encounter.campaign_id), forecast
