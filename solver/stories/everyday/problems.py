from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from solver import answer
from solver.answer import Quantity, Situation
from solver.maths.cas import to_sympy
from solver.notation.printer import inline
from solver.notation.tree import Node, Relation, Symbol
from solver.stories.everyday.amounts import Amount, short_latex
from solver.stories.everyday.question import Form
from solver.stories.science.describing import described
from solver.stories.science.laws import Variable
from solver.stories.science.measures import Measure
from solver.stories.science.problem import listed
from solver.stories.science.search import Known, Link
from solver.stories.science.units import Unit
from solver.topics.problem import Problem


@dataclass(frozen=True)
class FormulaProblem(Problem):
    """Laws take each variable as a plain number of its own unit, and a rate as a decimal."""

    title: str
    givens: tuple[tuple[Variable, Amount], ...]
    links: tuple[Link, ...]
    wanted: tuple[Variable, ...]
    form: Form
    concept: str
    labels: tuple[tuple[Variable, Amount], ...] = ()  # currencies, and % for the rates
    told: str = ""  # the givens in a sentence, where their letters would not help
    details: Mapping[str, Any] = field(default_factory=dict, compare=False)  # for school.toml

    def label(self, variable: Variable) -> Amount:
        """The currency and unit in which a variable is reported."""
        own = dict(self.labels).get(variable, Amount(0, variable.quantity.unit))
        if self.form.unit and variable in self.wanted:
            return Amount(0, self.form.unit, own.currency)
        return own

    def statement(self) -> str:
        givens = listed([f"{v.words} ${v.latex} = {amount.latex}$" for v, amount in self.givens])
        wanted = listed([f"the {variable.words} ${variable.latex}$" for variable in self.wanted])
        facts = [link.law.name + "." for link in self.links if link.law.holds_when]
        opening = f"{self.title}, with {givens}." if givens else f"{self.title}."
        opening = f"{self.title}: {self.told}." if self.told else opening
        return " ".join([opening, *facts, f"Find {wanted}{_described(self.form)}."])

    def situation(self) -> Situation | None:
        """With no goal where the answer is rounded up or down, which no relation can say."""
        knowns = [Known(each, Measure(amount.value, amount.unit)) for each, amount in self.givens]
        labels = {**{each: self.label(each) for each in self.wanted}, **dict(self.givens)}
        units = {each: amount.written_unit for each, amount in labels.items()}
        laws = [
            replace(
                link.law,
                equation=link.law.equation.with_pi(self.form.pi),
                plain_numbers=not link.law.is_trigonometric,
            )
            for link in self.links
        ]
        goals = () if self.form.whole else self.wanted
        return described(knowns, laws, goals, units, self.guesses, self.form.rounding)


@dataclass(frozen=True)
class Conversion(Problem):
    amount: Amount
    unit: Unit
    form: Form

    def statement(self) -> str:
        form = _described(Form(None, self.form.rounding, exact=self.form.exact))
        return f"Convert ${self.amount.latex}$ to ${self.unit.latex}${form}."


@dataclass(frozen=True)
class Puzzle(Problem):
    """Sentences about unknown numbers."""

    letters: tuple[tuple[Symbol, str], ...]  # each with what it stands for
    sentences: tuple[tuple[str, Node], ...]  # each equation, with the fact behind it if unsaid
    wanted: tuple[Node, ...]
    whole: tuple[Node, ...] = ()  # what must be a whole number
    positive: tuple[Node, ...] = ()
    unit: Unit | None = None
    currency: str = ""

    @property
    def equations(self) -> list[Relation]:
        return [node for _, node in self.sentences if isinstance(node, Relation)]

    @property
    def is_unordered(self) -> bool:
        """ "The numbers" may be given in any order, but a length and a width may not."""
        return len(self.wanted) > 1 and "number" in self.letters[0][1]

    def conditions(self) -> str:
        kinds = {"a whole number": self.whole, "positive": self.positive}
        if self.whole == self.positive:
            kinds = {"a positive whole number": self.whole}
        return " ".join(
            f"{'Each of ' * (len(nodes) > 1)}{listed([*map(inline, nodes)])} is {kind}."
            for kind, nodes in kinds.items()
            if nodes
        )

    def statement(self) -> str:
        letters = listed([f"{inline(letter)} is {meaning}" for letter, meaning in self.letters])
        equations, wanted = (
            listed([*map(inline, nodes)]) for nodes in (self.equations, self.wanted)
        )
        unit = f" in ${self.unit.latex}$" if self.unit else ""
        return f"Find {wanted}{unit}, where {letters}, and {equations}. {self.conditions()}".strip()

    def situation(self) -> Situation | None:
        if not all(
            isinstance(node, Symbol) for node in (*self.wanted, *self.whole, *self.positive)
        ):
            return None
        quantities = (
            Quantity(
                name=letter.name,
                meaning=meaning,
                unit=Amount(0, self.unit or Unit(), self.currency).written_unit,
                range=("count" if letter in self.whole else "positive")
                if letter in self.positive
                else "any",
            )
            for letter, meaning in self.letters
        )
        texts = (f"{to_sympy(each.left)} = {to_sympy(each.right)}" for each in self.equations)
        return Situation(
            quantities=tuple(quantities),
            relations=tuple(answer.Relation(equation=text.replace("**", "^")) for text in texts),
            goals=tuple(map(str, map(to_sympy, self.wanted))),
            assumptions=self.guesses,
        )


def _described(form: Form) -> str:
    parts = [
        f" in ${form.unit.latex}$" if form.unit else "",
        " exactly" if form.exact else "",
        f" {form.rounding.describe()}".rstrip(),
        f", rounded {form.whole} to a whole number" if form.whole else "",
        rf", taking $\pi$ as ${short_latex(form.pi)}$" if form.pi else "",
    ]
    return "".join(parts)
