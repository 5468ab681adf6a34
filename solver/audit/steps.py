"""Looks for a fault in a draft. Sound steps do not prove that it answers the question."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise, product

from solver.answer import Check, Draft
from solver.audit import symbolic
from solver.audit.amounts import Amount, Known, amount, close
from solver.audit.lines import Reader, Statement
from solver.maths import numeric
from solver.notation import tree
from solver.notation.tree import Node
from solver.stories.science.measures import Measure
from solver.stories.science.prose import plain, tokenise

_MOST_COMBINATIONS = 32
_MOST_FAULTS = 3
_ROUNDED_ROOT = 0.01
_GIVES_A_REASON = re.compile(
    r"reject|discard|ignor|extraneous|only|cannot|can't|not |must|positive|negative", re.IGNORECASE
)
_IN_PROSE = re.compile(r"\$\$?([^$]+)\$\$?|\\[(\[](.+?)\\[)\]]", re.DOTALL)
# With the next one, if that opens by commenting on it: "So $-2 = 2$. That is false."
_SENTENCE = re.compile(r"(?:[^.?!]|[.?!](?!\s)|[.?!](?=\s+(?:But )?(?:[Tt]h(?:is|at)|Which) is))+")
_DISOWNS = re.compile(
    r"\b(?:false|untrue|(?:not|n't|never) (?:true|hold|right|correct|possible)|isn't true|absurd"
    r"|contradict\w*|impossible|nonsense|wrong\w*|incorrect\w*|mistake\w*|fails|suppose|would)\b",
    re.IGNORECASE,
)


def audit(question: str, draft: Draft) -> list[Check]:
    prose = " ".join([draft.reading or "", *(step.text for step in draft.steps)])
    working = _Working(question, [step.latex for step in draft.steps], draft.answer.latex)
    faults = [*working.false_claims(), *working.misread_givens(), *working.answer_faults(prose)]
    if _ignores(working.givens, draft):
        faults.append(
            _fault("numbers_used", "The working uses hardly any of the question's numbers.")
        )
    if faults or not working.checked:
        return list(dict.fromkeys(faults))[:_MOST_FAULTS]
    return [Check(name="steps", passed=True, detail=f"{working.checked} equations hold.")]


def audit_text(text: str) -> list[Check]:
    """Only sums of numbers, and not those that their sentence supposes or calls false."""
    marked = _IN_PROSE.sub(lambda found: "$" * len(found[0]), text)
    lines = [
        found[1] or found[2]
        for sentence in _SENTENCE.finditer(marked)
        if not _DISOWNS.search(sentence[0])
        for found in _IN_PROSE.finditer(text, *sentence.span())
    ]
    working = _Working("", lines, "")
    working.values.clear()
    return list(islice(working.false_claims(sums_only=True), _MOST_FAULTS))


def _ignores(givens: list[Measure], draft: Draft) -> bool:
    """Compared by their figures, since 15% may have become 0.15, and 2 km 2000 m."""

    def figures(text: str) -> set[str]:
        numbers = re.findall(r"[0-9][0-9.]*", re.sub(r"\{?,\}?(?=[0-9]{3})", "", text))
        return {number.replace(".", "").strip("0") for number in numbers}

    given = figures(" ".join(f"{abs(each.value):g}".partition("e")[0] for each in givens))
    used = given & figures(" ".join(f"{step.text} {step.latex}" for step in draft.steps))
    return bool(draft.steps) and 3 * len(used) < len(given)


def _fault(name: str, detail: str) -> Check:
    return Check(name=name, passed=False, detail=detail)


class _Working:
    def __init__(self, question: str, lines: list[str], answer: str) -> None:
        self.question, self.reader, self.checked = question, Reader(), 0
        self.givens = [token.measure for token in tokenise(plain(question)) if token.measure]
        self.degrees = frozenset(g.value for g in self.givens if str(g.unit) == "°")
        self.claims: list[list[Statement]] = []
        for line in lines:
            for claim in self.reader.line(line):
                self.claims.append([self._continued(each) for each in claim])
        self.answers = [each for claim in self.reader.line(answer) for each in claim]
        self.units: dict[Node, Amount] = {
            symbol: Amount.of_unit(unit) for symbol, unit in self.reader.units.items()
        }
        self.values: dict[Node, list[Amount]] = defaultdict(list)
        for statement in (each for claim in self.claims for each in claim):
            letter = statement.sides[0]
            if isinstance(letter, tree.Symbol) and (value := self._constant(statement.sides[-1])):
                self.values[letter].append(value)

    def _continued(self, statement: Statement) -> Statement:
        """A line that starts with an equals sign carries on from the one before."""
        if not (re.match(r"&?=|\\approx", statement.text) and self.claims and self.claims[-1]):
            return statement
        before = self.claims[-1][-1].sides
        start = before[:1] if len(before) > 1 else (None,)
        return Statement((*start, before[-1], *statement.sides[1:]), statement.text)

    def _constant(self, side: Node | None) -> Amount | None:
        if side is None or self.reader.letters(side):
            return None
        return amount(side, self.units, self.degrees)

    def false_claims(self, sums_only: bool = False) -> Iterator[Check]:
        for claim in self.claims:
            if sums_only and not any(s and s.children() for each in claim for s in each.sides):
                continue
            faults = [self._fault_in(statement) for statement in claim]
            if faults and all(faults):
                yield next(filter(None, faults))

    def _fault_in(self, statement: Statement) -> Check | None:
        sides = [(at, side) for at, side in enumerate(statement.sides) if side is not None]
        said = f"${statement.text}$"
        for (at, left), (_, right) in pairwise(sides):
            if self._is_identity(left, right, asserted=at > 0) is False:
                return _fault("algebra", f"The sides of {said} are not the same expression.")
        nodes = [side for _, side in sides]
        constants = [side for side in nodes if self._constant(side)]
        for left, right in pairwise(constants):
            if not self._holds(left, right, [self.units]):
                return self._why_not(left, right, said)
        if len(constants) > 1 and self._is_unconverted(constants[0], constants[-1]):
            return _fault("units", f"In {said}, a value was not converted to suit the others.")
        formulas = [side for side in nodes if self.reader.letters(side)]
        # The numbers put in may be in any units, so a formula is compared with the result.
        for left, right in pairwise([*formulas, *constants[-1:]]):
            if not self._holds(left, right, self._valuations(left, right)):
                return _fault(
                    "substitution",
                    f"{said} does not hold for the values in the working, or their units.",
                )
        return None

    def _is_identity(self, left: Node, right: Node, asserted: bool) -> bool | None:
        """After the first equals sign of a chain, sides with the same letters must be one."""
        if symbolic.has_calculus(left) or symbolic.has_calculus(right):
            holds = symbolic.agrees(left, right)
        else:
            letters = self.reader.letters(left)
            free = letters and letters == tree.symbols(left) == tree.symbols(right)
            if not (asserted and free) or letters <= self.values.keys():
                return None
            exact = not any(isinstance(p, tree.Number) and p.places for p in tree.walk(right))
            holds = numeric.equivalent(left, right, positive=True) or (False if exact else None)
        self.checked += holds is not None
        return holds

    def _valuations(self, *sides: Node) -> list[Known]:
        """A letter may have several values: two roots, or one value in two units."""
        letters = list({letter for side in sides for letter in self.reader.letters(side)})
        combinations = product(*(self.values.get(letter, []) for letter in letters))
        return [
            self.units | dict(zip(letters, values, strict=True))
            for values in islice(combinations, _MOST_COMBINATIONS)
        ]

    def _holds(self, left: Node, right: Node, valuations: list[Known]) -> bool:
        """Also true when it cannot be tried."""
        outcomes = [self._balances(left, right, known) for known in valuations]
        self.checked += any(outcomes)
        return not outcomes or any(outcome is not False for outcome in outcomes)

    def _balances(self, left: Node, right: Node, known: Known) -> bool | None:
        if right == tree.ZERO and isinstance(left, tree.Sum):  # a share of 0 allows no rounding
            head, *rest = left.terms
            left, right = head, tree.Negative(tree.add(*rest))
        first, second = (amount(side, known, self.degrees) for side in (left, right))
        if not (first and second):
            return None
        # A whole number may be rounded, but not from another whole number.
        exact = all(each.written.is_integer() for each in (first, second)) and second.written % 10
        if (
            exact
            and not tree.symbols(left)
            and not any(isinstance(p, tree.Number) and p.places for p in tree.walk(left))
        ):
            return second.written in (first.written, *first.also) or close(
                first.si, second.si, 1e-9
            )
        return first.equals(second) or self._is_temperature_scale(left, right, first, second)

    def _is_temperature_scale(self, left: Node, right: Node, *values: Amount) -> bool:
        """25 °C = 298 K."""
        units = [self.reader.units.get(s) for side in (left, right) for s in tree.symbols(side)]
        if len(units) != 2 or not any(unit and unit.is_temperature_scale for unit in units):
            return False
        kelvins = [
            unit.to_si(each.written) for unit, each in zip(units, values, strict=True) if unit
        ]
        return len(kelvins) == 2 and abs(kelvins[0] - kelvins[1]) < 1

    def _why_not(self, left: Node, right: Node, said: str) -> Check:
        first, second = (amount(side, self.units) for side in (left, right))
        if first and second and first.equals(second):
            return _fault("angles", f"In {said}, an angle in degrees was taken for radians.")
        if (
            first
            and second
            and first.dimension
            and second.dimension not in (None, (), first.dimension)
        ):
            return _fault("dimensions", f"The sides of {said} have different dimensions.")
        return _fault("arithmetic", f"{said} is not true.")

    def _is_unconverted(self, working: Node, result: Node) -> bool:
        """Puts the question's units back on bare numbers, as on the 72 of 72 km/h."""
        restored: dict[Node, Amount] = {}
        for number in (part for part in tree.walk(working) if isinstance(part, tree.Number)):
            matches = {(g.value, g.unit): g for g in self.givens if g.value == float(number.value)}
            if len(matches) == 1 and (given := matches.popitem()[1]).unit.dimension:
                restored[number] = Amount.of_measure(given)
        claimed = self._constant(result)
        if tree.symbols(working) or not (restored and claimed and claimed.dimension):
            return False
        true = amount(working, restored, self.degrees)
        return bool(true and true.dimension == claimed.dimension and not true.equals(claimed))

    def misread_givens(self) -> Iterator[Check]:
        """A value that has the number of a given, and another unit."""
        for statement in (each for claim in self.claims for each in claim):
            value = self._constant(statement.sides[-1])
            if len(statement.sides) != 2 or not (value and value.dimension):
                continue
            givens = [Amount.of_measure(each) for each in self.givens]
            same_number = [each for each in givens if each.written == value.written]
            rivals = [each for each in same_number if each.dimension == value.dimension]
            if rivals and not any(each.dimension and each.equals(value) for each in givens):
                yield _fault(
                    "units", f"${statement.text}$ is not in the unit that the question gives."
                )

    def answer_faults(self, prose: str) -> Iterator[Check]:
        reached = [v for claim in self.claims for s in claim if (v := self._constant(s.sides[-1]))]
        results = [
            (each, value) for each in self.answers if (value := self._constant(each.sides[-1]))
        ]
        for statement, value in results:
            stated = self.values.get(statement.sides[0] or tree.ZERO) or reached
            if stated and not any(value.equals(each) for each in stated):
                yield _fault("answer", f"The working does not lead to ${statement.text}$.")
        letters = {statement.sides[0] for statement, _ in results}
        if len(letters) == 1 and isinstance(letter := letters.pop(), tree.Symbol):
            yield from self._root_faults(letter, [value for _, value in results], prose)

    def _root_faults(self, letter: tree.Symbol, roots: list[Amount], prose: str) -> Iterator[Check]:
        """Each root solves the first equation in the letter, and none of its roots is dropped."""
        for statement, *alternatives in filter(None, self.claims):
            left, right = statement.sides[0], statement.sides[-1]
            if alternatives or not (left and right) or left in (letter, right):
                continue
            if tree.symbols(left) | tree.symbols(right) != {letter}:
                continue
            said = f"${statement.text}$"
            if not all(self._holds(left, right, [{letter: root}]) for root in roots):
                yield _fault("substitution", f"Not every part of the answer solves {said}.")
            for root in symbolic.real_roots(left, right, letter):
                kept = any(close(root, each.written, _ROUNDED_ROOT) for each in roots)
                could_be_meant = root > 0 or "=" in self.question
                if could_be_meant and not kept and not _GIVES_A_REASON.search(prose):
                    yield _fault(
                        "lost_root", f"{said} has another root, which the answer leaves out."
                    )
            return
