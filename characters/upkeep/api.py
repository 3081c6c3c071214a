from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.validation import validated
from campaigns.access import require_gm, seat_of
from characters.access import character_to_play, character_to_read
from characters.serializers import CharacterSerializer
from characters.upkeep import serializers, services
from rules.errors import Refusal
from rules.text import msg
from rules.upkeep import Tending


class Upkeep(APIView):
    @extend_schema(responses=serializers.StoreSerializer(many=True))
    def get(self, request: Request, character_id: UUID) -> Response:
        """The character's stores: its layers of armour, its pools and its ammunition."""
        _seat, character = character_to_read(request, character_id)
        return Response(serializers.StoreSerializer(character.profile.stores(character.spent), many=True).data)

    @extend_schema(request=serializers.TendingSerializer, responses=CharacterSerializer)
    def post(self, request: Request, character_id: UUID) -> Response:
        """Wound, heal, refill or spend from a store, use a power or dismiss an effect. Not during its fight."""
        seat, character = character_to_play(request, character_id)
        body = validated(serializers.TendingSerializer(data=request.data))
        key, on = body.pop("key", None), body.pop("on", None)
        if body["action"] == "use":
            services.use_power(seat, character, power=body.get("target", ""), on=on, key=key)
        else:
            services.tend(seat, character, tending=Tending(**body), key=key)
        return Response(CharacterSerializer(character).data)


class Modifiers(APIView):
    @extend_schema(request=serializers.ModifierSwitchSerializer, responses=CharacterSerializer)
    def post(self, request: Request, character_id: UUID) -> Response:
        """Switch every modifier of this name on or off."""
        seat, character = character_to_play(request, character_id)
        services.switch_modifier(seat, character, **validated(serializers.ModifierSwitchSerializer(data=request.data)))
        return Response(CharacterSerializer(character).data)


class Wake(APIView):
    @extend_schema(request=serializers.WakeSerializer, responses=CharacterSerializer)
    def post(self, request: Request, character_id: UUID) -> Response:
        """GM only: roll to wake from a coma."""
        seat, character = character_to_read(request, character_id)
        require_gm(seat)
        services.try_to_wake(seat, character, **validated(serializers.WakeSerializer(data=request.data)))
        return Response(CharacterSerializer(character).data)


class Rest(APIView):
    @extend_schema(request=serializers.RestSerializer, responses=CharacterSerializer)
    def post(self, request: Request, character_id: UUID) -> Response:
        """GM only, and not during the character's fight."""
        seat, character = character_to_read(request, character_id)
        require_gm(seat)
        services.rest(seat, [character], **validated(serializers.RestSerializer(data=request.data)))
        return Response(CharacterSerializer(character).data)


class PartyRest(APIView):
    @extend_schema(request=serializers.PartyRestSerializer, responses=CharacterSerializer(many=True))
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """GM only. Nobody rests if one of them is in a fight."""
        seat = seat_of(request, campaign_id)
        require_gm(seat)
        body = validated(serializers.PartyRestSerializer(data=request.data))
        chosen = set(body.pop("characters", ()))
        resting = [each for each in seat.campaign.characters.party() if not chosen or each.id in chosen]
        if len(resting) < len(chosen):
            raise Refusal(msg("Choose player characters of this campaign."), "characters")
        services.rest(seat, resting, **body)
        return Response(CharacterSerializer(resting, many=True).data)
