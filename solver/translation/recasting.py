"""Recasts a model's own working as a form, so that the solver can do every sum in it again.

Each result that the model wrote becomes a name, and the later lines take the name in its place. A
line is kept only if each number left in it comes from the question or is common knowledge.
"""

import math
import re
from dataclasses import dataclass, field

from solver.errors import Unsolved
from solver.stories.science.formula import evaluate, parse_equation
from solver.stories.systems.stated import asking_part, stated_in
from solver.translation.agreement import claim_in
from solver.translation.chains import DECIMAL, Chain, chains_in, is_formula, is_letter
from solver.translation.form import names_in, tidied, with_names
from solver.translation.judging import has_a_source
from solver.translation.numbers import Number, numbers_in, value_of

_MOST_UNKNOWNS = 2
_CONSTANTS = ("2", "60", "100", "180", "360", "1000")
_LONGEST_SUM = 500
_NUMBER = re.compile(rf"(?<![\w.]){DECIMAL}")
_COEFFICIENT = re.compile(r"(?:^|([-+]))\s*\(?(-?[0-9.]+(?:/[0-9]+)?)\)?(?=[a-z]|\s*(?:[-+]|$))")
_REWRITES = re.compile("subject|rearrange|simplif|in terms of", re.IGNORECASE)
_UNSHOWN = "The working does not show where its answer comes from."


def as_form(question: str, working: str) -> str:
    """Raises `Unsolved` if its answer does not follow from lines that can be kept."""
    claim = claim_in(working)
    values = [forms[-1] for forms in numbers_in(claim)]
    if not values:
        return _in_letters(question, working, tidied(claim))
    sheet = _Sheet(question)
    for chain in chains_in(question, working):
        sheet.take(chain)
    names = [sheet.goal(each, is_alone=not values[1:]) for each in values]
    if re.search(r"[0-9] ?: ?[0-9]", claim):
        find = " : ".join(names)
    elif values[1:] and re.search(r"\(.*,.*\)", claim):
        find = f"({', '.join(names)})"
    else:
        unit = _unit(question, claim, values[0])
        find = ", ".join(names) + (unit and f" in {unit}")
    return sheet.form(names, find)


def _unit(question: str, claim: str, said: Number) -> str:
    if money := re.search("[£$€₹](?= ?[0-9])", claim):
        return money[0]
    if "pound" in claim and "£" in question:
        return "£"
    return str(said.unit) if said.unit else ""


def _in_letters(question: str, working: str, claim: str) -> str:
    """For a formula: the first line that has its letters, or the sums that give its numbers."""
    subject, _, formula = (side.strip() for side in claim.rpartition("="))
    letters = {*names_in(claim if is_letter(subject) else formula)}
    if not (is_formula(formula) and letters):
        raise Unsolved(_UNSHOWN)
    sheet = _Sheet(question)
    for chain in chains_in(question, working):
        if letters.isdisjoint(names_in(" ".join(filter(is_formula, chain.sides)))):
            sheet.take(chain)
            continue
        starts = [" = ".join(chain.sides[:2])] if subject in letters else chain.sides
        for start in starts:
            is_in_letters = {*names_in(start)} == letters and re.search("[-+*/]", start)
            whole = sheet.written_out(start)
            if whole and is_in_letters and _is_a_start(start, question, claim):
                task = f"Make {subject} the subject of" if subject in letters else "Simplify"
                return f"Solve: {task} {whole}"

    def named(term: re.Match[str]) -> str:
        value = value_of(f"{term[1] or ''}{term[2]}")
        return f" + {sheet.goal(Number(value or 0), is_alone=False)} "

    filled = _COEFFICIENT.sub(named, formula).strip(" +")
    goals = [each for each in names_in(filled) if each not in letters]
    if not goals:
        raise Unsolved(_UNSHOWN)
    return sheet.form(goals, f"{subject} = {filled}" if subject in letters else filled)


def _is_a_start(line: str, question: str, claim: str) -> bool:
    """Not the answer itself, nor a line of the question unless that is to be rewritten."""
    line, asked, claim = (each.replace(" ", "") for each in (line, tidied(question), claim))
    return line != claim and (line not in asked or bool(_REWRITES.search(question)))


def _is_identity(left: str, right: str) -> bool:
    """As when one side only tidies the other. Any odd values will show it."""
    try:
        equation = parse_equation(f"{left} = {right}")
        values = {name: math.e + at / math.pi for at, name in enumerate(equation.names())}
        return math.isclose(*(evaluate(side, values) for side in equation.sides))
    except (ValueError, ArithmeticError):
        return False


