"""What the tests in a browser share."""

HOSTILE = "=<img src=x onerror=alert(1)>"


def search(page, text):
    page.keyboard.press("/")
    page.keyboard.type(text)
    return page.locator("#ps-hits a")
