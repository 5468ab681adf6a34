"""Judges the lines of an equation, a system or an inequality, by the solutions that they keep."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import pairwise

from solver.audit import symbolic
from solver.audit.lines import Reader, Statement
from solver.marking.answers.values import items_of
from solver.marking.sameness import (
    as_region,
    boundaries,
    equal_at,
    identical,
    number,
    points,
    runs_on,
    same_region,
    value_of,
)
from solver.marking.text.page import Finding, Line, Page, Standing, continues, without_units, worst
from solver.marking.text.tidying import tidied
from solver.marking.working import mistakes
from solver.maths import numeric
from solver.maths.numeric import NoValue
from solver.notation import tree
from solver.notation.tree import Node, Relation, Symbol
from solver.topics.equations.checks.scan import Undecided
from solver.topics.equations.problems import SolveEquation, SolveInequality, SolveSystem
from solver.topics.equations.relations import (
    is_inequality,
    is_polynomial,
    on_each_side,
    relations_in,
)

Solution = dict[Symbol, complex]
_IN_DEGREES = tree.Quotient(number(180), tree.PI)


class Solving:
    """A line may have more solutions than the problem, as after squaring, but never fewer."""

    def __init__(
        self, problem: SolveEquation | SolveSystem, answer: str, is_curve: bool = False
    ) -> None:
        self.is_curve = is_curve  # so that "y = 2" is a point on it, and not its equation
        self.unknowns: tuple[Symbol, ...]
        if isinstance(problem, SolveEquation):
            self.equations, self.unknowns = [problem.with_values()], (problem.unknown,)
        else:
            self.equations, self.unknowns = list(problem.equations), problem.unknowns
        self.degrees = isinstance(problem, SolveEquation) and bool(problem.degrees)
        self.slack = 0.02 if problem.rounding else 0
        self.solutions = self._solutions(answer)
        self.meanings: dict[Node, Node] = {}  # of letters that the student brings in
        self.sound = [[on_each_side(each, self._resolved)] for each in self.equations]
        self.previous: Node | None = None

    def _solutions(self, answer: str) -> list[Solution]:
        reader = Reader()
        node = reader.side(tidied(answer))
        items = items_of(without_units(node, reader)) if node else []
        rows = [[item.value] for item in items]
        if len(self.unknowns) > 1:
            are_points = all(isinstance(item.value, tree.Tuple) for item in items)
            rows = [i.value.children() for i in items] if are_points else [[i.value for i in items]]
        others = tree.symbols(tree.AllOf(tuple(self.equations))) - set(self.unknowns)
        sample = next(points(*others))
        found: list[Solution] = []
        for row in rows:
            read = (value_of(self._plain_angles(each), sample) for each in row)
            if len(values := [v for v in read if v is not None]) == len(self.unknowns):
                found.append({**sample, **dict(zip(self.unknowns, values, strict=True))})
        return found

    def judge(self, page: Page) -> list[Finding]:
        findings, kept = [], []
        for line in page.lines:
            judged = [self._claim(claim, line) for claim in line.claims if claim]
            findings.append(worst([finding for finding, _ in judged], line.number))
            fits = [fit for _, fit in judged if fit is not None]
            kept.append(set().union(*fits) if fits else None)
        for at, fit in enumerate(kept):
            later = set().union(*filter(None, kept[at:]))
            earlier = set().union(*(k for k in kept[:at] if k and len(k) < len(self.solutions)))
            if fit and len(later | earlier) < len(self.solutions):
                if findings[at].standing is Standing.RIGHT:
                    findings[at] = Finding(findings[at].line, Standing.DOUBTFUL, "lost_root")
                break
        return findings

    def _claim(self, claim: list[Statement], line: Line) -> tuple[Finding, set[int] | None]:
        """With the solutions that it keeps, if it is about the unknowns."""
        options = [links for each in claim if (links := self._links(each))]
        if not options or line.denies:
            return Finding(line.number, Standing.UNKNOWN), None
        fault = Standing.DOUBTFUL if line.in_prose else Standing.WRONG
        sums = [k for links in options for k in links if not tree.symbols(k)]
        for each in sums:
            if equal_at(each.left, each.right, {}) is False and not self._is_absurd(each):
                return Finding(line.number, fault, mistakes.between(each.left, each.right)), None
        least = 2 if self.is_curve else 1
        options = [links for links in options if any(len(tree.symbols(k)) >= least for k in links)]
        if not options:
            return Finding(line.number, Standing.TRUE), None
        if not self.solutions:
            return self._with_no_solution(options, line), None
        outcomes = [[self._holds(links, at) for links in options] for at in self.solutions]
        fit = {at for at, row in enumerate(outcomes) if any(row)}
        if not fit and all(None in row for row in outcomes):
            return Finding(line.number, Standing.UNKNOWN), None
        strays = [links for links in options if self._is_stray(links)]
        if not strays:
            self.sound += options
            return Finding(line.number, Standing.RIGHT), fit
        mistake = self._diagnosis(strays[0][0], len(options) > 1)
        return Finding(line.number, fault, mistake), fit

    def _is_absurd(self, link: Relation) -> bool:
        """The 0 = 5 that shows there is no solution, or a check that fails."""
        return not self.solutions or not (link.left.children() or link.right.children())

    def _is_stray(self, links: list[Relation]) -> bool:
        """It fits no solution, nor a false root that a sound line has let in."""
        if any(self._holds(links, at) is not False for at in self.solutions):
            return False
        first, unknown = links[0], self.unknowns[0]
        if tree.symbols(first) != {unknown} or len(self.unknowns) > 1:
            return True
        if not is_polynomial(first.left, unknown):  # sin x = 2, as one case of a quadratic
            return not any(self._follows(first, earlier[0]) for earlier in self.sound)
        roots = symbolic.real_roots(first.left, first.right, unknown)
        if not roots:
            return not any(self._follows(first, earlier[0]) for earlier in self.sound)
        return not all(any(self._holds(e, {unknown: x}) for e in self.sound) for x in roots)

    def _follows(self, case: Relation, earlier: Relation) -> bool:
        filled = on_each_side(earlier, lambda side: tree.substitute(side, case.left, case.right))
        return filled != earlier and bool(equal_at(filled.left, filled.right, {}))

    def _with_no_solution(self, options: list[list[Relation]], line: Line) -> Finding:
        first = options[0][0]
        follows = any(mistakes.same_statement(first, each[0]) for each in self.sound)
        return Finding(line.number, Standing.RIGHT if follows else Standing.UNKNOWN)

    def _holds(self, links: list[Relation], solution: Solution) -> bool | None:
        at = {letter: value if value.imag else value.real for letter, value in solution.items()}
        outcomes = [self._is_true(link, at) and not self._is_wrong_surd(link) for link in links]
        return False if False in outcomes else None if None in outcomes else True

    def _is_true(self, link: Relation, at: Mapping[Symbol, numeric.Value]) -> bool | None:
        """A product is zero if a factor is, though at x = -3/5 a float misses zero by a hair."""
        outcome = equal_at(link.left, link.right, at, self.slack)
        if outcome is False and link.right == tree.ZERO and isinstance(link.left, tree.Product):
            return any(equal_at(each, tree.ZERO, at, self.slack) for each in link.left.factors)
        return outcome

    def _is_wrong_surd(self, link: Relation) -> bool:
        """The quadratic formula is exact until it is rounded, so √139 does not pass for √141."""
        parts, (equation, *others) = list(tree.walk(link.right)), self.equations
        if not self.slack or others or tree.symbols(equation) != {link.left}:
            return False
        unknown = self.unknowns[0]
        return (
            is_polynomial(equation, unknown)
            and any(isinstance(part, tree.Root) for part in parts)
            and not any(
                isinstance(part, tree.Number) and part.places
                for part in (*parts, *tree.walk(equation))
            )
            and not tree.symbols(link.right)
            and (value := value_of(link.right)) is not None
            and equal_at(equation.left, equation.right, {unknown: value}) is False
        )

    def _links(self, statement: Statement) -> list[Relation]:
        """The equations of a statement. A letter that is new to us is being given its meaning."""
        sides = list(statement.sides)
        if continues(statement):
            sides[0] = self.previous
        name = sides[0]
        if len(sides) > 1:
            self.previous = name or sides[-1]
        read = [self._resolved(side) for side in sides if side]
        known = {*self.unknowns, *(s for each in self.equations for s in tree.symbols(each))}
        read = [side for side in read if tree.symbols(side) <= known]
        if isinstance(name, Symbol) and self._renamed(name) not in known and len(sides) > 1:
            if name in self.meanings and not tree.symbols(self.meanings[name]):
                read = read[1:]
            if read and (name not in self.meanings or not tree.symbols(self.meanings[name])):
                self.meanings[name] = read[-1]
        if len(sides) == len(read) == 1 and self._rewrites_zero(read[0]):
            read.append(tree.ZERO)
        return [
            Relation(left, right)
            for left, right in pairwise(read)
            if left != right and (tree.symbols(left) or not runs_on(left, right))
        ]

    def _rewrites_zero(self, side: Node) -> bool:
        """A student who factorises the side that equals zero often leaves off the "= 0"."""
        zeros = [
            one
            for links in self.sound
            for link in links
            for one, other in ((link.left, link.right), (link.right, link.left))
            if other == tree.ZERO
        ]
        is_new = bool(tree.symbols(side)) and side not in zeros
        return is_new and any(identical(side, each) for each in zeros)

    def _renamed(self, node: Node) -> Node:
        """x₁ and x₂ are values of x."""
        if isinstance(node, Symbol) and node not in self.unknowns:
            plain = Symbol(re.sub(r"_[0-9]$", "", node.name))
            return plain if plain in self.unknowns else node
        return node

    def _resolved(self, side: Node) -> Node:
        side = tree.transform(side, lambda part: self.meanings.get(part) or self._renamed(part))
        return self._plain_angles(side)

    def _plain_angles(self, side: Node) -> Node:
        """Where angles are in degrees, the unknown is their number, and ° may be left off."""

        def in_degrees(node: Node) -> Node:
            match node:
                case tree.Degrees(operand):
                    return operand
                case tree.Function(name, argument) if name in tree.TRIGONOMETRIC:
                    return tree.Function(name, tree.Quotient(argument, _IN_DEGREES))
                case tree.Function(name) if name.startswith("arc"):
                    return tree.Product((node, _IN_DEGREES))
            return node

        return tree.transform(side, in_degrees) if self.degrees else side

    def _diagnosis(self, wrong: Relation, has_cases: bool) -> str | None:
        if isinstance(wrong.left, Symbol) and not tree.symbols(wrong.right):
            flipped = [Relation(wrong.left, tree.Negative(wrong.right))]
            if has_cases and any(self._holds(flipped, at) for at in self.solutions):
                return "root_signs"
        earlier = [link for links in self.sound[:-4:-1] for link in links]
        return next(filter(None, (mistakes.between(each, wrong) for each in earlier)), None)


def judge_inequality(problem: SolveInequality, page: Page) -> list[Finding]:
    """Only a linear one has no cases, so only there must every line have the same solutions."""
    unknown, previous = problem.unknown, problem.inequality
    is_simple = isinstance(previous, Relation | tree.Chain) and all(
        is_polynomial(side, unknown) for side in previous.children()
    )
    ends: list[numeric.Value] = []
    with suppress(Undecided, NoValue):
        ends = boundaries(previous, unknown) if tree.symbols(previous) == {unknown} else []
    is_simple &= len(ends) <= len(relations_in(previous))
    findings = []
    for line in page.lines:
        found = []
        for node in filter(None, map(page.reader.side, () if line.denies else line.clauses)):
            region = as_region(node, unknown)
            if not (region and ends):
                continue
            if not is_inequality(region):  # the equation of a boundary
                links = relations_in(region)
                fits = all(
                    any(equal_at(k.left, k.right, {unknown: x}) for x in ends) for k in links
                )
                found.append(Finding(line.number, Standing.RIGHT if fits else Standing.DOUBTFUL))
            elif same := same_region(region, problem.inequality, unknown):
                found.append(Finding(line.number, Standing.RIGHT))
                previous = region
            elif same is False and not _is_a_case(region, unknown, ends, line, page):
                is_whole = len(relations_in(region)) == len(relations_in(problem.inequality))
                is_sure = is_simple and is_whole and not line.in_prose
                standing = Standing.WRONG if is_sure else Standing.DOUBTFUL
                found.append(Finding(line.number, standing, _slip(previous, region, unknown)))
        findings.append(worst(found, line.number))
    return findings


def _is_a_case(region: Node, x: Symbol, ends: list[numeric.Value], line: Line, page: Page) -> bool:
    """One inequality that ends where the problem's solutions do, on the way to the answer."""
    if line is page.lines[-1] or not isinstance(region, Relation):
        return False
    with suppress(Undecided, NoValue):
        own = boundaries(region, x)
        return len(own) < len(ends) and all(any(math.isclose(a, b) for b in ends) for a in own)
    return True


def _slip(previous: Node, wrong: Node, unknown: Symbol) -> str | None:
    if same_region(previous, wrong, unknown, ends=False):
        return "boundary"
    with suppress(Undecided, NoValue):
        ends = [
            sorted(round(float(x), 9) for x in boundaries(n, unknown)) for n in (previous, wrong)
        ]
        if ends[0] == ends[1]:
            return "not_flipped" if len(ends[0]) == 1 else "wrong_region"
    return mistakes.between(previous, wrong)
