import re
from html import unescape

import pytest
from django.urls import reverse

from axiom.courses.models import Course, HelpPolicy
from axiom.courses.services import create_course
from knowledge.bank.finding.similarity import QuestionFeatures, Similarity
from knowledge.search import vectors
from solver import Status
from tests.knowledge.shelf import act, asked, listed, stock

KITE = "Mira's kite shop in Hall B sold 14 kites, then twice as many. Why was she pleased?"
REWORDED = "Why was Mira pleased when her shop in Hall B sold fourteen kites and then double that?"
BANK = [
    ("kite", KITE, "She sold 42", "First 14.\nThen 28."),
    ("ice", "Why does ice float?", "Density"),
]


def offers(cast, question, course="maths"):
    answer = asked(cast, question, course)
    assert (answer["source"] or {}).get("kind") != "knowledge_base"
    return [(each["ref"], each["kind"]) for each in answer["similar"]]


@pytest.fixture
def no_model(settings, tmp_path, monkeypatch):
    settings.MODEL_DIR = tmp_path
    monkeypatch.setattr(vectors, "download", vectors._model)  # as with no network


def test_only_the_same_problem_is_served(north, south):
    stock(north, *BANK)
    assert asked(north, f"hey, {KITE.lower()} thx")["source"]["ref"] == "kite"
    assert offers(north, REWORDED) == [("kite", "rewording")]
    assert offers(north, KITE.replace("14", "15")) == [("kite", "example")]
    assert offers(north, "Who wrote the Iliad?") == []
    assert offers(south, KITE) == []


@pytest.mark.django_db(transaction=True)
def test_without_the_model_exact_matches_and_words_still_work(north, no_model, client):
    stock(north, *BANK)
    assert asked(north, KITE.lower())["source"]["ref"] == "kite"
    assert offers(north, REWORDED) == [("kite", "rewording")]
    health = client.get("/health").json()
    assert (health["status"], health["search"]) == ("ok", "words only")


@pytest.mark.parametrize(
    ("old", "new", "difference"),
    [
        ("upward", "downward", "It has “upward” in place of “downward”."),
        ("12", "21", "The numbers differ."),
        ("h + 3", "h - 3", "The signs differ."),
        ("12", "twelve", None),
        ("bridge", "brigde", None),
    ],
)
def test_a_small_change_is_told_from_a_slip(old, new, difference):
    entry = "A stone is thrown upward at 12 m/s from a bridge of height h + 3. When does it land?"
    assert (
        Similarity(
            QuestionFeatures(entry.replace(old, new)), QuestionFeatures(entry), 0.99
        ).difference
        == difference
    )


@pytest.mark.parametrize(
    ("question", "heading"),
    [(REWORDED, "Is this your problem?"), (KITE.replace("14", "9"), "not the same as yours")],
)
def test_an_offer_shows_only_its_question_and_opens_under_the_help_policy(north, question, heading):
    north.set_course(help_policy=HelpPolicy.GUIDED)
    stock(north, *BANK)
    north.student.ask(question)
    page = north.student.page()
    assert heading in page
    chosen = north.student.ask(unescape(re.search(r'value="(New problem: .*?)"', page)[1]))
    reply = north.student.reply(chosen)
    assert (reply.status, reply.source.ref) == (Status.WITHHELD, "kite")
    assert not re.search("sold 42|First 14", north.student.page())
    act(north, "withdraw")
    assert heading not in north.student.page()


def test_a_retired_entry_gives_way_to_the_solver_until_it_is_restored(north):
    stock(north, ("a", "2x = 4", "2"))
    act(north, "retire")
    assert north.student.reply(north.student.ask("2x = 4")).source.kind == "solver"
    assert offers(north, "2x = 4") == []
    assert "retired" in stock(north, ("a", "2x = 4", "2")).skipped[0].why
    change = reverse("admin:knowledge_exercise_change", args=[listed(north)["a"].pk])
    assert 'name="_save"' not in north.teacher.client.get(change).text
    act(north, "restore")
    assert asked(north, "solve 2x=4")["source"]["ref"] == "a"


def test_a_shared_entry_reaches_other_courses_once_it_is_approved(north):
    with north.scope():
        other = create_course(Course(name="Other"), north.teacher.member)
    stock(north, *BANK, course=other)
    act(north, "vouch", "ice")
    assert offers(north, "Why does ice float?") == []
    act(north, "share")
    assert north.student.reply(north.student.ask("why does ice float")).source.ref == "ice"
    assert offers(north, KITE) == []
    stock(north, ("own", "why does ice float", "Buoyancy"))
    assert asked(north, "Why does ice float?")["source"]["ref"] == "own"
    assert listed(north, duplicates="yes").keys() == {"ice", "own"}


def test_a_teacher_can_try_a_question(north):
    stock(north, *BANK)

    def tried(person, question):
        data = {"course": north.course.pk, "question": question}
        return person.client.post(reverse("admin:knowledge_exercise_try"), data)

    assert "The wording is the same" in tried(north.teacher, KITE.lower()).text
    assert "The numbers differ." in tried(north.teacher, KITE.replace("14", "15")).text
    assert [tried(p, KITE).status_code for p in (north.student, north.admin)] == [403, 403]


def test_a_rewording_finds_its_entry_among_twins_with_other_numbers(north):
    story = "A tank holds {} litres and leaks 2.5 litres an hour. When is it empty?"
    stock(north, *((f"t{n}", story.format(n), "Later") for n in range(400, 420)))
    reworded = "2.5 litres an hour leak from a tank with 413 litres. How long until it is empty?"
    assert offers(north, reworded)[0] == ("t413", "rewording")
