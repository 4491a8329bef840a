"""People at a table, each with a real browser of their own."""

import json
import os
import re
import shutil
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.api import Table, client
from thdaw.rules.values.cards import SUIT_OF, pretty
from thdaw.words import words_for

PHONE, DESKTOP = {"width": 360, "height": 700}, {"width": 1280, "height": 720}
# Unlike localhost this is not a secure context, just as a table on the Wi-Fi is not.
HOST = "table.test"
SERVER_SETTINGS = {"THDAW_ALLOWED_HOSTS": HOST, "THDAW_LIMIT_TABLES_PER_HOUR": 10_000}
PATIENCE = 20_000

_NUMBER = re.compile(r"\d+").match

expect.set_options(timeout=PATIENCE)


@contextmanager
def chromium(*more_rules):
    """The one named by THDAW_CHROMIUM, or on the PATH, or else Playwright's own."""
    # The shell starts no toolbar for each person, which halves the time that these tests take.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("THDAW_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        rules = "--host-resolver-rules=" + ",".join([f"MAP {HOST} 127.0.0.1", *more_rules])
        browser = playwright.chromium.launch(
            executable_path=path, args=[rules, "--no-proxy-server", "--disable-gpu"]
        )
        try:
            yield browser
        finally:
            browser.close()


class Person:
    """Controls are found as people find them: by their text, here given as a catalogue key."""

    def __init__(self, browser, server, language="en", size=PHONE, takes_breath=False, **options):
        self.server = server
        self.words = words_for(language)
        options = {"reduced_motion": "reduce", "has_touch": size is PHONE} | options
        self.context = browser.new_context(viewport=size, locale=language, **options)
        self.context.set_default_timeout(PATIENCE)
        if not takes_breath:
            self.context.add_init_script(_NO_BREATH)
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on("console", self._note_violation)
        self.page.on("response", lambda r: r.status >= 500 and self.errors.append(r.url))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.on("response", self._note_response)
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._note_frame))
        self.answers = []
        self.taps = 0

    def _note_response(self, response):
        if response.url.split("?")[0].endswith("/do"):
            self.answers.append(response)

    def _note_frame(self, frame):
        if '"answer":' in frame:
            update = json.loads(frame)
            self.answers.append(update["answer"] | {"version": int(_NUMBER(update["stamp"])[0])})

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

    def until(self, condition):
        """Wait for a JavaScript expression. Playwright's own way needs `eval`, which is barred."""
        self.page.evaluate(_UNTIL.replace("CONDITION", condition), PATIENCE)
        return self

    def sit(self, table, who):
        """Follow the link of a seat that was made through the API."""
        return self.open(f"/t/{table.id}/enter#{table.tokens[who]}").connected()

    def hold(self, table, who):
        """Have the seat already, as after an earlier evening. It must be the only one there."""
        cookie = {"name": f"thdaw_seat_{table.id}", "value": table.tokens[who], "httpOnly": True}
        self.context.add_cookies([cookie | {"url": self.site}])
        return self

    def resume(self, table, who, page=""):
        """Straight to a live page, for a test that is not about getting in: it saves two loads."""
        return self.hold(table, who).open(f"/t/{table.id}/{page}".rstrip("/")).connected()

    def visit(self, page=""):
        seat = "".join(re.findall(r"seat=\w+", self.page.url))
        address = f"/t/{self.table_id}/{page}".rstrip("/")
        return self.open(address + (seat and ("&" if "?" in page else "?") + seat))

    def api(self):
        """This person's table, for a test to stack its deck or check its state."""
        name = f"thdaw_seat_{self.table_id}"
        token = next(each["value"] for each in self.context.cookies() if each["name"] == name)
        seat = {"role": "gm", "token": token, "seat": ""}
        return Table(client(self.server.url), {"id": self.table_id, "seats": [seat]})

    @property
    def front(self):
        """The open panel, or else the page."""
        return self.page.locator("dialog[open], body:not(:has(dialog[open]))")

    def text(self, key, **params):
        is_key = re.fullmatch(r"\w+\.[\w.-]+", key) and self.words.has(key)
        return self.words(key, **params) if is_key else key

    def control(self, key, within=None, **params):
        scope = self.page.locator(within) if within else self.front
        text = self.text(key, **params)
        controls = scope.locator("button:enabled, a.button[href], nav a, summary, label:has(input)")
        exact = controls.filter(has=self.page.get_by_text(text, exact=True))
        loose = controls.filter(has_text=text)
        loose.filter(visible=True).first.wait_for()
        return (exact if exact.filter(visible=True).count() else loose).filter(visible=True).first

    def tap(self, key, within=None, **params):
        """Tap a control, and wait until what it does has been done."""
        control = key if not isinstance(key, str) else self.control(key, within, **params)
        kind, position = control.evaluate(_AIM)
        self.taps += 1
        if kind == "leaves":
            with self.page.expect_event("domcontentloaded"):
                control.click(position=position)
            return self.ready()
        if kind in ("command", "saves"):
            with self.command():
                control.click(position=position)
            return self.panel_is_gone() if kind == "command" else self
        control.click(position=position)
        if kind == "panel":
            self.until("(title => title && !title.old)(document.querySelector('#panel-title'))")
        return self

    @contextmanager
    def command(self):
        """Waits for the answer to what is sent inside, by socket or by POST, and for its update."""
        self.answers.clear()
        yield
        deadline = time.monotonic() + PATIENCE / 1000
        while not self.answers:
            assert time.monotonic() < deadline, "no command was answered"
            self.page.wait_for_timeout(5)
        answer = self.answers[0]
        if not isinstance(answer, dict):
            answer = answer.json() | {"ok": answer.ok}
        assert answer["ok"], answer
        self.catch_up(answer["version"])

    def catch_up(self, version):
        page = "document.body.dataset"
        return self.until(f"!{page}.page || parseInt({page}.stamp) >= {version}")

    def panel_is_gone(self):
        return self.until("!document.getElementById('panel').open && history.state !== 'panel'")

    def fill(self, key, text, within=None):
        field = self._field(key, within)
        field.fill(text)
        if field.evaluate("field => !!field.closest('[data-auto]')"):
            with self.command():
                field.blur()
        return self

    def choose(self, key, value, within=None):
        field = self._field(key, within)
        if field.evaluate("field => !!field.closest('[data-auto]')"):
            with self.command():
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

    def call(self, name, suit, base, row="which"):
        """The row `finish` has the approaches to the mission's Target."""
        self.tap(name, ".call .who")
        self.tap(self.page.locator(f".call .{row} [value^='suit={suit}']"))
        return self.tap(self.page.locator(f".call [name=difficulty][value='{base}']"))

    def say(self, text, voice=None):
        self.tap(self.page.locator("#talk textarea")).page.keyboard.insert_text(text)
        if voice:
            self.page.locator("[name=with-voice]").select_option(label=voice)
        with self.command():
            self.tap(self.page.locator("#talk .primary"))
        return self

    def draw(self, times=1):
        for _ in range(times):
            self.tap(self.page.locator("#dock button.draw"))
        return self

    def fold(self):
        return self.tap("option.fold", "#turn").tap("page.fold.confirm")

    def ability(self, id):
        """Open an ability's panel."""
        return self.tap(self.front.locator(f"a[href*='topic={id}&']:not(.dimmed)").last)

    def use(self, id):
        return self.ability(id).tap(f"ability.{id}.use")

    def act_for(self, name):
        return self.tap(self.page.get_by_label(self.text("page.act_for", name=name)))

    def name_card(self, card):
        if self.page.viewport_size == PHONE:
            self.page.locator(f"#dock [name=picking][value={SUIT_OF[card]}]").check()
        return self.tap(self.page.locator(f"#dock .picker [aria-label^='{pretty(card)}']"))

    def join(self, link, name):
        self.open(link).fill("page.enter.name", name)
        return self.tap("page.enter.sit").connected()

    def make_character(self, face, name, ability, weak_suit):
        self.tap("page.dock.create")
        for field, value in (("face", face), ("ability", ability), ("weak_suit", weak_suit)):
            self.tap(self.page.locator(f"[name={field}][value='{value}']:enabled"))
        return self.fill("term.field.name", name).tap("page.create.done").connected()

    def link(self, key="page.link.invite"):
        address = self.tap(key).page.locator("dialog [name=link]").input_value()
        self.close_panel()
        return address

    def close_panel(self):
        self.page.locator("dialog .close").click()
        return self.panel_is_gone()

    def pick_picture(self, data):
        file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": data}
        self.front.locator("form.picture [type=file]").first.set_input_files(file)
        return self

    def download(self, key):
        with self.page.expect_download() as download:
            self.control(key).click()
        return download.value.path()

    def painted(self):
        """Room is made, and buttons that have moved are held back, just before the next frame."""
        self.page.evaluate(_PAINTED)
        return self

    def out_of_sight(self, wanted):
        """What is missing, cut off or covered. `wanted` says how many each selector should find."""
        return self.page.evaluate(
            f"wanted => {_PAINTED}.then(() => ({OUT_OF_SIGHT})(wanted))", wanted
        )

    def cards_on_table(self):
        return [
            each.get_attribute("id")[5:] for each in self.page.locator(".spread [id^=card-]").all()
        ]


