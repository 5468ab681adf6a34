"""Takes an answer to the tutor's own question: "add 4", "factorise", "when one of them is zero".

Words get a tick only if they name what the working does next. They never count as an attempt.
"""

import re
from collections import Counter
from difflib import get_close_matches

from solver.answer import Step
from solver.english.stems import stem
from tutoring.coach import attempts, pieces, tokens
from tutoring.coach.ladder import Ladder
from tutoring.coach.remarks import Remark

_USUAL = {
    "add": "plus",
    "subtract": "minus take takeaway",
    "multiply": "times",
    "divide": "share over",
    "factor": "factorise factorize factorising factorizing",
    "distribute": "expand expanding foil",
    "combine": "collect",
    "substitute": "sub plug",
    "eliminate": "elimination",
    "reciprocal": "flip invert",
}
_USUAL_OF = {said: word for word, others in _USUAL.items() for said in others.split()}
_SIGNS = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/"}
_IN_OTHER_WORDS = {
    r"\bhalve\b|\bhalf (?=it|both)": "divide 2 ",
    r"\bdouble\b": "multiply 2",
    r"\bmultiply(?:ing)? out\b": "distribute",
    r"^([-+*/×÷]) ?(?=[0-9])": r"\1 ",
}
_OPERATION_OF = {sign: name for name, sign in _SIGNS.items()} | {"×": "multiply", "÷": "divide"}
_DENIAL = re.compile(r"\b(?:not|no|never|neither|don'?t|can'?t|both (?:are|of))\b")
_OPERAND = re.compile(r"(?<![\w.])-?(?:[0-9]+(?:\.[0-9]+)?[a-z]?|[xyn])(?![\w/^])")
_BOTH_SIDES = re.compile(r"(add|subtract|multiply|divide)_both_sides")
_NAMED_LETTER = re.compile(r"([a-z]+) \$([A-Za-z])\b")
_GOAL = re.compile(r"Find the [a-z ]+ \$([A-Za-z]|\\rho)\$")
_AN_ORDER = re.compile(r", (add|subtract|multiply|divide)\b")  # "To eliminate y, add ..."
_PAIR = re.compile(r"([-+]?[0-9]+)(?:, ?| and )([-+]?[0-9]+)")
_STATES_A_FIGURE = re.compile(r"[^0-9]*\b(?:is|nearest) \$?(-?[0-9]+(?:\.[0-9]+)?)\$?\.(?![0-9])")
_SAYS_A_FIGURE = re.compile(
    r"(?:(?:it'?s?|you|u|they|goes|going|go|the|nearest|add|plus|up) |\+ ?)*"
    r"(?P<less>down |minus |subtract |take (?:away )?|- ?)?(?:in |by )?"
    r"(?P<size>[0-9]+(?:\.[0-9]+)?)(?:'?s| each time| every time)?[?!. ]*"
)
_LONG_WORD, _MISSPELT = 9, 0.8  # a word of so many letters stands for one that is so like it
_SHARE_OF_WORDS = 0.66


def usual(word: str) -> str:
    return _USUAL_OF.get(word, word)


def respond(ladder: Ladder, message: str) -> Remark | None:
    """Mark a method in words, or return None if the words alone do not settle it."""
    text = message.lower().strip("?!. ")
    if ladder.is_done or not ladder.part.steps or _DENIAL.search(text) or pieces.is_a_unit(text):
        return None
    for pattern, plain in _IN_OTHER_WORDS.items():
        text = re.sub(pattern, plain, text)
    words = [_OPERATION_OF.get(word) or _root(word) for word in text.split()]
    operations, operands = set(words).intersection(_SIGNS), _OPERAND.findall(text)
    if len(operations) == len(operands) == 1 and (line := _equation(ladder)):
        is_right = _undoes(operations.pop(), operands[0], line)
    else:
        is_right = _names_the_step(words, operands, ladder) or None
    return None if is_right is None else _marked(ladder, is_right)


def answer_to_nudge(ladder: Ladder, text: str) -> Remark | None:
    """Take "+4" for an operation, and "4" for the answer to "What could you add to both sides?"."""
    if ladder.is_done or not ladder.part.steps:
        return None
    if re.fullmatch(r"[+*/×÷] ?[0-9.]+[a-z]?", text):
        return respond(ladder, text)
    step = _next_steps(ladder)[0]
    if step.rule == "common_denominator" and [text] == attempts.numbers_in(step.text)[-1:]:
        said = "Yes, that is the common denominator."
        return ladder.say(said, result="correct", prompt="Write each fraction over it.")
    if remark := names_a_figure(ladder, text):
        return remark
    if _is_the_factor_pair(text, step):
        return _to_factor_pair(ladder, step)
    is_asked = (step.hint or "").startswith(("What could", "What divides"))
    given = sorted(_OPERAND.findall(text.lstrip("-") if "subtract" in step.rule else text))
    is_only_values = not re.sub(r"and|[ ,]", "", _OPERAND.sub("", text))
    wanted = sorted(_OPERAND.findall(step.text)[: max(len(given), 1)])
    is_right = is_asked and is_only_values and given and given == wanted
    return _marked(ladder, True) if is_right and ladder.prompt() == step.hint else None


