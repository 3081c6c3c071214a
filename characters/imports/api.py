from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.validation import validated
from campaigns.access import seat_of
from campaigns.words import say
from characters.access import character_to_read, require_maker
from characters.imports import downloads, reading, services
from characters.models import Kind
from rules.found import Found
from rules.rulebook import Rulebook


class ImportSerializer(serializers.Serializer[None]):
    file = serializers.FileField(required=False, help_text="Text, CSV, TSV, xlsx, ods or JSON.")
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="In place of a file.")
    key = serializers.UUIDField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("file" in attrs) == ("text" in attrs):
            raise serializers.ValidationError(_("Send either a file or a text."))
        return attrs


class ImportOptionsSerializer(serializers.Serializer[None]):
    save = serializers.BooleanField(default=False, help_text="Without it, nothing is saved.")  # type: ignore[assignment]


class FoundSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(required=False, help_text="Once it is saved.")
    name = serializers.CharField()
    kind = serializers.ChoiceField(Kind.choices)
    sheet = serializers.DictField()
    derived = serializers.DictField()
    health = serializers.DictField()
    warnings = serializers.ListField(child=serializers.CharField())


class ImportedSerializer(serializers.Serializer[Any]):
    characters = FoundSerializer(many=True)
    warnings = serializers.ListField(child=serializers.CharField())


def _described(found: Found, book: Rulebook) -> dict[str, Any]:
    profile = book.profile(found.sheet, found.kind)
    return {
        "name": found.name,
        "kind": found.kind,
        "sheet": book.library.with_names(profile.sheet).dump(),
        "derived": profile.derived(found.tally),
        "health": profile.health(found.tally),
        "warnings": [say(warning) for warning in found.warnings],
    }


class Imports(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(request=ImportSerializer, parameters=[ImportOptionsSerializer], responses=ImportedSerializer)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Read characters in any known format. Saving keeps all of them or none, and each call rolls its own dice."""
        seat = seat_of(request, campaign_id)
        require_maker(seat, Kind.PC)
        saving = validated(ImportOptionsSerializer(data=request.query_params))["save"]
        body = validated(ImportSerializer(data=request.data))
        source = body["file"].read(reading.MOST_BYTES + 1) if "file" in body else body["text"]
        batch = reading.read(seat, source)
        book = batch.rulebook(seat.campaign)
        if saving:
            rows = services.save_batch(seat, batch, key=body.get("key"), request=services.fingerprint(source))
            characters = [
                {"id": row.id} | _described(replace(found, name=row.name, sheet=row.sheet, tally=row.spent), book)
                for found, row in zip(batch.characters, rows, strict=True)
            ]
        else:
            characters = [_described(found, book) for found in batch.characters]
        return Response({"characters": characters, "warnings": [say(warning) for warning in batch.all_warnings()]})


class CharacterJson(APIView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, character_id: UUID) -> HttpResponse:
        """The character as a file that another campaign can import."""
        return downloads.as_json(character_to_read(request, character_id)[1])


class CharacterText(APIView):
    @extend_schema(responses={(200, "text/plain"): OpenApiTypes.STR})
    def get(self, request: Request, character_id: UUID) -> HttpResponse:
        """The character as a plain stat block."""
        return downloads.as_text(character_to_read(request, character_id)[1])
