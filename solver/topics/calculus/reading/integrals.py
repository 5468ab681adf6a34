"""Reads questions about integrals, limits and sums."""

from dataclasses import replace

from solver.notation import tree
from solver.notation.tree import Node, Relation, Symbol
from solver.topics.calculus import problems, sampling
from solver.topics.calculus.problems import free_letters
from solver.topics.calculus.reading import roles
from solver.topics.calculus.reading.sentence import PLAIN, Sentence, refusal

_WHOLE_NUMBER_LETTERS = ("n", "k")


def read_integral(sentence: Sentence) -> problems.Integrate:
    definite = sentence.said("task.definite")
    sentence.said("task.integral", "converges")
    if any(
        isinstance(g.node, tree.Integral) and isinstance(g.node.integrand, tree.Integral)
        for g in sentence.givens
    ):
        sentence.said("region")
    node = _with_factor_inside(
        sentence.take(lambda n: _with_factor_inside(n) and roles.is_formula(n))
    )
    if node is None:
        sentence.take_all(lambda n: n in (tree.Call("F", (problems.X,)), Symbol("F")))
        within = roles.take_range(sentence)
        if sentence.said("signed"):
            sentence.take_all(lambda node: node == Relation(problems.Y, tree.ZERO))
            definite = True
        substitution = sentence.take(_is_substitution)
        function = roles.take_function(sentence)
        x = roles.take_variable(sentence, function, within.variable if within else None)
        if x.name in function.names:
            raise refusal(f"{x.name} names the function, so it can't be the variable too")
        node = tree.Integral(function.body, x)
    else:
        within = None if node.lower else roles.take_range(sentence)
        substitution = sentence.take(lambda n: roles.as_definition(n) and not roles.as_value(n))
    if within:
        span = within.of(node.variable)
        if node.variable in tree.symbols(span.lower):
            raise refusal("give the bounds as in “from 0 to 2”")
        node = replace(node, lower=span.lower, upper=span.upper)
    if definite and not node.lower:
        raise refusal("a definite integral needs its bounds")
    layers = [part for part in tree.walk(node) if isinstance(part, tree.Integral)]
    if len(layers) > 1 and not all(layer.lower for layer in layers):
        raise refusal("each of several integrals needs its bounds")
    constants = free_letters(node) - {node.variable}
    given = substitution if isinstance(substitution, Relation) else None
    letters = tree.symbols(given) - constants if given and isinstance(given.left, Symbol) else set()
    if substitution and not (len(letters) == 2 and node.variable in letters):
        raise refusal("I can't use that as a substitution")
    if Symbol("C") in constants:
        raise refusal("C is kept for the constant of integration")
    roles.allow_conditions(sentence, constants | ({node.variable} if not node.lower else set()))
    return problems.Integrate(node, given, constants=frozenset(constants))


def _is_substitution(node: Node) -> bool:
    return isinstance(node, Relation) and node.left == Symbol("u") and node.sign == "="


def _with_factor_inside(node: Node | None) -> tree.Integral | None:
    """An integral, or a number times one."""
    match node:
        case tree.Integral():
            return node
        case tree.Product((*numbers, tree.Integral() as inner)) if all(
            map(roles.is_number, numbers)
        ):
            if not isinstance(inner.integrand, tree.Integral):
                return replace(inner, integrand=tree.multiply(*numbers, inner.integrand))
    return None


def is_fact(node: Node) -> bool:
    match node:
        case Relation(tree.Limit() | tree.Integral(lower=Node()), value, "="):
            return roles.is_number(value)
    return False


def read_facts(sentence: Sentence) -> problems.UseFacts | problems.Integrate:
    sentence.said("task.limit", "task.integral", "task.definite")
    facts = tuple(fact for fact in sentence.take_all(is_fact) if isinstance(fact, Relation))
    if all(roles.is_formula(f.left) and isinstance(f.left, tree.Integral) for f in facts):
        if any(
            free_letters(f.left) or abs(sampling.number(f.left) - sampling.number(f.right)) > 1e-6
            for f in facts
        ):
            raise refusal("I can't confirm the integrals that you state")
        return read_integral(sentence)
    asked = sentence.take(lambda node: isinstance(node, tree.Limit | tree.Integral))
    if not isinstance(asked, tree.Limit | tree.Integral) or any(map(free_letters, (asked, *facts))):
        raise refusal("I need one limit or definite integral to find, in numbers")
    return problems.UseFacts(asked, facts)


