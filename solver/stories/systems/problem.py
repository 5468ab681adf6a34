"""Relations with several unknowns, and the order in which they can be solved."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from solver.answer import Situation
from solver.errors import Unsolved
from solver.stories.science.laws import Law, Variable
from solver.stories.science.measures import Rounding
from solver.stories.science.problem import describe, describe_knowns, listed
from solver.stories.science.search import Known
from solver.stories.systems.units import WrittenUnit
from solver.topics.problem import Problem

_MOST_TOGETHER = 4


@dataclass(frozen=True)
class Block:
    """As many relations as unknowns, none of which can be found before the others."""

    laws: tuple[Law, ...]
    unknowns: tuple[Variable, ...]


@dataclass(frozen=True)
class System(Problem):
    """The working has each variable in its quantity's unit, and the answer as it is `written`."""

    source: Situation = field(compare=False)
    knowns: tuple[Known, ...]
    blocks: tuple[Block, ...]
    others: tuple[Block, ...]  # they lead to no goal, and must be possible all the same
    spare: tuple[Law, ...]  # they find nothing new, and must hold too
    goals: tuple[Variable, ...]
    written: Mapping[Variable, WrittenUnit] = field(hash=False)
    whole: frozenset[Variable]
    rounding: Rounding
    is_bare: bool  # no given has a unit, so the sums are exact and a goal's unit is only a label

    @property
    def laws(self) -> list[Law]:
        return [law for block in self.blocks for law in block.laws]

    @property
    def used(self) -> list[Known]:
        """The knowns that the goals depend on."""
        used = {each for law in self.laws for each in law.variables.values()}
        return [known for known in self.knowns if known.variable in used]

    def statement(self) -> str:
        goals = " ".join(
            filter(None, [listed([*map(describe, self.goals)]), self.rounding.describe()])
        )
        givens = f", given {describe_knowns(self.used)}" if self.used else ""
        using = "; ".join(f"${law.latex}$" for law in self.laws)
        return " ".join([f"Find {goals}{givens}.", f"Using: {using}.", *self.source.assumptions])

    def situation(self) -> Situation:
        return self.source


def in_order(
    laws: Sequence[Law], known: set[Variable], goals: Sequence[Variable]
) -> tuple[list[Block], list[Law]]:
    """Every block that can be solved, and the relations that have nothing left to find."""
    waiting, found, blocks = list(laws), set(known), []
    while block := next(_blocks(waiting, found), None):
        blocks.append(block)
        found |= set(block.unknowns)
        waiting = [law for law in waiting if all(law is not used for used in block.laws)]
    if missing := [goal for goal in goals if goal not in found]:
        reason = f"I can't find the {missing[0].words} from what is given."
        raise Unsolved(reason, understood=0.7)
    return blocks, [law for law in waiting if found >= set(law.variables.values())]


def leading_to(goals: Iterable[Variable], blocks: Sequence[Block]) -> list[Block]:
    needed = set(goals)
    for block in reversed(blocks):
        if needed.intersection(block.unknowns):
            needed |= {each for law in block.laws for each in law.variables.values()}
    return [block for block in blocks if needed.intersection(block.unknowns)]


def _blocks(laws: Sequence[Law], found: set[Variable]) -> Iterator[Block]:
    """Smallest first."""
    lacking = [(law, [v for v in law.variables.values() if v not in found]) for law in laws]
    for size in range(1, _MOST_TOGETHER + 1):
        for some in combinations([each for each in lacking if 0 < len(each[1]) <= size], size):
            unknowns = dict.fromkeys(each for _, its_own in some for each in its_own)
            if len(unknowns) == size:
                yield Block(tuple(law for law, _ in some), tuple(unknowns))
