"""Whatever the table's forms let one choose together is accepted, with no script to narrow the choice."""

import re
from itertools import product
from random import Random

import pytest
from django.db import transaction

from tests.rules.test_megaverse_machines import WALKER
from tests.rules.test_random_fights import MASTER
from tests.sheets import arm, plain, spacer, veteran
from tests.web.fights import Fight, causes
from tests.web.markup import Document, choose_tab, keep_an_aim, options_of, usable_tabs, with_more

STEPS = 50
RIFLE = arm("Rifle", "3d6", reach="gun", ammo=4, burst=3)
POWERS = [
    {"name": "Cinder", "cost": 1, "damage": "1d6"},
    {"name": "Mend", "cost": 1, "healing": "1d4"},
    {"name": "Dread", "cost": 1, "stuns": True, "save": "horror"},
    {"name": "Storm", "cost": 99, "damage": "9d6"},
]


class Form:
    """A form of the table, or of a fighter's tools, as it was drawn."""

    def __init__(self, fight, form="prompt", tools_of=None):
        self.fight = fight
        self.page = opened(fight, f"fighters/{fight.id(tools_of)}/" if tools_of else "")
        self.form = next(node for node in self.page.root.all("form") if (node["id"] or "").startswith(form))

    def buttons(self):
        return [
            control
            for control in self.page.controls()
            if control.form is self.form and control.node["type"] != "button"
        ]

    def button(self, words):
        """The name of a tab gives the big button, with that tab chosen."""
        if words.lower() in usable_tabs(self.form):
            choose_tab(self.form, words.lower())
            return self.buttons()[0]
        return next(control for control in self.buttons() if words in shown(control.node))

    def options(self, name):
        fields = [node for node in self.page.fields(self.form) if node["name"] == name]
        if fields and fields[0].tag == "select":
            return {" ".join(option.text.split()): option["value"] for option in options_of(fields[0])}
        return {node["value"]: node["value"] for node in fields}

    def barred(self):
        barred = (node for node in self.form.all("option", "button", "input") if "disabled" in node)
        return [" ".join((node.parent if node.tag == "input" else node).text.split()) for node in barred]

    def press(self, words, status=200, **chosen):
        return self.fight.submit(self.button(words).data() | chosen, status=status)

    def try_all(self, words, *names):
        """Press a button with each mix of what these fields offer. Says how many there were."""
        self.button(words)
        mixes = list(product(*(self.options(name).values() or [[]] for name in names)))
        for mix in mixes:
            data = self.button(words).data() | dict(zip(names, mix, strict=True))
            with transaction.atomic():
                assert causes(self.fight.submit(data)) == {}
                transaction.set_rollback(True)
        return len(mixes)


def opened(fight, path=""):
    return Document(with_more(fight.page(path=path), fight.gm.browser), fight.url)


def shown(node):
    """Its words, less those that are hidden."""
    return "".join(part if isinstance(part, str) else "" if "hidden" in part else shown(part) for part in node.children)


def hero_against(fight, club, sheet, *foes):
    table = fight(club.character("Kesh", sheet, kind="pc"), *foes)
    return table.begin(**{name: 20 if name == "Kesh" else 1 for name in table.names()})


def test_any_weapon_move_and_target_go_together(fight, club):
    foes = club.character("Bandit", plain(weapons=[arm()])), club.character("Walker", WALKER, kind="object")
    card = Form(hero_against(fight, club, veteran(weapons=[RIFLE, arm()]), *foes))
    moves = card.options("move")
    assert all(any(words in move for move in moves) for words in ("Burst", "Turret", "Disarm"))
    assert not card.options("part")
    assert card.try_all("Attack", "move", "weapon") + card.try_all("Attack", "move", "target") > 60
    assert any("That target holds no weapon" in option for option in card.barred())


def test_a_called_shot_reaches_the_location_that_it_names(fight, club, ogre):
    table = hero_against(
        fight, club, veteran(weapons=[RIFLE | {"mega": True}]), ogre, club.character("Walker", WALKER, "object")
    )
    card = Form(table)
    move = next(value for words, value in card.options("move").items() if "Turret" in words)
    card.press("Attack", move=move, strike="15", damage="1 1 1")
    assert table.fighter("Walker")["health"]["locations"] == {"Turret": 7}
    assert "Kesh hits Walker (Turret) for 3 M.D.: 7 left" in table.page()


def test_a_destroyed_location_is_told_to_all_struck_through_and_offered_no_more(fight, club):
    walker = club.character("Walker", WALKER | {"locations": [{"name": "Turret", "points": 10, "count": 2}]}, "object")
    table = hero_against(fight, club, veteran(weapons=[RIFLE]), walker)
    table.command("damage", "Walker", amount=10, mega=True, part="Turret B")
    page = table.page()
    assert "Walker, Turret B: out of action" in page
    assert re.findall(r'gauge armour (\w+)"><span>([^<]*)', page) == [("unhit", "Turret A"), ("wrecked", "Turret B")]
    assert {re.search("Turret .", words)[0] for words in Form(table).options("move") if "Turret" in words} == {
        "Turret A"
    }


