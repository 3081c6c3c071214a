"""Protections that cover the same parts do not add up."""

import html
import re

import pytest

from tests.sheets import spacer


@pytest.fixture
def club(new_club):
    club = new_club("universom")
    club.gm.post(f"{club.path}library/protections/", {"name": "Heavy helmet", "value": 6, "covers": ["head"]})
    return club


@pytest.mark.parametrize(("worn", "value"), [(["Helmet", "Helmet"], 4), (["Helmet", "Heavy helmet"], 6)])
def test_of_two_helmets_only_the_better_counts_and_the_sheet_says_so(club, gm, worn, value):
    ada = club.character("Ada", spacer(worn=worn))
    assert club.read(ada)["health"]["parts"]["head"]["protection"] == value
    assert f"Helmet is only carried, since {worn[1]} covers the same parts." in (
        gm.browser.get(ada.get_absolute_url()).text
    )


def test_a_vest_still_goes_under_a_jacket(club):
    ada = club.character("Ada", spacer(worn=["Ballistic vest", "Flight jacket"]))
    assert club.read(ada)["health"]["parts"]["chest"]["protection"] == 4


def test_in_the_builder_a_helmet_takes_the_place_of_the_other(club, gm):
    draft = f"drafts/{gm.post(f'{club.path}drafts/')['id']}/"
    for name in ("Ballistic vest", "Helmet", "Heavy helmet"):
        page = gm.browser.get(f"/{draft}?step=gear").text
        pick = html.unescape(re.search(rf'value="([^"]*)" hx-post[^>]*>\s*<b>{name}<', page)[1])
        gm.browser.post(f"/{draft}?step=gear", {"pick": pick})
    assert gm.get(draft)["sheet"]["worn"] == ["Ballistic vest", "Heavy helmet"]
