from typing import Any

from celery.signals import worker_shutting_down
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from axiom.site import startup, stopping
from axiom.site.celery import app, start_schedule
from axiom.site.monitoring import logs, metrics
from axiom.site.monitoring.worker_health import HealthServer
from axiom.site.warming import warm_up
from axiom.site.web import security
from solver.client import pool


class Command(BaseCommand):
    help = "Run the Celery worker. It needs DATABASE_URL and REDIS_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, help="Answer GET /health on this port.")

    def handle(self, *args: Any, host: str, port: int | None, **options: Any) -> None:
        if settings.EMBEDDED:
            raise CommandError(
                "A worker needs DATABASE_URL and REDIS_URL. "
                "Without them, `axiom serve` runs the jobs itself."
            )
        if port:
            startup.require_free_port(host, port)
        logs.start_for_a_server()
        pool().start()
        startup.prepare()
        security.warn_of_key()
        warm_up()
        metrics.start()
        schedule = start_schedule()
        if port:
            HealthServer(host, port).start(schedule)
        worker_shutting_down.connect(stopping.begin)
        app.worker_main(
            [
                "--quiet",
                "worker",
                f"--concurrency={sum(settings.JOB_THREADS.values())}",
                f"--queues={','.join(settings.JOB_THREADS)}",
                "--without-gossip",
                "--without-mingle",
            ]
        )
        stopping.end()
