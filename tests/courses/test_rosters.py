import io

import pytest
from django.contrib.auth import authenticate
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import Workbook

from axiom.accounts.models import AuditEntry, Member, User
from axiom.courses.models import Enrolment, Invitation
from axiom.courses.rosters.reading import MAX_ROWS, read_roster
from axiom.lib.tables import BadFile

CLASS = "ID,First name,Last name,Email\n7,Zoë,O'Neil,\n8,Bo,Example,bo@example.org\n"


def read(text):
    people = read_roster(text.encode() if isinstance(text, str) else text).people
    return [p.fault or (p.first_name, p.last_name, p.email, p.roster_id, p.role) for p in people]


def outcome(response):
    groups = response.context["groups"]
    return {c.person.where: c.why or action.name for action in groups for c in groups[action]}


def counts(cast):
    with cast.scope():
        return [model.objects.count() for model in (User, Enrolment, Invitation, AuditEntry)]


@pytest.mark.parametrize(
    "text",
    [
        'Student ID,Name,E-mail\n0042,"Lee, Zoë",ZOE@example.org',
        "ID,Name,Parent email,Pupil's e-mail address\n42,Zoë Lee,p@example.org,zoe@example.org",
        "Year 9\n\nID;Name;Surname;Email address\n42.0;Zoë;Lee;zoe@example.org\n;;;".encode(
            "cp1252"
        ),
        "sourcedId,status,enabledUser,role,username,givenName,familyName,identifier,email\n"
        "42,active,TRUE,student,zl,Zoë,Lee,x9,zoe@example.org",
        "SIS ID,School SIS ID,First Name,Last Name,Username,Student Number,Secondary Email\n"
        "42,1,Zoë,Lee,zoe@example.org,9001,parent@example.org",
    ],
)
def test_each_kind_of_file_gives_the_same_person(text):
    assert read(text) == [("Zoë", "Lee", "zoe@example.org", "42", "student")]


def test_a_workbook_is_read():
    book, data = Workbook(), io.BytesIO()
    for row in (["Class list"], ["Pupil", "ID"], ["Zoë Lee", 42]):
        book.active.append(row)
    book.save(data)
    assert read(data.getvalue()) == [("Zoë", "Lee", "", "42", "student")]


def test_a_file_of_teachers_does_not_make_students():
    assert read("First Name,Last Name,Teacher Number\nAl,Ng,3")[0][-1] == "teacher"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,Al Ng,al@example,,", "“al@example” is not an e-mail address"),
        ("1,Al Ng,,guardian,", "Its role is “guardian”"),
        ("1,Al Ng,,,tobedeleted", "its status is “tobedeleted”"),
        ("1.23E+11,Al Ng,,,", "has rounded its ID"),
        ("1,?ukasz Ng,,,", "Letters of its name were lost"),
        (",Total,,,", "a gradebook's label"),
        ("1,9B,,,", "does not look like a person's"),
        ("1,,,,", "neither a name nor"),
        ("1,Ng,Al,,,active", "more cells than the header"),
        (f"1,{'a' * 151},,,", "longer than 150"),
    ],
)
def test_a_bad_row_names_its_cause(row, cause):
    assert cause in read(f"ID,Name,Email,Role,Status\n{row}")[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,Al,Ng,Student\n2,Bo,Li,Student", "no header row"),
        ("Name:,Class 9\nFirst name,Last name\nAl,Ng", "second header at line 2"),
        ("Name\n", "nobody under the header"),
        ("Name\n" + "Al Ng\n" * (MAX_ROWS + 1), "more than 5,000"),
    ],
    ids=range(4),
)
def test_a_bad_file_names_its_cause(text, cause):
    with pytest.raises(BadFile, match=cause):
        read(text)


def test_a_preview_changes_nothing_and_nor_does_a_second_import(north, mailoutbox):
    before = counts(north)
    preview = north.teacher.preview_roster(CLASS)
    assert outcome(preview) == {"line 2": "CREATE", "line 3": "INVITE"}
    assert counts(north) == before

    def confirm():
        return north.teacher.post("courses:roster", "maths", **preview.context["confirm"].initial)

    (slip,) = confirm().context["slips"]
    assert authenticate(None, username=slip.member.user.username, password=slip.password)
    after = counts(north)
    assert set(outcome(confirm()).values()) == {"NOTHING"}
    for retyped in ("Name\nZOE O\u2019NEIL", "ID,Name\n007,Zoë O'Neil"):
        assert outcome(north.teacher.preview_roster(retyped)) == {"line 2": "NOTHING"}
    assert counts(north) == after
    assert [message.to for message in mailoutbox] == [["bo@example.org"]]


