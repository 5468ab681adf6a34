"""Small edits that change what a question means. Each yields nothing where it does not apply."""

import re

_NUMBER = r"[$£€]?[0-9][0-9.,]*"
_ASKS = re.compile(r"\b(?:what|whats|how|find|calculate|work out|determine)\b", re.IGNORECASE)
_CHANGES = (
    r"(?:increas|decreas|reduc|rais|heat|cool|warm|stretch|compress|expand|dilut|lower|slow)\w*"
    r"|rises?|rose|falls?|fell|drops?|dropped|grows?|grew"
)


def _story_and_ask(question):
    """The words with the values, and the request after them. Both are empty unless it has both."""
    question = question.rstrip("?. ")
    starts = [found.start() for found in _ASKS.finditer(question)]
    starts = starts or [found.end() for found in re.finditer(r"[a-z][.,] ", question)]
    if not starts or re.search(r"\$[^0-9]|\\", question):
        return "", ""
    story, ask = question[: starts[-1]], question[starts[-1] :]
    is_story = re.search(r"[0-9]", story) and len(re.findall(r"[a-z]{3,}", story)) > 2
    return (story, ask) if is_story and not re.search(r"[0-9=.?,]", ask) else ("", "")


def _each_edit(pattern, replacement, question):
    for found in re.finditer(pattern, question, re.IGNORECASE):
        yield question[: found.start()] + found.expand(replacement) + question[found.end() :]


def ask_about_another_thing(question):
    story, ask = _story_and_ask(question)
    for found in re.finditer(r"\b(?:of|does|did|is|will|has) the (\w+)", ask):
        noun = found[1]
        if re.match(rf"an? (?:{_NUMBER} ?\S+ )?{noun}\b(?! of)", story, re.IGNORECASE):
            for other in ("the wagon", f"the other {noun}", f"a second {noun}"):
                yield f"{story}{ask.replace(f'the {noun}', other, 1)}?"
    names_a_body = re.match(r"an? ", story, re.IGNORECASE)
    if names_a_body and re.fullmatch(
        r"(?:(?:find|what is|whats) )?(?:the )?\w{4,}(?: \w+)?", ask.lower()
    ):
        yield f"{story}{ask} of the other wagon?"
    if re.search(r"\bits\b", ask):
        yield f"{story}A wagon is nearby. {ask.replace('its', 'the wagon’s', 1)}?"


def ask_about_another_person(question):
    story, ask = _story_and_ask(question)
    for name in re.findall(r"(?:does|did|is|will) ([A-Z][a-z]{2,})\b", ask):
        yield f"{story}{ask.replace(name, 'Zainab')}?"
    for edited in _each_edit(r"\b(?:does|did) (?:she|he)\b", "does her brother", ask):
        yield f"{story}{edited}?"


def give_a_value_to_a_second_body(question):
    # "A 2 kg ball moves at 3 m/s": the mass stays with the ball, and the speed goes to a wagon.
    opening = rf"^(an? {_NUMBER} ?(?:kg|g|N|W|kW|V|ohm) (\w+)) (?=(?:\w+s|is|was) [^.?]*[0-9])"
    for between in (r" is passed by a wagon that ", r" is in a yard. Another \2 "):
        yield from _each_edit(opening, r"\1" + between, question)
    yield from _each_edit(
        r"(?<=[a-z]\. )(?:it|he|she) (?=[^.?]*[0-9].*[.?] )", "A rival ", question
    )


def deny(question):
    yield from _each_edit(
        r"\b(is|are|was|were) (?=\w+(?:ed|ing)\b|at\b|in\b)", r"\1 not ", question
    )
    if _story_and_ask(question)[0]:
        yield from _each_edit(rf"\b(has|costs|takes|travels) (?={_NUMBER})", r"never \1 ", question)


def ask_for_each(question):
    story, ask = _story_and_ask(question)
    if re.search(r"\btotal\b", ask):
        yield f"{story}{ask.replace('total ', '').replace(' in total', '')} of each?"
    if ask and not re.search(r"\b(?:each|per|[Cc]onvert)\b", question):
        yield f"{story}{ask} each week?"


def ask_for_what_remains(question):
    story, ask = _story_and_ask(question)
    if not re.search(r"left|remain|half.life|\boff\b|discount|reduc|sale", question, re.IGNORECASE):
        nouns = "distance|time|mass|energy|volume|area|work(?! out)|cost|interest"
        amounts = rf"(?:^|\bthe )(?=(?:{nouns})\b)"
        for edited in _each_edit(amounts, "the remaining ", ask):
            yield f"{story}{edited}?"


def ask_about_an_earlier_moment(question):
    story, ask = _story_and_ask(question)
    changes = re.search(rf"\b(?:{_CHANGES}|accelerat\w+|from rest|collid\w+)\b", story)
    # Only a state has an earlier value: a mass or a percentage change has none of its own.
    is_state = re.search(r"speed|velocity|how fast|momentum|price|volume|pressure|cost", ask)
    if changes and is_state and not re.search(r"original|initial|before|\bwas\b|change", ask):
        plain = re.sub(r" (?:final|new|now|afterwards)\b", "", ask)
        yield f"{story}{plain} before this happens?"


def ask_for_the_peak(question):
    if re.search(r"\b(?:AC|rms|mains|alternating)\b", question) and "peak" not in question:
        yield from _each_edit(r"\bthe (?=(?:power|current)\b(?! of [0-9]))", "the peak ", question)
    story, ask = _story_and_ask(question)
    for edited in _each_edit(r"\baverage\b", "peak", ask):
        yield f"{story}{edited}?"


def make_a_decimal_recur(question):
    if "recurring" not in question and "repeating" not in question:
        yield from _each_edit(
            r"(?<![\w.$])(0\.[1-8])(?= (?:as|to|[+*×/-]) |$)", r"\1 recurring", question
        )


def swap_by_and_to(question):
    verb = rf"\b((?:{_CHANGES})(?: (?!from)[a-z]+){{0,2}})"
    yield from _each_edit(rf"{verb} by (?={_NUMBER})", r"\1 to ", question)
    yield from _each_edit(rf"{verb} to (?={_NUMBER})", r"\1 by ", question)
    start = rf"\b((?:{_CHANGES}) from {_NUMBER} ?\S*)"
    yield from _each_edit(rf"{start} to (?={_NUMBER})", r"\1 by ", question)


CHANGES = [
    ask_about_another_thing,
    ask_about_another_person,
    give_a_value_to_a_second_body,
    deny,
    ask_for_each,
    ask_for_what_remains,
    ask_about_an_earlier_moment,
    ask_for_the_peak,
    make_a_decimal_recur,
    swap_by_and_to,
]
