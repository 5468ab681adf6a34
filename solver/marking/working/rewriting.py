"""Judges working that rewrites one expression: arithmetic, algebra, derivatives and integrals."""

from itertools import pairwise

from solver.audit.lines import Statement
from solver.audit.symbolic import between_bounds, has_calculus
from solver.marking.answers.forms import lone_number
from solver.marking.keys import Key
from solver.marking.sameness import identical, runs_on, value_at
from solver.marking.text.page import Finding, Line, Page, Standing, continues, worst
from solver.marking.working import mistakes
from solver.notation import tree
from solver.notation.tree import Node, Symbol
from solver.reading.pieces import split
from solver.topics.calculus.problems import Differentiate, FindLimit, Integrate
from solver.topics.expressions.problems import Express

_X, _Y, _F = map(Symbol, "xyf")
_CONSTANTS = {Symbol("C"), Symbol("c")}


class Rewriting:
    """`aims` are what a line that stands alone may equal, and the first is what is asked for."""

    def __init__(self, key: Key, page: Page) -> None:
        self.page, self.problem = page, key.problem
        self.aims: list[Node] = []
        self.meanings: dict[Node, Node] = {}
        self.values: dict[Node, Node] = {}  # that the question puts in place of letters
        self.variable = _X
        self._define_from(key.question)
        self._aim(page.reader.side(key.answer))
        self.letters = {s for aim in self.aims for s in tree.symbols(aim)} | {self.variable}
        self.letters |= _CONSTANTS
        self.chain: Node | None = self.aims[0] if self.aims else None  # what "=" carries on from
        self.last = self.chain

    def _define_from(self, question: str) -> None:
        for piece in split(question):
            match self.page.reader.side(piece.text) if "=" in piece.text else None:
                case tree.Relation(tree.Call(name, (Symbol() as letter,), 0, False), formula, "="):
                    self.meanings[Symbol(name)], self.variable = formula, letter
                case tree.Relation(Symbol() as name, formula, "=") if tree.symbols(formula) == {_X}:
                    self.meanings[name] = formula

    def _aim(self, answer: Node | None) -> None:
        match self.problem:
            case Express() as problem:
                self.aims = [problem.with_values]
                self.values = dict(problem.values)
            case Differentiate(variables=variables) as problem if len(set(variables)) == 1:
                self.variable, function = variables[0], problem.composed()
                self.meanings = {_Y: function, _F: function} | self.meanings
                orders = range(len(variables), 0, -1)
                self.aims = [
                    *(tree.Derivative(function, self.variable, n) for n in orders),
                    function,
                ]
                if problem.at and answer:
                    self.aims.append(answer)
            case Integrate(integral):
                self.variable = integral.variable
                loose = tree.Integral(integral.integrand, self.variable)
                self.aims = [answer] if integral.lower and answer else []
                self.aims += [loose, integral.integrand]
            case FindLimit(limit) if answer:
                self.variable, self.aims = limit.variable, [answer]

    def judge(self) -> list[Finding]:
        return [
            worst(
                [worst(self._statement(s, line), line.number) for s in line.statements], line.number
            )
            for line in self.page.lines
        ]

    def _statement(self, statement: Statement, line: Line) -> list[Finding]:
        name = statement.sides[0]
        sides = [self._resolved(side) if side else None for side in statement.sides]
        fault = Standing.DOUBTFUL if line.in_prose else Standing.WRONG
        fault = fault if line.is_plain else Standing.DOUBTFUL
        if line.denies:
            return []
        if continues(statement):
            is_resumed = sides[1] and self.aims and self._same(self.aims[0], sides[1])
            sides[0] = self.aims[0] if is_resumed else self.chain  # after a side calculation
        elif isinstance(name, Symbol) and len(sides) > 1 and not self._is_ours(name):
            sides[0] = None
            formula, old = next(filter(None, sides), None), self.meanings.get(name)
            is_a_value = old and (not formula or not tree.symbols(formula) or name == _Y)
            if name == _F and self.aims:  # now it may be either function
                self.meanings.pop(name, None)
            elif formula and not is_a_value:
                self.meanings[name] = formula
                if name.name in "uv" and len(sides) == 2:  # a substitution is true by definition
                    self.chain = self.last = formula
                    return [Finding(line.number, Standing.TRUE)]
        elif isinstance(name, Symbol) and name in self.letters and len(sides) > 1:
            sides[0] = None  # x = 0, as a bound or a value to put in
        elif len(sides) == 1 and not (sides[0] and self._is_aim(sides[0])):
            if not (sides[0] and self.chain and self.aims) or len(line.statements) > 1:
                return []
            alone = len(self.page.lines) == 1 or line is self.page.lines[-1]
            fault = fault if alone else Standing.DOUBTFUL
            sides = [self.aims[0], sides[0]]
        read = [side for side in sides if side]
        if not read:
            self.chain = self.last = None
            return []
        start = read[0]
        is_main = self._is_aim(start)
        if not continues(statement):
            self.last = start
        self.chain = start if is_main else read[-1]
        findings = [Finding(line.number, Standing.RIGHT)] if is_main and len(read) == 1 else []
        for before, side in pairwise(read):
            holds = self._equal(start, side, continues(statement))
            if holds is None or (not holds and runs_on(before, side)):
                start, is_main = side, False
                continue
            if holds is False:
                is_equation = not (is_main or has_calculus(start) or continues(statement))
                if is_equation and (
                    tree.symbols(start) or tree.symbols(side) or lone_number(start)
                ):
                    return findings
                mistake = mistakes.between(self.last or start, side) or mistakes.between(
                    start, side
                )
                return [Finding(line.number, fault, mistake)]
            if holds:
                findings.append(Finding(line.number, Standing.RIGHT if is_main else Standing.TRUE))
                self.last = side
        return findings

    def _is_ours(self, name: Symbol) -> bool:
        return name in self.letters or (name == _Y and name in self.meanings and bool(self.aims))

    def _is_aim(self, side: Node) -> bool:
        return any(side == aim or self._same(aim, side) for aim in self.aims)

    def _equal(self, start: Node, side: Node, is_loose: bool) -> bool | None:
        """A loose equals sign, as in "= 6x" under y = 3x², may move from one aim to another."""
        holds = self._same(start, side)
        if holds or isinstance(self.problem, Express):
            return holds
        is_value = _varies(start) and not tree.symbols(side)
        if (is_loose or is_value or not _varies(start)) and self._is_aim(start):
            if self._is_aim(side):
                return True
            if isinstance(self.problem, Integrate) and tree.symbols(side):
                return self._same(self.aims[-2], side)
        # f'(x) = 0 is an equation to solve, and y = 4 a value at a point.
        return None if is_value and start not in self.aims[:1] else holds

    def _same(self, first: Node, second: Node) -> bool | None:
        if isinstance(self.problem, FindLimit) and not tree.symbols(first):
            limit = self.problem.limit
            second = tree.Limit(second, limit.variable, limit.target, limit.side)
        if (
            isinstance(first, tree.Integral)
            and not first.lower
            and not tree.symbols(second) - _CONSTANTS
        ):
            return None
        return identical(first, second)

    def _resolved(self, side: Node) -> Node | None:
        """With each letter of the student's replaced by its meaning. None if one has none."""
        node = self._filled(side)
        is_known = tree.symbols(node) <= self.letters or (not self.aims and not self.meanings)
        has_name = any(isinstance(part, tree.Call | tree.Tuple) for part in tree.walk(node))
        return node if is_known and not has_name else None

    def _filled(self, node: Node) -> Node:
        x = self.variable
        match node:
            case Symbol():
                return self.values.get(node) or self.meanings.get(node, node)
            case tree.Call(name, arguments, primes, False) if Symbol(name) in self.meanings:
                formula = self.meanings[Symbol(name)]
                formula = tree.Derivative(formula, x, primes) if primes else formula
                if arguments in ((), (x,)):
                    return formula
                return value_at(formula, x, self._filled(arguments[0])) or node
            case tree.Derivative(operand, by, 1) if by in self.meanings:
                top, bottom = (tree.Derivative(self._filled(each), x) for each in (operand, by))
                return tree.Quotient(top, bottom)
            case tree.Derivative(Symbol() as operand) if operand not in self.meanings:
                return tree.Call(operand.name, ())
            case tree.Integral(integrand, by, None) if by in self.meanings:
                rate = tree.Derivative(self.meanings[by], x)
                return tree.Integral(tree.Product((self._filled(integrand), rate)), x)
            case tree.Integral(_, by) if by != x:
                return tree.Call(by.name, ())
            case tree.Evaluated(operand) if tree.symbols(operand) != {x}:
                return self._filled(tree.transform(node, between_bounds))
        return node.with_children(map(self._filled, node.children())) if node.children() else node


def _varies(node: Node) -> bool:
    """The letter of a limit, or between bounds, does not count."""
    if isinstance(node, tree.Evaluated | tree.Limit) or (
        isinstance(node, tree.Integral) and node.lower
    ):
        return False
    return isinstance(node, Symbol) or any(map(_varies, node.children()))
