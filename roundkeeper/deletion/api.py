from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import user_of
from accounts.validation import validated
from campaigns.access import gm_seat_of, seat_of
from campaigns.api.campaigns import CampaignSerializer
from campaigns.models import Campaign
from roundkeeper.deletion import departures, services


class CampaignDeletionSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="The campaign's name, as a confirmation.")


class AccountDeletionSerializer(serializers.Serializer[Any]):
    password = serializers.CharField(required=False, trim_whitespace=False, help_text="A guest needs none.")


class DeletedCampaignSerializer(serializers.ModelSerializer[Campaign]):
    kept_until = serializers.DateTimeField()

    class Meta:
        model = Campaign
        fields = ["id", "name", "system", "deleted", "kept_until"]


class DeleteCampaign(APIView):
    @extend_schema(request=CampaignDeletionSerializer, responses={204: None})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Delete a campaign for everybody. Any of its GMs can undo this for 30 days."""
        seat = gm_seat_of(request, campaign_id)
        services.delete_campaign(seat.campaign, **validated(CampaignDeletionSerializer(data=request.data)))
        return Response(status=204)


class DeletedCampaigns(generics.ListAPIView[Campaign]):
    """The deleted campaigns that the caller can bring back."""

    serializer_class = DeletedCampaignSerializer

    def get_queryset(self) -> Any:
        return services.restorable_by(user_of(self.request))


class UndeleteCampaign(APIView):
    @extend_schema(request=None, responses=CampaignSerializer)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Bring a deleted campaign back, for everybody."""
        services.undelete_campaign(get_object_or_404(services.restorable_by(user_of(request)), id=campaign_id))
        return Response(CampaignSerializer(seat_of(request, campaign_id)).data)


class ComeBack(APIView):
    @extend_schema(request=None, responses=CampaignSerializer)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Take back the seat that the caller gave up in the last 15 minutes, with its characters."""
        user = user_of(request)
        departure = get_object_or_404(departures.recent_departures(user), campaign=campaign_id)
        return Response(CampaignSerializer(departures.come_back(user, departure.campaign)).data)


class DeleteAccount(APIView):
    @extend_schema(request=AccountDeletionSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete the caller's account for good, with the campaigns that have no other member."""
        services.delete_account(user_of(request), **validated(AccountDeletionSerializer(data=request.data)))
        return Response(status=204)
