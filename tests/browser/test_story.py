"""The whole loop, in Chromium, against real processes."""

import re
import signal

import psutil
from playwright.sync_api import expect

from tests.browser.people import final_latex
from tests.cast import PASSWORD

SKY = "Why is the sky blue?"


def student_of_another_school(axiom, visit):
    printed = axiom.output("create_school", "other", "--name", "Other School", "--admin", "head")
    head = visit().sign_in("head", printed.split()[-1])
    head.click("Create a course", "link")
    head.page.get_by_label("Name").fill("Maths")
    head.click("Create")

    outsider = visit()
    outsider.page.goto("/")
    outsider.click("Join with your teacher's code", "link")
    outsider.page.get_by_label("Username").fill("outsider")
    outsider.page.get_by_label("First name").fill("Example")
    outsider.page.get_by_label("Last name").fill("Outsider")
    outsider.page.get_by_label("Join code").fill(head.page.locator(".join-code").inner_text())
    for field in outsider.page.locator("[type=password]").all():
        field.fill("an example password")
    outsider.click("Sign Up")
    expect(outsider.page.get_by_text("Other School")).to_be_visible()
    return outsider


def test_a_student_asks_a_teacher_corrects_and_the_next_student_benefits(axiom, visit, person):
    student = person("student").open_course("Maths")
    linear = student.ask("3(x - 2) = 2x + 5")
    expect(final_latex(linear)).to_contain_text("x = 11")
    for shown in ("Verified", "How I read it", "linear equations", "Axiom's solver", "Substituted"):
        expect(linear).to_contain_text(shown)
    expect(linear.locator(".steps > li .line .katex")).to_have_count(3)
    assert re.findall(r'data-event="(\w+)" data-agent="(\w*)"', "".join(student.frames)) == [
        ("asked", ""),
        *[
            (f"agent_{e}", agent)
            for agent in ("bank", "solver", "critic")
            for e in ("start", "done")
        ],
        ("reply", ""),
    ]

    quadratic = student.ask("solve x² − 5x + 6 = 0")
    expect(final_latex(quadratic)).to_contain_text(r"x = 2 \text{ or } x = 3")
    quadratic.get_by_text("Rate or dispute").click()
    quadratic.get_by_label("A comment").fill("We have not done factoring")
    student.click("I think it's wrong")
    expect(quadratic).to_contain_text("Sent to your teacher")

    sky = student.ask(SKY)
    expect(sky).to_contain_text("I can't answer that one by myself")
    student.click("Send to my teacher")
    expect(sky).to_contain_text("Sent to your teacher")

    teacher = person("teacher")
    teacher.open_card("Disputed")
    expect(teacher.page.get_by_text("We have not done factoring")).to_be_visible()
    teacher.page.get_by_text("Correct it").click()
    teacher.page.get_by_label("Steps").fill("Try 2 and 3 in turn.")
    teacher.click("Publish my answer")
    expect(quadratic).to_contain_text("Try 2 and 3 in turn.")
    expect(quadratic).to_contain_text("Approved by your teacher")

    teacher.open_card("Sent by a student")
    teacher.page.get_by_label("Final answer").fill("Air scatters blue light most.")
    teacher.click("Publish my answer")
    expect(sky).to_contain_text("Air scatters blue light most.")

    reused = person("classmate").open_course("Maths").ask("why is the sky blue")
    expect(reused).to_contain_text("Approved by your teacher")
    expect(reused).to_contain_text("Air scatters blue light most.")
    elsewhere = student_of_another_school(axiom, visit).open_course("Maths").ask(SKY)
    expect(elsewhere).to_contain_text("I can't answer that one by myself")

    teacher.click("Admin", "link")
    teacher.click("Bank entries", "link")
    teacher.page.locator("#searchbar").fill("sky")
    teacher.page.keyboard.press("Enter")
    teacher.click(SKY, "link")
    teacher.page.get_by_label("Final answer").fill("Rayleigh scattering.")
    teacher.page.get_by_role("button", name="Save", exact=True).click()
    expect(sky).to_contain_text("Rayleigh scattering.")

    linear.get_by_text("Rate or dispute").click()
    linear.get_by_role("button", name="I think it's wrong").click()
    expect(linear).to_contain_text("Sent to your teacher")
    teacher.page.goto("/")
    teacher.open_card("Disputed")
    teacher.page.get_by_text("Reject it").click()
    teacher.click("Reject")
    expect(linear).to_contain_text("withdrawn")
    expect(final_latex(linear)).to_have_count(0)


