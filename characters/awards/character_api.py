"""One character's experience, in the API."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.validation import validated
from campaigns.words import say
from characters.access import character_to_play, character_to_read
from characters.awards import levelling
from characters.awards.models import Grant
from characters.models import Character
from rules.advancement import Growth


class Said(serializers.CharField):
    def to_representation(self, value: Any) -> str:
        return say(value)


class EarningSerializer(serializers.ModelSerializer[Grant]):
    reason = serializers.CharField(source="award.reason")
    created = serializers.DateTimeField(source="award.created")
    origin = serializers.CharField(source="award.origin", help_text="The campaign that gave it, if it was another.")
    is_paid = serializers.BooleanField(help_text="False once it has been taken back.")

    class Meta:
        model = Grant
        fields = ("reason", "note", "xp", "is_paid", "level_before", "level", "created", "origin")


class LevelChangeSerializer(serializers.Serializer[Any]):
    figure = Said(source="label")
    before = Said()
    after = Said()


class PicksLeftSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField()
    left = serializers.IntegerField()


class GrowthSerializer(serializers.Serializer[Any]):
    level_before = serializers.IntegerField(help_text="The level when the card was last dismissed.")
    level = serializers.IntegerField()
    hit_dice = serializers.DictField(child=serializers.IntegerField())
    dice_due = serializers.ListField(child=serializers.IntegerField(), help_text="Levels that wait for a real die.")
    changes = LevelChangeSerializer(many=True)
    picks = PicksLeftSerializer(many=True)
    offers = serializers.SerializerMethodField(help_text="What a pick can be spent on, as its `skill`.")

    def get_offers(self, growth: Growth) -> list[str]:
        return [offer.name for offer in growth.offers]


class HitFacesSerializer(serializers.Serializer[None]):
    hit = serializers.ListField(child=serializers.IntegerField(), required=False)


class HitDieSerializer(serializers.Serializer[None]):
    level = serializers.IntegerField()
    dice = HitFacesSerializer(required=False)


class SkillPickSerializer(serializers.Serializer[None]):
    skill = serializers.CharField()
    kind = serializers.CharField()


def _growth(character: Character, status: int = 200) -> Response:
    return Response(GrowthSerializer(levelling.growth_of(character)).data, status=status)


class History(GenericAPIView[Grant]):
    serializer_class = EarningSerializer

    @extend_schema(responses=EarningSerializer(many=True))
    def get(self, request: Request, character_id: UUID) -> Response:
        """Its XP history, newest first."""
        page = self.paginate_queryset(levelling.history(character_to_read(request, character_id)[1]))
        return self.get_paginated_response(EarningSerializer(page, many=True).data)


class Card(APIView):
    @extend_schema(responses=GrowthSerializer)
    def get(self, request: Request, character_id: UUID) -> Response:
        """What its new levels changed, and the dice and picks that wait."""
        return _growth(character_to_read(request, character_id)[1])

    @extend_schema(responses={204: None})
    def delete(self, request: Request, character_id: UUID) -> Response:
        """Dismiss the card."""
        levelling.dismiss_card(*character_to_play(request, character_id))
        return Response(status=204)


class HitDice(APIView):
    @extend_schema(request=HitDieSerializer, responses={201: GrowthSerializer})
    def post(self, request: Request, character_id: UUID) -> Response:
        """Give the die of a level that waits for it, or of one to come. A level that has its die is a 409."""
        seat, character = character_to_play(request, character_id)
        body = validated(HitDieSerializer(data=request.data))
        levelling.give_hit_die(seat, character, level=body["level"], faces=body.get("dice", {}).get("hit"))
        return _growth(character, 201)


class Picks(APIView):
    @extend_schema(request=SkillPickSerializer, responses={201: GrowthSerializer})
    def post(self, request: Request, character_id: UUID) -> Response:
        """Spend a pick on a skill, a W.P. or a physical skill of the library, learned at the present level."""
        seat, character = character_to_play(request, character_id)
        levelling.learn_skill(seat, character, **validated(SkillPickSerializer(data=request.data)))
        return _growth(character, 201)