def test_a_burst_is_offered_beside_its_weapon_until_there_are_too_few_shots(fight, club, ogre):
    table = hero_against(fight, club, veteran(weapons=[RIFLE, arm()]), ogre)
    card = Form(table)
    (burst,) = (value for value in card.options("weapon") if "burst" in value)
    card.press("Attack", weapon=burst, strike="1")
    table.answer("pass")
    assert table.read()["prompts"][0]["weapons"][0]["shots_left"] == 1
    assert any("Rifle (Burst)" in words and "That takes 3 shots" in words for words in Form(table).barred())


@pytest.mark.parametrize(("moves", "left"), [(["burst"], 14), (["burst", None], 15)])
def test_the_card_starts_on_a_burst_after_one(fight, club, ogre, moves, left):
    table = hero_against(fight, club, veteran(weapons=[RIFLE | {"ammo": 20}]), ogre)
    for move in moves:
        table.answer("attack", target=table.id("Ogre"), weapon="Rifle", move=move, dice={"strike": [1]})
        table.answer("pass")
    Form(table).press("Attack", strike="1")
    table.answer("pass")
    assert table.read()["prompts"][0]["weapons"][0]["shots_left"] == left


def test_what_cannot_be_paid_for_is_barred_with_the_reason(fight, club, ogre):
    table = hero_against(fight, club, veteran(weapons=[RIFLE]), ogre)
    table.answer("attack", target=table.id("Ogre"), weapon="Rifle", move="burst", dice={"strike": [1]})
    table.answer("pass")
    table.command("adjust", "Kesh", actions_left=1)
    card = Form(table)
    barred = " | ".join(card.barred())
    assert "That takes 3 shots, and Rifle has 1." in barred
    assert "That takes 2 actions, and 1 is left." in barred
    assert "burst" not in [move["key"] for move in table.read()["prompts"][0]["moves"]]
    card.try_all("Attack", "move")


def test_a_pair_of_weapons_needs_two_at_hand(fight, club):
    master = veteran("martial_arts", level=15, weapons=[arm(), arm("Knife", "1d6")])
    table = hero_against(fight, club, master, club.character("Ogre", veteran(max_hp=500, weapons=[arm()])))
    card = Form(table)
    (sword, *_others) = card.options("weapon").values()
    card.press("Attack", weapon=sword, move="paired", second=sword, strike="1", second_strike="1")
    table.take_it().answer("attack", target=table.id("Kesh"), move="disarm", dice={"strike": [19]})
    card = Form(table.take_it())
    assert any("Paired" in option and "on the ground" in option for option in card.barred())
    card.try_all("Attack", "move")


@pytest.mark.parametrize("system", ["megaverse", "universom"])
@pytest.mark.parametrize("button", [0, 1], ids=["big", "small"])
def test_an_empty_gun_is_reloaded_at_the_table(new_club, system, button):
    club = new_club(system)
    gun = {"name": "Pistol", "reach": "gun", "ammo": 1} | (
        {"damage": "1d6"} if system == "megaverse" else {"factor": 1}
    )
    sheet = (plain(max_hp=99) if system == "megaverse" else spacer()) | {
        "weapons": [gun | {"name": "Spare", "ammo": 5}, gun]
    }
    table = Fight(club, club.character("Tansy", sheet, "pc"), club.character("Grum", sheet)).begin(Tansy=9, Grum=1)
    table.answer(
        "attack", target=table.id("Grum"), weapon="Pistol", dice={"strike": [1 if system == "megaverse" else 100]}
    )
    table.answer("pass")
    if table.asked() == [("round", None)]:
        table.begin(Tansy=9, Grum=1)
    card = Form(table)
    big = card.buttons()[0]
    assert big.node["data-key"] == "Enter"
    if button:
        small = next(node for node in card.form.all("button") if "L" in (node["data-key"] or "").split())
        sent = big.data() | {"do": small["value"], "weapon": card.options("weapon").popitem()[1]}
    table.submit(sent if button else big.data())
    assert table.read()["log"][-1]["text"] == "Tansy reloads: Pistol."


def test_the_big_button_casts_on_the_tab_cast_whatever_weapon_is_chosen(fight, club, ogre):
    table = hero_against(fight, club, plain(max_ppe=9, powers=POWERS), ogre)
    card = Form(table)
    assert card.try_all("Cast", "power") == 2
    assert [option.split()[0] for option in card.barred()[:2]] == ["Dread", "Storm"]
    card.press("Cast", cast_damage="4", weapon="fist", strike="20", damage="1")
    assert (table.fighter("Ogre")["health"]["sdc"], table.fighter("Kesh")["health"]["ppe"]) == (6247 - 4, 8)


