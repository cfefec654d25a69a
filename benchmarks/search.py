"""From a cold load to the first search hit, beside Material's own search, and the explorer at its largest."""

import shutil
import statistics
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import data
from benchmarks.timing import PROOFSITE, TOOLS, print_header, print_row

SEARCH_SIZE = 10_000
PLAIN = "site_name: plain\ndocs_dir: docs_src\nsite_dir: plain\ntheme: {name: material, font: false}\n"
PLAIN += "nav: [report/index.md]\nnot_in_nav: /report/\n"
# The time from changing a control to the next frame.
CHANGE = """([id, value]) => new Promise((done) => {
  const control = document.getElementById(id), start = performance.now();
  control.value = value;
  control.dispatchEvent(new Event(control.tagName === "SELECT" ? "change" : "input"));
  requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
})"""


class _Quiet(SimpleHTTPRequestHandler):
    def handle(self) -> None:
        # A page is closed at its first hit, while the rest of the index may still be on its way.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *arguments: object) -> None:
        """Requests would drown the figures."""


def search(scratch: Path, sizes: Sequence[int]) -> None:
    """Print how long search and the explorer take in Chromium."""
    small, large = scratch / "small", scratch / "large"
    for folder, size in ((small, min(SEARCH_SIZE, max(sizes))), (large, max(sizes))):
        data.ledger(folder, size)
        subprocess.run([PROOFSITE, "build"], cwd=folder, check=True, capture_output=True)
    subprocess.run([PROOFSITE, "generate"], cwd=small, check=True, capture_output=True)
    data.write(small / "mkdocs.yml", PLAIN)
    subprocess.run([TOOLS / "mkdocs", "build"], cwd=small, check=True, capture_output=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=scratch)) as server, sync_playwright() as tool:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = tool.chromium.launch(executable_path=shutil.which("chromium"))
        url = f"http://127.0.0.1:{server.server_port}"
        print_header("In Chromium", "Items", "Seconds")
        for name, site, size, hit in (
            ("First hit", "small/site", min(SEARCH_SIZE, max(sizes)), ".ps-hit"),
            ("First hit, Material's search", "small/plain", min(SEARCH_SIZE, max(sizes)), ".md-search-result__link"),
            ("First hit", "large/site", max(sizes), ".ps-hit"),
        ):
            print_row(name, size, _cold(browser, f"{url}/{site}/report/ledger/d0/ev_1/", partial(_first_hit, hit)))
        _explorer(browser, f"{url}/large/site/report/-/explore/", max(sizes))
        server.shutdown()


def _first_hit(selector: str, page: Page) -> None:
    page.locator(".md-search__input").focus()
    page.keyboard.type("ev_777")
    page.locator(selector, has_text="ev_777").first.wait_for(timeout=120_000)


def _cold(browser: Browser, url: str, action: Callable[[Page], object]) -> str:
    times = []
    for _ in range(5):
        page = browser.new_page()
        start = time.perf_counter()
        page.goto(url)
        action(page)
        times.append(time.perf_counter() - start)
        page.close()
    return f"{statistics.median(times):.2f}"


def _explorer(browser: Browser, url: str, size: int) -> None:
    print_row("Explorer, first rows", size, _cold(browser, url, lambda page: page.locator("td").first.wait_for()))
    page = browser.new_page()
    page.goto(f"{url}#q=latch")
    page.locator("td").first.wait_for()
    changes = [("ps-verdict", "partial"), ("ps-text", "relay ticket"), ("ps-verdict", ""), ("ps-text", "ev_7")]
    slowest = max(page.evaluate(CHANGE, change) for change in changes)
    print_row("Explorer, slowest of four filter changes", size, f"{slowest / 1000:.2f}")
