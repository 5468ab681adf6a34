"""Chooses what to cut from a message.

The maths and every word that could be part of a task must stay, unless a remark holds them. What
lies between them may go if it is about the speaker, and joins the task only as a clause does.
"""

import re
from collections.abc import Iterator
from itertools import islice, product

from solver.english.numbers import find_numbers
from solver.english.stems import stem
from solver.reading.chatter.outline import maths_in, names_a_task, outline_of
from solver.reading.chatter.remarks import RELATION, Span, mere_solving, remarks_in, without
from solver.reading.chatter.spelling import WORDS, meant


def _words(*keys: str) -> frozenset[str]:
    return frozenset(word for key in keys for word in WORDS[key].split())


_PERSONAL, _QUALIFIERS = _words("personal"), _words("qualifiers")
_COMMANDS = frozenset(map(stem, _words("commands")))
_TASK_WORDS, _DETERMINERS = _words("task_words"), _words("determiners")
_OF_A_CLAUSE = _words("pronouns", "helpers")
_CONJUNCTIONS = _words("conjunctions")
_OPENS_TALK = _PERSONAL | _OF_A_CLAUSE | _CONJUNCTIONS
_CLOSES_TALK = _OPENS_TALK | _words("prepositions")
_SMALL_WORDS = _CLOSES_TALK | _QUALIFIERS | _DETERMINERS | _TASK_WORDS | {"of", "out"}
_TOKEN = re.compile(r"[a-z]+|~+|#+|@")
_BREAK = re.compile(r"[.,;:!?\n\"“”]")
_CLAUSE_END = re.compile(r"[.;!?\n~]|\b(?:i|im|but)\b")
_LETTER = re.compile(r"(?<![a-z])[a-z](?![a-z])")
_RULES_OUT = re.compile(
    r"(?:\bnot|nt|never|no) (?:want|need|have|allowed|asked)(?: to)? $|\b(?:do not|dont|never) $"
)
_BINDS = re.compile(r"\b(?:me and|of|by|from|in|into|than|the|an?) *$")
# An order that no reader knows, as in "and negate it".
_ORDER = re.compile(
    r"(?:^ *|[.,;:!?] |\b(?:and|now|to(?! [a-z]+ the)) )([a-z]+)(?<!ed)(?<!ing) (?:it|them|the)\b"
)
# A form for the answer, or a question of its own. The noun is harmless if it is personal.
_ASKS = re.compile(
    r"\b(?:(?:it|them|answers?) (?:in|as|into)|how (?=long|many|much|far|big|tall|high|old|often)"
    r"|(?:whats?(?: is| are)?|which|find|calculate|work out|write|give|draw|plot)"
    r"(?= (?:the|its|an?|my) ))(?: ?[a-z~]++){1,3}"
)
# The word after one of these is no verb, so it does nothing to the maths that follows it.
_BEFORE_A_NOUN = re.compile(
    r"\b(?:my|our|for|from|on|in|at|before|is|are|so|really|im|(?:my|the) [a-z]+(?= [a-z]+s ))"
    r" [a-z]+ $"
)
_REPORT = re.compile(r"\W*i (?:got|get|keep getting) #+(?: but |[.!?]*$)")
_GIVES = re.compile(r"^[a-z ]*\b(?:is|are|was|were|be|got|get|gives)(?: just)? ?$")
_NAMES_THE_MATHS = re.compile(r"\b(?:sum|equations?|expression|inequality) *$")
_MOST_CUTS = 8


def has_no_story(text: str) -> bool:
    words = re.findall("[a-z]+", outline_of(text))
    return all(word in _SMALL_WORDS or names_a_task(word) for word in words)


