"""Finds which sequence a question's facts describe. Every fact must hold for it."""

import math
import re
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count, takewhile
from typing import Any

import sympy

from solver.formulaic import algebra
from solver.formulaic.algebra import enclosed
from solver.formulaic.problems import Plan
from solver.formulaic.reading import Found, declined
from solver.formulaic.tokens import Token
from solver.notation.parser import parse
from solver.topics.school.functions.algebra import poly
from solver.topics.school.functions.exactly import exactly
from solver.topics.school.functions.sequences import gaps_between, nth_in_words
from solver.topics.school.numbers import Number, exact

_KINDS = ("arithmetic", "geometric", "quadratic", "fibonacci")
# "Times" comes last, since it is also the "time" of "add 3 each time".
_OPERATIONS = {
    "add plus up increases": "{u} + {v}", "subtract minus take down decreases": "{u} - {v}",
    "double": "2*({u})", "halve": "({u})/2", "treble triple": "3*({u})", "divide": "({u})/{v}",
    "multiply times": "{v}*({u})",
}  # fmt: skip
_N = sympy.Symbol("n")
FURTHEST = 3000  # checks go term by term


@dataclass
class Sequence:
    """`kind` is one of `_KINDS`, or else rule, recurrence or sums. A progression has a `step`."""

    plan: Plan
    kind: str = ""
    terms: dict[int, Number] = field(default_factory=dict)
    shown: int = 0  # how many terms are listed from the first
    values: dict[str, Any] = field(default_factory=dict)  # of the facts that are one number
    rows: list[list[Any]] = field(default_factory=list)  # what, multiples of a and d, value
    sums: dict[int, Number] = field(default_factory=dict)
    rule: str = ""
    step: Number = 0
    blanks: list[int] = field(default_factory=list)
    is_endless: bool = False
    said: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)

    @property
    def is_progression(self) -> bool:
        return self.kind in ("arithmetic", "geometric")

    def first(self) -> Number:
        """Found only when it is needed, so that the working has nothing to spare."""
        if 1 not in self.terms and self.kind == "arithmetic":
            self.terms[1] = self.plan.then(
                "arithmetic_from_two_facts", facts=self.rows[:2], wanted="a"
            )
        elif 1 not in self.terms:
            known = [("term", *one) for one in self.terms.items()]
            known += [("sum", *one) for one in self.sums.items()]
            fact, n, size = (known or [("infinity", 0, self.given("infinity"))])[0]
            self.terms[1] = self.plan.then(
                "first_term_from_a_ratio", r=self.step, fact=fact, n=n, size=size
            )
        return self.terms[1]

    def given(self, name: str) -> Any:
        if name not in self.values:
            raise declined()
        return self.values[name]

    def nth_term(self) -> str:
        if self.kind == "arithmetic":
            return self.rule or poly([self.step, self.first() - self.step], "n").plain
        if self.kind == "geometric":
            return self.rule or f"{enclosed(self.first())}*{enclosed(self.step)}^(n - 1)"
        if self.kind == "quadratic":
            found = self.plan.then("quadratic_rule_by_differences", shown=self.listed())
            self.kind, self.rule = "rule", poly(found, "n").plain
        if self.kind != "rule":
            raise declined()
        return self.rule

    def listed(self) -> list[Number]:
        return [self.terms[n] for n in range(1, self.shown + 1)]

    def sum_of(self, count: int) -> Number:
        a, step = self.first(), self.step
        if self.kind == "arithmetic":
            return count * a + count * (count - 1) // 2 * step
        return a * (Fraction(step) ** count - 1) / (step - 1)

    def know(self, at: int, term: Number) -> None:
        if self.terms.setdefault(at, term) != term or not 0 <= at <= FURTHEST:
            raise declined()