def test_the_big_button_does_what_is_picked_under_other(fight, club, ogre):
    table = hero_against(fight, club, veteran(weapons=[RIFLE]), ogre, club.character("Walker", WALKER, "object"))
    card = Form(table)
    assert card.try_all("Other", "other") >= 2
    card.press("Other", other=next(value for value in card.options("other") if "pilot" in value))
    assert table.fighter("Kesh")["aboard"] == table.id("Walker")


@pytest.mark.parametrize(
    ("system", "sheet", "odds"),
    [
        ("megaverse", plain(weapons=[arm()]), 0.8),
        ("universom", spacer(), None),
    ],
)
def test_the_odds_on_the_card_are_the_share_of_faces_that_strike(new_club, system, sheet, odds):
    club = new_club(system)
    table = Fight(club, club.character("Tansy", sheet, "pc"), club.character("Grum", sheet)).begin(Tansy=9, Grum=1)
    table.send({"type": "condition", "fighter": table.id("Tansy"), "name": "Dazed", "modifier": -1})
    weapon, sides = table.read()["prompts"][0]["weapons"][0], 20 if odds else 100
    lowest_hit = sides + 1 - round(weapon["odds"] * sides)
    last_hit, first_miss = (lowest_hit, lowest_hit - 1) if odds else (sides + 1 - lowest_hit, sides + 2 - lowest_hit)
    assert odds is None or weapon["odds"] == pytest.approx(odds - 0.05)
    for face, asked in ((last_hit, "defend"), (first_miss, "act")):
        table.answer("attack", target=table.id("Grum"), weapon=weapon["id"], dice={"strike": [face]})
        assert table.asked() == [(asked, "Grum")]
        table.undo()


def test_a_caster_with_nothing_to_pay_is_told_why(fight, club, ogre):
    card = Form(hero_against(fight, club, plain(max_ppe=9, powers=POWERS[-1:]), ogre))
    assert (usable_tabs(card.form), card.barred()) == (
        ["attack", "other"],
        ["Storm P.P.E.: 99 needed, and only 9 left."],
    )


def test_an_attack_needs_a_target_and_none_is_ticked_with_no_foe_left(fight, club, kesh, ogre):
    pack = fight(kesh, {"character": ogre, "count": 2, "group": True}).begin(Kesh=1, **{"Ogre 1": 20})
    assert list(causes(Form(pack).press("Attack", 400, targets=[]))) == ["target"]
    Form(pack).press("Attack", strike="1", **{"blows.1.strike": "1"})
    for name in ("Ogre 1", "Ogre 2"):
        pack.command("surrender", name)
    assert pack.read()["prompts"][0]["proposal"]["type"] == "pass"
    assert list(causes(Form(pack).press("Attack", 400))) == ["target"]
    Form(pack).press("Attack", target=pack.id("Ogre 1"))


def test_a_groups_card_takes_a_face_for_each_blow_and_rolls_the_blanks(fight, kesh, ogre):
    pack = fight(kesh, {"character": ogre, "count": 4, "group": True}).begin(Kesh=1, **{"Ogre 1": 20})
    card = Form(pack)
    first, _second, third, fourth = (name for name in card.button("Attack").data() if name.endswith("strike"))
    assert list(causes(card.press("Attack", 400, **{fourth: "21"}))) == [fourth]
    card.press("Attack", **{first: "20", third: "2"})
    lines = pack.read()["log"][-1]["details"]
    assert ["(typed)" in line for line in lines] == [True, False, True, False]


def test_the_tools_take_a_change_or_none_and_leave_the_rest_alone(duel):
    tools, before = Form(duel, "tools-adjust", "Kesh"), duel.read()
    tools.press("Change")
    assert duel.read() == before
    duel.answer("pass")
    tools.press("Change", side="others", key="0" * 32)
    kesh = duel.fighter("Kesh")
    assert (kesh["side"], kesh["actions_left"]) == ("others", kesh["actions"] - 1)


def test_the_tools_offer_only_the_seats_that_are_free(fight, club, kesh, ogre):
    table = fight(kesh, ogre, club.character("Walker", WALKER | {"seats": 2}, kind="object"))
    Form(table, "tools-place", "Ogre").press("Take the controls of Walker")
    for name, count in (("Ogre", 2), ("Kesh", 1)):
        tools = Form(table, "tools-place", name)
        assert sum(tools.try_all(shown(button.node)) for button in tools.buttons()) == count
    assert "That machine already has a pilot." in tools.barred()[0]


