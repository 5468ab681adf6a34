"""Rate laws, half-lives, and the effect of temperature."""

from itertools import pairwise

from solver.stories.chemistry.catalogue import QUANTITIES
from solver.stories.chemistry.parsing.story import ChemistryStory, Fact
from solver.stories.chemistry.plan import Misfit, Plan
from solver.stories.chemistry.scenes.states import put_change, sort_states
from solver.stories.chemistry.species.formulas import Formula
from solver.topics.problem import Problem

_ORDERS = ("order_0", "order_1", "order_2")
_CONSTANTS = ("rate_constant_0", "rate_constant_1", "rate_constant_2")
_GONE = ("react", "reacted", "consumed", "used up", "complete", "completed", "used")
_CUES = ("react", "decompose", "decay", "nuclide", "arrhenius", "fall", "change", "produce")


def two_temperatures(story: ChemistryStory) -> Problem | None:
    energies = story.of_kind("activation_energy", "vaporisation_enthalpy")
    if len(story.of_kind("temperature")) != 2 or len(energies) != 1:
        return None
    plan = Plan(story, *_CUES, *_ORDERS, "rise")
    given = [fact.kind for fact in story.givens if fact.kind in _CONSTANTS]
    kinds = dict.fromkeys(_CONSTANTS, given[0]) if given else {"vapour_pressure": "pressure"}
    constants = [*energies, *story.of_kind("gas_constant")]
    changing = [f.as_kind(kinds.get(f.kind, f.kind)) for f in story.facts if f not in constants]
    # Each value is told with its own temperature, so the order of the telling pairs them.
    changing.sort(key=lambda fact: fact.place)
    if len(changing) != 4 or changing[0].kind == changing[1].kind:
        states, settled = sort_states(changing)
        if not settled:
            raise Misfit("I can't tell which value goes with which temperature.")
    else:
        states = dict(zip(changing, ("before", "before", "after", "after"), strict=True))
    for fact, state in states.items():
        plan.put(fact, state)
    for fact in constants:
        plan.put(fact)
    plan.use("two_temperatures")
    return plan.pose()


def kinetics(story: ChemistryStory) -> Problem | None:
    if not story.of_kind(*_CONSTANTS, "half_life") or (
        story.of_kind("rate") and len({f.owner for f in story.of_kind("concentration")}) > 1
    ):
        return None
    plan = Plan(story, *_CUES, *_ORDERS, "remain")
    order = _order(story)
    amounts = story.of_kind("concentration", "mass")
    followed = {fact.owner for fact in amounts if isinstance(fact.owner, Formula)}
    products = {term.formula for reaction in story.reactions for term in reaction.products}
    if len(followed) > 1 or followed & products or "produce" in story.unknown.marks:
        raise Misfit("I can only follow one reactant over time.")
    gone = _gone(story, amounts)
    for fact in story.facts:
        if fact.kind in ("mass_fraction", "fraction_left"):
            plan.put(fact, "", _left_or_gone(story, fact))
        elif fact == gone:
            put_change(plan, fact, falls=True)
        elif gone and fact in amounts:
            plan.put(fact, "before")
        elif fact in amounts:
            is_idle = order == 1 and len(amounts) == 1 and not story.of_kind("rate")
            plan.put(fact, _when(story, fact, amounts), needed=not is_idle)
        else:
            plan.offer(fact, "", _CONSTANTS[order] if fact.kind in _CONSTANTS else "")
    plan.use(_ORDERS[order])
    return plan.pose()


def _gone(story: ChemistryStory, amounts: list[Fact]) -> Fact | None:
    """The amount that has decayed or reacted, when the other is the one at the start."""
    if "total" in story.unknown.marks or story.has("product"):
        raise Misfit("I can only follow one reactant over time.")
    gone = [fact for fact in amounts if {"by", "fall"} <= fact.marks or _has_gone(story, fact)]
    if story.unknown in gone:  # "What mass of 80 g has decayed" has one verb for both.
        gone = [f for f in gone if f == story.unknown or story.clause(f) != story.asking]
    others = [fact for fact in amounts if fact not in gone]
    if gone and ((len(gone), len(others)) != (1, 1) or "remain" in others[0].marks):
        raise Misfit("I need the amount at the start, and what is left or what has gone.")
    return next(iter(gone), None)


