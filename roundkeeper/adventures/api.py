from typing import Any
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.validation import validated
from campaigns.access import gm_seat_of
from characters.imports.api import ImportOptionsSerializer
from roundkeeper.adventures import merging, packing


class TickedSerializer(serializers.Serializer[Any]):
    entries = serializers.DictField(
        child=serializers.ListField(child=serializers.CharField()),
        default=dict,
        help_text="For each table of the library, the ids or names of its entries.",
    )
    pages = serializers.ListField(child=serializers.UUIDField(), default=list, max_length=2000)
    linked_pages = serializers.BooleanField(default=True, help_text="Also the GMs' pages that `pages` link to.")
    scenes = serializers.ListField(child=serializers.UUIDField(), default=list, max_length=2000)
    fights = serializers.ListField(child=serializers.UUIDField(), default=list, max_length=2000, help_text="Drafts.")


class AdventureSerializer(serializers.Serializer[None]):
    file = serializers.FileField(help_text="An adventure pack.")


class AdventurePartSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text="A table of the library, or `pages`, `scenes` or `fights`.")
    name = serializers.CharField()
    is_new = serializers.BooleanField()


class AdventureFile(APIView):
    @extend_schema(request=TickedSerializer, responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """A pack of these things, with all that they depend on. GM only."""
        seat = gm_seat_of(request, campaign_id)
        ticked = validated(TickedSerializer(data=request.data))
        ticked["entries"] = [(table, key) for table, keys in ticked["entries"].items() for key in keys]
        return packing.download(seat.campaign, packing.pack(seat, **ticked))


class Adventures(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(
        request=AdventureSerializer,
        parameters=[ImportOptionsSerializer],
        responses=inline_serializer("AdventureParts", {"parts": AdventurePartSerializer(many=True)}),
    )
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Preview a pack, or add all of it that the campaign lacks. GM only."""
        seat = gm_seat_of(request, campaign_id)
        options = validated(ImportOptionsSerializer(data=request.query_params))
        parts = merging.merge(seat, **validated(AdventureSerializer(data=request.data)), **options)
        return Response({"parts": AdventurePartSerializer(parts, many=True).data})
