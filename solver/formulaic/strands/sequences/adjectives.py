"""Tests what a question calls its sequence against the sequence that its facts describe."""

from dataclasses import replace

import sympy

from solver.formulaic import algebra
from solver.formulaic.problems import Plan
from solver.formulaic.reading import Found, declined
from solver.formulaic.strands.sequences.sequence import Sequence


def require_its_adjectives(one: Sequence, facts: list[Found]) -> None:
    """Declines if one is false. One that cannot be tested becomes a guess."""
    names = {fact.name for fact in facts}
    truths = _of_a_progression(one) if one.is_progression else {}
    has_an_end = bool({"last", "count"} & {*one.values})
    truths["finite"] = not (names & {"infinity", "find_infinity", "find_limit", "infinite"})
    truths["infinite"] = not has_an_end
    if one.rule and "recurrence" not in (one.kind, *names):
        rule = algebra.expression(one.rule)
        is_quadratic = rule.is_polynomial() and sympy.degree(rule, sympy.Symbol("n")) == 2
        truths |= {"quadratic": is_quadratic, "fibonacci": one.rule == "v + u"}
    for name in sorted(names & truths.keys()):
        if not truths[name]:
            raise declined(f"That sequence is not {name.replace('_', ' in its ')}.")
    for name in sorted(names & {"positive", "increasing", "convergent"} - truths.keys()):
        one.guesses.append(f"I did not check that the sequence is {name}.")
    for fact in (fact for fact in facts if fact.name == "domain"):
        start = fact["from"].value + fact.says(">")
        steps = [f["next"].text for f in facts if "next" in f and "u_" in f["rule"].text]
        leaves_a_gap = start + ("+" in "".join(steps)) > max(one.terms, default=0) + 1
        if leaves_a_gap if steps else start != 1:
            raise declined("That rule does not start where the terms do.")


def _of_a_progression(one: Sequence) -> dict[str, bool]:
    if not (one.terms or one.rows[1:] or one.kind == "geometric"):
        return {}  # only the difference is known
    first = replace(one, plan=Plan(), terms=dict(one.terms)).first()
    if one.kind == "arithmetic":
        truths = {"increasing": one.step > 0, "convergent": False}
        has_an_end = {"last", "count"} & {*one.values}
        return truths | ({} if has_an_end else {"positive": first > 0 and one.step >= 0})
    return {
        "increasing": one.step > 0 and first * (one.step - 1) > 0,
        "convergent": -1 < one.step < 1,
        "positive": first > 0 and one.step > 0,
    }
