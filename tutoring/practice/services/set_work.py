"""Fills the slots of a teacher's set with a student's own questions."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from axiom.courses.access import require_open
from solver.skills import catalogue
from tutoring.practice import access, curriculum, entries, tracing
from tutoring.practice.models import Body, Round, Slot, Task
from tutoring.practice.places import Place, places_in
from tutoring.practice.planning import Choice, Kind
from tutoring.practice.services import rounds
from tutoring.practice.tracing import Grasp

_CLASSMATES = 200  # whose questions are not repeated


def next_task(round_: Round, after: int | None = None) -> Task | None:
    """The first question left to do from the slot `after` on, and then any before it."""
    places = places_in(round_)
    at = next((at for at, place in enumerate(places) if place.slot.pk == after), None)
    if at is not None:
        goes_on = places[at].to_mastery and places[at].tasks and places[at].tasks[-1].outcome
        ahead = places[at if goes_on else at + 1 :]
        # A test's last question leads to handing it in, and not round again.
        places = ahead if round_.kind == Kind.TEST else ahead + places[:at]
    place = next((place for place in places if place.state == "to_do"), None)
    return task_at(round_, place.slot.pk) if place else None


def task_at(round_: Round, slot_id: int, afresh: bool = False) -> Task:
    """The slot's latest question. With `afresh`, one that was missed gets a fresh variant."""
    place = next((each for each in places_in(round_) if each.slot.pk == slot_id), None)
    if not place:
        raise ValidationError("Your teacher has taken that question out.")
    last = place.tasks[-1] if place.tasks else None
    wants_another = place.state == "to_do" or (afresh and may_try_afresh(round_, place))
    if last and not (last.outcome and wants_another):
        return last
    require_open(round_.course)
    if round_.kind == Kind.TEST and not round_.is_being_sat:
        raise ValidationError("This test is over.")
    body = _write(round_, place)
    question = body.question
    with transaction.atomic():
        rounds.lock(round_.member_id)
        if (sooner := round_.tasks.filter(slot=place.slot).last()) and sooner != last:
            return sooner
        return round_.tasks.create(
            number=round_.tasks.aggregate(n=Max("number", default=0))["n"] + 1,
            slot=place.slot,
            skill=question.skill,
            level=question.level,
            text=question.question,
            key=question.expected,
            body=body.model_dump(mode="json"),
        )


def may_try_afresh(round_: Round, place: Place) -> bool:
    return round_.kind != Kind.TEST and place.state == "missed" and entries.is_varied(place.slot)


def _write(round_: Round, place: Place) -> Body:
    slot = place.slot
    given = slot.tasks.order_by("-created_at").values_list("text", "key")[:_CLASSMATES]
    texts, keys = [text for text, _ in given], {key for _, key in given}
    if slot.problem:
        turn = slot.tasks.filter(round__member=round_.member_id).count()
        return entries.body_for(slot, round_.member_id, turn, texts)
    skill = catalogue.skills().get(slot.skill or _to_revise(round_, slot))
    if not skill:
        raise ValidationError("I can no longer write questions on that. Tell your teacher.")
    choice = Choice(skill.id, slot.level, slot.form)
    if place.to_mastery or slot.is_revision:
        grasp = access.grasps_of(round_.member).get(skill.id, Grasp())
        choice = Choice(skill.id, tracing.level_for(grasp, skill.levels))
    question = rounds.write_question(round_, choice, lambda each: each.expected not in keys)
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
