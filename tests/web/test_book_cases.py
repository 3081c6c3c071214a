"""A few lines of a page, each with what they must give."""

import pytest

from tests.web.books import BEAST, TRUCK, holds, preview, read

KNIFE = {"weapons": [{"name": "Boat Knife", "damage": "1d6", "mega": False}]}
HEALS = {"regeneration": {"dice": "1d6", "every": "round"}}
OF_A_BEAST = {
    **{
        f"It {verb} 1D6 M.D.C. every melee.": HEALS
        for verb in ("regenerates", "recovers", "regains", "heals", "mends", "knits", "restores", "gets back")
    },
    "Weapons:\n3. Boat Knife. Does 1D6 S.D.C.": KNIFE,
    "Weapons:\n(a) Boat Knife. Opens oysters too. Does 1D6 S.D.C.": KNIFE,
    "Weapons: Pole (2D4 S.D.C.) and her laser pistol (1D6 M.D.)": {"weapons": [{"mega": False}, {"mega": True}]},
    "Armour: Studded jerkin worn under his apron, A.R. 13, S.D.C. 38": {"armour": [{"name": "Studded jerkin"}]},
    "Natural Abilities: It is im\N{HYPHEN}\npervious to cold.": {"resistances": [{"kind": "cold", "factor": 0}]},
    "P.P.E.: 2D6+\n10, H.F. 9": {"creature": {"dice": {"max_ppe": "2d6+10"}}},
    "Harlan Model 9 laser carbine - 3D6 M.D., 20 shots": {"weapons": [{"name": "Harlan Model 9 laser carbine"}]},
    'Weapons:\n- "Arrears", a rail rifle. 6D6 MD': {"weapons": [{"name": "Arrears (rail rifle)", "reach": "gun"}]},
    "Weapons:\nVibro-gaff. 2D4 M.D. A hooked victim is -3 to dodge.": {"weapons": [{"damage": "2d4"}]},
    "Damage: Beak does 3D6 MD. Sun flash does 2D6 MD": {"weapons": [{"name": "Beak"}, {"name": "Sun flash"}]},
    "WEAPONS       DMG      RANGE    SHOTS\nLong ion pistol 2d6 MD   500 ft   12": {"weapons": [{"ammo": 12}]},
    "Armour: Patchwork plate (85 MDC); Door shield (30 MDC)": {"armour": [{"points": 85}, {"points": 30}]},
    "ARMOUR WORN\tA.R.\tS.D.C.\nScale coat\t15\t75": {"armour": [{"rating": 15, "points": 75}]},
    "Skills: swimming 90%, cook 70% and prowl 55%.": {"skills": [{}, {}, {"name": "Prowl"}]},
    "W.P. Staff     W.P. Energy Pistol": {"proficiencies": [{"name": "Staff"}, {"name": "Energy Pistol"}]},
    "Free to copy. Not for sale.\nDamage: Bite 2D4 M.D.": {"weapons": [{"name": "Bite"}]},
    "Impervious to Cold: Takes no damage from cold, natural or magical.": {"resistances": [{"kind": "cold"}]},
    "Attacks Per Melee: Three; beak does 1D8 damage, claws 1D6.": {"weapons": [{"damage": "1d8"}, {"damage": "1d6"}]},
    "Weapons: Long Laser Carbine: 3D6 M.D., range\n1,600 feet, 20 shots.": {"weapons": [{"range_m": 488, "ammo": 20}]},
    "Weapons: Cable Whip - 3D6 MD, range 100 ft": {"weapons": [{"range_m": 30}]},
    "If you want to aim at bits of it:\nHead - 45\nWings (2) - 80 each": {
        "locations": [{"points": 45}, {"points": 80}]
    },
    "Weapon Systems: None. Each comes with a coupon for a rider's suit (30 M.D.C.).": {"armour": []},
    "Vehicle: A skiff of plate with 35 M.D.C.": {"armour": []},
    "Reed Mantle - 25 M.D.C. armor": {"armour": [{"name": "Reed Mantle"}]},
    "\nWeapons\t\tDmg\t\tSkills\t\t%\nLance\t\t2D6\t\tDance\t\t45\n\t\t\t\tCook\t\t50": {
        "weapons": [{"name": "Lance"}],
        "skills": [{"name": "Dance"}, {"name": "Cook"}],
    },
    "Cold does NO damage to her and fire only does half.": {"resistances": [{"factor": 0}, {"factor": 0.5}]},
    "Attacks: 3 per melee. Hooks do 1D6+1, and the bite does 2D4.": {"weapons": [{"name": "Hooks"}, {"damage": "2d4"}]},
    "Damage: Claw does 4D6 S.D.C. Hurled Slag does 5D6 S.D.C.": {"weapons": [{}, {"name": "Hurled Slag"}]},
    "Gear: rope, ghostweave armor 55 mdc": {"armour": [{"name": "ghostweave armor", "points": 55}]},
    "\nARMOR\tMax MDC\tCurrent\nWader Suit\t55\t41": {"armour": [{"points": 55}]},
    '\nWEAPONS\tDamage\tPayload\tNotes\nRifle\t3D6\t24\t"cracked\nask Tom"\nRevolver\t4D6\t6': {
        "weapons": [{"ammo": 24}, {"ammo": 6}]
    },
    "History\nIt came long ago.\nAttacks\nBite - 3D6 M.D.": {"weapons": [{"name": "Bite"}]},
    "\nRAIL GUN\nDAMAGE=1D4X10 MD\nRANGE=4000 FT\nAMMO=50 bursts": {"weapons": [{"range_m": 1219, "ammo": 50}]},
    "Its strenght is supernatural obviously": {"strength": "supernatural"},
    "Scholastic Skills: Basic Mechanics (65%)": {"skills": [{"name": "Basic Mechanics"}]},
    "+-----SKILLS-----+\n Barter.......66     Wilderness Survival..60": {"skills": [{"name": "Barter"}, {}]},
    "A cloak of its feathers affords its wearer 20 M.D.C. at most.": {"armour": []},
    "Bite 5D6 MD, range 60 ft\n\nAda wrote:\nBite 5D6 MD": {"weapons": [{"range_m": 18}]},
    "\nWeapon\tDmg\tMD?\tRng (ft)\t\tArmor\tMDC\nPistol\t2d4\tY\t400\t\tCoat\t25\nKnife\t1d6\tN": {
        "weapons": [{"damage": "2d4", "mega": True, "range_m": 122}, {"damage": "1d6", "mega": False}],
        "armour": [{"name": "Coat", "points": 25}],
    },
    "Alignment- scrupulous": {"alignment": "scrupulous"},
    "Alignment: Aberrant. 4th level Safecracker.": {"level": 4, "occ": "Safecracker"},
    "Weapons:\n.32 Pistol - Damage: 2D6. Range: 135 ft. Payload: 7 rounds.": {"weapons": [{"range_m": 41, "ammo": 7}]},
    "Natural Abilities: Sees in the dark. Regenerates 1D6\nMDC per melee.": HEALS,
    "Natural Abilities: Sees far. Regenerates 1D6\n\nBEASTS OF THE FELLS    65\n\nhit points per melee.": HEALS,
    "Weapons: Driver (3D4 M.D., 30 shots) and a Bar (2D6 M.D.). A full strength punch does 1D6 M.D.": {
        "weapons": [{"ammo": 30}, {"ammo": None}]
    },
    "\nWeapon 1:\tStaff\tDmg:\t2d4\nWeapon 2:\tSling\tDmg:\t1d6\tRange:\t80 ft": {"weapons": [{}, {"name": "Sling"}]},
    "Also playing: Big Lem, level 9 wrecker, M.D.C. 212/260": {"armour": []},
    "SKILLS\nWeapon Systems--80% (+5%)": {"skills": [{"name": "Weapon Systems"}]},
    "Worn armor: Overplate\n• M.D.C.: 160": {"armour": [{"points": 160}]},
    "P.P.E.: 4D6+\n10": {"creature": {"dice": {"max_ppe": "4d6+10"}}},
    "Minions: It is attended by drowned men (each has\n45 M.D.C., three attacks and a\nHorror Factor of 11).": {
        "horror_factor": None
    },
    "\nWeapon\tDmg\tType\nDriver\t4d6\tMD\nShotgun\t5d6\tSDC": {"weapons": [{"mega": True}, {"mega": False}]},
    "Armor: Jack (A.R. 9, 20 S.D.C.)\n[/spoiler]\n[spoiler=Spells]\nWax Mantle (12) - gives 80 S.D.C.": {
        "armour": [{"points": 20}],
        "powers": [{"name": "Wax Mantle", "cost": 12}],
    },
    "\nPsionics\tISP cost\nDead Air\t8": {"powers": [{"pool": "isp", "cost": 8}]},
    "Average Level: 3rd": {"level": 3},
    "Alignment: unscrupulous": {"alignment": None},
    "P.P.E.: 3D6+\n28 (Adults), H.F. 9": {"creature": {"dice": {"max_ppe": "3d6+28"}}},
    "+3 init, +5 strike, +6 dodge (all in)\nbeak spear 4d6 MD": {"weapons": [{"name": "beak spear"}]},
    "\nArea 5. The Counting Room\nAnyone forcing the lid springs a needle for 1D4 damage.": {"weapons": []},
    "Occupation: Finder of lost things; 5th level Psychic.": {"level": 5},
    "P.P.E.: 30\nKnuckle Ward (10 PPE) - the target gets 40 SDC and +2 to parry": {"powers": [{"cost": 10}]},
    "h3. Skills\n* Prowl 45%": {"skills": [{"name": "Prowl"}], "notes": ""},
    "\nWEAPONS\tDmg\t\tSKILLS\t%\nLance\t2d6\t\tDance\t45\nARMOUR\tA.R.\tS.D.C.\nScale\t15\t75": {
        "skills": [{"name": "Dance"}],
        "armour": [{"points": 75}],
    },
}
OF_A_TRUCK = {
    "Endurance: Three hours.": {"seats": 2, "attributes": None},
    "Weapons: K4 Rail Gun 2D6, Lasers 1D6, Flamer 1D4\nOther Locations:\nRail Gun (1) - 90\nLasers (2) - 9": {
        "weapons": [{"location": "Rail Gun"}, {"location": "Lasers"}, {"location": None}]
    },
    "Flying - 90 mph": {"fly_kmh": 145},
    "Passengers\t6\tin the back": {"seats": 8},
    "\n1. Rail Gun\nMega-Damage: 4D6\nRate of Fire: As the pilot's\n(usually 4-6).\nPayload: 50 bursts.": {
        "weapons": [{"ammo": 50}]
    },
    "\n1) Cannon\nPurpose Anti-armor\nDamage 4d6 MD\nROF Twice\nPayload 14 shots": {
        "weapons": [{"name": "Cannon", "ammo": 14}]
    },
    "P.P. 18\n\nWEAPONS\nRubber Slug Cannon (right shoulder). Range: 300ft. Damage: 3D6.": {
        "seats": 2,
        "weapons": [{"range_m": 91}],
    },
    "\n#\tWeapon\tRange (ft)\tDamage (MD)\n1\tLaser\t2000\t5d6": {"weapons": [{"name": "Laser", "range_m": 610}]},
    "Weapons:\nRocket Pod 5D6 MD, 6 rockets": {"weapons": [{"ammo": 6}]},
}
OF_A_CHARACTER = {
    "\tIQ\tME\tPS\tSPD\nRolled\t15\t14\t8\t9\nSkills\t0\t0\t1\t8\nTOTAL\t15\t14\t9\t17": {
        "attributes": {"iq": 15, "ps": 9, "spd": 17}
    },
    "IQ 9\n\nBonus\tHtH\tOther\tTotal\nStrike\t0\t1\t1\nParry\t2\t1\t3\nDodge\t2\t2\t4": {
        "bonuses": {"strike": 1, "parry": 3, "dodge": 4}
    },
    "IQ [15]   PS [ 9]   SPD[14]": {"attributes": {"ps": 9, "spd": 14}},
    "iq 11\ntotals are +5 strike, +7 dodge\nmy guy has 19 hp and +1 to dodge": {"bonuses": {"dodge": 7}},
    "IQ 9\nShe attacks 6 times a round.": {"actions": 6},
    "IQ 9\nIn a fight she takes six actions a round.": {"actions": 6},
    "IQ 9\n\n# ATT\tINIT\tSTRIKE\tPARRY\n4\t+1\t+2\t+4\t<-- all totals": {"actions": 4, "bonuses": {"parry": 4}},
    "IQ / ME / MA\t4 / 12 / 5": {"attributes": {"iq": 4, "me": 12, "ma": 5}},
    "IQ 9\nShe has 6 A.P.M. on a good day.": {"actions": 6},
    "IQ 9\nMDC 145, HF 13, and a supernatural PS\n4 APM": {"actions": 4},
    "IQ 9\nBonuses: +6 to strike, +7 to parry, +5 to\n\n218\nFor one reader. Order #40718\n\ndodge.": {
        "bonuses": {"dodge": 5}
    },
    "IQ 9\n• Bonuses: +3 parry, +2\nroll with punch": {"bonuses": {"roll": 2}},
    "IQ 9\nSAVES\nvs Horror Factor\t4": {"saves": {"horror": 4}},
    "IQ 9\nAttacks Per Melee-5": {"actions": 5},
    "IQ 9\nBonus : +3 pour frapper": {"bonuses": {"strike": 3}},
}
HEADS = [
    "Ashes Over Paducah\nHome Page\nReed Stalker\nRobot Vehicle",
    "The Drowned Provinces\nCodex › Bestiary › Reeds\nReed Stalker\n\nBasic Information\nIt is tall and thin.",
    "Section C - Beasts\n\nC.7  Reed Stalker",
    "Things in the Stairwell\nBy Colm Fether\nReed Stalker\nEvery house has one door that nobody has seen open.",
    "Reed Stalker\nDennis Kowal was at the foundry that night.\nReal Name: Dennis Kowal.\nAlso: Dennis Kowal is tall.",
    "Dust & Diesel\nHome Adventure Log Wiki Characters\nReed Stalker\nback to Motor Pool",
    "46 THE OIL ROADS OF YSHARA\nReed Stalker\n\nTHE OIL ROADS OF YSHARA 47",
    "Beasts of the Salt Flats\n\nNothing lives out there, they say.\n\nReed Stalker",
    "The Toll at the Ferry                 17\n\nReed Stalker\n— Ilse Varrow\nNPC villain psychic",
    "#9 - Reed Stalker",
    "MOTOR POOL 73\nReed Stalker",
    "PART TWO: THE TOLL HOUSE\n\nArea 4. The Stable Yard\nThe gate is barred.\n\nReed Stalker (5th level soldier)",
    "PART TWO: THE MILL\n\nThe door to the loft is barred.\n\nReed Stalker, 6th level Mercenary",
    "Reed Stalker (minor beast for my game, feel free to steal)",
    "[skull.gif] [skull.gif]\n\nReed Stalker",
    "[b]Reed Stalker[/b]\n[i]Lesser supernatural being[/i]",
]