def ways_to_cut(text: str) -> Iterator[tuple[list[Span], bool]]:
    """Each with whether it takes only plain talk, and only off the ends."""
    yield [], False
    whole = outline_of(text)
    quiet = without(whole, remarks_in(text, whole))
    # They stand as unknown words, which may go with talk but do not make it talk.
    quieter = without(quiet, mere_solving(text, quiet), "z")
    for outline in dict.fromkeys([quiet, whole, *([quieter] if _is_personal(quiet) else [])]):
        if "#" not in outline and not any(find_numbers(outline)):
            continue
        head, *inner, tail = _gaps(outline)
        heads, tails = _cuts(text, outline, *head), _cuts(text, outline, *tail)
        middles = [
            _cuts(text, outline, *gap) if _may_join(text, outline, gap) else [None] for gap in inner
        ]
        for ends in product(heads, tails):
            cuts = [cut for cut in ends if cut]
            if "~" not in _left(outline, cuts):
                yield cuts, all(_is_plain_talk(whole, cut) for cut in cuts)
        options = [heads, tails, *middles]
        most = [max(each, key=_length) for each in options]
        for chosen in [*islice(product(*options), _MOST_CUTS), most]:
            yield sorted(cut for cut in chosen if cut), False


def _length(cut: Span | None) -> int:
    return cut[1] - cut[0] if cut else 0


def _left(outline: str, cuts: list[Span]) -> str:
    return "".join(mark for at, mark in enumerate(outline) if not any(a <= at < b for a, b in cuts))


def _gaps(outline: str) -> list[Span]:
    """What lies before, between and after the maths and the words that may belong to the task."""
    kept = [(number.start, number.end) for number in find_numbers(outline)]
    for token in reversed(list(_TOKEN.finditer(outline))):
        stop = _CLAUSE_END.search(outline, token.end())
        leads_on = any(
            token.end() <= at < (stop.start() if stop else len(outline)) for at, _ in kept
        )
        if (
            token[0][0] in "#@"
            or names_a_task(token[0])
            or (leads_on and meant(token[0]) in _TASK_WORDS)
        ):
            kept.append(token.span())
    gaps, at = [], 0
    for start, end in sorted(kept):
        gaps.append((at, max(at, start)))
        at = max(at, end)
    return [*gaps, (at, len(outline))]


def _may_join(text: str, outline: str, gap: Span) -> bool:
    """Maths on both sides of talk is one problem only as a system, or a rule and its use."""
    before = maths_in(text, outline[: gap[0]])
    after = maths_in(text[gap[1] :], outline[gap[1] :])
    if not before or not after:
        return True
    letters = [set(_LETTER.findall(side)) for side in (before, after)]
    is_one_equation = ("=" in before) != ("=" in after)
    is_a_system = "=" in before and len(letters[0] | letters[1]) > 1
    return all(letters) and (is_one_equation or is_a_system)


def _cuts(text: str, outline: str, start: int, end: int) -> list[Span | None]:
    """The stretches of a gap that may be talk, shortest first. None leaves the gap as it is."""
    spans = product(_starts(text, outline, start, end), _ends(text, outline, start, end))
    talk = {span for span in spans if span[0] < span[1] and _is_talk(outline, *span)}
    cuts: list[Span | None] = [*sorted(talk, key=lambda span: (_length(span), span))]
    return [*cuts, None] if _is_personal(outline[start:end]) else [None, *cuts]


def _starts(text: str, outline: str, start: int, end: int) -> list[int]:
    """Talk starts at the first word that can open it, or at the first break.

    Any other word after a sum may be its unit, or do something to it. After an equation it can't.
    """
    if not start:
        return [0]
    stop = _BREAK.search(outline, start, end)
    breaks = [stop.start()] if stop else []
    words = list(_TOKEN.finditer(outline, start, min([*breaks, end])))
    opening = [word.start() for word in words if word[0] in _OPENS_TALK or word[0][0] == "~"][:1]
    if words and outline[start - 1] == "#":
        is_solved = RELATION.search(text, len(outline[:start].rstrip("#")), start)
        if is_solved or words[0][0] in _CLOSES_TALK | _DETERMINERS | _QUALIFIERS:
            opening.append(words[0].start())
    return [*opening, *breaks]


