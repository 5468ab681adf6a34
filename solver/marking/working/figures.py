"""The true value of each quantity of a problem in words, under the names a student might use."""

import math
import re
from dataclasses import dataclass

from solver.audit.amounts import Amount
from solver.audit.lines import Reader
from solver.marking.keys import Key
from solver.marking.text.typed import with_names
from solver.notation import tree
from solver.stories.everyday import calculation as everyday
from solver.stories.everyday.problems import FormulaProblem
from solver.stories.science.calculation import calculate
from solver.stories.science.laws import Variable
from solver.stories.science.prose import plain

_SLACK = 0.012


@dataclass(frozen=True)
class Figure:
    variable: Variable
    letter: str
    subscript: str
    si: float
    numbers: tuple[float, ...]  # its size in each unit that it may be meant in

    def fits(self, value: Amount) -> bool:
        slack = max(_SLACK, min(value.slack, 0.05))
        if value.dimension and value.dimension == self.variable.quantity.unit.dimension:
            return math.isclose(abs(value.si), abs(self.si), rel_tol=slack)
        return any(math.isclose(abs(value.written), abs(n), rel_tol=slack) for n in self.numbers)


class Figures:
    def __init__(self, key: Key) -> None:
        self.all: list[Figure] = []
        wanted: tuple[Variable, ...] = ()
        if laws := key.laws:
            wanted, values = (laws.unknown,), calculate(laws.route)
            units = {known.variable: known.measure.unit for known in laws.route.knowns}
            units[laws.unknown] = laws.answer_unit
        elif isinstance(story := key.problem, FormulaProblem):
            wanted = story.wanted
            values = {v: v.quantity.unit.to_si(n) for v, n in everyday.calculate(story).items()}
            units = {variable: story.label(variable).unit for variable in values}
            units |= {variable: given.unit for variable, given in story.givens}
        for variable, si in values.items() if wanted else ():
            numbers = (variable.from_si(si), variable.from_si(si, units.get(variable)), si)
            self.all.append(Figure(variable, *_name_of(variable), si, numbers))
        self.wanted = next((each for each in self.all if (each.variable,) == wanted), None)

    def called(self, name: tree.Symbol) -> list[Figure]:
        """A bare letter may be any figure with that letter. In "mass of H2" the words decide."""
        letter, _, subscript = name.name.partition("_")
        if letter == "w" and len(subscript) > 2:
            words = subscript.lower()
            return [f for f in self.all if words == re.sub(r"\W", "", f.variable.words).lower()]
        alike = [each for each in self.all if each.letter == letter]
        return [each for each in alike if each.subscript == subscript or not subscript]


def _name_of(variable: Variable) -> tuple[str, str]:
    text = re.sub(r"(?<=[A-Za-z)])_(?=[0-9])", "", plain(variable.latex))
    text = re.sub(r"_(\w+)", r"_{\1}", text)
    symbol = Reader().side(with_names(text))
    letter, _, subscript = (symbol.name if isinstance(symbol, tree.Symbol) else "").partition("_")
    return letter, subscript
