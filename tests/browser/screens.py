"""Opens the rig's pages, each on a device of its own."""

import contextlib
import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from controller.access.tokens import issue_token
from tests.web.daemon import RIG_NAME

PHONE, TABLET, LAPTOP, TV = (390, 844), (1180, 820), (1440, 900), (1920, 1080)
# Firefox reports this as if the page had thrown it, even when the page is only being left.
FIREFOX_LOST_A_SOCKET = re.compile(r"a connection to the server at ws:|^The connection to ws:")
# If a redraw moves its target, Playwright stops its own click and clicks again. The page's guard
# hears both, and would take them for a double tap.
FORGET_STOPPED_CLICKS = """addEventListener("click", () => {
  const before = sessionStorage.getItem("efboard.tap");
  const forget = setTimeout(() => sessionStorage.setItem("efboard.tap", before));
  document.addEventListener("click", () => clearTimeout(forget), { capture: true, once: true });
}, { capture: true })"""


class Screens:
    def __init__(self, browser, daemon):
        self._browser, self._daemon = browser, daemon
        self._contexts, self._excused = [], []
        self.errors = []

    def open(self, path, size=TABLET, paired=True, daemon=None, role=None, **options):
        """Unpaired, it comes by the rig's name, as a phone on the venue's network would.

        So does one with a `role`, which has a token of that role and the name Phone.
        """
        daemon = daemon or self._daemon
        origin = f"http://{'127.0.0.1' if paired and not role else RIG_NAME}:{daemon.port}"
        if role:
            kept = [{"name": "efboard.token", "value": issue_token(daemon.data, "Phone", role)}]
            options["storage_state"] = {"origins": [{"origin": origin, "localStorage": kept}]}
        viewport = {"width": size[0], "height": size[1]}
        self._contexts.append(self._browser.new_context(viewport=viewport, **options))
        page = self._contexts[-1].new_page()
        page.add_init_script(FORGET_STOPPED_CLICKS)
        page.on("console", lambda message: message.type == "error" and self._note(message))
        page.on("pageerror", lambda error: self._thrown(str(error)))
        page.goto(origin + path)
        expect(page.locator(".top .badge" if paired else ".top button")).to_be_attached()
        return page

    @contextlib.contextmanager
    def excusing(self, *texts):
        """Chromium itself logs each 4xx ("status of 409") and each failed connection ("net::")."""
        self._excused = texts
        yield
        self._excused = []

    def close(self):
        for context in self._contexts:
            context.close()

    def _thrown(self, text):
        if not FIREFOX_LOST_A_SOCKET.search(text):
            self.errors.append(text)

    def _note(self, message):
        if not any(excuse in message.text for excuse in self._excused):
            self.errors.append(f"{message.text} at {message.location['url']}")


def assert_accessible(page):
    # Preloading would fetch the style sheets in a way that the pages' policy forbids.
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    serious = [v for v in found.response["violations"] if v["impact"] in ("serious", "critical")]
    assert not [(v["id"], [node["html"] for node in v["nodes"]]) for v in serious]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), (
        "it scrolls sideways"
    )
