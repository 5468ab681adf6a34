import logging

from celery import shared_task

from axiom.accounts.access import all_school_ids
from axiom.accounts.scope import school_scope
from knowledge.bank.finding import listing
from knowledge.search import vectors

logger = logging.getLogger(__name__)


@shared_task
def embed_bank(school_id: int) -> bool:
    with school_scope(school_id):
        return listing.embed_missing()


@shared_task
def embed_every_bank() -> None:
    try:
        vectors.download()  # the guards need it, even where every bank is empty
    except vectors.ModelUnavailable as error:
        logger.warning("%s It will be tried again.", error)
        return
    for school_id in all_school_ids():
        if not embed_bank(school_id):
            return


@shared_task
def follow_conventions(school_id: int, course_id: int) -> None:
    from knowledge.bank import conventions  # which queues this task

    with school_scope(school_id):
        conventions.follow_all(course_id)


@shared_task
def run_import(school_id: int, import_id: str) -> None:
    from knowledge.bank.importing import jobs  # which queues this task

    with school_scope(school_id):
        jobs.run(import_id)


@shared_task
def retry_lapsed_imports() -> None:
    from knowledge.bank.importing import jobs

    for school_id in all_school_ids():
        with school_scope(school_id):
            for import_id in jobs.lapsed().values_list("pk", flat=True):
                run_import.delay(school_id, str(import_id))
