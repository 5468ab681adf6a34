"""From a formula to its percentages, and from percentages or masses to a formula."""

from collections.abc import Mapping

from solver.answer import FinalAnswer, Step
from solver.errors import Unsolved
from solver.stories.chemistry.problems import FindFormula, PercentComposition
from solver.stories.chemistry.species.formulas import Formula, formula_text, known
from solver.stories.science.measures import Measure, Rounding, rounded, shortened
from solver.stories.science.unit_grammar import unit
from solver.stories.science.units import NO_UNIT
from solver.topics.topic import Worked

_MOST_MULTIPLE = 8
_NEARLY_WHOLE = 0.1


def percent_composition(problem: PercentComposition) -> Worked:
    formula, masses = problem.formula, problem.masses
    total = _shown(masses.of(formula), 5)
    terms = {symbol: f"{count}({masses[symbol]:g})" for symbol, count in formula.atoms.items()}
    rounding = Rounding(places=2) if problem.rounding == Rounding() else problem.rounding
    shares = {s: rounded(100 * masses.share(s, formula), unit("%"), rounding).latex for s in terms}
    steps = (
        Step(
            rule="molar_mass",
            text="Add the atomic masses to find the molar mass.",
            latex=rf"M = {' + '.join(terms.values())} = {total}\ \text{{g}}/\text{{mol}}",
            hint="Start with the mass of one mole of the compound.",
        ),
        Step(
            rule="percent_composition",
            text="Divide the mass of each element in one mole by the molar mass.",
            latex=_each(
                {s: rf"\frac{{{term}}}{{{total}}} \times 100\%" for s, term in terms.items()}
            ),
            hint="What share of that mass is each element?",
        ),
        Step(
            rule="calculate",
            text="Work them out.",
            latex=_each(shares),
            hint="They should add up to 100%.",
        ),
    )
    return Worked(FinalAnswer(latex=_each(shares)), steps, ("percent composition",))


def find_formula(problem: FindFormula) -> Worked:
    moles = {symbol: _moles(share, problem.masses[symbol]) for symbol, share in problem.shares}
    ratios = {symbol: amount / min(moles.values()) for symbol, amount in moles.items()}
    multiple = next(
        (m for m in range(1, _MOST_MULTIPLE + 1) if all(_is_whole(m * r) for r in ratios.values())),
        None,
    )
    if multiple is None:
        raise Unsolved("These amounts are not in a ratio of small whole numbers. Check them.")
    counts = {symbol: round(multiple * ratio) for symbol, ratio in ratios.items()}
    empirical = _formula(counts, 1)
    steps = [
        *_from_combustion(problem),
        *_to_moles(problem, moles),
        Step(
            rule="divide_by_smallest",
            text="Divide each amount by the smallest.",
            latex=_each({symbol: _shown(ratio, 3) for symbol, ratio in ratios.items()}),
            hint="A formula is a ratio of moles. How can you make the smallest one 1?",
        ),
        Step(
            rule="whole_number_ratio",
            text=("Round" if multiple == 1 else f"Multiply by {multiple} and round")
            + " to whole numbers: these are the subscripts of the empirical formula.",
            latex=empirical.latex,
            hint="Atoms come in whole numbers. Are the ratios close to whole, or to a fraction?",
        ),
    ]
    if problem.molar_mass:
        steps += _to_molecular(problem, empirical, 1000 * problem.molar_mass.si)
    return Worked(FinalAnswer(latex=steps[-1].latex), tuple(steps), ("empirical formula",))


def _moles(share: Measure, atomic_mass: float) -> float:
    if share.unit.dimension == unit("mol").dimension:
        return share.si
    return (share.value if share.unit == unit("%") else 1000 * share.si) / atomic_mass


def _from_combustion(problem: FindFormula) -> list[Step]:
    text = (
        r"All the carbon is in the $\mathrm{CO_{2}}$, and all the hydrogen in the water: multiply "
        "each mass by that element's share of it. Any mass that is left of the sample is oxygen."
    )
    masses = _each({symbol: share.latex for symbol, share in problem.shares})
    hint = "Where has each element of the sample gone?"
    step = Step(rule="masses_from_combustion", text=text, latex=masses, hint=hint)
    return [step] if problem.burnt else []


def _to_moles(problem: FindFormula, moles: Mapping[str, float]) -> list[Step]:
    written, masses = problem.shares[0][1].unit, problem.masses
    if written.dimension == unit("mol").dimension:
        return []
    start = "Take 100 g, so that each percentage is a mass. " if written == unit("%") else ""
    lines = {
        symbol: f"{_over(amount * masses[symbol], masses[symbol])} = {_shown(amount, 4)}"
        for symbol, amount in moles.items()
    }
    text = f"{start}Divide each mass by the element's atomic mass, to get moles."
    hint = "A formula counts atoms, not grams. How do you get from one to the other?"
    return [Step(rule="moles_from_mass", text=text, latex=_each(lines), hint=hint)]


def _to_molecular(problem: FindFormula, empirical: Formula, molar_mass: float) -> list[Step]:
    units = molar_mass / problem.masses.of(empirical)
    if round(units) < 1 or abs(units - round(units)) > min(0.05 * units, 0.3):
        raise Unsolved(
            "The molar mass is not a whole multiple of the empirical formula's. Check it."
        )
    return [
        Step(
            rule="count_empirical_units",
            text="Divide the molar mass by the mass of the empirical formula.",
            latex=rf"{_over(molar_mass, problem.masses.of(empirical))} \approx {round(units)}",
            hint="How many times does the empirical formula fit into the molecule?",
        ),
        Step(
            rule="molecular_formula",
            text=f"Multiply each subscript by {round(units)}.",
            latex=_formula(empirical.atoms, round(units)).latex,
            hint="Scale the whole formula by that number.",
        ),
    ]


def _formula(counts: Mapping[str, int], times: int) -> Formula:
    if max(counts.values()) * times > 9999:
        raise Unsolved("These amounts are not in a ratio of small whole numbers. Check them.")
    return known(formula_text({symbol: count * times for symbol, count in counts.items()}))


def _is_whole(number: float) -> bool:
    return abs(number - round(number)) <= _NEARLY_WHOLE


def _shown(value: float, figures: int) -> str:
    return shortened(value, NO_UNIT, figures).latex


def _over(top: float, bottom: float) -> str:
    return rf"\frac{{{_shown(top, 5)}}}{{{_shown(bottom, 5)}}}"


def _each(lines: Mapping[str, str]) -> str:
    return r",\quad ".join(rf"\mathrm{{{symbol}}}: {line}" for symbol, line in lines.items())
