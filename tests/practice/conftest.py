import pytest

from solver.skills import catalogue
from tests.practice.doing import EQUATIONS, RATIO


@pytest.fixture
def two_skills(monkeypatch):
    """Equations need ratio, and both need a skill that is not there."""
    real = catalogue.skills()
    skills = {
        RATIO: real[RATIO].model_copy(update={"age": 11, "needs": ("gone",)}),
        EQUATIONS: real[EQUATIONS].model_copy(update={"age": 12, "needs": ("gone", RATIO)}),
    }
    monkeypatch.setattr(catalogue, "skills", lambda: skills)
    return skills
