from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.validation import validated
from campaigns.access import gm_seat_of, seat_of
from campaigns.models import Seat
from campaigns.words import say
from characters.access import character_to_read
from combat.access import encounter_to_run
from play.loot import services, spoils
from rules.loot import Lot
from rules.sheet import MOST_IN_A_STACK, MOST_MONEY


class LotSerializer(serializers.Serializer[Any]):
    shelf = serializers.CharField(help_text="`money`, or the field of the sheet that lists it, such as `gear`.")
    lot = serializers.CharField(source="id")
    name = serializers.SerializerMethodField()
    count = serializers.IntegerField()
    wear = serializers.IntegerField(help_text="The shots that each has fired, or the points that each has lost.")
    item = serializers.DictField()

    def get_name(self, lot: Lot) -> str:
        return say(lot.name(self.context["book"]))


class HandingSerializer(serializers.Serializer[None]):
    key = serializers.UUIDField()
    source = serializers.CharField(max_length=40, help_text="A character's id, or `stash`.")  # type: ignore[assignment]
    to = serializers.CharField(max_length=40, help_text="A character's id, `stash`, or `nowhere` for a GM to drop it.")
    shelf = serializers.CharField(max_length=40)
    lot = serializers.CharField(max_length=200)
    had = serializers.IntegerField(
        min_value=1,
        help_text="The lot's count as you saw it. If it has changed: 409, unless enough is left in the stash.",
    )
    count = serializers.IntegerField(min_value=1, required=False, help_text="All of it by default.")


class StockSerializer(serializers.Serializer[None]):
    key = serializers.UUIDField()
    name = serializers.CharField(max_length=80, required=False, help_text="An item of the library, or any gear.")
    count = serializers.IntegerField(min_value=1, max_value=MOST_IN_A_STACK, required=False)
    kg = serializers.FloatField(min_value=0, max_value=1_000_000, required=False)
    money = serializers.IntegerField(min_value=1, max_value=MOST_MONEY, required=False)


def lots_reply(seat: Seat, lots: list[Lot]) -> Response:
    return Response(LotSerializer(lots, many=True, context={"book": seat.campaign.rulebook}).data)


def stash_reply(seat: Seat) -> Response:
    return lots_reply(seat, services.stash_of(seat.campaign).lots)


class TheStash(APIView):
    @extend_schema(responses=LotSerializer(many=True))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """What the party owns in common."""
        return stash_reply(seat_of(request, campaign_id))

    @extend_schema(request=StockSerializer, responses=LotSerializer(many=True))
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """GM only: add an item, money or both."""
        seat = gm_seat_of(request, campaign_id)
        services.stock(seat, **validated(StockSerializer(data=request.data)))
        return stash_reply(seat)


class Handings(APIView):
    @extend_schema(request=HandingSerializer, responses=LotSerializer(many=True))
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Hand over a lot, or a part of it. The reply is the stash."""
        seat = seat_of(request, campaign_id)
        services.require_player(seat)
        services.hand_over(seat, **validated(HandingSerializer(data=request.data)))
        return stash_reply(seat)


class Belongings(APIView):
    @extend_schema(responses=LotSerializer(many=True))
    def get(self, request: Request, character_id: UUID) -> Response:
        """What the character could hand over."""
        seat, character = character_to_read(request, character_id)
        return lots_reply(seat, services.pack_of(character).lots)


class SearchSerializer(serializers.Serializer[None]):
    fighter = serializers.CharField(max_length=40, required=False, help_text="Every fallen foe by default.")


class Spoils(APIView):
    @extend_schema(request=SearchSerializer, responses=LotSerializer(many=True))
    def post(self, request: Request, encounter_id: UUID) -> Response:
        """GM only: move the gear, weapons and money of the fallen to the stash, which is the reply."""
        seat, encounter = encounter_to_run(request, encounter_id)
        spoils.search(seat, encounter, **validated(SearchSerializer(data=request.data)))
        return stash_reply(seat)
