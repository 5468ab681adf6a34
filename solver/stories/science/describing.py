"""A chain of laws as a `Situation`, which a page can show and a person can mend."""

import re
from collections.abc import Mapping, Sequence

from solver import answer
from solver.stories.science.formula import as_text
from solver.stories.science.laws import Law, Variable
from solver.stories.science.measures import Rounding
from solver.stories.science.search import Known

_MOST_QUANTITIES = 40
_NO_LIMIT = 1e8  # the speed of light is the same in every question


def described(
    knowns: Sequence[Known],
    laws: Sequence[Law],
    goals: Sequence[Variable],
    units: Mapping[Variable, str],
    assumptions: Sequence[str],
    rounding: Rounding,
) -> answer.Situation | None:
    """`units` has those that are not a known's own, or an unknown's usual one."""
    given = {known.variable: known for known in knowns}
    used = [each for law in laws for each in law.variables.values()]
    variables = dict.fromkeys([*given, *used, *goals])
    if len(variables) > _MOST_QUANTITIES or not knowns:
        return None
    repeated = [v for w in laws for n, v in w.variables.items() if w.equation.names().count(n) > 1]
    if any(each not in given and each.quantity.at_most < _NO_LIMIT for each in repeated):
        goals = ()  # Its limit chooses the root, and would not hold once a given was mended.
    names: dict[Variable, str] = {}
    for each in variables:
        name = re.sub(r"\W", "", each.quantity.symbol, flags=re.ASCII) or "x"
        is_taken = name in names.values() or name in ("pi", "exp", "ln", "abs")
        names[each] = f"{name}_{len(names) + 10}" if is_taken else name

    def quantity(variable: Variable) -> answer.Quantity:
        kind, known = variable.quantity, given.get(variable)
        is_known = known is not None and known.looked_up and known.source is None
        return answer.Quantity(
            name=names[variable],
            meaning=variable.name or kind.name,
            of="" if variable.name else variable.owner,
            value=known.measure.value if known else None,
            unit=units.get(variable, str(known.measure.unit if known else kind.unit)),
            origin="known" if is_known else "question",
            range="probability" if kind.at_most == 1 and not kind.unit.dimension else kind.sign,
            symbol=variable.latex,
            is_change=kind.difference,
            usual_unit=str(kind.unit),
        )

    def relation(law: Law) -> answer.Relation:
        own = {name: names[each] for name, each in law.variables.items()}
        equation = " = ".join(as_text(side, own) for side in law.equation.sides)
        return answer.Relation(
            equation=equation, law=law.name, plain_numbers=law.plain_numbers, is_catalogued=True
        )

    return answer.Situation(
        quantities=tuple(map(quantity, variables)),
        relations=tuple(map(relation, laws)),
        goals=tuple(names[goal] for goal in goals),
        assumptions=tuple(assumptions),
        figures=rounding.figures,
        places=rounding.places,
    )