@pytest.mark.parametrize("skill", ["Pilot Robots", "Truck"])
def test_a_machine_s_tools_propose_one_who_can_pilot(fight, club, ogre, skill):
    driver = club.character("Ilsa", plain() | {"skills": [{"name": skill, "base": 50}]})
    table = fight(driver, ogre, club.character("Walker", WALKER, kind="object"))
    assert list(Form(table, "tools-seat", "Walker").options("fighter")) == ["Ilsa", "Ogre"]


def test_a_burst_s_damage_is_on_the_sheet_and_on_the_card(fight, club, ogre):
    gunner = club.character("Ilsa", plain() | {"weapons": [RIFLE | {"burst_damage": "1d4x10", "mega": True}]})
    table = fight(gunner, ogre).begin(Ilsa=20, Ogre=1)
    assert "burst of 3: 1d4x10 M.D." in club.gm.browser.get(f"/characters/{gunner.id}/").text
    assert "Rifle (Burst)</b><small>1d4x10 M.D." in table.page()


def test_a_machine_s_own_tools_seat_its_crew(fight, club, kesh, ogre):
    table = fight(kesh, ogre, club.character("Walker", WALKER | {"seats": 2}, kind="object"))
    Form(table, "tools-seat", "Walker").press("Takes the controls", fighter=table.id("Ogre"))
    tools = Form(table, "tools-seat", "Walker")
    assert ([shown(button.node) for button in tools.buttons()], list(tools.options("fighter"))) == (
        ["Boards"],
        ["Kesh"],
    )
    assert table.fighter("Ogre")["pilots"]
    Form(table, "tools-crew-", "Walker").press("Leave the machine")
    assert table.fighter("Ogre")["aboard"] is None


def test_a_wound_by_hand_to_a_machine_is_mega_damage_unless_it_is_unticked(fight, club, kesh):
    table = fight(kesh, club.character("Walker", WALKER, kind="object")).begin()
    whole = table.fighter("Walker")["health"]["mdc"]
    Form(table, "tools-wound", "Walker").press("Damage", amount="30")
    Form(table, "tools-wound", "Walker").press("Damage", amount="30", mega=[])
    assert table.fighter("Walker")["health"]["mdc"] == whole - 30
    assert "(not M.D.), to no effect" in table.read()["log"][-1]["text"]


def test_a_foe_is_not_offered_hiding_in_the_middle_of_its_attack(duel):
    duel.answer("pass")
    duel.attack("Kesh", damage=[1], weapon="Club")
    assert "in the middle of its attack" in Form(duel, "tools-single", "Ogre").barred()[0]


def test_a_fight_is_neither_started_nor_reopened_while_a_fighter_is_in_another(fight, duel, kesh):
    draft = fight(kesh, draft=True, name="The mill")
    assert "Kesh is still fighting in “The ford”." in Form(draft, "start").form.text
    assert not Form(draft, "start").buttons()
    duel.command("end")
    Form(draft, "start").press("Start")
    assert "Kesh is still fighting in “The mill”." in Form(duel, "undo").barred()[0]


def pick_at_random(control, rng):
    if tabs := usable_tabs(control.form):
        choose_tab(control.form, rng.choice([tabs[0], *tabs]))
    for node in control.fields:
        if node.tag == "select" and (options := options_of(node)):
            chosen = rng.choice(options)
            for option in node.all("option"):
                option.set("selected", option is chosen)
        elif node["type"] == "checkbox" and rng.random() < 0.3:
            node.set("checked", "checked" not in node)
    for name in sorted({node["name"] for node in control.fields if node["type"] == "radio"} - {"tab"}):
        radios = [node for node in control.fields if node["name"] == name]
        chosen = rng.choice(radios)
        for node in radios:
            node.set("checked", node is chosen)


@pytest.mark.parametrize("seed", range(2))
def test_nothing_is_refused_in_a_random_fight_of_masters_and_machines(fight, club, monkeypatch, seed):
    rng = Random(seed)
    monkeypatch.setattr("combat.sitting.Random", lambda: rng)
    pack = {"character": club.character("Monk", MASTER), "count": 2, "group": True}
    lurker = {"character": club.character("Imp", plain(max_hp=50)), "hidden": True}
    table = fight(club.character("Kesh", MASTER, "pc"), pack, lurker, club.character("Walker", WALKER, "object"))
    for _ in range(STEPS):
        by_hand = rng.random() < 0.2
        path = f"fighters/{rng.choice(table.read()['fighters'])['id']}/" if by_hand else ""
        controls = [
            control
            for control in opened(table, path).controls()
            if control.url.endswith("/command/")
            and control.node["value"] not in ("end", "remove")
            and not any("required" in node for node in control.fields)
        ]
        control = rng.choices(controls, [8 if "big" in (each.node["class"] or "") else 1 for each in controls])[0]
        pick_at_random(control, rng)
        keep_an_aim(control.form)
        table.submit(control.data())
