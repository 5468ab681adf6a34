from celery import shared_task

from axiom.accounts.access import all_school_ids
from axiom.accounts.scope import school_scope
from tutoring.assignments import sittings


@shared_task
def check_worksheet(school_id: int, worksheet_id: str) -> None:
    from tutoring.assignments.worksheets import services  # which queues this task

    with school_scope(school_id):
        services.check_rows(worksheet_id)


@shared_task
def mark_closed_tests() -> None:
    for school_id in all_school_ids():
        with school_scope(school_id):
            sittings.mark_closed_tests()
