from contextlib import suppress

from solver.errors import Unsolved
from solver.stories.plain import bodies, goals, purchases, spending, stages
from solver.stories.plain.marking import not_plain
from solver.stories.science.hedges import require_no_hedge
from solver.stories.systems.checks import check_system
from solver.stories.systems.problem import System
from solver.stories.systems.working import work
from solver.topics.problem import Context, Problem
from solver.topics.topic import Kind, Topic


def read(question: str, context: Context) -> Problem:
    for reader in (stages.read, bodies.read, purchases.read, spending.read, goals.read):
        with suppress(Unsolved):
            system = reader(question, context)
            require_no_hedge(question)
            return system
    raise not_plain()


PLAIN = Topic(read, {System: Kind(work, check_system)})
