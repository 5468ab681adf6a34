import tomllib
from pathlib import Path

import pytest

import tutoring.agents
from solver import Verdict
from solver.errors import NoAnswer
from solver.translation.agreement import comes_to
from solver.translation.examples import worked_reading
from solver.translation.working import work_form

EXAMPLES = Path(tutoring.agents.__file__).with_name("prompts") / "examples.toml"


def answer(question, form):
    worked = work_form(question, form.replace("; ", "\n"))
    assert worked.draft.verdict(worked.checks) is Verdict.PARTLY_CHECKED
    return worked.draft.answer.latex


@pytest.mark.parametrize("example", tomllib.loads(EXAMPLES.read_text("utf-8"))["form"])
def test_each_example_that_a_model_is_shown_can_be_worked(example):
    assert answer(example["question"], example["reply"])


@pytest.mark.parametrize(
    ("question", "form", "ending"),
    [
        ("3 h and 5 min", "a = 3 hours; b = 5 min; t = a + b; Find: t in s", r"11100\ \text{s}"),
        ("3 h and 5 min", "a = 3 h; b = 5 min; t = a*60 + b; Find: t in min", r"185\ \text{min}"),
        ("£900 at 5% for 2 years", "P = £900; r = 5%; v = P*(1+r)^2; Find: v in £", "992.25"),
        ("3 of 8", "ways = comb(8,3) * 3!; Find: ways", "336"),
        ("14 and 21", "t = lcm(14,21) + gcd(14,21); Find: t", "49"),
        ("2, 9, 4, 5", "m = median(2,9,4,5) + mean(2,9,4,5); Find: m", "9.5"),
        ("Below 1.5, to 3 dp?", "P(below) = normal_cdf(1.5); Find: P(below)", "0.933"),
        ("Radius 5 cm, in terms of π", "r = 5 cm; A = pi*r^2; Find: A", r"25\pi \approx 78.5"),
        ("What fraction is 6 of 16?", "f = 6/16; Find: f", r"\frac{3}{8}"),
        ("8 to 20", "a = 8; b = 20; Find: a : b", "2 : 5"),
        ("2x - 5y = 20", "x = 0; 2*x - 5*y = 20; Find: (x, y)", r"\left(0, -4\right)"),
        ("P is 18 if q is 3", "P = 18; q = 3; P = k*q^2; Find: P = k*q^2", "P = 2q^{2}"),
        ("The vector, from a and b", "AB = b - a; OM = a + 2*AB; Find: OM", "-a + 2b"),
        ("3 and 90", "Solve: Let x be the angle. The equation is 3*(x - 1) = 90.", "x = 31"),
        ("6 and 9", "total = 6 + 9; mean = total / 2; Find: mean", "7.5"),
        (
            "Its square less 5 of it is 14. Find the larger value.",
            "x^2 - 5*x = 14; Find: x",
            "x = 7",
        ),
        ("Find 1200 × 345 in standard form.", "a = 1200*345; Find: a", r"4.14 \times 10^{5}"),
        ("Find 12345 ÷ 7 in standard form.", "a = 12345/7; Find: a", r"1.76 \times 10^{3}"),
        (
            "Twice (3, -4) as a column vector?",
            "x = 2*3; y = 2*-4; Find: (x, y)",
            r"-8 \end{pmatrix}",
        ),
        ("2 and 7", "Solve: 2x - 1 < 7", "x < 4"),
        # How the values were measured is not how to round the answer.
        ("It is 4.6 to 1 d.p. Find the upper bound of its half.", "u = (4.6+0.05)/2", "2.325"),
        ("Estimate 30 × 4.1 by rounding each to 1 s.f.", "e = 30*4", "120"),
        ("a is 7. Find the upper bound of u, to 2 d.p.", "u = (7+0.5)/3.3", "= 2.27"),
        (
            "2 kg, 3 K, 400 J/(kg·K)",
            "m = 2 kg; T = 3 K; c = 400 J/(kg·K); E = m*c*T; Find: E in kJ",
            r"\text{kJ}",
        ),
        ("Share £50 by 7, to the nearest pound.", "s = 50/7; Find: s in £", "{£}7"),
        # Numbers that are no data, or are not written as the form has them.
        ("A Year 9 class has 14 boys and 16 girls.", "all = 14 + 16", "= 30"),
        ("Bag 7 holds 14 figs, and I add 16.", "all = 14 + 16", "= 30"),
        ("Pattern 3 has 14 tiles, and each has 6 more.", "next = 14 + 6", "= 20"),
        ("Al counts in 5s: 35, 40, 45. What is next?", "next = 45 + 5", "= 50"),
        ("400 cells, each 0.000 012 5 m", "w = 0.000 012 5 m; t = 400*w", r"0.005\ \text{m}"),
        ("Write 0.000 47 in standard form.", "a = 0.00047; Find: a", r"4.7 \times 10^{-4}"),
        ("Estimate the cost of 412 at £19.75.", "n = 400; cost = n * 20", "= 8000"),
        ("Write 3.1 x 10^{-4} as an ordinary number.", "n = 3.1 x 10^{-4}; Find: n", "= 0.00031"),
        ("Times 3.1 x 10^4 by 20.", "n = 3.1 x 10^4 x 20", "= 620000"),
        ("Times 3 x 10^4 by 2 x 10^3.", "Solve: (3 x 10^4) x (2 x 10^3)", r"6 \times 10^{7}"),
        ("What percentage of 30 is 14?", "p = 14/30*100; Find: p in %", r"p \approx 46.7\%"),
        ("What percentage of 30 is 14?", "p = 14/30; Find: p in %", r"p \approx 46.7\%"),
        ("The terms are 6 and 48.", "ar = 6; ar^4 = 48; Find: r", "r = 2"),
        ("7 and 23", "A = |7 - 23| / √4; Find: A in square units", "A = 8"),
        # Its own arithmetic is thrown away.
        ("70 by 16", "- all kids = 70; - vans = ceil(all kids / 16) = 4; Answer: 4", "= 5"),
        ("5 and 17", "2*x + 5 = 17; x = 11; **Find:** x", "x = 6"),
    ],
)
def test_a_form_is_worked_as_it_was_meant(question, form, ending):
    assert answer(question, form).endswith(ending)


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ("It is 7.", "no equations"),
        ("v = 7; Find: v", "no equations"),
        ("v = 3 + 4; Find: v", "leaves out"),
        ("d = 84 m; t = 12 s; v = d * t; Find: v in m/s", "v = d \\* t"),
        ("a = 84 / 2; b = 12 * 3; Find: total", "what total is"),
        ("v = 84 / time; Find: v", "can't find"),
        ("v = factorial(84 * 12); Find: v", "cannot"),
        ("v = comb(84); Find: v", "number of values"),
    ],
)
def test_a_form_that_cannot_be_used_is_sent_back_with_the_cause(form, cause):
    with pytest.raises(NoAnswer, match=cause):
        answer("It goes 84 m in 12 s.", form)


