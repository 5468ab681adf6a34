"""The words that people read for a verdict, a source and a check."""

from collections.abc import Sequence

from django import template

from solver.answer import Check, FinalAnswer, Verdict

register = template.Library()

_VERDICTS = {
    Verdict.VERIFIED: "Verified",
    Verdict.TEACHER_APPROVED: "Approved by your teacher",
    Verdict.PARTLY_CHECKED: "Calculation checked: confirm how I read it",
    Verdict.UNVERIFIED: "Not checked",
    Verdict.FAILED: "Failed a check",
}
_SOURCES = {
    "solver": "Axiom's solver",
    "knowledge_base": "Your teacher's bank",
    "model": "A language model",
    "document": "A language model, from the documents",
    "web": "A language model, from the web",
}
_CHECKS = {
    "substitution": "Substituted back",
    "root_count": "Counted the solutions",
    "recalculation": "Recalculated separately",
}


@register.filter
def verdict_label(verdict: Verdict) -> str:
    return _VERDICTS[verdict]


@register.filter
def source_label(kind: str) -> str:
    return _SOURCES[kind]


@register.filter
def check_label(name: str) -> str:
    return _CHECKS.get(name, name.replace("_", " ").capitalize())


@register.filter
def of_part(checks: Sequence[Check], label: str) -> list[Check]:
    return [check for check in checks if check.part == label]


@register.filter
def as_decimal(answer: FinalAnswer) -> str:
    """The decimal to show beside an exact answer such as 25/4 or √2."""
    already_decimal = answer.unit or "." in answer.latex or "\\" not in answer.latex
    if not isinstance(answer.value, float) or already_decimal:
        return ""
    rounded = f"{answer.value:.6g}"
    if "e" in rounded:
        return ""
    return f"= {rounded}" if float(rounded) == answer.value else rf"\approx {rounded}"
