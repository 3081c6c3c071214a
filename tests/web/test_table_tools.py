"""The GM's tools, a player's card between turns, and the end of a fight."""

import html
import re

import pytest

from tests.sheets import arm, plain, spacer
from tests.web.fights import Fight, causes
from tests.web.markup import unwrapped


def press(table, name, do, form, /, status=200, **typed):
    """Send a form of a fighter's tools, with the hidden fields that the window gives it."""
    window = unwrapped(table.page(path=f"fighters/{table.id(name)}/"))
    inside = re.search(rf'<form[^>]* id="tools-{form}".*?</form>', window, re.DOTALL)[0]
    assert f'name="do" value="{do}"' in inside
    assert all(f'name="{field}"' in inside for field in typed)
    fields = {}
    for field, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', inside):
        fields.setdefault(field, []).append(value)
    return table.submit(fields | typed | {"do": do}, status=status)


@pytest.fixture(params=[("megaverse", plain()), ("universom", spacer())], ids=["megaverse", "universom"])
def table(request, new_club):
    system, sheet = request.param
    club = new_club(system)
    player = club.join("player")
    wolves = {"character": club.character("Wolf", sheet), "count": 2, "group": True}
    table = Fight(club, club.character("Mara", sheet, kind="pc", by=player), wolves).begin(Mara=9, **{"Wolf 1": 1})
    table.player, table.part = player, {"part": "chest"} if system == "universom" else {}
    return table


def test_the_gm_wounds_and_heals(table):
    unhurt = table.fighter("Mara")["health"]
    assert list(causes(press(table, "Mara", "damage", "wound", 400, amount="lots", **table.part))) == ["amount"]
    press(table, "Mara", "damage", "wound", amount="6", **table.part)
    assert table.fighter("Mara")["health"] != unhurt
    press(table, "Mara", "heal", "wound", amount="6", **table.part)
    assert table.fighter("Mara")["health"] == unhurt


def test_the_gm_puts_on_a_condition_and_lifts_it(table):
    press(table, "Mara", "condition", "condition", name="Netted", rounds="2", modifier="−2", bleed="1", skips="on")
    assert [(c["name"], c["until"]) for c in table.fighter("Mara")["conditions"]] == [("Netted", 3)]
    assert table.asked() == [("act", "Wolf 1")]
    press(table, "Mara", "condition", "lift-1")
    assert table.fighter("Mara")["conditions"] == []


def test_the_gm_changes_actions_side_and_false_name(table):
    press(table, "Wolf 2", "adjust", "adjust", actions_left="0", side="others", alias="Dog")
    dog = table.fighter("Dog 2", table.player)
    assert (dog["actions_left"], dog["side"]) == (0, "others")
    press(table, "Wolf 2", "adjust", "adjust", alias="")
    assert "Wolf 2" in table.names(table.player)


def test_the_gm_moves_a_group_up_and_down(table):
    press(table, "Wolf 2", "reorder", "up")
    assert table.names() == ["Wolf 1", "Wolf 2", "Mara"]
    press(table, "Wolf 1", "reorder", "down")
    assert (table.names(), table.asked()) == (["Mara", "Wolf 1", "Wolf 2"], [("act", "Mara")])


def test_the_gm_splits_hides_routs_and_removes_a_foe(table):
    for do, field, value in [
        ("ungroup", "group", None),
        ("hide", "hidden", True),
        ("reveal", "hidden", False),
        ("flee", "out", "fled"),
        ("rejoin", "out", None),
        ("surrender", "out", "surrendered"),
    ]:
        press(table, "Wolf 2", do, "single")
        assert table.fighter("Wolf 2")[field] == value
    assert "One side is left standing" in press(table, "Wolf 1", "remove", "single")


def test_standing_orders_go_to_a_whole_group_and_nonsense_is_refused(table, gm):
    path = f"fighters/{table.id('Wolf 1')}/orders/"
    table.submit({"defend": "none"}, path=path)
    table.submit({"defend": "panic"}, status=400, path=path)
    assert gm.get(f"characters/{table.fighter('Wolf 2')['character']}/")["orders"]["defend"] == "none"


def test_a_shared_screen_has_nothing_to_press(table):
    screen = table.page(path="screen/")
    assert "Mara’s turn" in screen
    assert "hx-post" not in screen


def test_an_old_fight_is_read_back_in_order_without_what_was_undone(table):
    table.answer("pass", note="Bars the door")
    table.answer("pass", note="Sniffs")
    table.undo()
    table.answer("pass", note="Howls")
    assert "The fight is over" in table.submit({"do": "end"})
    told = re.findall("Bars the door|Sniffs|Howls|The fight is over", table.page(table.player, "log/"))
    assert list(dict.fromkeys(told)) == ["Bars the door", "Howls", "The fight is over"]


def test_orders_from_the_card_answer_the_next_blow(fight, kesh, ogre, player):
    duel = fight(kesh, ogre, pace="quick").begin(Kesh=3, Ogre=18)
    card = duel.submit({"defend": "none", "impact": "never"}, player, path=f"fighters/{duel.id('Kesh')}/orders/")
    assert '<option value="none" selected>' in card
    duel.attack("Kesh", damage=[7], weapon="Club")
    assert (duel.asked(), duel.fighter("Kesh")["health"]["hp"]) == ([("act", "Kesh")], 12)


def test_five_players_type_their_initiative_on_pages_drawn_at_the_same_time(fight, club):
    players = {f"Hero{face}": club.join(f"player{face}") for face in range(1, 6)}
    sheet = plain(weapons=[arm("Bow", reach="bow")])
    table = fight(*(club.character(name, sheet, kind="pc", by=player) for name, player in players.items()))
    prompt = table.prompt()
    for face, (name, player) in enumerate(players.items(), start=1):
        form = {"do": "ready", "fighter": table.id(name), "initiative": face, "opening": "ranged" * (face == 1)}
        assert "noted" in table.submit(form, player)
    table.submit({"do": "begin_round", "prompt": prompt})
    assert {f["name"]: f["initiative"] for f in table.read()["fighters"]} == {f"Hero{n}": n for n in range(1, 6)}
    assert table.asked() == [("act", "Hero1")]


def test_the_summary_counts_the_blows_and_fills_in_the_award(fight, club, gm, kesh, player):
    club.character("Absent", kind="pc", by=player)
    duel = fight(kesh, club.character("Bandit", plain(weapons=[arm()]))).begin(Kesh=18, Bandit=3)
    duel.attack("Bandit").take_it().wound("Bandit", 100)
    summary = duel.submit({"do": "end"})
    assert "<td>1/1</td><td>6</td><td>0</td>" in unwrapped(summary)
    assert duel.read()["award"] == {"xp": 100, "characters": [str(kesh.id)]}
    form = gm.browser.get(html.unescape(re.search(r'href="([^"]+)"[^>]*>Award 100 XP', summary)[1])).context["form"]
    assert (form["xp"].value(), form["reason"].value(), form.ticked) == ("100", "The ford", {kesh.id})
    assert duel.read(player)["award"] is None


def test_no_award_is_offered_when_no_hero_lived(duel):
    duel.wound("Kesh", 500)
    assert "XP each" not in duel.submit({"do": "end"})
