import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.browser.users import Phone, Typist, User
from tests.web.servers import PATIENCE_S


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    expect.set_options(timeout=1000 * PATIENCE_S)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture(params=[Phone, User, Typist], ids=["phone", "desktop", "keyboard"])
def kind(request):
    return request.param


@pytest.fixture
def visit(browser):
    """Open the page. A script error, a request to elsewhere or a sideways scroll fails the test."""

    @contextmanager
    def visiting(kind, url):
        faults = []
        with browser.new_context(**kind.options) as context:
            context.set_default_timeout(1000 * PATIENCE_S)
            page = context.new_page()
            page.on("pageerror", faults.append)
            page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line))
            page.on("request", lambda sent: "127.0.0.1" not in sent.url and faults.append(sent))
            page.on("filechooser", lambda _: None)  # so that none is ever missed
            page.goto(url)
            expect(page.locator("#home")).to_be_visible()
            yield kind(page)
            assert page.evaluate("document.documentElement.scrollWidth") <= kind.options["viewport"]["width"]
        assert not faults

    return visiting


@pytest.fixture
def user(visit, kind, address):
    with visit(kind, address) as user:
        yield user


@pytest.fixture
def phone(visit, address):
    with visit(Phone, address) as user:
        yield user


@pytest.fixture
def desktop(visit, address):
    with visit(User, address) as user:
        yield user
