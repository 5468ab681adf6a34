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
from solver.skills.marking import is_surely_wrong
from solver.skills.records import PracticeQuestion, Slip
from solver.topics.school import method, templates
from solver.topics.school.formulas import Scope
from solver.topics.school.numbers import Written, written
from solver.topics.school.problems import SchoolProblem

_MOST_DRAWS = 500
_MOST_SEEDS = 30  # for one question that passes its check, and is not a repeat
_SEEDS_FOR_OWN_KEY = 8  # after which a key that is taken will do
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

    @property
    def key(self) -> str:
        """Not yet checked, and so far quicker than writing the question."""
        if self.generator.solve:
            return templates.maths(self.generator.answer, self.scope).plain
        return method.solve(self.problem).answer.plain


def fresh_question(
    skill: str,
    level: int,
    seed: str,
    dialect: Dialect = Dialect(),
    avoid: frozenset[str] = frozenset(),
    form: int | None = None,
    taken_keys: frozenset[str] = frozenset(),
    checks_slips: bool = True,
) -> PracticeQuestion:
    """A checked question, whose text and key are new unless the skill has few others."""
    repeat = None
    for attempt in range(_MOST_SEEDS):
        with suppress(Unchecked):
            found, own_seed = skills()[skill], f"{seed}.{attempt}"
            is_choosy = taken_keys and attempt < _SEEDS_FOR_OWN_KEY
            if is_choosy and _typed(draw(found, level, own_seed, form).key, dialect) in taken_keys:
                continue
            question = generate(found, level, own_seed, dialect, form, checks_slips)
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
    skill: Skill,
    level: int,
    seed: str,
    dialect: Dialect = Dialect(),
    form: int | None = None,
    checks_slips: bool = True,
) -> PracticeQuestion:
    """Checking the slips takes longer than all the rest, so it can be left to the marker."""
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
    # A misconception can happen to give another slip's answer, or an endless one.
    givens = [slip.given for slip in slips]
    slips = [slip for slip in slips if "…" not in slip.given and givens.count(slip.given) == 1]
    if not checks_slips:
        return _in_dialect(question.but(unchecked_slips=tuple(slips)), dialect)
    checked = tuple(slip for slip in slips if is_surely_wrong(slip, question))
    return _in_dialect(question.but(slips=checked), dialect)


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


def _typed(key: str, dialect: Dialect) -> str:
    """Keys keep their decimal point, as the marker reads a student's comma against it."""
    return dialect.reworded(key).replace("£", dialect.currency)


def _in_dialect(question: PracticeQuestion, dialect: Dialect) -> PracticeQuestion:
    def named(slip: Slip) -> Slip:
        return Slip(given=_typed(slip.given, dialect), mistake=dialect.in_prose(slip.mistake))

    def shown(step: Step) -> Step:
        return step.but(
            text=dialect.priced(step.text),
            latex=dialect.priced(step.latex),
            hint=step.hint and dialect.priced(step.hint),
        )

    return question.but(
        question=dialect.priced(dialect.in_prose(question.question)),
        expected=_typed(question.expected, dialect),
        answer=dialect.priced(dialect.in_latex(question.answer)),
        unit=templates.typographic(dialect.reworded(question.unit)),
        steps=tuple(shown(dialect.in_step(step)) for step in question.steps),
        slips=tuple(map(named, question.slips)),
        unchecked_slips=tuple(map(named, question.unchecked_slips)),
    )
