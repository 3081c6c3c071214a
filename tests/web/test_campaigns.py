import pytest

from campaigns import log
from campaigns.models import Campaign
from rules.story import Entry
from rules.text import msg


def save_house_rules(club, **changes):
    """Open the settings, change some switches and save, as a browser would."""
    opened = club.gm.browser.get(f"/{club.path}settings/").context["rules_form"]
    values = opened.opened | changes
    return club.gm.browser.post(f"/{club.path}house-rules/", values | {opened.seal_name: opened.seal})


def test_a_new_campaign_opens_on_its_next_steps(gm):
    form = {"name": "Salt & <Iron>", "system": "megaverse", "preset_megaverse": "ultimate"}
    page = gm.browser.post("/campaigns/new/", form, follow=True).text
    assert "Salt &amp; &lt;Iron&gt;" in page and "Invite your players" in page
    assert "Megaverse · Game master" in page and ">Experience</a>" in page
    [campaign] = gm.get("campaigns/")["results"]
    assert (campaign["role"], campaign["preset"], campaign["house_rules"]["ties_succeed"]) == ("gm", "ultimate", True)


@pytest.mark.parametrize(
    ("fault", "field"),
    [
        ({"name": " "}, "name"),
        ({"system": "chess"}, "system"),
        ({"preset": "gritty"}, "preset"),
        ({"house_rules": {"no_such_rule": True}}, "no_such_rule"),
        ({"house_rules": {"mdc_ratio": 0}}, "mdc_ratio"),
    ],
)
def test_a_nonsense_campaign_is_refused_by_its_field(gm, fault, field):
    refusal = gm.post("campaigns/", {"name": "Road", "system": "megaverse"} | fault, status=400)
    assert list(refusal["fields"]) == [field]
    assert not Campaign.objects.exists()


def test_a_new_preset_keeps_only_the_switches_that_the_gm_changed(club):
    save_house_rules(club, mdc_ratio=20, keep_initiative=True)
    assert club.campaign.house_rules == {"mdc_ratio": 20, "keep_initiative": True}
    club.gm.browser.post(f"/{club.path}settings/", {"name": "Renamed", "preset": "ultimate"})
    campaign = club.gm.get(club.path)
    assert campaign["name"] == "Renamed"
    assert (campaign["house_rules"]["mdc_ratio"], campaign["house_rules"]["ties_succeed"]) == (20, True)


def test_an_impossible_house_rule_stays_typed_and_changes_nothing(club):
    page = save_house_rules(club, mdc_ratio=5000, keep_initiative=True).text
    assert 'value="5000"' in page and "errorlist" in page
    assert club.campaign.house_rules == {}


def test_the_log_pages_back_through_what_the_reader_may_see(club, player):
    log.write(club.campaign, [Entry(msg("Entry {n}", n=n), gm_only=n == 3) for n in range(1, 6)])
    first = player.get(f"{club.path}log/?limit=2")
    second = player.api.get(first["next"]).json()
    assert [entry["text"][-1] for entry in first["results"] + second["results"]] == ["5", "4", "2", "1"]
    assert second["next"] is None


def test_the_campaigns_home_shows_a_player_the_party_and_no_secret(club, player):
    assert "You have no character yet" in player.browser.get(f"/{club.path}").text
    club.character("Kesh", kind="pc", by=player)
    club.character("Lurker")
    log.write(club.campaign, [Entry(msg("Lurker waits"), gm_only=True), Entry(msg("Rain falls"))])
    page = player.browser.get(f"/{club.path}").text
    assert "Kesh" in page and "Rain falls" in page
    assert "Lurker" not in page and "You have no character yet" not in page
