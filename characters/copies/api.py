from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.validation import validated
from campaigns.access import gm_seat_of
from campaigns.words import say
from characters.copies import services


class FormerNameSerializer(serializers.Serializer[None]):
    was = serializers.CharField(default="", help_text="The entry's former name, which copies may still bear.")


class CopiesToUpdateSerializer(FormerNameSerializer):
    versions = serializers.ListField(child=serializers.CharField(), default=None, help_text="Keys. By default, all.")


class CopyVersionSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    count = serializers.SerializerMethodField()
    holders = serializers.SerializerMethodField()
    changes = serializers.SerializerMethodField()

    def get_count(self, version: services.Version) -> int:
        return len(version.holders)

    def get_holders(self, version: services.Version) -> list[str]:
        return list(map(say, version.who))

    def get_changes(self, version: services.Version) -> list[str]:
        return list(map(say, version.changes))


class Copies(APIView):
    @extend_schema(
        operation_id="library_copies_list",
        parameters=[FormerNameSerializer],
        responses=inline_serializer("CopyVersions", {"versions": CopyVersionSerializer(many=True)}),
    )
    def get(self, request: Request, campaign_id: UUID, table: str, entry_id: str) -> Response:
        """The copies that differ from an entry. Those that are alike make one version."""
        campaign = gm_seat_of(request, campaign_id).campaign
        asked = validated(FormerNameSerializer(data=request.query_params))
        original = services.original_of(campaign, table=table, entry_id=entry_id, **asked)
        versions = services.versions_of(campaign, table, original)
        return Response({"versions": CopyVersionSerializer(versions, many=True).data})

    @extend_schema(
        operation_id="library_copies_update",
        request=CopiesToUpdateSerializer,
        responses=inline_serializer("CopiesUpdated", {"updated": serializers.IntegerField()}),
    )
    def post(self, request: Request, campaign_id: UUID, table: str, entry_id: str) -> Response:
        """Give copies the entry's name and figures."""
        seat = gm_seat_of(request, campaign_id)
        asked = validated(CopiesToUpdateSerializer(data=request.data))
        original = services.original_of(seat.campaign, table=table, entry_id=entry_id, was=asked["was"])
        return Response({"updated": services.update_copies(seat, table, original, versions=asked["versions"])})
