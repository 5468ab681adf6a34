"""Simulated students, who meet the rules of mastery with no database and no solver."""

from datetime import UTC, datetime
from random import Random

from tutoring.practice import tracing
from tutoring.practice.tracing import Evidence, Grasp

LEVELS = (1, 2, 3)
PATIENCE = 50  # questions on one skill
NOW = datetime(2030, 1, 1, tzinfo=UTC)


def right_with_chance(chance, rng):
    return Evidence.ALONE if rng.random() < chance else Evidence.MISSED


def learner(rng):
    """Has one chance in five of learning from each question, and then slips one time in ten."""
    while rng.random() >= 0.2:
        yield right_with_chance(0.05, rng)
    yield from always(0.9)(rng)


def late_learner(rng):
    """Is lost for twenty questions, and then slips one time in ten."""
    for _ in range(20):
        yield right_with_chance(0.05, rng)
    yield from always(0.9)(rng)


def always(chance, otherwise=Evidence.MISSED):
    def student(rng):
        while True:
            yield Evidence.ALONE if rng.random() < chance else otherwise

    return student


# Each yields what they do with one question after another.
STUDENTS = {
    "knows it, and slips one time in ten": always(0.9),
    "knows it, and slips one time in four": always(0.75),
    "learns it": learner,
    "learns it after twenty questions": late_learner,
    "guesses, and is right one time in ten": always(0.1),
    "guesses, and is right one time in four": always(0.25),
    "guesses, and is right one time in two": always(0.5),
    "opens every solution": always(0),
    "takes a hint every time": always(0, Evidence.HELPED),
}


def questions_to_master(student, seed):
    """None if the student runs out of patience first."""
    grasp = Grasp()
    for asked, evidence in zip(range(1, PATIENCE + 1), student(Random(seed)), strict=False):
        grasp = tracing.after(grasp, evidence, tracing.level_for(grasp, LEVELS), LEVELS, NOW)
        if grasp.mastered_at:
            return asked
    return None


def successes(name, runs):
    return list(filter(None, (questions_to_master(STUDENTS[name], seed) for seed in range(runs))))
