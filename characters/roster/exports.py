"""The roster as a file, from the page and from the API."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_GET
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from campaigns.access import seat_of
from campaigns.models import Seat
from characters.imports import spreadsheets
from characters.models import Character

CSV, XLSX = "text/csv", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMS = {
    "csv": (spreadsheets.write_csv, spreadsheets.LONGEST_CSV_CELL, f"{CSV}; charset=utf-8"),
    "xlsx": (spreadsheets.write_xlsx, spreadsheets.LONGEST_XLSX_CELL, XLSX),
}


def roster_file(seat: Seat, form: str) -> HttpResponse:
    write, longest_cell, content_type = FORMS[form]
    characters = Character.objects.visible_to(seat).filter(is_copy=False).order_by("sort_name", "id")
    content = write(spreadsheets.roster_table(seat.campaign.rulebook, list(characters), longest_cell))
    disposition = content_disposition_header(True, f"{slugify(seat.campaign.name) or 'roster'}.{form}")
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})


@login_required
@require_GET
def download(request: HttpRequest, campaign_id: UUID, form: str) -> HttpResponse:
    return roster_file(seat_of(request, campaign_id), form)


class RosterCsv(APIView):
    @extend_schema(responses={(200, CSV): OpenApiTypes.BINARY})
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """The sheets that the caller may read, a character a row. It can be imported."""
        return roster_file(seat_of(request, campaign_id), "csv")


class RosterXlsx(APIView):
    @extend_schema(responses={(200, XLSX): OpenApiTypes.BINARY})
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """The sheets that the caller may read, a character a row. It can be imported."""
        return roster_file(seat_of(request, campaign_id), "xlsx")