def test_a_double_click_on_import_shows_the_same_passwords(north):
    form = (
        north.teacher.preview_roster("ID,Name\nR-71,Al Ng\nR-72,Bo Li").context["confirm"].initial
    )
    first, second = (north.teacher.post("courses:roster", "maths", **form) for _ in range(2))
    al, bo = second.context["slips"]
    assert [al, bo] == first.context["slips"]
    assert al.password != bo.password
    assert "<dd>R-71</dd>" in second.text
    assert "Roster ID R-71" in north.teacher.get("courses:people", "maths").text
    assert authenticate(None, username=al.member.user.username, password=al.password)
    assert north.teacher.post("courses:roster", "maths", **form).context["slips"] == [bo]
    north.teacher.post("courses:password", bo.member.pk)
    assert bo.password not in north.teacher.post("courses:roster", "maths", **form).text


def test_two_people_are_never_taken_for_one(north):
    (slip,) = north.admin.import_roster("ID,Name\n1,Al Ng", course=None).context["slips"]
    login = slip.member.user.username

    def plan(*rows):
        text = "\n".join(["ID,Name,Username", *rows])
        return list(outcome(north.teacher.preview_roster(text)).values())

    assert "Its ID belongs to Al Ng" in plan("1,Bo Li,")[0]
    assert f"already has Al Ng ({login})" in plan(",Al Ng,")[0]
    assert "same name as line 2" in plan(",Bo Li,", ",Bo Li,")[0]
    assert plan("2,Al Ng,", "3,Al Ng,") == ["CREATE", "CREATE"]
    assert plan("1,Al Ng,") == plan(f",Al Ng,{login}") == ["ENROL"]


def test_a_name_in_another_order_or_with_a_new_address_makes_no_mix_up(north):
    first = "Name,Email\nJames Thomas,\nBo Li,bo@example.org"
    (slip,) = north.teacher.import_roster(first).context["slips"]

    def plan(row):
        preview = north.teacher.preview_roster(f"Name,ID,Email,Username,Form\n{row}")
        assert "not read: “Form”" in preview.text
        return outcome(preview)["line 2"]

    for row in ("Thomas James", "Thomas James,,t@example.org"):
        assert "already has James Thomas" in plan(row)
    assert plan("Thomas James,7") == "CREATE"
    assert plan('"Thomas, James"') == plan(f"Thomas James,,,{slip.member.user}") == "NOTHING"
    for row in ("James Thomas,,j@example.org", "James Thomas,7,j@example.org"):
        assert "keep their managed account" in plan(row)
    assert "invited as bo@example.org" in plan("Bo Li")


def test_another_school_s_account_is_treated_as_a_stranger(north, south):
    theirs = south.student.user
    rows = f"Name,Email,Username\nAl Ng,{theirs.email},\nBo Li,,{theirs.username}"
    result = north.teacher.import_roster(rows)
    assert outcome(result) == {"line 2": "INVITE", "line 3": "CREATE"}
    assert Member.objects.in_any_school(theirs.pk) == [south.student.member]
    assert User.objects.get(pk=theirs.pk).password == theirs.password


def test_a_roster_changes_no_role_and_restores_nobody(north):
    north.admin.post("accounts:member", north.classmate.member.pk, role="student")
    emails = [north.student.user.email, north.classmate.user.email, "new@example.org"]
    text = "Email,Role\n{},teacher\n{},student\n{},teacher".format(*emails)
    causes = outcome(north.teacher.preview_roster(text))
    assert "changes no role" in causes["line 2"]
    assert "deactivated" in causes["line 3"]
    assert "Only an admin" in causes["line 4"]
    assert outcome(north.admin.preview_roster(text))["line 4"] == "INVITE"


def test_members_are_added_in_their_own_roles(north):
    newcomer = north.add("newcomer", Member.Role.STUDENT)
    emails = newcomer.user.email.upper(), north.admin.user.email
    north.teacher.import_roster("Email,Role\n{},Pupil\n{},Faculty".format(*emails))
    with north.scope():
        roles = [person.member.enrolments.get().role for person in (newcomer, north.admin)]
    assert roles == ["student", "teacher"]


def test_a_stale_preview_asks_for_the_file_again(north):
    assert "Choose the file again" in north.teacher.post("courses:roster", "maths", people="x").text


def test_the_queries_of_an_import_and_of_the_list_do_not_grow(north):
    def queries(size):
        text = "ID,Name\n" + "\n".join(f"{number},Al Ng" for number in range(size))
        with CaptureQueriesContext(connection) as made:
            north.teacher.import_roster(text)
            north.teacher.get("courses:people", "maths")
        return len(made)

    assert queries(2) == queries(12)