def as_subtraction(ladder: Ladder, message: str) -> Remark | None:
    """If it is a sound next move, "minus 3" is that, and no guess of -3."""
    remark = respond(ladder, message) if message.lower().startswith("minus ") else None
    return remark if remark and remark.result == "correct" else None


def names_a_figure(ladder: Ladder, message: str) -> Remark | None:
    """Take "0.1" or "it goes up in 3s" for a question whose step opens by stating that figure."""
    if ladder.is_done or not ladder.part.steps:
        return None
    step = _next_steps(ladder)[0]
    stated, said = _STATES_A_FIGURE.match(step.text), _SAYS_A_FIGURE.fullmatch(message.lower())
    if not (stated and said and ladder.prompt() == step.hint and step.hint.endswith("?")):
        return None
    if stated[1] != f"{'-' if said['less'] else ''}{said['size']}":
        return None
    return ladder.say("Yes, that is it.", result="correct", prompt="Use it in your next line.")


def _is_the_factor_pair(text: str, step: Step) -> bool:
    """The step names two numbers, with their product and their sum."""
    if not ((pair := _PAIR.fullmatch(text)) and re.search("factor|product|split", step.rule)):
        return False
    first, second = map(int, pair.groups())
    named = Counter(map(int, re.findall("-?[0-9]+", step.text)))
    return Counter([first, second, first * second, first + second]) <= named


def _to_factor_pair(ladder: Ladder, step: Step) -> Remark:
    """Unless the tutor has spoken of the pair, it may be meant as roots, with the wrong signs."""
    if ladder.progress.hint_level or (step.hint or "").startswith("Which two numbers"):
        said = "Yes, those are the two numbers."
        return ladder.say(said, result="correct", prompt="Use them to write the brackets.")
    said = "Are those the numbers for your brackets, or your answer?"
    prompt = "Write the brackets, or give each value with its letter."
    return ladder.say(said, result="unsure", prompt=prompt)


def as_a_sum(message: str) -> str | None:
    """Write "divide 120 by 2" as 120 / 2, for the marker."""
    words = [_root(word) for word in message.lower().strip("?!. ").split()]
    numbers, operations = attempts.numbers_in(message), set(words).intersection(_SIGNS)
    if len(numbers) != 2 or len(operations) != 1 or re.search(r"[0-9][a-z]|[=%]", message):
        return None
    return f" {_SIGNS[operations.pop()]} ".join(numbers[::-1] if "from" in words else numbers)


def as_a_formula(message: str, ladder: Ladder) -> str | None:
    """Write "distance over time" as v = d / t: the same words in another order would be wrong."""
    reading = ladder.part.reading or ""
    letters, goal = dict(_NAMED_LETTER.findall(reading)), _GOAL.search(reading)
    words = [_root(word) for word in message.lower().strip("?!. ").split()]
    said = [letters.get(word) or _SIGNS.get(word) for word in words]
    if not goal or tokens.has_maths(message) or _DENIAL.search(message.lower()):
        return None
    match [each for each in said if each]:
        case [first, sign, second] if sign in _SIGNS.values() and "from" not in words:
            is_for_the_goal = goal[1] not in (first, second) and (first + second).isalpha()
            name = goal[1].replace(r"\rho", "ρ")
            return f"{name} = {first} {sign} {second}" if is_for_the_goal else None
    return None


def in_symbols(line: str, ladder: Ladder) -> str:
    """Write "speed = distance / time" in the letters that the working gives those quantities."""
    if "=" not in line or attempts.numbers_in(line) or not ladder.part.steps:
        return line
    for step in ladder.part.steps:  # A phone's keyboard starts in small letters: f=ma.
        if "".join(step.latex.lower().split()) == "".join(line.split()):
            return step.latex
    letters = dict(_NAMED_LETTER.findall(f"{ladder.part.reading} {ladder.part.steps[0].text}")) | {
        "x": "*"
    }
    cased = {letter.lower(): letter for letter in letters.values()}
    is_unique = len(cased) == len(set(letters.values()))
    if is_unique and cased.keys() >= set(re.findall("[a-z]", line)):  # v=ir
        return re.sub("[a-z]", lambda letter: f"{cased[letter[0]]} ", line).strip()
    if not letters.keys() >= set(re.findall("[a-z]+", line.lower())):
        return line
    return re.sub("[a-z]+", lambda word: letters[word[0]], line.lower())


