from functools import partial

from django.db import transaction
from django.dispatch import receiver

from campaigns import log
from campaigns.models import Campaign
from play.discord.tasks import wake_if_due


@receiver(log.written)
def wake_webhook(campaign: Campaign, **_signal: object) -> None:
    transaction.on_commit(partial(wake_if_due, campaign.id))
