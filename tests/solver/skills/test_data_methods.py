"""Methods of ratio, probability and statistics, on givens that no generator draws."""

from fractions import Fraction

import pytest

from solver.topics.school import method
from solver.topics.school.functions import probability, statistics
from solver.topics.school.problems import SchoolProblem


def worked(name, **givens):
    problem = SchoolProblem(name, givens)
    solution = method.solve(problem)
    assert method.check(problem, solution.value)
    return solution


@pytest.mark.parametrize(
    ("total", "unit", "parts", "asked", "expected"),
    [
        (120, "£", [3, 5], [0, 1], "£45 and £75"),
        (100, "£", [1, 2], [0], "£33.33"),
        (45, "kg", [2, 3, 5], [1], "13.5 kg"),
        (60, "", [1, 2, 3], [0, 1, 2], "10, 20 and 30"),
    ],
)
def test_any_amount_is_shared_in_three_lines(total, unit, parts, asked, expected):
    solution = worked("share_in_ratio", total=total, unit=unit, parts=parts, asked=asked)
    assert (solution.answer.plain, len(solution.steps)) == (expected, 3)


def test_the_cost_of_one_is_not_rounded_on_the_way():
    solution = worked("unitary_method", count=3, total=10, unit="£", wanted=6)
    assert solution.steps[0].latex.endswith(r"3.3333\ldots")
    assert solution.answer.plain == "£20"


def test_cases_are_counted():
    assert probability.chance_by_listing_picks([3, 2], [[0, 0]]) == Fraction(3, 10)
    assert probability.chance_by_branching(4, Fraction(1, 2), [2]) == Fraction(3, 8)
    assert probability.count_by_listing([5, 5], may_repeat=False, is_ordered=False) == 10


def test_the_normal_area_agrees_with_tables():
    assert probability.normal_area(100, 15, 85, 115) == pytest.approx(0.682689, abs=1e-6)


def test_grouped_data_is_read_both_ways():
    edges, frequencies = [0, 10, 30], [4, 8]
    assert statistics.grouped_count_below(edges, frequencies, 15) == 6
    assert statistics.cumulative_reading(edges, frequencies, 6) == 15
