import pytest

from rules.errors import Refusal
from tests.rules.crew import ATTRIBUTES, BOOK, PISTOL, crew, rulebook
from tests.rules.table import Fight, npc, pc

HEAD, CHEST, ABDOMEN, LEFT_ARM, FOOT = 5, 20, 40, 60, 100


def duel(book=BOOK, ada=None, **rook):
    return Fight(book, pc("Ada", ada or crew()), npc("Rook", crew(**rook))).begin(Ada=9, Rook=1)


def swing(fight, strike=1, weapon="Sword", location=CHEST, damage=4):
    return fight.attack("Rook", weapon=weapon, strike=strike, location=location, damage=damage)


def part(fight, key):
    found = fight.health("Rook")["parts"][key]
    return found["points"], found["state"]


def lost(fight):
    return sum(found["max_points"] - found["points"] for found in fight.health("Rook")["parts"].values())


def successes(fight, name, skill):
    return fight.cast[name][0].derived(fight.tallies[name])["skills"][skill]["successes"]


def hits(fight, strike, **how):
    return swing(fight, strike, **how).asked == [("defend", "Rook")]


def test_order_is_reflexes_and_a_d10_and_a_tie_goes_to_the_higher_reflexes():
    quick = crew(attributes=ATTRIBUTES | {"reflexes": 15})
    fight = Fight(BOOK, pc("Ada", crew()), pc("Bo", crew()), npc("Rook", quick)).begin(Ada=5, Bo=5, Rook=3)
    assert (fight.log()[0], fight["Ada"].initiative) == ("Phase 1", 18)
    assert fight.wait_out_the_round() == ["Rook", "Ada", "Bo"]


def test_an_attack_hits_below_the_skill_of_its_weapon():
    assert [hits(duel(), face) for face in (54, 55)] == [True, False]
    assert [hits(duel(), face, weapon="fist") for face in (36, 37)] == [True, False]


@pytest.mark.parametrize(("how", "half"), [("parry", 27), ("dodge", 18)])
def test_a_defence_succeeds_below_half_the_skill(how, half):
    assert [lost(swing(duel()).defend(how, face)) for face in (half - 1, half)] == [0, 10]


def test_a_parry_needs_a_melee_weapon_and_stops_no_shot():
    assert swing(duel()).options == ["parry", "dodge", "none"]
    assert swing(duel(), weapon="Pistol").options == swing(duel(weapons=[PISTOL])).options == ["dodge", "none"]


def test_one_defence_a_phase_which_taking_a_hit_does_not_use():
    fight = swing(duel(rulebook(actions=3)), damage=1).take_it().wait()
    swing(fight).parry(1).wait()
    assert not hits(fight, 1)
    assert lost(fight) == 6 + 10
    fight.wait().begin(Ada=9, Rook=1)
    assert hits(fight, 1)


@pytest.mark.parametrize(
    ("face", "key", "left"),
    [(CHEST, "chest", (13, "ok")), (FOOT, "left_foot", (2, "ok")), (HEAD, "head", (-6, "coma"))],
)
def test_a_sword_with_a_six_by_coefficient_and_protection(face, key, left):
    assert part(swing(duel(protection={"chest": 3}), location=face, damage=6).take_it(), key) == left


def test_a_blow_below_zero_or_below_the_protection_heals_nothing():
    feather = crew(weapons=[{"name": "Feather", "factor": 1}])
    fight = duel(ada=feather).gm("damage", "Rook", amount=5, part="chest")
    assert lost(swing(fight, weapon="Feather", damage=1).take_it()) == 5
    assert lost(swing(duel(protection={"chest": 30})).take_it()) == 0


def test_successes_count_for_the_open_skills_that_made_them():
    fight = swing(duel()).parry(1)
    assert (successes(fight, "Ada", "Blades"), successes(fight, "Rook", "Blades")) == (1, 1)
    assert successes(swing(duel(), strike=99), "Ada", "Blades") == 0
    assert successes(swing(duel()).dodge(1), "Rook", "Brawling") == 0
    assert successes(swing(duel(training={"Brawling": 5})).dodge(1), "Rook", "Brawling") == 1


def test_the_tenth_success_is_announced():
    fight = duel()
    fight.tallies["Ada"].add("successes:blades", 9)
    assert "Ada: Blades grows to 56%" in swing(fight).log(for_gm=False)


@pytest.mark.parametrize(("amount", "status"), [(12, "stunned"), (18, "coma")])
def test_the_stunned_and_the_comatose_neither_defend_nor_act(amount, status):
    fight = swing(duel().gm("damage", "Rook", amount=amount, part="head"))
    assert (fight["Rook"].status, lost(fight), fight.asked) == (status, amount + 10, [("round", None)])


def test_the_dead_cannot_be_attacked():
    with pytest.raises(Refusal, match="cannot be attacked"):
        swing(duel().gm("damage", "Rook", amount=24, part="head"))


@pytest.mark.parametrize(("leading", "chance"), [("right", 27), ("left", 55)])
def test_the_leading_hand_out_of_use_halves_an_attack(leading, chance):
    def maimed():
        return duel(ada=crew(leading=leading)).gm("damage", "Ada", amount=6, part="right_hand")

    assert [hits(maimed(), face) for face in (chance - 1, chance)] == [True, False]


def test_the_leading_arm_out_of_use_halves_a_parry_again():
    def parried(face):
        return lost(swing(duel().gm("damage", "Rook", amount=12, part="right_arm")).parry(face)) == 12

    assert [parried(12), parried(13)] == [True, False]


def test_with_both_sides_out_no_weapon_is_held():
    fight = duel()
    for name in ("Ada", "Rook"):
        fight.gm("damage", name, amount=12, part="left_arm").gm("damage", name, amount=6, part="right_hand")
    with pytest.raises(Refusal, match="no hand left"):
        swing(fight)
    assert fight.proposal["type"] == "attack"
    assert fight.attack(strike=1).options == ["dodge", "none"]


def test_a_foot_out_of_use_stops_a_dodge():
    assert swing(duel().gm("damage", "Rook", amount=6, part="left_foot")).options == ["parry", "none"]


def test_the_log_tells_of_a_maimed_limb():
    assert (
        "Rook, Left arm: Disabled"
        in swing(duel().gm("damage", "Rook", amount=5, part="left_arm"), location=LEFT_ARM).take_it().log()
    )


def test_a_secret_attack_on_an_npc_shows_players_no_die():
    fight = duel().attack("Rook", weapon="Sword", strike=1, location=CHEST, damage=7, secret=True).take_it()
    assert "1d8" in repr([entry.dump(for_gm=True) for entry in fight.entries])
    assert "1d8" not in repr([entry.dump(for_gm=False) for entry in fight.entries])


def test_a_library_with_another_damage_roll_and_body():
    book = rulebook(
        damage_roll="2d6", body=[{"part": "abdomen", "first": 1, "last": 100, "share": 2, "coefficient": 1.1}]
    )
    assert part(swing(duel(book), location=ABDOMEN, damage=[6, 6]).take_it(), "abdomen") == (46 - 20, "ok")


def test_there_are_no_openings():
    with pytest.raises(Refusal, match="no openings"):
        Fight(BOOK, pc("Ada", crew()), npc("Rook", crew())).begin({"Ada": "ranged"})


@pytest.mark.parametrize("command", ["pick_up", "board", "decline"])
def test_a_command_of_the_other_game_is_refused_by_name(command):
    with pytest.raises(Refusal, match=f"Universom has no command called “{command}”"):
        duel().answer(command)
