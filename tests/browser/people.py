from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

ONLY_COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}


class Visitor:
    def __init__(self, page):
        self.page, self.problems, self.frames = page, [], []
        page.on("pageerror", lambda error: self.problems.append(error.message))
        page.on("dialog", lambda dialog: self.problems.append(dialog.message))
        page.on("response", self._note_failure)
        page.on("websocket", lambda socket: socket.on("framereceived", self._note_frame))

    def _note_frame(self, frame):
        self.frames.append(frame)

    def _note_failure(self, response):
        if response.status >= 500 or (response.status == 404 and "/static/" in response.url):
            self.problems.append(f"{response.status} {response.url}")

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name).last.click()

    def sign_in(self, login, password):
        self.page.goto("/")
        self.page.get_by_label("Login").fill(login)
        self.page.get_by_label("Password").fill(password)
        self.click("Sign in")
        expect(self.page.get_by_role("heading", name="Your courses")).to_be_visible()
        return self

    def open_course(self, name):
        self.page.goto("/")
        self.page.get_by_role("link", name=name, exact=True).click()
        self.page.get_by_role("link", name="Ask", exact=True).click()
        self.page.wait_for_load_state()  # a click returns before the page's scripts have run
        return self

    def open_more(self, name):
        self.page.locator(".tabs summary").click()
        self.click(name, "link")

    def type_question(self, text):
        self.page.get_by_label("Your question").fill(text)
        self.page.keyboard.press("Enter")

    def ask(self, text):
        """Returns the reply, which may still be on its way."""
        earlier = self.page.locator(".turn").count()
        self.type_question(text)
        expect(self.page.locator(".turn")).to_have_count(earlier + 1)
        expect(self.page.get_by_label("Your question")).to_have_value("")
        return self.page.locator(".reply").nth(earlier)

    def violations(self):
        """What axe-core finds on the page, in light and in dark."""
        found = []
        # The page keeps axe's script, which is slow to load, for the second run.
        for scheme, axe, rules in (("dark", Axe(), ONLY_COLOURS), ("light", Axe("null"), {})):
            self.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            results = axe.run(self.page, options={"resultTypes": ["violations"], **rules})
            found += [results.generate_report()] * bool(results.violations_count)
        return found

    def open_card(self, reason):
        self.click("Review", "link")
        self.page.get_by_role("listitem").filter(has_text=reason).get_by_role("link").first.click()


def final_latex(reply):
    """The source of the typeset answer, which is there only if KaTeX has run."""
    return reply.locator(".final .katex annotation")