def read_average(sentence: Sentence) -> problems.FindAverage:
    sentence.said("task.average")
    within = roles.take_range(sentence)
    if within is None:
        raise refusal("an average value needs a function and an interval")
    sentence.take_all(lambda node: node in (Symbol("f_ave"), Symbol("f_avg")))
    function = roles.take_function(sentence)
    x = roles.take_variable(sentence, function, within.variable)
    if free_letters(function.body) != {x} or not all(
        map(roles.is_number, (within.lower, within.upper))
    ):
        raise refusal("I need a function of one letter, and an interval in numbers")
    return problems.FindAverage(function.body, within.of(x))


def read_limit(sentence: Sentence) -> problems.FindLimit | problems.FindJointLimit:
    sentence.said("task.limit", "converges")
    if target := sentence.take(lambda node: isinstance(node, tree.Tuple), ("approaches",)):
        return _joint_limit(sentence, target.children())
    sequence = sentence.said("sequence")
    node = sentence.take(lambda n: isinstance(n, tree.Limit))
    if not isinstance(node, tree.Limit):
        node = _limit_in_words(sentence, sequence)
    elif isinstance(node.operand, tree.Call | Symbol) and node.operand != node.variable:
        function = roles.take_function(sentence)
        named = node.operand.name in function.names and not getattr(node.operand, "primes", 0)
        if not named or tuple(node.operand.children()) not in ((), function.arguments):
            raise refusal(f"{node.operand.name} is not given by a formula")
        node = replace(node, operand=function.body)
    if side := sentence.choice("side"):
        if node.side not in ("", side):
            raise refusal("the words and the symbols name different sides")
        node = replace(node, side=side)
    if not roles.is_formula(node):
        raise refusal("I need a function that is given by a formula")
    constants = free_letters(node)
    roles.allow_conditions(sentence, constants)
    counts = node.variable.name in _WHOLE_NUMBER_LETTERS or sequence
    whole_numbers = counts and node.target == tree.INFINITY
    return problems.FindLimit(node, whole_numbers, constants=frozenset(constants))


def _joint_limit(sentence: Sentence, target: list[Node]) -> problems.FindJointLimit:
    named = sentence.take(lambda node: isinstance(node, tree.Tuple))
    letters = [item for item in named.children() if isinstance(item, Symbol)] if named else []
    sentence.take_all(lambda node: node in letters, (*PLAIN, "at"))
    body = roles.take_function(sentence).body
    finite = all(roles.is_number(n) and tree.INFINITY not in tree.walk(n) for n in target)
    if len(set(letters)) != len(target) or not finite or not tree.symbols(body) <= set(letters):
        raise refusal("I need a number for each letter to approach")
    return problems.FindJointLimit(body, tuple(zip(letters, target, strict=True)))


def _limit_in_words(sentence: Sentence, sequence: bool) -> tree.Limit:
    targets = [given for given in sentence.unused() if given.cue == "approaches"]
    if not targets and len(values := roles.take_values(sentence)) == 1:  # "the limit at x = 1"
        return tree.Limit(roles.take_function(sentence).body, values[0][0], values[0][1])
    if not targets and sequence:
        function = roles.take_function(sentence)
        return tree.Limit(function.body, roles.take_variable(sentence, function), tree.INFINITY)
    letter = sentence.givens[sentence.givens.index(targets[0]) - 1] if targets else None
    if letter is None or not isinstance(letter.node, Symbol) or letter.cue == "approaches":
        raise refusal("say what the variable approaches, as in “as x → 0”")
    letter.used = targets[0].used = True
    return tree.Limit(roles.take_function(sentence).body, letter.node, targets[0].node)


def read_series(sentence: Sentence) -> problems.SumSeries:
    sentence.said("task.series", "converges")
    node = sentence.take(lambda n: isinstance(n, tree.Summation), PLAIN)
    if not isinstance(node, tree.Summation) or free_letters(node) or not roles.is_formula(node):
        raise refusal("I need a sum with no letter but its index")
    if node.upper != tree.INFINITY or tree.as_integer(node.lower) is None:
        raise refusal("I need a series that starts at a whole number and goes on for ever")
    return problems.SumSeries(node)
