"""Fixtures that open errmine's pages in a real browser. A test module imports both `browser` and `show`."""

import shutil

import pytest
from playwright.sync_api import sync_playwright
from support import required

HOSTILE = '</script><IMG src=x onerror="document.title=1"><!--'
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"]


@pytest.fixture(scope="module")
def browser():
    chromium = required(shutil.which("chromium"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def show(browser):
    """Opens a file, and afterwards checks that it logged no error and asked for nothing else."""
    page, trouble = browser.new_page(), []
    own_schemes = ("file:", "data:", "blob:")
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", trouble.append)
    page.on("request", lambda request: request.url.startswith(own_schemes) or trouble.append(request.url))

    def open_file(path):
        page.goto(path.as_uri())
        return page

    yield open_file
    page.close()
    assert trouble == []
