from django.core.management import call_command

from knowledge.bank import tasks
from knowledge.bank.models import Body, Embedding, Exercise
from solver import Verdict
from tests.knowledge.shelf import asked, stock

REWORDED = "Where does seawater get its salinity?"  # with no word in common


def test_an_upgrade_reads_stored_questions_again(north):
    """An older solver could not read the entry, and knew it only by its wording."""
    entry = north.teacher.add_entry("2x = 4", "x = 2")
    with north.scope():
        Exercise.objects.update(fingerprint="by wording", solver_version="older")
    assert north.student.reply(north.student.ask("solve 2x=4")).verdict is Verdict.VERIFIED
    call_command("migrate", verbosity=0)
    assert north.classmate.reply(north.classmate.ask("solve 2x=4")).source.ref == entry.ref


def test_vectors_from_another_model_are_replaced(north):
    north.teacher.add_entry("Why is the ocean salty?", "Dissolved minerals")
    with north.scope():
        Embedding.objects.update(model="another")
    assert north.solve(question=REWORDED, course="maths").json()["similar"] == []
    tasks.embed_every_bank()
    assert north.solve(question=REWORDED, course="maths").json()["similar"]


def test_a_version_1_body_opens():
    stored = {
        "version": 1,
        "draft": {
            "reading": "Solve $2x = 4$ for $x$.",
            "guessed": False,
            "answer": {"latex": "x = 2", "value": 2, "unit": None, "text": None},
            "steps": [
                {"rule": "halve", "text": "Halve.", "latex": "x = 2", "substeps": [], "hint": None}
            ],
            "concepts": ["linear equations"],
        },
        "checks": [{"name": "substitution", "passed": True, "detail": "$2(2) = 4$"}],
    }
    body = Body.model_validate(stored)
    assert body.draft.verdict(body.checks) is Verdict.VERIFIED
    assert body.draft.steps[0].text == "Halve."


def test_lent_steps_end_on_the_figures_of_the_key(north):
    question = "A car travels 2 m in 7 s. Find its speed."
    north.set_course(significant_figures=2)
    stock(north, ("1", question, "0.286 m/s"))
    answer = asked(north, question)
    assert answer["verdict"] == "verified"
    assert "0.286" in answer["steps"][-1]["latex"]
    assert "0.29" not in str(answer["steps"])
