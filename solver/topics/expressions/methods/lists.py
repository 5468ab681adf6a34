"""Common factors and multiples, and the statistics of a list of numbers."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import reduce

from solver.errors import Unsolved
from solver.maths.rule import Rewrite, rule
from solver.maths.terms import as_rational, rational
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.printer import inline, latex
from solver.notation.tree import Node
from solver.topics.expressions.methods import algebra
from solver.topics.expressions.methods.simplify import simplified
from solver.topics.expressions.polynomials import Factored, factorised
from solver.topics.expressions.problems import FindCommon, Measure, Summarise
from solver.topics.expressions.rules import numbers
from solver.topics.expressions.rules.arithmetic import worked_out


def _in_primes(factored: Factored) -> Node:
    number = int(abs(factored.outside.coefficient))
    rest = factored.without(Factored.of(rational(factored.outside.coefficient))).node()
    parts = (*tree.factors_of(numbers.product_of_primes(number)), *tree.factors_of(rest))
    return tree.multiply(*(part for part in parts if part != tree.ONE))


@rule("Break each one into prime factors.", "prime factorisation")
def factor_each(node: Node) -> Rewrite | None:
    """12, 18 → 2² · 3, 2 · 3²"""
    items = tuple(_in_primes(factorised(item)) for item in node.children())
    return Rewrite(tree.Listing(items), "Write each as a product of prime factors.")


@rule("Which factors are in every one?", "greatest common factor")
def shared_factors(node: Node) -> Rewrite | None:
    """2² · 3, 2 · 3² → 2 · 3"""
    common = _in_primes(reduce(Factored.common, map(factorised, node.children())))
    if common == tree.ONE:
        return Rewrite(common, "No prime factor is in all of them, so only 1 divides them all.")
    return Rewrite(common, "Take each factor that they all have, to its lowest power.")


@rule("Each of them must divide the answer.", "least common multiple")
def all_factors(node: Node) -> Rewrite | None:
    """2² · 3, 2 · 3² → 2² · 3²"""
    multiple = reduce(Factored.multiple, map(factorised, node.children()))
    return Rewrite(_in_primes(multiple), "Take every factor that appears, to its highest power.")


@rule("Multiply the factors together.")
def multiply_factors(node: Node) -> Rewrite | None:
    """2² · 3 · x → 12x"""
    result = Factored.of(node).node()
    return None if result == node else worked_out("Multiply", node, result)


def find_common(problem: FindCommon) -> Working:
    working = Working(tree.Listing(problem.items))
    if problem.method:
        working.remark(f"This uses prime factors instead of {problem.method}.")
    working.apply(factor_each)
    working.apply(all_factors if problem.multiple else shared_factors)
    working.apply(multiply_factors)
    return working


class _Data:
    """Finds each measure, and writes the working for it."""

    def __init__(self, problem: Summarise) -> None:
        self.problem = problem
        self.working = Working(tree.Listing(problem.data))
        self.values = sorted(as_rational(simplified(item)) or Fraction(0) for item in problem.data)
        self._is_sorted = False
        written = (part for item in problem.data for part in tree.walk(item))
        self._decimal = not any(isinstance(part, tree.Quotient | tree.Mixed) for part in written)

    def _number(self, value: Fraction) -> Node:
        return rational(value, decimal=self._decimal)

    def _step(self, name: str, text: str, hint: str, line: Node) -> None:
        self.working.summarise(name, text, hint, line, [])

    def _result(self, name: str, text: str, hint: str, sum_: Node, value: Fraction) -> Fraction:
        said = f"{text}: ${latex(sum_)} = {latex(self._number(value))}$."
        self._step(name, said, hint, self._number(value))
        return value

    def _sort(self) -> None:
        if not self._is_sorted:
            line = tree.Listing(tuple(map(self._number, self.values)))
            self._step("sort", "Put the values in order.", "Put the values in order first.", line)
        self._is_sorted = True

    def mean(self) -> Fraction:
        total, count = sum(self.values, Fraction(0)), len(self.values)
        written = tree.add(*self.problem.data)
        self._result("add_values", "Add the values", "Start with the total.", written, total)
        shared = tree.Quotient(self._number(total), tree.integer(count))
        text, hint = "For the mean, divide by the number of values", "Share the total equally."
        return self._result("mean", text, hint, shared, total / count)

    def _middle(self, name: str, of: str, values: list[Fraction]) -> Fraction:
        self._sort()
        low, high = values[(len(values) - 1) // 2], values[len(values) // 2]
        rule_name, hint = name.replace(" ", "_"), "Look for the middle."
        if len(values) % 2:
            self._step(rule_name, f"The {name} is the middle value{of}.", hint, self._number(low))
            return low
        halfway = tree.Quotient(tree.Sum((self._number(low), self._number(high))), tree.TWO)
        text = f"The {name} is halfway between the two middle values{of}"
        return self._result(rule_name, text, hint, halfway, (low + high) / 2)

    def median(self) -> Fraction:
        return self._middle("median", "", self.values)

    def lower_quartile(self) -> Fraction:
        half = self.values[: len(self.values) // 2]
        return self._middle("lower quartile", " of the lower half", half)

    def upper_quartile(self) -> Fraction:
        half = self.values[(len(self.values) + 1) // 2 :]
        return self._middle("upper quartile", " of the upper half", half)

    def _gap(self, name: str, text: str, low: Fraction, high: Fraction) -> Fraction:
        gap = tree.Sum((self._number(high), tree.Negative(self._number(low))))
        return self._result(name, text, "A range is a difference.", gap, high - low)

    def range(self) -> Fraction:
        self._sort()
        text = "The range is the largest value minus the smallest"
        return self._gap("range", text, self.values[0], self.values[-1])

    def interquartile_range(self) -> Fraction:
        quartiles = self.lower_quartile(), self.upper_quartile()
        return self._gap("interquartile_range", "Subtract the quartiles", *quartiles)

    def variance(self) -> Fraction:
        mean, count = self.mean(), len(self.values) - self.problem.sample
        squares = tree.add(*(tree.Power(self._number(v - mean), tree.TWO) for v in self.values))
        total = sum(((value - mean) ** 2 for value in self.values), Fraction(0))
        text = "Subtract the mean from each value, square, and add"
        self._result("squared_deviations", text, "How far is each from the mean?", squares, total)
        text = f"For the variance, divide by ${'n - 1' if self.problem.sample else 'n'}$"
        shared = tree.Quotient(self._number(total), tree.integer(count))
        return self._result("variance", text, "Average the squares.", shared, total / count)

    def deviation(self) -> None:
        root = tree.Root(self._number(self.variance()))
        text = "The standard deviation is the square root of the variance."
        self._step("standard_deviation", text, "Undo the squaring.", root)
        if not self.problem.rounding:
            algebra.simplify(self.working)

    def modes(self) -> list[Node]:
        self._sort()
        counts = Counter(self.values)
        most = max(counts.values())
        modes = [self._number(value) for value, count in counts.items() if count == most]
        if len(modes) == len(counts) > 1:
            raise Unsolved("No value appears more often than another, so there is no mode.")
        if len(modes) > 1 and len(self.problem.measures) > 1:
            raise Unsolved("There is more than one mode. Ask for the mode on its own.")
        text = f"The mode is what appears most often: {inline(tree.Listing(tuple(modes)))}"
        hint = "Count how often each value appears."
        self._step("mode", f"{text}, {most} times.", hint, tree.listed(*modes))
        return modes

    def find(self, measure: Measure) -> list[Node]:
        if measure is Measure.MODE:
            return self.modes()
        if measure is Measure.DEVIATION:
            self.deviation()
        else:
            _MEASURES[measure](self)
        if self.problem.rounding:
            self.working.apply(numbers.round_off, self.problem.rounding)
        return [self.working.line]


_MEASURES: dict[Measure, Callable[[_Data], Fraction]] = {
    Measure.MEAN: _Data.mean,
    Measure.MEDIAN: _Data.median,
    Measure.RANGE: _Data.range,
    Measure.LOWER_QUARTILE: _Data.lower_quartile,
    Measure.UPPER_QUARTILE: _Data.upper_quartile,
    Measure.INTERQUARTILE_RANGE: _Data.interquartile_range,
    Measure.VARIANCE: _Data.variance,
}


def summarise(problem: Summarise) -> Working:
    data = _Data(problem)
    working = data.working
    working.concepts += [measure.value for measure in problem.measures]
    results = [value for measure in problem.measures for value in data.find(measure)]
    if len(problem.measures) > 1:
        named = zip(problem.measures, results, strict=True)
        text = ", ".join(f"the {measure.value} is {inline(value)}" for measure, value in named)
        hint = "Give the results in the order they were asked for."
        working.summarise("list_results", f"So {text}.", hint, tree.listed(*results), [])
    return working
