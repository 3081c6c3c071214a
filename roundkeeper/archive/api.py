from typing import Any
from urllib.parse import quote
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import user_of
from accounts.validation import validated
from campaigns.access import gm_seat_of
from campaigns.api.campaigns import CampaignSerializer
from campaigns.api.members import InviteSerializer
from campaigns.words import say
from roundkeeper.archive import claims, packing, rehearsal, restoring

WARNING = "Roundkeeper-Unrestorable"


class ArchiveSerializer(serializers.Serializer[None]):
    file = serializers.FileField(help_text="A campaign's archive, of up to 100 MB by default.")


class FormerPlayerSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=150, trim_whitespace=False)
    characters = serializers.ListField(child=serializers.CharField(), read_only=True)


class Archive(APIView):
    @extend_schema(
        parameters=[
            OpenApiParameter(
                WARNING,
                location=OpenApiParameter.HEADER,
                response=[200],
                description="Why this server would not restore the archive, if so. Percent-encoded.",
            )
        ],
        responses={(200, "application/zip"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """The whole campaign as one file. GM only."""
        campaign = gm_seat_of(request, campaign_id).campaign
        content = packing.pack(campaign)
        response = packing.download(campaign, content)
        if reason := rehearsal.obstacle(content):
            response[WARNING] = quote(say(reason), safe=" ,:()")
        return response


class Archives(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(request=ArchiveSerializer, responses={201: CampaignSerializer})
    def post(self, request: Request) -> Response:
        """Restore an archive as a new campaign, of which the caller is the GM."""
        seat = restoring.restore(user=user_of(request), **validated(ArchiveSerializer(data=request.data)))
        return Response(CampaignSerializer(seat).data, status=201)


class FormerPlayers(generics.ListAPIView[Any]):
    """Those whose characters have waited for them since the campaign was restored. GM only."""

    serializer_class = FormerPlayerSerializer

    def get_queryset(self) -> Any:
        return claims.former_players(gm_seat_of(self.request, self.kwargs["campaign_id"]).campaign)

    @extend_schema(responses={201: InviteSerializer})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Make an invite that works once, and brings that player's characters with it."""
        campaign = gm_seat_of(request, campaign_id).campaign
        invite = claims.invite_back(campaign, **validated(self.get_serializer(data=request.data)))
        return Response(InviteSerializer(invite, context={"request": request}).data, status=201)
