"""Writes a question from a skill, and has the solver work and check it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import Any

from solver import engine
from solver.answer import Step
from solver.dialects import Dialect
from solver.errors import NoAnswer, Unsolved
from solver.marking.keys import Key
from solver.skills import figures
from solver.skills.catalogue import SCIENCES, Generator, Skill, skills
from solver.skills.chance import draws
from solver.skills.marking import key_of
from solver.skills.records import PracticeQuestion, Slip
from solver.topics.school import method, templates
from solver.topics.school.formulas import Scope
from solver.topics.school.numbers import Written, written
from solver.topics.school.problems import SchoolProblem

_MOST_DRAWS = 500
_MOST_SEEDS = 30  # for one question that passes its check, and is not a repeat
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")


class Unchecked(Exception):
    """A generator's question could not be shown to be right, so nobody may be given it."""


@dataclass(frozen=True)
class Drawn:
    generator: Generator
    scope: Scope
    wording: str

    @property
    def problem(self) -> SchoolProblem:
        """Only the givens, so that the method cannot use an answer that was chosen first."""
        givens = method.methods()[self.generator.method].givens
        return SchoolProblem(self.generator.method, {n: self.scope.values[n] for n in givens})


def fresh_question(
    skill: str,
    level: int,
    seed: str,
    dialect: Dialect = Dialect(),
    avoid: frozenset[str] = frozenset(),
    form: int | None = None,
) -> PracticeQuestion:
    """A checked question, whose text is not in `avoid` unless the skill has few others."""
    repeat = None
    for attempt in range(_MOST_SEEDS):
        with suppress(Unchecked):
            question = generate(skills()[skill], level, f"{seed}.{attempt}", dialect, form)
            if question.question not in avoid:
                return question
            repeat = question
    if repeat is None:
        raise Unsolved("I could not write a question on that.")
    return repeat


def questions(
    skill: Skill, levels: list[int], seed: int, dialect: Dialect = Dialect()
) -> Iterator[PracticeQuestion]:
    """Endless questions, at each of the levels in turn."""
    asked: frozenset[str] = frozenset()
    for at in count():
        question = fresh_question(
            skill.id, levels[at % len(levels)], f"{seed}.{at}", dialect, asked
        )
        asked |= {question.question}
        yield question


def draw(skill: Skill, level: int, seed: str, form: int | None = None) -> Drawn:
    """`form` picks one of the level's types of question, going round them. None leaves it open."""
    chance = draws(f"{skill.id}/{level}/{seed}")
    forms = skill.forms_at(level)
    generator = chance["pick"](forms) if form is None else forms[form % len(forms)]
    for _ in range(_MOST_DRAWS):
        scope = Scope({"level": level}, chance)
        with suppress(ZeroDivisionError):
            scope.define(generator.draw)
            if all(map(scope.evaluate, generator.where)):
                return Drawn(generator, scope, chance["pick"](list(generator.wordings)))
    raise Unchecked("no values meet its conditions")


def generate(
    skill: Skill, level: int, seed: str, dialect: Dialect = Dialect(), form: int | None = None
) -> PracticeQuestion:
    drawn = draw(skill, level, seed, form)
    generator, scope, figure = drawn.generator, drawn.scope, drawn.generator.figure
    in_symbols = templates.maths(generator.solve, scope).plain
    if in_symbols:
        answer, steps = _by_the_rules(in_symbols, templates.maths(generator.answer, scope))
        page = scope.but(result=answer)
        steps = method.written_steps(skill.id, generator.steps, page) or steps
        unit, slips = "", []
    else:
        solution = method.solve(drawn.problem)
        if not method.check(drawn.problem, solution.value):
            raise Unchecked(f"{solution.answer.plain} failed the check of {generator.method}")
        answer, unit, steps = solution.answer, solution.unit, solution.steps
        slips = [Slip(given=wrong.plain, mistake=mistake) for _, wrong, mistake in solution.slips]
    steps = method.written_steps(skill.id, generator.setup, scope) + steps
    slips += [
        Slip(given=templates.maths(slip.given, scope).plain, mistake=slip.mistake)
        for slip in generator.slips
        if scope.evaluate(slip.when)
    ]
    question = PracticeQuestion(
        id=f"{skill.id}/{level}/{seed}",
        skill=skill.id,
        level=level,
        question=templates.prose(drawn.wording, scope),
        expected=answer.plain,
        answer=answer.latex,
        unit=unit,
        labels=tuple(scope.evaluate(generator.labels)),
        steps=tuple(_keeping_back(answer.plain, step) for step in steps),
        figure=_figure(figure, scope, dialect) if figure else None,
        in_symbols=in_symbols,
        is_exact=skill.strand not in SCIENCES,
    )
    return _in_dialect(question.but(slips=_surely_wrong(slips, question)), dialect)


