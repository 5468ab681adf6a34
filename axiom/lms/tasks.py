from collections.abc import Iterable
from datetime import timedelta
from typing import Any
from uuid import UUID

from celery import shared_task
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from axiom.accounts.access import all_school_ids
from axiom.accounts.prepared import Arg, Rows
from axiom.accounts.scope import school_scope
from axiom.lms.lti import rosters, scores
from axiom.lms.models import CourseLink, LineItem
from tutoring.chat.models import Progress

_ITEMS_OF_SET = Rows(LineItem.objects.filter(problem_set=Arg("set")))


def on_progress_changed(progress: Progress, **kwargs: Any) -> None:
    items = LineItem.objects.filter(problem_set__problems__exercise=progress.exercise_id)
    _owe(progress.school_id, items, progress.member_id)


def on_set_work_marked(school_id: int, problem_set_id: UUID, member_id: int, **kwargs: Any) -> None:
    _owe(school_id, _ITEMS_OF_SET(set=problem_set_id), member_id)


def _owe(school_id: int, items: Iterable[LineItem], member_id: int) -> None:
    owed = [pk for item in items for pk in scores.mark_due(item, [member_id])]

    def send() -> None:
        for score_id in owed:
            send_score.delay(school_id, score_id)

    transaction.on_commit(send, robust=True)  # if the broker is down, the sweep finds them


@shared_task
def send_score(school_id: int, score_id: int) -> None:
    with school_scope(school_id):
        scores.send(score_id)


@shared_task
def send_owed_scores() -> None:
    for school_id in all_school_ids():
        with school_scope(school_id):
            scores.mark_changed_sets_due()
            for score_id in scores.due().values_list("pk", flat=True):
                send_score.delay(school_id, score_id)


@shared_task
def sync_roster(school_id: int, link_id: int) -> None:
    with school_scope(school_id):
        if link := CourseLink.objects.filter(pk=link_id).first():
            rosters.sync(link)


@shared_task
def sync_old_rosters() -> None:
    old = Q(roster_tried_at=None) | Q(roster_tried_at__lt=timezone.now() - timedelta(days=1))
    links = CourseLink.objects.filter(old, platform__is_active=True, course__is_archived=False)
    for school_id in all_school_ids():
        with school_scope(school_id):
            for link_id in links.exclude(roster_url="").values_list("pk", flat=True):
                sync_roster.delay(school_id, link_id)
