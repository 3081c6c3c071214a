from typing import Any

from django import template

from campaigns.models import Seat
from play.discord.forms import WebhookForm
from play.discord.models import Webhook

register = template.Library()


@register.simple_tag
def webhook_of(seat: Seat) -> Webhook | None:
    return Webhook.objects.filter(campaign=seat.campaign_id).first() if seat.is_gm else None


@register.inclusion_tag("discord/settings.html")
def discord_settings(seat: Seat, form: WebhookForm | None = None) -> dict[str, Any]:
    webhook = webhook_of(seat)
    return {"seat": seat, "webhook": webhook, "form": form or WebhookForm.of(webhook)}
