"""What an answer asserts, and the points at which to test it."""

import random
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from solver.answer import Check
from solver.errors import Unsolved
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.tree import Node, Symbol
from solver.topics.calculus import sampling
from solver.topics.calculus.problems import CalculusProblem, Values
from solver.topics.calculus.sampling import Point, Value, mp

Measure = Callable[[Point], Value | None]

_NAMES = (Symbol, tree.Call, tree.Derivative, tree.Integral, tree.Limit, tree.Summation)
_UNFINISHED = (tree.Derivative, tree.Integral, tree.Limit, tree.Summation)
_APPROXIMATELY = re.compile(r"\\approx|≈")
_NO_VALUE = re.compile(r"(\\text\{)?(does not exist|dne|diverge(s|nt)|undefined|no limit)\}?")
_POINTS_WANTED, _POINTS_NEEDED, _POINTS_TRIED = 10, 4, 120
_FEWEST_FIGURES = 3


@dataclass(frozen=True)
class Claim:
    node: Node
    slack: float = 0.0  # half a unit in the last place of a rounded decimal


def denies_a_value(answer: str) -> bool:
    return bool(_NO_VALUE.fullmatch(answer.strip(" .$").lower()))


def claims(problem: CalculusProblem, answer: str) -> list[Claim]:
    """Each formula in `A = π/2 ≈ 1.571`. Raises `Unsolved` if the work is not finished."""
    found = []
    for index, text in enumerate(_APPROXIMATELY.split(answer)):
        if not text.strip():
            continue
        node = parse(text).node
        match node:
            case tree.Relation(_, _, "=") | tree.Chain(_, ("=", "=")):
                head, *rest = node.children()
                parts = rest if isinstance(head, _NAMES) else [head, *rest]
            case _:
                is_name = isinstance(node, _NAMES) and text != answer
                parts = [] if is_name else [node]
        found += [Claim(part, _slack(problem, part, rounded=index > 0)) for part in parts]
    if not found or not all(is_finished(claim.node) for claim in found):
        raise Unsolved("That is not a final answer.")
    return found


def is_finished(node: Node) -> bool:
    return not any(isinstance(part, _UNFINISHED) for part in tree.walk(node))


def _slack(problem: CalculusProblem, node: Node, rounded: bool) -> float:
    number = node.operand if isinstance(node, tree.Negative) else node
    if not isinstance(number, tree.Number):
        return 0
    if asked := problem.rounding:
        leading = len(str(int(number.value * 10**number.places))) - number.places
        places = asked.digits - leading * asked.significant
        return 0.500001 * 10.0 ** -(max(places, number.places) if number.places else places)
    enough = number.value * 10**number.places >= 10 ** (_FEWEST_FIGURES - 1)
    return 0.500001 * 10.0**-number.places if rounded and enough else 0


def points(letters: Collection[Symbol], positive: Collection[Symbol] = ()) -> Iterator[Point]:
    """Small and large values, with the signs of the first three letters in every combination."""
    names = sorted(letter.name for letter in letters)
    kept = {letter.name for letter in positive}
    chance = random.Random(0)
    for index in range(_POINTS_TRIED if names else 1):
        scale = (1, 3, 0.4, 9, 2, 30, 5)[index % (7 if index > 20 else 5)]
        signs = (1 if n in kept or not index >> i % 3 & 1 else -1 for i, n in enumerate(names))
        sizes = (mp.mpf(sign * scale * chance.uniform(0.2, 1)) for sign in signs)
        yield dict(zip(names, sizes, strict=True))


def fixed(values: Values) -> dict[str, Value]:
    return {letter.name: sampling.number(value, precise=True) for letter, value in values}


def agree(
    truth: Measure,
    claimed: Measure,
    where: Iterator[Point],
    tolerance: float = 1e-18,
    slack: float = 0,
    wanted: int = _POINTS_WANTED,
) -> bool | None:
    """None if too few points have a true value, or the claim has a value at only some of them."""
    agreed = missing = tried = 0
    for point in where:
        tried += 1
        if (true := truth(point)) is None:
            continue
        if (value := claimed(point)) is None:
            missing += 1
        elif abs(true - value) > tolerance * (abs(true) + 1e-3) + slack:
            return False
        elif (agreed := agreed + 1) == wanted:
            break
    if missing:
        return None if agreed else False
    return True if agreed >= min(_POINTS_NEEDED, wanted, tried or 1) else None


def matches(
    problem: CalculusProblem,
    answer: str,
    truth: Measure,
    letters: Collection[Symbol] = (),
    tolerance: float = 1e-18,
    wanted: int = _POINTS_WANTED,
) -> bool | None:
    """Whether the answer is `truth`, which is a function of `letters`."""
    outcomes = set()
    for claim in claims(problem, answer):
        if not tree.symbols(claim.node) <= set(letters):
            return False
        claimed = sampling.function(claim.node, precise=True)
        where = points(letters, problem.constants)
        outcomes.add(agree(truth, claimed, where, tolerance, claim.slack, wanted))
    return False if False in outcomes else None if None in outcomes else True


def report(name: str, passed: bool | None, method: str) -> list[Check]:
    """`method` is the subject of a sentence, such as "Numerical integration"."""
    if passed is None:
        return []
    return [
        Check(name=name, passed=passed, detail=f"{method} {'agrees' if passed else 'disagrees'}.")
    ]