@pytest.mark.parametrize(
    ("question", "wrong", "cause", "right"),
    [
        (
            "A tile is 12 cm by 9 cm, each to the nearest cm. Find the upper bound of its area.",
            "w = 12 cm; h = 9 cm; A = w*h",
            "Bounds",
            "A = 12.5 * 9.5",
        ),
        (
            "A frustum has radii 6 cm and 3 cm and height 4 cm. Find its volume.",
            "big = pi*6^2*4/3; small = pi*3^2*4/3; Find: big",
            "frustum",
            "V = pi*6^2*8/3 - pi*3^2*4/3",
        ),
        (
            "A 5 g rock holds 2.9 g of calcite. Calculate the percentage purity.",
            "p = 5/2.9*100",
            "over 100%",
            "p = 2.9/5*100",
        ),
        (
            "Of 4 figs and 6 plums, I take two without replacement. Find the chance of two figs.",
            "n = 4 + 6; p = 4/n * 4/n",
            "one fewer",
            "p = 4/10 * 3/9",
        ),
        ("A bag has 3 red and 5 blue. Find the chance of blue.", "p = 5/3", "and 1", "p = 5/8"),
        (
            "A van takes 12 crates of 30 kg and a 75 kg driver. Find the load.",
            "crates = 12*30; driver = 75 kg; all = crates + driver; Find: crates",
            "does not use 75 kg",
            "load = 12*30 + 75",
        ),
        ("Jo gives Al 15 figs and 20 plums. How many?", "n = 20 + 0", "use 15", "n = 20 + 15"),
        ("Find the cost of 412 at £19.75.", "c = 400 * 19.75", "use 412", "c = 412 * 19.75"),
        (
            "A path is 60 m long, to the nearest 5 m. Find the lower bound of 3 such paths.",
            "p = 3 * 55",
            "half of the rounding unit",
            "p = 3 * (60 - 2.5)",
        ),
        (
            "A pin is 3.7 cm, to the nearest millimetre. Find the upper bound of 6 pins.",
            "p = 6 * (3.7 + 0.5)",
            "half of the rounding unit",
            "p = 6 * 3.75",
        ),
        (
            "A hall holds 700, to the nearest 100. What is the greatest possible number of seats?",
            "n = 700 + 100/2",
            "1 less",
            "n = 700 + 100/2 - 1",
        ),
        ("70 go by 16s. How many buses are needed?", "n = 70/16", "whole", "n = ceil(70/16)"),
        (
            "A pond has diameter 7 m. Find its area.",
            "A = pi*7^2",
            "half of the diameter",
            "A = pi*3.5^2",
        ),
        (
            "After a 20% cut a hat costs £36. Find the original price.",
            "p = 36*1.2",
            "divide by the multiplier",
            "p = 36/0.8",
        ),
        (
            "Jo and Al share £90 in the ratio 2 : 3. How much does Al get?",
            "a = 90*3/2",
            "more than the whole",
            "a = 90*3/5",
        ),
        (
            "A triangle has angles of 50° and 60°. Find the angle x.",
            "x = 360 - 50 - 60",
            "180°",
            "x = 180 - 50 - 60",
        ),
        (
            "A 2 kg stone drops 5 m in 2019. Find its speed. (Take g = 9.8 m/s²)",
            "v = sqrt(2*9.8)",
            "does not use 5 m",
            "v = sqrt(19.6*5)",
        ),
    ],
)
def test_a_reading_that_cannot_be_what_is_meant_is_refused(question, wrong, cause, right):
    with pytest.raises(NoAnswer, match=cause):
        answer(question, wrong)
    assert answer(question, right)


