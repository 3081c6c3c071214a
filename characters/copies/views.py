from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from campaigns.access import gm_seat_of
from campaigns.library.views import section_page
from characters.copies import services


@require_http_methods(["GET", "POST"])
@login_required
def copies(request: HttpRequest, campaign_id: UUID, table: str, entry_id: str) -> HttpResponse:
    """Saving an entry leads here, with the name that it `was` called and the version that it had `before`."""
    seat = gm_seat_of(request, campaign_id)
    original = services.original_of(seat.campaign, table=table, entry_id=entry_id, was=request.GET.get("was", ""))
    if request.method == "POST":
        count = services.update_copies(seat, table, original, versions=request.POST.getlist("versions"))
        sentence = ngettext("%(count)d copy is updated.", "%(count)d copies are updated.", count)
        messages.success(request, sentence % {"count": count})
        return redirect("library-section", campaign_id, table)
    versions, before = services.versions_of(seat.campaign, table, original), request.GET.get("before")
    if before and (before == original.version or not versions):
        return redirect("library-section", campaign_id, table)
    context = {"entry": original.entry, "versions": versions, "before": before}
    return section_page(request, seat, table, "library/copies.html", context)
