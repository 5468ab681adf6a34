from threading import Thread
from typing import Any, cast

from celery import Celery, Task, signals
from celery.beat import EmbeddedService
from django.apps import apps
from structlog.contextvars import bind_contextvars

from axiom.site.monitoring import logs

# The schedule waits one period first. These fetch the model, and take up what a kill cut short.
_AT_START = (
    "knowledge.tasks.retry_lapsed_imports",
    "knowledge.tasks.embed_every_bank",
    "documents.tasks.embed_every_passage",
)


class LabelledTasks(Celery):
    """Names a task after its app's label, so that a queued job survives a move of its module."""

    def gen_task_name(self, name: str, module: str) -> str:
        owner = apps.get_containing_app_config(module)
        return f"{owner.label}.tasks.{name}" if owner else super().gen_task_name(name, module)


app = LabelledTasks("axiom", task_cls="axiom.site.backends.thread_task:ThreadTask")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@signals.setup_logging.connect
def _keep_djangos_logging(**kwargs: Any) -> None:
    """Celery sets up none of its own if anything listens to this."""


@signals.before_task_publish.connect
def _send_request_id(headers: dict[str, Any], **kwargs: Any) -> None:
    headers["request_id"] = logs.request_id()


@signals.task_prerun.connect
def _take_request_id(task: "Task[Any, Any]", **kwargs: Any) -> None:
    if not task.request.is_eager:
        bind_contextvars(job=task.name, request_id=task.request.get("request_id"))


def start_schedule() -> Thread:
    """Run the periodic jobs from a thread of this process, keeping no state on disk."""
    app.loader.import_default_modules()
    schedule = cast(
        Thread, EmbeddedService(app, thread=True, scheduler_cls="celery.beat:Scheduler")
    )
    schedule.start()
    for task in _AT_START:
        app.tasks[task].delay()
    return schedule
