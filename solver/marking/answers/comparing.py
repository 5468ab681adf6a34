"""Compares a final answer with a key, however either is typed."""

import re

from solver.audit.lines import Reader
from solver.marking.answers import echoes, spelling
from solver.marking.answers.asked import Asked
from solver.marking.answers.clocks import compare_times
from solver.marking.answers.forms import is_spelt_as_asked
from solver.marking.answers.money import compare_money
from solver.marking.answers.ranges import in_range, is_within_tolerance
from solver.marking.answers.values import Comparison, all_of, items_of
from solver.marking.text import sentences, variants
from solver.marking.text.page import without_units
from solver.marking.text.tidying import tidied
from solver.marking.text.typed import VOCABULARY, usual_characters, words_in
from solver.marking.verdicts import RIGHT, UNSURE, Outcome, wrong
from solver.notation.tree import Node

_NOTHING_ASKED = Asked()
_A_CHOICE = re.compile(r"(?:[0-9]+ ?(?:[a-z]{2,}|g)|(?:[A-Za-z]+ )?[A-Z]), (\S+)")  # shop A, £14
_A_MEASURE = re.compile(r"(-?[0-9]+(?:\.[0-9]+)?) *((?:[A-Za-z°\\].*)?)")
_FALLING = "|".join(VOCABULARY["answers"]["falling"])
_A_FALL = re.compile(
    rf"(?:an? )?(?:(?:{_FALLING}) of ([$£€]?[0-9].*)|([$£€]?[0-9].*) (?:{_FALLING}))\.?", re.I
)


def compare(given: str, expected: str, asked: Asked = _NOTHING_ASKED) -> Outcome:
    given, expected = usual_characters(given).strip(), usual_characters(expected).strip()
    outcome = _by_any_reading(given, expected, asked)
    if outcome.right is None and outcome.mistake != "form":
        outcome = _as_a_sentence(given, expected, asked)
    if outcome.right is False:
        outcome = _sharing_a_unit(given, expected, asked) or outcome
    if not outcome.right and (advice := _how_to_retype(given, expected, asked)):
        return Outcome(None, advice=advice)
    if not outcome.right and (fall := _A_FALL.fullmatch(given)) and expected.startswith("-"):
        return compare(f"-{fall[1] or fall[2]}", expected, asked)
    if not outcome.right and (fall := _A_FALL.fullmatch(expected)) and given.startswith("-"):
        return compare(given, f"-{fall[1] or fall[2]}", asked)
    return (
        outcome if outcome.right is False else _fault_of_writing(given, expected, asked) or outcome
    )


def _sharing_a_unit(given: str, expected: str, asked: Asked) -> Outcome | None:
    """In "4.5 and 5.5 cm", and with no unit at all, right values are marked as the last one is."""
    ours, keys = (re.split(r",(?:\\quad)? | and ", text) for text in (given, expected))
    mine, theirs = ([*filter(None, map(_A_MEASURE.fullmatch, each))] for each in (ours, keys))
    if not 1 < len(keys) == len(theirs) == len(ours) == len(mine):
        return None
    if len({each[2] for each in theirs}) > 1 or not theirs[0][2] or any(m[2] for m in mine[:-1]):
        return None
    pairs = zip(mine, keys, strict=True)
    if any(compare(each[1], key, asked).mistake != "no_unit" for each, key in pairs):
        return None
    return compare(ours[-1], keys[-1], asked)


def _how_to_retype(given: str, expected: str, asked: Asked) -> str | None:
    """For an answer that may be right in the student's head, though it is not as it stands."""
    if any(_compare(each, expected, asked).right for each in variants.with_whole_powers(given)):
        return "I can't tell where a power ends. Put brackets round the whole of each power."
    if echoes.gives_only_constants(given, expected):
        return "I can't tell what those letters stand for. Write out the whole expression."
    if (chosen := _A_CHOICE.fullmatch(given)) and re.fullmatch("[£$€][0-9.]+", expected):
        return "Give just the amount." if _compare(chosen[1], expected, asked).right else None
    return None


def _fault_of_writing(given: str, expected: str, asked: Asked) -> Outcome | None:
    """What is lost in the reading: words for digits, braces, and a copy of the question."""
    if not is_spelt_as_asked(given, expected, asked):
        return wrong("form")
    if (
        re.fullmatch(r"\\?\{[^,{}]+\}", given)
        and re.fullmatch(r"[-0-9./]+", expected)
        and not asked.wants_a_subject
    ):
        return UNSURE if asked.question else wrong()  # a set is not a number
    is_key = not re.search(r"[^-0-9. ]", given) or tidied(given) in expected
    if asked.restates(given) and not (is_key or asked.restates(expected)):
        return wrong("unfinished")
    return None


