"""Finds one quantity from many relations, as a student chases angles round a figure.

A strand states every law that holds, needed or not. A law with one unknown gives that unknown.
When none has only one, an unknown is given a letter and the rest are written in terms of it, until
some law becomes an equation to solve. The working shows only what leads to the goal.
"""

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial

from solver.formulaic.problems import Plan
from solver.formulaic.reading import declined
from solver.stories.science import formula
from solver.stories.science.calculation import scan_for_roots
from solver.stories.science.formula import Equation, Formula, Operation
from solver.topics.school.functions.exactly import as_fraction, exactly
from solver.topics.school.functions.geometry import times_pi
from solver.topics.school.functions.writing import listed, terms
from solver.topics.school.numbers import Number, written

Values = dict[str, float]
Line = tuple[str, str, str]  # a hint, what is done, and the maths

_DEGREE = math.pi / 180
_MOST_LETTERS_TRIED = 30


@dataclass(frozen=True)
class Law:
    fact: str
    equation: Equation
    finds: Collection[str] = ()  # if any, the only names that it is solved for
    when: Callable[[Values], bool] | None = None  # it holds only of such values

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(self.equation.names())

    def gives(self, name: str) -> Formula | None:
        is_allowed = not self.finds or name in self.finds
        return formula.isolate(self.equation, name) if is_allowed else None

    def holds(self, values: Values) -> bool:
        sides = (value_of(side, values) for side in (self.equation.left, self.equation.right))
        return math.isclose(*sides, rel_tol=1e-7, abs_tol=1e-9)


@dataclass(frozen=True)
class Derivation:
    """What the method `value_from_relations` is given. The last line lacks its result."""

    goal: str
    value: Number
    lines: tuple[Line, ...]
    laws: tuple[Law, ...]
    values: Values

    def holds(self, answer: Number) -> bool:
        """Puts the answer back into each law as it is stated, with nothing rearranged."""
        return all(law.holds(self.values | {self.goal: float(answer)}) for law in self.laws)


@dataclass(frozen=True)
class _Link:
    """How one name got its value: by its one law, or by several that were solved together."""

    name: str
    laws: tuple[Law, ...]
    needs: frozenset[str]
    forms: Mapping[str, Formula] | None = None  # what each of those laws gave, in terms of `name`


def substituted(part: Formula, names: Mapping[str, Formula]) -> Formula:
    if isinstance(part, Operation):
        return Operation(part.name, tuple(substituted(each, names) for each in part.operands))
    return names.get(part, part) if isinstance(part, str) else part


def value_of(part: Formula, values: Values) -> float:
    """Angles are in degrees."""
    if not isinstance(part, Operation):
        return formula.evaluate(part, values)
    scale = _DEGREE if part.name in ("sin", "cos", "tan") else 1
    operands = tuple(value_of(each, values) * scale for each in part.operands)
    value = formula.evaluate(Operation(part.name, operands), values)
    return value / _DEGREE if part.name in ("asin", "acos", "atan") else value


def tidy(value: float) -> Number:
    """Without the last figures of a float, if a short decimal or a fraction is behind them."""
    for near in (Fraction(f"{value:.9g}"), Fraction(value).limit_denominator(1000)):
        if math.isclose(near, value, rel_tol=1e-12, abs_tol=1e-13):
            return near.numerator if near.denominator == 1 else near
    return Fraction(f"{value:.14g}")


