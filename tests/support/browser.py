"""People at a table, each with a real browser of their own."""

import os
import shutil
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.api import Table, client
from thdaw.rules.values.cards import SUIT_OF
from thdaw.words import words_for

PHONE, DESKTOP = {"width": 360, "height": 700}, {"width": 1280, "height": 720}
# Unlike localhost this is not a secure context, just as a table on the Wi-Fi is not.
HOST = "table.test"
SERVER_SETTINGS = {"THDAW_ALLOWED_HOSTS": HOST, "THDAW_LIMIT_TABLES_PER_HOUR": 10_000}
# A little over the time in which the pages take two taps in one place for a double tap.
BETWEEN_TAPS = 0.37

expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    """The one named by THDAW_CHROMIUM, or on the PATH, or else Playwright's own."""
    # The shell starts no toolbar for each person, which halves the time that these tests take.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("THDAW_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1"
        browser = playwright.chromium.launch(
            executable_path=path, args=[rules, "--no-proxy-server", "--disable-gpu"]
        )
        try:
            yield browser
        finally:
            browser.close()


class Person:
    """Controls are found as people find them: by their text, here given as a catalogue key."""

    def __init__(self, browser, server, language="en", size=PHONE, **options):
        self.server = server
        self.words = words_for(language)
        options = {"reduced_motion": "reduce", "has_touch": size is PHONE} | options
        self.context = browser.new_context(viewport=size, locale=language, **options)
        self.context.set_default_timeout(20_000)
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on("console", self._note_violation)
        self.page.on("response", lambda r: r.status >= 500 and self.errors.append(r.url))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self._last_tap = (0, None)

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    @property
    def site(self):
        return f"http://{HOST}:{self.server.port}"

    @property
    def table_id(self):
        return self.page.url.split("/t/")[1].split("/")[0].split("?")[0]

    def open(self, address="/"):
        self.page.goto(address if "://" in address else self.site + address, wait_until="commit")
        return self.ready()

    def ready(self):
        self.page.wait_for_selector("html[data-ready]", state="attached")
        return self

    def connected(self):
        self.page.wait_for_selector("body[data-connected]", state="attached")
        return self

    def sit(self, table, who, switching=False):
        """Follow the link of a seat that was made through the API."""
        self.open(f"/t/{table.id}/enter#{table.tokens[who]}")
        return (self.tap("page.enter.switch") if switching else self).connected()

    def visit(self, page=""):
        return self.open(f"/t/{self.table_id}/{page}".rstrip("/"))

    def api(self):
        """This person's table, for a test to stack its deck or check its state."""
        name = f"thdaw_seat_{self.table_id}"
        token = next(each["value"] for each in self.context.cookies() if each["name"] == name)
        seat = {"role": "gm", "token": token, "seat": ""}
        return Table(client(self.server.url), {"id": self.table_id, "seats": [seat]})

    @property
    def front(self):
        """The open panel, or else the page."""
        panel = self.page.locator("dialog[open]")
        return panel if panel.count() else self.page.locator("body")

    def text(self, key, **params):
        is_key = "." in key and " " not in key and self.words.has(key)
        return self.words(key, **params) if is_key else key

    def control(self, key, within=None, **params):
        scope = self.page.locator(within) if within else self.front
        text = self.text(key, **params)
        controls = scope.locator("button, a.button, nav a, summary, label:has(input)")
        exact = controls.filter(has=self.page.get_by_text(text, exact=True))
        loose = controls.filter(has_text=text)
        loose.filter(visible=True).first.wait_for()
        return (exact if exact.filter(visible=True).count() else loose).filter(visible=True).first

    def tap(self, key, within=None, **params):
        """Tap a control, and wait until what it does has been done."""
        control = key if not isinstance(key, str) else self.control(key, within, **params)
        kind = control.evaluate(_KIND_OF_CONTROL)
        if kind in ("command", "leaves", "post"):
            self._keep_taps_apart(control)
        if kind == "leaves":
            with self.page.expect_navigation():
                control.click()
            return self.ready()
        if kind in ("command", "saves"):
            with self._command():
                control.click()
            self._last_tap = (time.monotonic(), self._last_tap[1])
        elif kind in ("panel", "post"):
            with self.page.expect_response(lambda r: "/poll" not in r.url) as answer:
                control.click()
            answer.value.finished()
            expect(self.page.locator("dialog[open] #panel-title")).to_be_visible()
        else:
            control.click()
        return self

    def _keep_taps_apart(self, control):
        control.scroll_into_view_if_needed()
        box, (when, before) = control.bounding_box(), self._last_tap
        centre = complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if before is not None and abs(centre - before) < 80:
            time.sleep(max(0, when + BETWEEN_TAPS - time.monotonic()))
        self._last_tap = (time.monotonic(), centre)

    @contextmanager
    def _command(self):
        with self.page.expect_response(lambda r: r.url.split("?")[0].endswith("/do")) as answer:
            yield
        body = answer.value.json()
        assert answer.value.ok, body
        self.catch_up(body["version"])

    def catch_up(self, version):
        self.page.locator("body").evaluate(_CAUGHT_UP, version)
        return self

    def fill(self, key, text, within=None):
        field = self._field(key, within)
        field.fill(text)
        if field.evaluate("field => !!field.closest('[data-auto]')"):
            with self._command():
                field.blur()
        return self

    def choose(self, key, value, within=None):
        field = self._field(key, within)
        if field.evaluate("field => !!field.closest('[data-auto]')"):
            with self._command():
                field.select_option(value)
        else:
            field.select_option(value)
        return self

    def _field(self, key, within):
        scope = self.page.locator(within) if within else self.front
        label = scope.locator("label").filter(has=self.page.get_by_text(self.text(key), exact=True))
        return label.locator("input, textarea, select").filter(visible=True).first

    def sees(self, key, within="main", **params):
        expect(self.page.locator(within).first).to_contain_text(self.text(key, **params))
        return self

    def call(self, name, suit, base):
        self.tap(name, ".call .who")
        self.tap(self.page.locator(f".call [name=suit][value={suit}]"))
        return self.tap(self.page.locator(f".call [name=difficulty][value='{base}']"))

    def draw(self, times=1):
        for _ in range(times):
            self.tap(self.page.locator("#dock button.draw"))
        return self

    def fold(self):
        return self.tap("option.fold", "#felt").tap("page.fold.confirm")

    def name_card(self, card):
        if self.page.viewport_size == PHONE:
            self.page.locator(f"#dock [name=picking][value={SUIT_OF[card]}]").check()
        return self.tap(self.page.locator(f"#dock .picker [value='{card}']"))

    def join(self, link, name):
        self.open(link).fill("page.enter.name", name)
        return self.tap("page.enter.sit").connected()

    def make_character(self, face, name, ability, weak_suit):
        self.tap("page.dock.create")
        for field, value in (("face", face), ("ability", ability), ("weak_suit", weak_suit)):
            self.page.locator(f"[name={field}][value='{value}']:enabled").check()
        return self.fill("term.field.name", name).tap("page.create.done").connected()

    def link(self, key="page.link.invite"):
        address = self.tap(key).page.locator("dialog [name=link]").input_value()
        self.close_panel()
        return address

    def close_panel(self):
        self.page.locator("dialog [data-close]").click()
        return self

    def download(self, key):
        with self.page.expect_download() as download:
            self.control(key).click()
        return download.value.path()

    def cards_on_table(self):
        return [
            each.get_attribute("id")[5:] for each in self.page.locator(".spread [id^=card-]").all()
        ]


_KIND_OF_CONTROL = """control => {
    const form = control.closest("form");
    if (control.matches("a")) return control.matches("[data-panel]") ? "panel" : "leaves";
    if (control.matches("label, input")) return form?.matches("[data-auto]") ? "saves" : "local";
    if (control.type !== "submit" || form.id === "forecast") return "local";
    const action = form.getAttribute("action") ?? "";
    if (action.includes("/links/")) return "post";
    return /\\/do(\\?|$)/.test(action) && !form.dataset.then ? "command" : "leaves";
}"""

_CAUGHT_UP = """(body, version) => new Promise((resolve, reject) => {
    const deadline = Date.now() + 20000;
    const look = () => {
        if (!body.dataset.live || parseInt(body.dataset.stamp) >= version) setTimeout(resolve, 15);
        else if (Date.now() > deadline) reject(new Error(`still at ${body.dataset.stamp}`));
        else setTimeout(look, 5);
    };
    look();
})"""
