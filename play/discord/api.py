from typing import Any
from uuid import UUID

from django.conf import settings
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.validation import validated
from campaigns.access import gm_seat_of
from play.discord import services
from play.discord.models import Webhook


class WebhookSerializer(serializers.Serializer[Any]):
    url = serializers.CharField(
        write_only=True, required=False, max_length=300, help_text="Leave it out to keep the present address."
    )
    address = serializers.CharField(source="__str__", read_only=True, help_text="Without its secret part.")
    language = serializers.ChoiceField(settings.LANGUAGES)
    posts_turns = serializers.BooleanField(default=True)
    posts_log = serializers.BooleanField(default=False)
    trouble = serializers.CharField(
        read_only=True, help_text="Empty, `down`, `refused`, or `gone` once it has stopped."
    )


class Discord(APIView):
    @extend_schema(responses=WebhookSerializer)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The campaign's Discord webhook, or 404 if it has none. GM only."""
        campaign = gm_seat_of(request, campaign_id).campaign
        return Response(WebhookSerializer(get_object_or_404(Webhook, campaign=campaign)).data)

    @extend_schema(request=WebhookSerializer, responses=WebhookSerializer)
    def put(self, request: Request, campaign_id: UUID) -> Response:
        """Set the webhook, and what is posted to it. GM only."""
        seat = gm_seat_of(request, campaign_id)
        webhook = services.set_webhook(seat, **validated(WebhookSerializer(data=request.data)))
        return Response(WebhookSerializer(webhook).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: UUID) -> Response:
        """Stop posting, and forget the address. GM only."""
        services.remove_webhook(gm_seat_of(request, campaign_id))
        return Response(status=204)
