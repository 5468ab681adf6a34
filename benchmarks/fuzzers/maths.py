"""Maths, typed and in LaTeX, against Python's own arithmetic. Then whole questions, and marking."""

import csv
import math
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from benchmarks.fuzzers import Case, Misread
from solver import engine
from solver.errors import NoAnswer
from solver.marking.marker import mark
from solver.maths import numeric
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.printer import latex
from solver.reading.preview import preview

_LETTERS = {"x": 0.7, "y": 1.9, "t": 2.3}
_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_FUNCTIONS = {"sin": math.sin, "cos": math.cos, "ln": math.log, "log": math.log10, "exp": math.exp}
PIECES = [
    *"0123456789xxyefd+--*/^^(())[]{}|.,=<!%_'°√²½π×÷:;&$ ", " ", " ", "10", "0.5", "1,000", "1e3",
    "⁻¹", "sin", "log", "ln", "sqrt", "abs", "lim", "->", "∫", " dx", "d/dx", " of ", " or ", "...",
    r"\frac", r"\frac{1}{2}", r"\sqrt", r"\sqrt[3]", r"\left(", r"\right)", r"\cdot ", r"\pm ",
    r"\sum_{k=1}^{3}", r"\int_0^1", r"\binom", r"\overline{3}", r"\,", "\\", "\\{", "\\}", "\n",
    "٣", "²³", "₂", "^{2}", "^{-1}", "f(x)", "\0",
]  # fmt: skip


