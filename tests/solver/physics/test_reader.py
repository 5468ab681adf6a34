import pytest

from solver import engine
from solver.answer import Conventions, Verdict
from solver.errors import Unsolved
from solver.stories.physics.reader import read
from solver.topics.problem import Context


def judged(question, **conventions):
    context = Context(Conventions(**conventions))
    draft = engine.draft(question, context)
    return draft, draft.verdict(engine.check(question, draft.answer.latex, context))


def declined(question):
    with pytest.raises(Unsolved) as raised:
        read(question, Context())
    return raised.value.answer


def test_the_working_reads_like_the_textbook():
    draft, verdict = judged("a 500 g ball has 36 J of kinetic energy. how fast is it going?")
    assert [step.latex for step in draft.steps] == [
        r"m = 500\ \text{g} = 0.5\ \text{kg}",
        r"v = \sqrt{\frac{2 E_{k}}{m}}",
        r"v = \sqrt{\frac{2 \left(36\ \text{J}\right)}{0.5\ \text{kg}}}",
        r"v = 12\ \text{m}/\text{s}",
    ]
    assert r"E_{k} = \frac{m {v}^{2}}{2}" in draft.steps[1].text
    assert verdict == Verdict.VERIFIED


@pytest.mark.parametrize(
    ("question", "assumption"),
    [
        ("acceleration of a block down a 30° slope", "I assumed that there is no friction."),
        ("a tram accelerates at 2 m/s2 for 3 s. find its speed", "initial speed is $0"),
        ("momentum when mass = 3 and speed = 4", r"mass to be in $\text{kg}$"),
        ("momentum of a 3 kg beach ball at 4 m/s", "“beach”"),
        ("wavelength of a 500 Hz sound", "wave speed is $343"),
    ],
)
def test_an_assumption_is_shown_and_keeps_the_answer_from_being_verified(question, assumption):
    draft, verdict = judged(question)
    assert verdict == Verdict.PARTLY_CHECKED
    assert assumption in draft.reading


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("momentum of a 3 kg ball at 4 m/s with a charge of 2 C", r"what part $2\ \text{C}$ plays"),
        ("final temperature of 10 g of water at 90 °C that absorbs 5000 J", "I know no law"),
        ("momentum of a 3 kg ball at twice 4 m/s", "“twice” could change the answer"),
        ("a 5 kg box is pushed with 20 N on a rough floor. acceleration?", "I know no law"),
        ("momentum of a wobbling 3 kg ball at 4 m/s", "“wobbling” could change the answer"),
        ("A fox runs 90 m. A hen runs for 9 s. Find the fox's speed.", "is about the hen"),
        ("A 9 kg pig is passed by a van moving at 3 m/s. Find the pig's momentum.", "the van"),
        ("2 kg at 4 m/s hits 1 kg at 1 m/s and they stick. speed?", "or towards each other?"),
        ("find the speed and the momentum of a 2 kg ball with 9 J", "more than one thing"),
        ("a mass of -5 kg moves at 3 m/s. find its momentum", "mass is given as $-5"),
        ("a pendulum has a length of 5 s. find its period", "length cannot be $5"),
        ("a 2 kg ball moves at 3 m/s. find its momentum in joules", "cannot be measured in"),
        ("a car at 10 m/s brakes at 5 m/s2. how far has it gone after 4 s", "cannot all be right"),
    ],
)
def test_a_question_that_is_declined_says_why(question, cause):
    assert cause in declined(question).reason


def test_an_unanswered_question_says_what_was_understood_and_what_is_missing():
    answer = declined("A 5 kg block rests on the slope in the diagram. Find the normal force.")
    assert answer.reason == "I can't see the diagram: what is the angle?"
    assert answer.reading == (
        r"Find the normal force $N$, given mass $m = 5\ \text{kg}$. "
        "Likely laws: Normal force on a slope."
    )


def test_parts_share_their_givens_and_what_earlier_parts_gave():
    draft, _ = judged(
        "A 3 kg cart starts from rest and accelerates at 2 m/s^2. (a) How fast is it going after "
        "5 s? (b) What is its kinetic energy? (c) How far has it gone after 10 s?"
    )
    assert [part.answer.value for part in draft.parts] == [10, 150, 100]


def test_a_course_sets_g_but_the_question_wins():
    assert judged("weight of 2 kg", gravity=10)[0].answer.value == 20
    assert judged("weight of 2 kg, g = 9.8", gravity=10)[0].answer.value == 19.6


def test_a_course_sets_the_figures_but_the_question_wins():
    assert judged("weight of 2 kg", significant_figures=2)[0].answer.value == 20
    assert judged("weight of 2 kg to 4 sf", significant_figures=2)[0].answer.value == 19.62


@pytest.mark.parametrize(("angles", "force"), [("degrees", 19.6), ("radians", 10.6)])
def test_a_course_says_what_a_bare_angle_is_in(angles, force):
    draft, verdict = judged("normal force on 2 kg on a slope, angle = 1", angles=angles)
    assert (round(draft.answer.value, 1), verdict) == (force, Verdict.VERIFIED)


def test_a_magnitude_has_no_sign():
    question = "a van slows from 20 m/s to 10 m/s in 5 s. find the {}acceleration"
    assert judged(question.format(""))[0].answer.value == -2
    assert judged(question.format("magnitude of the "))[0].answer.value == 2


def test_a_fast_particle_needs_relativity():
    assert "Relativistic" in judged("momentum of a proton at 0.8c")[0].reading
    assert "Relativistic" not in judged("momentum of a proton at 800 m/s")[0].reading


def test_two_problems_share_a_statement_only_if_they_are_the_same():
    def statement(question):
        return read(question, Context()).statement()

    upward = statement("a ball is thrown upward at 5 m/s from a height of 30 m. time to land?")
    assert upward != statement(
        "a ball is thrown downward at 5 m/s from a height of 30 m. time to land?"
    )
    assert statement("weight of 2 kg") == statement("how much does a 2 kg bag weigh?")
