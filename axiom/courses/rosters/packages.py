"""Opens a OneRoster or Microsoft SDS export: a zip of tables, with people and roles apart."""

from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from django.utils import timezone

from axiom.accounts.models import Member
from axiom.courses.rosters.cells import BadRow, plain_id, possible_dates, tidy
from axiom.lib.subprocesses import BadFile
from axiom.lib.tables import Columns, Row, open_zip, read_table
from axiom.lib.workbook import ZIP_DAMAGE

ROLES = {
    **dict.fromkeys(["student", "pupil", "learner"], Member.Role.STUDENT),
    **dict.fromkeys(
        ["teacher", "faculty", "instructor", "lecturer", "professor"], Member.Role.TEACHER
    ),
}
TEACHERS_FILE = "teacher.csv"  # of SDS 1, in which the file's name is the role
_PEOPLE_FILES = ("users.csv", "student.csv", TEACHERS_FILE)
_ROLES_FILE = "roles.csv"
_ROLE_COLUMNS = Columns(
    {
        "userSourcedId": ["userSourcedId"],
        "role": ["role"],
        "status": ["status"],
        "primary": ["roleType", "isPrimary"],
        "end date": ["endDate", "roleEndDate"],
    },
    required=["userSourcedId", "role"],
)


@dataclass(frozen=True)
class Package:
    tables: dict[str, bytes]  # of people, by the file's name
    roles: dict[str, list[Row]] | None  # by the user's sourcedId
    unread: list[str]  # the names of the other files


def is_package(data: bytes) -> bool:
    """Office and OpenDocument files are zips too."""
    if not data.startswith(b"PK"):
        return False
    return data[2:4] in (b"\3\4", b"\5\6") and not (
        {"[Content_Types].xml", "xl/workbook.xml", "mimetype"} & set(open_zip(data).namelist())
    )


def open_package(data: bytes, max_bytes: int) -> Package:
    archive = open_zip(data)
    files = [
        (name, info)
        for info in archive.infolist()
        # macOS adds hidden files to a zip.
        if not (info.is_dir() or (name := PurePosixPath(info.filename).name).startswith("."))
    ]
    wanted: dict[str, bytes] = {}
    for name, info in files:
        if name.lower() not in (*_PEOPLE_FILES, _ROLES_FILE) and len(files) > 1:
            continue
        if name.lower() in map(str.lower, wanted):
            raise BadFile(f"The zip has more than one {name}. Import one export at a time.")
        if info.file_size > max_bytes:
            raise BadFile(f"{name} is over {max_bytes // 1024**2} MB. Split it.")
        try:
            wanted[name] = archive.read(info)
        except ZIP_DAMAGE:
            raise BadFile(f"{name} is damaged or has a password. Make the zip again.") from None
    tables = {name: table for name, table in wanted.items() if name.lower() != _ROLES_FILE}
    if not tables:
        raise BadFile("The zip has no users.csv, Student.csv or Teacher.csv.")
    roles = next((_roles(wanted[name]) for name in wanted.keys() - tables.keys()), None)
    return Package(tables, roles, [name for name, _ in files if name not in wanted])


def _roles(data: bytes) -> dict[str, list[Row]]:
    roles = defaultdict(list)
    try:
        for row in read_table(data, _ROLE_COLUMNS):
            cells = {name: tidy(text) for name, text in row.cells.items()}
            roles[plain_id(cells["userSourcedId"])].append(replace(row, cells=cells))
    except BadFile as error:
        raise BadFile(f"{_ROLES_FILE}: {error}") from None
    return roles


def role_among(rows: list[Row]) -> str:
    """The word for what one user is now. A teacher who is also a parent is a teacher."""
    if not rows:
        raise BadRow(f"{_ROLES_FILE} gives it no role.")
    if not (current := [row for row in rows if _is_current(row)]):
        raise BadRow(f"Its role has ended, by {_ROLES_FILE}, {rows[0].where}.")
    usable = [row for row in current if row.cells["role"].casefold() in ROLES] or current[:1]
    primary = [row for row in usable if row.cells["primary"].casefold() in ("primary", "true")]
    words = [row.cells["role"] for row in primary or usable]
    if len({ROLES.get(word.casefold()) for word in words}) > 1:
        raise BadRow(f"{_ROLES_FILE} has it as both student and teacher. Make one role primary.")
    return words[0]


def _is_current(row: Row) -> bool:
    """A role that has yet to begin counts, as schools import before the term."""
    place, end = f"{_ROLES_FILE}, {row.where}", row.cells["end date"]
    if row.fault or not row.cells["role"]:
        raise BadRow(f"Its role at {place} cannot be read. {row.fault or 'It is empty.'}")
    if row.cells["status"].casefold() not in ("", "active"):
        return False
    readings = {day >= timezone.localdate() for day in possible_dates(end)} if end else {True}
    if len(readings) != 1:
        raise BadRow(f"Its role ends on “{end[:30]}” at {place}. Write it as YYYY-MM-DD.")
    return readings.pop()