def sequence_from(facts: list[Found], plan: Plan) -> Sequence:
    one = Sequence(plan)
    names = {fact.name for fact in facts}
    for fact in facts:
        _note(one, fact)
    if "last" in one.values and "count" in one.values:
        one.know(one.values["count"], one.values["last"])
    one.said += [
        f"the {nth_in_words(n)} term is {exactly(v).plain}"
        for n, v in one.terms.items()
        if n > one.shown or not n
    ]
    kinds = {kind for kind in _KINDS if kind in names}
    kinds |= {
        kind
        for name, kind in (("difference", "arithmetic"), ("ratio", "geometric"))
        if {name, f"find_{name}"} & names
    }
    kinds |= {"geometric"} if {"infinity", "find_infinity"} & names else set()
    if len(kinds) > 1:
        raise declined()
    if one.rule or "fibonacci" in kinds:
        _by_its_rule(one, kinds)
    else:
        one.kind = next(iter(kinds), "") or _kind_of(one)
        if one.kind == "quadratic":
            bends = {*gaps_between(gaps_between(one.listed()))}
            if one.shown < max(3, len(one.terms)) or len(bends) > 1 or 0 in bends:
                raise declined()
        elif one.kind == "arithmetic":
            _arithmetic(one)
        elif one.kind == "geometric":
            _geometric(one, bool(names & {"positive", "positive_ratio", "increasing"}))
    _require_every_fact(one)
    return one


