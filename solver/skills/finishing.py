"""Whether an answer that the solver finds right is also in the form that the wording asks for.

The solver is given only the symbols, so it takes 28 - 15 for an integral whose value is 13.
"""

import math
import re

from solver.audit.lines import Reader
from solver.marking.answers.forms import is_worked_out
from solver.marking.keys import Key
from solver.marking.text.tidying import tidied
from solver.notation import tree
from solver.notation.tree import Node
from solver.skills.records import PracticeQuestion

_MULTIPLIED_OUT = re.compile(r"simplif|simplest|form \$(?:y = mx|ax)", re.IGNORECASE)
_DIVISION = re.compile(r"(?:[\w ]+= ?)?([0-9]+) ?[/÷] ?([0-9]+)(?: ?[A-Za-z°].*)?")


def is_unfinished(question: PracticeQuestion, given: str) -> bool:
    if Key(question.question, question.expected).judge(given).mistake == "form":
        return True
    mine, key = (Reader().side(tidied(t).rpartition("=")[2]) for t in (given, question.expected))
    if mine is None or key is None:
        return False
    if is_worked_out(key) and not is_worked_out(mine):
        return True
    if not _MULTIPLIED_OUT.search(question.question):
        return False
    if question.expected.startswith("y =") and re.match(r"(?!y ?=).*y.*=", given):
        return True
    return _has_bracket_in_a_sum(mine) and not _has_bracket_in_a_sum(key)


def is_undivided(question: PracticeQuestion, given: str) -> bool:
    """2830/50 for 56.6 is a division still to do, though 12/40 will do for a probability."""
    division = _DIVISION.fullmatch(given)
    if not (division and re.match(r"[1-9][0-9]*\.[0-9]", question.expected)):
        return False
    return math.gcd(int(division[1]), int(division[2])) > 1


def _has_bracket_in_a_sum(node: Node) -> bool:
    terms = (term for part in tree.walk(node) if isinstance(part, tree.Sum) for term in part.terms)
    return any(isinstance(part, tree.Sum) for term in terms for part in tree.walk(term))
