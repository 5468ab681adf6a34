"""The ways of writing and listening that a student has on a touch screen."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

AS_PLAIN_TEXT = {
    r"2\frac13+\frac34": "2 1/3+3/4",
    r"6\div\frac12": "6÷(1/2)",
    r"\frac12x": "(1/2)x",
    r"\frac{1}{2x}": "1/(2x)",
    r"x^23": "x^2 3",
    r"2^{x+1}\le\left(\frac12\right)^2": "2^(x+1)≤(1/2)^2",
    r"x=\frac{-5\pm\sqrt{17}}{2}": "x=(-5±√(17))/2",
    r"60\ \frac{km}{h}": "60 km/h",
    r"6\div2\frac{x}{y}": "6÷2(x/y)",
    r"45\degree": "45°",
    r"\frac{1}{\placeholder{}}": "1/(□)",
    r"\displaylines{2x=8\\ x=4}": "2x=8\nx=4",
}
AS_SPEECH = {
    r"x^2 - 5x \le 6": "x squared minus 5 x is less than or equal to 6",
    r"2\frac{3}{4}": "2 and 3 quarters",
    r"\frac{x+1}{2}": "the fraction, x plus 1, over, 2, end of fraction",
    r"\sqrt{x+1} + 2": "the square root of x plus 1, end of root, plus 2",
    r"12\,\mathrm{cm}^2": "12 centimetres squared",
    r"5\,\mathrm{m/s}": "5 metres per second",
    r"976\,385": "976385",
    r"5m = 30^{\circ}": "5 m equals 30 degrees",
}


@pytest.fixture
def student(person):
    student = person("student", has_touch=True, viewport={"width": 360, "height": 740})
    return student.open_course("Physics")


def test_lines_are_typed_as_text_or_as_they_look_and_build_up_as_working(student):
    page, loaded = student.page, []
    page.on("request", lambda request: loaded.append(request.url))
    page.reload()
    box, lines = page.get_by_label("Your question"), page.locator(".in-hand li")
    box.fill("4x + 2 = 4")
    student.click("Send")
    expect(page.locator(".in-hand")).to_contain_text("4x + 2 = 4")
    box.fill("4x = 2")
    page.keyboard.press("Enter")
    page.keyboard.type("x = 2")
    expect(box).to_have_value("4x = 2\nx = 2")
    student.click("Send")
    expect(lines).to_have_text(["4x = 2 ✓ Right", "x = 2 ✗ Not yet"])
    assert not any("mathlive" in url for url in loaded)

    student.click("Type as it looks")
    expect(page.locator("math-field")).to_be_focused()
    page.keyboard.type("4x^1=2\nx=1/2", delay=20)  # = steps out of the power
    expect(page.locator("#question")).to_have_value("4x^1=2\nx=1/2")
    student.click("Send")
    expect(lines.last).to_have_text("x=1/2 ✓ Right")
    expect(page.locator("math-field")).to_have_js_property("value", "")
    plain = page.evaluate("all => all.map(asPlainText)", list(AS_PLAIN_TEXT))
    assert plain == list(AS_PLAIN_TEXT.values())
    student.click("Type as it looks")

    Image.new("RGB", (40, 40)).save(image := BytesIO(), "PNG")
    student.click("Photo for my teacher")
    photo = {"name": "work.png", "mimeType": "image/png", "buffer": image.getvalue()}
    page.get_by_label("A photo of your work").set_input_files(photo)
    assert student.violations() == []
    student.click("Send to my teacher")
    expect(page.get_by_alt_text("The photo that you sent")).to_be_attached()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_maths_is_read_aloud_in_words(student):
    said = student.page.evaluate(
        """async all => {
            const said = [];
            speechSynthesis.speak = speech => said.push(speech.text);  // there is no loudspeaker
            for (const latex of all) {
                const line = document.body.appendChild(document.createElement("span"));
                line.className = "posed";
                katex.render(latex, line);
                await new Promise(requestAnimationFrame);
                line.querySelector("button").click();
            }
            return said;
        }""",
        list(AS_SPEECH),
    )
    assert said == list(AS_SPEECH.values())


def test_a_message_sent_before_the_scripts_load_stays_in_its_box(person):
    student = person("student").open_course("Maths")
    page, held = student.page, []
    address = page.url
    page.route("**/storage*.js", lambda route: held.append(route), times=1)
    with page.expect_request("**/storage*.js"):
        page.reload(wait_until="commit")
    page.get_by_label("Your question").fill("Solve 4x + 1 = 29")
    page.locator("#ask button.primary").click()
    held[0].continue_()
    page.wait_for_load_state()
    assert page.url == address
    expect(page.get_by_label("Your question")).to_have_value("Solve 4x + 1 = 29")
