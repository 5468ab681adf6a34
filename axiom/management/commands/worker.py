from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from axiom import security, startup
from axiom.celery import app, start_schedule
from axiom.warming import warm_up
from solver.client import pool


class Command(BaseCommand):
    help = "Run the Celery worker. It needs DATABASE_URL and REDIS_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.EMBEDDED:
            raise CommandError(
                "A worker needs DATABASE_URL and REDIS_URL. "
                "Without them, `axiom serve` runs the jobs itself."
            )
        pool().start()
        startup.prepare()
        security.warn_of_key()
        warm_up()
        start_schedule()
        app.worker_main(
            [
                "worker",
                f"--concurrency={sum(settings.JOB_THREADS.values())}",
                f"--queues={','.join(settings.JOB_THREADS)}",
                "--without-gossip",
                "--without-mingle",
            ]
        )
