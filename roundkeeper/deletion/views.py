from uuid import UUID

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import user_of
from accounts.services import require_own_account
from campaigns.access import gm_seat_of
from campaigns.words import say
from roundkeeper.deletion import departures, services
from roundkeeper.deletion.forms import AccountDeletionForm, CampaignDeletionForm
from roundkeeper.deletion.gone import tell_of_campaign
from rules.errors import Refusal


@require_http_methods(["GET", "POST"])
@login_required
def delete_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = gm_seat_of(request, campaign_id)
    form = CampaignDeletionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            services.delete_campaign(seat.campaign, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error("name", say(refusal.message))
        else:
            tell_of_campaign(request, campaign_id)
            return redirect("home")
    return render(request, "roundkeeper/delete_campaign.html", {"seat": seat, "form": form})


@require_POST
@login_required
def undelete_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = get_object_or_404(services.restorable_by(user_of(request)), id=campaign_id)
    services.undelete_campaign(campaign)
    messages.success(request, _("The campaign is back, for everybody."))
    return redirect(campaign)


@require_POST
@login_required
def come_back(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = user_of(request)
    if departure := departures.recent_departures(user).filter(campaign=campaign_id).first():
        return redirect(departures.come_back(user, departure.campaign).campaign)
    messages.info(request, _("It is too late to undo that. Ask the game master for an invite."))
    return redirect("home")


@require_http_methods(["GET", "POST"])
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    require_own_account(user)
    form = AccountDeletionForm(request.POST if request.method == "POST" else None, user=user)
    if form.is_valid():
        try:
            services.delete_account(user, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(refusal.field or None, say(refusal.message))
        else:
            logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("home")
    context = {"form": form, "needed": services.campaigns_that_need(user), "lost": services.solitary_campaigns(user)}
    return render(request, "roundkeeper/delete_account.html", context)
