import subprocess

from playwright.sync_api import expect

_CONVERSATION = """
from uuid import uuid4
from django.utils import timezone
from axiom.accounts.models import School
from axiom.accounts.scope import school_scope
from tutoring.chat.models import Conversation
from tutoring.chat.services import events
with school_scope(School.objects.get().pk):
    conversation = Conversation.objects.get(pk="{pk}")
    for number in range({count}):
        question = conversation.questions.create(
            client_id=uuid4(), text=f"Note {{number}}.", state="settled",
            remark={{"text": "Noted. " * {length}}}, lease_until=timezone.now(),
        )
        events.record(question, [events.ASKED, events.REPLY])
"""


def add_messages(axiom, page, count, length=1):
    script = _CONVERSATION.format(pk=page.url.split("/")[-2], count=count, length=length)
    command = [*axiom.command, "shell", "--verbosity", "0", "--command", script]
    subprocess.run(command, env=axiom.environment, cwd=axiom.folder, check=True)


def test_a_long_chat_loads_in_parts_and_a_huge_reply_still_arrives(axiom, person):
    student = person("student", viewport={"width": 360, "height": 740}).open_course("Maths")
    page, turns = student.page, student.page.locator(".turn")
    page.locator(".chat-head summary").click()
    with page.expect_navigation():
        student.click("Start a new one")
    add_messages(axiom, page, 65)
    page.reload()
    expect(turns).to_have_count(30)
    page.get_by_role("button", name="Earlier messages").press("Enter")
    expect(page.get_by_role("group", name="30 earlier messages")).to_be_focused()
    assert student.violations() == []
    student.click("Earlier messages")
    expect(turns).to_have_count(65)
    expect(page.get_by_role("button", name="Earlier messages")).to_have_count(0)

    page.get_by_label("Your question").fill("half typed")
    add_messages(axiom, page, 1, length=160_000)
    expect(turns).to_have_count(30)
    assert len(turns.last.text_content()) > 1024**2
    expect(page.get_by_label("Your question")).to_have_value("half typed")
