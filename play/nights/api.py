from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.validation import validated
from campaigns.access import gm_seat_of, seat_of
from play.nights import recap, services
from play.nights.access import night_of
from play.nights.models import Night


class NightSerializer(serializers.ModelSerializer[Night]):
    title = serializers.CharField(source="__str__", read_only=True)

    class Meta:
        model = Night
        fields: tuple[str, ...] = ("id", "number", "name", "title", "opened", "closed")
        read_only_fields = ("number", "opened", "closed")


class RecapSectionSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    lines = serializers.ListField(child=serializers.CharField())


class ToldNightSerializer(NightSerializer):
    recap = serializers.SerializerMethodField()

    class Meta(NightSerializer.Meta):
        fields = (*NightSerializer.Meta.fields, "recap")

    @extend_schema_field(RecapSectionSerializer(many=True))
    def get_recap(self, night: Night) -> Any:
        return RecapSectionSerializer(recap.read(night), many=True).data


class CloseNightSerializer(serializers.Serializer[None]):
    pay = serializers.BooleanField(default=True, help_text="Whether the jotted deeds become an award.")


class KeptRecapSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(help_text="The new page of the journal.")


class Nights(generics.ListAPIView[Night]):
    """The campaign's game nights, the latest first."""

    serializer_class = NightSerializer

    def get_queryset(self) -> Any:
        return seat_of(self.request, self.kwargs["campaign_id"]).campaign.nights.defer("recap")

    @extend_schema(responses={201: NightSerializer})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Open a game night. GM only."""
        seat = gm_seat_of(request, campaign_id)
        night = services.open_night(seat, **validated(NightSerializer(data=request.data)))
        return Response(NightSerializer(night).data, status=201)


class OneNight(APIView):
    @extend_schema(responses=ToldNightSerializer)
    def get(self, request: Request, night_id: UUID) -> Response:
        """A night with its recap, which is the story so far while it is open."""
        _seat, night = night_of(request, night_id)
        return Response(ToldNightSerializer(night).data)


class Close(APIView):
    @extend_schema(request=CloseNightSerializer, responses=ToldNightSerializer)
    def post(self, request: Request, night_id: UUID) -> Response:
        """Close a night. Closing it again changes nothing. GM only."""
        seat, night = night_of(request, night_id)
        services.close_night(seat, night, **validated(CloseNightSerializer(data=request.data)))
        return Response(ToldNightSerializer(night).data)


class Keep(APIView):
    @extend_schema(request=None, responses={201: KeptRecapSerializer})
    def post(self, request: Request, night_id: UUID) -> Response:
        """Copy a closed night's recap to a new page of the journal. GM only."""
        return Response(KeptRecapSerializer(services.keep_recap(*night_of(request, night_id))).data, status=201)
