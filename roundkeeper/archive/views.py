from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from accounts.access import user_of
from campaigns.access import gm_seat_of
from campaigns.words import say
from roundkeeper.archive import claims, packing, rehearsal, restoring
from rules.errors import Refusal


class ArchiveForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("Campaign archive"), widget=forms.FileInput({"accept": ".zip"}))


@require_GET
@login_required
def download(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = gm_seat_of(request, campaign_id)
    content = packing.pack(seat.campaign)
    if "anyway" not in request.GET and (reason := rehearsal.obstacle(content)):
        return render(request, "archive/unrestorable.html", {"seat": seat, "reason": say(reason)})
    return packing.download(seat.campaign, content)


@require_http_methods(["GET", "POST"])
@login_required
def restore(request: HttpRequest) -> HttpResponse:
    restoring.require_restorer(user_of(request))
    form = ArchiveForm(request.POST, request.FILES) if request.method == "POST" else ArchiveForm()
    if form.is_valid():
        try:
            campaign = restoring.restore(user=user_of(request), **form.cleaned_data).campaign
        except Refusal as refusal:
            form.add_error("file", say(refusal.message))
        else:
            messages.success(request, _("%(campaign)s is restored.") % {"campaign": campaign})
            return redirect("members" if claims.former_players(campaign) else "campaign", campaign.id)
    return render(request, "archive/restore.html", {"form": form, "limit": settings.MOST_ARCHIVE_BYTES // 2**20})


@require_POST
@login_required
def invite_back(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    claims.invite_back(gm_seat_of(request, campaign_id).campaign, name=request.POST.get("name", ""))
    return redirect("members", campaign_id)
