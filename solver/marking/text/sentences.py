"""Finds the answer in a sentence, where the sentence leaves no doubt of it."""

import re

from solver.english.stems import stem

_BETWEEN_CLAUSES = re.compile(
    r"[,;.]? (?:but|so|therefore|hence|thus) |[,;.] | ?(?:=>|⇒|∴) ?", re.I
)
_LEAD_IN = re.compile(
    r"(?:(?:no|wait|actually|sorry|so|and|i (?:think|believe|reckon)(?: that)?),? )*"
    r"(?:(?:(?:the|my) )?(?:final )?answer(?: is| must be|:)|it(?: is|'s| must be| should be)|its"
    r"|i (?:got|get|guess|make it|meant?|think)|either|maybe|probably"
    r"|there (?:are|is)|that(?: is|'s)) ",
    re.IGNORECASE,
)
_CONCLUDES = re.compile(r"(?:\b(?:so|therefore|hence|thus)|=>|⇒|∴) *$", re.IGNORECASE)
_YES_OR_NO = re.compile(r"(yes(?!.*(?:\bnot?\b|n't))|no|true|false)(?:[,.:;!]| because| -) ", re.I)
_IT_IS_OR_NOT = re.compile(
    r"(?:it|they) (?:is|are|does|do)(?P<denied>n'?t| not)?(?:[,.;!]? because |[,.;!] |[.!]?$)", re.I
)
_SECOND_THOUGHTS = re.compile(r"\b(?:wait|actually|but|answer)\b")
_NUMBER = re.compile(r"(?<![\w.])-?[0-9]+(?:[./][0-9]+)?(?![\w/])")
_PLAIN_WORDS = "the a is are was were will be has have had need they he she it we you total"
_DOUBT = re.compile(r"\b(?:not?|or|than|half|twice|double|times|if)\b|[^\w ,.-]", re.IGNORECASE)


def conclusion(given: str) -> str | None:
    """The 15 of "not 14, it's 15", and the x = 6 of "2x = 12 so x = 6"."""
    if (found := _YES_OR_NO.match(given)) and not _SECOND_THOUGHTS.search(given):
        return found[1]
    starts = [0, *(gap.end() for gap in _BETWEEN_CLAUSES.finditer(given))]
    for start in reversed(starts):
        if lead_in := _LEAD_IN.match(given, start):
            return given[lead_in.end() :]
        if _CONCLUDES.search(given[:start]):
            return given[start:]
    return None


def yes_or_no(given: str) -> str | None:
    """The no of "it isn't, because 3 divides it"."""
    if not (found := _IT_IS_OR_NOT.match(given)) or _SECOND_THOUGHTS.search(given):
        return None
    if found["denied"]:
        return "no"
    return None if re.search(r"\bnot?\b|n't", given) else "yes"


def new_figure(given: str, question: str) -> str | None:
    """The "4 coaches" of "130 pupils need 4 coaches", where the question has all the rest."""
    known = set(_NUMBER.findall(question))
    new = [number for number in _NUMBER.finditer(given) if number[0] not in known]
    if len(new) != 1 or _DOUBT.search(given):
        return None
    lead = _stems(given[: new[0].start()])
    is_plain = lead and lead <= _stems(f"{question} {_PLAIN_WORDS}")
    return given[new[0].start() :] if is_plain else None


def _stems(text: str) -> set[str]:
    return {stem(word) for word in re.findall("[a-z]+", text.lower())}
