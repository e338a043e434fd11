"""Phones and TVs in a real browser, which can reach loopback and nothing else."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from dev import find_browser

HOST = "table.test"  # like a laptop's address, and unlike localhost, it is no secure context
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
TV = {"viewport": {"width": 1920, "height": 1080}}
PATIENCE = 30_000  # milliseconds
_FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=_FLAGS)
        yield browser
        browser.close()


def expect(target):
    from playwright import sync_api

    return sync_api.expect(target)


class Device:
    """One player's phone, or a TV. `faults` gathers errors, and requests to other origins."""

    def __init__(self, browser, link, kind=PHONE, script="", **options):
        self.context = browser.new_context(**kind | {"color_scheme": "dark"} | options)
        self.context.set_default_timeout(PATIENCE)
        self.page, self.faults = self.context.new_page(), []
        self.link = link.replace("127.0.0.1", HOST)
        self.page.on("console", self._hear_console)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("request", self._check_origin)
        self.page.on("websocket", self._check_origin)
        self.page.on("dialog", lambda dialog: dialog.accept())
        if script:
            self.page.add_init_script(script)
        self.form = self.page.get_by_role("dialog")
        self.dock = self.page.get_by_role("complementary")
        self.notice = self.page.get_by_role("status")
        self.heading = self.page.get_by_role("heading", level=1)

    def open(self):
        self.page.goto(self.link)
        return self

    def _hear_console(self, message):
        is_retry = message.text.startswith("WebSocket connection to")  # the browser's own remark
        if message.type in ("error", "warning") and not is_retry:
            self.faults.append(message.text)

    def _check_origin(self, request):
        if urlsplit(request.url).netloc != urlsplit(self.link).netloc:
            self.faults.append(f"a request to {request.url}")

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def tap(self, name):
        self.button(name).click()

    def turn_to(self, tab):
        self.page.get_by_role("tab", name=tab).click()
        return self.page.get_by_role("tabpanel")

    def sees(self, text):
        """Waits until the words are in sight, and not just said to a screen reader."""
        shown = self.page.locator("header, nav, main, aside, dialog").get_by_text(text)
        expect(shown.filter(visible=True).first).to_be_visible()
