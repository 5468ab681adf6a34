import json

import pytest

from solver import Status, Verdict, client
from solver.answer import Draft, FinalAnswer, Part
from tests.model_server import Says
from tests.tutoring.agents.replies import NO_FORM, SECOND_READING, STORY, steps, translation
from tutoring.agents.readings import DISAGREE
from tutoring.chat.answering.runs import answer_once

GUESSED = "Hi, my homework says (2x+1)/3 = 5 and i dont get it"


def asked(script):
    return sorted(name for name, _ in script.heard)


def test_two_readings_that_agree_need_no_other_call(script):
    script["form"] = translation()
    answer = answer_once(STORY)
    assert (answer.verdict, answer.answer.value) == (Verdict.PARTLY_CHECKED, 7)
    assert answer.situation.quantities[0].words == "84 m"
    assert asked(script) == ["form", "working"]


@pytest.mark.parametrize("working", ["Answer: 8 m/s", "Answer: 7 km/h", "Answer: none", "Hmm."])
def test_a_reading_that_the_second_does_not_bear_out_is_no_answer(script, working):
    script.update(form=translation(), working=working)
    answer = answer_once(STORY)
    assert (answer.status, answer.reason, answer.steps) == (Status.UNANSWERED, DISAGREE, ())


@pytest.mark.parametrize(
    ("form", "working", "rethink", "value"),
    [
        (translation(), "Answer: 8 m/s", "Answer: 7 m/s", 7),
        (translation(), Says("v = 7\n" * 8), "Answer: 7 m/s", 7),
        (translation("v = d / t / 2"), SECOND_READING, "Answer: 7 m/s", 7),
        (translation("v = d * t"), "Answer: 7 m/s", SECOND_READING, 7),
        (NO_FORM, SECOND_READING, "Answer: 7 m/s", 7),
        (translation(), "Answer: 8 m/s", "Answer: 9 m/s", None),
        (translation(), "Answer: none", "Answer: 7 m/s", None),
        # They agree, but neither gives the solver anything to work.
        (translation("v = d * t"), "Answer: 7 m/s", "Answer: 7 m/s", None),
        (translation("v = d * t"), *["Pace: 84 / 2 = 42\nAnswer: 42 m/s"] * 2, None),
        (translation("v = d * t"), SECOND_READING, Says(status=400), None),
    ],
)
def test_a_third_reading_may_bear_out_one_that_the_solver_worked(
    script, form, working, rethink, value
):
    script.update(form=form, working=working, rethink=rethink)
    answer = answer_once(STORY)
    assert (answer.answer and answer.answer.value) == value
    assert answer.verdict is (Verdict.PARTLY_CHECKED if value else None)
    assert all(step.rule != "model" for step in answer.steps)


def test_with_no_second_reading_there_is_no_answer(script):
    script.update(form=translation(), working=Says(status=401))
    assert answer_once(STORY).answer is None


def test_a_reading_that_repeats_itself_is_not_waited_for(script):
    script.update(form=translation(), working=Says("v = 7\n" * 8, finish=None, hangs=True))
    assert answer_once(STORY).answer is None
    assert asked(script) == ["form", "rethink", "working"]


def test_a_models_own_steps_need_the_second_reading_too(script):
    script.update(form=NO_FORM, steps=steps(), working="Answer: 8 m/s")
    assert answer_once(STORY).reason == DISAGREE


def test_a_form_is_asked_for_twice_at_most_and_no_other_reading_sees_it(script):
    script["form"] = translation("v = d * t")
    assert answer_once(STORY).answer is None
    assert asked(script) == ["form", "form", "rethink", "working"]
    assert set(script.told("working")[0]) == {"facts", "question"}
    assert set(script.told("rethink")[0]) <= {"facts", "question"}


def test_a_refused_form_is_not_got_round_by_the_models_own_steps(script):
    script.update(form=[translation("v = d * t"), NO_FORM], steps=steps())
    assert answer_once(STORY).answer is None
    assert asked(script) == ["form", "form", "rethink", "working"]


