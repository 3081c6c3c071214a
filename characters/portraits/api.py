from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.validation import validated
from campaigns import pictures
from characters.access import character_to_play, character_to_read
from characters.portraits.services import portrait_of, set_portrait
from characters.serializers import CharacterSerializer


class PortraitSerializer(serializers.Serializer[None]):
    file = serializers.FileField(help_text="A JPEG, PNG, WebP or GIF of up to 5 MB.")


class Portrait(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(request=PortraitSerializer, responses=CharacterSerializer)
    def put(self, request: Request, character_id: UUID) -> Response:
        """The picture is turned upright and scaled down, and loses its metadata."""
        seat, character = character_to_play(request, character_id)
        set_portrait(seat, character, **validated(PortraitSerializer(data=request.data)))
        return Response(CharacterSerializer(character).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, character_id: UUID) -> Response:
        set_portrait(*character_to_play(request, character_id), file=None)
        return Response(status=204)


class PortraitImage(APIView):
    @extend_schema(responses={(200, "image/webp"): OpenApiTypes.BINARY})
    def get(self, request: Request, character_id: UUID, picture_id: UUID) -> HttpResponse:
        """The picture whose id is the character's `portrait`."""
        _seat, character = character_to_read(request, character_id)
        return pictures.serve(portrait_of(character, picture_id))
