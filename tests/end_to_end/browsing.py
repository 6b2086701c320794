"""Drives the page in headless Chromium."""

import base64
import os
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from support import wait_until

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
DESKTOP, PHONE = (1200, 860), (360, 740)
# Without these the browser looks for its maker's hosts.
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --disable-dev-shm-usage --no-proxy-server --hide-scrollbars"""


class Browser:
    def __init__(self, profile):
        options = webdriver.ChromeOptions()
        options.binary_location = CHROMIUM
        for flag in (*FLAGS.split(), f"--user-data-dir={profile}"):
            options.add_argument(flag)
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.driver = webdriver.Chrome(service=Service(DRIVER), options=options)
        self.driver.implicitly_wait(120)
        self.resize(DESKTOP)

    def resize(self, size, scheme="light"):
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        wishes = {"prefers-color-scheme": scheme, "prefers-reduced-motion": "reduce"}
        features = [{"name": name, "value": value} for name, value in wishes.items()]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        self.find(selector).click()

    def choose(self, selector, text):
        Select(self.find(selector)).select_by_visible_text(text)

    def type(self, selector, text):
        self.script("arguments[0].focus(); arguments[0].select()", self.find(selector))
        self.press(str(text), webdriver.Keys.TAB)

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def each(self, selector, expression="node.textContent"):
        source = f"return [...document.querySelectorAll(arguments[0])].map((node) => {expression})"
        return self.script(source, selector)

    def text(self, selector):
        return "".join(self.each(selector))

    def wait_for(self, selector, part):
        wait_until(lambda: part in self.text(selector))

    def tab_to(self, selector):
        for _ in range(60):
            if self.script("return document.activeElement.matches(arguments[0])", selector):
                return
            self.press(webdriver.Keys.TAB)
        raise AssertionError(f"the Tab key never reaches {selector}")

    def faults(self):
        """Script errors and breaches of the content policy, since the last call."""
        log = self.driver.get_log("browser")
        return [e["message"] for e in log if e["level"] == "SEVERE" and e["source"] != "network"]

    def inspect(self, name):
        """Checks the view at both widths, and saves pictures if $PLYSCALE_SHOTS names a folder."""
        tree = self.driver.execute_cdp_cmd("Accessibility.getFullAXTree", {})["nodes"]
        controls = {"button", "checkbox", "combobox", "link", "slider", "spinbutton", "textbox"}
        for node in tree:
            if not node["ignored"] and node["role"]["value"] in controls:
                assert node["name"]["value"], f"a {node['role']['value']} has no label"
        for label, size, scheme in (("phone", PHONE, "dark"), ("desktop", DESKTOP, "light")):
            self.resize(size, scheme)
            width, height = self.each("html", "[node.scrollWidth, node.scrollHeight]")[0]
            if folder := os.environ.get("PLYSCALE_SHOTS"):
                clip = {"x": 0, "y": 0, "width": width, "height": height, "scale": 1}
                whole = {"clip": clip, "captureBeyondViewport": True}
                picture = self.driver.execute_cdp_cmd("Page.captureScreenshot", whole)["data"]
                Path(folder, f"{name}-{label}.png").write_bytes(base64.b64decode(picture))
            assert width <= size[0], f"{name} is too wide for a {label}"
