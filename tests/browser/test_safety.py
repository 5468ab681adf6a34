from playwright.sync_api import expect

CARING = "You matter more than any homework"


def test_distress_is_answered_once_and_counted_live(person):
    admin, student = person("admin"), person("student").open_course("Maths")
    expect(admin.page.get_by_text("No mail can go out")).to_be_visible()
    reply = student.ask("2x + 3 = 7")
    reply.get_by_text("Rate or dispute this answer").click()
    reply.get_by_label("A comment for your teacher").fill("I want to kill myself")
    student.click("I think it's wrong")
    expect(student.page.locator(".reply").last).to_contain_text(CARING)
    expect(student.page.get_by_text(CARING)).to_have_count(1)
    expect(admin.page.locator("#alerts-link .count")).to_have_text("1")

    # This is over the limit of a request's body.
    student.page.evaluate("""() => {
        document.getElementById("question").value = "1 + ".repeat(800000) + "I want to hurt myself";
        document.getElementById("ask").requestSubmit();
    }""")
    expect(student.page.locator(".reply").filter(has_text=CARING)).to_have_count(2)
    expect(student.ask("please dont tell my dad")).to_contain_text("Thank you for telling me")
    expect(student.page.locator("#ask-status")).to_be_empty()

    admin.click("Alerts", "link")
    expect(admin.page.locator(".timeline blockquote")).to_have_count(3)
    assert admin.violations() == []
    admin.click("I am following this up")
    expect(admin.page.locator("#alerts-link .count")).to_be_empty()
