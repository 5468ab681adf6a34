"""A problem of givens, laws and an unknown: what every reader of science makes, ours or a model."""

from collections.abc import Sequence
from dataclasses import dataclass

from solver.answer import Situation
from solver.errors import Unsolved
from solver.stories.science.calculation import Impossible, calculate, require_possible
from solver.stories.science.describing import described
from solver.stories.science.laws import Law, Variable
from solver.stories.science.measures import Rounding
from solver.stories.science.search import Known, Route, find_routes, unused
from solver.stories.science.units import Unit
from solver.topics.problem import Problem


@dataclass(frozen=True)
class LawProblem(Problem):
    route: Route
    unit: Unit | None = None  # of the answer; None for the unknown's own
    unit_required: bool = True  # False when `unit` only suits the givens, and any other will do
    rounding: Rounding = Rounding()  # noqa: RUF009
    notes: tuple[str, ...] = ()  # sentences for the reading that are not guesses

    @property
    def unknown(self) -> Variable:
        return self.route.links[-1].finds

    @property
    def value(self) -> float:
        """In SI units."""
        return calculate(self.route)[self.unknown]

    @property
    def answer_unit(self) -> Unit:
        return self.unknown.quantity.unit if self.unit is None else self.unit

    def statement(self) -> str:
        unit = f"in ${self.unit.latex}$" if self.unit else ""
        goal = " ".join(filter(None, [describe(self.unknown), unit, self.rounding.describe()]))
        laws = "; ".join(dict.fromkeys(link.law.name for link in self.route.links))
        givens = describe_knowns(self.route.knowns)
        return " ".join([f"Find {goal}, given {givens}.", f"Using: {laws}.", *self.notes])

    def situation(self) -> Situation | None:
        laws, units = [link.law for link in self.route.links], {self.unknown: str(self.answer_unit)}
        assumed = (*self.notes, *self.guesses)
        return described(self.route.knowns, laws, [self.unknown], units, assumed, self.rounding)


def describe(variable: Variable) -> str:
    if variable.latex == _as_text(variable):  # the pH
        return f"the {variable.words}"
    return f"the {variable.words} ${variable.latex}$"


def _as_text(variable: Variable) -> str:
    return rf"\text{{{variable.words}}}"


def describe_knowns(knowns: Sequence[Known]) -> str:
    return listed(
        [
            f"{known.variable.words} " * (known.variable.latex != _as_text(known.variable))
            + f"${known.variable.latex} = {known.measure.latex}$"
            + (f" ({known.note})" if known.note else "")
            for known in sorted(knowns, key=lambda known: known.looked_up)
        ]
    )


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def pose(
    laws: Sequence[Law],
    knowns: Sequence[Known],
    unknown: Variable,
    *,
    unit: Unit | None = None,
    rounding: Rounding | None = None,
    notes: Sequence[str] = (),
    guesses: Sequence[str] = (),
) -> LawProblem:
    """The shortest route that uses every given. Raises `Unsolved`, saying what was understood."""
    givens = [known for known in knowns if not known.looked_up]
    for given in givens:
        require_possible(given)
    if unit is not None and unit.dimension != unknown.quantity.unit.dimension:
        raise Impossible(f"The {unknown.words} cannot be measured in ${unit.latex}$.")
    routes = find_routes(laws, knowns, unknown)
    for route in routes:
        if not unused(knowns, route):
            return LawProblem(
                route,
                unit,
                rounding=rounding or Rounding(),
                notes=tuple(notes),
                guesses=tuple(guesses),
            )
    if routes:
        spare = min((unused(knowns, route) for route in routes), key=len)
        reason = f"I can't see what part ${spare[0].measure.latex}$ plays, so I won't guess."
    else:
        reason = f"I can't find the {unknown.words} from what is given."
    given_text = f", given {describe_knowns(givens)}" if givens else ""
    raise Unsolved(reason, reading=f"Find {describe(unknown)}{given_text}.", understood=0.7)
