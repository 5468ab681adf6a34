"""Leads from the chat into the catalogue of skills: a lesson, or a question at another level."""

import random
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from operator import attrgetter

from knowledge.bank.templatetags.maths import MATHS
from knowledge.search.skills import SkillMatch, best_skills, recognise
from solver import client as solver
from solver.answer import Answer, FinalAnswer, Status
from solver.english.stems import stem
from solver.errors import NoAnswer
from solver.skills.catalogue import Skill, skills
from solver.skills.records import PracticeQuestion
from tutoring.coach import attempts, remarks, tokens
from tutoring.coach.classifier import Kind
from tutoring.coach.decisions import Move, Reply, Solve
from tutoring.coach.inputs import CoachContext, Scene
from tutoring.coach.ladder import Ladder
from tutoring.coach.remarks import Remark

_ABOUT_IT = 0.42  # the least likeness of a text to a skill that it is about
_CANDIDATES, _SAME_RULES = 6, 0.3
_TRIES = 3
_USUAL_LEVEL = 2  # of a problem that the student brought
_SHIFTS = {Kind.PRACTICE: 0, Kind.HARDER: 1, Kind.EASIER: -1}
_TOPICS = ("fractions", "percentages", "equations")
# The words of a request would draw it towards skills whose questions happen to use them.
_REQUEST = re.compile(
    r"^.*?\b(?:on|about|with|how (?:do|can) (?:i|you|u)|how to|what(?:'?s| is| are)(?: an?| the)?"
    r"|practi[sc]e|revise|explain|teach me|some|understand|get) (?=\w)",
    re.IGNORECASE,
)


def ask_for_topic(text: str, move: Move = Move.PRACTICE) -> Reply:
    offered = tuple(f"{remarks.TEST_ME} {topic}" for topic in _TOPICS)
    return Reply(Remark(text=text, completes=remarks.TEST_ME, suggestions=offered), move)


def something_else(ladder: Ladder | None) -> Reply:
    """For a student who is bored."""
    text = "Let's try something different. What would you like?"
    if not ladder:
        return ask_for_topic(text, Move.SOCIAL)
    topics = (f"{remarks.TEST_ME} {topic}" for topic in _TOPICS)
    offered = (remarks.HARDER, remarks.EASIER, *topics)
    return Reply(ladder.say(text, suggestions=offered), Move.SOCIAL)


def names_a_topic(message: str) -> bool:
    """A request for help with "my maths homework" names none, and would get any lesson."""
    plain = tokens.WORDS["say_nothing"] | tokens.WORDS["filler"] | tokens.WORDS["schoolwork"]
    return tokens.has_maths(message) or not plain.issuperset(tokens.words(message))


def lesson_on(message: str, scene: Scene, at_work: Ladder | None) -> Remark | None:
    """A lesson says how. A question of why, or one that a model can take, is left to that."""
    words = message.lower().split()
    if "why" in words or (scene.has_model and "how" not in words):
        return None
    skill = _skill_for(_REQUEST.sub("", message))
    if not skill and at_work and attempts.shares_a_word(at_work, message):  # "whats hcf again"
        theirs = recognise(at_work.lesson.question, at_work.lesson.solution)
        skill = skills()[theirs[0]] if theirs else None
    if not skill:
        return None
    text = f"{skill.name}. {skill.lesson}"
    if at_work:
        problem = f"{at_work.part.reading or ''} {at_work.lesson.question}"
        text = without_problem(text, problem, partial(at_work.lesson.tells, part=at_work.part))
        if at_work.lesson.tells(text, at_work.part):
            return None
        remark = at_work.say(text, prompt=at_work.prompt(), may_be_new=True, is_lesson=True)
        return remark.but(suggestions=(*remark.suggestions, remarks.TEACHER))
    question = next((q for q in _questions(skill, skill.levels[0], scene) if not q.figure), None)
    return Remark(
        text=text,
        example=_as_example(question) if question else None,
        skill=skill.id,
        suggestions=(f"{remarks.TEST_ME} {skill.name.lower()}", remarks.TEACHER),
        is_lesson=True,
        may_be_new=True,
    )


def without_problem(
    lesson: str, problem: str, tells: Callable[[str], bool] = lambda text: False
) -> str:
    """A lesson's example is a stock one, and so may be the very problem that the student has."""
    kept = []
    for sentence in re.split(r"(?<=\.) (?=[A-Z])", lesson):
        rule = f"{sentence.partition(': $')[0].removesuffix('.')}."
        kept += [text for text in (sentence, rule) if not (works(text, problem) or tells(text))][:1]
    return " ".join(kept)


