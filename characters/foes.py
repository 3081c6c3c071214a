"""Putting a foe of the library on the roster, and an NPC of the roster in the library, in the pages and the API."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.access import gm_seat_of, require_gm
from campaigns.library.services import pattern_of
from campaigns.models import Seat
from campaigns.words import say
from characters.access import character_to_read
from characters.imports import services as imports
from characters.imports.batch import Batch
from characters.models import Character
from characters.services import create_character
from rules.errors import Refusal
from rules.found import Found
from rules.library import FOES
from rules.text import named

SHELVED = inline_serializer("Shelved", {"table": serializers.CharField()})
ENLISTED = inline_serializer("Enlisted", {"id": serializers.UUIDField(), "name": serializers.CharField()})


def enlist(seat: Seat, *, foe_id: str) -> Character:
    """An NPC or an object of its own, named in the GM's language, which later changes to the entry leave alone."""
    library = seat.campaign.rulebook.library
    for table, foe in library.sheet_entries():
        if foe.id == foe_id:
            kind = library.sheet_tables[table]
            return create_character(seat, name=say(named(foe.name)), kind=kind, sheet=pattern_of(foe))
    raise Http404


@require_POST
@login_required
def enlist_view(request: HttpRequest, campaign_id: UUID, foe_id: str) -> HttpResponse:
    seat = gm_seat_of(request, campaign_id)
    try:
        return redirect("character", enlist(seat, foe_id=foe_id).id)
    except Refusal as refusal:
        messages.error(request, say(refusal.message))
        return redirect("library-section", campaign_id, FOES)


class Enlist(APIView):
    @extend_schema(operation_id="library_foes_enlist", request=None, responses={201: ENLISTED})
    def post(self, request: Request, campaign_id: UUID, foe_id: str) -> Response:
        """Add a foe of the library to the roster as an NPC, or a machine as an object."""
        character = enlist(gm_seat_of(request, campaign_id), foe_id=foe_id)
        return Response({"id": character.id, "name": character.name}, status=201)


def shelve(seat: Seat, character: Character) -> str:
    """Its sheet becomes a foe or a machine, which later changes to the character leave alone. Gives the table."""
    found = Found(character.name, character.profile.kind, character.sheet)
    return imports.shelve(seat, Batch(str(seat.campaign.edition), [found]), with_crews=False)[0]


@require_POST
@login_required
def shelve_view(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_to_read(request, character_id)
    require_gm(seat)
    try:
        table = shelve(seat, character)
    except Refusal as refusal:
        messages.error(request, say(refusal.message))
        return redirect(character)
    messages.success(request, _("%(name)s is in the library.") % {"name": character.name})
    return redirect("library-section", seat.campaign_id, table)


class Shelve(APIView):
    @extend_schema(operation_id="characters_shelve", request=None, responses={201: SHELVED})
    def post(self, request: Request, character_id: UUID) -> Response:
        """Add a character's sheet to the library, as a foe or a machine."""
        return Response({"table": shelve(*character_to_read(request, character_id))}, status=201)
