"""Old Chromiums, WebKit and Firefox, each behind the few methods that a short night needs."""

import json
import os
import subprocess
import sys
from pathlib import Path

from selenium import webdriver
from selenium.common import WebDriverException

from tests.support import eventually, missing
from tests.support.services import program
from tests.support.uv import uv

# The PyQt releases that hold each Chromium. Debian's PyQt5 has 87.
PYQT = {65: ["PyQt5==5.11.3"], 69: ["PyQt5==5.12.3", "PyQtWebEngine==5.12.1"]}

FIND = """function find(selector, text) {
  var frame = document.getElementById("picture");
  var page = frame && !frame.hidden ? frame.contentDocument : document;
  return [].filter.call(page.querySelectorAll(selector), function (element) {
    return element.getClientRects().length && element.textContent.indexOf(text) >= 0;
  })[0];
}"""
NOTE_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""


class Browser:
    def __init__(self, server):
        self.origin = f"http://127.0.0.1:{server.port}"

    def wait_for(self, selector, text=""):
        """Waits until such an element is drawn, on the page or in a paired TV's iframe."""
        try:
            eventually(lambda: self.shows(selector, text), 60)
        except AssertionError:
            shown = self.evaluate("location.href + document.body.innerText")
            raise AssertionError(f"No {selector} with {text!r} in {shown}") from None

    def shows(self, selector, text=""):
        return self.evaluate(f"!!({FIND})({json.dumps(selector)}, {json.dumps(text)})")

    def click(self, selector, text=""):
        self.wait_for(selector, text)
        self.evaluate(f"({FIND})({json.dumps(selector)}, {json.dumps(text)}).click()")

    def is_wholly_in_view(self, selector):
        return self.evaluate(f"""(function (box) {{
          return box.height > 10 && box.top >= 0 && box.left >= 0
            && box.bottom <= innerHeight + 1 && box.right <= innerWidth + 1;
        }})(({FIND})({json.dumps(selector)}, "").getBoundingClientRect())""")


class OldChromium(Browser):
    def __init__(self, python, display, server, size):
        super().__init__(server)
        flags = "--disable-gpu --no-proxy-server --disable-background-networking"
        # Its sandbox predates the system calls that today's C library makes.
        settings = {"QTWEBENGINE_DISABLE_SANDBOX": "1", "QTWEBENGINE_CHROMIUM_FLAGS": flags}
        self.child = subprocess.Popen(
            [python, "-I", Path(__file__).with_name("old_chromium.py")],
            env=os.environ | settings | {"DISPLAY": display, "QT_QUICK_BACKEND": "software"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.resize(size)

    def _ask(self, *command):
        print(json.dumps(command), file=self.child.stdin, flush=True)
        return json.loads(self.child.stdout.readline())

    def goto(self, path):
        self.evaluate("window.isLeaving = true")
        self._ask("goto", self.origin + path)
        eventually(lambda: self.evaluate("!window.isLeaving && document.readyState == 'complete'"))

    def evaluate(self, script):
        return self._ask("evaluate", script)

    def resize(self, size):
        self._ask("resize", *size)

    def screenshot(self, path):
        self._ask("screenshot", str(path))

    def close(self):
        """Returns the errors that its pages logged."""
        errors = self._ask("errors")
        self.child.kill()
        self.child.wait()
        return [error for error in errors if "Wake Lock" not in error]  # Qt grants none


class Driven(Browser):
    """A browser that Selenium drives."""

    def __init__(self, driver, server, size):
        super().__init__(server)
        self.driver, self.errors = driver, []
        driver.set_window_size(*size)

    def goto(self, path):
        self._collect_errors()
        self.driver.get(self.origin + path)
        self.driver.execute_script(NOTE_ERRORS)

    def evaluate(self, script):
        try:
            return self.driver.execute_script(f"return {script}")
        except WebDriverException:  # the page is being replaced
            return None

    def click(self, selector, text=""):
        """A real click, and again if the page redrew the control under it."""

        def clicks():
            try:
                self.evaluate(f"({FIND})({json.dumps(selector)}, {json.dumps(text)})").click()
            except (AttributeError, WebDriverException):
                return False
            return True

        self.wait_for(f'{selector}:not([aria-disabled="true"])', text)
        eventually(clicks)

    def type(self, selector, text):
        self.wait_for(selector)
        self.driver.find_element("css selector", selector).send_keys(text)

    def screenshot(self, path):
        self.driver.save_screenshot(path)

    def close(self):
        self._collect_errors()
        self.driver.quit()
        return self.errors

    def _collect_errors(self):
        self.errors += self.evaluate("window.errors") or []


def python_with_chromium(version, folder):
    if version not in PYQT:
        has_it = subprocess.run(["/usr/bin/python3", "-c", "import PyQt5.QtWebEngineWidgets"])
        return missing("Needs python3-pyqt5.qtwebengine.") if has_it.returncode else has_it.args[0]
    python = folder / "bin" / "python"
    uv("venv", folder, "--python", sys.executable)
    uv("pip", "install", "--python", python, "--no-deps", "PyQt5-sip", *PYQT[version])
    return python


def firefox(display):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    # Firefox calls home in many ways. It sends all but loopback to this proxy, which is not there.
    proxy = {"type": 1, "socks": "127.0.0.1", "socks_port": 1, "socks5_remote_dns": True}
    for name, value in (proxy | {"failover_direct": False, "allow_bypass": False}).items():
        options.set_preference(f"network.proxy.{name}", value)
    options.set_preference("network.dns.disabled", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(display):
    options = webdriver.WebKitGTKOptions()
    folders = Path("/usr/lib").glob("*/webkit2gtk-*")
    options.binary_location = program("MiniBrowser", *folders)
    options.add_argument("--automation")
    settings = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    if os.geteuid() == 0:  # its sandbox does not start as root
        settings["WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS"] = "1"
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=os.environ | settings)
    return webdriver.WebKitGTK(options, service)
