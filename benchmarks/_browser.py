"""The browser that the benchmarks and the tests drive."""

import shutil

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


def find_browser() -> str | None:
    """Chromium or Chrome, if either is installed."""
    return next(filter(None, map(shutil.which, BROWSERS)), None)