# A page that has changed size makes room for its cards just before it is painted.
_PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"

# Answers wait a moment before they can be pressed. One test checks that; the rest are spared it.
_NO_BREATH = """addEventListener("DOMContentLoaded", () =>
    document.documentElement.style.setProperty("--breath", "0s"))"""

# What a control does, and where to tap it. The spot of the last tap is shielded for a moment, so
# this takes another part of a wide control, and waits only if there is none.
_AIM = """async control => {
    const form = control.closest("form");
    const action = form?.getAttribute("action") ?? "";
    const saves = form?.matches("[data-auto]");
    const kind = () => {
        if (control.matches("a")) return control.matches("[data-panel]") ? "panel" : "leaves";
        if (control.matches("label, input")) return saves ? "saves" : "local";
        if (control.type !== "submit" || form.id === "forecast") return "local";
        if (form.matches("[data-stays], [data-queued]")) return "local";
        if (/^(links|seats)\\//.test(action) || action.endsWith("/quit")) return "panel";
        if (form.dataset.then?.startsWith("panel/")) return "panel";
        return /^do(\\?|$)/.test(action) && !form.dataset.then ? "command" : "leaves";
    };
    const title = document.getElementById("panel-title");
    if (title) title.old = true;
    for (let tries = 0; tries < 500 && document.querySelector(".shield"); tries++) {
        const box = control.getBoundingClientRect();
        const shields = [...document.querySelectorAll(".shield")]
            .map(it => it.getBoundingClientRect());
        const y = box.height / 2;
        const x = [0.5, 0.15, 0.85].map(part => part * box.width).find(x => shields.every(it =>
            Math.abs(it.x + it.width / 2 - box.x - x) > it.width / 2 + 3
            || Math.abs(it.y + it.height / 2 - box.y - y) > it.height / 2 + 3));
        if (x) return [kind(), {x, y}];
        await new Promise(resolve => setTimeout(resolve, 10));
    }
    return [kind(), null];
}"""