def _as_a_sentence(given: str, expected: str, asked: Asked) -> Outcome:
    is_yes_or_no = re.fullmatch(r"(?i)(?:\\text\{)?(?:yes|no)[.}]*", expected)
    if is_yes_or_no and (said := sentences.yes_or_no(given)):
        return compare(said, expected, asked)
    if said := sentences.conclusion(given):
        outcome = compare(said, expected, asked)
        # The rest of the answer may be earlier in the sentence.
        return UNSURE if outcome.mistake in ("incomplete", "lost_root") else outcome
    # "Not 12" and "more than 12" are no way to say 12.
    if denial := re.fullmatch(r"(?:not |[<>≠≤≥] ?)(.+)", tidied(given), re.IGNORECASE):
        return wrong() if _by_any_reading(denial[1], expected, asked).right else UNSURE
    if ":" in expected and re.fullmatch(r"[0-9.]+(?: to [0-9.]+)+", tidied(given)):
        return compare(tidied(given).replace(" to ", ":"), expected, asked)
    if figure := sentences.new_figure(given, asked.question):
        return RIGHT if _by_any_reading(figure, expected, asked).right else UNSURE
    return UNSURE


def _by_any_reading(given: str, expected: str, asked: Asked) -> Outcome:
    usual = variants.usual_reading(given, expected), variants.usual_reading(expected, given)
    outcome = _compare(*usual, asked)
    if outcome.right:
        return outcome
    others = [(each, usual[1]) for each in variants.likely_readings(given)]
    others += [(usual[0], each) for each in variants.likely_readings(expected)]
    if any(_compare(*pair, asked).right for pair in others):
        return RIGHT
    if any(_compare(each, usual[1], asked).right for each in variants.possible_readings(given)):
        return UNSURE
    return outcome


def _compare(given: str, expected: str, asked: Asked) -> Outcome:
    if outcome := compare_money(given, expected, to_the_cent=not asked.rounding):
        return outcome
    given, expected = tidied(given), tidied(expected)
    if not (given and expected):
        return UNSURE
    if outcome := compare_times(given, expected, asked.question) or in_range(given, expected):
        return outcome
    if (in_words := spelling.compare_words(given, expected)) is not None:
        return in_words
    if "," in given + expected or "matrix" in given + expected:
        given, expected = (spelling.as_components(text) or text for text in (given, expected))
    rows = spelling.rows_of(given), spelling.rows_of(expected)
    if (rows[0] and rows[1] is None) or (rows[1] and rows[0] is None):
        given, expected = map(spelling.as_point, (given, expected))
    elif rows[0] and rows[1]:
        if list(map(len, rows[0])) != list(map(len, rows[1])):
            return wrong()
        cells = ([cell for row in matrix or () for cell in row] for matrix in rows)
        return all_of([compare(one, other) for one, other in zip(*cells, strict=True)])
    if re.fullmatch(r"[-0-9.]+ [^mM]\w*", expected) and given.lower() == expected.lower():
        return RIGHT  # 5 a for 5 A
    reader = Reader()
    mine, key = read_pair(given, expected, reader, asked.is_algebra)
    if not (mine and key):
        return RIGHT if given.replace(" ", "") == expected.replace(" ", "") else UNSURE
    outcome = Comparison(reader, asked).answers(mine, key)
    if outcome.right and re.fullmatch(r"[-0-9./]+", expected) and re.search(r"\*[A-Za-z]$", given):
        return UNSURE if reader.units else outcome  # 2*m for 2 may be algebra
    if outcome.right:
        return spelling.compare_remarks(given, expected, asked.question)
    if spelling.has_unread_remark(given, expected, asked.question, outcome):
        return UNSURE
    if is_within_tolerance(given, expected) or _has_unread_unit(given, expected, outcome):
        return UNSURE
    if not outcome.right and re.fullmatch("[^,]*[<>≤≥][^,]*,[^,]*[<>≤≥][^,]*", given):
        either = compare(given.replace(",", " or "), expected, asked)  # x < 1, x > 3
        return either if either.right else outcome
    return outcome


def _has_unread_unit(given: str, expected: str, outcome: Outcome) -> bool:
    if outcome.mistake == "no_unit":
        return bool(words_in(given))
    letters = [set(re.findall("[A-Za-z]+", text)) for text in (given, expected)]
    is_tangled = any(re.search(r"[A-Za-z]\)/|\*\(|^[A-Za-z]+[*/]", t) for t in (given, expected))
    are_units = spelling.has_only_units(given) and spelling.has_only_units(expected)
    return is_tangled and are_units and letters[0] != letters[1] and "+" not in given + expected


def read_pair(
    given: str, expected: str, reader: Reader, is_algebra: bool = False
) -> tuple[Node | None, Node | None]:
    """The m of "2m" is a unit only if that leaves both answers with no letters in their values."""
    mine, key = (reader.side(spelling.as_latex(text, measures=True)) for text in (given, expected))
    # (2s)² is algebra, and so is 9n² + 4n.
    is_raised = re.search(r"[a-z]\)(?:\^|[²³])", f"{given} {expected}") or re.search(
        r"[a-z](?:\^[0-9]+|[²³]) ?[-+] ?[0-9]", expected
    )
    is_term = is_algebra and re.fullmatch(r"-?[0-9./]+ ?\*?[a-z]+(?:\^.*)?", expected)
    is_sum = re.search(r"[0-9][a-z](?:(?:\^[0-9]|[²³]) ?[-+]| [-+] )", expected)  # 4n² + 6n
    if (
        mine
        and key
        and not (is_raised or is_term or is_sum)
        and not any(reader.letters(i.value) for n in (mine, key) for i in items_of(n))
    ):
        return mine, key
    first, second = (
        without_units(node, reader) if (node := reader.side(spelling.as_latex(text))) else None
        for text in (given, expected)
    )
    return first, second
