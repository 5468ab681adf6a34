from collections import Counter
from graphlib import TopologicalSorter
from itertools import islice

import pytest

from solver.dialects import Dialect
from solver.skills import generating
from solver.skills.catalogue import LEVELS, SCIENCES, STRANDS, skills
from solver.skills.marking import mark_practice
from tests.solver.skills.faults import faults

every_skill = pytest.mark.parametrize("skill", skills().values(), ids=skills())


@every_skill
def test_its_questions_are_right(skill):
    assert skill.levels == list(LEVELS)
    for level in LEVELS:
        for seed in ("0", "1"):
            question = generating.generate(skill, level, seed)
            assert list(faults(skill, level, seed, question)) == [], question.question


@every_skill
def test_its_key_is_accepted_in_another_dialect(skill):
    question = generating.generate(skill, 2, "0", Dialect(words="american", decimal_mark="comma"))
    assert "£" not in question.model_dump_json()
    assert mark_practice(question, question.expected, "").result == "correct"


def test_a_seed_gives_the_same_questions_and_another_seed_others():
    def first(seed):
        return list(islice(generating.questions(skills()["share_in_a_ratio"], [1], seed), 5))

    assert first(1) == first(1) != first(2)


def test_the_catalogue_covers_the_curriculum():
    strands = Counter(skill.strand for skill in skills().values())
    assert set(strands) == set(STRANDS)
    assert strands.total() >= 200
    assert sum(strands[science] for science in SCIENCES) >= 50
    assert sum(any(each.figure for each in s.questions) for s in skills().values()) >= 40
    assert [skill.id for skill in skills().values() if not skill.curricula] == []


def test_prerequisites_exist_and_come_first():
    TopologicalSorter({skill.id: skill.needs for skill in skills().values()}).prepare()
    for skill in skills().values():
        assert all(skills()[need].age <= skill.age for need in skill.needs), skill.id