def _ends(text: str, outline: str, start: int, end: int) -> list[int]:
    """Talk ends at a word that can lead into the task, or at the last break."""
    if end == len(outline):
        return [end]
    breaks = [found.end() for found in _BREAK.finditer(outline, start, end)][-1:]
    clause = breaks[0] if breaks else start
    if _RULES_OUT.search(text.lower(), clause, end):
        return breaks
    words = list(_TOKEN.finditer(outline, clause, end))
    spoken = max((word.end() for word in words if _is_personal(word[0])), default=0)
    hinges = [
        word.end()
        for word in words
        if word.end() == spoken or (word.end() > spoken and word[0] in _CLOSES_TALK)
    ]
    following = _TOKEN.match(outline, end)
    if following and (
        stem(meant(following[0])) in _COMMANDS
        or RELATION.search(text, *following.span())
        or _BEFORE_A_NOUN.search(outline, clause, end)
    ):
        hinges.append(end)
    hinges = [hinge for hinge in hinges if not _BINDS.search(outline, clause, hinge)]
    return [*([] if spoken else breaks), *hinges[:1], *hinges[-1:]]


def _is_personal(words: str) -> bool:
    return "~" in words or not _PERSONAL.isdisjoint(_TOKEN.findall(words))


def _is_talk(outline: str, start: int, end: int) -> bool:
    """It asks for nothing, and is about the speaker or is a clause of its own."""
    said = outline[start:end]
    clauses = [words for clause in _BREAK.split(said) if (words := _TOKEN.findall(clause))]
    phrases = [" ".join(words[:3]) for words in clauses if words[0] in _QUALIFIERS]
    phrases += [asked[0] for asked in _ASKS.finditer(said)]
    if not clauses or not all(_is_personal(phrase.removeprefix("how")) for phrase in phrases):
        return False
    if _gives_a_result(outline, start, end) or not _SMALL_WORDS.issuperset(_ORDER.findall(said)):
        return False
    is_apart = _BREAK.match(outline, start if start else end - 1)
    has_a_verb = not _OF_A_CLAUSE.isdisjoint(clauses[0])
    # One word between two parts of the task joins them, as in "which function has derivative 2x".
    is_a_link = (
        len(said.split()) == 1 and 0 < start < end < len(outline) and not _BREAK.search(said)
    )
    is_a_link = is_a_link and not _NAMES_THE_MATHS.search(outline, 0, start)
    is_small = _SMALL_WORDS.issuperset(_TOKEN.findall(said)) and not is_a_link
    follows = start > 0 or "~" in outline
    is_joined_on = clauses[0][0] in _CONJUNCTIONS and end == len(outline)
    is_a_clause = has_a_verb and ((is_small and follows) or is_joined_on)
    return _is_personal(said) or bool(is_apart) or is_a_clause


def _gives_a_result(outline: str, start: int, end: int) -> bool:
    """As in "the derivative is 2x", where the maths is not what the task is done to."""
    follows_a_task = start and outline[start - 1] != "#"
    if not follows_a_task or _NAMES_THE_MATHS.search(outline, 0, start):
        return False
    return bool(_GIVES.search(outline[start:end])) and outline[end:].lstrip().startswith("#")


def _is_plain_talk(outline: str, cut: Span) -> bool:
    """Where the task is in words, any number or word of a task may be part of it."""
    said = outline[slice(*cut)]
    words = _TOKEN.findall(said)
    if any(word in _TASK_WORDS or names_a_task(word) for word in words):
        return False
    if "#" in said and not (cut[0] and _REPORT.match(said)):
        return False
    opens = not cut[0] or _BREAK.match(said) or words[0] in _OPENS_TALK or words[0][0] == "~"
    return bool(opens) and _is_personal(said)
