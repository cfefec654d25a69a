"""What the tests in a browser share."""

import re
import shutil

from playwright.sync_api import expect

HOSTILE = "=<img src=x onerror=alert(1)>"


def search(page, text):
    page.keyboard.press("/")
    page.keyboard.type(text)
    return page.locator("#ps-hits a")


def finish_typing(page):
    """Wait until search has its whole index, and return its hits."""
    expect(page.locator(".ps-found [role=status]")).to_have_text(re.compile(r"^(Nothing|[\d,]+) found$"))
    return page.locator("#ps-hits a")


def break_file(page, name, body=None):
    """Make a file of the site fail, or answer with some text, until the function that this returns is called."""
    pattern = f"**/report/-/{name}.js?*"
    page.route(pattern, lambda route: route.abort() if body is None else route.fulfill(body=body))
    return lambda: page.unroute(pattern)


def come_back_to(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def skip_to_content(page):
    page.locator(".md-skip").press("Enter")


def scroll_and_settle(page):
    """Scroll in steps, each with a pause longer than the one after which Material tracks the position."""
    for distance in (120, 120, -60):
        page.mouse.wheel(0, distance)
        page.wait_for_timeout(350)


class Republished:
    """A served site with an earlier and a later build. In the later one, each id has another place in the indexes."""

    def __init__(self, folder, url):
        self._folder = folder
        self.url = url

    def publish(self, build):
        shutil.copytree(self._folder / build, self._folder / "live", dirs_exist_ok=True)
