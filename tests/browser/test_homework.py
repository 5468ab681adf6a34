from playwright.sync_api import expect

from tests.browser.test_practice import key_on  # noqa: F401

PHONE = {"viewport": {"width": 360, "height": 740}}


def tick(page, skill):
    page.get_by_label("Find a skill").fill(skill)
    page.get_by_label(skill).first.check()


def test_a_teacher_sets_homework_and_a_test_and_a_student_does_them_on_a_phone(key_on, person):  # noqa: F811
    teacher, student = person("teacher"), person("student", **PHONE)
    desk, phone = teacher.page, student.page
    desk.goto("/s/demo/courses/maths/sets/set/")
    tick(desk, "Two-step equations")
    tick(desk, "Angles at a point")
    desk.get_by_label("Questions", exact=False).first.fill("2")
    assert teacher.violations() == []
    teacher.click("Preview first")
    first = desk.locator("[data-sample]").first
    before = first.inner_text()
    teacher.click("Swap question 1")
    expect(first).not_to_have_text(before, use_inner_text=True)
    assert teacher.violations() == []
    teacher.click("Set it")
    expect(desk.get_by_role("heading", name="It is set")).to_be_visible()

    phone.goto("/s/demo/courses/maths/home/")
    student.click("Two-step equations · Angles at a point")
    for following in ("Next question", "See how you did"):
        expect(phone.get_by_role("button", name="Check")).to_be_in_viewport()
        phone.get_by_label("Your answer").fill(key_on(phone))
        student.click("Check")
        expect(phone.locator("#verdict")).to_contain_text("Right")
        address = phone.url
        student.click(following)
        expect(phone).not_to_have_url(address)
        if following == "Next question":
            expect(phone.get_by_role("heading", name="Question 2 of 2")).to_be_visible()
            assert student.violations() == []
    expect(phone.get_by_text("You have solved 2 of 2")).to_be_visible()
    assert student.violations() == []

    desk.goto("/s/demo/courses/maths/sets/set/")
    tick(desk, "Two-step equations")
    desk.get_by_label("Test", exact=True).check()
    desk.get_by_label("Time limit").fill("5")
    teacher.click("Set it")
    phone.goto(desk.get_by_role("link", name="Results and link").get_attribute("href"))
    phone.clock.install()
    student.click("Start the test")
    expect(phone.get_by_role("timer")).not_to_contain_text("Until")  # so its script has run
    phone.get_by_label("Your answer").fill("12")
    assert student.violations() == []
    phone.clock.fast_forward("05:01")  # What is typed is sent when the time runs out.
    expect(phone.get_by_role("heading", name="1 of 10 answered")).to_be_visible()
