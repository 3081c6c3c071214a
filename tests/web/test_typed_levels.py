"""A level that is typed on the sheet's form."""

from django.urls import reverse

from tests.filling import Filling


def edit(club, character, **typed):
    path = reverse("character-edit", args=[character.id])
    form = Filling(club.gm.browser.get(path).text).type({f"sheet-{name}": value for name, value in typed.items()})
    assert form.send(club.gm.browser, path).status_code == 302
    return club.read(character)


def test_each_level_typed_on_the_form_brings_or_takes_its_hit_die(club, kesh):
    raised = edit(club, kesh, level=4)
    dice = raised["sheet"]["hit_dice"]
    assert (list(dice), raised["health"]["hp"]) == (["2", "3", "4"], 15 + sum(dice.values()))
    assert edit(club, kesh, level=2)["health"]["max_hp"] == 15 + dice["2"]
    assert club.gm.patch(f"characters/{kesh.id}/", {"sheet": {"level": 4}})["health"] == raised["health"]


def test_hp_typed_with_the_level_stand(club, kesh):
    assert edit(club, kesh, level=4, max_hp=16)["health"]["max_hp"] == 16


def test_a_typed_level_wakes_nobody(club, kesh):
    club.gm.post(f"characters/{kesh.id}/upkeep/", {"action": "wound", "amount": 19}, status=200)
    health = edit(club, kesh, level=2)["health"]
    assert (health["hp"] > 0, health["status"]) == (True, "coma")
