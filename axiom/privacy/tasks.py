from celery import shared_task
from django.core.management import call_command

from axiom.accounts.access import all_school_ids
from axiom.accounts.scope import school_scope
from axiom.privacy import purging, retention, unused_pictures, vacuum


@shared_task
def apply_retention(school_id: int, forgot: bool = False) -> None:
    """Delete one batch, then queue again, so that years of work do not hold up other jobs."""
    with school_scope(school_id):
        there_was_some = retention.delete_next_batch()
    if there_was_some:
        apply_retention.delay(school_id, forgot=True)
    elif forgot:
        vacuum.purge_deleted_rows()


@shared_task
def apply_every_retention() -> None:
    call_command("clearsessions")
    for school_id in all_school_ids():
        apply_retention.delay(school_id)
        delete_unused_pictures.delay(school_id)


@shared_task
def delete_unused_pictures(school_id: int) -> None:
    with school_scope(school_id):
        unused_pictures.delete_unused()


@shared_task
def finish_erasures() -> None:
    purging.repeat_in_server()
