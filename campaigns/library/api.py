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
from campaigns.library import gains, packs, pasting, services
from campaigns.library.access import reader_of
from campaigns.models import Campaign
from campaigns.words import say
from rules.schema import Model
from rules.text import Message

OBJECT = OpenApiTypes.OBJECT
ENTRY_PAGE = inline_serializer(
    "EntryPage",
    {"results": serializers.ListField(child=serializers.DictField()), "next": serializers.URLField(allow_null=True)},
)


def _body(request: Request) -> dict[str, Any]:
    return dict(serializers.DictField().run_validation(request.data))


def _open_to(request: Request, campaign_id: UUID, table: str) -> Campaign:
    return reader_of(request, campaign_id, table).campaign


def _published(campaign: Campaign, model: Model) -> dict[str, Any]:
    return campaign.rulebook.library.with_names(model).dump()


class WholeLibrary(APIView):
    @extend_schema(operation_id="library_retrieve", responses=OBJECT)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """Every table and every other figure. Foes, machines and random tables are only for a GM."""
        seat = seat_of(request, campaign_id)
        library = _published(seat.campaign, seat.campaign.rulebook.library)
        is_secret = seat.campaign.rulebook.library.is_secret
        return Response({name: part for name, part in library.items() if seat.is_gm or not is_secret(name)})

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
        campaign = _open_to(request, campaign_id, table)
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
        campaign = _open_to(request, campaign_id, table)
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


class EntryCopy(APIView):
    @extend_schema(operation_id="library_entries_copy", request=None, responses={201: OBJECT})
    def post(self, request: Request, campaign_id: UUID, table: str, entry_id: str) -> Response:
        """Copy an entry, under its name and a number."""
        campaign = gm_seat_of(request, campaign_id).campaign
        return Response(_published(campaign, services.copy_entry(campaign, table=table, entry_id=entry_id)), status=201)


class PasteSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(
        trim_whitespace=False, help_text="A table under a line of headings, or a book's entries."
    )
    preview = serializers.BooleanField(default=False, help_text="Read the table, and add nothing.")
    corrections = serializers.DictField(
        child=serializers.DictField(allow_null=True),
        default=dict,
        help_text="By the name under which an entry was read: fields that replace its own, or null to leave it out.",
    )


class Paste(APIView):
    @extend_schema(operation_id="library_entries_paste", request=PasteSerializer, responses={200: OBJECT, 201: OBJECT})
    def post(self, request: Request, campaign_id: UUID, table: str) -> Response:
        """Add all the entries of a table or of a book's text, or none: `results`, `warnings`."""
        campaign = gm_seat_of(request, campaign_id).campaign
        asked = PasteSerializer().run_validation(request.data)
        doubts: list[Message] = []
        text, fixes = asked["text"], asked["corrections"]
        if asked["preview"]:
            entries, status = pasting.read(campaign.rulebook, table, text, doubts, fixes), 200
        else:
            entries, status = pasting.add_pasted(campaign, table=table, text=text, doubts=doubts, fixes=fixes), 201
        results, warnings = (
            [_published(campaign, e) for e in entries],
            doubts + pasting.warnings(campaign.rulebook.library, entries),
        )
        return Response({"results": results, "warnings": [say(warning) for warning in warnings]}, status=status)


class PackQuerySerializer(serializers.Serializer[Any]):
    replace = serializers.BooleanField(default=False, help_text="Replace namesakes and the other figures.")


class Pack(APIView):
    @extend_schema(operation_id="library_pack_export", responses=OBJECT)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The library as a pack."""
        return Response(packs.export_pack(gm_seat_of(request, campaign_id).campaign))

    @extend_schema(
        operation_id="library_pack_import",
        parameters=[PackQuerySerializer],
        request=OBJECT,
        responses=inline_serializer("PackImported", {"added": serializers.IntegerField()}),
    )
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Merge the pack that is the body into the library."""
        campaign = gm_seat_of(request, campaign_id).campaign
        query = PackQuerySerializer().run_validation(request.query_params.dict())
        return Response({"added": packs.import_pack(campaign, content=request.body, **query)})


class Starter(APIView):
    @extend_schema(operation_id="library_starter_retrieve", responses=OBJECT)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """GM only: the `names` of what the starter pack has gained since this library was copied from it."""
        book = gm_seat_of(request, campaign_id).campaign.rulebook
        return Response({"names": [entry.name for entry in gains.on_offer(book)]})

    @extend_schema(operation_id="library_starter_add", request=None, responses=OBJECT)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """GM only: add them, and say how many were `added`."""
        return Response({"added": gains.add(gm_seat_of(request, campaign_id).campaign)})
