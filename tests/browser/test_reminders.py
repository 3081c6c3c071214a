"""The browser's side of a reminder. No push service is reached: the subscription is made up, and DevTools delivers."""

import json

from playwright.sync_api import expect

from tests.browser.party import Person
from tests.server import eventually
from tests.web.pushing import Browser

SUBSCRIBING = """
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  sessionStorage.serverKey = applicationServerKey;
  return { toJSON: () => (%s) };
};
"""
SHOWN = """async () => {
  const [registration] = await navigator.serviceWorker.getRegistrations();
  return (await registration.getNotifications()).map(({ title, body, data }) => [title, body, data]);
}"""


def test_a_phone_subscribes_and_its_worker_shows_what_is_pushed(server, open_phone):
    mara, phone = Person.sign_up(server, "mara"), open_phone(permissions=["notifications"])
    phone.add_init_script(SUBSCRIBING % json.dumps(Browser().subscription))
    mara.visit(phone, "/account/reminders/").get_by_role("button", name="Notify me on this device").tap()
    expect(phone.get_by_label("A notification on my devices")).to_be_checked()
    told = mara.api.get("me/reminders/")
    assert (len(told["devices"]), told["push_key"]) == (1, phone.evaluate("sessionStorage.serverKey"))

    tools, workers = phone.context.new_cdp_session(phone), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda event: workers.extend(event["registrations"]))
    tools.send("ServiceWorker.enable")
    eventually(lambda: phone.title() and workers)
    notice = json.dumps({"title": "The Long Road", "body": "Your turn", "link": "/fights/"})
    pushed = {"origin": server.url, "registrationId": workers[0]["registrationId"], "data": notice}

    def shown():
        """A push that DevTools delivers may be lost, and is then sent again."""
        if not (notices := phone.evaluate(SHOWN)):
            tools.send("ServiceWorker.deliverPushMessage", pushed)
            phone.wait_for_timeout(500)
        return notices

    assert set(map(tuple, eventually(shown))) == {("The Long Road", "Your turn", f"{server.url}/fights/")}


def test_on_plain_http_the_page_says_why(server, phone):
    phone.add_init_script("Object.defineProperty(window, 'isSecureContext', { value: false })")
    Person.sign_up(server, "mara").visit(phone, "/account/reminders/")
    expect(phone.get_by_text("Notifications need HTTPS")).to_be_visible()
    expect(phone.get_by_role("button", name="Notify me on this device")).to_be_hidden()


def test_the_site_installs_as_an_app(phone):
    phone.goto("/")
    tools = phone.context.new_cdp_session(phone)
    manifest = tools.send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["display"]) == ([], "standalone")
    obstacles = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}
