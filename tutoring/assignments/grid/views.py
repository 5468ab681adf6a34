from collections.abc import Iterator
from functools import cache
from itertools import compress, groupby
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from axiom.accounts.access import MemberRequest, member_view
from axiom.lib.spreadsheets import csv_response
from tutoring.assignments import access, marks
from tutoring.assignments.grid import classmates
from tutoring.assignments.grid.working import work_of
from tutoring.assignments.marks import Cell, Row, Sheet
from tutoring.chat.models import ProblemSet
from tutoring.chat.progress.standings import Standing

# By a cell's label: its style, and its sign.
_LOOKS = {
    Cell(Standing.ALONE).label: ("alone", "✓"),
    Cell(Standing.HELPED).label: ("helped", "(✓)"),
    Cell(Standing.AFTER_SOLUTION).label: ("learning", "S"),
    Cell(Standing.IN_PROGRESS).label: ("learning", "…"),
    Cell(Standing.STUCK).label: ("needs_help", "!"),
    Cell(is_missed=True).label: ("needs_help", "✗"),
    Cell(is_saved=True).label: ("learning", "✎"),
    Cell(needs_marking=True).label: ("needs_help", "?"),
    Cell().label: ("not_started", "·"),
}
_RETRIED, _LATE, _MATCH = "after a wrong try", "late", "an answer fits a classmate's numbers"
_NOTE_SIGNS = {_RETRIED: "2", _LATE: "L", _MATCH: "⇄"}

Words = tuple[str, ...]  # a cell's label, and then its notes


def grid(request: MemberRequest, problem_set: ProblemSet) -> HttpResponse:
    sheet, school = marks.class_sheet(problem_set), request.member.school.slug
    lines = []
    used: set[str] = set()
    for row, cells in _in_words(sheet):
        address = reverse("assignments:working", args=[school, problem_set.pk, row.member.pk])
        # There are thousands of cells, which a template would take too long over.
        html = (_cell(words).format(address, at) for at, words in enumerate(cells, 1))
        lines.append((row, address, mark_safe("".join(html))))
        used.update(*cells)
    groups = groupby("Your questions" if each.entry else each.title for each in sheet.columns)
    context = {
        "set": problem_set,
        "course": problem_set.course,
        "rows": sheet.rows,
        "lines": lines,
        "groups": [(name, len(list(columns))) for name, columns in groups],
        "questions": [
            {"column": each, "solved": sum(r.cells[at].standing.earns_credit for r in sheet.rows)}
            for at, each in enumerate(sheet.columns)
        ],
        "finished": sum(row.is_finished for row in sheet.rows),
        "late": sum(row.is_late for row in sheet.rows),
        "unstarted": sum(not row.has_started for row in sheet.rows),
        "legend": [
            *((*look, label) for label, look in _LOOKS.items() if label in used),
            *(("", sign, note.capitalize()) for note, sign in _NOTE_SIGNS.items() if note in used),
        ],
    }
    return render(request, "assignments/grid.html", context)


@member_view
def working(request: MemberRequest, set_id: UUID, member_id: int) -> HttpResponse:
    problem_set = access.taught_set(request.member, set_id)
    sheet = marks.class_sheet(problem_set)
    if not (row := next((each for each in sheet.rows if each.member.pk == member_id), None)):
        raise Http404
    context = {"set": problem_set, "course": problem_set.course, "row": row}
    return render(request, "assignments/working.html", context | {"work": work_of(row, sheet)})


@member_view
def export(request: MemberRequest, set_id: UUID) -> HttpResponse:
    sheet = marks.class_sheet(access.taught_set(request.member, set_id))
    titles = [c.title if c.entry else f"{at}. {c.title}" for at, c in enumerate(sheet.columns, 1)]
    rows = (
        [
            str(row.member),
            row.member.user.username,
            row.score if row.is_marked else "",
            *map(", ".join, cells),
        ]
        for row, cells in _in_words(sheet)
    )
    return csv_response(sheet.problem_set.title, [["Student", "Login", "Solved", *titles], *rows])


def _in_words(sheet: Sheet) -> Iterator[tuple[Row, list[Words]]]:
    matches = classmates.matches(sheet)
    slots = [column.slot.pk if column.slot else 0 for column in sheet.columns]
    for row in sheet.rows:
        who = row.member.pk
        cells = [
            (
                cell.label,
                *compress(_NOTE_SIGNS, [cell.is_retried, cell.is_late, (who, slot) in matches]),
            )
            for cell, slot in zip(row.cells, slots, strict=True)
        ]
        yield row, cells


@cache
def _cell(words: Words) -> SafeString:
    """With gaps for the address and the question. A keyboard gets there by the student's name."""
    (style, sign), notes = _LOOKS[words[0]], "".join(_NOTE_SIGNS[note] for note in words[1:])
    return format_html(
        '<td class="{0}"><a href="{{}}#q{{}}" tabindex="-1" aria-label="{1}" title="{1}">'
        "{2}{3}</a></td>",
        style,
        ", ".join(words),
        sign,
        format_html("<sup>{}</sup>", notes) if notes else "",
    )
