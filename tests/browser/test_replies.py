from playwright.sync_api import expect

SKY, SCATTERING = "Why is the sky blue?", "Air scatters blue light most."


def test_a_teachers_reply_is_unread_until_it_has_been_on_the_screen(person):
    student = person("student").open_course("Maths")
    student.page.set_viewport_size({"width": 360, "height": 640})
    sky = student.ask(SKY)
    sky.get_by_role("button", name="Send to my teacher").click()
    expect(sky).to_contain_text("Sent to your teacher")
    for problem in ("solve 3x + 1 = 10", "solve 5x + 2 = 22"):
        expect(student.ask(problem).locator(".verdict")).to_be_visible()

    teacher = person("teacher")
    teacher.open_card("Sent by a student")
    teacher.page.get_by_label("Final answer").fill(SCATTERING)
    teacher.click("Publish my answer")
    expect(sky).to_contain_text(SCATTERING)
    student.page.reload()
    tag = sky.get_by_text("New from your teacher")
    expect(tag).not_to_be_in_viewport()
    expect(sky.locator("[data-unread]")).to_have_count(1)

    with student.page.expect_response("**/read/"):
        tag.evaluate("tag => tag.scrollIntoView({block: 'center'})")
    student.page.reload()
    expect(tag).to_have_count(0)


def test_a_draft_on_today_is_not_shown_to_the_next_person_at_the_computer(person, passwords):
    visitor = person("student")
    page = visitor.page
    page.get_by_role("link", name="Maths", exact=True).click()
    page.wait_for_load_state()
    page.get_by_label("Your question").fill("not sent yet")
    page.reload()
    expect(page.get_by_label("Your question")).to_have_value("not sent yet")
    today = page.url
    page.context.clear_cookies()
    visitor.sign_in("demo-teacher", passwords["demo-teacher"])
    page.goto(today)
    expect(page.get_by_label("Your question")).to_have_value("")
