"""A wiki's page gives the same figures from its source as from what it shows."""

import pytest

from tests.web.books import holds, read
from tests.web.test_book_text import paste

TRUCKS = {
    "MediaWiki, a cell to a line": """{{DISPLAYTITLE:Marsh Truck}}
__NOTOC__
[[File:Truck.jpg|thumb|Near [[Low Tarn]] in 1904]]
{| class="wikitable" style="width:40%"
|-
! Crew
| style="color:red" | 2
|}
==M.D.C. by location==
{|
! Location !! M.D.C.
|-
| Cab || 60
|-
| '''Main body''' || 200<ref name="a">Once 150</ref>
|}
==Weapons==
===Roof Gun===
:''Damage:'' 4D6 [[Mega-Damage|M.D.]]
:''Range:'' {{convert|1000|ft|m}}
[[Category:Trucks]]""",
    "an infobox": """{{Infobox vehicle
| title = Marsh Truck
| image = Truck 2.png
| crew = 2
| mdc_main_body = 200
| mdc_cab = 60
| weapons = Roof Gun (4D6 M.D., range 1000 ft) <!-- was 2D6 -->
}}""",
    "an infobox on one line": (
        "{{Vehicle|name=Marsh Truck|crew=2|mdc_main_body=200|mdc_cab=60|weapons=Roof Gun (4D6 M.D., range 1000 ft)}}"
    ),
    "DokuWiki": """====== Marsh Truck ======
{{ :trucks:marsh.jpg?200|}}
  * **Crew:** 2\\\\

^ Location ^ M.D.C. ^
| Cab | 60 |
| Main Body | 200 |

^ Weapon ^ Damage ^ Range ^
| Roof Gun | 4D6 M.D. | 1000 ft |""",
    "Wikidot": """[[include component:header]]
+ Marsh Truck
[[f>image truck.png width="220px"]]
**Crew:** 2

||~ Location ||~ MDC ||
|| Cab || 60 ||
|| **Main Body** || **200** ||

++ Weapons
||~ Weapon ||~ Damage ||~ Range ||
|| [[[Roof Gun]]] || 4D6 MD || 1000 ft ||""",
    "shown, a cell to a line": (
        "Marsh Truck\nFrom The Long Road\nJump to navigationJump to search\nCrew\n2\nM.D.C. by location\nMain body\n"
        "200\nCab\n60\nWheels (6)\n5 each\nArmament\nRoof Gun\nDamage\n4D6 M.D.\nRange\n1000 ft"
    ),
}
SPELLS = [
    (
        "<noinclude>{{Nav|level=7}}</noinclude>\n{{Spell\n | spell_name = Tin Veil\n | school = [[Tin magic|Tin]]\n"
        " | ppe_cost = 9\n | range = 10 m <small>(33 ft)</small>\n}}"
    ),
    "== Tin Veil ==\n; Range : 10 m\n; P.P.E. : 9",
    (
        "Tin Veil\nNot to be confused with Tin Hail, which costs 45 P.P.E.\n\nRange\t10 m\nSaving Throw\tDodge\n"
        "P.P.E.\t9\n\nKnown casters[edit]\nMother Anselm (level 8, 170 P.P.E.)\nThe drovers"
    ),
]


@pytest.mark.parametrize("text", TRUCKS.values(), ids=TRUCKS)
def test_a_machine(club, text):
    found = read(club, text)[0]
    weapon = {"name": "Roof Gun", "damage": "4d6", "mega": True, "range_m": 305}
    wanted = {"name": "Marsh Truck", "sheet": {"seats": 2, "max_mdc": 200, "weapons": [weapon]}}
    assert holds(found, wanted) == wanted
    assert {each["name"]: each["points"] for each in found["sheet"]["locations"]}["Cab"] == 60


@pytest.mark.parametrize("text", SPELLS)
def test_a_spell(club, text):
    wanted = [{"name": "Tin Veil", "cost": 9, "range_m": 10}]
    assert holds(paste(club, "powers", text)["results"], wanted) == wanted


def test_a_weapon_and_not_the_one_that_it_replaced(club):
    text = (
        "{{Infobox weapon\n|title=Arc Rifle\n|maker=[[Garrity]]\n|damage=4D6 M.D.<br />1D6x10 M.D. (pulse)\n"
        "|payload=18 shots\n}}\n==History==\nIt replaced the [[G-9]], which did only 2D6 M.D. out to 600 ft."
    )
    wanted = [{"name": "Arc Rifle", "damage": "4d6", "ammo": 18}]
    assert holds(paste(club, "weapons", text)["results"], wanted) == wanted
