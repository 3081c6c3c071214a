from typing import Any

from celery import current_app
from django.conf import settings
from django.core.management import BaseCommand, CommandError

from roundkeeper.backups.running import using_data
from roundkeeper.sweep import start_sweeping


class Command(BaseCommand):
    help = "Runs the jobs and the periodic sweep, for a host that has Redis. Start several to use more cores."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A worker needs REDIS_URL. Without Redis, `roundkeeper serve` runs the jobs itself.")
        worker = current_app.Worker(
            pool="solo",
            concurrency=1,
            # No limit: an acknowledgement lost with Redis would count against one for ever, and stop the worker.
            prefetch_multiplier=0,
            quiet=True,
            redirect_stdouts=False,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        )
        self.stdout.write("The worker is waiting for jobs. Press Ctrl-C to stop.")
        self.stdout.flush()
        with using_data():
            start_sweeping()
            worker.start()
        raise SystemExit(worker.exitcode)
