"""Says what a question has lost on its way from the paper."""

import re

from knowledge.documents.reading import marks
from tutoring.assignments.worksheets.records import Row

_LEANS_BACK = re.compile(
    r"(?i)\b(hence|your (?:answers?|results?) (?:to|from|in)|part \(?[a-h]\b|previous|if this"
    r"|question [0-9])"
)
_POINTS_AT_A_FIGURE = re.compile(
    r"(?i)\b(?:(?:the|this) (?:diagram|figure|picture)|(?:graph|chart|grid) show[ns]"
    r"|(?:graph|chart|grid|shape|rectangle|square|net|circuit) (?:below|above)|shaded)\b"
)
_FACTS_AT_END = re.compile(r"\?\n(?!Take|Use|Give|Assume|Round)[^?\n]{0,200}[0-9][^?\n]{0,200}\.$")
_MARKS = {
    marks.PICTURE: "It has a picture, which was not kept. Put what it shows into words.",
    marks.OLD_EQUATION: "An equation from Word's old editor was not kept. Type it in.",
    "\ufffd": "It has a symbol that could not be read, shown as \ufffd. Type it in.",
}


def with_cautions(row: Row, is_scanned: bool) -> Row:
    faults = [why for mark, why in _MARKS.items() if mark in row.text]
    text, answer = row.text, row.answer
    for mark in (marks.PICTURE, marks.OLD_EQUATION):
        text = text.replace(f" {mark}", "").replace(mark, "").strip()
    answer = answer.replace(marks.PICTURE, "").strip()
    if marks.OLD_EQUATION in answer or "\ufffd" in answer or (row.answer and not answer):
        faults.append("Its answer on the sheet could not be read. Type it in.")
        answer = ""
    if marks.PICTURE not in row.text and _POINTS_AT_A_FIGURE.search(text):
        faults.append("It speaks of a picture that it does not have. Put what that shows in words.")
    if is_scanned:
        faults.append("Its page is a scan, so it may be misread. Compare it with the paper.")
    if _LEANS_BACK.search(text):
        faults.append("It may rely on an earlier one. Students see it alone: add what it needs.")
    if _FACTS_AT_END.search(text):
        faults.append("Its last sentence may belong to the questions below. If so, move it.")
    following = int(row.label.partition("(")[0]) + 1
    if f"\n{following}." in text:
        faults.append(f"It may hold question {following} too, whose number has no space after it.")
    if not text:
        faults.append("It has no words. Type it in.")
    return row.but(text=text, answer=answer, cautions=(*faults, *row.cautions), is_whole=not faults)