@pytest.mark.parametrize(
    ("latex", "working", "agrees"),
    [
        (r"p = \frac{7}{15} \approx 0.467", "Answer: 14/30", True),
        (r"p = 0.35", "Answer: 35%", True),
        (r"\rho = 2700\ \text{kg}/\text{m}^{3}", "**Answer:** 2.7 g/cm³", True),
        (r"W = 49.1\ \text{N}", "Answer: 49 N", True),
        (r"v = \text{£}4888.68", "Answer: £4,888.68", True),
        (r"v = \text{£}4888.68", "Answer: £4,878.00", False),
        ("n = 12499", "Answer: 12 500", False),
        ("n = 7.5", "Answer: 8 buses", False),
        ("n = 3", "Answer: 3x + 1", False),
        (r"\left(3, -2\right)", "Answer: (3, -2)", True),
        (r"\left(3, -2\right)", "Answer: (-2, 3)", False),
        (r"x = 1 \text{ or } x = 4", "Answer: x = 4, x = 1", True),
        (r"x = 1 \text{ or } x = 4", "Answer: 4", False),
        (r"\begin{pmatrix} 3 \\ -2 \end{pmatrix}", "Answer: (3, -2)", True),
        (r"\begin{pmatrix} 3 \\ -2 \end{pmatrix}", "Answer: (-2, 3)", False),
        (r"\left(3, -2\right)", "Answer: (3, -2) m/s", True),
        ("3a + 5b", "Answer: 3a + 5b pounds", True),
        ("3a + 5b", "Answer: 5a + 3b pounds", False),
        ("3a + 5b", "Answer: 3a + 5b squared", False),
        ("2 : 5", "Answer: 4:10", True),
        ("2 : 5", "Answer: 5:2", False),
        ("x < 4", "Answer: x > 4", False),
        (r"y = \frac{x}{2} + 1", "Answer: 2y = x + 2", True),
        # The model's sums are followed through with the right results.
        ("t = 1113", "23 * 47 = 1071\n1071 + 32 = 1103\nAnswer: 1103", True),
        ("t = 1113", "23 * 46 = 1058\n1058 + 32 = 1090\nAnswer: 1090", False),
    ],
)
def test_two_readings_agree_only_on_the_same_answer(latex, working, agrees):
    assert bool(comes_to("", latex, working)) is agrees


def test_the_second_reading_is_rounded_as_the_question_asks():
    working = "arccos(2/7) = 71.9\nAnswer: 71.9 degrees"
    assert comes_to("Find it to the nearest degree.", r"A = 73^{\circ}", working)


def test_a_skills_example_gives_its_own_answer():
    question, form = worked_reading("its kinetic energy", ["kinetic_energy"])
    assert answer(question, form)
