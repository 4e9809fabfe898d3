"""Phones in the system's Chromium, driven while the window keeps running."""

import shutil
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright
from PySide6.QtWidgets import QApplication

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE = ["--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@contextmanager
def chromium():
    program = next(filter(None, map(shutil.which, _NAMES)), None)
    with sync_playwright() as playwright:
        # Away from Linux, the installed Chrome is found by its channel.
        where = {"executable_path": program} if program else {"channel": "chrome"}
        browser = playwright.chromium.launch(args=_OFFLINE, **where)
        yield browser
        browser.close()


def until(holds, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := holds()):
        assert time.monotonic() < deadline, "it never came"
        QApplication.processEvents()
        time.sleep(0.004)
    return found


class Phone:
    def __init__(self, browser, link):
        size = {"width": 360, "height": 640}
        self.context = browser.new_context(viewport=size, is_mobile=True, has_touch=True, color_scheme="dark")
        self.page, self.faults, self._replies = self.context.new_page(), [], 0
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note)
        self.page.on("response", self._count)
        self.page.goto(link)

    def _note(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _count(self, response):
        self._replies += response.url.endswith("/do")

    def has(self, selector):
        return self.page.locator(selector).first.is_visible()

    def wait_for(self, selector):
        until(lambda: self.has(selector))

    def tap(self, selector, **how):
        self.wait_for(selector)
        self.page.locator(selector).first.click(timeout=10_000, **how)

    def send(self, selector, **how):
        """Taps, and waits until the laptop has replied and the page has changed."""
        self.wait_for(selector)
        before, replies = self.page.inner_html("body"), self._replies
        self.tap(selector, **how)
        until(lambda: self.page.inner_html("body") != before and self._replies > replies)

    def sit(self, gm, name):
        self.send(f"[data-do=sit]:text-is({name!r})")
        gm.menu("View", "Players' phones")
        gm.click("Let in", gm.dialog)
        gm.click("Close", gm.dialog)
        gm.activate()
        self.wait_for("nav")

    def roll(self, random):
        pad = self.page.locator("#ask [data-pad]")
        kind, dice = pad.get_attribute("data-pad"), int(pad.get_attribute("data-dice"))
        if kind in ("keys", "choice"):
            keys = self.page.locator("#ask [data-do=answer]:not(.wide)").count()
            self.send(f"#ask [data-do=answer] >> nth={random.randrange(keys)}")
            return
        for _ in range(dice if kind == "faces" else 0):
            self.tap(f'[data-tap="{random.randint(1, 2)}"]')
        if kind == "pool":
            self.tap('[data-count="1"]')
        self.send("#ask [data-enter]" if kind in ("faces", "pool") else "#ask .wide")

    def show(self, hidden):
        """As a phone that is locked or woken does."""
        script = """hidden => {
            Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
        }"""
        self.page.evaluate(script, hidden)
