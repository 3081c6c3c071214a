"""The shape of an entry or a figure is the game's, so these routes take and give plain objects."""

from typing import Any
from uuid import UUID

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.access import gm_seat_of, seat_of
from campaigns.library import services
from campaigns.models import Campaign
from rules.schema import Model

OBJECT = OpenApiTypes.OBJECT
ENTRY_PAGE = inline_serializer(
    "EntryPage",
    {"results": serializers.ListField(child=serializers.DictField()), "next": serializers.URLField(allow_null=True)},
)


def _body(request: Request) -> dict[str, Any]:
    return dict(serializers.DictField().run_validation(request.data))


def _published(campaign: Campaign, model: Model) -> dict[str, Any]:
    return campaign.rulebook.library.with_names(model).dump()


class WholeLibrary(APIView):
    @extend_schema(operation_id="library_retrieve", responses=OBJECT)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """Every table and every other figure."""
        campaign = seat_of(request, campaign_id).campaign
        return Response(_published(campaign, campaign.rulebook.library))

    @extend_schema(operation_id="library_update", request=OBJECT, responses=OBJECT)
    def patch(self, request: Request, campaign_id: UUID) -> Response:
        """Change figures that are not tables. Maps merge key by key, and a list is replaced whole."""
        campaign = gm_seat_of(request, campaign_id).campaign
        services.change_figures(campaign, changes=_body(request))
        return Response(_published(campaign, campaign.rulebook.library))


class Entries(generics.GenericAPIView[Any]):
    @extend_schema(
        operation_id="library_entries_list",
        parameters=[
            OpenApiParameter("q", str, description="Part of a name, whatever its case or accents."),
            OpenApiParameter("page", int),
            OpenApiParameter("limit", int),
        ],
        responses=ENTRY_PAGE,
    )
    def get(self, request: Request, campaign_id: UUID, table: str) -> Response:
        """A table's entries, in the order of their names in the caller's language."""
        campaign = seat_of(request, campaign_id).campaign
        entries = services.entries_of(campaign.rulebook.library, table, request.query_params.get("q", ""))
        return self.get_paginated_response([_published(campaign, e) for e in self.paginate_queryset(entries) or ()])

    @extend_schema(operation_id="library_entries_create", request=OBJECT, responses={201: OBJECT})
    def post(self, request: Request, campaign_id: UUID, table: str) -> Response:
        """Add an entry. The server gives it its id."""
        campaign = gm_seat_of(request, campaign_id).campaign
        entry = services.add_entry(campaign, table=table, values=_body(request))
        return Response(_published(campaign, entry), status=201)


class EntryDetail(APIView):
    @extend_schema(operation_id="library_entries_retrieve", responses=OBJECT)
    def get(self, request: Request, campaign_id: UUID, table: str, entry_id: str) -> Response:
        """One entry."""
        campaign = seat_of(request, campaign_id).campaign
        return Response(_published(campaign, services.entry_of(campaign.rulebook.library, table, entry_id)))

    @extend_schema(operation_id="library_entries_update", request=OBJECT, responses=OBJECT)
    def patch(self, request: Request, campaign_id: UUID, table: str, entry_id: str) -> Response:
        """Change or rename an entry. Whatever uses it follows."""
        campaign = gm_seat_of(request, campaign_id).campaign
        entry = services.change_entry(campaign, table=table, entry_id=entry_id, changes=_body(request))
        return Response(_published(campaign, entry))

    @extend_schema(operation_id="library_entries_destroy", responses={204: None})
    def delete(self, request: Request, campaign_id: UUID, table: str, entry_id: str) -> Response:
        """Remove an entry, unless a character or the rest of the library uses it."""
        services.remove_entry(gm_seat_of(request, campaign_id).campaign, table=table, entry_id=entry_id)
        return Response(status=204)
