"""Reads a roster: a class list, a gradebook, or an export for OneRoster or Microsoft SDS."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from axiom.accounts.models import Member
from axiom.courses.rosters.cells import BadRow, plain_id, tidy
from axiom.courses.rosters.gradebooks import not_people
from axiom.courses.rosters.packages import (
    ROLES,
    TEACHERS_FILE,
    Package,
    is_package,
    open_package,
    role_among,
)
from axiom.lib.subprocesses import BadFile
from axiom.lib.tables import Columns, Row, read_table

MAX_BYTES = 5 * 1024**2
MAX_ROWS = 5000
_MAX_CELL = 150


_OWN_ADDRESS = re.compile(
    r"(student|pupil|learner|school|teacher|user)?s?e?mail(address)?", re.IGNORECASE
)


class _RosterColumns(Columns):
    def name_of(self, heading: str) -> str | None:
        is_address = _OWN_ADDRESS.fullmatch(re.sub("[^A-Za-z]", "", heading))
        return "e-mail" if is_address else super().name_of(heading)

    def are_in(self, cells: Iterable[object]) -> bool:
        texts = [str(cell).strip() for cell in cells]
        if any(text.isdigit() or "@" in text for text in texts):
            return False  # a person's row, whose role may be the heading “Student”
        names = {self.name_of(text) for text in texts}
        return names >= set(self.required) or bool(names & {"name", "e-mail"})


_COLUMNS = _RosterColumns(
    {
        "first name": ["first name", "given name", "forename", "first", "student first name"],
        "last name": ["last name", "family name", "surname", "last", "student last name"],
        "name": ["name", "full name", "student", "student name", "pupil", "pupil name"],
        "e-mail": ["email"],
        "username": ["username", "login", "SIS login ID"],
        "sourcedId": ["sourcedId"],
        "ID": ["SIS ID", "SIS user ID"],
        "student number": ["student number", "student ID", "ID number", "admission number"],
        "other ID": ["ID"],
        "teacher number": ["teacher number"],
        "role": ["role"],
        "status": ["status"],
        "enabled": ["enabledUser"],
    },
    required=["first name", "last name"],
)
_PRESENT = {"status": {"", "active", "enrolled", "current"}, "enabled": {"", "true", "yes", "1"}}
_PLACEHOLDERS = {"-", "–", "—", "n/a", "#n/a", "none", "null"}
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Person:
    where: str
    first_name: str = ""
    last_name: str = ""
    email: str = ""
    username: str = ""
    roster_id: str = ""
    role: str = Member.Role.STUDENT.value
    fault: str = ""  # why the row cannot be used

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


@dataclass(frozen=True)
class Roster:
    people: list[Person]
    ignored: list[str]  # the headings of the columns that were not read
    unread: list[str]  # the files of a zip that were not read


def read_roster(data: bytes, name: str = "") -> Roster:
    is_zip = is_package(data)
    package = open_package(data, MAX_BYTES) if is_zip else Package({name: data}, None, [])
    people: list[Person] = []
    ignored: dict[str, None] = {}
    for file, table in package.tables.items():
        try:
            rows = list(islice(read_table(table, _COLUMNS), MAX_ROWS + 1))
            if len(people) + len(rows) > MAX_ROWS:
                raise BadFile(f"The file has more than {MAX_ROWS:,} people. Split it.")
            if is_zip:
                rows = [replace(row, where=f"{row.where} of {file}") for row in rows]
            people += _people(rows, package, file)
        except BadFile as error:
            raise BadFile(f"{file}: {error}" if is_zip else str(error)) from None
        ignored |= dict.fromkeys(heading for row in rows for heading in row.ignored)
    if not people:
        raise BadFile("There is nobody under the header row.")
    return Roster(people, list(ignored), package.unread)


def _people(rows: list[Row], package: Package, file: str) -> list[Person]:
    tidied = [{name: tidy(text) for name, text in row.cells.items()} for row in rows]
    has_roles = package.roles is not None or any(cells["role"] for cells in tidied)
    if not has_roles and any(cells["sourcedId"] for cells in tidied):
        raise BadFile(
            "This file does not say who is a student, a teacher or a parent: OneRoster 1.2 and "
            "SDS 2.1 keep that in roles.csv. Choose a zip with both files, or add a Role column."
        )
    causes = not_people(tidied, [row.has_more for row in rows])
    return [
        _person(replace(row, fault=cause or row.fault), cells, package, file)
        for row, cells, cause in zip(rows, tidied, causes, strict=True)
    ]


def _person(row: Row, cells: dict[str, str], package: Package, file: str) -> Person:
    if _is_header(cells):
        raise BadFile(f"There is a second header at {row.where}. Remove what is above it.")
    first_name, last_name = _names(cells)
    try:
        if row.fault:
            raise BadRow(row.fault)
        _check(cells, first_name + last_name)
        email, username = _email(cells), cells["username"].lower()
        if not (first_name or last_name or email):
            raise BadRow("It has neither a name nor an e-mail address.")
        roster_id, role = _roster_id(cells) or username, _role(row, package, file)
        return Person(row.where, first_name, last_name, email, username, roster_id, role)
    except BadRow as error:
        return Person(row.where, first_name[:_MAX_CELL], last_name[:_MAX_CELL], fault=str(error))


def _is_header(cells: dict[str, str]) -> bool:
    """Whether this row is the real header, and a line above it was mistaken for one.

    A title such as “Name:, Class 9” looks like a header.
    """
    return any(_COLUMNS.name_of(text) for text in (cells["name"], cells["e-mail"]) if text)


def _unless_placeholder(text: str) -> str:
    return "" if text.casefold() in _PLACEHOLDERS else text


def _names(cells: dict[str, str]) -> tuple[str, str]:
    first, last, whole = cells["first name"], cells["last name"], cells["name"]
    if (first and last) or not whole:
        return first, last
    if last and last not in whole.replace(",", " ").split() and not whole.endswith(f" {last}"):
        return whole, last  # the columns are “Name” and “Surname”
    if first and first not in whole:
        return first, whole
    if "," in whole:
        last, _, first = whole.partition(",")
    else:
        first, _, last = whole.rpartition(" ")
    return first.strip(), last.strip()


def _check(cells: dict[str, str], name: str) -> None:
    for column, text in cells.items():
        if len(text) > _MAX_CELL:
            raise BadRow(f"Its {column} is longer than {_MAX_CELL} characters.")
    for column, present in _PRESENT.items():
        if cells[column].casefold() not in present:
            raise BadRow(f"It is not marked as active: its {column} is “{cells[column]}”.")
    if "?" in name or "\ufffd" in name:
        raise BadRow("Letters of its name were lost. Save the file as “CSV UTF-8” or as .xlsx.")
    if name and (
        re.search(r"[\d:;@=#|*<>`]|^totals?$", name.lower()) or not re.search(r"\w", name)
    ):
        raise BadRow("Its name does not look like a person's. Check that the columns line up.")


def _email(cells: dict[str, str]) -> str:
    # A Microsoft or Google sign-in is also the person's address.
    address = _unless_placeholder(cells["e-mail"]) or (
        cells["username"] if "@" in cells["username"] else ""
    )
    try:
        if address:
            validate_email(address)
    except ValidationError:
        raise BadRow(f"“{address}” is not an e-mail address.") from None
    return address.lower()


def _roster_id(cells: dict[str, str]) -> str:
    given = cells["sourcedId"] or cells["ID"] or cells["student number"] or cells["other ID"]
    text = _unless_placeholder(given)
    if _ROUNDED.fullmatch(text):
        raise BadRow(f"A spreadsheet has rounded its ID to {text}. Format the column as text.")
    return plain_id(text)


def _role(row: Row, package: Package, file: str) -> str:
    word = tidy(row.cells["role"])
    if (sourced_id := plain_id(tidy(row.cells["sourcedId"]))) and package.roles is not None:
        word = role_among(package.roles.get(sourced_id, []))
    if not word and (sourced_id or package.roles is not None):
        raise BadRow("It has no role.")
    is_teacher = row.cells["teacher number"] or file.lower() == TEACHERS_FILE
    word = word or ("teacher" if is_teacher else "student")
    if role := ROLES.get(word.casefold().rstrip(".")):
        return role.value
    raise BadRow(f"Its role is “{word}”. A roster brings in only students and teachers.")
