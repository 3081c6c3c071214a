"""Connecting a campaign to a Discord channel."""

import re

from django.db.models import Max
from django.utils import timezone, translation

from campaigns import jobs
from campaigns.access import require_gm
from campaigns.live import announce
from campaigns.locks import locked
from campaigns.models import Seat
from campaigns.words import say
from play.discord import news
from play.discord.models import Webhook
from play.discord.tasks import post_news
from rules.errors import Refusal
from rules.text import msg

ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks/(\d{15,20})/([\w-]{20,200})/?"
    r"(?:[?&](?:thread_id=(\d{15,20})|(?!thread_id)\w+=\w*))*",
    re.ASCII,
)


def set_webhook(seat: Seat, *, url: str = "", language: str, posts_turns: bool, posts_log: bool) -> Webhook:
    """With no `url` the address stays. A new one is greeted, and gets nothing of the log that came before it."""
    require_gm(seat)
    campaign, address = seat.campaign, ADDRESS.fullmatch(url)
    if campaign.is_demo:
        raise Refusal(msg("The demo cannot post to Discord."))
    if not (posts_turns or posts_log):
        raise Refusal(msg("Choose something to post: the turns, the log or both."), "posts_log")
    with locked(campaign):
        webhook = Webhook.objects.filter(campaign=campaign).first()
        if address:
            webhook = Webhook(campaign=campaign, discord_id=address[1], token=address[2], thread_id=address[3] or "")
            with translation.override(language):
                webhook.outbox = news.pack([say(msg("“{name}” will post its news here.", name=campaign.name))])
        elif url or webhook is None:
            cause = msg("Paste the address that Discord gives, which begins with https://discord.com/api/webhooks/.")
            raise Refusal(cause, "url")
        if not webhook.posts_log:
            webhook.cursor = campaign.log.aggregate(last=Max("number"))["last"] or 0
        if webhook.failures:
            webhook.due = timezone.now()
        webhook.language, webhook.posts_turns, webhook.posts_log = language, posts_turns, posts_log
        webhook.save()
        announce(campaign.id, "discord", gm_only=True)
        jobs.wake_on_commit(post_news, campaign.id)
    return webhook


def remove_webhook(seat: Seat) -> None:
    require_gm(seat)
    with locked(seat.campaign):
        Webhook.objects.filter(campaign=seat.campaign).delete()
        announce(seat.campaign_id, "discord", gm_only=True)
