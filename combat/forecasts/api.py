from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.validation import validated
from combat.access import encounter_to_run
from combat.forecasts import services
from combat.forecasts.access import forecast_for_gm
from combat.forecasts.models import Forecast
from combat.forecasts.report import report
from combat.forecasts.serializers import ForecastSerializer, NewBalanceSerializer, NewForecastSerializer
from combat.reading import Reading
from combat.serializers import EncounterSerializer, KeySerializer


def _reply(forecast: Forecast, status: int = 200) -> Response:
    return Response(ForecastSerializer(report(forecast)).data, status=status)


class Forecasts(APIView):
    @extend_schema(request=NewForecastSerializer, responses={202: ForecastSerializer})
    def post(self, request: Request, encounter_id: UUID) -> Response:
        """Play a draft or a running fight out many times, leaving it as it is. One at a time in a campaign. GM only."""
        seat, encounter = encounter_to_run(request, encounter_id)
        body = validated(NewForecastSerializer(data=request.data))
        return _reply(services.start_forecast(seat, encounter, **body), 202)


class Balances(APIView):
    @extend_schema(request=NewBalanceSerializer, responses={202: ForecastSerializer})
    def post(self, request: Request, encounter_id: UUID) -> Response:
        """Search for how many of a foe give a risk. The job is followed and cancelled as a forecast is."""
        seat, encounter = encounter_to_run(request, encounter_id)
        body = validated(NewBalanceSerializer(data=request.data))
        return _reply(services.start_balancing(seat, encounter, **body), 202)


class OneForecast(APIView):
    @extend_schema(responses=ForecastSerializer)
    def get(self, request: Request, forecast_id: UUID) -> Response:
        """The figures so far."""
        _seat, forecast = forecast_for_gm(request, forecast_id)
        return _reply(forecast)


class Cancel(APIView):
    @extend_schema(request=None, responses=ForecastSerializer)
    def post(self, request: Request, forecast_id: UUID) -> Response:
        """Stop, and keep what has been played."""
        seat, forecast = forecast_for_gm(request, forecast_id)
        services.cancel(seat, forecast)
        return _reply(forecast)


class AddFoes(APIView):
    @extend_schema(request=KeySerializer, responses=EncounterSerializer)
    def post(self, request: Request, forecast_id: UUID) -> Response:
        """Add to the fight the foes that a search came to."""
        seat, forecast = forecast_for_gm(request, forecast_id)
        sitting = services.add_foes(seat, forecast, key=validated(KeySerializer(data=request.data))["key"])
        return Response(Reading(sitting, seat).as_json())
