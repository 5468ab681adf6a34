from collections.abc import Callable
from typing import TypeVar

from solver.answer import Check
from solver.errors import Unsolved
from solver.topics.calculus import problems
from solver.topics.calculus.checks.derivative import (
    check_derivative,
    check_line,
    check_tangent_plane,
    check_taylor_polynomial,
)
from solver.topics.calculus.checks.equation import check_equation
from solver.topics.calculus.checks.facts import check_facts
from solver.topics.calculus.checks.features import check_feature
from solver.topics.calculus.checks.geometry import check_curve, check_polar_area, check_region
from solver.topics.calculus.checks.integral import check_average, check_integral
from solver.topics.calculus.checks.limit import check_joint_limit, check_limit
from solver.topics.calculus.checks.series import check_series
from solver.topics.calculus.methods.curve import find_polar_area, measure_curve
from solver.topics.calculus.methods.derivative import (
    differentiate,
    find_line,
    find_tangent_plane,
    find_taylor_polynomial,
)
from solver.topics.calculus.methods.equation import solve_equation
from solver.topics.calculus.methods.facts import use_facts
from solver.topics.calculus.methods.features import find_feature
from solver.topics.calculus.methods.integral import find_average, integrate
from solver.topics.calculus.methods.limit import find_joint_limit, find_limit
from solver.topics.calculus.methods.region import measure_region
from solver.topics.calculus.methods.series import sum_series
from solver.topics.calculus.reading.reader import read
from solver.topics.topic import Kind, Topic, Worked

P = TypeVar("P", bound=problems.CalculusProblem)


def _kind(method: Callable[[P], Worked], check: Callable[[P, str], list[Check]]) -> Kind[P]:
    """Any formula may turn out to have no real value, or none in school notation."""

    def solve(problem: P) -> Worked:
        try:
            return method(problem)
        except ArithmeticError:
            raise Unsolved("I can read this, but I can't work it out with real numbers.") from None

    def judge(problem: P, answer: str) -> list[Check]:
        try:
            return check(problem, answer)
        except ArithmeticError:
            return []

    return Kind(solve, judge)


CALCULUS = Topic(
    read,
    {
        problems.FindLimit: _kind(find_limit, check_limit),
        problems.FindJointLimit: _kind(find_joint_limit, check_joint_limit),
        problems.SumSeries: _kind(sum_series, check_series),
        problems.Differentiate: _kind(differentiate, check_derivative),
        problems.DifferentiateImplicitly: _kind(differentiate, check_derivative),
        problems.DifferentiateParametric: _kind(differentiate, check_derivative),
        problems.FindLine: _kind(find_line, check_line),
        problems.FindTangentPlane: _kind(find_tangent_plane, check_tangent_plane),
        problems.FindTaylorPolynomial: _kind(find_taylor_polynomial, check_taylor_polynomial),
        problems.Integrate: _kind(integrate, check_integral),
        problems.UseFacts: _kind(use_facts, check_facts),
        problems.FindAverage: _kind(find_average, check_average),
        problems.FindFeature: _kind(find_feature, check_feature),
        problems.MeasureRegion: _kind(measure_region, check_region),
        problems.MeasureCurve: _kind(measure_curve, check_curve),
        problems.FindPolarArea: _kind(find_polar_area, check_polar_area),
        problems.SolveDifferentialEquation: _kind(solve_equation, check_equation),
    },
    warm_up=(
        "differentiate sin(x)/(x^2 + 1)",
        "integrate 1/(x^2 - 1) from 2 to 3",
        "limit of (x^2 - 1)/(x - 1) as x goes to 1",
    ),
)