@dataclass(frozen=True)
class Written:
    text: str
    value: float
    binding: int

    def at(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


def expression(case: Case, depth: int, letters: str = "xyt") -> Written:
    """With only the brackets that the usual order of operations needs."""
    while True:
        with suppress(ArithmeticError, ValueError):
            written = _joined(case, depth - 1, letters) if depth else _leaf(case, letters)
            if 1e-6 < abs(written.value) < 1e9:
                return written


def _leaf(case: Case, letters: str) -> Written:
    n, m = case.random.randint(1, 12), case.random.randint(1, 9)
    return case.random.choice(
        [
            *[Written(str(n), n, _ATOM)] * 6,
            *(Written(letter, _LETTERS[letter], _ATOM) for letter in letters * 2),
            Written(f"{n}.{m}", n + m / 10, _ATOM),
            Written(f".{m}", m / 10, _ATOM),
            Written(case.one_of(f"{n},{m}00", f"{n}{{,}}{m}00"), 1000 * n + 100 * m, _ATOM),
            Written(f"{n}.5{case.one_of('e', 'E')}-2", (n + 0.5) / 100, _POWER),
            Written(case.one_of(f"{n} 1/2", f"{n}½", rf"{n}\frac{{1}}{{2}}"), n + 0.5, _SUM),
            Written(case.one_of("pi", "π", r"\pi "), math.pi, _ATOM),
            Written(f"{m % 5}!", math.factorial(m % 5), _POWER),
        ]
    )


def _joined(case: Case, depth: int, letters: str) -> Written:
    a, b = (expression(case, case.random.randint(0, depth), letters) for _ in range(2))
    gap, name = case.one_of("", " "), case.one_of(*_FUNCTIONS)
    minus = case.one_of("-", "-", "−")
    match case.random.randrange(12):
        case 0:
            return Written(f"{a.text}{gap}+{gap}{b.at(_PRODUCT)}", a.value + b.value, _SUM)
        case 1:
            return Written(f"{a.text}{gap}{minus}{gap}{b.at(_PRODUCT)}", a.value - b.value, _SUM)
        case 2:
            sign = case.one_of("*", "×", "·", r"\times ", r"\cdot ")
            text = f"{a.at(_PRODUCT)}{gap}{sign}{gap}{b.at(_POWER)}"
            return Written(text, a.value * b.value, _PRODUCT)
        case 3:
            right = b.text if b.text in _LETTERS else f"({b.text})"
            return Written(f"{a.at(_POWER)}{gap}{right}", a.value * b.value, _PRODUCT)
        case 4:
            # By design, 6 ÷ 1/2 divides by a half.
            sign = case.one_of("÷", r"\div ", *"//" * (not re.search("÷|div", a.text)))
            text = f"{a.at(_PRODUCT)}{gap}{sign}{gap}{b.at(_POWER)}"
            return Written(text, a.value / b.value, _PRODUCT)
        case 5:
            return Written(rf"\frac{{{a.text}}}{{{b.text}}}", a.value / b.value, _POWER)
        case 6:
            power = case.one_of(f"^{b.at(_ATOM)}", f"**{b.at(_ATOM)}", f"^{{{b.text}}}")
            return Written(a.at(_ATOM) + power, math.pow(a.value, b.value), _POWER)
        case 7:
            power, n = case.random.choice([("²", 2), ("³", 3), ("⁻¹", -1), ("^-2", -2), ("^2", 2)])
            return Written(a.at(_ATOM) + power, a.value**n, _POWER)
        case 8:
            return Written(f"{minus}{a.at(_PRODUCT)}", -a.value, _SUM)
        case 9:
            text = case.one_of(f"sqrt({a.text})", rf"\sqrt{{{a.text}}}", f"√({a.text})")
            return Written(text, math.sqrt(a.value), _ATOM)
        case 10:
            text = case.one_of(f"|{a.text}|", f"abs({a.text})", rf"\left|{a.text}\right|")
            return Written(text, abs(a.value), _ATOM)
    text = case.one_of(f"{name}({a.text})", rf"\{name}\left({a.text}\right)")
    return Written(text, _FUNCTIONS[name](a.value), _POWER)


def _value(node: tree.Node) -> float | None:
    values = {letter: _LETTERS.get(letter.name, 1.3) for letter in tree.symbols(node)}
    return numeric.real_value(node, values)


def _differ(first: float | None, second: float | None) -> bool:
    return None not in (first, second) and not math.isclose(first, second, rel_tol=1e-4)


def _read_back(node: tree.Node) -> None:
    with suppress(NoAnswer):
        again = parse(latex(node)).node
        if _differ(_value(again), _value(node)):
            raise Misread("what is printed reads back as another value", latex(node))


def values(case: Case) -> None:
    written = expression(case, 3)
    case.input = written.text
    with suppress(NoAnswer):
        parsed = parse(written.text)
        case.was_read = not parsed.guesses
        if not parsed.guesses and _differ(_value(parsed.node), written.value):
            raise Misread("read as another value, with no guess", latex(parsed.node))
        _read_back(parsed.node)


def noise(case: Case) -> None:
    """Most of it is nonsense, but no digit of what is read may be dropped."""
    mutant = case.random.random() < 0.5
    text = case.mutated(expression(case, 2).text, PIECES) if mutant else case.soup(PIECES, 7)
    case.input = text
    with suppress(NoAnswer):
        preview(text)
    with suppress(NoAnswer):
        node, case.was_read = parse(text).node, True
        if set(re.findall("[2-9]", text)) - set(latex(node)):
            raise Misread("a digit was dropped", latex(node))
        _read_back(node)


def answers(case: Case) -> None:
    """The words round the maths are read by other code than the maths is."""
    written = expression(case, 2, letters="")
    frame = case.one_of("{}", "evaluate {}", "What is {}?", "Work out ${}$.", "{} =", "simplify {}")
    case.input = question = frame.format(written.text)
    with suppress(NoAnswer):
        draft = engine.draft(question)
        verdict = draft.verdict(engine.check(question, draft.answer.latex))
        case.was_read = verdict == "verified"
        if case.was_read and _differ(draft.answer.value, written.value):
            raise Misread("a wrong answer was verified", f"{draft.reading} {draft.answer.latex}")


@cache
def _starter_bank() -> list[dict[str, str]]:
    files = sorted((Path(__file__).parents[2] / "axiom/site/demo/starter").glob("*.csv"))
    lines = (file.read_text("utf-8-sig").splitlines(keepends=True) for file in files)
    return [
        {k.lower(): v for k, v in row.items()} for each in lines for row in csv.DictReader(each)
    ]


@cache
def _questions() -> list[str]:
    files = sorted((Path(__file__).parents[2] / "tests" / "solver").glob("*/questions.txt"))
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    tested = [re.split(r" => | \| ", line)[0] for line in lines if line.strip()]
    return tested + [entry["problem"] for entry in _starter_bank()]


def questions(case: Case) -> None:
    question = case.random.choice(_questions())
    if case.random.random() < 0.5:
        question = case.mutated(question, PIECES)
    else:
        extremes = ["0", "0", "1", "-1", "0.0", "1e99", "1e-99", "99999999999", "1/0"]
        question = re.sub(r"[0-9.]*[0-9]", lambda n: case.one_of(*[n[0]] * 9, *extremes), question)
    case.input = question
    with suppress(NoAnswer):
        engine.check(question, engine.draft(question).answer.latex)
        case.was_read = True


def marks(case: Case) -> None:
    """One value is never marked as another."""
    key = expression(case, 1, letters=case.one_of("", "x"))
    other = expression(case, 1, letters=case.one_of("", "x"))
    given = case.random.choice(
        [
            key,
            other,
            Written(f"-{key.at(_PRODUCT)}", -key.value, _SUM),
            Written(f"{key.text} + {other.at(_PRODUCT)}", key.value + other.value, _SUM),
            Written(f"{key.at(_PRODUCT)} × {other.at(_POWER)}", key.value * other.value, _PRODUCT),
        ]
    )
    case.input = (given.text, key.text)
    with suppress(NoAnswer):
        result = mark(given.text, key.text, "", "").result
        case.was_read = result != "unsure"
        # A decimal may be a rounding of the other.
        tolerance = 0.06 if re.search(r"\.|[0-9][eE]", given.text + key.text) else 0.005
        if result == "correct" and not math.isclose(given.value, key.value, rel_tol=tolerance):
            raise Misread("a wrong answer was marked correct", (given.value, key.value))
        if result == "incorrect" and given == key:
            raise Misread("the key itself was marked incorrect", result)


def working(case: Case) -> None:
    entry = case.random.choice(_starter_bank())
    given = case.mutated(entry["answer"], PIECES)
    lines = "\n".join(case.mutated(each, PIECES) for each in (expression(case, 2).text, given))
    case.input = work = (given, case.one_of("", entry["answer"]), entry["problem"], lines)
    with suppress(NoAnswer):
        case.was_read = mark(*work).result != "unsure"


TARGETS = {
    "values": (values, 10_000),
    "noise": (noise, 20_000),
    "answers": (answers, 1000),
    "questions": (questions, 1000),
    "marks": (marks, 2000),
    "working": (working, 500),
}
