"""Decides which problem a question sets. Whatever it says must play a part in that problem."""

from dataclasses import replace
from functools import partial

from solver.errors import NoAnswer, Unsolved
from solver.maths.numeric import real_value
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.reading.wording import not_understood
from solver.topics.equations.angles import bare_numbers, in_degrees
from solver.topics.equations.follow_up import follow_up, take_wanted
from solver.topics.equations.problems import (
    Discriminant,
    Method,
    NumberSet,
    SolveEquation,
    SolveInequality,
    SolveSystem,
    TrySolution,
)
from solver.topics.equations.ranges import angle_unit, interval_asked, refuse_bare_angles
from solver.topics.equations.relations import (
    Needs,
    angles_in,
    has,
    is_polynomial,
    on_each_side,
    relations_in,
    restrictions,
)
from solver.topics.equations.request import EquationRequest, read_request
from solver.topics.equations.solving import roots_of, solve_system
from solver.topics.equations.values import sign
from solver.topics.expressions.polynomials import expanded, letters_of
from solver.topics.expressions.vectors import has_vectors
from solver.topics.problem import Context, Problem

_MATHS = (
    tree.Number, tree.Mixed, tree.Recurring, tree.Symbol, tree.Constant, tree.Negative, tree.Sum,
    tree.Product, tree.Quotient, tree.Power, tree.Root, tree.Absolute, tree.Factorial, tree.Percent,
    tree.Degrees, tree.Function, tree.Log, tree.Choose,
)  # fmt: skip
_ONLY_FOR_EQUATIONS = ("angles", "numbers", "sign", "task", "excluded", "classify")
_LEAST_LIKELY_DEGREES = 15


def read(question: str, context: Context) -> Problem:
    request = read_request(question)
    _read_expressions(request)
    statements = [*request.equations, *request.inequalities]
    if not statements:
        raise Unsolved("That is not an equation.")
    sides = [side for one in statements for link in relations_in(one) for side in link.children()]
    if any(isinstance(part, tree.PlusMinus) for side in sides for part in tree.walk(side)):
        raise request.refusal("I can't solve a question with ± in it. Ask about each sign in turn.")
    if not all(isinstance(part, _MATHS) for side in sides for part in tree.walk(side)):
        raise Unsolved("That is not an equation between numbers.")
    if any(map(has_vectors, sides)):
        raise request.refusal("I can't solve an equation with vectors in it.")
    if request.says("trial") and not (request.unknowns and _givens(request)):
        return _trial(request)
    wanted = take_wanted(request)
    if request.expressions:
        raise request.refusal("I can't solve this one: part of it is not in any equation.")
    _read_constants_as_letters(request)
    letters = {
        letter
        for one in (*request.equations, *request.inequalities)
        for letter in tree.symbols(one)
    }
    for name in (*request.unknowns, *request.constants):
        if isinstance(name, tree.Symbol) and name not in letters:
            raise request.refusal(
                f"I can't solve this one: {name.name} is not in the maths you gave."
            )
    _refuse_rewriting(request)
    _refuse_value_left_open(request, letters)
    _refuse_not_solving(request)
    _refuse_new_exclusions(request)
    if not request.equations:
        problem: Problem = _inequality(request)
    elif len(request.equations) > 1 and not _givens(request):
        problem = _system(request)
    else:
        problem = _equation(request, context)
    problem = problem if wanted is None else follow_up(request, problem, wanted)
    return replace(problem, guesses=(*request.wording.guesses, *problem.guesses))


def _read_expressions(request: EquationRequest) -> None:
    """ "The zeros of x² - 4" is an equation, and "between 0 and 360" is an interval."""
    ends = [node for node in request.expressions if not tree.symbols(node)]
    if request.says("between") and len(ends) == 2:
        request.intervals.append(tree.Interval(ends[0], ends[1], True, True))
        request.expressions = [node for node in request.expressions if node not in ends]
    if not request.says("zeros") and not any(map(request.choices, ("task", "of_roots"))):
        return
    if len(request.expressions) == 1 and not request.equations and not request.inequalities:
        request.equations = [tree.Relation(request.expressions.pop(), tree.ZERO)]
    match request.equations:
        case [tree.Relation(tree.Call(_, (letter,), 0, False), rule)] if tree.symbols(rule) == {
            letter
        }:
            request.equations = [tree.Relation(rule, tree.ZERO)]
        case [tree.Relation(tree.Symbol("y") as name, rule)] if (
            len(tree.symbols(rule) - {name}) == 1
        ):
            if not has(rule, name) and name not in request.unknowns:
                request.equations = [tree.Relation(rule, tree.ZERO)]


