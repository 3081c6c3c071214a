"""Celery only wakes a forecast. A batch counts only if the row has not moved on, so a doubled message does no harm."""

import logging
import time
from typing import Any
from uuid import UUID

from celery import shared_task
from django.db import InterfaceError, OperationalError
from django.http import Http404

from campaigns import jobs
from campaigns.live import announce
from campaigns.locks import locked
from combat.forecasts.models import UNDER_WAY, Forecast, Progress
from combat.forecasts.pool import players
from rules import forecast as rules

logger = logging.getLogger(__name__)

TOPIC = "forecasts"
WORK_SECONDS = 1.0
MOST_GROWTH = 10
FEWEST_IN_A_BATCH = 20


@shared_task
def play_forecast(forecast_id: UUID) -> None:
    """Play about a second's worth of runs and queue the rest, so that no forecast holds up another job."""
    waiting = Forecast.objects.filter(id=forecast_id, status__in=UNDER_WAY, encounter__campaign__deleted=None)
    forecast = waiting.select_related("encounter__campaign").first()
    if forecast is None:
        return
    start = {"played": forecast.played, "trying": forecast.trying}
    try:
        _play_batch(forecast)
    except Exception:
        logger.exception("Forecast %s has failed", forecast_id)
        forecast.stop(Progress.FAILED)
    try:
        with locked(forecast.encounter.campaign):
            if Forecast.objects.filter(id=forecast_id, status__in=UNDER_WAY, **start).exists():
                forecast.save()
                announce(forecast.encounter.campaign_id, TOPIC, gm_only=True)
                if forecast.is_under_way:
                    jobs.wake_on_commit(play_forecast, forecast_id)
    except Http404:
        logger.info("Forecast %s waits, since its campaign is deleted", forecast_id)
    except (InterfaceError, OperationalError) as error:
        logger.warning("Forecast %s lost the database, and waits for the sweep: %s", forecast_id, error)


def _play_batch(forecast: Forecast) -> None:
    play = players.play_here if forecast.status == Progress.QUEUED else players.play
    count = min(forecast.batch, max(forecast.runs_to_go, FEWEST_IN_A_BATCH), forecast.runs - forecast.played)
    began = time.perf_counter()
    more = play(_table_to_play(forecast), forecast.seed, forecast.played, count)
    in_a_second = int(count * WORK_SECONDS / (time.perf_counter() - began))
    forecast.batch = max(1, min(in_a_second, forecast.batch * MOST_GROWTH))
    forecast.counts = rules.add(forecast.counts, more) if forecast.counts else more
    forecast.played += count
    forecast.status = Progress.RUNNING
    if not forecast.runs_to_go and not _try_another_count(forecast):
        forecast.stop(Progress.DONE)


def _table_to_play(forecast: Forecast) -> dict[str, Any]:
    if forecast.trying is None:
        return dict(forecast.snapshot)
    foe = {key: forecast.foe[key] for key in ("name", "sheet", "kind")}
    return rules.with_foes(forecast.snapshot, **foe, side=forecast.foe["entrant"]["side"], count=forecast.trying)


def _try_another_count(forecast: Forecast) -> bool:
    if forecast.risk is None:
        return False
    forecast.tried = sorted([*forecast.tried, [forecast.trying, rules.Outlook(forecast.counts).any_down]])
    forecast.trying = rules.next_count(dict(forecast.tried), forecast.risk, forecast.foe["most"])
    forecast.counts, forecast.played = {}, 0
    return forecast.trying is not None


def wake_forecasts() -> None:
    for forecast_id in Forecast.objects.filter(status__in=UNDER_WAY).values_list("id", flat=True):
        jobs.wake(play_forecast, forecast_id)
