"""Real browsers on a real server. A script error, a breach of the CSP or a 5xx fails the test that caused it."""

import shutil
import uuid

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.party import Party, Person
from tests.server import Server

BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
FROM_THE_NETWORK = ("Failed to load resource", "WebSocket connection to", "htmx:sendError", "htmx:afterRequest")
PATIENCE_MS = 15_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), "--demo") as running:
        yield running


@pytest.fixture
def api(server):
    """The API, as a new account. `server.add_user(name)` gives more."""
    return server.add_user(f"gm-{uuid.uuid4().hex[:8]}")


@pytest.fixture(scope="module")
def people(server):
    return Person.sign_up(server, "gm"), Person.sign_up(server, "ines")


@pytest.fixture
def party(people):
    return Party(*people)


# Playwright holds an event loop in this thread while it runs, and Django's ORM refuses to work beside one.
@pytest.fixture(scope="module")
def browser():
    """The Chromium on PATH, or else the one from `playwright install chromium`."""
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, BROWSERS)), None))
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser, server):
    """Opens a page with cookies of its own, on which `goto` takes a path."""
    contexts, faults = [], []

    def on_console(message):
        # The browser also logs each refusal and lost connection, which tests bring about on purpose.
        if message.type == "error" and not message.text.startswith(FROM_THE_NETWORK):
            faults.append(f"console: {message.text}")

    def on_response(response):
        if response.status >= 500 or (response.status == 404 and "/static/" in response.url):
            faults.append(f"{response.status} from {response.url}\n{server.log[-3000:]}")

    def open_page(screen, locale="en", **options):
        context = browser.new_context(base_url=server.url, locale=locale, **screen, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", on_console)
        context.on("response", on_response)
        context.on("weberror", lambda failure: faults.append(f"script: {failure.error}"))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults, "\n".join(faults)


@pytest.fixture
def open_laptop(open_page):
    return lambda locale="en", **options: open_page(LAPTOP, locale, **options)


@pytest.fixture
def open_phone(open_page):
    return lambda locale="en", **options: open_page(PHONE, locale, **options)


@pytest.fixture
def laptop(open_laptop):
    return open_laptop()


@pytest.fixture
def phone(open_phone):
    return open_phone()
