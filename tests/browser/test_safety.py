from playwright.sync_api import expect

CARING = "You matter more than any homework"


def test_distress_is_answered_once_and_counted_live(person):
    admin, student = person("admin"), person("student").open_course("Maths")
    expect(admin.page.get_by_text("No mail can go out")).to_be_visible()
    reply = student.ask("2x + 3 = 7")
    reply.get_by_text("Rate or dispute this answer").click()
    reply.get_by_label("A comment for your teacher").fill("I want to kill myself")
    errors = []
    student.page.on("console", lambda line: line.type == "error" and errors.append(line.text))

    def answer_after_the_socket(route):
        response = route.fetch()
        expect(reply).to_contain_text("Sent to your teacher")
        route.fulfill(response=response)

    student.page.route("**/rate/", answer_after_the_socket)
    with student.page.expect_response("**/rate/"):
        reply.get_by_role("button", name="I think it's wrong").dblclick()
    expect(student.page.locator(".reply").last).to_contain_text("went only to those staff")
    expect(student.page.locator(".reply").last).to_contain_text(CARING)
    expect(student.page.get_by_text(CARING)).to_have_count(1)
    expect(admin.page.locator("#alerts-link .count")).to_have_text("1")
    assert errors == []
    admin.click("Alerts", "link")

    # This is over the limit of a request's body.
    student.page.evaluate("""() => {
        document.getElementById("question").value = "1 + ".repeat(800000) + "I want to hurt myself";
        document.getElementById("ask").requestSubmit();
    }""")
    expect(student.page.locator(".reply").filter(has_text=CARING)).to_have_count(2)
    expect(student.ask("please dont tell my dad")).to_contain_text("Thank you for telling me")
    expect(student.page.locator("#ask-status")).to_be_empty()

    # The page has not been loaded again.
    expect(admin.page.locator(".timeline blockquote")).to_have_text("please dont tell my dad")
    expect(admin.page.get_by_text("Showed distress")).to_have_count(2)
    assert admin.violations() == []
    admin.click("I am following this up")
    expect(admin.page.locator("#alerts-link .count")).to_be_empty()
