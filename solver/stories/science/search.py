"""The one search: from the unknown, back through laws, to what is known."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from solver.errors import Unsolved
from solver.stories.science.laws import Law, Variable
from solver.stories.science.measures import Measure

MOST_LAWS = 12
_MOST_TRIES = 20_000


@dataclass(frozen=True)
class Known:
    """A value from the question or, if `looked_up`, a constant or a value from a table.

    A route must use every value that is not looked up. Where a number could play several roles,
    there is a `Known` for each, all with one `source`, and a route uses just one of them.
    """

    variable: Variable
    measure: Measure
    looked_up: bool = False
    note: str = ""  # where it came from: "from rest", "for copper"
    source: int | None = None

    @property
    def origin(self) -> int | str:
        return self.variable.key if self.source is None else self.source


@dataclass(frozen=True)
class Link:
    law: Law
    finds: Variable


@dataclass(frozen=True)
class Route:
    """Each link needs only the knowns and what the links before it found."""

    knowns: tuple[Known, ...] = ()
    links: tuple[Link, ...] = ()


def find_routes(
    laws: Sequence[Law], knowns: Sequence[Known], unknown: Variable, most_laws: int = MOST_LAWS
) -> list[Route]:
    """Every route to the unknown, shortest first, whether or not it uses all the givens."""
    search = _Search(laws, [known for known in knowns if known.variable != unknown], unknown)
    routes = search.reach(unknown, Route(), frozenset(), most_laws)
    return sorted(routes, key=lambda route: len(route.links))


def usable(laws: Sequence[Law], knowns: Sequence[Known], most_laws: int) -> list[Law]:
    """The laws whose variables can all be found. Sifting once speeds up many searches."""
    depths = _depths(laws, {known.variable.key for known in knowns}, "")
    return [
        law
        for law in laws
        if all(depths.get(v.key, math.inf) <= most_laws for v in law.variables.values())
    ]


def unused(knowns: Sequence[Known], route: Route) -> list[Known]:
    used = {known.origin for known in route.knowns}
    return [known for known in knowns if not known.looked_up and known.origin not in used]


class _Search:
    def __init__(self, laws: Sequence[Law], knowns: Sequence[Known], unknown: Variable) -> None:
        self._knowns: dict[str, list[Known]] = {}
        for known in knowns:
            self._knowns.setdefault(known.variable.key, []).append(known)
        origins = [known.origin for known in knowns]
        # A value that can play only one role is never worked out from the others instead.
        self._settled = {
            known.variable.key
            for known in knowns
            if not known.looked_up and origins.count(known.origin) == 1
        }
        self._depths = _depths(laws, set(self._knowns), unknown.key)
        self._laws: dict[str, list[Law]] = {}
        for law in laws:
            if all(variable.key in self._depths for variable in law.variables.values()):
                for name in law.finds or law.variables:
                    self._laws.setdefault(law.variables[name].key, []).append(law)
        self._tries = 0

    def reach(
        self, goal: Variable, route: Route, waiting: frozenset[str | int], spare: int
    ) -> Iterator[Route]:
        """Extend `route` to `goal` with at most `spare` more laws, and none that is `waiting`."""
        self._tries += 1
        if self._tries > _MOST_TRIES:
            raise Unsolved("There are too many ways to read this question.", understood=0.4)
        key = goal.key
        if any(known.variable.key == key for known in route.knowns) or any(
            link.finds.key == key for link in route.links
        ):
            yield route
            return
        for known in self._knowns.get(key, ()):
            if all(known.origin != other.origin for other in route.knowns):
                yield Route((*route.knowns, known), route.links)
        if not spare or key in self._settled:
            return
        for law in self._laws.get(key, ()):
            needs = [variable for variable in law.variables.values() if variable.key != key]
            if (
                id(law) in waiting
                or any(link.law is law for link in route.links)
                or any(
                    v.key in waiting or self._depths[v.key] >= spare + len(route.links)
                    for v in needs
                )
            ):
                continue
            partial, limit = [route], len(route.links) + spare - 1
            for need in needs:
                partial = [
                    longer
                    for so_far in partial
                    for longer in self.reach(
                        need, so_far, waiting | {key, id(law)}, limit - len(so_far.links)
                    )
                ]
            for so_far in partial:
                yield Route(so_far.knowns, (*so_far.links, Link(law, goal)))


def _depths(laws: Sequence[Law], known: set[str], unknown: str) -> Mapping[str, int]:
    """For each variable that can be found at all, a lower bound on the laws that it takes."""
    depths = dict.fromkeys(known, 0)
    pending = [{variable.key for variable in law.variables.values()} for law in laws]
    for depth in range(1, MOST_LAWS + 1):
        usable = depths.keys() - {unknown}
        missing = [keys - usable for keys in pending]
        found = {key for keys in missing if len(keys) == 1 for key in keys} - depths.keys()
        if not found:
            break
        depths |= dict.fromkeys(found, depth)
    return depths
