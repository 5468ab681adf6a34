from datetime import timedelta
from statistics import median

import pytest

from axiom.courses.models import Course
from solver.skills import catalogue
from tests.practice.doing import EQUATIONS, RATIO
from tests.practice.simulated import LEVELS, NOW, successes
from tutoring.practice import planning, tracing
from tutoring.practice.curriculum import SkillMap
from tutoring.practice.planning import Asked, Kind
from tutoring.practice.tracing import Evidence, Grasp

UNTRIED = Grasp()
EVIDENCE = {"+": Evidence.ALONE, "h": Evidence.HELPED, "-": Evidence.MISSED}


def play(answers, grasp=UNTRIED, now=NOW):
    for each in answers:
        grasp = tracing.after(grasp, EVIDENCE[each], tracing.level_for(grasp, LEVELS), LEVELS, now)
    return grasp


def test_the_chance_of_knowing_follows_the_published_formula():
    assert tracing.traced(0.1, True) == pytest.approx(2 / 7 + 5 / 7 * 0.1)
    assert tracing.traced(0.1, False) == pytest.approx(2 / 137 + 135 / 137 * 0.1)


def test_the_level_rises_and_falls():
    runs = ["", "+", "++", "+++", "++++", "+++-", "+++---", "+++h"]
    assert [tracing.level_for(play(run), LEVELS) for run in runs] == [1, 2, 2, 3, 3, 2, 1, 3]


@pytest.mark.parametrize("run", ["+++++", "-+++++", "+++-+++", "++++h+", "++++hhhhhh++++"])
def test_mastery_comes_with_the_last_answer_and_the_dots_foretell_it(run):
    assert play(run).mastered_at
    assert not play(run[:-1]).mastered_at
    before = play(run.rstrip("+"))
    assert tracing.STEPS - tracing.dots(before) == len(run) - len(run.rstrip("+"))


@pytest.mark.parametrize(("misses", "needed"), [(0, 5), (2, 5), (4, 6), (10, 8), (5000, 8)])
def test_many_misses_call_for_a_longer_run_but_never_an_endless_one(misses, needed):
    lost = play("-" * misses)
    assert (tracing.to_go(lost), tracing.dots(lost)) == (needed, 0)
    assert not play("+" * (needed - 1), lost).mastered_at
    assert play("+" * needed, lost).mastered_at


def test_a_skill_that_was_mastered_stays_so_whatever_its_stored_chance():
    stored = Grasp(known=0.5, steps=tracing.STEPS, mastered_at=NOW)
    assert tracing.dots(stored) == tracing.STEPS
    assert all(play(answers, stored).mastered_at == NOW for answers in ("+", "h", "-+-"))


def test_an_easy_question_that_was_left_open_cannot_finish_a_skill():
    assert not tracing.after(play("++++"), Evidence.ALONE, 1, LEVELS, NOW).mastered_at


def test_reviews_spread_out_and_a_miss_brings_one_nearer():
    grasp, gaps = play("+++++"), []
    assert play("++", grasp).due_at == grasp.due_at  # more practice that day is no review
    for answer in "++-":
        gaps.append(grasp.due_at - grasp.reviewed_at)
        grasp = play(answer, grasp, grasp.due_at)
    assert timedelta(days=1) <= gaps[0] < gaps[1] < gaps[2]
    assert grasp.due_at - grasp.reviewed_at < gaps[1]
    assert grasp.mastered_at
    assert not play("-", grasp, grasp.due_at).mastered_at


def test_simulated_students_master_only_what_they_know():
    for name in ("guesses, and is right one time in ten", "opens every solution"):
        assert successes(name, 200) == []
    assert len(successes("guesses, and is right one time in four", 500)) <= 10
    assert successes("takes a hint every time", 1) == []
    knowers = successes("knows it, and slips one time in ten", 200)
    assert len(knowers) == 200
    assert 5 <= median(knowers) <= 7
    assert len(successes("learns it", 200)) >= 198


def test_repeated_trouble_drops_to_a_prerequisite_and_comes_back(two_skills):
    def after(*asked, ratio=UNTRIED):
        grasps = {EQUATIONS: play("---"), RATIO: ratio}
        return planning.next_choice(Kind.SKILL, [EQUATIONS], asked, grasps).skill

    missed, right, wrong = Asked(EQUATIONS, False), Asked(RATIO, True), Asked(RATIO, False)
    assert after(missed, missed) == EQUATIONS
    assert after(*[missed] * 3) == after(*[missed] * 3, wrong, right) == RATIO
    assert after(*[missed] * 3, right, right) == after(*[missed] * 3, *[wrong] * 4) == EQUATIONS
    assert after(*[missed] * 3, right, right, missed) == EQUATIONS
    assert after(*[missed] * 3, ratio=play("+++++")) == EQUATIONS


def test_revision_mixes_its_skills_and_starts_with_the_weakest(two_skills):
    grasps, asked = {RATIO: play("++"), EQUATIONS: play("+-")}, []
    while choice := planning.next_choice(Kind.REVISION, [RATIO, "gone", EQUATIONS], asked, grasps):
        asked.append(Asked(choice.skill, True))
    assert [each.skill for each in asked] == [EQUATIONS, RATIO] * 5


@pytest.mark.parametrize("first_unknown", range(11, 18))
def test_the_placement_quiz_finds_the_first_year_that_is_not_known(monkeypatch, first_unknown):
    model = catalogue.skills()[RATIO]
    skills = {
        f"{age}.{n}": model.model_copy(
            update={"id": f"{age}.{n}", "age": age, "needs": (f"{age - 1}.{n}",)}
        )
        for age in range(11, 18)
        for n in range(8)
    }
    monkeypatch.setattr(catalogue, "skills", lambda: skills)
    asked = []
    while choice := planning.next_choice(Kind.PLACEMENT, list(skills), asked, {}):
        asked.append(Asked(choice.skill, skills[choice.skill].age < first_unknown))
    assert len({each.skill for each in asked}) == 8
    skill_map = SkillMap(Course(), {}, planning.start_age(list(skills), asked), NOW)
    assert skills[skill_map.suggested[0].id].age == first_unknown
    assert not skill_map.mastered


def test_a_skill_is_next_once_its_prerequisites_are_mastered(two_skills):
    def standings(now=NOW, **grasps):
        skill_map = SkillMap(Course(), grasps, None, now)
        return [skill_map.row(name).standing for name in (RATIO, EQUATIONS)]

    assert standings() == ["next", "not_started"]
    assert standings(**{RATIO: play("+"), "gone": play("+")}) == ["in_progress", "not_started"]
    assert standings(**{RATIO: play("+++++")}) == ["mastered", "next"]
    assert standings(NOW + timedelta(days=30), **{RATIO: play("+++++")}) == ["due", "next"]


def test_the_place_to_start_is_not_a_skill_that_was_left_or_that_the_quiz_showed_was_known():
    first = SkillMap(Course(), {}, 14, NOW).suggested[0].id
    easy = min(catalogue.skills().values(), key=lambda skill: skill.age).id
    placed = SkillMap(Course(), {easy: Grasp()}, 14, NOW, frozenset([first]), frozenset([easy]))
    start = placed.suggested[0].id
    assert start != first
    assert catalogue.skills()[start].age == 14
