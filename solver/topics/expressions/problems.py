from dataclasses import dataclass
from enum import Enum

from solver.maths.rounding import Rounding
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.topics.problem import Problem


class Form(Enum):
    """What an answer must look like, and how that is asked."""

    SIMPLEST = "Simplify {}"
    EXPANDED = "Expand {}"
    FACTORED = "Factor {} completely"
    COMMON_FACTOR = "Factor the greatest common factor from {}"
    COMPLETED_SQUARE = "Complete the square in {}"
    DIVIDED = "Divide {}"
    QUOTIENT = "Find the quotient when {} is divided by {}"
    REMAINDER = "Find the remainder of {}"
    PARTIAL_FRACTIONS = "Write {} in partial fractions"
    ONE_LOGARITHM = "Write {} as a single logarithm"
    POWER = "Write {} as a single power"
    RADICAL = "Write {} as a radical"
    DECIMAL = "Write {} as a decimal"
    FRACTION = "Write {} as a fraction"
    MIXED = "Write {} as a mixed number"
    PERCENT = "Write {} as a percentage"
    SCIENTIFIC = "Write {} in scientific notation"
    PRIMES = "Write {} as a product of primes"
    DIVISORS = "List the factors of {}"
    DEGREES = "Write {} in degrees"
    RADIANS = "Write {} in radians"


@dataclass(frozen=True)
class Express(Problem):
    """An expression to be written in another form."""

    expression: Node
    form: Form = Form.SIMPLEST
    values: tuple[tuple[Node, Node], ...] = ()  # to put in place of letters
    positive: frozenset[Node] = frozenset()  # letters that stand for positive numbers
    rounding: Rounding | None = None
    imaginary: bool = False  # whether the question expects √-4 to be 2i
    synthetic: bool = False  # whether it asks for synthetic division
    method: str = ""  # one that the question names, and the working does not follow

    @property
    def with_values(self) -> Node:
        values = dict(self.values)
        return tree.transform(self.expression, lambda part: values.get(part, part))

    def statement(self) -> str:
        is_number = self.form is Form.SIMPLEST and not tree.has_letters(self.with_values)
        parts = self.expression.children() if self.form is Form.QUOTIENT else [self.expression]
        said = ("Work out {}" if is_number else self.form.value).format(
            *(f"${latex(part)}$" for part in parts)
        )
        given = [tree.Relation(*pair) for pair in self.values]
        given += [tree.Relation(each, tree.ZERO, ">") for each in sorted(self.positive, key=latex)]
        if given:
            said += " when " + " and ".join(f"${latex(each)}$" for each in given)
        said += " by synthetic division" if self.synthetic else ""
        said += f" by {self.method}" if self.method else ""
        said += " over the complex numbers" if self.imaginary else ""
        return said + (f", {self.rounding}." if self.rounding else ".")


def _listed(items: tuple[Node, ...]) -> str:
    return f"${latex(tree.Listing(items))}$"


@dataclass(frozen=True)
class FindCommon(Problem):
    items: tuple[Node, ...]
    multiple: bool
    method: str = ""  # one that the question names, and the working does not follow

    def statement(self) -> str:
        wanted = "least common multiple" if self.multiple else "greatest common factor"
        return f"Find the {wanted} of {_listed(self.items)}{self.method and f' by {self.method}'}."


class Measure(Enum):
    MEAN = "mean"
    MEDIAN = "median"
    MODE = "mode"
    RANGE = "range"
    LOWER_QUARTILE = "lower quartile"
    UPPER_QUARTILE = "upper quartile"
    INTERQUARTILE_RANGE = "interquartile range"
    VARIANCE = "variance"
    DEVIATION = "standard deviation"


@dataclass(frozen=True)
class Summarise(Problem):
    """The answer lists one value for each measure, or every mode if that is the only one."""

    data: tuple[Node, ...]
    measures: tuple[Measure, ...]
    sample: bool = False
    rounding: Rounding | None = None

    def statement(self) -> str:
        of = "sample " if self.sample else "population "
        names = (
            (of if measure in (Measure.VARIANCE, Measure.DEVIATION) else "") + measure.value
            for measure in self.measures
        )
        said = f"Find the {' and the '.join(names)} of {_listed(self.data)}"
        return said + (f", {self.rounding}." if self.rounding else ".")


class VectorTask(Enum):
    DOT = "dot product"
    CROSS = "cross product"
    MAGNITUDE = "magnitude"


@dataclass(frozen=True)
class OfVectors(Problem):
    task: VectorTask
    vectors: tuple[Node, ...]  # each a sum in i, j and k

    def statement(self) -> str:
        vectors = " and ".join(f"${latex(vector)}$" for vector in self.vectors)
        return f"Find the {self.task.value} of {vectors}."


@dataclass(frozen=True)
class SimplifyRatio(Problem):
    ratio: tree.Ratio

    def statement(self) -> str:
        return f"Simplify the ratio ${latex(self.ratio)}$."


@dataclass(frozen=True)
class FindTerm(Problem):
    """A term of the sequence that starts so. With no position, the formula for the nth."""

    terms: tuple[Node, ...]
    geometric: bool
    position: int | None

    def statement(self) -> str:
        term = f"term number {self.position}" if self.position else "the nth term"
        kind = "geometric" if self.geometric else "arithmetic"
        return f"Find {term} of the {kind} sequence {_listed(self.terms)}."
