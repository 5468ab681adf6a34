"""The unit for an answer when the question names none: km and hours give km/h."""

from dataclasses import replace

from solver.stories.science.search import Route
from solver.stories.science.units import Part, Unit

_FOLLOW_THE_GIVENS = {"speed", "average_speed", "density", "distance", "time", "volume", "mass"}
_FOLLOW_THE_GIVENS |= {"temperature", "temperature_rise", "initial_temperature", "pressure"}
_BY_LENGTH = {"focal_length", "image_distance", "object_distance", "image_height", "extension"}
_DECAYING = {"sample", "initial_sample", "half_life", "activity", "initial_activity"}


def suited_unit(route: Route) -> Unit | None:
    """None where the quantity's own unit suits."""
    quantity = route.links[-1].finds.quantity
    if quantity.key not in _FOLLOW_THE_GIVENS | _BY_LENGTH | _DECAYING:
        return None
    units = [known.measure.unit for known in route.knowns if not known.looked_up]
    alike = [unit for unit in units if unit.dimension == quantity.unit.dimension]
    suited = alike[0] if alike else _built_from(units, quantity.unit)
    return None if suited == quantity.unit else suited


def _built_from(units: list[Unit], own: Unit) -> Unit:
    """`own` with each part replaced by the givens' unit for it, if they agree on them all."""
    parts = []
    for part in own.parts:
        offered = {_plain(p) for unit in units for p in unit.parts if _same_kind(p, part)}
        if len(offered) != 1:
            return own
        parts.append(replace(offered.pop(), power=part.power))
    built = Unit(tuple(parts))
    return own if len(parts) > 1 and str(built).endswith(("/min", "/ms", "/μs")) else built


def _plain(part: Part) -> Part:
    return replace(part, power=1)


def _same_kind(first: Part, second: Part) -> bool:
    return Unit((_plain(first),)).dimension == Unit((_plain(second),)).dimension
