"""Waking a background job. The job is a row and its message only wakes it, so the sweep makes up for a lost one."""

import logging
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from kombu import Producer
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)


def wake(task: Any, job_id: UUID) -> None:
    """Queue a Celery task, trying the broker once. If that is down the job is still saved."""
    try:
        with task.app.connection_for_write(transport_options={"max_retries": 0}) as connection:
            task.apply_async((job_id,), producer=Producer(connection), retry=False)
    except OperationalError as error:
        logger.warning("%s for %s could not be queued, and waits for the sweep: %s", task.name, job_id, error)


def wake_on_commit(task: Any, job_id: UUID) -> None:
    transaction.on_commit(partial(wake, task, job_id))