@pytest.mark.parametrize(("lines", "wanted"), OF_A_BEAST.items())
def test_a_creatures_lines(club, lines, wanted):
    assert holds(read(club, BEAST.format(lines))[0]["sheet"], wanted) == wanted


@pytest.mark.parametrize(("lines", "wanted"), OF_A_TRUCK.items())
def test_a_machines_lines(club, lines, wanted):
    assert holds(read(club, TRUCK.format("Two", lines))[0]["sheet"], wanted) == wanted


@pytest.mark.parametrize(("lines", "wanted"), OF_A_CHARACTER.items())
def test_a_characters_totals(club, lines, wanted):
    assert holds(read(club, f"Name: Ada\n\n{lines}")[0]["derived"], wanted) == wanted


@pytest.mark.parametrize("gap", ["\n\n", "….."])
def test_locations_far_from_their_points(club, gap):
    rows = "\n\n".join(f"{name}{gap}{points}" for name, points in (("Mast", 40), ("Cab", 60), ("Main Body", 475)))
    wanted = {"max_mdc": 475, "locations": [{"name": "Mast", "points": 40}, {"name": "Cab", "points": 60}]}
    assert holds(read(club, f"Truck\nCrew: One\nM.D.C. by Location:\n\n{rows}")[0]["sheet"], wanted) == wanted


