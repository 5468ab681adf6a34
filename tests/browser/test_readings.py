"""A student confirms, mends and gives a reading on a phone, and a teacher mends one."""

from playwright.sync_api import expect

from tests.tutoring.test_own_readings import AMBER, UNREAD

PHONE = {"viewport": {"width": 360, "height": 740}}


def test_a_reading_is_accepted_mended_and_given_in_a_form(person):
    student = person("student", **PHONE).open_course("Physics")
    page = student.page
    reply = student.ask(AMBER)
    expect(page.locator(".in-hand")).to_be_hidden()
    student.click("Yes, that's right")
    expect(reply).to_contain_text("You accepted this reading")
    reply.get_by_label("Acceleration due to gravity").fill("1.6")
    student.click("Use my changes")
    expect(page.locator(".reply").last).to_contain_text("Changed by hand")

    reply = student.ask(UNREAD)
    student.click("Shar")
    reply.get_by_text("Share in ratio", exact=True).click()
    form = reply.locator("details[open] form")
    form.get_by_label("The amount to share").select_option(label="60")
    form.get_by_label("The unit").select_option(label="No unit")
    for group, label in (
        ("numbers of the ratio", "2"),
        ("numbers of the ratio", "3"),
        ("Which share", "Second"),
    ):
        form.get_by_role("group", name=group).get_by_label(label, exact=True).check()
    reply.get_by_text("See a worked example").click()
    assert student.violations() == []
    student.click("Use these numbers")
    expect(page.locator(".reply").last).to_contain_text("Which share you have to find: Second")

    teacher = person("teacher", **PHONE)
    teacher.open_card("A stone falls")
    teacher.page.get_by_label("Height").fill("20")
    teacher.page.wait_for_load_state()
    teacher.page.once("dialog", lambda dialog: dialog.dismiss())
    teacher.page.locator(".decisions .primary").click()
    assert "You changed a value" in teacher.problems.pop()
    teacher.click("Work it again")
    expect(teacher.page.get_by_role("button", name="Publish this answer")).to_be_visible()
    assert teacher.violations() == []
