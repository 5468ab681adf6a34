import json
import socket

import pytest
from django.core.management import CommandError, call_command

from axiom.accounts.access import memberships
from axiom.accounts.models import User
from axiom.site.demo import example_school
from tests.installation import Installation


@pytest.fixture
def axiom(tmp_path):
    return Installation(tmp_path)


def test_solve_prints_the_working_of_a_question_that_starts_with_a_minus(axiom):
    printed = axiom.output("solve", "-2x+1=7")
    assert "2. Divide both sides by $-2$." in printed
    assert "Answer: x = -3\nVerified" in printed


def test_solve_points_at_what_it_cannot_read(axiom):
    finished = axiom.run("solve", "2x + = 7")
    assert finished.returncode == 1
    assert finished.stderr.decode().endswith("  2x + = 7\n       ^\n")


def test_jsonl_answers_each_line_in_order_with_no_database(axiom):
    lines = [
        b'\xef\xbb\xbf{"id": "a", "question": "x\xc2\xb2 = 9", "extra": 1}\r',
        b"not json",
        b"",
        b'{"id": 7, "question": "9^9^9"}',
        b'{"id": "c", "question": 5}',
        b"[]",
        b"\xff\xff\xff",
        b"[" * 100_000,
        b'{"id": "d", "question": "1/2 + 1/4"}',
    ]
    replies = map(
        json.loads, axiom.output("solve", "--jsonl", stdin=b"\n".join(lines)).splitlines()
    )
    assert [(reply["id"], reply["status"], "error" in reply) for reply in replies] == [
        ("a", "answered", False),
        (None, "refused", True),
        (7, "refused", False),
        ("c", "refused", True),
        *[(None, "refused", True)] * 3,
        ("d", "answered", False),
    ]
    assert not list(axiom.folder.rglob("*.sqlite3"))


def test_solve_uses_the_bank_of_the_course_it_is_given(north, capsys):
    north.teacher.add_entry("Name H2O", "Water")
    call_command("solve", "Name H2O", course="north/maths")
    assert "Answer: Water\nApproved by your teacher" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("course", "cause"),
    [("north", "SCHOOL/COURSE"), ("west/maths", "no school"), ("north/art", "no course")],
)
def test_solve_names_what_is_wrong_with_a_course(north, course, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("solve", "1 + 1", course=course)


def test_the_demo_can_be_set_up_again_and_is_secret_to_its_installation(database, settings):
    first = example_school.set_up()
    assert example_school.set_up() == first
    assert {account.role for account in first.accounts} == {"student", "teacher", "admin"}
    assert User.objects.get(username="demo-teacher").check_password(first.accounts[2].password)
    settings.SECRET_KEY = "another installation"
    assert example_school.set_up().api_key != first.api_key


def test_the_demo_never_takes_over_an_account(database):
    User.objects.create_user("demo-teacher")
    with pytest.raises(example_school.Unsafe):
        example_school.set_up()


@pytest.mark.django_db(transaction=True)  # The command closes its connection.
def test_create_school_makes_its_first_admin_once(database, capsys):
    call_command("create_school", "west", name="West School", admin="head")
    user = User.objects.get(username="head")
    assert user.check_password(capsys.readouterr().out.split()[-1])
    assert [(each.school.slug, each.role) for each in memberships(user)] == [("west", "admin")]
    with pytest.raises(CommandError, match="already exists"):
        call_command("create_school", "west", name="West School", admin="other")


def test_serve_says_when_its_port_is_taken():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(CommandError, match="listen"),
    ):
        call_command("serve", port=taken.getsockname()[1])


def test_half_of_the_server_settings_is_an_error_and_never_a_silent_switch(tmp_path):
    finished = Installation(tmp_path, REDIS_URL="redis://127.0.0.1").run("check")
    assert finished.returncode == 1
    assert b"Set both DATABASE_URL and REDIS_URL" in finished.stderr


def test_mark_marks_each_line_in_order_with_no_database(axiom):
    lines = [
        b'{"id": 1, "given": 0.5, "expected": "1/2"}',
        b'{"id": 2, "expected": "1/2"}',
        b'{"id": 3, "given": "7", "question": "2x + 3 = 11", "working": "2x = 14\\nx = 7"}',
        b'{"id": 4, "given": "7", "working": ["2x = 14"]}',
    ]
    replies = map(json.loads, axiom.output("mark", "--jsonl", stdin=b"\n".join(lines)).splitlines())
    assert [(r["id"], r["result"], r["first_wrong_line"], "error" in r) for r in replies] == [
        (1, "correct", None, False),
        (2, "unsure", None, True),
        (3, "incorrect", 1, False),
        (4, "unsure", None, True),
    ]
    assert not list(axiom.folder.rglob("*.sqlite3"))
