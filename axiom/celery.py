from threading import Thread
from typing import cast

from celery import Celery
from celery.beat import EmbeddedService
from django.conf import settings

_TASK = (
    "axiom.embedded:ThreadTask" if settings.EMBEDDED else "celery.contrib.django.task:DjangoTask"
)

app = Celery("axiom", task_cls=_TASK)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


def start_schedule() -> None:
    """Run the periodic jobs from a thread of this process, keeping no state on disk."""
    app.loader.import_default_modules()
    schedule = EmbeddedService(app, thread=True, scheduler_cls="celery.beat:Scheduler")
    cast(Thread, schedule).start()
    # The schedule waits one period first, and the embedding model is wanted now.
    app.tasks["knowledge.tasks.embed_every_bank"].delay()
