"""Explanations, proofs and short answers in words."""

import pytest

from knowledge.bank.writing import read_draft
from solver.answer import Answer, Source, Verdict
from solver.marking.attempts import mark_attempt
from tutoring.agents.ideas import is_about_an_idea

SKY, SCATTERING = "Why is the sky blue?", "Air scatters blue light more than red light."
UNIT = "What is the SI unit of magnetic flux density?"
PROOF = "Prove that the sum of two odd numbers is even."
ASKS_FOR_MORE = "Can you put it as an equation"


@pytest.fixture
def guided(north):
    north.set_course(help_policy="guided")
    return north


def test_a_teachers_explanation_opens_at_once_and_the_card_asks_no_more(guided):
    guided.student.send(guided.student.ask(SKY))
    guided.teacher.decide("correct", guided.open_cards()[0], answer=SCATTERING)
    page = guided.student.page()
    assert SCATTERING in page
    assert ASKS_FOR_MORE not in page


def test_a_card_that_the_teacher_turned_down_asks_no_more(north):
    north.set_course(review_policy="hold_all")
    question = north.student.ask("solve 2x = 8")
    north.teacher.decide("reject", north.open_cards()[0])
    assert "did not approve" in north.student.reply(question).reason
    assert ASKS_FOR_MORE not in north.student.page()


@pytest.mark.parametrize(("policy", "opens"), [("guided", True), ("hints", False)])
def test_an_explanation_that_is_homework_opens_only_as_its_set_allows(north, policy, opens):
    north.teacher.set_work({SKY: SCATTERING}, help_policy=policy)
    north.student.ask(SKY)
    assert SCATTERING not in north.student.page()
    for _ in range(2):
        north.student.ask("show the solution")
    assert (SCATTERING in north.student.page()) == opens


@pytest.mark.parametrize(("policy", "opens"), [("guided", True), ("hints", False)])
def test_a_proof_opens_after_its_steps_unless_the_policy_is_hints_only(north, policy, opens):
    north.set_course(help_policy=policy)
    steps = "Call them 2a + 1 and 2b + 1.\nTheir total is twice a whole number."
    north.teacher.add_entry(PROOF, "QED", steps=steps)
    question = north.student.ask(PROOF)
    assert not north.student.say("show the solution").with_solution
    north.student.ask("next step")
    north.student.ask("show the solution")
    assert len(north.student.reply(question).steps) == 1 + opens


def test_a_short_answer_in_words_is_marked(guided):
    guided.teacher.add_entry(UNIT, "tesla")
    question = guided.student.ask(UNIT)
    assert guided.student.reply(question).answer is None
    assert guided.student.say("weber").result == "incorrect"
    assert guided.student.say("tesla").result == "correct"
    assert guided.student.turn(question).standing == "alone"


def test_a_question_in_words_can_be_worked_on_once_the_teacher_has_answered_it(guided):
    guided.student.send(guided.student.ask(f"New problem: {UNIT}"))
    guided.teacher.decide("correct", guided.open_cards()[0], answer="tesla")
    assert guided.student.say("tesla").result == "correct"


def test_two_tries_in_words_open_the_solution(guided):
    guided.teacher.add_entry(UNIT, "tesla")
    for message in (UNIT, "weber", "henry"):
        guided.student.ask(message)
    assert guided.student.say("show the solution").with_solution


@pytest.mark.parametrize(
    ("key", "given", "result"),
    [
        ("tesla", "I think it's Teslas", "correct"),
        ("The tesla (T)", "T", "correct"),
        ("T", "tesla", "correct"),
        ("tesla", "volt", "incorrect"),
        ("tesla", "not tesla", "incorrect"),
        ("tesla", "tesla or weber", "unsure"),
        ("tesla", "tesla (weber)", "unsure"),
        ("hypotenuse", "the hypotenuse", "correct"),
        ("hypotenuse", "longest side", "unsure"),
        ("oxygen", "nitrogen", "incorrect"),
        ("sodium", "Na", "correct"),
        ("ice", "steam", "unsure"),
        (SCATTERING, "because blue light bounces around more", "unsure"),
    ],
)
def test_another_word_is_wrong_only_where_it_cannot_be_a_synonym(key, given, result):
    source = Source(kind="knowledge_base")
    solution = Answer.of(read_draft([], key, [], None), (), Verdict.TEACHER_APPROVED, source)
    marked = mark_attempt("Name the unit or the thing.", solution, given, {})
    assert (marked.result, bool(marked.lines)) == (result, True)


@pytest.mark.parametrize(
    "question",
    [
        SKY,
        "Why does H2O expand when it freezes?",
        "what is a prime number",
        "How do magnets work?",
        "What's the difference between mass and weight?",
        "Is light a wave?",
        "Explain momentum",
        "refraction",
    ],
)
def test_a_question_about_an_idea(question):
    assert is_about_an_idea(question)


@pytest.mark.parametrize(
    "question",
    [
        "What is the derivative of sine x times cosine x?",
        "A fair coin is tossed twice. What is the chance of heads both times?",
        "A ball is thrown straight up. Describe its acceleration at the top.",
        "Name the gas given off when zinc reacts with acid",
        "Write the word equation for burning methane",
        "Make r the subject of the area of a circle",
        "What is half of a dozen?",
        "What do you get when sodium meets water?",
        "Which is denser, ice or water?",
    ],
)
def test_an_exercise_with_no_digits_is_no_idea(question):
    assert not is_about_an_idea(question)


CAR = "A car travels 100 m in 5 s. What is its speed? Explain your answer."


@pytest.mark.parametrize(
    ("entry", "key", "asked"),
    [(CAR, "20 m/s", CAR), ("2x = 8", "The value of the letter is 4", "explain 2x = 8")],
)
def test_asking_to_explain_an_exercise_does_not_open_its_key(north, entry, key, asked):
    north.set_course(help_policy="hints")
    north.teacher.add_entry(entry, key, overrule=True)
    reply = north.student.reply(north.student.ask(asked))
    assert (reply.source.kind, reply.answer) == ("knowledge_base", None)
