from celery import shared_task

from axiom.accounts.scope import school_scope


@shared_task
def check_worksheet(school_id: int, worksheet_id: str) -> None:
    from tutoring.assignments.worksheets import services  # which queues this task

    with school_scope(school_id):
        services.check_rows(worksheet_id)
