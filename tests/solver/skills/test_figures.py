"""Figures are true to their numbers, write only their labels, and keep those clear."""

import cmath
import math
import re
import tomllib
from itertools import combinations, pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest

from solver.skills.figures import KINDS, draw
from solver.skills.figures.geometry import Box
from solver.skills.figures.labels import measure

MANUAL = (Path(__file__).parents[3] / "docs/solver/figures.md").read_text("utf-8")
EXAMPLES = [tomllib.loads(f"f = {spec}")["f"] for spec in re.findall(r"`(\{ kind.*\})`", MANUAL)]
AWKWARD = tomllib.loads(Path(__file__).with_name("awkward_figures.toml").read_text("utf-8"))
each_figure = pytest.mark.parametrize(
    "spec", EXAMPLES + AWKWARD["figures"], ids=lambda spec: spec["kind"]
)


def drawn(**spec):
    return ElementTree.fromstring(draw(spec))


def words(svg):
    return sorted(text.text for text in svg.findall(".//{*}text"))


def strokes(svg):
    """Each line but the grid's, as its points."""
    paths = [p.get("d") for p in svg.findall("{*}g/{*}path") if p.get("stroke") != "none"]
    return [[complex(*map(float, xy.split(","))) for xy in d[1:].split()] for d in paths]


def sides(outline):
    return [abs(b - a) for a, b in pairwise(outline)]


def angles(outline):
    corners = outline[:-1]
    return [
        abs(math.degrees(cmath.phase((corners[i - 1] - corner) / (outline[i + 1] - corner))))
        for i, corner in enumerate(corners)
    ]


def test_the_manual_shows_every_kind_and_names_every_field():
    assert [spec["kind"] for spec in EXAMPLES] == list(KINDS)
    fields = {field for kind in KINDS.values() for field in kind.model_fields}
    assert [field for field in fields if f"`{field}" not in MANUAL] == []


@each_figure
def test_labels_are_clear_of_lines_and_each_other_and_fit_a_phone(spec):
    svg = drawn(**spec)
    left, top, width, height = map(float, svg.get("viewBox").split())
    boxes = []
    for text in svg.findall(".//{*}text"):
        font = float(text.get("font-size"))
        centre = complex(float(text.get("x")), float(text.get("y")) - 0.35 * font)
        boxes.append(Box.at(centre, measure(text.text, font) - (2 + 2j)))
        assert font * min(1, 320 / width) >= 11
    segments = [segment for line in strokes(svg) for segment in pairwise(line)]
    assert not [box for box in boxes if any(box.clip(*segment) for segment in segments)]
    assert not [pair for pair in combinations(boxes, 2) if pair[0].overlaps(pair[1])]
    view = Box(left, top, left + width, top + height)
    assert all(view.clip(corner, corner) for box in boxes for corner in box.corners)


@each_figure
def test_a_figure_can_stand_inline_in_any_theme(spec):
    svg = drawn(**spec)
    assert svg.get("role") == "img"
    assert svg.find("{*}title").text
    for element in svg.iter():
        assert not element.tag.endswith(("style", "script"))
        assert not {"style", "id", "class"} & set(element.attrib)
        assert element.get("stroke") in (None, "none", "currentColor")
        if element.get("fill", "").startswith("#"):
            assert float(element.get("fill-opacity")) < 0.5


@pytest.mark.parametrize(
    "given",
    [
        {"sides": [8, 7, 5]},
        {"angles": [60, 38.21]},
        {"sides": [8, 0, 5], "angles": [60]},
        {"sides": [0, 7, 5], "angles": [60]},
        {"sides": [8, 7], "angles": [0, 0, 81.79]},
    ],
)
def test_a_triangle_is_the_same_however_it_is_given(given):
    lengths = sides(strokes(drawn(kind="triangle", **given))[0])
    assert [8 * length / lengths[0] for length in lengths] == pytest.approx([8, 7, 5], abs=0.02)


def test_a_polygon_has_the_angles_given():
    given = [70, 140, 95, 125, 110]
    assert angles(strokes(drawn(kind="polygon", angles=given))[0]) == pytest.approx(given, abs=0.3)


def test_similar_shapes_are_to_one_scale():
    small, large = strokes(drawn(kind="similar", sides=[4, 3, 2], scale=2.5))
    assert sides(large) == pytest.approx([2.5 * side for side in sides(small)], abs=0.4)


def test_a_bearing_turns_clockwise_from_north():
    start, end = strokes(drawn(kind="bearings", legs=[[110, 5]]))[-1]
    assert math.degrees(cmath.phase(end - start)) + 90 == pytest.approx(110, abs=0.1)


def test_a_size_without_a_label_is_written_nowhere():
    svg = drawn(kind="triangle", sides=[12, 5, 13], labels=["12 cm", "", "x"])
    assert words(svg) == ["12 cm", "x"]
    assert re.findall(r"\d+", svg.find("{*}title").text) == ["12"]


def test_a_point_to_read_off_is_described_by_counting():
    svg = drawn(kind="number_line", start=2, end=3, step=0.1, numbers=[2, 3], points=[[2.7, "A"]])
    assert "A points to 7 steps after 2." in svg.find("{*}title").text
    assert words(svg) == ["2", "3", "A"]


def test_numbers_given_as_labels_read_as_in_print():
    svg = drawn(kind="table", rows=[[12.0, 0.1 + 0.2, -3]])
    assert words(svg) == ["0.3", "12", "−3"]
    assert "0,5" in words(drawn(kind="number_line", start=0, end=1, decimal_mark="comma"))


def test_labels_and_descriptions_stay_text():
    text = '<b>"&'
    svg = drawn(kind="circle", radius=text, description=text)
    assert words(svg) == [svg.find("{*}title").text] == [text]


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ({"kind": "blob"}, "not 'blob'"),
        ({"kind": "circle", "raduis": "3"}, "raduis"),
        ({"kind": "triangle", "sides": [1, 2, 5]}, "No triangle"),
        ({"kind": "triangle", "angles": [100, 95]}, "add up to 180"),
        ({"kind": "triangle", "sides": [4, 4, 4], "right_angles": [0]}, "not a right angle"),
        ({"kind": "triangle", "sides": [4, 4, 4], "labels": list("abcd")}, "more than the 3"),
        ({"kind": "number_line", "start": 0, "end": 5, "points": [[6, ""]]}, "not on the"),
        ({"kind": "number_line", "start": 0, "end": 1e9, "step": 1}, "ticks"),
        ({"kind": "axes", "x": [0, 5], "points": [[6, 1]]}, "outside the axis"),
        ({"kind": "circuit", "parts": ["diode"]}, "not 'diode'"),
    ],
)
def test_an_impossible_figure_is_refused_with_its_cause(spec, cause):
    with pytest.raises(ValueError, match=cause):
        draw(spec)


@pytest.mark.parametrize(
    ("kind", "british", "american"),
    [("solid", "cuboid", "rectangular prism"), ("polygon", "trapezium", "trapezoid")],
)
def test_a_shape_may_have_its_american_name(kind, british, american):
    figure = draw({"kind": kind, "shape": british, "size": [5, 3, 2]})
    assert draw({"kind": kind, "shape": american, "size": [5, 3, 2]}) == figure.replace(
        british, american
    )