def _marked(ladder: Ladder, is_right: bool) -> Remark:
    if is_right:
        return ladder.say("Yes, that works.", result="correct", prompt="Type the line you get.")
    text = "That would not undo it. Look at what is done with that number, and do the opposite."
    return ladder.say(text, result="incorrect", prompt="Have another go.")


def _root(word: str) -> str:
    word = usual(word.strip(",.'"))
    return next((name for name in _SIGNS if stem(word) == stem(name)), word)


def _next_steps(ladder: Ladder) -> tuple[Step, ...]:
    """Those after the last that the student has seen, or has written."""
    steps, written = ladder.part.steps, ladder.progress.lines.splitlines()
    reached = [at + 1 for at, step in enumerate(steps) if "".join(step.latex.split()) in written]
    return steps[min(max([ladder.rung, *reached]), len(steps) - 1) :]


def _equation(ladder: Ladder) -> str | None:
    """The line that the student has reached, if it is solved by doing the same to both sides."""
    steps, to_come = ladder.part.steps, _next_steps(ladder)
    if not any(_BOTH_SIDES.fullmatch(step.rule) for step in to_come):
        return None
    done = steps[: len(steps) - len(to_come)]
    lines = (
        [done[-1].latex]
        if done
        else re.findall(r"\$([^$]*[=<>][^$]*)\$", ladder.part.reading or "")
    )
    return re.sub(r"\\left|\\right|\s", "", lines[0]) if len(lines) == 1 else None


def _undoes(operation: str, operand: str, line: str) -> bool | None:
    """False only if the operand is in the line, and it takes another operation to undo it."""
    number = re.escape(operand.lstrip("-"))
    outside = re.sub(r"\([^()]*\)|\\frac\{[^{}]*\}", "(x)", line)
    sides = re.split(r"[=<>]|\\[lg]eq?", outside)
    with_letters = "=".join(side for side in sides if re.search("[a-z]", side))
    term = rf"{number}(?![\w.(^{{])"
    undone_by = {
        "add": re.search(f"-{term}", with_letters),
        "subtract": re.search(rf"(?:^|[+=]){term}", with_letters),
        "multiply": re.search(rf"\(x\)\{{-?{number}\}}", outside),
        "divide": re.search(rf"(?<![0-9.]){number}[a-z(]", outside),
    }
    if operand.startswith("-") and operation in ("add", "subtract"):
        operation = "add" if operation == "subtract" else "subtract"
    if undone_by[operation]:
        return True
    # Clearing a side, or dividing through by a common factor, is sound if slow.
    numbers = [float(each) for each in attempts.numbers_in(line)]
    size = float(next(iter(attempts.numbers_in(operand)), 0))
    is_common = operation == "divide" and size and not any(each % size for each in numbers)
    return False if any(undone_by.values()) and not is_common else None


def _names_the_step(words: list[str], operands: list[str], ladder: Ladder) -> bool:
    """Listing the givens, or choosing a formula, may be skipped on the way to the step."""
    said = {
        stem(word) for word in words if word.isalpha() and word not in tokens.WORDS["say_nothing"]
    }
    said -= set(operands)
    quantities = dict(_NAMED_LETTER.findall(ladder.part.reading or ""))
    if set(words) & _SIGNS.keys() and len(set(words) & quantities.keys()) > 1:
        return False  # A formula is right only in its order.
    to_come = _next_steps(ladder)
    for step in to_come[: 2 + (to_come[0].rule == "list_givens")]:
        text = f"{step.rule.replace('_', ' ')} {step.text}".lower()
        ours = {stem(_root(word)) for word in re.findall("[a-z]+", text)}
        named = {
            stem(_root(word)) for word in [*step.rule.split("_"), step.text.split()[0].lower()]
        }
        long = [word for word in named if len(word) >= _LONG_WORD]
        said = {next(iter(get_close_matches(word, long, 1, _MISSPELT)), word) for word in said}
        is_named = said & named and len(said & ours) >= _SHARE_OF_WORDS * len(said)
        is_named = bool(is_named) or (len(said) > 1 and said <= ours)
        ordered = {stem(verb) for verb in _AN_ORDER.findall(text)}
        is_named |= bool(said and said <= ordered and (operands or step is to_come[0]))
        is_other_operation = {stem(name) for name in _SIGNS} & (said - ours)
        if is_named and not is_other_operation and set(operands) <= {"0", *_OPERAND.findall(text)}:
            return step is to_come[0] or not _BOTH_SIDES.fullmatch(step.rule)
    return False
