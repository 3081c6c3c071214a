"""The forms drawn from a model, tried on a model of a game that does not exist."""

import json
from typing import Annotated, Literal

import pytest
from django.utils import translation
from pydantic import Field

from campaigns.schema_forms import SchemaForm
from rules import library
from rules.errors import Refusal
from rules.games import GAMES
from rules.library import Item
from rules.schema import Label, Model, Options, Prose, Ref
from rules.text import msg
from tests.filling import Filling

LABEL = Label(msg("Name"))


class Tool(Item):
    weight: Annotated[float, Field(ge=0), LABEL] = 1.0
    secret: int = 0


class Home(Model):
    world: Annotated[str, LABEL, Ref("crafts")]
    years: Annotated[int, LABEL] = 1


class Shelf(library.Library):
    crafts: list[Item]
    tools: list[Tool]


class Pilot(Model):
    luck: Annotated[int | None, LABEL] = None
    brave: Annotated[bool, LABEL] = True
    story: Annotated[Prose, LABEL] = ""
    steps: Annotated[list[int], LABEL] = []
    home: Annotated[Home | None, LABEL] = None
    tools: Annotated[list[Tool], LABEL] = []
    training: Annotated[dict[str, Annotated[int, Field(multiple_of=5)]], LABEL, Ref("crafts")] = {}
    padding: Annotated[dict[Literal["head", "chest"], int], LABEL, Options({"head": msg("Name")})] = {}


SHELF = Shelf.read(
    {
        "crafts": [{"name": name} for name in ("Survie", "Électronique", "Escalade", "Droit")],
        "tools": [{"name": "Rope", "weight": 2.5}],
    }
)
PILOT = Pilot.read(
    {
        "luck": 3,
        "story": "Born.\nFlew.",
        "home": {"world": "Droit"},
        "tools": [{"id": "a", "name": "Saw", "secret": 7}, {"id": "b", "name": "Awl", "weight": 0.5}],
        "training": {"Droit": 10, "Survie": 5},
    }
).dump()


def opened(**options):
    return SchemaForm(Pilot, values=PILOT, library=SHELF, **options)


@pytest.fixture
def filling():
    return Filling(str(opened()))


def sent(filling):
    form = SchemaForm(Pilot, filling.data, library=SHELF)
    assert form.is_valid(), form.errors
    return form


def test_a_form_sent_back_untouched_changes_nothing(filling):
    assert sent(filling).changes() == {}


@pytest.mark.parametrize("game", GAMES.values())
def test_so_it_is_for_each_games_switches_and_whole_library(game):
    shelf = game.library_model.load(game.starter())
    for model in (game.switches_model.load({}), shelf.with_names(shelf)):
        filling = Filling(str(SchemaForm(type(model), values=model.dump(), library=shelf)))
        form = SchemaForm(type(model), filling.data, library=shelf)
        assert form.is_valid(), form.errors
        assert form.changes() == {}


@pytest.mark.parametrize(("typed", "luck"), [("0", 0), ("", None), ("+10", 10), ("−10", -10)])
def test_zero_differs_from_blank(filling, typed, luck):
    assert sent(filling.type({"luck": typed})).changes() == {"luck": luck}


def test_a_box_can_be_unticked_and_numbers_listed(filling):
    assert sent(filling.type({"brave": "", "steps": "1, 3 6"})).changes() == {"brave": False, "steps": [1, 3, 6]}


def test_a_row_keeps_its_unseen_fields_and_takes_a_decimal_comma(filling):
    tools = sent(filling.type({"tools.0.weight": "1,5"})).changes()["tools"]
    assert tools == [{"id": "a", "name": "Saw", "weight": 1.5, "secret": 7}, PILOT["tools"][1]]


def test_a_french_reader_sees_a_decimal_comma():
    with translation.override("fr"):
        assert Filling(str(opened())).data["tools.1.weight"] == "0,5"


def test_rows_are_added_and_removed_and_an_empty_one_is_dropped(filling):
    filling.remove_row("tools", 0).add_row("tools", name="", weight="1.0").add_row("tools", name="Axe")
    assert sent(filling).changes()["tools"] == [PILOT["tools"][1], {"name": "Axe"}]


def test_what_others_did_to_a_list_meanwhile_stays(filling):
    meanwhile = PILOT | {"tools": [{"id": "c", "name": "Net"}, PILOT["tools"][1] | {"name": "Bradawl"}]}
    tools = sent(filling.type({"tools.1.weight": "2"})).changes(meanwhile)["tools"]
    assert [(tool["name"], tool.get("weight")) for tool in tools] == [("Net", None), ("Bradawl", 2)]


def test_maps_change_key_by_key(filling):
    filling.type({"padding.chest": "3"}).remove_row("training", 1).add_row("training", key="Escalade", value="20")
    form = sent(filling)
    assert form.changes() == {"training": {"Survie": 0, "Escalade": 20}, "padding": {"chest": 3}}
    assert form.result()["training"] == {"Droit": 10, "Escalade": 20}


def test_an_optional_part_goes_when_what_it_needs_is_blanked(filling):
    assert sent(filling.type({"home.world": ""})).changes() == {"home": None}


def test_a_refusal_finds_its_field_after_rows_have_moved(filling):
    form = sent(filling.remove_row("tools", 0).add_row("tools", weight="3").type({"training.0.value": "7"}))
    with pytest.raises(Refusal) as refused:
        Pilot.read(form.result())
    form.refuse(refused.value)
    assert form.errors == {"tools.new2.name": ["This is needed."], "training.0.value": ["“7” does not fit here."]}


def test_the_library_is_offered_in_dictionary_order_and_fills_a_row():
    form = opened()
    assert [name for _, name in form.fields["home.world"].choices[1:]] == [
        "Droit",
        "Électronique",
        "Escalade",
        "Survie",
    ]
    [(name, fill)] = form.root.nodes["tools"].offers
    assert (name, json.loads(fill)) == ("Rope", {"name": "Rope", "weight": "2.5"})


def test_a_form_can_show_only_some_fields():
    assert list(opened(only=["luck"]).fields) == ["luck"]


def test_a_form_whose_starting_values_were_damaged_is_refused(filling):
    form = SchemaForm(Pilot, filling.type({"opened-with": "nonsense"}).data, library=SHELF)
    assert "out of date" in form.non_field_errors()[0]
