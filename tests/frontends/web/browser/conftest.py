"""A real Chromium, whose pages are used by their labels and roles as a screen reader would."""

import os
import shutil
import time

import pytest
from playwright.sync_api import expect, sync_playwright

from snakeladder.frontends._page.replay import replay_page

SIZES = {
    "small": (375, 553),
    "phone": (390, 720),
    "sideways": (844, 340),
    "narrow": (320, 500),
    "desktop": (1280, 800),
}
PATIENCE_MS = 60_000
UNWANTED = [
    # Each window would load these parts of the browser itself, which cost more than our pages.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # This list replaces Playwright's own, so it repeats what matters of that.
    *("MediaRouter", "DialMediaRouteProvider", "OptimizationHints", "Translate"),
    *("HttpsUpgrades", "PaintHolding"),
]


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
        f"--disable-features={','.join(UNWANTED)}",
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


UNCOVERED = """nodes => nodes.length > 0 && nodes.every(node => {
    const { left, top, width, height } = node.getBoundingClientRect();
    const points = [[0.5, 0.5], [0.5, 0.1], [0.5, 0.9], [0.1, 0.5], [0.9, 0.5]];
    // Pawns, targets and their keys may share a square, but nothing else may lie over them.
    const own = node.closest(".overlay") ?? node;
    return points.every(([x, y]) =>
        own.contains(document.elementFromPoint(left + x * width, top + y * height)));
})"""
OVERLAPPING = """() => {
    const parts = [...document.querySelectorAll(".bar, main > *")];
    const overlap = (a, b) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return parts.filter(one => parts.some(other =>
        other !== one && overlap(one.getBoundingClientRect(), other.getBoundingClientRect())
    )).map(part => part.id);
}"""

THREE_FRAMES = """async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""


class GamePage:
    """A game's page, or a replay, on one device."""

    def __init__(self, page):
        self.page = page
        self.heading = page.locator("#due")
        self.choices = page.get_by_role("group", name="Choices").get_by_role("button")
        self.results = page.get_by_role("list", name="Results").locator("> li")
        self.news = page.get_by_role("status")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def row(self, name):
        players = self.page.get_by_role("list", name="Players")
        return players.get_by_role("listitem").filter(has_text=name)

    def seat(self, name):
        """A row of the dialog of seats."""
        return self.page.get_by_role("dialog").get_by_role("listitem").filter(has_text=name)

    def pawn(self, letter):
        return self.page.locator(".pawn").filter(has_text=letter).locator(".disc")

    def resize(self, size):
        width, height = SIZES[size]
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.wait_for_function(f"() => innerWidth === {width} && innerHeight === {height}")
        self.page.evaluate(THREE_FRAMES)

    def settled(self):
        """Wait until every control takes taps, and the page has fitted itself to its size."""
        expect(self.page.locator(".settling")).to_have_count(0)
        self.page.evaluate(THREE_FRAMES)
        return self

    def press(self, key):
        self.settled().page.keyboard.press(key)

    def skip_to(self, step):
        """Show the last step at once, without those that lead to it."""
        expect(self.page.locator("#slider")).to_have_attribute("max", str(step))
        self.page.locator("#last").dispatch_event("click")
        expect(self.page.locator("#dock")).to_have_attribute("data-step", str(step))
        return self

    def shows(self, *parts):
        """Require each part to come wholly into view, with nothing over it and no scrolling."""
        for part in parts:
            deadline = time.monotonic() + PATIENCE_MS / 1000
            while not part.evaluate_all(UNCOVERED):
                assert time.monotonic() < deadline, f"{part} is hidden at {self.page.viewport_size}"
                self.page.wait_for_timeout(50)
        assert self.page.evaluate(OVERLAPPING) == []
        sizes = "[scrollX, scrollY, document.documentElement.scrollWidth]"
        assert self.page.evaluate(sizes) == [0, 0, self.page.viewport_size["width"]]


@pytest.fixture
def join(visit):
    """Open a game by a private link that holds these seats, and `host` if it is named.

    Win chances are slow to work out, so the page gets none unless the test wants them.
    """

    def open_game(game, *holding, link=None, chances=False, before=lambda page: None, **options):
        def prepare(page):
            if not chances:
                page.context.route("**/chances*", lambda it: it.fulfill(json={"chances": None}))
            before(page)

        private = f"#keys={','.join(game.tokens[name] for name in holding)}" if holding else ""
        shown = GamePage(visit((link or game.link) + private, before=prepare, **options))
        expect(shown.page.get_by_role("img", name="The board")).to_be_visible()
        return shown

    return open_game


@pytest.fixture
def replay(visit, tmp_path):
    """Open a game's HTML replay from a file."""

    def open_replay(game, size):
        (file := tmp_path / "replay.html").write_text(replay_page(game), "utf-8")
        return GamePage(visit(file.as_uri(), size))

    return open_replay
