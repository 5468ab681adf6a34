"""The measuring on which the geometry methods' checks rely, against values known by hand."""

import pytest

from solver.skills.catalogue import skills
from solver.skills.figures import draw
from solver.skills.generating import generate
from solver.skills.marking import mark_practice
from solver.topics.school.formulas import Scope
from solver.topics.school.templates import maths


@pytest.mark.parametrize(
    "formula",
    [
        "corner_angles([[0, 0], [2, 0], [2, 2]]) == [45, 90, 45]",
        "side_lengths(triangle_on_base(60, 60, 5)) == [5, 5, 5]",
        "same_point(rays_meet([0, 0], 45, [4, 0], 135), [2, 2])",
        "not same_point([2, 2], [2, 2.001])",
        "bearing_from([1, 1], [0, 1]) == 270",
        "area_within([[0, 0], [4, 0], [4, 1], [1, 1], [1, 3], [0, 3]]) == 6",
        "length_round(rectangle_corners(4, 3)) == 14",
        "arc_by_chords(3, 120) == 2 * pi",
        "sector_by_triangles(3) == 9 * pi",
        "volume_by_slices(0, 9 * pi, 0, 6) == 36 * pi",
        "turns_once([90, 120, 150])",
        "not turns_once([90, 120, 151])",
        "not turns_once([144] * 5)",
    ],
)
def test_measuring(formula):
    assert Scope({}).evaluate(formula) is True


@pytest.mark.parametrize(
    ("formula", "typed"),
    [
        ("times_pi(12)", "12π"),
        ("times_pi(1 / 4)", "π/4"),
        ("deg(three_figures(65))", "065°"),
        ("in_components([-1, 0, 3])", "-i + 3k"),
    ],
)
def test_writing(formula, typed):
    assert maths(f"<<{formula}>>", Scope({})).plain == typed


def test_an_angle_beside_a_diagonal_is_labelled_and_described():
    spec = {"kind": "polygon", "regular": 4, "names": "PQRS", "angles_between": [[2, 0, 1, "45°"]]}
    svg = draw(spec)
    assert ">45°</text>" in svg
    assert "Angle RPQ is 45°" in svg


def test_a_vector_may_be_named_but_not_backwards():
    question = generate(skills()["position_vectors"], 1, "0")
    assert mark_practice(question, f"AB = {question.expected}", "").result == "correct"
    assert mark_practice(question, f"BA = {question.expected}", "").result != "correct"


def test_an_angle_may_be_named_with_its_sign():
    question = generate(skills()["cyclic_quadrilaterals"], 1, "0")
    assert mark_practice(question, f"∠BCD = {question.expected}", "").result == "correct"
    assert mark_practice(question, "∠BCD = 7°", "").result == "incorrect"
