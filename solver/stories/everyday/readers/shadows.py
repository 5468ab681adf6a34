"""Reads a question about two shadows, which make similar triangles."""

from solver.stories.everyday.belonging.scene import parsed
from solver.stories.everyday.calculation import law, route, variable
from solver.stories.everyday.phrases import places
from solver.stories.everyday.problems import FormulaProblem
from solver.stories.everyday.question import Question, not_this_kind, refusal

_GUESS = "I took both objects to be upright, and paired the shadows with them by the wording."
_ROLES = {"h": "known height", "s": "shadow of the known height", "S": "other shadow"}


def read_shadows(question: Question) -> FormulaProblem:
    cues, amounts = question.said("shadow"), question.amounts
    shadows = {match.subject for match in cues if match.subject is not None}
    heights = [place for place in amounts if place not in shadows]
    asks = question.find("how tall|high", "what|find height")
    if not asks or (len(shadows), len(heights)) != (2, 1):
        raise not_this_kind()
    if any(amount.kind != "length" for amount in amounts.values()):
        raise not_this_kind()
    # A shadow is mentioned after its object.
    own = min((place for place in shadows if place > heights[0]), default=max(shadows))
    if question.sentence(own) != question.sentence(heights[0]) and not question.find(
        "his|her|my shadow"
    ):
        raise not_this_kind()
    setting = question.find("same time", "shadow", "tall|high|long", "next")
    used = places([*cues, *asks, *setting]) | set(amounts)
    question.account(used)
    story = parsed(question, used - set(amounts))
    asked = {thing for thing in story.things if set(thing.heads) & set(question.asked)}
    if asked & story.owners(heights[0]):
        raise refusal("That height is given already.")
    unit = amounts[heights[0]].unit
    known = [variable(symbol, name, unit) for symbol, name in _ROLES.items()]
    order = [heights[0], own, *(shadows - {own})]
    givens = tuple(zip(known, (amounts[place] for place in order), strict=True))
    wanted = variable("H", "other height", unit)
    laws = [law("Heights are in proportion to shadows", "H/S = h/s", [wanted, *known])]
    if question.form.unit and question.form.unit.dimension != unit.dimension:
        raise not_this_kind()
    links = route(laws, givens, [wanted])
    return FormulaProblem(
        "Two shadows",
        givens,
        links,
        (wanted,),
        question.form,
        "similar triangles",
        guesses=(_GUESS,),
    )
