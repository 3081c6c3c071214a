from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from campaigns.access import gm_seat_of
from campaigns.fields import show_refusal
from play.discord import services
from play.discord.forms import WebhookForm
from rules.errors import Refusal


@sensitive_post_parameters("discord-url")
@login_required
@require_POST
def save(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat, form = gm_seat_of(request, campaign_id), WebhookForm(request.POST)
    if form.is_valid():
        try:
            services.set_webhook(seat, **form.cleaned_data)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, _("The campaign will post to Discord."))
            return redirect("campaign-settings", campaign_id)
    return render(request, "discord/refused.html", {"seat": seat, "form": form}, status=400)


@login_required
@require_POST
def remove(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    services.remove_webhook(gm_seat_of(request, campaign_id))
    messages.success(request, _("The campaign no longer posts to Discord."))
    return redirect("campaign-settings", campaign_id)