def _by_the_rules(in_symbols: str, chosen: Written) -> tuple[Written, tuple[Step, ...]]:
    """The solver must find the answer that the generator chose, and check it."""
    try:
        problem = engine.read(in_symbols)
        draft = engine.draft_problem(problem)
    except NoAnswer as error:
        raise Unchecked(f"{in_symbols}: {error}") from error
    checks = engine.check_problem(problem, draft.answer.latex)
    if draft.guessed or not (draft.steps and checks and all(check.passed for check in checks)):
        raise Unchecked(f"{in_symbols} is not worked and verified: {draft.reading}")
    if not Key(in_symbols, draft.answer.latex, problem).judge(chosen.plain).right:
        raise Unchecked(f"{in_symbols} gives {draft.answer.latex}, not {chosen.plain}")
    return Written(chosen.plain, draft.answer.latex), draft.steps


def _keeping_back(answer: str, step: Step) -> Step:
    """Without a hint that happens to hold the answer, as "add to 180°" does now and then."""
    numbers = set(_NUMBER.findall(re.sub(r"\^-?[0-9]", "", answer)))
    tells = numbers and numbers <= set(_NUMBER.findall(step.hint or ""))
    substeps = tuple(_keeping_back(answer, each) for each in step.substeps)
    return step.but(hint=None if tells else step.hint, substeps=substeps)


def _surely_wrong(slips: list[Slip], question: PracticeQuestion) -> tuple[Slip, ...]:
    """A misconception can happen to give the right answer, another slip's, or an endless one."""
    keys = (Key(answer=question.expected), key_of(question)) if slips else ()
    return tuple(
        slip
        for slip in slips
        if "…" not in slip.given
        and sum(other.given == slip.given for other in slips) == 1
        and all(key.judge(slip.given).right is False for key in keys)
    )


def _figure(spec: dict[str, Any], scope: Scope, dialect: Dialect) -> str:
    return figures.draw(_filled(spec, scope, dialect) | {"decimal_mark": dialect.decimal_mark})


def _filled(spec: Any, scope: Scope, dialect: Dialect) -> Any:
    """In a figure, "=formula" is a value, and any other text is a label."""
    if isinstance(spec, dict):
        return {
            name: value if name == "kind" else _filled(value, scope, dialect)
            for name, value in spec.items()
        }
    if isinstance(spec, list):
        return [_filled(item, scope, dialect) for item in spec]
    if isinstance(spec, Fraction):
        return float(spec)
    if isinstance(spec, str) and spec.startswith("="):
        return _filled(scope.evaluate(spec[1:]), scope, dialect)
    if isinstance(spec, str | Written):
        label = templates.typographic(templates.maths(written(spec).plain, scope).plain)
        return dialect.in_plain_text(label).replace("£", dialect.currency)
    return spec


def _in_dialect(question: PracticeQuestion, dialect: Dialect) -> PracticeQuestion:
    """Keys keep their decimal point, as the marker reads a student's comma against it."""

    def typed(key: str) -> str:
        return dialect.reworded(key).replace("£", dialect.currency)

    def shown(step: Step) -> Step:
        return step.but(
            text=dialect.priced(step.text),
            latex=dialect.priced(step.latex),
            hint=step.hint and dialect.priced(step.hint),
        )

    return question.but(
        question=dialect.priced(dialect.in_prose(question.question)),
        expected=typed(question.expected),
        answer=dialect.priced(dialect.in_latex(question.answer)),
        unit=templates.typographic(dialect.reworded(question.unit)),
        steps=tuple(shown(dialect.in_step(step)) for step in question.steps),
        slips=tuple(
            Slip(given=typed(slip.given), mistake=dialect.in_prose(slip.mistake))
            for slip in question.slips
        ),
    )
