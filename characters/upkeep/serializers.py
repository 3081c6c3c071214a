from typing import Any

from rest_framework import serializers

from campaigns.words import say
from characters.upkeep.services import LONGEST_REST, MOST_HOURS
from rules.upkeep import ACTIONS, MOST_POINTS
from rules.views import Gauge


class TendingSerializer(serializers.Serializer[None]):
    action = serializers.ChoiceField(ACTIONS)
    amount = serializers.IntegerField(
        min_value=1, max_value=MOST_POINTS, required=False, help_text="With none, `refill` fills to the top."
    )
    target = serializers.CharField(
        max_length=200, required=False, help_text="A store's key, a power's id or name, or an effect's name."
    )
    on = serializers.UUIDField(required=False, help_text="The character on whom to `use` a power.")
    part = serializers.CharField(max_length=200, required=False, help_text="The body part to wound or heal.")
    mega = serializers.BooleanField(default=False, help_text="The wound is mega-damage.")
    bare = serializers.BooleanField(default=False, help_text="The wound goes past any armour.")
    kinds = serializers.ListField(
        child=serializers.CharField(max_length=80),
        max_length=20,
        required=False,
        help_text="With none, a wound is not resisted.",
    )
    key = serializers.UUIDField(required=False)


class StoreSerializer(serializers.Serializer[Any]):
    target = serializers.CharField(source="key")
    text = serializers.SerializerMethodField()
    kind = serializers.CharField(help_text="`armour`, `pool`, `ammo` or `gear`.")
    left = serializers.IntegerField()
    full = serializers.IntegerField()

    def get_text(self, store: Gauge) -> str:
        return say(store.label)


class ModifierSwitchSerializer(serializers.Serializer[None]):
    name = serializers.CharField(max_length=200)
    on = serializers.BooleanField()


class WakeSerializer(serializers.Serializer[None]):
    care = serializers.CharField(max_length=200, help_text="A key of the library's `waking`, such as `doctor`.")
    dice = serializers.ListField(
        child=serializers.IntegerField(), max_length=10, required=False, help_text="The faces of three real d100."
    )
    key = serializers.UUIDField(required=False)


class RestSerializer(serializers.Serializer[None]):
    days = serializers.IntegerField(min_value=1, max_value=LONGEST_REST, required=False)
    hours = serializers.IntegerField(min_value=1, max_value=MOST_HOURS, required=False, help_text="In place of `days`.")
    meditate = serializers.BooleanField(default=False, help_text="Hours of it give back more P.P.E. and I.S.P.")
    care = serializers.BooleanField(default=False, help_text="With medical care.")
    key = serializers.UUIDField(required=False)


class PartyRestSerializer(RestSerializer):
    characters = serializers.ListField(
        child=serializers.UUIDField(),
        min_length=1,
        max_length=500,
        required=False,
        help_text="Player characters. All of them by default.",
    )
