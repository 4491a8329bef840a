"""Debian's Firefox and WebKit at a phone's size, by Selenium: Playwright drives only its own."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.server import wait_for
from thdaw.words import words_for

from .browser import HOST, OUT_OF_SIGHT, PHONE

# Or Selenium's manager would fetch drivers and send statistics.
os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}

_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.native_https_query": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}
# The buttons of WebKit's own toolbar would keep its window wider than a phone.
_NARROW_TOOLBAR = (
    "box, button, entry, label { min-width: 0; padding: 0; margin: 0; font-size: 1px; }"
)
_NOTE_ERRORS = """for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(type, event =>
        sessionStorage.errors = `${type}: ${event.message ?? event.reason ?? event.blockedURI}`);
}"""
_AT_REST = """document.getAnimations().filter(it => it.timeline === document.timeline)
    .every(it => it.playState !== "running" || it.effect.getTiming().iterations === Infinity)"""
_NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)


def _environment(home, **more):
    """With none of the user's settings, proxies or desktop."""
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"} | more


@contextmanager
def firefox(home):
    # Whatever it still asks of another host goes to this proxy, which never listens.
    with socket.socket() as nowhere:
        nowhere.bind(("127.0.0.1", 0))
        settings = _QUIET_FIREFOX | {
            "network.dns.localDomains": HOST,
            "network.proxy.type": 1,
            "network.proxy.socks": "127.0.0.1",
            "network.proxy.socks_port": nowhere.getsockname()[1],
            "network.proxy.socks5_remote_dns": True,
            "network.proxy.no_proxies_on": HOST,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "ui.useOverlayScrollbars": 1,
        }
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        options.add_argument("-headless")
        options.enable_bidi = True
        for name, value in settings.items():
            options.set_preference(name, value)
        # Only with this does a release of Firefox obey `services.settings.server`.
        env = _environment(home, MOZ_REMOTE_SETTINGS_DEVTOOLS="1")
        service = webdriver.FirefoxService(shutil.which("geckodriver"), env=env)
        with webdriver.Firefox(options, service) as driver:
            tab = driver.current_window_handle
            driver.browsing_context.set_viewport(context=tab, viewport=PHONE)
            yield driver


@contextmanager
def _display():
    # With no window manager, the focus is where the pointer starts: in the middle of the screen.
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "600x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextmanager
def webkit(home):
    (home / ".config/gtk-3.0").mkdir(parents=True)
    (home / ".config/gtk-3.0/gtk.css").write_text(_NARROW_TOOLBAR)
    # In both families, or the name server would be asked for the other.
    (home / "hosts").write_text(f"127.0.0.1 {HOST}\n::ffff:127.0.0.1 {HOST}\n")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    with _display() as display:
        env = _environment(
            home,
            DISPLAY=display,
            LD_PRELOAD="libnss_wrapper.so",
            NSS_WRAPPER_HOSTS=str(home / "hosts"),
            NO_AT_BRIDGE="1",
        )
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_rect(0, 0, **PHONE)
            toolbar = PHONE["height"] - driver.execute_script("return innerHeight")
            driver.set_window_size(PHONE["width"], PHONE["height"] + toolbar)
            yield driver


class Phone:
    """Controls are found by a selector and, if given, by their text or its catalogue key."""

    def __init__(self, driver, server):
        self.driver = driver
        self.site = f"http://{HOST}:{server.port}"
        self._words = words_for("en")

    def until(self, condition, what=""):
        wait = WebDriverWait(self.driver, 30, poll_frequency=0.05, ignored_exceptions=_NOT_YET)
        return wait.until(lambda _: condition(), what)

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def open(self, address):
        self.driver.get(self.site + address)
        return self.ready()

    def ready(self):
        self.find("html[data-ready]")
        self.driver.execute_script(_NOTE_ERRORS)
        return self

    @property
    def errors(self):
        return self.evaluate("sessionStorage.errors ?? ''")

    def sit(self, table, who):
        self.driver.get(f"{self.site}/t/{table.id}/enter#{table.tokens[who]}")
        return self.connected()

    def connected(self, page="play"):
        self.find(f"body[data-connected][data-page={page}]")
        return self.ready()

    def find(self, selector, key=""):
        text = self._words(key) if "." in key else key

        def found():
            each = self.driver.find_elements(By.CSS_SELECTOR, selector)
            each = (it for it in each if text in it.get_property("textContent"))
            return next((it for it in each if it.is_displayed()), None)

        return self.until(found, f"no {selector} {text}")

    def tap(self, selector, key=""):
        """A real click, once nothing shields the control."""
        self.until(lambda: self.find(selector, key).click() is None, f"{selector} is covered")
        return self

    def out_of_sight(self, wanted):
        self.until(lambda: self.evaluate(_AT_REST), "it is still moving")
        faults = partial(self.evaluate, f"({OUT_OF_SIGHT})(arguments[0])", wanted)
        # On a busy machine, WebKit's hit test can lag behind an animation that has ended.
        with suppress(AssertionError):
            wait_for(lambda: not faults(), seconds=10)
        return faults()
