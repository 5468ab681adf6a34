"""Finds the rows of a gradebook that are not people: points, dates, averages and test students."""

import re
from collections.abc import Mapping, Sequence

Cells = Mapping[str, str]

_IDS = ("sourcedId", "ID", "student number", "other ID")
_NAMES = ("first name", "last name", "name")
_LABEL_WORDS = frozenset(
    """
    assessment assignment available average averages avg category class count date dates deadline
    deviation due grade grades grading grand group highest lowest manual marks maximum mean
    median minimum mode muted number of out overall percent percentage period points possible
    posting pts range score scores section standard std stdev students subtotal sum summary target
    term topic total totals type value weight weighting weights year
    """.split()  # noqa: SIM905
)
_ALSO_NAMES = frozenset(["dev", "high", "low", "mark", "max", "min", "pass"])
_TEST_WORDS = frozenset(["test", "demo", "sample", "preview", "zzdemo"])
_ROLE_WORDS = frozenset(["student", "pupil", "learner", "user", "zzstudent"])
_DIGEST = re.compile("[0-9a-f]{40}", re.IGNORECASE)

_LABEL = "It is a gradebook's label, such as points or a date. If it is a person, give them an ID."
_TEST_STUDENT = "It is the test student that a learning platform makes for previews."


def not_people(rows: Sequence[Cells], has_marks: Sequence[bool]) -> list[str]:
    """For each row, why it is not a person, or an empty string.

    `has_marks` says which rows have something in a column that a roster does not read.
    """
    people = [row for row in rows if _is_identified(row) and not _is_test_student(row)]
    all_have_two_names = bool(people) and all(map(_has_two_names, people))
    all_have_accounts = bool(people) and all(_has_id(row) and row["username"] for row in people)
    has_full_names = any(len(_words(row)) > 1 for row in rows)

    def why(row: Cells, is_marked: bool) -> str:
        if _is_test_student(row):
            return _TEST_STUDENT
        if _is_identified(row) or not (words := _words(row)):
            return ""
        # In any language, a label lacks what the system that wrote the file gave to every person.
        stands_out = all_have_accounts or (all_have_two_names and not _has_two_names(row))
        if words <= _ALSO_NAMES:  # “Max” among full names and “Max mark”, but not “Max Low”
            is_label = is_marked and (has_full_names if len(words) == 1 else _ends_in_mark(row))
        else:
            is_label = words <= _LABEL_WORDS | _ALSO_NAMES
        return _LABEL if is_label or (is_marked and stands_out) else ""

    return [why(row, is_marked) for row, is_marked in zip(rows, has_marks, strict=True)]


def _words(row: Cells) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", " ".join(row[name] for name in _NAMES).casefold()))


def _ends_in_mark(row: Cells) -> bool:
    return any(row[name].casefold().endswith(" mark") and "," not in row[name] for name in _NAMES)


def _has_id(row: Cells) -> bool:
    return any(row[name] for name in _IDS)


def _is_identified(row: Cells) -> bool:
    return _has_id(row) or bool(row["username"]) or "@" in row["e-mail"]


def _has_two_names(row: Cells) -> bool:
    return bool(row["first name"] and row["last name"])


def _is_test_student(row: Cells) -> bool:
    words = _words(row)
    return (
        (len(words) == 2 and bool(words & _TEST_WORDS and words & _ROLE_WORDS))
        # Canvas translates its test student's name, but always gives them a digest for a login.
        or bool(_DIGEST.fullmatch(row["username"]) and not (row["ID"] or row["sourcedId"]))
        or row["username"].casefold().endswith("_previewuser")  # Blackboard's
    )
