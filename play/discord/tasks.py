"""Posting to Discord: one request a task, made with no lock held. A wait is stored on the row, and never slept."""

import logging
from datetime import timedelta
from http import HTTPStatus
from uuid import UUID

from celery import shared_task
from django.db.models import QuerySet
from django.utils import timezone

from accounts.prepared import Prepared
from campaigns import jobs
from campaigns.live import announce
from play.discord import client, news
from play.discord.models import Trouble, Webhook

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=60)
FIRST_BACKOFF_SECONDS = 30
MOST_DOUBLINGS = 7

_webhooks = Prepared(lambda campaign_id: Webhook.objects.filter(campaign=campaign_id).values_list("pk"))


def due() -> QuerySet[Webhook]:
    return Webhook.objects.filter(due__lte=timezone.now()).exclude(trouble=Trouble.GONE)


@shared_task
def post_news(campaign_id: UUID) -> None:
    webhook = due().select_related("campaign").filter(campaign=campaign_id).first()
    if webhook is None:
        return
    announced = webhook.turns
    if not webhook.outbox:
        news.gather(webhook)
    if not webhook.outbox and webhook.turns == announced:
        return
    # `due` is also the row's version: the update fails if another worker, or a GM, has been here since the read.
    lease, row = timezone.now() + LEASE, Webhook.objects.filter(campaign=campaign_id)
    if not row.filter(due=webhook.due).update(
        due=lease, cursor=webhook.cursor, turns=webhook.turns, outbox=webhook.outbox
    ):
        return
    trouble = webhook.trouble
    wait = _heed(webhook, client.post(webhook, webhook.outbox[0])) if webhook.outbox else 0
    row.filter(due=lease).update(
        due=timezone.now() + timedelta(seconds=wait),
        outbox=webhook.outbox,
        failures=webhook.failures,
        trouble=webhook.trouble,
    )
    if webhook.trouble != trouble:
        announce(campaign_id, "discord", gm_only=True)
    if not wait:
        jobs.wake(post_news, campaign_id)


def _heed(webhook: Webhook, reply: client.Reply) -> float:
    """Note how a post went, and return the seconds to wait before the next."""
    if reply.status in (HTTPStatus.OK, HTTPStatus.NO_CONTENT):
        webhook.outbox, webhook.failures, webhook.trouble = webhook.outbox[1:], 0, ""
        return reply.wait
    logger.warning("A post to Discord for campaign %s went wrong: %s", webhook.campaign_id, reply.cause)
    if reply.is_overdue:  # Discord most likely has it, and has no way to tell a second try from a second post.
        webhook.outbox = webhook.outbox[1:]
    match reply.status:
        case HTTPStatus.BAD_REQUEST:
            webhook.outbox, webhook.trouble = webhook.outbox[1:], Trouble.REFUSED
        case HTTPStatus.UNAUTHORIZED | HTTPStatus.NOT_FOUND:
            webhook.trouble = Trouble.GONE
        case HTTPStatus.TOO_MANY_REQUESTS if reply.wait:
            pass
        case _:
            backoff = FIRST_BACKOFF_SECONDS << min(webhook.failures, MOST_DOUBLINGS)
            webhook.failures, webhook.trouble = webhook.failures + 1, Trouble.DOWN
            return max(backoff, reply.wait)
    return reply.wait


def wake_if_due(campaign_id: UUID) -> None:
    if _webhooks(campaign_id) and due().filter(campaign=campaign_id).exists():
        jobs.wake(post_news, campaign_id)


def wake_due() -> None:
    for campaign_id in due().order_by("due").values_list("campaign", flat=True):
        jobs.wake(post_news, campaign_id)
