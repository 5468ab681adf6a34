"""Chooses how a page of working is judged, and finds the line to blame."""

import re
from dataclasses import dataclass, replace

from solver.marking.keys import Key
from solver.marking.text import variants
from solver.marking.text.page import Finding, Page, Standing
from solver.marking.working.calculating import Calculating
from solver.marking.working.rewriting import Rewriting
from solver.marking.working.solving import Solving, judge_inequality
from solver.notation.tree import Relation, Symbol, symbols
from solver.topics.calculus.problems import CalculusProblem, FindFeature
from solver.topics.equations.problems import SolveEquation, SolveInequality, SolveSystem
from solver.topics.expressions.problems import Express
from solver.topics.functions.problems import Evaluate, FindLine, OfFunction, RewriteLine

_TIMES = re.compile(r"(?<=[0-9)]) ?[xX] ?(?=[0-9(])")


@dataclass(frozen=True)
class Judged:
    page: Page
    findings: list[Finding]  # one for each line of the page

    def first(self, *standings: Standing) -> Finding | None:
        return next((each for each in self.findings if each.standing in standings), None)

    @property
    def unchecked(self) -> list[int]:
        """The lines of which some or all could not be shown to be true."""
        sound = (Standing.TRUE, Standing.RIGHT)
        lines = [f.line for f in self.findings if f.standing not in sound or f.in_part]
        return lines + self.page.unread_ending

    def with_last_line_right(self) -> "Judged":
        if self.page.unread_ending or not self.findings:
            return self
        last = Finding(self.findings[-1].line, Standing.RIGHT)
        return replace(self, findings=[*self.findings[:-1], last])

    def to_blame(self) -> Finding | None:
        """For a final answer that is wrong. Where nothing leads astray, it is the last line."""
        if found := self.first(Standing.WRONG, Standing.DOUBTFUL):
            return found
        unconfirmed = [each for each in self.findings if each.standing is not Standing.RIGHT]
        sums = [each for each in unconfirmed if each.standing is Standing.TRUE]
        if not self.findings or (sums and self.page.measures):
            return sums[0] if len(sums) == 1 else None
        is_followed = len(unconfirmed) < len(self.findings) or len(self.findings) == 1
        return Finding(self.findings[-1].line, Standing.DOUBTFUL) if is_followed else None


def judge_working(key: Key, working: str, ends_with_answer: bool = True) -> Judged:
    problem = key.problem
    in_symbols = SolveEquation | SolveSystem | SolveInequality | Express | CalculusProblem
    measures = not isinstance(problem, in_symbols | Evaluate | OfFunction | FindLine | RewriteLine)
    if not re.search(r"(?<![0-9])[0-9]+,[0-9]+,|[(\[]-?[0-9]+,[0-9]", key.question):
        working = variants.in_working(working, not re.search(r",|\bor\b|\\pm|±", key.answer))
    if not measures and re.search(r"(?<![A-Za-z\\])e(?![A-Za-z])", key.answer):
        working = variants.with_euler(working)
    if isinstance(problem, Express) and Symbol("x") not in symbols(problem.with_values):
        working = _TIMES.sub(" × ", working)
    page = Page(working, measures, key.question)
    is_a_line = isinstance(problem, FindLine | RewriteLine)
    if is_a_line and isinstance(line := page.reader.side(key.answer), Relation):
        curve = Solving(SolveEquation(line, Symbol("y")), key.answer, is_curve=True)
        return Judged(page, curve.judge(page))
    if isinstance(problem, SolveEquation | SolveSystem):
        return Judged(page, Solving(problem, key.answer).judge(page))
    if isinstance(problem, SolveInequality):
        return Judged(page, judge_inequality(problem, page))
    if page.measures:
        return Judged(page, Calculating(key, page).judge(ends_with_answer))
    findings = Rewriting(key, page).judge()
    if isinstance(problem, FindFeature):
        findings = list(map(_either, findings, _at_the_points(key, page)))
    return Judged(page, findings)


def _at_the_points(key: Key, page: Page) -> list[Finding]:
    """Lines such as 2x - 8 = 0 and y = -9 should hold at a point that is to be found."""
    x, y = Symbol("x"), Symbol("y")
    return Solving(SolveSystem((Relation(y, y),), (x, y)), key.answer).judge(page)


def _either(rewritten: Finding, at_points: Finding) -> Finding:
    if rewritten.standing is not Standing.UNKNOWN:
        return rewritten
    # It may be about another point, such as one that tests the gradient.
    is_wrong = at_points.standing is Standing.WRONG
    return Finding(at_points.line, Standing.DOUBTFUL) if is_wrong else at_points