def test_both_readings_are_reminded_of_a_word_that_changes_the_method(script):
    script.update(form=NO_FORM, working="Answer: none")
    answer_once("How roomy is a frustum 9 cm tall, with radii 2 cm and 5 cm?", uses_solver=False)
    assert all("cone minus" in script.told(name)[0]["facts"] for name in ("form", "working"))


def test_what_is_fixed_comes_first_and_the_nearest_skill_gives_its_facts_and_an_example(
    script, model
):
    script.update(form=NO_FORM, working="Answer: none")
    for question in (STORY, "My hat is a cone, 9 cm in radius and 14 cm tall. How roomy is it?"):
        answer_once(question, uses_solver=False)
    first, second = (r["messages"] for r in model.requests if "Find" in r["messages"][0]["content"])
    assert first[:-3] == second[:-3]
    assert "cone" in json.loads(second[-1]["content"])["facts"]
    assert second[-3:-1] != first[-3:-1]
    assert "Find: answer in cm" in second[-2]["content"]


def test_a_question_with_nothing_to_work_out_is_explained(script):
    script.update(form=NO_FORM, working="Answer: none", reasoning="Hydrogen.")
    assert answer_once("What is the gas given off when zinc meets acid?").answer.text == "Hydrogen."


def test_a_story_that_a_rule_finds_impossible_still_reaches_the_model(script):
    script.update(form=NO_FORM, working="Answer: none")
    question = "A ball has a mass of -2 kg and a speed of 3 m/s. Find its kinetic energy."
    assert client.solve(question).answer is None
    assert answer_once(question).answer is None
    assert asked(script) == ["form", "working"]


@pytest.mark.parametrize(("working", "value"), [("Answer: 7 m/s", 7), ("Answer: 9 m/s", None)])
def test_the_part_that_the_solver_missed_goes_to_the_model(script, monkeypatch, working, value):
    four = FinalAnswer(latex="4")
    parts = (Part(label="a", answer=four), Part(label="b", reason="I can't read it."))
    monkeypatch.setattr(client, "draft", lambda *_: Draft(answer=four, parts=parts))
    script.update(form=translation(), working=working)
    answer = answer_once(STORY)
    assert (answer.answer and answer.answer.value, len(answer.parts)) == (value, 0 if value else 2)


@pytest.mark.parametrize(
    ("working", "form", "stands"),
    [
        ("Answer: x = 7", None, True),
        (Says(status=401), None, True),
        ("Answer: x = 8", "Solve: (2x+1)/3 = 5", True),
        ("Answer: x = 8", "Solve: (2x-1)/3 = 5", False),
        ("Answer: none", NO_FORM, False),
    ],
)
def test_a_rules_guess_stands_unless_the_model_reads_it_otherwise(script, working, form, stands):
    script.update(working=working, form=form)
    answer = answer_once(GUESSED)
    assert answer.verdict is (Verdict.PARTLY_CHECKED if stands else None)
    assert bool(answer.answer) is stands


@pytest.mark.parametrize(
    "audit", [Says(status=429), Says(status=500), Says(hangs=True), "It looks fine to me."]
)
def test_work_that_could_not_be_audited_is_no_answer(script, settings, audit):
    settings.MODEL_SECONDS = 3
    script.update(form=NO_FORM, steps=steps(), audit=audit)
    result = answer_once(STORY)
    assert (result.status, result.answer) == (Status.UNANSWERED, None)
    assert "could not have my answer checked" in result.reason


@pytest.mark.parametrize("verdict", ["PASS", "REVISE", "FAIL"])
def test_an_objection_counts_however_many_faults_it_lists(script, verdict):
    faults = ["One.", "Two.", "Three.", "Four."]
    script.update(form=NO_FORM, steps=steps(), audit={"faults": faults, "verdict": verdict})
    result = answer_once(STORY)
    assert (result.verdict, result.answer) == (Verdict.FAILED, None)
