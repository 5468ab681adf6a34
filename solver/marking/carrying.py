"""Marks a later part on the student's own figure from an earlier one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from solver import engine
from solver.audit.amounts import Amount, amount
from solver.audit.results import read_result
from solver.errors import NoAnswer
from solver.marking.answers import spelling
from solver.marking.answers.asked import Asked
from solver.marking.answers.comparing import compare
from solver.marking.keys import Key
from solver.marking.text.page import Page, Standing
from solver.marking.text.tidying import tidied
from solver.marking.working.calculating import Calculating
from solver.notation import tree
from solver.stories.science.prose import read_answer
from solver.stories.science.search import Known, Route

_SLACK = 0.01


@dataclass(frozen=True)
class Slip:
    """A wrong answer to an earlier part."""

    key: Key
    given: str


def follows_through(key: Key, given: str, working: str, slips: Sequence[Slip]) -> bool:
    if not slips:
        return False
    return _by_the_laws(key, given, slips) or _by_the_working(key, given, working, slips)


def _by_the_laws(key: Key, given: str, slips: Sequence[Slip]) -> bool:
    """Solve the part again, with the student's figure in place of the true one."""
    if not (problem := key.laws):
        return False
    route = problem.route
    for slip in slips:
        earlier, measure = slip.key.laws, read_answer(tidied(slip.given))
        if not (earlier and measure) or earlier.unknown == problem.unknown:
            continue
        measure = measure if measure.unit else replace(measure, unit=earlier.answer_unit)
        knowns = [known for known in route.knowns if known.variable != earlier.unknown]
        links = [link for link in route.links if link.finds != earlier.unknown]
        route = Route((*knowns, Known(earlier.unknown, measure)), tuple(links))
    try:
        answer = engine.draft_problem(replace(problem, route=route)).answer.latex
    except NoAnswer:
        return False
    return bool(compare(given, answer, Asked(slack=_SLACK)).right)


def _by_the_working(key: Key, given: str, working: str, slips: Sequence[Slip]) -> bool:
    """Run the student's own sums again, with the true figure in place of theirs."""
    page = Page(working, measures=True)
    judge = Calculating(Key(key.question), page)
    if any(finding.standing is Standing.WRONG for finding in judge.judge()):
        return False
    pairs = [(_number(slip.given), _number(slip.key.answer)) for slip in slips]
    true = {theirs: ours for theirs, ours in pairs if theirs is not None and ours is not None}
    for each in judge.calculations:
        known: dict[tree.Node, Amount] = {
            part: Amount(ours, ours, None)
            for part in tree.walk(each.side)
            for theirs, ours in true.items()
            if isinstance(part, tree.Number) and math.isclose(part.value, theirs, rel_tol=_SLACK)
        }
        if known and (mended := amount(each.side, page.units | known)):
            true.setdefault(each.value.written, mended.written)
    mine, right = _number(given), _number(key.answer)
    return (
        mine is not None
        and right is not None
        and any(
            math.isclose(mine, theirs, rel_tol=_SLACK) and math.isclose(right, ours, rel_tol=_SLACK)
            for theirs, ours in list(true.items())[len(pairs) :]
        )
    )


def _number(answer: str) -> float | None:
    return read_result(spelling.as_latex(tidied(answer), measures=True)).value
