"""The graph that goes with a problem of motion: a trajectory, or speed against time."""

import math

from solver.answer import Curve, Graph
from solver.stories.science.calculation import calculate
from solver.stories.science.problem import LawProblem

_AT_AN_ANGLE = {"range", "projectile_height", "flight_time"}
_LEVEL = {"horizontal_fall"}
_UNIFORM = {"speed_and_time", "distance_and_time", "speed_and_distance", "distance_from_speeds"}
_FALLING = {"falling_speed", "falling_distance", "falling_speed_and_height"}
_EVERYDAY = (1e-3, 1e6)  # sizes that are written well without a power of ten


def motion_graph(problem: LawProblem) -> Graph | None:
    laws = {link.law.key for link in problem.route.links}
    if laws.isdisjoint(_AT_AN_ANGLE | _LEVEL | _UNIFORM | _FALLING):
        return None
    values = {variable.key: value for variable, value in calculate(problem.route).items()}
    if any(value and not _EVERYDAY[0] < abs(value) < _EVERYDAY[1] for value in values.values()):
        return None
    match values:
        case {"initial_speed": u, "angle": angle, "gravity": g} if laws & _AT_AN_ANGLE:
            rise = u * math.sin(angle)
            return _trajectory(u * math.cos(angle), rise, 0, g, 2 * rise / g)
        case {"initial_speed": u, "height": h, "gravity": g, "time": t} if laws & _LEVEL:
            return _trajectory(u, 0, h, g, t)
        case {"initial_speed": u, "speed": v, "time": t} if laws & (_UNIFORM | _FALLING):
            return _speed_against_time(u, v, t)
        case {"initial_speed": u, "acceleration": a, "time": t} if laws & _UNIFORM:
            return _speed_against_time(u, u + a * t, t)
        case {"initial_speed": u, "gravity": g, "time": t} if laws & _FALLING:
            return _speed_against_time(u, u + g * t, t)
    return None


def _trajectory(across: float, up: float, height: float, g: float, time: float) -> Graph | None:
    if time <= 0 or across < _EVERYDAY[0]:
        return None
    top = height + up**2 / (2 * g)
    return Graph(
        description=f"The path is a parabola, {top:.3g} m high and {across * time:.3g} m long.",
        curves=(Curve(x=f"{across:f} t", y=f"{height:f} + {up:f} t - {g / 2:f} t^2"),),
        variable="t",
        start=0,
        end=time,
        x_label="distance (m)",
        y_label="height (m)",
    )


def _speed_against_time(first: float, last: float, time: float) -> Graph | None:
    if time <= 0 or min(first, last) < 0:
        return None
    return Graph(
        description=f"Speed goes steadily from {first:.3g} m/s to {last:.3g} m/s in {time:.3g} s. "
        "The shaded area is the distance.",
        curves=(Curve(y=f"{first:f} + ({(last - first) / time:f}) t"),),
        variable="t",
        start=0,
        end=time,
        x_label="time (s)",
        y_label="speed (m/s)",
        shaded=(0, time),
    )
