from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.access import seat_of
from campaigns.words import say
from characters import services
from characters.access import character_to_restore
from characters.roster.party import heroes
from characters.serializers import CharacterSerializer
from rules.views import Stat


class PartyFigureSerializer(serializers.Serializer[Any]):
    name = serializers.SerializerMethodField()
    text = serializers.SerializerMethodField()

    def get_name(self, stat: Stat) -> str:
        return say(stat.label)

    def get_text(self, stat: Stat) -> str:
        return say(stat.text)


class HeroSerializer(serializers.Serializer[Any]):
    character = CharacterSerializer()
    armour = PartyFigureSerializer(many=True)
    fight = PartyFigureSerializer(many=True)
    skills = PartyFigureSerializer(many=True)


class Party(APIView):
    @extend_schema(responses=HeroSerializer(many=True))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The first 24 player characters in play, with their armour, fight figures and best skills."""
        return Response(HeroSerializer(heroes(seat_of(request, campaign_id).campaign), many=True).data)


class Restore(APIView):
    @extend_schema(request=None, responses=CharacterSerializer)
    def post(self, request: Request, character_id: UUID) -> Response:
        """Bring back a deleted character, as it was."""
        seat, character = character_to_restore(request, character_id)
        services.restore_character(seat, character)
        return Response(CharacterSerializer(character).data)
