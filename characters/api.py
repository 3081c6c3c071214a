from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.validation import validated
from campaigns.access import require_gm, seat_of
from characters import checks, serializers, services
from characters.access import character_to_play, character_to_read, require_maker
from characters.models import Character, Kind
from characters.roster.finding import find
from characters.rulings import make_ruling
from characters.serializers import CharacterSerializer
from rules.profile import Check


class Characters(GenericAPIView[Character]):
    serializer_class = CharacterSerializer

    @extend_schema(parameters=[serializers.RosterFilterSerializer], responses=CharacterSerializer(many=True))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The characters that the caller may read, by name."""
        seat = seat_of(request, campaign_id)
        filters = validated(serializers.RosterFilterSerializer(data=request.query_params))
        page = self.paginate_queryset(find(seat, **filters))
        return self.get_paginated_response(CharacterSerializer(page, many=True).data)

    @extend_schema(request=serializers.NewCharacterSerializer, responses={201: CharacterSerializer})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Enter a sheet as it stands. What it leaves out is rolled or defaulted."""
        seat = seat_of(request, campaign_id)
        require_maker(seat, Kind.PC)
        body = validated(serializers.NewCharacterSerializer(data=request.data, context={"seat": seat}))
        character = services.create_character(seat, **body)
        return Response(CharacterSerializer(character).data, status=201)


class RandomCharacter(APIView):
    @extend_schema(request=serializers.RandomCharacterSerializer, responses={201: CharacterSerializer})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Roll a character that is ready to play."""
        seat = seat_of(request, campaign_id)
        body = validated(serializers.RandomCharacterSerializer(data=request.data, context={"seat": seat}))
        character = services.create_at_random(seat, **body)
        return Response(CharacterSerializer(character).data, status=201)


class OneCharacter(APIView):
    @extend_schema(responses=CharacterSerializer)
    def get(self, request: Request, character_id: UUID) -> Response:
        _seat, character = character_to_read(request, character_id)
        return Response(CharacterSerializer(character).data)

    @extend_schema(request=serializers.CharacterChangesSerializer, responses=CharacterSerializer)
    def patch(self, request: Request, character_id: UUID) -> Response:
        """A new maximum keeps the points lost."""
        seat, character = character_to_play(request, character_id)
        body = validated(serializers.CharacterChangesSerializer(data=request.data, context={"seat": seat}))
        services.update_character(seat, character, **services.with_cleared(body))
        return Response(CharacterSerializer(character).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, character_id: UUID) -> Response:
        services.delete_character(*character_to_play(request, character_id))
        return Response(status=204)


class Checks(APIView):
    @extend_schema(request=serializers.CheckSerializer, responses={201: serializers.OutcomeSerializer})
    def post(self, request: Request, character_id: UUID) -> Response:
        """Roll a skill or a save."""
        seat, character = character_to_play(request, character_id)
        body = validated(serializers.CheckSerializer(data=request.data))
        key = body.pop("key", None)
        checked = checks.roll_check(seat, character, check=Check.read(body), key=key)
        return Response(serializers.OutcomeSerializer(checked).data, status=201)


class Rulings(APIView):
    @extend_schema(responses=serializers.RulingSerializer(many=True))
    def get(self, request: Request, character_id: UUID) -> Response:
        """GM only: what can be ruled for this character now, such as opening a skill or undoing a lasting wound."""
        seat, character = character_to_read(request, character_id)
        require_gm(seat)
        return Response(serializers.RulingSerializer(character.profile.rulings(character.spent), many=True).data)

    @extend_schema(request=serializers.RulingSerializer, responses=CharacterSerializer)
    def post(self, request: Request, character_id: UUID) -> Response:
        """GM only: make one of those rulings. It goes in the log."""
        seat, character = character_to_read(request, character_id)
        require_gm(seat)
        body = validated(serializers.RulingSerializer(data=request.data))
        make_ruling(seat, character, ruling=body["key"])
        return Response(CharacterSerializer(character).data)
