"""Sets work on skills, and makes the editor's changes to it."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db import transaction

from axiom.accounts.models import Member
from axiom.courses.access import require_open
from axiom.courses.models import Course
from knowledge.bank import services as bank
from knowledge.bank.models import Exercise, Solution
from knowledge.bank.pictures import PICTURE
from solver.answer import Identity
from solver.skills import catalogue
from tutoring.assignments import access, services
from tutoring.assignments.models import Assignee
from tutoring.chat.models import ProblemSet
from tutoring.practice import entries
from tutoring.practice.models import Slot

MAX_QUESTIONS = 50  # on skills
_COPIED = (
    "title",
    "kind",
    "help_policy",
    "solutions_open_on",
    "opens_at",
    "due_at",
    "minutes",
    "until_mastered",
    "needs_working",
    "entries_in_chat",
    "varies_entries",
)


@transaction.atomic
def set_work(
    problem_set: ProblemSet,
    skills: Sequence[str],
    questions: int = 10,
    revision: int = 0,
    only_for: Sequence[Member] = (),
) -> ProblemSet:
    """Save a new set with `questions` on these skills, and `revision` more for each student."""
    require_open(problem_set.course)
    problem_set.entries_in_chat, problem_set.is_for_some = False, bool(only_for)
    services.save_set(problem_set)
    for member in only_for:
        Assignee.objects.create(problem_set=problem_set, member=member)
    count = len(skills) if problem_set.until_mastered else max(questions, len(skills))
    slots = []
    for at, skill in enumerate(skills):
        levels, share = catalogue.skills()[skill].levels, len(range(at, count, len(skills)))
        for place in range(share):
            # Each skill's questions climb through its levels.
            level = levels[(2 * place + 1) * len(levels) // (2 * share)]
            form = place % len(catalogue.skills()[skill].forms_at(level))
            slots.append(Slot(problem_set=problem_set, skill=skill, level=level, form=form))
    slots += [Slot(problem_set=problem_set) for _ in range(revision)]
    Slot.objects.bulk_create(slots)
    return problem_set


@transaction.atomic
def add_skill(problem_set: ProblemSet, skill: str) -> None:
    """One more question on it, of a type that the set has not got if there is one."""
    if problem_set.slots.filter(problem=None).count() >= MAX_QUESTIONS:
        raise ValidationError(f"A set can have {MAX_QUESTIONS} questions on skills.")
    had = list(problem_set.slots.filter(skill=skill).values_list("level", "form"))
    if not (had and problem_set.until_mastered):
        level, form = min(_types_of(skill), key=had.count)
        problem_set.slots.create(skill=skill, level=level, form=form)


def swap(slot: Slot) -> None:
    """Move on to the skill's next type of question. Students keep one that they were given."""
    if slot.skill in catalogue.skills():
        types = _types_of(slot.skill)
        later = (each for each in types if each > (slot.level, slot.form))
        slot.level, slot.form = next(later, types[0])
        slot.save(update_fields=["level", "form"])


def remove_slot(slot: Slot) -> None:
    (slot.problem or slot).delete()


def find_samples(slot: Slot) -> None:
    """Try other numbers in a teacher's entry. That takes seconds, so it is done once."""
    if slot.problem and slot.samples is None and not slot.problem.is_withdrawn:
        slot.samples = entries.samples_of(slot.problem.exercise, slot.problem_set.course)
        Slot.objects.filter(pk=slot.pk).update(samples=slot.samples)


def vary_entries(problem_set: ProblemSet, varies: bool) -> None:
    problem_set.varies_entries = varies
    services.save_set(problem_set)


def publish(problem_set: ProblemSet) -> None:
    require_open(problem_set.course)
    if not (problem_set.slots.exists() or problem_set.problems.exists()):
        raise ValidationError("Add a question first.")
    if problem_set.is_past_due:
        raise ValidationError("Its date has passed. Change that under Title, dates and help.")
    problem_set.is_draft = False
    problem_set.save(update_fields=["is_draft"])


def start_preview(problem_set: ProblemSet, teacher: Member) -> None:
    """Each preview begins afresh, so that it shows the questions as they are now."""
    problem_set.rounds.filter(member=teacher).delete()


@transaction.atomic
def copy(problem_set: ProblemSet, course: Course, teacher: Member) -> tuple[ProblemSet, int]:
    """A draft for the whole of a class, and how many entries that class cannot be given."""
    require_open(course)
    terms = {name: getattr(problem_set, name) for name in _COPIED}
    if not problem_set.is_running:  # or the new class would have its solutions from the start
        terms["solutions_open_on"] = None
    new = ProblemSet.objects.create(course=course, is_draft=True, **terms)
    for slot in problem_set.slots.filter(problem=None):
        new.slots.create(skill=slot.skill, level=slot.level, form=slot.form)
    problems = list(problem_set.problems.select_related("exercise__solution"))
    wanted = [_entry_in(course, p.exercise, teacher) for p in problems if not p.is_withdrawn]
    usable = access.settable(course).in_bulk([entry.pk for entry in wanted])
    services.add_problems(new, [entry for entry in wanted if entry.pk in usable])
    return new, len(problems) - len(usable)


def _entry_in(course: Course, entry: Exercise, teacher: Member) -> Exercise:
    """The course's own entry for the problem, which is copied into its bank if it has none."""
    if entry.shared or entry.course_id == course.pk:
        return entry
    assert entry.solution
    own = bank.lock_exercise(course, Identity(text=entry.text, fingerprint=entry.fingerprint))
    if not own.in_bank:
        bank.keep_pictures(course, [name for _, name in PICTURE.findall(entry.text)], {})
        if entry.solution.approved:
            bank.correct(own, entry.solution.content, teacher)
        else:
            origin = Solution.Origin(entry.solution.source)
            bank.add_version(own, entry.solution.content, origin, teacher)
        bank.add_to_bank(bank.lock(own), entry.text)
    return own


def _types_of(skill: str) -> list[tuple[int, int]]:
    """Each level and form, from the easiest."""
    found = catalogue.skills()[skill]
    return [(level, form) for level in found.levels for form in range(len(found.forms_at(level)))]
