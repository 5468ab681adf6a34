"""The page that a method writes on."""

from collections.abc import Iterable
from typing import ParamSpec

from solver.answer import FinalAnswer, Step
from solver.maths import cas
from solver.maths.rule import Change, Rule
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node

P = ParamSpec("P")
_ALGEBRA = (tree.Sum, tree.Product, tree.Quotient, tree.Power, tree.Negative)


class Working:
    def __init__(self, line: Node) -> None:
        self.line = line
        self.steps: list[Step] = []
        self.concepts: list[str] = []
        self.guesses: list[str] = []
        self._remark = ""

    def apply(self, rule: Rule[P], *args: P.args, **kwargs: P.kwargs) -> bool:
        """Write the step, if the rule applies to the current line."""
        if rewrite := rule.rewrite(self.line, *args, **kwargs):
            self.write(Change(rule, rewrite.text, rewrite.node))
        return rewrite is not None

    def write(self, change: Change) -> None:
        if change.rule.concept:
            self.concepts.append(change.rule.concept)
        self._add(change.rule.name, change.text, change.rule.hint, change.line)

    def fold(self, name: str, text: str, changes: Iterable[Change]) -> None:
        """Write routine changes as the substeps of one step."""
        detail = Working(self.line)
        for change in changes:
            detail.write(change)
        self.concepts += detail.concepts
        if len(detail.steps) == 1:
            only = detail.steps[0]
            self._add(only.rule, only.text, only.hint, detail.line)
        elif detail.steps:
            self._add(name, text, detail.steps[0].hint, detail.line, detail.steps)

    def summarise(
        self, name: str, text: str, hint: str, line: Node, cases: Iterable["Working"]
    ) -> None:
        """Write one step whose substeps are the working of each case."""
        self._add(name, text, hint, line, [step for case in cases for step in case.steps])

    def extend(self, page: "Working") -> None:
        """Carry on with working that was tried on another page."""
        self.line = page.line
        self.steps += page.steps
        self.concepts += page.concepts

    def remark(self, sentence: str) -> None:
        """Say this at the start of the next step."""
        self._remark = sentence + " "

    def _add(
        self, rule: str, text: str, hint: str | None, line: Node, substeps: Iterable[Step] = ()
    ) -> None:
        text, self._remark, self.line = self._remark + text, "", line
        self.steps.append(
            Step(rule=rule, text=text, latex=latex(line), substeps=tuple(substeps), hint=hint)
        )


def final_answer(line: Node) -> FinalAnswer:
    match line:
        case tree.Relation(tree.Symbol(), value, "=") | tree.Relation(_, value, "≈") | value:
            is_formula = isinstance(value, _ALGEBRA) and tree.has_letters(value)
            number = None if is_formula else cas.plain_value(value)
            return FinalAnswer(latex=latex(line), value=number)