@dataclass
class _Sheet:
    question: str
    equations: list[tuple[str, str]] = field(default_factory=list)
    results: dict[str, str] = field(default_factory=dict)  # each as written, and its name
    defined: set[str] = field(default_factory=set)
    unknowns: set[str] = field(default_factory=set)  # letters that equations must be solved for
    posed: int = 0  # how many such equations there are

    def take(self, chain: Chain) -> None:
        first, *rest = chain.sides
        # As in pi * r^2 = pi * 3^2 = 28.3, where the first side is no equation to solve.
        is_filled_in = len({*names_in(first)}) > 1 or first.count("*") == rest[0].count("*") > 0
        is_a_law = {*names_in(first)} - self._names() and is_filled_in and rest[1:] and chain.result
        is_named = is_letter(first) or not is_formula(first) or is_a_law
        sums = [each for each in (rest if is_named else chain.sides) if is_formula(each)]
        if sums[1:] and chain.result:
            sums.pop()
        # Its first sum in numbers comes first, as it may have used a letter for two things.
        sums[:0] = [each for each in sums if not names_in(each)][:1]
        kept = (self._sourced(each) for each in sums if not _NUMBER.fullmatch(each.lstrip("-")))
        whole = next((e for e in kept if e and {*names_in(e)} <= self._names()), "")
        known = self._names() if self.posed >= len(self.unknowns) else self.defined
        if first in self.unknowns & known:
            if re.match("a(?:sin|cos|tan)", whole):  # which says which angle is meant
                self.equations = [e for e in self.equations if first not in names_in(" ".join(e))]
                self.equations.append((first, whole))
            self._note(chain.result, first)
        elif not is_named and {*names_in(first)} - known:
            self._pose(first, rest)
        elif whole and first not in names_in(whole) and (is_named or chain.result):
            # A line such as 4x = 140 may only restate the equation, with the question's number.
            if is_named or not names_in(first) or not self._is_stated(chain.result):
                self._note(chain.result, self._define(chain.name, whole))
        elif is_letter(first) and rest == [chain.result] and first not in self._names():
            if given := self._sourced(chain.result):
                self._define(first, given)
        elif is_formula(first):
            self._pose(first, rest)

    def goal(self, said: Number, *, is_alone: bool) -> str:
        """The name of the latest result that is this value, perhaps rounded or as a percentage."""
        found = [(value_of(each), name) for each, name in reversed(self.results.items())]
        values = [(value, name) for value, name in found if value is not None]
        for value, name in values:
            if math.isclose(value, said.value, rel_tol=said.slack or 1e-9):
                return name
        if not is_alone and said.value in (0, *(each.value for each in stated_in(self.question))):
            return f"{said.value:g}"  # as the 0 where a line meets an axis
        if values and is_alone:
            value, name = values[0]
            if str(said.unit) == "%" and math.isclose(100 * value, said.value, rel_tol=0.01):
                return self._define("percentage", f"{name} * 100")
            if "nearest" in asking_part(self.question) and round(value) == said.value:
                return name
            for way in (math.ceil, math.floor):
                if way(value) == said.value and re.search("many|number of", self.question):
                    return self._define("whole_number", f"{way.__name__}({name})")
        raise Unsolved(_UNSHOWN)

    def form(self, goals: list[str], find: str) -> str:
        """With only the lines that lead to the goals."""
        needed, kept = set(goals), set()
        for left, right in self.equations * len(self.equations):
            names = {*names_in(f"{left} = {right}")}
            if left in needed or (left not in self.defined and names & needed & self.unknowns):
                needed |= names
                kept.add((left, right))
        return "\n".join([*(" = ".join(e) for e in self.equations if e in kept), f"Find: {find}"])

    def written_out(self, line: str) -> str:
        """With the sum that gave each earlier result in its place."""
        meanings: dict[str, str] = {}
        for name, formula in self.equations:
            meanings[name] = f"({with_names(formula, meanings)[:_LONGEST_SUM]})"
        return with_names(self._sourced(line), meanings)

    def _is_stated(self, result: str) -> bool:
        return value_of(result.lstrip("-")) in {abs(e.value) for e in stated_in(self.question)}

    def _names(self) -> set[str]:
        return self.defined | self.unknowns

    def _define(self, name: str, formula: str) -> str:
        choices = (name, *(f"{name}_{count}" for count in range(2, len(self._names()) + 3)))
        name = next(each for each in choices if each not in self._names())
        self.equations.append((name, formula))
        self.defined.add(name)
        return name

    def _note(self, result: str, name: str) -> None:
        if result:
            self.results.pop(result, None)
            self.results[result] = name

    def _pose(self, first: str, rest: list[str]) -> None:
        """An equation that only rearranges those before it is left to the solver."""
        left = self._sourced(first)
        right = next(filter(None, map(self._sourced, filter(is_formula, rest))), "")
        letters = {*names_in(f"{left} = {right}")} - self.defined
        unknowns = self.unknowns | letters
        is_needed = self.posed < len(unknowns) <= self.posed + _MOST_UNKNOWNS
        is_new = (left, right) not in self.equations
        if left and right and letters and is_needed and is_new and not _is_identity(left, right):
            self.equations.append((left, right))
            self.unknowns, self.posed = unknowns, self.posed + 1

    def _sourced(self, formula: str) -> str:
        """With names for the earlier results. Empty if it has a number from nowhere."""
        taken = {name for _, right in self.equations for name in names_in(right)}
        for result in sorted(self.results, key=len, reverse=True):
            name, size = self.results[result], result.lstrip("-")
            # A result that equals a constant, or a number of the question, stands for it only once.
            is_stated = self._is_stated(size) or size in _CONSTANTS
            if is_stated and name in taken:
                continue
            digits, count = rf"{re.escape(size)}(?![0-9.]|e[-+0-9])", int(is_stated)
            if result == size:
                before = r"(?<![\w.^])" if size in ("2", "3") else r"(?<![\w.])"  # x^2 is a square
                formula = re.sub(before + digits, f"({name})", formula, count=count)
            else:
                formula = re.sub(rf"(?<=[\w)]) ?- ?{digits}", f" + ({name})", formula, count=count)
                formula = re.sub(rf"(?<!\^)-{digits}", f"({name})", formula, count=count)
        if not all(has_a_source(float(each), self.question) for each in _NUMBER.findall(formula)):
            return ""
        formula = re.sub(r"(?<=[0-9)])(?<!log10) ?(?=\()|(?<=\))(?=[A-Za-z])", "*", formula)
        return re.sub(r"(?<!\w)\(([A-Za-z]\w*)\)", r"\1", formula)
