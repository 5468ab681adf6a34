"""The page that the methods of calculus write on. Each step's hint comes from steps.toml."""

import tomllib
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from sympy import Expr

from solver.answer import FinalAnswer, Step
from solver.maths import cas
from solver.topics.calculus.formulas import tex, written
from solver.topics.calculus.options import UNASKED_ROUNDING
from solver.topics.calculus.problems import CalculusProblem
from solver.topics.topic import Worked

_CATALOGUE = tomllib.loads(Path(__file__).with_name("steps.toml").read_text("utf-8"))


class Page:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.guesses: list[str] = []

    def write(self, rule: str, text: str, line: str, substeps: Iterable[Step] = ()) -> None:
        hint = _CATALOGUE["hints"][rule]
        self.steps.append(
            Step(rule=rule, text=text, latex=line, substeps=tuple(substeps), hint=hint)
        )

    def preface(self, index: int, sentence: str) -> None:
        step = self.steps[index]
        self.steps[index] = step.model_copy(update={"text": f"{sentence} {step.text}"})

    def simplify(self, line: str, text: str = "Simplify.") -> None:
        if not self.steps or self.steps[-1].latex != line:
            self.write("simplify", text, line)

    def number(self, problem: CalculusProblem, concept: str, value: Expr) -> Worked:
        """End with a number or a formula, rounded if it was asked to be or is not exact."""
        rounding = problem.rounding or (UNASKED_ROUNDING if value.is_Float else None)
        if rounding is None or not value.is_number or not value.is_finite:
            return self.finish(problem, concept, tex(value), cas.plain_value(written(value)))
        exact = Decimal(str(value.evalf(30)))
        places = rounding.digits - (exact.adjusted() + 1 if rounding.significant else 0)
        rounded = exact.quantize(
            Decimal(10) ** -places if places > 0 else Decimal(f"1e{-places}"), ROUND_HALF_UP
        )
        line = rf"\approx {rounded + 0:f}"
        if value.is_Float:
            text = f"I found no exact form, so evaluate numerically, {rounding}."
            self.write("evaluate_numerically", text, line)
        elif self.steps:
            self.write("round", f"Round {rounding}.", line)
        return self.finish(problem, concept, line, float(rounded))

    def finish(
        self, problem: CalculusProblem, concept: str, line: str, value: float | None = None
    ) -> Worked:
        if self.steps:
            self.simplify(line)
        used = list(_rules(self.steps))
        method = problem.method
        if (
            method
            and self.steps
            and not set(used) & set(_CATALOGUE["methods"].get(method.name, ()))
        ):
            self.preface(0, f"I did not do this {method}, but another way.")
        concepts = [concept, *filter(None, map(_CATALOGUE["concepts"].get, used))]
        answer = FinalAnswer(latex=line, value=value)
        return Worked(answer, tuple(self.steps), tuple(concepts), tuple(self.guesses))


def _rules(steps: Iterable[Step]) -> Iterable[str]:
    for step in steps:
        yield step.rule
        yield from _rules(step.substeps)
