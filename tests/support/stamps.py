"""What the tests of the stamp share."""

import shutil
from datetime import UTC, datetime

from playwright.sync_api import expect

from proofsite.history.loading import load_published
from proofsite.model.published import PublishedRun
from proofsite.site.status import mark_unreported


def unreported(site, folder):
    """Copy a site, and say in the copy that a later commit could not be reported."""
    shutil.copytree(site, folder)
    mark_unreported(folder, load_published(str(folder), folder), PublishedRun(datetime.now(UTC), "abcdef123"), None)


def expect_warning_image(page):
    """The warning is on the first screen, whole and at its own size."""
    image = page.locator(".ps-stamp img")
    expect(image).to_be_visible()
    expect(image).to_be_in_viewport(ratio=1)
    expect(image).to_have_js_property("complete", True)
    assert image.bounding_box()["width"] == image.evaluate("image => image.naturalWidth") > 0
    viewer = page.context.new_page()
    viewer.goto(image.evaluate("image => image.src"))
    expect(viewer.locator("text").first).to_contain_text("Commit abcdef1 could not be reported")
    viewer.close()
