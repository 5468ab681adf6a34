"""Compares a final answer with a key, however either is typed."""

import re

from solver.audit.lines import Reader
from solver.marking import spelling, variants
from solver.marking.answers import Comparison, all_of, items_of
from solver.marking.asked import Asked
from solver.marking.clocks import compare_times
from solver.marking.money import compare_money
from solver.marking.page import without_units
from solver.marking.ranges import in_range, is_within_tolerance
from solver.marking.tidying import tidied
from solver.marking.typed import usual_characters, words_in
from solver.marking.verdicts import RIGHT, UNSURE, Outcome, wrong
from solver.tree import Node

_NOTHING_ASKED = Asked()


def compare(given: str, expected: str, asked: Asked = _NOTHING_ASKED) -> Outcome:
    given, expected = usual_characters(given), usual_characters(expected)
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
    mine, key = read_pair(given, expected, reader)
    if not (mine and key):
        return RIGHT if given.replace(" ", "") == expected.replace(" ", "") else UNSURE
    outcome = Comparison(reader, asked).answers(mine, key)
    if outcome.right and re.fullmatch(r"[-0-9./]+", expected) and re.search(r"\*[A-Za-z]$", given):
        return UNSURE if reader.units else outcome  # 2*m for 2 may be algebra
    if outcome.right:
        return spelling.compare_remarks(given, expected)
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


def read_pair(given: str, expected: str, reader: Reader) -> tuple[Node | None, Node | None]:
    """The m of "2m" is a unit only if that leaves both answers with no letters in their values."""
    mine, key = (reader.side(spelling.as_latex(text, measures=True)) for text in (given, expected))
    is_raised = re.search(r"[a-z]\)(?:\^|[²³])", f"{given} {expected}")  # (2s)² is algebra
    if (
        mine
        and key
        and not is_raised
        and not any(reader.letters(i.value) for n in (mine, key) for i in items_of(n))
    ):
        return mine, key
    first, second = (
        without_units(node, reader) if (node := reader.side(spelling.as_latex(text))) else None
        for text in (given, expected)
    )
    return first, second