def _read_constants_as_letters(request: EquationRequest) -> None:
    """In "solve for e", and in "solve 2e + 3 = 7", it is a letter like any other."""
    whole = tree.AllOf((*request.equations, *request.inequalities))
    if (
        request.says("verb")
        and not (request.unknowns or tree.symbols(whole))
        and has(whole, tree.E)
    ):
        request.unknowns.append(tree.E)
    for index, name in enumerate(request.unknowns):
        if isinstance(name, tree.Constant):
            letter = request.unknowns[index] = tree.Symbol(name.name)
            request.inequalities = [
                tree.substitute(one, name, letter) for one in request.inequalities
            ]
            request.equations = [
                on_each_side(row, partial(tree.substitute, old=name, new=letter))
                for row in request.equations
            ]


def _refuse_value_left_open(request: EquationRequest, letters: set[tree.Symbol]) -> None:
    """One equation in x and y has a formula for x, but gives x no value."""
    rearranges = request.says("verb") or request.says("incidental")
    rearranges |= request.has_word("subject", "formula", "make")
    asks_for_value = request.has_word("value") or (request.says("asks") and not rearranges)
    is_open = asks_for_value and request.unknowns and not request.constants
    if is_open and 0 < len(request.equations) < len(letters):
        raise request.refusal("There are more letters than equations, so no one value fits.")


def _refuse_rewriting(request: EquationRequest) -> None:
    """ "In exponential form" says how to solve only in a question that asks for solving."""
    if request.unknowns or request.says("verb") or request.says("zeros"):
        return
    for said in request.wording.instructions:
        if said.meaning in ("incidental", "method.LOGARITHMS", "method.LIKE_BASES"):
            raise not_understood(said.words, understood=0.6)


def _refuse_not_solving(request: EquationRequest) -> None:
    if request.wording.unread and not request.has_word("solve"):  # "the extraneous root"
        raise not_understood(request.wording.unread[0].words)
    for said in request.wording.instructions:
        if said.meaning == "excluded" and not request.says("verb"):
            raise not_understood(said.words)
        if said.meaning == "without_solving" and not request.choices("task"):
            raise not_understood(said.words)


def _refuse_new_exclusions(request: EquationRequest) -> None:
    """x ≠ 1 may only repeat what a denominator says, or guard a letter that is divided by."""
    whole = tree.AllOf((*request.equations, *request.inequalities))
    for fact in request.exclusions:
        guards_a_constant = request.unknowns and fact.left not in request.unknowns
        if guards_a_constant and fact.left in tree.symbols(whole):
            continue
        divisors = (p for p, needs in restrictions(whole) if needs is Needs.NOT_ZERO)
        if not any(sign(tree.substitute(p, fact.left, fact.right)) == 0 for p in divisors):
            raise request.refusal(f"I can't solve this with the condition {inline(fact)}.")


def _trial(request: EquationRequest) -> TrySolution:
    """ "Is x = 3 a solution of 4x - 2 = 10?" """
    _refuse_extras(request, "trying a value", *_ONLY_FOR_EQUATIONS, "method", "either", "zeros")
    values = [row for row in request.equations if _is_fact(row)]
    claims = [*(row for row in request.equations if row not in values), *request.inequalities]
    letters = sorted(tree.symbols(tree.AllOf(tuple(claims))), key=lambda letter: letter.name)
    points = [[i.lower, i.upper] for i in request.intervals if i == tree.Interval(i.lower, i.upper)]
    points += [list(n.items) if isinstance(n, tree.Tuple) else [n] for n in request.expressions]
    if not values and len(points) == 1 and len(points[0]) == len(letters):
        values = list(map(tree.Relation, letters, points.pop()))
    gives_each = len(values) == len(letters) and {fact.left for fact in values} == set(letters)
    has_more = points or request.rounding or request.exclusions or len(request.intervals) > 1
    is_real = all(real_value(fact.right) is not None for fact in values)
    if not letters or not gives_each or has_more or not is_real:
        raise request.refusal("To try a solution, I need one real number for each letter.")
    claim = claims[0] if len(claims) == 1 else tree.AllOf(tuple(claims))
    if any(angles_in(claim, letter) for letter in letters):
        raise request.refusal("I can't try a value in a trigonometric equation.")
    refuse_bare_angles(request, claim)
    return TrySolution(claim, tuple(values), guesses=request.wording.guesses)


