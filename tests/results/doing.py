"""Sets work and answers it, through the services that the pages call."""

import csv
from datetime import timedelta

from django.utils import timezone

from axiom.lms.models import CourseLink, Identity
from solver.skills.records import Slip
from tests.lms.platform import LTI, ORIGIN, SPEC
from tutoring.assignments import sittings
from tutoring.assignments.setting import set_work
from tutoring.chat.models import ProblemSet
from tutoring.practice.models import Body
from tutoring.practice.services import answers, tests
from tutoring.practice.services import set_work as slots

RATIO, EQUATIONS = "share_in_a_ratio", "two_step_equations"
WRONG = "x = 987654"


def homework(cast, questions=2, only_for=(), **terms):
    terms = {"title": "Week 1", "due_at": timezone.now() + timedelta(days=1)} | terms
    with cast.scope():
        return set_work(
            ProblemSet(course=cast.course, **terms), [EQUATIONS], questions, 0, only_for
        )


def task_of(person, problem_set, at):
    with person.cast.scope():
        round_ = sittings.round_for(problem_set, person.member)
        return slots.task_at(round_, problem_set.slots.all()[at].pk)


def give(person, problem_set, at, answer=None):
    """The right answer, unless another is given."""
    task = task_of(person, problem_set, at)
    with person.cast.scope():
        (tests.save_answer if problem_set.is_test else answers.answer)(task, answer or task.key, "")
    return task


def slip_for(cast, task):
    """One of the question's own, or else one that it is given."""
    if own := [slip for slip in task.question.unchecked_slips if slip.given != task.key]:
        return own[0]
    slip = Slip(given=WRONG, mistake="You went too far.")
    task.body = Body(question=task.question.but(slips=(slip,))).model_dump(mode="json")
    with cast.scope():
        task.save(update_fields=["body"])
    return slip


def exported(cast, problem_set):
    """The CSV's score and cells, by login."""
    text = cast.teacher.get("assignments:export", problem_set.pk).content.decode("utf-8-sig")
    return {login: rest for _, login, *rest in list(csv.reader(text.splitlines()))[1:]}


def results(cast, problem_set):
    found = cast.call("get", f"problem-sets/{problem_set.pk}/results").json()["results"]
    return {each["student"]: each for each in found}


def link_to_gradebook(lms, problem_set, people):
    """The LMS knows each person by their login. The first opens the assignment."""
    with lms.cast.scope():
        CourseLink.objects.create(platform=lms.platform, context_id="c1", course=lms.cast.course)
        for person in people:
            Identity.objects.create(
                member=person.member, issuer=ORIGIN, subject=person.user.username
            )
    claims = {
        LTI + "custom": {"problem_set": str(problem_set.pk)},
        SPEC + "lti-ags/claim/endpoint": {
            "scope": [SPEC + "lti-ags/scope/score"],
            "lineitem": f"{lms.url}/items/7/lineitem?type_id=3",
        },
    }
    assert lms.launch(people[0].user.username, claims=claims).status_code == 200


def gradebook(lms):
    return {each["userId"]: (each["scoreGiven"], each["scoreMaximum"]) for each in lms.scores}
