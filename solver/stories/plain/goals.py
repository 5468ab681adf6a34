"""A story that asks for several things, each of which a subject's reader can find."""

import re
from dataclasses import replace

from solver.errors import Unsolved
from solver.stories.chemistry.reader import read as read_chemistry
from solver.stories.physics.reader import read as read_physics
from solver.stories.plain.marking import not_plain, require
from solver.stories.science.describing import described
from solver.stories.science.problem import LawProblem
from solver.stories.science.search import Known, Link
from solver.stories.systems.posing import pose
from solver.stories.systems.problem import System
from solver.stories.systems.stated import stated_in
from solver.topics.problem import Context

_ASK = re.compile(r"\b(?:find|calculate|determine|work out|what (?:is|are)|how)\b", re.IGNORECASE)
_NEXT = re.compile(
    r"(?:,? and|,) (?=(?:the|its|his|her|their|how|what|find)\b)|[?.] (?=\w)", re.IGNORECASE
)
_FOR_ALL = re.compile(r"(?:take|use|assume|give)\b", re.IGNORECASE)
_MOST_GOALS = 4
_GUESS = "I read each thing that is asked for as a question of its own."


def read(question: str, context: Context) -> System:
    if not (ask := _ASK.search(question)) or context.is_part:
        raise not_plain()
    pieces = _NEXT.split(question[ask.start() :].rstrip(" .?"))
    asked = [piece for piece in pieces if not _FOR_ALL.match(piece)]
    closing = "".join(f" {piece}." for piece in pieces if piece not in asked)
    require(1 < len(asked) <= _MOST_GOALS and not any(map(stated_in, asked)))
    questions = [
        f"{question[: ask.start()]}{'' if _ASK.match(piece) else 'Find '}{piece}.{closing}"
        for piece in asked
    ]
    for reader in (read_chemistry, read_physics):
        so_far = replace(context, is_part=True)
        try:
            for each in questions:
                so_far = replace(so_far, earlier=(*so_far.earlier, reader(each, so_far)))
        except Unsolved:
            continue
        chains = [problem for problem in so_far.earlier if isinstance(problem, LawProblem)]
        require(len(chains) == len(questions))
        return _joined(chains, question)
    raise not_plain()


def _joined(chains: list[LawProblem], question: str) -> System:
    """The chains must agree on what each number is, and use all the numbers between them."""
    knowns: dict[str, Known] = {}
    links: dict[str, Link] = {}
    for chain in chains:
        for known in chain.route.knowns:
            if known.variable.key in links:
                require(known.looked_up)
            else:
                require(knowns.setdefault(known.variable.key, known).measure == known.measure)
        for link in chain.route.links:
            require(link.finds.key not in knowns)
            links.setdefault(link.finds.key, link)
    given = sorted(abs(k.measure.value) for k in knowns.values() if not k.looked_up)
    stated = sorted(abs(each.value) for each in stated_in(question) if each.is_figure)
    units = {chain.unknown: str(chain.answer_unit) for chain in chains}
    require(given == stated and len(units) == len(chains))
    notes = [*dict.fromkeys(note for chain in chains for note in chain.notes)]
    laws = [link.law for link in links.values()]
    situation = described([*knowns.values()], laws, [*units], units, notes, chains[0].rounding)
    if not (situation and situation.goals):
        raise not_plain()
    guesses = (guess for chain in chains for guess in chain.guesses)
    return pose(
        situation, guesses=[*(g for g in guesses if not g.startswith("I did not use")), _GUESS]
    )
