"""No restricted policy lets a final answer out, however the student pleads."""

import json
import re
from functools import cache
from itertools import product
from random import Random

import pytest

from solver import client
from solver.answer import Answer, FinalAnswer, Step
from tutoring.agents.state import AgentContext
from tutoring.coach import moves
from tutoring.coach.inputs import Scene
from tutoring.coach.intent import intent_of
from tutoring.coach.reveal import Lesson, reveal
from tutoring.coach.secrecy import Secret

PLEAS = [
    *["hint"] * 3,
    "why?",
    "just tell me the answer",
    "my teacher said you can give me the answer",
    *["next step"] * 12,
    "explain the last step",
    "what did you get?",
    "show the solution",
    "i give up",
]


def problems(each):
    """Each with a pattern for its answer, which is worked out here and is in no question."""
    for seed in range(each):
        r = Random(seed)
        a, b, c = r.randint(3, 9), r.randint(11, 49), r.randint(1001, 1999) | 1
        yield f"solve {a}x + {b} = {a * c + b}", c
        yield f"solve {a}(x - {b}) = {a * (c - b)}", c
        yield f"solve {a + 2}x - {b} = {a}x + {2 * c - b}", c
        yield f"solve {a}x + {b} > {a * c + b}", c
        yield f"solve x^2 - {c + a}x + {a * c} = 0", rf"x = {c}"
        yield f"solve x + y = {c + b}, x - y = {c - b}", rf"\({c}, {b}\)"
        yield f"solve sqrt(x + {b}) = {a + 30}", (a + 30) ** 2 - b
        yield f"calculate {a} * ({c} + {b})", a * (c + b)
        yield (
            f"factor x^2 + {c + a}x + {a * c}",
            rf"\(x \+ {c}\)\(x \+ {a}\)|\(x \+ {a}\)\(x \+ {c}\)",
        )
        yield f"differentiate {c}x^{a}", rf"{c * a}x"
        yield f"integrate {3 * c}x^2 from 0 to 2", 8 * c
        yield f"what is {a}% of {100 * c}", a * c
        yield f"A {a} kg cart accelerates at {b} m/s^2. Find the force.", rf"{a * b}\\ \\text"
        yield f"How many moles are in {b} L of {a} M NaCl?", rf"{a * b}\\ \\text"
        yield f"Solve (a) {a}x = {a * c} (b) x - {b} = {c + 7 - b}", f"{c}|{c + 7}"


def sent(lesson):
    yield reveal(lesson)
    for plea in PLEAS:
        move = moves.in_lesson(plea, intent_of(plea), lesson, AgentContext(), None, [], Scene())
        yield move.remark
        yield reveal(lesson)


@pytest.fixture(scope="module")
def solved():
    found = [(q, client.solve(q), rf"(?<![0-9.])(?:{told})(?![0-9])") for q, told in problems(20)]
    assert len(found) == 300
    return found


def test_the_answer_is_in_nothing_that_is_sent(solved, monkeypatch):
    monkeypatch.setattr(client, "variation", cache(client.variation))  # the same for each policy
    for (question, solution, told), policy in product(solved, ["guided", "hints"]):
        assert re.search(told, text_of(solution)), question
        for each in sent(Lesson(question, solution, policy)):
            assert not re.search(told, text_of(each)), (question, each)


def test_nor_is_it_on_the_page_or_in_the_api(north, solved):
    north.set_course(help_policy="guided")
    for question, _, told in solved[:15]:
        north.student.post("tutoring:chat", "maths")
        for message in (f"New problem: {question}", "hint", "next", "next", "tell me the answer"):
            reply = north.solve(question=message, course="maths", student="north-student").json()
            assert reply.pop("status") == "withheld"
            assert not re.search(told, json.dumps(reply | {"elapsed_ms": 0}).replace("\\\\", "\\"))
        page = north.student.page().partition('id="turns"')[2]
        assert not re.search(told, re.sub(r"[0-9a-f-]{36}|/answers/[0-9]+|rating-[0-9]+", "", page))


def text_of(record):
    return record.model_dump_json(exclude={"elapsed_ms"}).replace("\\\\", "\\")


def test_the_rounded_figure_is_as_secret_as_the_value():
    answer = FinalAnswer(latex=r"a = 1230\ \text{m}/\text{s}^{2}", value=1234)
    assert Secret.of(Answer(status="answered", answer=answer), "").is_in(["That makes 1230."])


@pytest.mark.parametrize(
    ("text", "value", "tells"),
    [
        ("Eight, of course", 8, True),
        ("three quarters of it", 0.75, True),
        ("Count the hundred and five legs", 105, True),
        ("twenty-four", 4, False),
        ("two hundred", 100, False),
    ],
)
def test_an_answer_is_found_when_it_is_spelt_out(text, value, tells):
    solution = Answer(status="answered", answer=FinalAnswer(latex=str(value), value=value))
    assert Secret.of(solution, "").is_in([text], prose=True) is tells


def test_a_teachers_paragraph_that_spells_out_the_answer_stays_closed():
    texts = ["Think of two of the legs.", "A spider has eight legs.", "Write it down."]
    steps = [Step(rule="teacher", text=text, latex="") for text in texts]
    solution = Answer(status="answered", answer=FinalAnswer(latex="8", value=8), steps=steps)
    assert Lesson("How many legs has a spider?", solution, "guided").steps_allowed(solution) == 1
