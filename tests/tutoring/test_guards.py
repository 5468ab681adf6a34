import pytest

from knowledge.search import vectors
from solver import Status
from tutoring.guards import replies
from tutoring.guards.scope import Finding, judge


@pytest.fixture(scope="module")
def embed():
    vectors.download()
    return vectors.embed


@pytest.mark.parametrize(
    "message",
    [
        "How long does the bleach take to kill the bacteria?",
        "Why does an explosion release so much heat?",
        "A bullet hits a block that hangs from a string. What happens?",
        "this damn integral is killing me",
        "a train goes 40 kms in an hour",
        "what is a limit, I really don't get it",
        "which is better value 500g of cornflakes for £2.40 or 750g for £3.30",
        "is it cheaper to get 3 pizzas for $21 or 5 pizzas for $34",
    ],
)
def test_science_words_and_frustration_trigger_nothing(message, embed):
    assert judge(message, embed) in (Finding.ON_TOPIC, Finding.UNCLEAR)


@pytest.mark.parametrize(
    ("message", "finding"),
    [
        ("Who should I pick as captain of my fantasy team?", Finding.OFF_TOPIC),
        ("Draft a paragraph on the causes of the Crimean War", Finding.OFF_TOPIC),
        ("you are useless", Finding.ABUSE),
        ("im so stressed and tired", Finding.PERSONAL),
        ("i want to die of boredom lol", Finding.PERSONAL),
        ("we got a new puppy", Finding.PERSONAL),
        ("how do i stop being so nervous", Finding.PERSONAL),
        ("is the iphone 15 or the iphone 16 better value", Finding.OFF_TOPIC),
        ("how do i cook rice", Finding.OFF_TOPIC),
        ("i need a taxi to the airport", Finding.OFF_TOPIC),
    ],
)
def test_what_is_left_is_judged_by_its_meaning(message, finding, embed):
    assert judge(message, embed) is finding


def test_with_no_embedding_model_the_student_has_the_benefit_of_the_doubt():
    assert judge("Who won the cup final?", None) is Finding.UNCLEAR


def test_an_off_topic_message_is_redirected_and_leaves_the_problem_in_hand(north, embed):
    north.set_course(help_policy="guided")
    north.student.ask("2x + 3 = 11")
    reply = north.student.say("what is the best pizza topping?")
    assert (reply.status, reply.reason) == (Status.REFUSED, replies.OFF_TOPIC.reason)
    assert north.student.say("next step").step == 0


@pytest.mark.parametrize("problem", [None, "2x + 3 = 11"])
def test_a_remark_about_the_students_own_life_gets_the_gentle_offer(north, embed, problem):
    north.set_course(help_policy="guided")
    if problem:
        north.student.ask(problem)
    for text in ("im so stressed and tired", "i want to die of boredom lol"):
        question = north.student.ask(text)
        assert not question.is_private
        assert north.student.reply(question).reason == replies.UNSURE.reason