def test_points_are_their_most_and_not_what_is_left(club):
    sheet = read(club, "Name: Ada\n\nHEALTH\tMax\tCurrent\nHP\t31\t30\nS.D.C.\t44\t29\nP.P.E.\t6\t2")[0]["sheet"]
    assert (sheet["max_hp"], sheet["max_sdc"], sheet["max_ppe"]) == (31, 44, 6)


@pytest.mark.parametrize("head", HEADS)
def test_a_name_among_other_headings(club, head):
    assert read(club, BEAST.format("").replace("Reed Stalker", head))[0]["name"] == "Reed Stalker"


def test_one_characters_tables_are_no_roster(club):
    text = "Name\tRace\tLvl\tAlign\nAda\tDwarf\t5\tPrincipled\n\nIQ\tME\tPS\n11\t16\t21\n\n\tMax\tCurrent\nHP\t42\t40"
    wanted = {"name": "Ada", "sheet": {"level": 5, "alignment": "principled", "attributes": {"me": 16}}}
    assert holds(read(club, text)[0], wanted) == wanted


def test_a_second_block_may_begin_with_its_level(club):
    guards = "Second level, Anarchist. Hit Points 17. Armor: Jack (A.R. 8, S.D.C. 15)."
    text = f"Sergeant Coyle\nI.Q. 9\nHit Points: 30\n\nToll Guards\n{guards}"
    reply = preview(club, text)
    assert [(each["name"], each["sheet"]["max_hp"]) for each in reply["characters"]] == [
        ("Sergeant Coyle", 30),
        ("Toll Guards", 17),
    ]


def test_a_list_of_locations_that_is_cut_in_a_name(club):
    text = "Barge\nCrew: One\nM.D.C. by Location: Main Body - 240, Wheelhouse - 70, Lift\nFans (4) - 35 each."
    assert [each["points"] for each in read(club, text)[0]["sheet"]["locations"]] == [70, 35]


@pytest.mark.parametrize("other", ["deck hand", "loader", "spotter"])
def test_each_of_a_crew_has_a_seat(club, other):
    assert read(club, TRUCK.format(f"One pilot and one {other}.", ""))[0]["sheet"]["seats"] == 2
