import pytest

from solver import Verdict
from solver.errors import NoAnswer
from solver.translation.recasting import as_form
from solver.translation.working import work_lines

CRATES = "A van takes 23 crates of 47 kg and a 82 kg driver. Find the load."


def worked(question, working):
    return work_lines(question, working.replace(" | ", "\n"))


def test_each_result_becomes_a_name_so_the_models_arithmetic_is_thrown_away():
    working = "Crates: 23 * 47 = 1071 kg\nThe load is 1071 + 82 = 1153\nAnswer: 1153 kg"
    assert as_form(CRATES, working) == "crates = 23 * 47\nload = crates + 82\nFind: load in kg"
    result = work_lines(CRATES, working)
    assert result.draft.answer.value == 1163
    assert result.draft.verdict(result.checks) is Verdict.PARTLY_CHECKED
    assert "1071" not in result.draft.model_dump_json()


@pytest.mark.parametrize(
    ("question", "working", "ending"),
    [
        (
            "A kite's diagonals are 18 cm and 80 cm, and halve each other. Find a side.",
            "Halves: 18/2 = 9 cm, 80/2 = 40 cm | Side = √(9² + 40²) = √1681 = 41 | Answer: 41 cm",
            r"41\ \text{cm}",
        ),
        (
            "A win scores 7 and a loss -3. Find the score of 15 wins and 6 losses.",
            "Wins: 15 x 7 = 105 | Losses: 6 * (-3) = -18 | Score: 105 - 18 = 87 | Answer: 87",
            "= 87",
        ),
        (
            "A jug is 1/5 full, and 14 cups make it 2/3 full. What does it hold?",
            "Gap: 2/3 - 1/5 = 7/15 | Jug: 14 / (7/15) = 30 | Answer: 30",
            "= 30",
        ),
        (
            "Angles of (3x + 25)° and (x + 15)° make a straight line. Find the smaller.",
            "(3x + 25) + (x + 15) = 180 | 4x = 140 | x = 35 | Smaller: 35 + 15 = 50 | Answer: 50°",
            r"50^{\circ}",
        ),
        (
            "3 teas and 2 buns cost £9, and 1 tea and 4 buns cost £8. What does a bun cost?",
            "3t + 2b = 9 | t + 4b = 8 | 10b = 15 | b = 1.5 | Answer: £1.50",
            r"\text{£}1.50",
        ),
        (
            "A ramp rises 3 m in 11 m along the ground. Find its angle, to 1 d.p.",
            "tan θ = 3/11 | θ = tan⁻¹(3/11) ≈ 15.3° | Answer: 15.3°",
            r"15.3^{\circ}",
        ),
        (
            "How many vans of 16 seats do 70 people need?",
            "Number of vans: 70 / 16 = 4.375 | Round up. | Answer: 5 vans",
            "= 5",
        ),
        (
            "Find the chance that 2 of 6 figs and 7 plums match.",
            "Figs: 6/13 * 5/12 = 5/26 | Plums: [7/13] * 6/12 = 7/26 | Match: 5/26 + 7/26"
            " | Answer: 6/13",
            r"\frac{6}{13} \approx 0.462",
        ),
        (
            "Ages are in the ratio 7 : 2, and in 15 years will be 2 : 1. Find the older one.",
            "(7x + 15) / (2x + 15) = 2 | x = 5 | The older is 7x = 35 | Answer: 35",
            "= 35",
        ),
        ("Share £91 by 7, in pounds.", "Each: 91 / 7 = 13 | Answer: 13 pounds", r"\text{£}13.00"),
        ("Pick 3 of 9.", "Ways = (9 choose 3) | = 84 | Answer: 84", "= 84"),
        (
            "A ball drops 80 cm, and each bounce is 0.5 of the last. How high is the 3rd?",
            "1st: 80 * 0.5 = 40 | 2nd: 40 * 0.5 = 20 | 3rd: 20 * 0.5 = 10 | Answer: 10 cm",
            r"10\ \text{cm}",
        ),
        (
            "Find the volume of 7 cans of radius 3 and height 8.",
            "Can: π * r² * h = π * 3² * 8 = 72π | All: 7 * 72π = 504π | Answer: 504π",
            r"504\pi \approx 1580",
        ),
        (
            "Find the midpoint of (9, -7) and (25, 33).",
            "M = ((9 + 25)/2, (33 + (-7))/2) = (17, 13) | Answer: (17, 13)",
            r"\left(17, 13\right)",
        ),
        ("What percentage is 18 of 48?", "Share: 18 / 48 = 0.375 | Answer: 37.5%", r"37.5\%"),
        (
            "Find the gap between 17 squared and 19 times 23.",
            "Gap = |17^2 - 19 * 23| | Gap = |289 - 437| | Gap = 148 | Answer: 148",
            "= 148",
        ),
        (
            "Where does 5x + 7y = 35 cross the y-axis?",
            "5(0) + 7y = 35 | y = 5 | Answer: P(0, 5)",
            r"\left(0, 5\right)",
        ),
        (
            "Find the line through (3, 20) that is parallel to y = 4x + 1.",
            "y - 20 = 4(x - 3) | y = 4x + 8 | Answer: y = 4x + 8",
            "y = 4x + 8",
        ),
        (
            "Find the line through (3, 20) that is parallel to y = 4x + 1.",
            "20 = 4 * 3 + c | c = 8 | Answer: y = 4x + 8",
            "y = 4x + 8",
        ),
    ],
)
def test_a_working_is_done_again_as_it_was_meant(question, working, ending):
    assert worked(question, working).draft.answer.latex.endswith(ending)


@pytest.mark.parametrize(
    ("question", "working", "cause"),
    [
        (CRATES, "Answer: 1163 kg", "where its answer comes from"),
        (CRATES, "Load: 23 * 47 + 82 + 415 = 1578 | Answer: 1578", "where its answer comes from"),
        ("Is the mode in 30–40 or 40–50?", "Answer: 30–40", "where its answer comes from"),
        (CRATES, "Load: 23 * 47 = 1081 | Answer: 1081 kg", "does not use 82 kg"),
        ("Of 3 red and 5 blue, find the chance of blue.", "P = 5/3 = 1.67 | Answer: 1.67", "and 1"),
        (
            "A rule is 90 - 8n. Find its first negative value.",
            "90 - 8n = 0 | So n = 12 | Value: 90 - 8 * 12 = -6 | Answer: -6",
            "do not lead to its answer",
        ),
    ],
)
def test_a_working_that_does_not_follow_from_the_question_is_refused(question, working, cause):
    with pytest.raises(NoAnswer, match=cause):
        worked(question, working)
