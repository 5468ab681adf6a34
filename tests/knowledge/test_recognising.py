import pytest

from knowledge.search import vectors
from knowledge.search.skills import recognise
from solver import client
from solver.skills.catalogue import skills
from solver.skills.recognising import also_asked, likely
from tutoring.chat.answering.runs import answer_once

UNREAD = "PQRS lies on a circle. Tom says that the angle opposite 71° is 119°. Is he right?"


def test_other_wordings_belong_to_skills_of_the_catalogue():
    assert set(also_asked()) <= set(skills())


@pytest.mark.parametrize(
    ("question", "skill"),
    [
        ("9y - 4 = 32", "two_step_equations"),
        ("8p + 5 = 3p - 20", "unknowns_on_both_sides"),
        ("a + b = 9, a - b = 1", "simultaneous_equations"),
        ("2/7 + 1/3", "add_and_subtract_fractions"),
    ],
)
def test_a_question_in_symbols_is_known_by_its_shape(question, skill):
    assert recognise(question, client.solve(question))[0] == skill


@pytest.mark.parametrize(
    ("question", "skill"),
    [
        ("Kit's coach goes 90 km and lasts 2 hours, in seat 9. How fast?", "speed_distance_time"),
        ("Nan drives at 40 mph for 3 hours to see us. How far off is she?", "speed_distance_time"),
        ("The ferry does 20 km/h and it is 50 km. How long is Amy on it?", "speed_distance_time"),
        ("Jo's clay is 300 g and takes up 150 cm³. How dense is it?", "density"),
    ],
)
def test_a_story_is_known_by_its_units_and_what_it_asks_for(question, skill):
    assert recognise(question)[0] == skill


def test_an_unanswered_question_still_has_its_skills():
    answer = answer_once(UNREAD)
    assert answer.status == "unanswered"
    assert skills()[answer.skills[0]].strand == "angles"
    assert len(answer.skills) <= 3


def test_a_message_that_is_refused_has_none():
    assert answer_once("who will win the football league this year").skills == ()


def test_the_words_alone_serve_without_the_embedding_model(monkeypatch):
    def missing(texts):
        raise vectors.ModelUnavailable

    monkeypatch.setattr(vectors, "embed", missing)
    question = "A cinema's front row has 14 seats, and each row has 3 more. How many in 20 rows?"
    assert recognise(question)[0] == "arithmetic_series"


def test_a_far_guess_is_not_offered_to_a_student():
    question = "A ladder 5 m long is propped on a wall, with its foot 2 m out. How high does it go?"
    hedged = [skills()[name] for name in ("pythagoras", "projectiles", "convert_metric_units")]
    assert likely(question, hedged) == hedged[:1]
