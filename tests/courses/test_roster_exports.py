"""Rosters as gradebooks and student information systems write them."""

import io
import zipfile
from pathlib import Path

import pytest

from axiom.courses.rosters.reading import MAX_BYTES, read_roster
from axiom.lib.tables import BadFile
from tests.courses.test_rosters import outcome

FILES = Path(__file__).parent / "files"
USERS = "sourcedId,username,givenName,familyName,email\n" + "".join(
    f"u{n},{name.lower()},{name},Ng,{name.lower()}@example.org\n"
    for n, name in enumerate(["Al", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"], 1)
)
ONEROSTER_ROLES = """sourcedId,status,userSourcedId,roleType,role,beginDate,endDate,orgSourcedId
r1,,u1,primary,student,2999-01-01,,o
r2,,u2,primary,parent,,,o
r3,,u2,secondary,teacher,,,o
r4,,u3,primary,guardian,,,o
r5,tobedeleted,u4,primary,student,,,o
r6,,u6,secondary,teacher,,,o
r7,,u6,primary,student,,,o
r8,,u7,primary,student,,next June,o
"""
SDS_ROLES = """userSourcedId,orgSourcedId,role,isPrimary,roleStartDate,roleEndDate
u1,o,Student,TRUE,,2999-01-01
u2,o,student,,,2001-01-01
u2,o,professor,,,
u3,o,guardian,,,
u4,o,student,,,2001-01-01
u6,o,teacher,false,,
u6,p,student,true,,
u7,o,student,,,next June
"""


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def test_a_canvas_gradebook_gives_only_its_students(north):
    result = north.teacher.import_roster((FILES / "canvas-gradebook.csv").read_bytes())
    made = [(str(slip.member), slip.member.roster_id) for slip in result.context["slips"]]
    assert made == [("Tamsin Orrell", "S4100"), ("Idris Vale", "S4101"), ("Noor Pellam", "S4102")]
    assert "gradebook's label" in outcome(result)["line 3"]
    assert "test student" in outcome(result)["line 7"]


def test_a_google_classroom_sheet_gives_only_its_students(north, mailoutbox):
    result = north.teacher.import_roster((FILES / "google-classroom.csv").read_bytes())
    assert not result.context["slips"]
    assert sorted(m.to[0] for m in mailoutbox) == ["i.vale@example.org", "t.orrell@example.org"]
    assert all("gradebook's label" in outcome(result)[f"line {n}"] for n in (2, 3))


@pytest.mark.parametrize(
    "text",
    [
        "LastName,FirstName,ID,SIS Login ID,Quiz\n Points Possible,,,,9\nNg,Al,1,al,3\n"
        f"Student,Test,2,{'a1' * 20},",
        "Student;ID;SIS Login ID;Quiz\nMögliche Punkte;;;9,00\nNg, Al;1;al;3,00\n"
        f"Teststudent;2;{'a1' * 20};",
        "Last name,First name,Email,Quiz\nFecha,,,8 sept\nPuntos,,,20\nNg,Al,al@example.org,3",
        "Last Name,First Name,Username,Quiz\nNg,Al,al,3\nLi_PreviewUser,Bo,bo_previewuser,",
        "Name,Quiz\nOut of,20\nMax. mark,20\nDue date:,8 Sep\nAl Ng,3\nCLASS AVERAGE,3\nMin,3",
        "First name,Last name,ID,Quiz\nAl,Ng,1,3\nDemo,Student,2,\nOverall,average,,3",
    ],
    ids=range(6),
)
def test_rows_that_are_not_people_are_left_out_of_any_gradebook(text):
    assert [p.name for p in read_roster(text.encode()).people if not p.fault] == ["Al Ng"]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Quiz\nMax,3\nMark,4\nMin,5",
        "Name,Quiz\nMax Low,3\nMasamune Date,4\nMark Points-Lee,5\nTess Test,6\nSukarno,7",
        "Last name,First name,ID,Quiz\nDate,,1,3\nPoints,Max,2,4\nNg,Al,,5",
        "Name,ID,Email,Quiz\nAl Ng,1,al@example.org,3\nBo Li,,,4",
        "First name,Last name,Email\nAl,Ng,al@example.org\nSukarno,,",
    ],
    ids=range(5),
)
def test_people_are_not_taken_for_labels(text):
    assert not any(person.fault for person in read_roster(text.encode()).people)


@pytest.mark.parametrize("roles", [ONEROSTER_ROLES, SDS_ROLES], ids=["OneRoster", "SDS"])
def test_a_zip_takes_its_roles_from_their_own_file(north, roles):
    files = {"a/Users.csv": USERS, "a/roles.csv": roles, "a/orgs.csv": "", "__MACOSX/._a": ""}
    preview = north.admin.preview_roster(zipped(files), course=None)
    assert "File not read: orgs.csv." in preview.text
    causes = outcome(preview)
    for line, cause in {4: "“guardian”", 5: "has ended", 6: "no role", 8: "YYYY-MM-DD"}.items():
        assert cause in causes[f"line {line} of Users.csv"]
    north.admin.import_roster(zipped(files), course=None)
    invited = {i.first_name: i.role for i in north.admin.get("courses:invitations").context["page"]}
    assert invited == {"Al": "student", "Bo": "teacher", "Flo": "student"}


def test_roles_that_a_spreadsheet_has_saved_again_give_the_same_people():
    users = "sourcedId,givenName,familyName\n007,Al,Ng\n8,Bo,Li\n9,Cy,Wu"
    roles = "userSourcedId;role;endDate\n"
    roles += "7;student;01/02/2999\n8.0;teacher;21 Jul 2999\n9;student;7/21/2001"
    al, bo, cy = read_roster(zipped({"users.csv": users, "roles.csv": roles})).people
    assert [(each.role, each.fault) for each in (al, bo)] == [("student", ""), ("teacher", "")]
    assert "has ended" in cy.fault


def test_older_exports_keep_the_role_in_the_table_or_in_its_name():
    table = "SIS ID,First Name,Last Name\n{},Al,Ng"
    sds = zipped({"Student.csv": table.format(1), "Teacher.csv": table.format(2)})
    assert [person.role for person in read_roster(sds).people] == ["student", "teacher"]
    assert read_roster(table.format(2).encode(), "Teacher.csv").people[0].role == "teacher"
    users = "sourcedId,role,givenName,familyName\n1,teacher,Al,Ng\n2,,Bo,Li"
    al, bo = read_roster(zipped({"users.csv": users, "orgs.csv": ""})).people
    assert (al.role, bo.fault) == ("teacher", "It has no role.")


def test_users_without_their_roles_are_refused(north):
    for data in (USERS, zipped({"users.csv": USERS, "orgs.csv": ""})):
        assert "keep that in roles.csv" in north.teacher.preview_roster(data).text


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "has no users.csv"),
        ({"roles.csv": SDS_ROLES}, "has no users.csv"),
        ({"a/users.csv": USERS, "b/users.csv": USERS}, "more than one users.csv"),
        ({"users.csv": USERS, "roles.csv": "a,b"}, "roles.csv: There is no header"),
        ({"users.csv": " " * (MAX_BYTES + 1)}, "users.csv is over 5 MB"),
    ],
    ids=range(5),
)
def test_a_bad_zip_names_its_cause(files, cause):
    with pytest.raises(BadFile, match=cause):
        read_roster(zipped(files))
