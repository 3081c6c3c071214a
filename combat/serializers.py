"""The API's bodies. Commands are described by the rules' own models, which also check them."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import PolymorphicProxySerializer
from pydantic import create_model
from rest_framework import serializers

from campaigns.api.campaigns import LogEntrySerializer
from combat.models import Encounter, Status
from rules.fight import commands

PACES = ["full", "quick"]
ANY_COMMAND = PolymorphicProxySerializer(
    "Command",
    serializers=[
        create_model(f"{model.__name__}Command", __base__=model, __doc__=model.__doc__, key=(UUID, ...))  # type: ignore[misc]
        for model in commands.MODELS
    ],
    resource_type_field_name=None,
)


class KeySerializer(serializers.Serializer[Any]):
    key = serializers.UUIDField()


class NameSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=80)


class CopySerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=80, required=False)


class LineSerializer(KeySerializer):
    line = serializers.CharField(max_length=300, help_text="As it is typed at the table: `4 wolves, troll: club`.")
    make_up = serializers.BooleanField(default=False, help_text="A name that the campaign lacks is an average thug.")
    side = serializers.CharField(max_length=80, required=False)
    alias = serializers.CharField(max_length=75, required=False)
    hidden = serializers.BooleanField(default=False)
    apart = serializers.BooleanField(default=False, help_text="Copies act alone, not as a group.")
    itself = serializers.BooleanField(default=False, help_text="A single NPC fights in person, and keeps its wounds.")


class NewEncounterSerializer(NameSerializer):
    line = serializers.CharField(max_length=300, required=False, help_text="More fighters, as typed at the table.")
    make_up = serializers.BooleanField(default=False, help_text="A name that the campaign lacks is an average thug.")
    fighters = serializers.ListField(
        child=serializers.DictField(),
        default=list,
        help_text="Each has the fields of an `add` command, such as `character`, `side` and `count`.",
    )
    pace = serializers.ChoiceField(PACES, default="full")
    draft = serializers.BooleanField(default=False)


class EncounterSummarySerializer(serializers.ModelSerializer[Encounter]):
    class Meta:
        model = Encounter
        fields = ["id", "name", "status", "created"]


class FighterSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    character = serializers.UUIDField(allow_null=True, help_text="Null unless the caller may read its sheet.")
    name = serializers.CharField()
    kind = serializers.CharField()
    side = serializers.CharField()
    group = serializers.CharField(allow_null=True)
    aboard = serializers.CharField(allow_null=True)
    pilots = serializers.BooleanField()
    locations = serializers.DictField(help_text="Where a called shot can hit a machine.")
    hidden = serializers.BooleanField()
    alias = serializers.CharField(allow_null=True)
    known_as = serializers.CharField(allow_null=True, help_text="For a GM: what players call it, if not its name.")
    out = serializers.ChoiceField(["fled", "surrendered"], allow_null=True)
    initiative = serializers.IntegerField(allow_null=True)
    tie = serializers.CharField(allow_null=True, help_text="Why the fighter before it goes first.")
    opening = serializers.ChoiceField(["surprise", "ranged"], allow_null=True)
    ready = serializers.DictField(allow_null=True)
    orders = serializers.DictField(allow_null=True, help_text="Of an NPC, only a GM gets the standing orders.")
    actions = serializers.IntegerField()
    actions_left = serializers.IntegerField()
    health = serializers.DictField(help_text="Of an NPC, players get only `status` and `word`.")
    conditions = serializers.ListField(child=serializers.DictField())
    score = serializers.DictField(
        allow_null=True, help_text="Blows, hits, and damage dealt and taken, once it has ended."
    )


class PromptSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    kind = serializers.ChoiceField(["round", "act", "defend", "impact"])
    fighter = serializers.CharField(allow_null=True)
    text = serializers.CharField()
    options = serializers.ListField(child=serializers.CharField())
    choices = serializers.ListField(child=serializers.DictField(), help_text="Each option with its cost and odds.")
    moves = serializers.ListField(child=serializers.DictField(), help_text="What an `attack` may name as its `move`.")
    powers = serializers.ListField(child=serializers.DictField(), help_text="What the fighter could `cast`.")
    machines = serializers.ListField(child=serializers.CharField(), help_text="Those that the fighter could `board`.")
    weapons = serializers.ListField(child=serializers.DictField())
    proposal = serializers.DictField(allow_null=True, help_text="A legal command that lacks only its `key`.")


class EncounterSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField()
    version = serializers.IntegerField()
    status = serializers.ChoiceField(Status.choices)
    pace = serializers.ChoiceField(PACES)
    round = serializers.IntegerField()
    lap = serializers.IntegerField(help_text="The pass within the round, or 0 between rounds.")
    turn = serializers.CharField(allow_null=True)
    queue = serializers.ListField(child=serializers.CharField(), help_text="The turns left in this round.")
    decided = serializers.BooleanField(help_text="One side alone is left. Only a GM is told.")
    award = serializers.DictField(
        allow_null=True,
        help_text="For a GM, once it has ended: the `xp` that it seems worth to each of the `characters`.",
    )
    scene = serializers.CharField(help_text="An award that pays for this fight names it.")
    is_awarded = serializers.BooleanField(help_text="Such an award has been made. Only a GM is told.")
    fighters = FighterSerializer(many=True)
    prompts = PromptSerializer(many=True)
    log = LogEntrySerializer(many=True)


class SearchSerializer(serializers.Serializer[None]):
    fighter = serializers.CharField(max_length=40, required=False, help_text="Every fallen foe by default.")
