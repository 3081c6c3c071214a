from typing import Any
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.validation import validated
from campaigns.access import gm_seat_of, seat_of
from combat import preparation, serializers, services, transcript
from combat.access import encounter_to_run, encounter_to_watch
from combat.models import Encounter
from combat.reading import Reading
from combat.serializers import EncounterSerializer
from combat.sitting import Sitting


class Encounters(ListAPIView[Encounter]):
    """The campaign's fights, newest first."""

    serializer_class = serializers.EncounterSummarySerializer

    def get_queryset(self) -> Any:
        return Encounter.objects.visible_to(seat_of(self.request, self.kwargs["campaign_id"])).defer("flow")

    @extend_schema(request=serializers.NewEncounterSerializer, responses={201: EncounterSerializer})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Set up a fight."""
        seat = gm_seat_of(request, campaign_id)
        encounter = preparation.create_encounter(
            seat, **validated(serializers.NewEncounterSerializer(data=request.data))
        )
        return Response(Reading(Sitting(encounter), seat).as_json(), status=201)


class OneEncounter(APIView):
    @extend_schema(responses=EncounterSerializer)
    def get(self, request: Request, encounter_id: UUID) -> Response:
        """The fight as the caller may see it."""
        seat, encounter = encounter_to_watch(request, encounter_id)
        return Response(Reading(Sitting(encounter), seat).as_json())

    @extend_schema(request=serializers.NameSerializer, responses=EncounterSerializer)
    def patch(self, request: Request, encounter_id: UUID) -> Response:
        seat, encounter = encounter_to_run(request, encounter_id)
        preparation.rename(seat, encounter, **validated(serializers.NameSerializer(data=request.data)))
        return Response(Reading(Sitting(encounter), seat).as_json())

    @extend_schema(responses={204: None})
    def delete(self, request: Request, encounter_id: UUID) -> Response:
        """Discard a draft."""
        preparation.discard(*encounter_to_run(request, encounter_id))
        return Response(status=204)


class Copies(APIView):
    @extend_schema(request=serializers.CopySerializer, responses={201: EncounterSerializer})
    def post(self, request: Request, encounter_id: UUID) -> Response:
        """Make a draft with the same fighters."""
        seat, encounter = encounter_to_run(request, encounter_id)
        copy = preparation.copy_encounter(seat, encounter, **validated(serializers.CopySerializer(data=request.data)))
        return Response(Reading(Sitting(copy), seat).as_json(), status=201)


class Commands(APIView):
    @extend_schema(request=serializers.ANY_COMMAND, responses=EncounterSerializer)
    def post(self, request: Request, encounter_id: UUID) -> Response:
        """Answer a prompt, or give a command that needs none."""
        seat, encounter = encounter_to_watch(request, encounter_id)
        key = validated(serializers.KeySerializer(data=request.data))["key"]
        body = {name: value for name, value in dict(request.data).items() if name != "key"}
        return Response(Reading(services.give_command(seat, encounter, key=key, body=body), seat).as_json())


class Fighters(APIView):
    @extend_schema(request=serializers.LineSerializer, responses=EncounterSerializer)
    def post(self, request: Request, encounter_id: UUID) -> Response:
        """GM only: bring in all whom a line names, as one command."""
        seat, encounter = encounter_to_run(request, encounter_id)
        sitting = services.add_line(seat, encounter, **validated(serializers.LineSerializer(data=request.data)))
        return Response(Reading(sitting, seat).as_json())


class Transcript(APIView):
    @extend_schema(responses={(200, "text/markdown"): OpenApiTypes.STR})
    def get(self, request: Request, encounter_id: UUID) -> HttpResponse:
        """The fight's log as Markdown, as the caller may read it."""
        return transcript.download(*encounter_to_watch(request, encounter_id))