def works(example: str, problem: str) -> bool:
    """Whether the example has all the problem's numbers, or a side of one of its equations."""

    def sides(text: str) -> set[str]:
        maths = (each[each.lastindex or 0] for each in MATHS.finditer(text))
        plain = (re.sub(r"[\s{}]", "", side) for each in maths for side in each.split("="))
        return {side for side in plain if len(attempts.numbers_in(side)) > 1}

    theirs = set(attempts.numbers_in(problem))
    has_them_all = theirs and theirs <= set(attempts.numbers_in(example))
    return bool(has_them_all or sides(example) & sides(problem))


def question_on(message: str, context: CoachContext, scene: Scene) -> Reply | Solve:
    """A broad topic has several skills, of which one that the chat can coach is preferred."""
    topic = _REQUEST.sub("", message)
    close = [each.skill for each in best_skills(topic, _CANDIDATES) if each.score >= _ABOUT_IT]
    if not close:
        return ask_for_topic("I have no questions on that. Which other topic would you like?")
    asked = set(map(stem, tokens.words(topic)))
    named = (each for each in close[1:] if asked <= set(map(stem, tokens.words(each.name))))
    best = _set(close[0], close[0].levels[0], context, scene)
    if isinstance(best, Solve):
        return best
    by_age = attrgetter("age")
    others = (_set(skill, skill.levels[0], context, scene) for skill in sorted(named, key=by_age))
    return next((move for move in others if isinstance(move, Solve)), best)


def another(kind: Kind, ladder: Ladder, context: CoachContext, scene: Scene) -> Reply | Solve:
    """One like the problem in hand, or a level up or down from it."""
    question = ladder.lesson.question
    if kind is Kind.PRACTICE and not scene.skill:
        with suppress(NoAnswer):
            varied = solver.variation(question, random.randrange(2**31), ladder.conventions)
            return Solve(varied, Move.PRACTICE, practice=True)
    if not (skill := skills().get(scene.skill) or _skill_of(ladder, scene)):
        return ask_for_topic("I can't make one like this. Which topic would you like?")
    level = (scene.level or _USUAL_LEVEL) + _SHIFTS[kind]
    if level > skill.levels[-1]:
        later = next((each for each in skills().values() if skill.id in each.needs), None)
        skill, level = (later, _USUAL_LEVEL) if later else (skill, level)
    elif level < skill.levels[0] and skill.needs and skill.needs[0] in skills():
        skill, level = skills()[skill.needs[0]], _USUAL_LEVEL
    return _set(skill, min(skill.levels, key=lambda each: abs(each - level)), context, scene)


def _skill_for(text: str) -> Skill | None:
    """Meaning alone says whether any skill is near. With the words, it chooses better."""
    close = [each.skill for each in best_skills(text, _CANDIDATES) if each.score >= _ABOUT_IT]
    named = [skill for name in recognise(text)[:1] if (skill := skills()[name]) in close]
    return next(iter(named or close), None)


def _skill_of(ladder: Ladder, scene: Scene) -> Skill | None:
    """The embedding model makes little of symbols, so the rules of the working count too."""
    ours = {step.rule for step in ladder.part.steps}

    def likeness(match: SkillMatch) -> float:
        example = next(_questions(match.skill, match.skill.levels[0], scene), None)
        theirs = {step.rule for step in example.steps} if example else set()
        return match.score + _SAME_RULES * len(ours & theirs) / max(len(ours | theirs), 1)

    described = ". ".join([*ladder.lesson.solution.concepts, ladder.lesson.question])
    close = [each for each in best_skills(described, _CANDIDATES) if each.score >= _ABOUT_IT - 0.05]
    return max(close, key=likeness).skill if close else None


def _set(skill: Skill, level: int, context: CoachContext, scene: Scene) -> Reply | Solve:
    """The chat can coach only what the solver reads. Any other question is set under Practice."""
    for question in _questions(skill, level, scene):
        for text in filter(
            None, ["" if question.figure else question.question, question.in_symbols]
        ):
            with suppress(NoAnswer):
                draft = context.draft(text)
                if not draft.guessed and solver.agree(draft.answer.latex, question.answer):
                    return Solve(text, Move.PRACTICE, practice=True, skill=skill.id, level=level)
    text = f"I have questions for you on “{skill.name}”."
    return Reply(Remark(text=text, skill=skill.id), Move.PRACTICE)


def _questions(skill: Skill, level: int, scene: Scene) -> Iterator[PracticeQuestion]:
    for _ in range(_TRIES):
        with suppress(NoAnswer):
            yield solver.practice_question(skill.id, level, str(random.random()), scene.dialect)


def _as_example(question: PracticeQuestion) -> Answer:
    return Answer(
        status=Status.ANSWERED,
        reading=question.question,
        steps=question.steps,
        answer=FinalAnswer(latex=question.answer),
    )