def _is_fact(row: tree.Relation) -> bool:
    return isinstance(row.left, tree.Symbol) and not tree.symbols(row.right)


def _unknown(request: EquationRequest, subject: Node) -> tree.Symbol:
    letters = tree.symbols(subject) - set(request.constants)
    named = {letter for letter in letters if letter in request.unknowns}
    if (
        len(chosen := named or _uncancelled(letters, subject)) != 1
        or len(set(request.unknowns)) > 1
    ):
        raise request.refusal(
            "I can't solve this one: tell me the one letter to solve for, as in “solve for x”."
        )
    if request.unknowns and not named:
        raise request.refusal("I can't tell which letter to solve for.")
    return chosen.pop()


def _uncancelled(letters: set[tree.Symbol], subject: Node) -> set[tree.Symbol]:
    """In 5a + b = 20 + b, only a can be meant."""
    if len(letters) < 2 or not isinstance(subject, tree.Relation):
        return letters
    terms = expanded(tree.Sum((subject.left, tree.Negative(subject.right))))
    return letters & set(letters_of(terms)) if terms else letters


def _refuse_extras(request: EquationRequest, kind: str, *tables: str) -> None:
    for said in request.wording.instructions:
        if (said.meaning or "").partition(".")[0] in tables and said.meaning != "numbers.REAL":
            raise request.refusal(f"I don't know what “{said.words.text}” means for {kind}.")


def _inequality(request: EquationRequest) -> SolveInequality:
    _refuse_extras(
        request, "an inequality", *_ONLY_FOR_EQUATIONS, "both_kinds", "zeros", "together"
    )
    parts = request.inequalities
    links = [link for part in parts for link in relations_in(part)]
    if request.intervals or request.rounding or any(link.sign in "=≈" for link in links):
        raise request.refusal("I can solve an inequality only exactly, and over all real numbers.")
    statement = parts[0]
    guesses: tuple[str, ...] = ()
    if len(parts) > 1:
        either = request.says("either")
        if any(isinstance(part, tree.AnyOf) for part in parts) or (either and len(parts) > 2):
            raise request.refusal("I can't tell how “and” and “or” are grouped.")
        statement = tree.AnyOf(tuple(parts)) if either else tree.AllOf(tuple(parts))
        if not either and not _are_joined_by_and(request):
            guesses = ("I took it that all of the inequalities must hold at once.",)
    elif request.says("either"):
        raise request.refusal("I can't tell what the “or” joins.")
    unknown = _unknown(request, statement)
    refuse_bare_angles(request, statement)
    as_intervals, number_line = request.says("intervals"), request.says("number_line")
    return SolveInequality(
        statement, unknown, as_intervals, request.method, number_line, guesses=guesses
    )


def _are_joined_by_and(request: EquationRequest) -> bool:
    pieces = [maths.piece for maths in request.wording.maths if relations_in(maths.node)]
    return len(pieces) == 1 or any(
        said.words.text.lower() == "and" and pieces[0].start < said.words.start < pieces[-1].start
        for said in request.wording.instructions
    )


def _givens(request: EquationRequest) -> list[tree.Relation]:
    """The r = 40 and d = 120 of "solve d = rt for t when r = 40 and d = 120"."""
    facts = [row for row in request.equations if _is_fact(row)]
    rest = [row for row in request.equations if row not in facts]
    known = {fact.left for fact in facts}
    if len(rest) != 1 or len(known) != len(facts) or not known < tree.symbols(rest[0]):
        return []
    if known & set(request.unknowns) or request.says("together"):
        return []
    return facts if request.unknowns or request.says("when") else []