OUT_OF_SIGHT = """wanted => Object.entries(wanted).flatMap(([selector, count]) => {
    const found = [...document.querySelectorAll(selector)];
    if (found.length !== count) return [`${found.length} of ${selector}, and not ${count}`];
    const fault = element => {
        const box = element.getBoundingClientRect();
        const leaves = room => Math.max(room.left - box.left, box.right - room.right,
            room.top - box.top, box.bottom - room.bottom) > 1;
        if (box.width < 8 || box.height < 8) return "is too small to see";
        if (leaves(new DOMRect(0, 0, innerWidth, innerHeight))) return "is off the screen";
        for (let outer = element.parentElement; outer; outer = outer.parentElement) {
            const {overflow, display, contain} = getComputedStyle(outer);
            const clips = overflow !== "visible" || contain === "content";
            if (clips && display !== "contents" && leaves(outer.getBoundingClientRect())) {
                return `is cut off by ${outer.id || outer.className}`;
            }
        }
        // A control that is not ready lets taps through, and must be seen all the same.
        const events = element.style.pointerEvents;
        const isInert = getComputedStyle(element).pointerEvents === "none";
        if (isInert) element.style.pointerEvents = "auto";
        const points = [[0.5, 0.5], [0.15, 0.15], [0.85, 0.15], [0.15, 0.85], [0.85, 0.85]];
        const above = points
            .map(([x, y]) => [box.x + box.width * x, box.y + box.height * y])
            .map(point => document.elementFromPoint(...point))
            .find(top => !element.contains(top) && !top.matches(".shield"));
        if (isInert) element.style.pointerEvents = events;
        return above && `is under ${above.id || above.className || above.tagName}`;
    };
    return [...new Set(found.map(fault).filter(Boolean))].map(each => `${selector} ${each}`);
})"""

# An iPhone zooms in on a field whose text is under 16 px.
SMALL_TEXT = """() => [...document.querySelectorAll("input, select, textarea")]
    .filter(field => !["hidden", "radio", "checkbox"].includes(field.type))
    .filter(field => parseFloat(getComputedStyle(field).fontSize) < 16).map(field => field.name)"""

_UNTIL = """async patience => {
    const deadline = Date.now() + patience;
    while (!(CONDITION)) {
        if (Date.now() > deadline) throw new Error("still false: " + String.raw`CONDITION`);
        await new Promise(resolve => setTimeout(resolve, 5));
    }
}"""
