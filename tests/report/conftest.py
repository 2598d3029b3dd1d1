import shutil
from dataclasses import dataclass, field

import pytest
from filelock import FileLock
from playwright.sync_api import Page, sync_playwright

import semwarehouse as sw
from tests.corpora import QUICK
from tests.report import hostile as text

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def hostile(built):
    """A warehouse with every kind of data, all of its text hostile, and its report.html."""
    folder = built.parent / "<u>hostile"
    with FileLock(built.parent / "hostile.lock"):
        if not (folder / "report.html").exists():
            corpus = text.hostile_corpus()
            options = QUICK | {"tokenizer": "whitespace", "coordinates": text.COORDINATES}
            sw.build(corpus, folder, split="venue", **options).close()
            options |= {"trainer": "bernoulli", "seeds": 0, "epochs": 3, "slice": "2001,2004"}
            with sw.build(corpus, folder, model="smooth", **options) as warehouse:
                warehouse.report(folder / "report.html")
    with sw.open(folder) as warehouse:
        yield warehouse


@pytest.fixture(scope="session")
def bare(corpus, tmp_path_factory):
    """Two slices, five ranked words, a word used once, and no coordinates, groups or authors."""
    documents = corpus.select("year", "text").filter(corpus["year"].is_in([2001, 2005]))
    documents[0, "text"] += " Hapax."
    options = QUICK | {"seeds": 0, "rank_words": 5}
    with sw.build(documents, tmp_path_factory.mktemp("bare"), **options) as warehouse:
        yield warehouse


@dataclass
class Visit:
    page: Page
    complaints: list = field(default_factory=list)
    requests: list = field(default_factory=list)

    def search(self, typed, heading=None):
        self.page.fill("#search input", typed)
        self.page.keyboard.press("Enter")
        self.page.wait_for_function(
            "word => document.getElementById('story-word').textContent === word",
            arg=heading or typed,
        )
        return self.page.locator("#story")


# For one module only: while Playwright runs, this thread has an event loop.
@pytest.fixture(scope="module")
def visit():
    """Opens a file in headless Chromium, and waits until its charts are drawn."""
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        pytest.skip("The report's browser tests need chromium on the PATH.")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program) as browser,
    ):

        def open_file(path):
            seen = Visit(browser.new_page(offline=True))
            seen.page.on("console", lambda message: seen.complaints.append(message.text))
            seen.page.on("pageerror", lambda error: seen.complaints.append(error.message))
            seen.page.on("request", lambda request: seen.requests.append(request.url))
            seen.page.goto(path.as_uri())
            seen.page.wait_for_selector("body.drawn", timeout=90_000)
            return seen

        yield open_file
