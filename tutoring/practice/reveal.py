"""The one place that decides what a student may see of a task, for the pages and the API."""

from dataclasses import dataclass

from axiom.courses.models import Course, HelpPolicy
from solver.answer import Answer, FinalAnswer, Status, Step
from solver.skills import catalogue
from solver.skills.records import PracticeQuestion
from tutoring.coach.reveal import REAL_ATTEMPTS
from tutoring.coach.secrecy import Secret
from tutoring.practice import curriculum, tracing
from tutoring.practice.models import Attempt, Mastery, Task
from tutoring.practice.tracing import Grasp

_LAST_RESORT = "What are you given, and what must you find? The lesson says how to get there."


@dataclass(frozen=True)
class Hint:
    text: str
    latex: str = ""


@dataclass(frozen=True)
class Worked:
    question: str
    figure: str | None
    steps: tuple[Step, ...]
    answer: str


@dataclass(frozen=True)
class Shown:
    """Built afresh, so that a field added to a question stays hidden until it is listed here."""

    id: str
    skill: str
    skill_name: str
    level: int
    question: str
    figure: str | None
    unit: str
    lesson: str
    outcome: str
    had_help: bool
    wrong_tries: int
    earned_mastery: bool
    dots: int
    to_go: int  # right answers, to master the skill
    attempt: Attempt | None  # the latest
    hints: list[Hint]
    has_more_hints: bool
    may_open_solution: bool
    example: Worked | None
    solution: Worked | None

    @property
    def lines(self) -> list[tuple[str, str]]:
        """Each line of the latest working, with its mark."""
        return self.attempt.marked_lines if self.attempt else []


def reveal(task: Task, with_dots: bool = True) -> Shown:
    question, course, example = task.question, task.round.course, task.example
    has_no_help = task.is_quiz or task.is_test
    hints = hints_for(question) if task.hints and not has_no_help else []
    grasp = _grasp(task) if with_dots else Grasp()
    return Shown(
        id=str(task.pk),
        skill=task.skill,
        skill_name=curriculum.name_of(task.skill, course),
        level=task.level,
        question=question.question,
        figure=question.figure,
        unit=question.unit,
        lesson="" if has_no_help else lesson_of(task.skill, course),
        outcome=task.outcome,
        had_help=task.had_help,
        wrong_tries=task.wrong_tries,
        earned_mastery=task.earned_mastery,
        dots=tracing.dots(grasp),
        to_go=tracing.to_go(grasp),
        attempt=task.latest_attempt,
        hints=hints[: task.hints],
        has_more_hints=task.hints < len(hints) if task.hints else not has_no_help,
        may_open_solution=may_open_solution(task),
        example=_worked(example) if example else None,
        solution=_worked(question) if _is_open(task) else None,
    )


def lesson_of(skill: str, course: Course) -> str:
    found, dialect = catalogue.skills().get(skill), course.dialect
    return dialect.priced(dialect.in_prose(found.lesson)) if found else ""


def hints_for(question: PracticeQuestion) -> list[Hint]:
    """A nudge towards each step and then the step, short of the last or any that tells."""
    solution = Answer(status=Status.ANSWERED, answer=FinalAnswer(latex=question.answer))
    secret, steps = Secret.of(solution, question.question), question.steps
    safe = min(secret.safe_steps(steps), len(steps) - 1)
    hints = []
    for at, step in enumerate(steps[: safe + 1]):
        if step.hint and not secret.is_in([step.hint]):
            hints.append(Hint(step.hint))
        if at < safe:
            hints.append(Hint(step.text, step.latex))
    return hints or [Hint(_LAST_RESORT)]


def may_open_solution(task: Task) -> bool:
    policy = task.round.help_policy
    has_tried = policy == HelpPolicy.GUIDED and task.wrong_tries >= REAL_ATTEMPTS
    return not (task.is_quiz or task.is_test) and (policy == HelpPolicy.FULL or has_tried)


def _grasp(task: Task) -> Grasp:
    mastery = Mastery.objects.filter(member=task.round.member_id, skill=task.skill).first()
    return mastery.grasp if mastery else Grasp()


def _is_open(task: Task) -> bool:
    if not task.outcome or task.is_quiz or task.round.help_policy == HelpPolicy.HINTS:
        return False
    return (
        task.is_test
        or task.is_right
        or task.outcome == Task.Outcome.SHOWN
        or may_open_solution(task)
    )


def _worked(question: PracticeQuestion) -> Worked:
    return Worked(question.question, question.figure, question.steps, question.answer)