def _system(request: EquationRequest) -> SolveSystem:
    _refuse_extras(
        request,
        "a system",
        *_ONLY_FOR_EQUATIONS,
        "both_kinds",
        "zeros",
        "either",
        "intervals",
        "number_line",
    )
    system = tree.AllOf(tuple(request.equations))
    letters = sorted(tree.symbols(system), key=lambda letter: letter.name)
    if len(letters) < 2:
        raise request.refusal("I can't solve this one: I can take only one equation at a time.")
    is_short = len(request.equations) < len(letters) and (
        request.unknowns or not request.says("together")
    )
    if request.inequalities or request.intervals or request.constants or is_short:
        raise request.refusal(
            "I can solve a system only for all of its letters, with no conditions."
        )
    if not request.says("together") and not any(
        len(tree.symbols(row)) > 1 for row in request.equations
    ):
        raise request.refusal("I can't solve this one: I can take only one equation at a time.")
    if any(isinstance(part, tree.Function | tree.Degrees) for part in tree.walk(system)):
        raise request.refusal("I can solve a system only when its equations are algebraic.")
    _refuse_value_left_free(request, letters)
    return SolveSystem(tuple(request.equations), tuple(letters), request.method, request.rounding)


def _refuse_value_left_free(request: EquationRequest, letters: list[tree.Symbol]) -> None:
    """x + y = 5 and 2x + 2y = 10 have a family of solutions, but give y no value."""
    wanted = set(request.unknowns)
    if not wanted or (wanted == set(letters) and not request.has_word("value", "values")):
        return
    try:
        points = roots_of(solve_system(tuple(request.equations), tuple(letters)).line)
    except NoAnswer:
        return  # Solving it will say why.
    for point in points:
        for letter, value in zip(letters, point.children(), strict=True):
            if letter in wanted and tree.symbols(value):
                raise request.refusal(
                    "The equations have infinitely many solutions, "
                    f"so no one value fits {inline(letter)}."
                )


def _equation(request: EquationRequest, context: Context) -> Problem:
    _refuse_extras(request, "one equation", "together", "either", "number_line", "intervals")
    given = _givens(request)
    (equation,) = (row for row in request.equations if row not in given)
    request.constants += [fact.left for fact in given]
    unknown = _unknown(request, equation)
    within = interval_asked(request, unknown)
    if tasks := request.choices("task"):
        task = "nature" if "nature" in tasks else "discriminant"
        if request.method or any(
            said.words.text.lower() == "solve" for said in request.wording.instructions
        ):
            raise request.refusal("Ask for the solutions and for the discriminant one at a time.")
        if (
            within
            or given
            or request.rounding
            or request.numbers
            or len(tree.symbols(equation)) > 1
        ):
            raise request.refusal(
                "I can find the discriminant only of a plain quadratic in one letter."
            )
        wants_both = len(tasks) > 1 and not request.has_word("use", "using", "by")
        aside = ("I gave the kind of solutions. The discriminant is in the working.",) * wants_both
        return Discriminant(equation, unknown, task == "nature", guesses=aside)
    if within and tree.symbols(equation) - {unknown, *(fact.left for fact in given)}:
        raise request.refusal(
            "With other letters in it, I can't tell which solutions are in range."
        )
    degrees = angle_unit(request, context, equation, unknown, within)
    guesses = []
    if degrees is False and not request.says("angles.radians"):
        sizes = bare_numbers(equation, unknown, within)
        if any(size >= _LEAST_LIKELY_DEGREES for size in sizes):
            guesses.append("I took the angles to be in radians.")
    if degrees is not None:
        _refuse_extras(request, "a trigonometric equation", "classify")
    if degrees:
        equation = on_each_side(equation, partial(in_degrees, unknown=unknown))
        within = tree.as_interval(in_degrees(within, unknown)) if within else None
    refuse_bare_angles(request, tree.AllOf((equation, *given)))
    numbers = request.numbers
    if not numbers and request.method is not Method.FACTORING and _is_high_power(equation, unknown):
        numbers = NumberSet.REAL
        if unknown.name == "z" or request.has_word("all"):
            guesses.append("I looked only for real solutions. Say “complex” for the others.")
    return SolveEquation(
        equation,
        unknown,
        request.method,
        numbers,
        within,
        degrees,
        request.rounding,
        tuple(given),
        request.says("classify"),
        guesses=tuple(guesses),
    )


def _is_high_power(equation: Node, unknown: Node) -> bool:
    """x³ = 8, which at school has one solution."""
    parts = list(tree.walk(equation))
    powers = [p.exponent for p in parts if isinstance(p, tree.Power) and has(p.base, unknown)]
    is_high = any((tree.as_integer(power) or 0) > 2 for power in powers)
    return is_high and parts.count(unknown) == 1 and is_polynomial(equation, unknown)
