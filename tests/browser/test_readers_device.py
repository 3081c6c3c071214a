"""Pages follow the reader's own device: its time zone, and its light or dark theme."""

from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils.formats import date_format

from tests.browser.party import Person


def test_dates_are_in_the_readers_zone(server, open_laptop):
    mara = Person.sign_up(server, "mara")
    made = datetime.fromisoformat(mara.api.get("me/tokens/")["results"][0]["created_at"])
    # These two are 25 hours apart, so they never agree on the day.
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        mara.cookies = None
        page = mara.visit(open_laptop(timezone_id=zone), "/account/")
        assert page.locator(".list small").inner_text() == date_format(made.astimezone(ZoneInfo(zone)))


def test_a_zone_that_the_server_does_not_know_does_no_harm(server):
    for zone in ("Mars/Olympus", "../../etc", "Europe", ""):
        assert server.request("GET", "/", Cookie=f"zone={zone}").status == 200


def test_both_themes_do_without_what_safari_17_lacks(laptop):
    grounds = []
    for theme in ("light", "dark"):
        laptop.emulate_media(color_scheme=theme)
        laptop.goto("/")
        grounds.append(laptop.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert grounds == ["rgb(242, 236, 223)", "rgb(23, 21, 20)"]
    sheets = Path(settings.STATICFILES_DIRS[0]).glob("css/*.css")
    assert [sheet.name for sheet in sheets if "light-dark(" in sheet.read_text("utf-8")] == []