def _has_gone(story: ChemistryStory, fact: Fact) -> bool:
    """ "20 g has decayed", as opposed to "80 g decays for a week" and "decays to 20 g"."""
    clause = story.clause(fact)
    rest = clause.tokens[fact.place - clause.start :]
    goes_on = any(
        verb.means("decay", "decompose", "react")
        and word.text in ("for", "with", "to", "by", "until", "from")
        for verb, word in pairwise(rest)
    )
    goes = "goes" in fact.marks or (not fact.measure and clause.says("using"))
    return goes and not goes_on and not fact.marks & {"to", "from", "remain"}


def _left_or_gone(story: ChemistryStory, fraction: Fact) -> str:
    clause = story.clause(fraction)
    following = clause.tokens[fraction.place - clause.start :]
    is_gone = "by" in fraction.marks or any(
        (token.means("decay", "decompose") and token.text != "radioactive") or token.text in _GONE
        for token in following
    )
    is_left = clause.says("remain") or "to" in fraction.marks
    if is_gone == is_left and not (is_left and "to" in fraction.marks):
        raise Misfit("I can't tell whether that percentage is what is left or what has gone.")
    return "fraction_left" if is_left else "fraction_gone"


def rate_law(story: ChemistryStory) -> Problem | None:
    if not story.of_kind("rate") or not (orders := _orders_told(story)):
        return None
    plan = Plan(story, "rate_law", "react", "decompose", *_ORDERS)
    constant = f"rate_constant_{sum(orders.values())}"
    if constant not in QUANTITIES:
        raise Misfit("I can only use a rate law up to the third order.")
    for fact in story.facts:
        if fact.kind == "concentration":
            plan.put(fact, fact.owner or ("" if len(orders) > 1 else next(iter(orders))))
        else:
            plan.offer(fact, "", constant if fact.kind.startswith("rate_constant") else "")
    is_of_a_substance = any(fact.formula for fact in story.of_kind("rate"))
    if is_of_a_substance and any(term.coefficient != 1 for term in story.terms):
        plan.guesses.append("I took that rate to be the one in the rate law.")
    powers = " ".join(
        plan.letter("concentration", s) + f"^{n}" * (n > 1) for s, n in orders.items()
    )
    told = " ".join(f"[{reactant.latex}]^{{{order}}}" for reactant, order in orders.items())
    plan.notes.append(f"The rate law is $r = k {told}$.")
    equation = f"{plan.letter('rate')} = {plan.letter(constant)} {powers}"
    plan.write("The rate law", equation, "kinetics")
    return plan.pose()


def _orders_told(story: ChemistryStory) -> dict[Formula, int]:
    """From a rate law, or from "first order in A and B"."""
    orders: dict[Formula, int] = {}
    order = None
    for token in story.tokens:
        orders |= dict(token.orders)
        if token.means(*_ORDERS):
            order = _ORDERS.index(token.meanings[0])
        elif order and token.formula:
            orders[token.formula] = order
        elif not (token.means("in", "and") or token.text.startswith("with respect to")):
            order = None
    return orders


def _order(story: ChemistryStory) -> int:
    orders = {order for order, cue in enumerate(_ORDERS) if story.says(cue)}
    orders |= {_CONSTANTS.index(fact.kind) for fact in story.givens if fact.kind in _CONSTANTS}
    if story.says("decay", "nuclide"):
        orders.add(1)
    if len(orders) != 1:
        raise Misfit("I can't tell the order of this reaction.")
    return orders.pop()


def _when(story: ChemistryStory, fact: Fact, amounts: list[Fact]) -> str:
    if len(amounts) == 1:
        return "before"
    first, second = amounts[:2]
    if not second.measure and 0 < first.place - second.place <= 3 and "remain" in first.marks:
        return "before" if fact == first else "after"  # "What mass of an 80 g sample remains?"
    if second.measure:
        earlier = max(first, second, key=lambda amount: amount.value)
    else:
        earlier = second if "before" in second.marks or first.marks & {"remain", "after"} else first
    return "before" if fact == earlier else "after"