class Relations:
    """Quantities are positive unless they are `signed`, and less than their `limits`."""

    def __init__(self, *, pi: Number | None = None, shows_formulas: bool = True) -> None:
        self.givens: Values = {}
        self.laws: list[Law] = []
        self.symbols: dict[str, str] = {}  # LaTeX, for a name that is not its own symbol
        self.words: dict[str, str] = {}
        self.signed: set[str] = set()
        self.limits: dict[str, float] = {}
        self.letters: list[str] = []  # the question's own
        self.values: Values = {}
        self._pi, self.shows_formulas = pi, shows_formulas
        self._stated: list[Law] = []

    def give(self, name: str, value: Number | str) -> None:
        """A number, or the question's own expression, such as 2x + 10."""
        if isinstance(value, str):
            side = formula.parse_equation(f"y = {value}").right
            letters = Equation(side, 0.0).names()
            self.letters += [one for one in letters if one not in self.letters]
            self.signed.update(letters)
            self._stated.append(Law("", Equation(name, side)))
            self.laws.insert(0, self._stated[-1])
        elif self.givens.setdefault(name, float(value)) != float(value):
            raise declined("One quantity is given two values.")

    def add(
        self,
        fact: str,
        equation: str,
        names: Mapping[str, str | Number] | None = None,
        *,
        finds: Collection[str] = (),
        when: Callable[[Values], bool] | None = None,
    ) -> None:
        """`names` says what the equation's letters stand for."""
        meant = {a: b if isinstance(b, str) else float(b) for a, b in (names or {}).items()}
        stated = formula.parse_equation(equation)
        sides = (substituted(side, meant) for side in (stated.left, stated.right))
        if self._pi:
            sides = (substituted(side, {"pi": "pi_taken"}) for side in sides)
        self.laws.append(Law(fact, Equation(*sides), [str(meant.get(n, n)) for n in finds], when))

    def find(self, goal: str, plan: Plan, *, may_spare: bool = False) -> Number:
        """Declines if the givens disagree or, unless `may_spare`, if one is not needed."""
        links = self.solve(goal)
        needed, used = {goal}, list[_Link]()
        for link in reversed(links):
            if link.name in needed:
                needed |= link.needs
                used.insert(0, link)
        laws = tuple(law for link in used for law in link.laws)
        if not used or not (may_spare or needed >= set(self.givens)):
            raise declined("I can't see what part each number plays.")
        lines = [line for link in used for line in self._lines(link, link is used[-1])]
        derivation = Derivation(goal, tidy(self.values[goal]), tuple(lines), laws, self.values)
        plan.then("value_from_relations", derivation=derivation)
        return derivation.value

    def solve(self, *goals: str) -> list[_Link]:
        """Fills `values` with all that follows from the givens."""
        self.values = self.givens | ({"pi_taken": float(self._pi)} if self._pi else {})
        links = self._spread()
        while not all(goal in self.values for goal in goals):
            links += [self._by_a_letter(goals[0]), *self._spread()]
        settled = (law for law in self._in_force() if law.names <= self.values.keys())
        if not self._are_possible(self.values) or not all(w.holds(self.values) for w in settled):
            raise declined("These values cannot all be right.")
        return links

    def told(self, goal: str) -> str:
        """The givens and the goal, for a problem's statement."""
        givens = [f"{self._named(n)} = {self._size(value)}$" for n, value in self.givens.items()]
        givens += [
            f"{self._named(str(law.equation.left))} = {self._latex(law.equation.right)}$"
            for law in self._stated
        ]
        pi = rf" Take $\pi$ as ${exactly(self._pi).latex}$." if self._pi else ""
        opening = f"Given {listed(givens).plain}, find" if givens else "Find"
        return f"{opening} {self._named(goal)}$.{pi}"

    def _named(self, name: str) -> str:
        return f"{self.words.get(name, '')} ${self._latex(name)}".strip()

    def _in_force(self) -> Iterator[Law]:
        return (law for law in self.laws if not law.when or law.when(self.values))

    def _are_possible(self, values: Values) -> bool:
        return all(
            (value > 1e-9 or name in self.signed) and value < self.limits.get(name, math.inf)
            for name, value in values.items()
        )

    def _spread(self) -> list[_Link]:
        """In rounds, so that each value comes by a shortest chain."""
        found: dict[str, _Link] = {}
        values: Values = {}
        for law in self._in_force():
            lacking = law.names - self.values.keys()
            if len(lacking) != 1 or (name := min(lacking)) in found:
                continue
            if (way := law.gives(name)) is not None:
                with suppress(ZeroDivisionError):
                    values[name] = value_of(way, self.values)
                    found[name] = _Link(name, (law,), law.names - lacking)
        self.values |= values
        return [*found.values(), *self._spread()] if found else []

    def _by_a_letter(self, goal: str) -> _Link:
        laws = [law for law in self.laws if not law.when]
        nearest = sorted(laws, key=lambda law: len(law.names - self.values.keys()))
        names = dict.fromkeys([*self.letters, goal, *(n for w in nearest for n in sorted(w.names))])
        for letter in [name for name in names if name not in self.values][:_MOST_LETTERS_TRIED]:
            if link := self._in_terms_of(letter, laws):
                return link
        raise declined("I can't find that from what is given.")

    def _in_terms_of(self, letter: str, laws: list[Law]) -> _Link | None:
        forms: dict[str, Formula] = {letter: letter}
        sources: dict[str, Law] = {}
        waiting, had = list(laws), set[str]()
        while had != forms.keys():
            had = set(forms)
            for law in [law for law in waiting if law.names & had]:
                lacking = law.names - self.values.keys() - had
                if not lacking - forms.keys():
                    waiting.remove(law)
                    if (root := self._root(law, letter, forms)) is not None:
                        return self._closed(letter, root, law, sources, forms)
                elif len(lacking) == 1 and (way := law.gives(name := min(lacking))) is not None:
                    waiting.remove(law)
                    forms[name], sources[name] = substituted(way, forms), law
        return None

    def _closed(
        self, letter: str, root: float, law: Law, sources: dict[str, Law], forms: dict[str, Formula]
    ) -> _Link:
        needed = set(law.names)
        for name in reversed(sources):
            needed |= sources[name].names if name in needed else set()
        used = {name: forms[name] for name in sources if name in needed}
        needs = frozenset(needed & self.values.keys())
        self.values[letter] = root
        return _Link(letter, (*(sources[name] for name in used), law), needs, used)

    def _root(self, law: Law, letter: str, forms: dict[str, Formula]) -> float | None:
        """The one value of the letter that is possible. None if the law says nothing new."""
        sides = [substituted(side, forms) for side in (law.equation.left, law.equation.right)]

        def gap(x: float) -> float:
            left, right = (value_of(side, self.values | {letter: x}) for side in sides)
            return 0 if math.isclose(left, right, rel_tol=1e-15) else left - right

        def is_possible(x: float) -> bool:
            known = self.values | {letter: x}
            return self._are_possible({n: value_of(form, known) for n, form in forms.items()})

        if line := _as_a_line(gap):
            slope, start = line
            return -start / slope - gap(-start / slope) / slope if abs(slope) > 1e-9 else None
        roots = [root for root in scan_for_roots(gap, "positive") if is_possible(root)]
        return roots[0] if len(roots) == 1 else None

    def _lines(self, link: _Link, is_last: bool) -> Iterator[Line]:
        name, law = self._latex(link.name), link.laws[-1]
        result = "" if is_last else self._size(self.values[link.name])
        hint = f"What links ${name}$ to what you know?"
        if link.forms is not None:
            yield from self._lines_with_a_letter(link, link.forms, result)
            return
        way = law.gives(link.name) or 0.0
        sizes = {each: self._size(self.values[each]) for each in link.needs}
        working = f"{self._latex(way, sizes)} = " if isinstance(way, Operation) else ""
        say = f"{law.fact or 'Put in the value that you found'}."
        if self.shows_formulas and law.fact and working and link.needs:
            yield hint, say, self._equation(law, {})
            hint, say = "Which values do you know?", "Put in the values."
            if link.name not in (law.equation.left, law.equation.right):
                say = f"Rearrange for ${name}$, and put in the values."
        yield hint, say, f"{name} = {working}{result}"

    def _lines_with_a_letter(
        self, link: _Link, forms: Mapping[str, Formula], result: str
    ) -> Iterator[Line]:
        symbol = self._latex(link.name)
        letter = symbol if len(symbol) == 1 else next(x for x in "xyzw" if x not in self.letters)
        sizes = {each: self._size(self.values[each]) for each in link.needs} | {link.name: letter}
        if letter != symbol:
            yield "Which unknown could have a letter?", "Use a letter.", f"{symbol} = {letter}"
        for (name, form), law in zip(forms.items(), link.laws, strict=False):
            line = _as_a_line(partial(self._at, form, link.name))
            sizes[name] = _terms(line, letter) if line else self._latex(form, sizes)
            if law.fact:
                hint = f"Can you write ${self._latex(name)}$ using ${letter}$?"
                yield hint, f"{law.fact}.", f"{self._latex(name)} = {sizes[name]}"
        last = link.laws[-1]
        say = f"{last.fact or 'Use what the question says'}."
        yield "Which fact gives an equation?", say, self._equation(last, sizes)
        sides = (substituted(side, forms) for side in (last.equation.left, last.equation.right))
        lines = [_as_a_line(partial(self._at, side, link.name)) for side in sides]
        collected = " = ".join(_terms(line, letter) for line in lines if line)
        if all(lines) and collected.count(letter) < self._equation(last, sizes).count(letter):
            yield "Can you make the equation shorter?", "Collect like terms.", collected
        solved = symbol if letter == symbol else f"{symbol} = {letter}"
        yield f"Can you get ${letter}$ on its own?", "Solve the equation.", f"{solved} = {result}"

    def _at(self, form: Formula, letter: str, value: float) -> float:
        return value_of(form, self.values | {letter: value})

    def _equation(self, law: Law, sizes: Mapping[str, str]) -> str:
        sides = (law.equation.left, law.equation.right)
        return " = ".join(self._latex(side, sizes) for side in sides)

    def _latex(self, part: Formula, sizes: Mapping[str, str] | None = None) -> str:
        shown = {"pi_taken": r"\pi"} | self.symbols
        for name, size in (sizes or {}).items():
            is_simple = size.replace(".", "").replace(r"\,", "").isdigit() or len(size) == 1
            shown[name] = size if is_simple else rf"\left({size}\right)"
        names = Equation(part, 0.0).names()
        return formula.latex(part, {n: shown.get(n) or formula.symbol_latex(n) for n in names})

    @staticmethod
    def _size(value: float) -> str:
        multiple = as_fraction(tidy(value / math.pi))
        if multiple and multiple.denominator <= 100:
            return times_pi(multiple).latex
        size = tidy(value)
        return (written if size * 10**6 % 1 == 0 else exactly)(size).latex


def _as_a_line(function: Callable[[float], float]) -> tuple[float, float] | None:
    """Its slope and its value at zero, if its graph is straight."""
    try:
        one, two, far = function(1), function(2), function(17.5)
    except (ValueError, ArithmeticError):
        return None
    slope = two - one
    is_straight = math.isclose(far, one + 16.5 * slope, rel_tol=1e-9, abs_tol=1e-9)
    return (slope, one - slope) if is_straight else None


def _terms(line: tuple[float, float], letter: str) -> str:
    sizes = (tidy(round(value, 12)) for value in line)
    slope, start = (size if size.denominator == 1 else exactly(size) for size in sizes)
    return terms(slope, letter, start, "").latex
