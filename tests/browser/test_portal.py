"""A student's pages at phone size, with a stand-in for the language model."""

import threading
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from axiom.site.web.socket_limits import MAX_FRAME_BYTES, TOO_MANY
from tests.browser.people import final_latex
from tests.limits import server
from tests.model_script import Script
from tests.model_server import ModelServer, Says
from tests.tutoring.agents.replies import STORY, WHY, translation


@pytest.fixture(scope="module")
def script():
    server = ModelServer()
    yield Script(server)
    server.close()


@pytest.fixture(scope="module")
def axiom(axiom, script):
    models = dict.fromkeys(["AXIOM_MODELS", "AXIOM_VISION_MODELS"], "openai:example")
    axiom.environment |= models | {"OPENAI_BASE_URL": script.base_url}
    return axiom


@pytest.fixture
def student(person):
    student = person("student")
    student.page.set_viewport_size({"width": 360, "height": 640})
    return student


def test_a_guided_problem_with_hints_and_a_check_of_the_working(student):
    problem = student.open_course("Physics").ask("7x + 3 = 5442")
    problem.get_by_role("button", name="Show the next step").press("Enter")
    expect(problem.locator(".steps > li")).to_have_count(1)
    expect(student.page.locator(".reply").last).to_be_focused()

    marked = student.ask("check my work:\n7x = 5439\nx = 5432")
    expect(marked).to_contain_text("Not yet")
    expect(marked.locator("mark")).to_have_text("x = 5432")
    assert "= 777" not in "".join(student.frames)
    expect(student.ask("x = 777")).to_contain_text("You have solved it")
    expect(final_latex(problem)).to_contain_text("x = 777")
    assert student.page.evaluate("document.documentElement.scrollWidth") == 360
    assert student.violations() == []

    for name in ("Progress", "Documents"):
        student.open_more(name)
        assert student.violations() == [], name
    for path in (
        "/",
        "/s/demo/replies/",
        "/join/",
        "/accounts/password/change/",
        "/accounts/email/",
    ):
        student.page.goto(path)
        assert student.violations() == [], path


def test_typing_with_the_keyboard_the_preview_and_a_photo(student, script):
    box = student.open_course("Maths").page.get_by_label("Your question")
    student.click("Symbols")
    student.click("square root")
    student.page.keyboard.type("49")
    expect(student.page.locator("#preview annotation")).to_have_text(r"\sqrt{49}")
    assert student.violations() == []
    box.fill("")

    script["photo"] = "Plot $y = x^2 - 4$"
    Image.new("RGB", (40, 40)).save(image := BytesIO(), "PNG")
    photo = {"name": "photo.png", "mimeType": "image/png", "buffer": image.getvalue()}
    student.page.locator("#photo").set_input_files(photo)
    expect(box).to_have_value(script["photo"])
    graph = student.ask(script["photo"]).locator("img.graph")
    graph.scroll_into_view_if_needed()
    expect(graph).not_to_have_js_property("naturalWidth", 0)
    student.click("Edit the question")
    expect(box).to_have_value(f"New problem: {script['photo']}")


def test_an_answer_that_arrives_while_offline_appears_once(student, script):
    may_answer, sockets = threading.Event(), []
    script["form"] = lambda: may_answer.wait(60) and translation()

    def connect(socket):
        sockets.append(socket)
        socket.connect_to_server()

    student.page.route_web_socket("**/socket/", connect)
    reply = student.open_course("Maths").ask(STORY)
    turn = student.page.locator(".turn").last
    expect(turn.locator(".trail .running", has_text="Maths and physics")).to_be_visible()
    turns = student.page.locator(".turn").count()
    sockets[-1].close(code=1012)
    may_answer.set()
    expect(reply).to_contain_text("Calculation checked")
    assert len(sockets) == 2
    student.page.reload()
    expect(student.page.locator(".turn")).to_have_count(turns)


def test_a_draft_streams_in_and_can_be_stopped(student, script):
    script["reasoning"] = Says("Mass cancels, since weight and inertia", finish=None, hangs=True)
    reply = student.open_course("Maths").ask(WHY)
    expect(reply).to_contain_text("A draft, not yet checked")
    reply.get_by_role("button", name="Stop").click()
    expect(reply).to_contain_text("You stopped this one")
    assert student.violations() == []


def test_the_server_refuses_what_is_too_large_as_it_arrives(axiom, student):
    with server.capped(axiom):
        for what, (send, status, words) in server.refusals(axiom.port).items():
            reply = send()
            assert (reply[0], words in reply[1]) == (status, True), what
        ((status, reason),) = server.crowd(axiom.port)
        assert (status, "512 MB" in reason) == (503, True)

    page = student.open_course("Maths").page
    page.evaluate("""() => {
        const [chosen, input] = [new DataTransfer(), document.getElementById("photo")];
        chosen.items.add(new File([new Uint8Array(65 * 2 ** 20)], "a.jpg"));
        input.files = chosen.files;
        input.dispatchEvent(new Event("change"));
    }""")
    expect(page.locator("#ask-status")).to_contain_text("the limit is 64 MB")

    closing_code = """size => new Promise(done => {
        const socket = new WebSocket(location.href.replace("http", "ws") + "socket/");
        socket.onopen = () => socket.send("x".repeat(size));
        socket.onclose = event => done(event.code);
    })"""
    assert page.evaluate(closing_code, MAX_FRAME_BYTES) == 4400  # it was read, and is no greeting
    assert page.evaluate(closing_code, MAX_FRAME_BYTES + 1) == TOO_MANY
    expect(student.ask("expand (x + 2y + 3z + 5)^7")).to_contain_text("Verified")
    assert max(map(len, student.frames)) > 10 * MAX_FRAME_BYTES  # a reply is not held to it
