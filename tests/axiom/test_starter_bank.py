import csv

import pytest

from axiom.accounts.models import School
from axiom.accounts.scope import school_scope
from axiom.site.demo import example_school
from knowledge.bank import tasks
from knowledge.bank.models import BankImport, Exercise
from solver import engine
from solver.answer import Verdict


@pytest.mark.parametrize("course", ["maths", "physics", "chemistry"])
def test_the_solver_still_verifies_the_starter_bank(course):
    with (example_school.STARTER_BANK / f"{course}.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) > 50
    for row in rows:
        checks = engine.check(row["problem"], row["answer"].strip("$"))
        assert checks, row
        assert all(check.passed for check in checks), row


def test_the_starter_bank_is_imported_once_in_the_background(database, monkeypatch, tmp_path):
    for file in example_school.STARTER_BANK.iterdir():
        (tmp_path / file.name).write_bytes(b"".join(file.read_bytes().splitlines(True)[:3]))
    monkeypatch.setattr(example_school, "STARTER_BANK", tmp_path)
    example_school.set_up()
    with school_scope(School.objects.get(slug="demo").pk):
        assert not Exercise.objects.exists()
        tasks.retry_lapsed_imports()
        example_school.set_up()
        assert [job.finished for job in BankImport.objects.all()] == [True] * 3
        answers = [entry.solution.as_answer() for entry in Exercise.objects.filter(in_bank=True)]
    assert [answer.verdict for answer in answers] == [Verdict.VERIFIED] * 6
    assert all(answer.steps and answer.answer.value for answer in answers)
