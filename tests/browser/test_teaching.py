"""The teacher's pages, in Chromium, against real processes."""

from playwright.sync_api import expect

from knowledge.bank.pictures import name_of
from tests.browser.people import final_latex
from tests.knowledge.quizzes import attached, moodle, png


def press(teacher, key):
    with teacher.page.expect_navigation():
        teacher.page.keyboard.press(key)


def is_asked_first(teacher, key):
    """Whether the key asks before it drops a correction. The teacher says no."""
    teacher.page.evaluate("() => { confirm = () => !(window.asked = true) }")
    teacher.page.keyboard.press(key)
    return teacher.page.evaluate("window.asked")


def test_ten_cards_are_cleared_by_keyboard_and_a_correction_reaches_two_students(person):
    teacher = person("teacher")
    teacher.click("Review", "link")
    page = teacher.page
    expect(page.get_by_text("Nothing needs you")).to_be_visible()

    students = [person(name).open_course("Maths") for name in ("student", "classmate")]
    shared = [student.ask("1/2x = 4") for student in students]
    for reply in shared:
        expect(final_latex(reply)).to_contain_text("x = 8")
    replies = []
    for n in range(3, 12):  # one at a time, so that the cards are in this order
        replies.append(students[0].ask(f"New problem: 1/{n}x = 1"))
        expect(final_latex(replies[-1])).to_contain_text(f"x = {n}")
    expect(page.get_by_role("heading", name="For today: 10 cards")).to_be_visible()
    expect(page.locator("#review-count")).to_have_text("10")

    press(teacher, "n")
    page.keyboard.press("c")
    page.keyboard.press("Tab")
    page.keyboard.type("x = 1/8")
    expect(final_latex(page.locator("#typeset"))).to_contain_text(r"\frac{1}{8}")
    press(teacher, "Control+Enter")
    # The steps still lead to the old answer, so Axiom warns, and the teacher overrules it.
    expect(page.get_by_label("Steps")).to_be_focused()
    for _ in range(4):
        page.keyboard.press("Tab")
    assert is_asked_first(teacher, "a")
    page.keyboard.press("Space")
    press(teacher, "Control+Enter")
    for reply in shared:
        expect(final_latex(reply)).to_contain_text(r"\frac{1}{8}")
        expect(reply).to_contain_text("Your teacher has updated this answer")

    press(teacher, "r")
    expect(replies[0]).to_contain_text("withdrawn")
    press(teacher, "u")
    expect(final_latex(replies[0])).to_contain_text("x = 3")
    for key in "s" + "a" * 8 + "na":
        press(teacher, key)
    expect(page.get_by_text("Nothing needs you")).to_be_visible()
    for reply in replies:
        expect(reply).to_contain_text("Approved by your teacher")

    # Today's ten are done, and N goes on. A decision asks before it drops a private reply.
    late = students[1].ask("New problem: 1/13x = 1")
    expect(page.get_by_role("heading", name="If you have time: 1 more")).to_be_visible()
    expect(page.get_by_role("link", name="Carry on")).to_have_attribute("aria-keyshortcuts", "n")
    late.get_by_text("Rate or dispute this answer").click()
    late.get_by_role("button", name="I think it's wrong").click()
    expect(page.get_by_role("heading", name="For today: 1 card")).to_be_visible()
    press(teacher, "n")
    page.get_by_text("Reply privately").click()
    page.get_by_label("Your reply").fill("Use brackets")
    page.keyboard.press("Escape")
    assert is_asked_first(teacher, "a")
    page.get_by_label("Your reply").focus()
    press(teacher, "Control+Enter")
    expect(late).to_contain_text("Use brackets")


def test_the_editor_bulk_approval_and_setting_work(person):
    student = person("student").open_course("Physics")
    expect(student.ask("Solve 4(x + 3) = 36")).to_contain_text("Your turn")
    expect(student.ask("4x + 3 = 36")).to_contain_text("Not yet")
    expect(student.ask("New problem: 1/5x = 2")).to_contain_text("Your turn")
    teacher = person("teacher")
    page = teacher.page
    teacher.open_card("Reading unconfirmed")
    page.wait_for_load_state()
    page.keyboard.press("c")
    page.locator(".preview").scroll_into_view_if_needed()
    expect(page.locator("#typeset .final")).to_be_visible()
    assert teacher.violations() == []
    page.keyboard.type("First, ")
    page.keyboard.press("Escape")
    assert is_asked_first(teacher, "r")
    teacher.click("Review queue", "link")
    teacher.click("Tick all")
    teacher.click("Approve those ticked")
    expect(page.get_by_text("Approved 1 answer")).to_be_visible()

    teacher.open_course("Physics").page.locator(".tabs summary").click()
    for name in ("Insights", "Linear equations"):
        teacher.click(name, "link")
        page.wait_for_load_state()
        assert teacher.violations() == [], name

    teacher.open_course("Physics").click("Homework", "link")
    page.locator("main a[href$='/new/']").click()
    page.get_by_label("Title").fill("Forces")
    page.keyboard.press("Enter")
    page.locator("[name=entries]").first.check()
    teacher.click("Add")
    teacher.open_course("Physics").click("Homework", "link")
    teacher.click("Forces", "link")
    expect(page.get_by_role("region", name="Results")).to_be_visible()


def test_an_imported_choice_is_tapped_under_its_picture_and_chemistry(axiom, person, tmp_path):
    text = r'What burns here to make \ce{MgO}? <img src="@@PLUGINFILE@@/a.png" alt="A flame">'
    answers = (0, r"\(\ce{H2O}\)"), (100, r"\(\ce{Mg}\)")
    quiz = tmp_path / "quiz.xml"
    quiz.write_text(moodle("multichoice", text, *answers, files=attached("a.png", png())))
    axiom.output("import_bank", str(quiz), "--course", "demo/physics")
    student = person("classmate").open_course("Physics")
    tag = f"![A flame](picture:{name_of(png())})"
    reply = student.ask(rf"What burns here to make \ce{{MgO}}? {tag}")
    expect(reply.locator(".choices .katex annotation")).to_have_count(2)
    picture = student.page.get_by_role("log").get_by_alt_text("A flame")
    expect(picture).to_have_js_property("naturalWidth", 40)
    # KaTeX paints a command that it does not know red.
    expect(student.page.locator(".turn:last-child .katex [style*='cc0000']")).to_have_count(0)
    assert student.violations() == []
    reply.locator(".choices button").last.click()
    expect(student.page.locator(".reply").last).to_contain_text("You have solved it.")


def test_a_double_click_makes_one_course(person):
    teacher = person("teacher")
    teacher.click("Create a course", "link")
    teacher.page.get_by_label("Name").fill("Twice")
    # Sent and then clicked, as a real double click may or may not get both requests out.
    with teacher.page.expect_navigation():
        teacher.page.get_by_role("button", name="Create").evaluate(
            """async (button) => {
                await fetch("", { method: "POST", body: new FormData(button.form) });
                button.click();
            }"""
        )
    teacher.page.goto("/")
    expect(teacher.page.get_by_role("link", name="Twice", exact=True)).to_have_count(1)
