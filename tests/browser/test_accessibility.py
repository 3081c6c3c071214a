"""axe-core on the pages where an evening is spent."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.party import Party
from tests.sheets import arm, layer, spacer, veteran

SHEETS = {
    "megaverse": veteran(weapons=[arm()], armour=[layer(30)]),
    "universom": spacer(training={"blades": 20}, weapons=[{"name": "Sword", "factor": 7, "skill": "blades"}]),
}
INITIATIVE = {"Bandit 1": 10, "Kesh": 5, "Bandit 2": 1}
HITS = {"megaverse": {"strike": [15]}, "universom": {"strike": [5]}}
PARRIES = {"megaverse": {"defence": [20]}, "universom": {"defence": [1]}}
# Nothing but colours changes with the theme.
RULES_BY_THEME = {"light": {}, "dark": {"runOnly": "color-contrast"}}


def grave_faults(page, place):
    faults = []
    for theme, rules in RULES_BY_THEME.items():
        page.emulate_media(color_scheme=theme)
        found = Axe().run(page, options={"resultTypes": ["violations"]} | rules).response
        faults += [
            f"{place}, {theme}: {violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in found["violations"]
            for node in violation["nodes"]
            if node["impact"] in ("serious", "critical")
        ]
    return faults


@pytest.mark.parametrize("system", SHEETS)
def test_axe_finds_no_serious_fault_on_the_table_the_cards_or_the_sheet(system, people, laptop, phone):
    party = Party(*people, system)
    kesh, bandit = party.hero("Kesh", SHEETS[system]), party.npc("Bandit", SHEETS[system])
    fight = party.fight({"character": kesh, "side": "party"}, {"character": bandit, "side": "foes", "count": 2})
    fight.answer("begin_round", initiative={fight.ids[name]: die for name, die in INITIATIVE.items()})
    fight.command("condition", fighter=fight.ids["Kesh"], name="Dazzled")

    party.gm.visit(laptop, fight.url)
    expect(laptop.locator("#now")).to_contain_text("Bandit 1 acts")
    faults = grave_faults(laptop, "The GM's table")

    fight.answer("attack", target=fight.ids["Kesh"], weapon="Sword", dice=HITS[system])
    party.player.visit(phone, fight.url)
    expect(phone.locator(".question.defend")).to_be_visible()
    faults += grave_faults(phone, "The defence card")

    fight.answer("defend", **{"with": "parry"}, dice=PARRIES[system])
    fight.command("flee", fighter=fight.ids["Bandit 1"])
    expect(phone.locator(".question.act")).to_be_visible()
    faults += grave_faults(phone, "The attack card")

    phone.goto(f"/characters/{kesh}/")
    expect(phone.get_by_role("heading", level=1)).to_contain_text("Kesh")
    faults += grave_faults(phone, "The sheet")
    assert not faults, "\n".join(faults)
