"""A real Chromium, whose pages are used by their labels and roles as a screen reader would."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

SIZES = {
    "small": (375, 553),
    "phone": (390, 720),
    "sideways": (844, 340),
    "narrow": (320, 500),
    "desktop": (1280, 800),
}
PATIENCE_MS = 60_000


@pytest.fixture(scope="module")
def chromium():
    """It reaches only loopback, also as `family.lan`, a name that gets no special trust.

    Playwright keeps an event loop running, so it must not outlive a module.
    """
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not program:
        give_up = pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip
        give_up("the tests of the pages need chromium on the PATH")
    expect.set_options(timeout=PATIENCE_MS)
    hosts = "MAP family.lan 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [
        f"--host-resolver-rules={hosts}",
        "--disable-background-networking",
        "--no-proxy-server",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def visit(chromium):
    """Open an address on a new device. No script may fail, break the policy or ask another host.

    `before` is given the page before it loads. Other options are those of Playwright's contexts.
    """
    devices, faults = [], []

    def open_page(address, size="desktop", before=lambda page: None, **options):
        width, height = SIZES[size]
        touch = dict.fromkeys(["is_mobile", "has_touch"], size != "desktop")
        options = {
            "viewport": {"width": width, "height": height},
            "reduced_motion": "reduce",
        } | options
        devices.append(device := chromium.new_context(**touch, **options))
        origin = "/".join(address.split("/")[:3]) + "/"
        own = origin, "data:", f"blob:{origin}"
        device.set_default_timeout(PATIENCE_MS)
        device.on("weberror", lambda failure: faults.append(failure.error))
        device.on("console", lambda said: "Security Policy" in said.text and faults.append(said))
        device.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked))
        page = device.new_page()
        before(page)
        page.goto(address)
        return page

    yield open_page
    for device in devices:
        device.close()
    assert faults == []


@pytest.fixture
def block_site_data():
    """For `before`: what a browser does when cookies and site data are blocked."""
    refusing = """for (const name of ["localStorage", "sessionStorage"]) {
        const get = () => { throw new DOMException("", "SecurityError"); };
        Object.defineProperty(window, name, { get });
    }"""
    return lambda page: page.add_init_script(refusing)
