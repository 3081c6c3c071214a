"""Celery only wakes an award. A message that is lost, late or doubled does no harm, since the row says what is left."""

import logging
import time
from uuid import UUID

from celery import shared_task
from django.db import InterfaceError, OperationalError
from django.http import Http404

from campaigns import jobs
from campaigns.models import Campaign
from characters.awards import payment
from characters.awards.models import UNDER_WAY, Award

logger = logging.getLogger(__name__)

WORK_SECONDS = 1.0
# Locks are not fair: without a pause, the job would take the campaign's again before a waiting command did.
PAUSE_SECONDS = 0.005


@shared_task
def pay_award(award_id: UUID) -> None:
    """Do about a second's work and queue the rest, so that no award holds up another."""
    campaign = Campaign.objects.filter(awards=award_id).first()
    if campaign is None:
        return
    deadline = time.monotonic() + WORK_SECONDS
    try:
        while payment.pay_batch(campaign, award_id):
            if time.monotonic() >= deadline:
                jobs.wake(pay_award, award_id)
                return
            time.sleep(PAUSE_SECONDS)
    except Http404:
        logger.info("Award %s waits, since its campaign is deleted", award_id)
    except (InterfaceError, OperationalError) as error:
        logger.warning("Award %s lost the database, and waits for the sweep: %s", award_id, error)
    except Exception:
        logger.exception("Award %s has failed", award_id)
        payment.give_up(campaign, award_id)


def wake_stalled() -> None:
    """Wake every unfinished award. Nothing tells one whose worker has just died from one that is being paid."""
    for award_id in Award.objects.filter(status__in=UNDER_WAY).order_by("created").values_list("id", flat=True):
        jobs.wake(pay_award, award_id)
