"""Fills the slots of a teacher's set with a student's own questions."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone

from axiom.accounts.prepared import Arg, Values
from axiom.courses.access import require_open
from solver import client as solver
from solver.skills import catalogue
from tutoring.practice import access, curriculum, entries, seeds, tracing
from tutoring.practice.models import Body, Round, Slot, Task
from tutoring.practice.places import Given, Place, given_in, places_in
from tutoring.practice.planning import Kind
from tutoring.practice.services import rounds
from tutoring.practice.tracing import Grasp

_CLASSMATES = 200  # whose questions are not repeated
_LATEST = Values(
    Task.objects.filter(slot=Arg("slot")).order_by("-created_at")[:_CLASSMATES], "text", "key"
)


def next_task(round_: Round, after: int | None = None) -> Task | None:
    return next_among_places(round_, after)[0]


def next_among_places(round_: Round, after: int | None) -> tuple[Task | None, list[Place]]:
    """The first question left to do from the slot `after` on, and then any before it.

    The places stand as they did before it was written, since an open question is still to do.
    """
    given = given_in(round_)
    ahead = places = places_in(round_, given)
    at = next((at for at, place in enumerate(places) if place.slot.pk == after), None)
    if at is not None:
        goes_on = places[at].to_mastery and places[at].tasks and places[at].tasks[-1].outcome
        ahead = places[at if goes_on else at + 1 :]
        # A test's last question leads to handing it in, and not round again.
        ahead += [] if round_.kind == Kind.TEST else places[:at]
    place = next((place for place in ahead if place.state == "to_do"), None)
    return _task_in(round_, place, given) if place else None, places


def task_at(round_: Round, slot_id: int, afresh: bool = False) -> Task:
    """The slot's latest question. With `afresh`, one that was missed gets a fresh variant."""
    given = given_in(round_)
    place = next((each for each in places_in(round_, given) if each.slot.pk == slot_id), None)
    if not place:
        raise ValidationError("Your teacher has taken that question out.")
    return _task_in(round_, place, given, afresh)


def _task_in(round_: Round, place: Place, given: list[Given], afresh: bool = False) -> Task:
    last = place.tasks[-1] if place.tasks else None
    wants_another = place.state == "to_do" or (afresh and may_try_afresh(round_, place))
    if last and not (last.outcome and wants_another):
        return round_.tasks.get(pk=last.id)
    require_open(round_.course)
    if round_.kind == Kind.TEST and not round_.is_being_sat:
        raise ValidationError("This test is over.")
    body, number = _write(round_, place), given[-1].number + 1 if given else 1
    question = body.question
    try:
        with transaction.atomic():
            task = round_.tasks.create(
                number=number,
                slot=place.slot,
                skill=question.skill,
                level=question.level,
                text=question.question,
                key=question.expected,
                body=body.model_dump(mode="json"),
            )
    except IntegrityError:  # A double click, or a second tab, may have taken the number.
        if not round_.tasks.filter(number=number).exists():
            raise
        return task_at(round_, place.slot.pk, afresh)
    task.question, task.latest_attempt = question, None
    return task


def may_try_afresh(round_: Round, place: Place) -> bool:
    return round_.kind != Kind.TEST and place.state == "missed" and entries.is_varied(place.slot)


def _write(round_: Round, place: Place) -> Body:
    slot = place.slot
    given = _LATEST(slot=slot.pk)
    if slot.problem:
        turn = slot.tasks.filter(round__member=round_.member_id).count()
        return entries.body_for(slot, round_.member_id, turn, [text for text, _ in given])
    skill = catalogue.skills().get(slot.skill or _to_revise(round_, slot))
    if not skill:
        raise ValidationError("I can no longer write questions on that. Tell your teacher.")
    level, form = slot.level, None
    if place.to_mastery or slot.is_revision:
        grasp = access.grasps_of(round_.member).get(skill.id, Grasp())
        level = tracing.level_for(grasp, skill.levels)
    else:
        form = slot.form
    question = solver.practice_question(
        skill.id,
        level,
        str(seeds.secret_seed()),
        round_.course.dialect,
        rounds.seen_lately(round_, skill.id),
        form,
        taken_keys=[key for _, key in given],
        checks_slips=False,
    )
    return Body(question=question)


def _to_revise(round_: Round, slot: Slot) -> str:
    """What the student is likeliest to have forgotten, or else what the set's skills rest on."""
    theirs = Task.objects.filter(
        round__problem_set=slot.problem_set_id, round__member=round_.member
    )
    had = dict(theirs.values_list("slot", "skill"))
    if slot.pk in had:
        return had[slot.pk]
    skills, now = curriculum.skills_of(round_.course), timezone.now()
    grasps = {n: grasp for n, grasp in access.grasps_of(round_.member).items() if n in skills}
    own = [
        name for name in slot.problem_set.slots.values_list("skill", flat=True) if name in skills
    ]
    learnt = sorted(
        (name for name, grasp in grasps.items() if grasp.mastered_at),
        key=lambda name: grasps[name].due_at or now,
    )
    due = [name for name in learnt if grasps[name].is_due(now)]
    shaky = sorted(grasps.keys() - set(learnt), key=lambda n: (tracing.weakness(grasps[n]), n))
    needed = [need for name in own for need in skills[name].needs if need in skills]
    wanted = [*due, *shaky, *learnt, *needed]
    fresh = [name for name in wanted if name not in own and name not in had.values()]
    return next(iter([*fresh, *wanted, *own, *skills]), "")
