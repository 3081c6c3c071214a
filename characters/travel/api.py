from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.validation import validated
from campaigns.access import gm_seat_of, seat_of
from characters.access import character_to_play
from characters.serializers import CharacterSerializer
from characters.travel import services
from characters.travel.access import journey_to_answer
from characters.travel.models import Journey
from characters.travel.serializers import JourneySerializer, NewJourneySerializer


class Travel(APIView):
    @extend_schema(responses={200: JourneySerializer, 204: None})
    def get(self, request: Request, character_id: UUID) -> Response:
        """The request that awaits an answer, if there is one."""
        _seat, character = character_to_play(request, character_id)
        journey = Journey.objects.filter(character=character).first()
        return Response(JourneySerializer(journey).data) if journey else Response(status=204)

    @extend_schema(request=NewJourneySerializer, responses={201: JourneySerializer})
    def post(self, request: Request, character_id: UUID) -> Response:
        """Ask the GM of another campaign to take this character in."""
        seat, character = character_to_play(request, character_id)
        there = seat_of(request, validated(NewJourneySerializer(data=request.data))["destination"])
        return Response(JourneySerializer(services.ask(seat, character, destination=there.campaign)).data, status=201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, character_id: UUID) -> Response:
        """Withdraw the request."""
        services.withdraw(*character_to_play(request, character_id))
        return Response(status=204)


class Journeys(GenericAPIView[Journey]):
    serializer_class = JourneySerializer

    @extend_schema(responses=JourneySerializer(many=True))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The characters that ask to come here."""
        page = self.paginate_queryset(Journey.objects.bound_for(gm_seat_of(request, campaign_id).campaign))
        return self.get_paginated_response(JourneySerializer(page, many=True).data)


class Consent(APIView):
    @extend_schema(request=None, responses={201: CharacterSerializer})
    def post(self, request: Request, journey_id: UUID) -> Response:
        """Take the character in. It has a new id here."""
        return Response(CharacterSerializer(services.consent(*journey_to_answer(request, journey_id))).data, status=201)


class Decline(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, journey_id: UUID) -> Response:
        services.decline(*journey_to_answer(request, journey_id))
        return Response(status=204)