def test_bad_input_is_explained_and_html_stays_text(person):
    student = person("classmate").open_course("Maths")
    expect(student.ask("9^9^9")).to_contain_text("too large")
    expect(student.ask("2x + = 7").locator("mark")).to_have_text("=")
    nested = "(" * 10_000 + "1" + ")" * 10_000
    student.type_question(nested)
    expect(student.page.locator("#ask-status")).to_contain_text("too long")
    expect(student.page.get_by_label("Your question")).to_have_value(nested)

    html = r"<img src=x onerror=alert(1)><script>alert(2)</script> $\href{javascript:alert(3)}{x}$"
    reply = student.ask(html)
    reply.get_by_text("Add a comment").click()
    reply.get_by_label("A comment").fill(html)
    student.click("Send to my teacher")
    expect(reply).to_contain_text("Sent to your teacher")
    teacher = person("teacher")
    teacher.open_card("<img")
    teacher.page.get_by_label("Steps").fill(html)
    teacher.page.get_by_label("Final answer").fill(html)
    injected = "main img, main script, main [href^=javascript]"
    expect(teacher.page.locator(injected)).to_have_count(0)
    teacher.click("Publish my answer")
    expect(reply.locator(".final")).to_contain_text("<script>alert(2)</script>")
    expect(student.page.locator(injected)).to_have_count(0)
    expect(student.ask("1 + 1")).to_contain_text("Verified")


def test_a_question_in_mid_answer_and_a_held_review_survive_a_kill(axiom, person):
    student = person("student").open_course("Chemistry")
    held = student.ask("1/2x = 4")
    expect(held).to_contain_text("Waiting for your teacher")

    for process in axiom.processes:
        for solver in psutil.Process(process.pid).children():
            solver.send_signal(signal.SIGSTOP)
    cut_short = student.ask("5x = 35")
    axiom.kill()
    expect(student.page.get_by_text("Reconnecting")).to_be_visible()
    expect(cut_short).to_contain_text("Working on it")
    axiom.start()

    expect(final_latex(cut_short)).to_contain_text("x = 7")
    teacher = person("teacher")
    teacher.open_card("Held for you")
    teacher.click("Approve")
    expect(final_latex(held)).to_contain_text("x = 8")
    expect(student.page.locator(".turn")).to_have_count(2)


def test_an_admin_invites_a_teacher_whose_roster_lets_a_student_in(person, visit):
    admin, teacher = person("admin"), visit()
    admin.page.get_by_role("link", name="School", exact=True).click()
    admin.click("Invitations", "link")
    admin.page.get_by_label("E-mail address").fill("new@example.org")
    admin.click("Invite")

    teacher.page.set_viewport_size({"width": 360, "height": 740})
    teacher.page.goto(admin.page.locator(".rows code").inner_text())
    teacher.page.get_by_label("Username").fill("new-teacher")
    teacher.page.get_by_label("First name").fill("Example")
    teacher.page.get_by_label("Last name").fill("Teacher")
    for field in teacher.page.locator("[type=password]").all():
        field.fill(PASSWORD)
    teacher.click("Make my account")
    teacher.click("Create a course", "link")
    teacher.page.get_by_label("Name").fill("Year 9")
    teacher.click("Create")
    teacher.click("Courses", "link")
    teacher.click("People", "link")
    teacher.click("import a roster", "link")
    roster = b"Name,Email\nAl Example,\nBo Example,bo@example.org\nCy Example,not an address\n"
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": roster}
    teacher.page.get_by_label("Roster").set_input_files(file)
    teacher.click("Preview")
    expect(teacher.page.get_by_text("“not an address” is not an e-mail address")).to_be_visible()
    teacher.click("Import")
    expect(teacher.page.locator(".slips code")).to_have_count(2)
    login, password = teacher.page.locator(".slips code").all_inner_texts()
    teacher.click("Done", "link")
    assert teacher.violations() == []

    student = visit().sign_in(login, password)
    expect(student.page.get_by_role("link", name="Year 9", exact=True)).to_be_visible()