def _note(one: Sequence, fact: Found) -> None:
    value: Any = fact["value"].value if "value" in fact else None
    if "shown" in fact:
        _note_list(
            one,
            fact["shown"],
            fact["count"].value if fact.name == "shown" and "count" in fact else 0,
        )
    match fact.name:
        case "term":
            one.know(fact["at"].value if "at" in fact else 1, value)
        case "two_terms" | "first_two":
            one.know(fact["p"].value if "p" in fact else 1, fact["x"].value)
            one.know(fact["q"].value if "q" in fact else 2, fact["y"].value)
        case "ends":
            one.know(1, fact["x"].value)
            _note_value(one, "last", fact["y"].value)
        case "last" | "difference" | "ratio" | "count" | "infinity" | "a_term":
            _note_value(one, fact.name, value)
        case "count_sum":
            _note_value(one, "total", fact["total"].value)
        case "sum":
            n = fact["count"].value
            if one.sums.setdefault(n, value) != value or not (
                isinstance(n, int) and 0 < n <= FURTHEST
            ):
                raise declined()
            one.rows.append([f"the sum of {n} terms", n, n * (n - 1) // 2, value])
            one.said.append(f"the sum of the first {n} terms is {exactly(value).plain}")
        case "two_terms_sum" | "gap":
            p, q = fact["p"].value, fact["q"].value
            sizes, word = ([0, p - q], "minus") if fact.name == "gap" else ([2, p + q - 2], "plus")
            one.rows.append([f"term {p} {word} term {q}", *sizes, value])
            one.said.append(f"{one.rows[-1][0]} is {exactly(value).plain}")
        case "multiple":
            p, q, k = fact["p"].value, fact["q"].value, value or 2 + fact.says("triple")
            one.rows.append([f"term {p} minus {k} times term {q}", 1 - k, p - 1 - k * (q - 1), 0])
            one.said.append(f"term {p} is {k} times term {q}")
        case "operation":
            template = next(how for words, how in _OPERATIONS.items() if fact.says(words))
            if one.kind not in ("", "operations"):
                raise declined()
            one.kind, one.rule = "operations", template.format(u=one.rule or "u", v=enclosed(value))
        case "rule" | "sum_rule" | "recurrence":
            if one.rule:
                raise declined()
            one.kind, one.rule = _rule_in(fact)


def _note_value(one: Sequence, name: str, value: Number) -> None:
    is_a_count = isinstance(value, int) and 0 < value <= FURTHEST
    if one.values.setdefault(name, value) != value or (name == "count" and not is_a_count):
        raise declined()
    what = {
        "last": "the last term",
        "count": "the number of terms",
        "a_term": "one term",
        "infinity": "the sum to infinity",
        "total": "the sum",
    }
    one.said.append(f"{what.get(name, f'the common {name}')} is {exactly(value).plain}")


def _note_list(one: Sequence, shown: Token, length: int) -> None:
    texts = [item.text for item in shown.items]
    cut = texts.index("…") if "…" in texts else len(texts)
    after = [item for item in shown.items[cut:] if item.text != "…"]
    if one.shown or len(after) > 1 or length not in (0, cut):
        raise declined()
    for at, item in enumerate(shown.items[:cut], start=1):
        if item.text == "w":
            one.blanks.append(at)
        else:
            one.know(at, algebra.value_of(item))
    one.shown = min([*one.blanks, cut + 1]) - 1
    one.said.append(f"it starts {', '.join(exactly(term).plain for term in one.listed())}")
    if after:
        _note_value(one, "last", algebra.value_of(after[0]))


def _rule_in(fact: Found) -> tuple[str, str]:
    text, side = fact["rule"].text, fact["next"].text if "next" in fact else "u_n"
    if "u_" not in text and parse(text).guesses:
        raise declined()
    if "u_" not in text and side == "u_n":
        return "sums" if fact.name == "sum_rule" else "rule", text
    if not (found := re.fullmatch(r"u_\{?n(\+[12])?\}?", side)):
        raise declined()
    ahead = int(found[1] or 0)

    def earlier(term: re.Match[str]) -> str:
        if (back := ahead - int(term[1] or 0)) not in (1, 2):
            raise declined()
        return f"({' uv'[back]})"

    text = re.sub(r"u_(?:n|\{n([-+][12])\})", earlier, text)
    return "recurrence", re.sub(r"(?<![a-z])n(?![a-z])", f"(n - {ahead})", text) if ahead else text


def _kind_of(one: Sequence) -> str:
    """By the first terms, with one to spare."""
    shown = [one.terms[n] for n in takewhile(one.terms.__contains__, count(1))]
    gaps = gaps_between(shown)
    if len(shown) >= 3 and len({*gaps}) == 1:
        kind = "arithmetic"
    elif (
        len(shown) >= 3
        and all(shown)
        and all(
            math.isclose(shown[at] * shown[1], shown[at + 1] * shown[0]) for at in range(len(gaps))
        )
    ):
        kind = "geometric"
    elif len(shown) >= 5 and gaps[1:] == shown[:-2]:
        one.kind, one.rule = "recurrence", "v + u"
        one.guesses.append("I took it that each term is the sum of the two before it.")
        return "recurrence"
    elif len(shown) >= 4 and len({*gaps_between(gaps)}) == 1:
        kind = "quadratic"
    else:
        raise declined()
    one.guesses.append(f"I took it that the sequence stays {kind}.")
    return kind


def _arithmetic(one: Sequence) -> None:
    rows = [[f"the {nth_in_words(n)} term", 1, n - 1, v] for n, v in sorted(one.terms.items())]
    if "difference" in one.values:
        rows.insert(0, ["the difference", 0, 1, one.values["difference"]])
    one.rows = rows + one.rows
    if len(one.rows) == 1 and {"last", "total"} <= {*one.values}:
        ends = f"{enclosed(one.first())} + {enclosed(one.values['last'])}"
        why = r"The sum of $n$ terms is $\frac{n}{2}(a + l)$."
        n = algebra.solved(one.plan, why, f"(n/2)*({ends})", str(one.values["total"]), "position")
        if not isinstance(n, int):
            raise declined()
        one.values["count"] = n
        one.rows.append(["the last term", 1, n - 1, one.values["last"]])
    if len(one.rows) == 1 and one.rows[0][1] == 0 and not one.values:
        _, _, steps, size = one.rows[0]
        why = "The terms differ by that many common differences."
        one.step = algebra.solved(one.plan, why, f"{enclosed(steps)}*d", str(size))
        return
    if len(one.rows) < 2:
        raise declined()
    if "difference" in one.values:
        one.step = one.values["difference"]
    elif one.shown > 1:
        one.step = one.plan.then("common_difference", shown=one.listed())
    else:
        one.step = one.plan.then("arithmetic_from_two_facts", facts=one.rows[:2], wanted="d")


def _geometric(one: Sequence, is_positive: bool) -> None:
    known = sorted(one.terms.items())
    if "ratio" in one.values:
        one.step = one.values["ratio"]
    elif len(known) > 1:
        (p, x), (q, y) = known[:2]
        if (q - p) % 2 == 0 and not (is_positive and y / x > 0):
            raise declined()  # the ratio may have either sign
        one.step = one.plan.then("common_ratio", p=p, x=x, q=q, y=y)
    elif 1 in one.terms:
        total = one.given("infinity")
        one.step = one.plan.then(
            "ratio_from_a_sum_to_infinity", a=one.first(), total=total, second=False
        )
    if one.step in (0, 1) or len(one.rows) > len(one.sums) or (is_positive and one.step < 0):
        raise declined()


def _by_its_rule(one: Sequence, kinds: set[str]) -> None:
    """A rule that makes a progression is treated as one, so that it can be summed."""
    if "fibonacci" in kinds and not one.rule:
        one.kind, one.rule = "recurrence", "v + u"
    one.kind = one.kind.replace("operations", "recurrence")
    found, shown = algebra.expression(one.rule), algebra.shown(one.rule)
    if not algebra.letters(one.rule) <= ({"u", "v", "n"} if one.kind == "recurrence" else {"n"}):
        raise declined()
    if one.kind == "recurrence":
        one.said.append(
            f"each term is {shown}, where $u$ is the last term and $v$ the one before it".replace(
                "" if "v" in one.rule else " and $v$ the one before it", ""
            )
        )
        u = sympy.Symbol("u")
        step = {"arithmetic": sympy.expand(found - u), "geometric": sympy.cancel(found / u)}
    else:
        one.said.append(
            f"the {'sum of $n$ terms' if one.kind == 'sums' else '$n$th term'} is {shown}"
        )
        later = found.subs(_N, _N + 1)
        step = {
            "arithmetic": sympy.expand(later - found),
            "geometric": sympy.powsimp(later / found),
        }
    kind = next((kind for kind in step if step[kind].is_number), "")
    if one.kind == "sums":
        if found.subs(_N, 0) != 0 or one.terms:
            raise declined()
    elif kinds - {kind, "fibonacci", "quadratic"}:
        raise declined()
    elif kind and one.kind == "rule":
        one.know(1, algebra.number(found.subs(_N, 1)))
        one.kind, one.step = kind, algebra.number(step[kind])
    elif kind and 1 in one.terms and 0 not in one.terms:
        one.kind, one.step, one.rule = kind, algebra.number(step[kind]), ""


def _require_every_fact(one: Sequence) -> None:
    """Worked on a page of its own, which is thrown away."""
    if not one.is_progression:
        is_spare = one.kind in ("rule", "sums") and one.terms
        if one.rows or {*one.values} - {"a_term"} or is_spare:
            raise declined()
        return
    if one.kind == "arithmetic" and not (one.terms or one.rows[1:]):
        return  # only the difference is known
    trial = Sequence(
        Plan(), one.kind, dict(one.terms), 0, one.values, one.rows, one.sums, step=one.step
    )
    a, step = trial.first(), one.step
    claims: list[tuple[Any, Any]] = [(trial.sum_of(n), total) for n, total in one.sums.items()]
    if one.kind == "arithmetic":
        claims += [(a + (n - 1) * step, term) for n, term in one.terms.items()]
        claims += [(p * a + q * step, size) for _, p, q, size in one.rows]
    else:
        claims += [(a * Fraction(step) ** (n - 1), term) for n, term in one.terms.items()]
    if "infinity" in one.values:
        claims.append(
            (a / Fraction(1 - step) if -1 < step < 1 else math.inf, one.values["infinity"])
        )
    claims += [(step, one.values[name]) for name in ("difference", "ratio") if name in one.values]
    if {"count", "total"} <= {*one.values}:
        claims.append((trial.sum_of(one.values["count"]), one.values["total"]))
    if not all(math.isclose(exact(found), said, abs_tol=1e-12) for found, said in claims):
        raise declined()
