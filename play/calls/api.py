from typing import Any
from uuid import UUID, uuid4

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.validation import validated
from campaigns.access import gm_seat_of, seat_of
from campaigns.models import Seat
from campaigns.words import say
from characters.access import character_to_play
from characters.serializers import CheckSerializer
from play.calls import services
from play.calls.access import call_to_read
from play.calls.cards import calls_of, rows_of
from play.calls.models import Call, Result
from rules.profile import Check


class NewCallSerializer(CheckSerializer):
    dice = None  # type: ignore[assignment]
    characters = serializers.ListField(
        child=serializers.UUIDField(), default=list, max_length=services.MOST_ASKED, help_text="Empty for everybody."
    )
    secret = serializers.BooleanField(default=False, help_text="Roll for all at once, for GMs' eyes only.")


class NewAnswerSerializer(serializers.Serializer[Any]):
    dice = serializers.DictField(default=dict, help_text='The face of a real die, as in {"check": [45]}.')


class AnswerSerializer(serializers.Serializer[Any]):
    character = serializers.UUIDField(source="answer.character_id")
    name = serializers.CharField(source="answer.character.name")
    result = serializers.ChoiceField(Result.values, source="answer.result")
    chance = serializers.IntegerField(source="chance.percent", allow_null=True, help_text="While it is yours to roll.")
    total = serializers.IntegerField(source="answer.roll.total", allow_null=True)
    target = serializers.IntegerField(source="answer.target", help_text="0 until it is rolled.")
    typed = serializers.BooleanField(source="answer.is_typed")


class CallSerializer(serializers.ModelSerializer[Call]):
    text = serializers.SerializerMethodField()
    secret = serializers.BooleanField(source="is_secret")
    answers = serializers.SerializerMethodField()

    class Meta:
        model = Call
        fields = ("id", "text", "modifier", "target", "secret", "created", "finished", "answers")

    def get_text(self, call: Call) -> str:
        return say(call.label)

    @extend_schema_field(AnswerSerializer(many=True))
    def get_answers(self, call: Call) -> Any:
        return AnswerSerializer(rows_of(self.context["seat"], call), many=True).data


def _show(seat: Seat, call: Call, status: int = 200) -> Response:
    return Response(CallSerializer(calls_of(seat).get(id=call.id), context={"seat": seat}).data, status=status)


class Calls(GenericAPIView[Call]):
    serializer_class = CallSerializer

    @extend_schema(responses=CallSerializer(many=True))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The group checks that are open or have just finished. Older ones are in the log."""
        seat = seat_of(request, campaign_id)
        page = self.paginate_queryset(calls_of(seat))
        return self.get_paginated_response(CallSerializer(page, many=True, context={"seat": seat}).data)

    @extend_schema(request=NewCallSerializer, responses={201: CallSerializer})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """GM only: ask the party, or some of it, for a skill or a save."""
        seat = gm_seat_of(request, campaign_id)
        body = validated(NewCallSerializer(data=request.data))
        key, characters, secret = body.pop("key", uuid4()), body.pop("characters"), body.pop("secret")
        call = services.ask(seat, key=key, check=Check.read(body), characters=characters, secret=secret)
        return _show(seat, call, 201)


class OneCall(APIView):
    @extend_schema(responses=CallSerializer)
    def get(self, request: Request, call_id: UUID) -> Response:
        return _show(*call_to_read(request, call_id))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, call_id: UUID) -> Response:
        """GM only: cancel it, or put it away if it has finished."""
        services.remove(*call_to_read(request, call_id))
        return Response(status=204)


class Answers(APIView):
    @extend_schema(request=NewAnswerSerializer, responses=CallSerializer)
    def post(self, request: Request, call_id: UUID, character_id: UUID) -> Response:
        """Roll for a character. Answering again changes nothing."""
        seat, call = call_to_read(request, call_id)
        _seat, character = character_to_play(request, character_id)
        dice = Check.read(validated(NewAnswerSerializer(data=request.data))).dice
        services.answer(seat, call, character, faces=dice.get("check"))
        return _show(seat, call)


class Close(APIView):
    @extend_schema(request=None, responses=CallSerializer)
    def post(self, request: Request, call_id: UUID) -> Response:
        """GM only: stop waiting, and log the answers that are in."""
        seat, call = call_to_read(request, call_id)
        services.close(seat, call)
        return _show(seat, call)
