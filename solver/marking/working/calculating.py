"""Judges working in words, numbers and units: its arithmetic, and where we can, its set-up."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, pairwise, product

from solver.audit import symbolic
from solver.audit.amounts import Amount, amount
from solver.audit.lines import Statement
from solver.errors import NoAnswer
from solver.marking.answers.forms import lone_number
from solver.marking.answers.quantities import likely_slip
from solver.marking.keys import Key
from solver.marking.sameness import number
from solver.marking.text.page import Finding, Line, Page, Standing, continues, worst
from solver.marking.working import mistakes
from solver.marking.working.figures import Figure, Figures
from solver.notation import tree
from solver.notation.tree import Node, Symbol
from solver.stories.science.prose import plain, tokenise

_MOST_MEANINGS = 16
_ZERO_CELSIUS = 273.15
_CHANGES_OF_UNIT = (10, 100, 1000, 1e4, 1e6, 1e9, 60, 3600, 3.6)


@dataclass(frozen=True)
class Calculation:
    """A side that has only numbers in it."""

    line: int
    name: Node | None
    side: Node
    value: Amount


class Calculating:
    def __init__(self, key: Key, page: Page) -> None:
        self.page, self.units = page, page.units
        self.figures = Figures(key)
        self.givens = []
        with suppress(NoAnswer):
            self.givens = [t.measure for t in tokenise(plain(key.question)) if t.measure]
        self.calculations: list[Calculation] = []
        self.roots: dict[Node, list[float]] = {}  # of the student's own equations
        self.name: Node | None = None
        self.chain: Node | None = None
        # Whatever the student calls the result that the working ends on is the unknown.
        heads = [s.sides[0] for line in page.lines for s in line.statements if not continues(s)]
        self.last_name = heads[-1] if heads and isinstance(heads[-1], Symbol) else None

    def judge(self, ends_with_answer: bool = False) -> list[Finding]:
        """Leaves in `calculations` those that could not be confirmed."""
        self.last_name = self.last_name if ends_with_answer else None
        findings = {
            line.number: worst([self._claim(claim, line) for claim in line.claims], line.number)
            for line in self.page.lines
        }
        if ends_with_answer and (doubt := self._last_sum()):
            findings[doubt.line] = worst([findings[doubt.line], doubt], doubt.line)
        self.calculations = [
            each for each in self.calculations if findings[each.line].standing is not Standing.RIGHT
        ]
        for finding in list(findings.values()):
            if finding.standing is Standing.DOUBTFUL and (cause := self._cause(finding.line)):
                findings[cause.line] = worst([findings[cause.line], cause], cause.line)
        return list(findings.values())

    def _last_sum(self) -> Finding | None:
        """With no name, it is still meant as the answer."""
        sums = [each for each in self.calculations if not lone_number(each.side)]
        if not (sums and (wanted := self.figures.wanted)) or (last := sums[-1]).name:
            return None
        if self._is_sound(last.value) or not last.value.equals(self.calculations[-1].value):
            return None
        return Finding(last.line, Standing.DOUBTFUL, self._slip(last.side, last.value, [wanted]))

    def _claim(self, claim: list[Statement], line: Line) -> Finding:
        options = [worst(self._statement(each, line), line.number) for each in claim]
        unknown = Finding(line.number, Standing.UNKNOWN)
        return (
            unknown
            if line.denies
            else max(options, key=lambda f: f.standing.value, default=unknown)
        )

    def _statement(self, statement: Statement, line: Line) -> list[Finding]:
        sides = list(statement.sides)
        if continues(statement):
            sides[0] = self.chain
        else:
            self.name = sides[0] if len(sides) > 1 and self._letters(sides[0]) else None
        self.chain = sides[-1]
        findings = [
            self._arithmetic(left, right, line)
            for left, right in pairwise(sides)
            if left and right and not (self._letters(left) or self._letters(right))
        ]
        for side in filter(
            None, sides[len(sides) > 1 and (continues(statement) or bool(self.name)) :]
        ):
            if value := self._value(side):
                self.calculations.append(Calculation(line.number, self.name, side, value))
            if self.name or (sides[0] and side is not sides[0] and self._letters(side)):
                findings += self._equation(self.name or sides[0] or side, side, line)
        if (
            not self.name
            and sides[-1]
            and (value := self._value(sides[-1]))
            and self._is_sound(value)
        ):
            findings.append(Finding(line.number, Standing.RIGHT))
        if any(each.standing is Standing.RIGHT for each in findings[-1:]):
            # 3 × 400 = 1.2 kg has only left a conversion unsaid.
            findings = [f for f in findings if f.standing is not Standing.DOUBTFUL]
        return findings

    def _letters(self, side: Node | None) -> set[Symbol]:
        return self.page.reader.letters(side) if side else set()

    def _value(self, side: Node, known: dict[Node, Amount] | None = None) -> Amount | None:
        if self._letters(side) - (known or {}).keys():
            return None
        angles = frozenset(given.value for given in self.givens if str(given.unit) == "°")
        return amount(side, self.units | (known or {}), angles)

    def _arithmetic(self, left: Node, right: Node, line: Line) -> Finding:
        first, second = self._value(left), self._value(right)
        if not (first and second):
            return Finding(line.number, Standing.UNKNOWN)
        if _agree(first, second, left):
            return Finding(line.number, Standing.TRUE)
        if not line.is_plain or self._is_running_total(first, second, line):
            return Finding(line.number, Standing.UNKNOWN)
        start = next(part for part in tree.walk(right) if not part.children())
        runs_on = not lone_number(right) and (head := self._value(start)) and first.equals(head)
        if runs_on or lone_number(left):  # 2 + 3 = 5 × 4, or 1 mol = 44 g
            is_conversion = (
                first.dimension
                and first.dimension == second.dimension
                and not math.isclose(first.si * second.written, second.si * first.written)
            )
            return Finding(
                line.number, Standing.WRONG if is_conversion else Standing.UNKNOWN, "conversion"
            )
        ratio = abs(second.written / first.written) if first.written else 0
        if any(
            math.isclose(ratio, by**way, rel_tol=0.01) for by in _CHANGES_OF_UNIT for way in (1, -1)
        ):
            has_unit = tree.symbols(left) or tree.symbols(right) or line.in_prose
            return Finding(
                line.number, Standing.DOUBTFUL if has_unit else Standing.WRONG, "power_of_ten"
            )
        if math.isclose(first.written, -second.written, rel_tol=0.01):
            return Finding(line.number, Standing.DOUBTFUL, "sign")
        in_radians = self._value(tree.transform(left, self._without_degrees))
        if in_radians and in_radians.equals(second):
            return Finding(line.number, Standing.WRONG, "radians")
        # 17 / 5 = 4 cars has been rounded to a whole number.
        may_be_whole = line.in_prose or (
            second.written.is_integer() and not first.written.is_integer()
        )
        is_near = abs(first.written - second.written) < (1 if may_be_whole else 0) or (
            abs(ratio - 1) < 0.02 and not first.written.is_integer()
        )
        standing = Standing.DOUBTFUL if is_near else Standing.WRONG
        return Finding(line.number, standing, mistakes.between(left, right) or "arithmetic")

    def _is_running_total(self, added: Amount, total: Amount, line: Line) -> bool:
        """As in "then 3 × 4 = 22", under a line that came to 10."""
        before = [each.value.written for each in self.calculations if each.line < line.number]
        gaps = (total.written - added.written, total.written + added.written)
        return bool(before) and any(math.isclose(before[-1], gap) for gap in gaps)

    def _without_degrees(self, node: Node) -> Node:
        is_sign = isinstance(node, Symbol) and str(self.page.reader.units.get(node)) == "°"
        return number(1.0000001) if is_sign else node

    def _meanings(self, name: Symbol) -> list[Figure]:
        called, wanted = self.figures.called(name), self.figures.wanted
        return [*called, wanted] if wanted and name == self.last_name else called

    def _is_sound(self, value: Amount) -> bool:
        return any(figure.fits(value) for figure in self.figures.all)

    def _equation(self, left: Node, right: Node, line: Line) -> list[Finding]:
        letters = sorted(self._letters(left) | self._letters(right), key=str)
        meanings = [self._meanings(letter) for letter in letters]
        value = self._value(right)
        own = self._follows(left, right, letters, line)
        if not all(meanings):
            sound = value and isinstance(left, Symbol) and self._is_sound(value)
            return [Finding(line.number, Standing.RIGHT)] if sound else own
        if value and isinstance(left, Symbol):
            if any(figure.fits(value) for figure in meanings[0]):
                return [Finding(line.number, Standing.RIGHT)]
            slip = own[0].mistake if own else None
            return [
                Finding(
                    line.number, Standing.DOUBTFUL, slip or self._slip(right, value, meanings[0])
                )
            ]
        if self._can_hold(left, right, letters, meanings):
            return [Finding(line.number, Standing.RIGHT)]
        return [Finding(line.number, Standing.DOUBTFUL, None if value else "formula")]

    def _can_hold(
        self, left: Node, right: Node, letters: list[Symbol], meanings: list[list[Figure]]
    ) -> bool:
        """With every letter in its usual unit, in the question's, or in SI."""
        for figures, unit in product(islice(product(*meanings), _MOST_MEANINGS), range(3)):
            known: dict[Node, Amount] = {
                letter: Amount(
                    figure.numbers[unit],
                    figure.si if unit == 2 else figure.numbers[unit],
                    None,
                    0.012,
                )
                for letter, figure in zip(letters, figures, strict=True)
            }
            angles = {
                k: f.si
                for k, f in zip(letters, figures, strict=True)
                if f.variable.quantity.unit.is_angular
            }
            known |= {letter: Amount(si, si, None, 0.012) for letter, si in angles.items()}
            if right == tree.ZERO and isinstance(left, tree.Sum):
                head, *rest = left.terms
                left, right = head, tree.Negative(tree.add(*rest))
            first, second = self._value(left, known), self._value(right, known)
            if not (first and second) or first.equals(second):
                return True
        return False

    def _follows(self, left: Node, right: Node, letters: list[Symbol], line: Line) -> list[Finding]:
        """An equation in one letter should keep a root of the last that the student wrote in it."""
        if len(letters) != 1:
            return []
        (letter,) = letters
        bare = [
            tree.transform(s, lambda n: tree.ONE if n in self.units else n) for s in (left, right)
        ]
        roots = symbolic.real_roots(bare[0], bare[1], letter)
        before, self.roots[letter] = self.roots.get(letter), roots if left != letter else []
        if not (before and roots):
            return []
        if any(math.isclose(a, b, rel_tol=0.02) for a, b in product(before, roots)):
            return [Finding(line.number, Standing.TRUE)]
        return [Finding(line.number, Standing.DOUBTFUL, likely_slip(roots[-1], before[-1]))]

    def _slip(self, side: Node, value: Amount, meanings: list[Figure]) -> str | None:
        """What would mend a calculation that misses its figure."""
        for mistake, mended in self._mendings(side):
            if (result := self._value(mended)) and any(figure.fits(result) for figure in meanings):
                return mistake
        figure = meanings[-1]
        slip = likely_slip(value.written, figure.numbers[1]) or likely_slip(value.si, figure.si)
        by_kind = {
            "molar_mass": "molar_mass",
            "amount": "mole_ratio"
            if len(meanings) > 1
            or any(f.variable.quantity.key == "coefficient" for f in self.figures.all)
            else None,
        }
        return slip or by_kind.get(figure.variable.quantity.key)

    def _mendings(self, side: Node) -> list[tuple[str, Node]]:
        def converted(node: Node, scales: bool) -> Node:
            for given in self.givens:
                is_it = isinstance(node, tree.Number) and float(node.value) == given.value
                if is_it and given.unit.is_temperature_scale == scales:
                    return number(given.unit.to_si(given.value))
            return node

        numbers = dict.fromkeys(p for p in tree.walk(side) if isinstance(p, tree.Number))
        squared = [tree.substitute(side, n, tree.Power(n, tree.TWO)) for n in numbers]
        return [
            ("kelvin", tree.transform(side, lambda node: converted(node, True))),
            ("conversion", tree.transform(side, lambda node: converted(node, False))),
            *(
                ("power_dropped", each)
                for each in squared
                if len(numbers) > 1 and not self._is_chemistry
            ),
        ]

    @property
    def _is_chemistry(self) -> bool:
        return any(re.match("amount|molar", f.variable.quantity.key) for f in self.figures.all)

    def _cause(self, line: int) -> Finding | None:
        """An earlier result under a name that we do not know, whose true value would mend this."""
        for here in (each for each in self.calculations if each.line == line):
            for used in (part for part in tree.walk(here.side) if isinstance(part, tree.Number)):
                sources = [
                    each
                    for each in self.calculations
                    if each.line < line
                    and math.isclose(each.value.written, float(used.value), rel_tol=0.006)
                    and not self._is_sound(each.value)
                ]
                if sources and (used is here.side or self._can_mend(here, used)):
                    first = sources[0].line
                    return self._cause(first) or Finding(first, Standing.DOUBTFUL)
        return None

    def _can_mend(self, calculation: Calculation, used: Node) -> bool:
        name = calculation.name
        wanted = (self._meanings(name) if isinstance(name, Symbol) else []) or [
            figure for figure in self.figures.all if figure is self.figures.wanted
        ]
        trials = (
            n for figure in self.figures.all if figure not in wanted[:1] for n in figure.numbers
        )
        results = (self._value(calculation.side, {used: Amount(n, n, None)}) for n in trials)
        return any(result and figure.fits(result) for result in results for figure in wanted)


def _agree(first: Amount, second: Amount, left: Node) -> bool:
    """A whole number may be rounded, but not from another whole number."""
    numbers = [part for part in tree.walk(left) if isinstance(part, tree.Number)]
    is_exact = first.written.is_integer() and not any(each.places for each in numbers)
    if is_exact and second.written % 10:
        first, second = replace(first, slack=0), replace(second, slack=0)
    if lone_number(left) and first.dimension == second.dimension:
        first = replace(first, slack=min(first.slack, 0.006))
    shifted = abs(abs(first.written - second.written) - _ZERO_CELSIUS) < 0.5
    return first.equals(second) or (shifted and bool(lone_number(left)))
