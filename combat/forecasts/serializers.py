from typing import Any

from rest_framework import serializers

from combat.forecasts.models import HIGHEST_SEED, MOST_RUNS, RUNS_FOR_EACH_COUNT, USUAL_RUNS


class RunsSerializer(serializers.Serializer[Any]):
    runs = serializers.IntegerField(min_value=1, max_value=MOST_RUNS, default=USUAL_RUNS)
    seed = serializers.IntegerField(min_value=0, max_value=HIGHEST_SEED, required=False)


class NewForecastSerializer(RunsSerializer):
    margin = serializers.FloatField(
        min_value=0.005,
        max_value=0.5,
        required=False,
        help_text="Stop before `runs`, once `wins` and `any_down` are this sure either way. The pages use 0.03.",
    )


class NewBalanceSerializer(RunsSerializer):
    foe = serializers.CharField(max_length=300, help_text="A name from the roster or the library, or a thug's line.")
    make_up = serializers.BooleanField(default=False, help_text="A name that the campaign lacks is an average thug.")
    risk = serializers.FloatField(min_value=0.01, max_value=0.99, help_text="That at least one hero falls.")
    runs = serializers.IntegerField(
        min_value=1, max_value=USUAL_RUNS, default=RUNS_FOR_EACH_COUNT, help_text="For each count that is tried."
    )


class HeroRiskSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    name = serializers.CharField()
    down = serializers.FloatField()
    dead = serializers.FloatField()


class CountTriedSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    risk = serializers.FloatField()


class BalanceSerializer(serializers.Serializer[Any]):
    foe = serializers.CharField()
    risk = serializers.FloatField(help_text="The one that was asked for.")
    trying = serializers.IntegerField(allow_null=True)
    tried = CountTriedSerializer(many=True)
    count = serializers.IntegerField(allow_null=True, help_text="The answer, once the search is done.")
    found_risk = serializers.FloatField(allow_null=True, help_text="The risk with that many.")


class ForecastSerializer(serializers.Serializer[Any]):
    """Shares are of 1. The odds come with the first runs, and a search has a `balance` in their place."""

    id = serializers.UUIDField()
    encounter = serializers.UUIDField()
    status = serializers.CharField(help_text="`queued`, `running`, `done`, `cancelled` or `failed`.")
    runs = serializers.IntegerField()
    played = serializers.IntegerField()
    seed = serializers.IntegerField()
    is_stale = serializers.BooleanField(help_text="The fight has changed since.")
    wins = serializers.DictField(child=serializers.FloatField(), required=False, help_text="By side.")
    margins = serializers.DictField(child=serializers.FloatField(), required=False, help_text="Of `wins`, either way.")
    draws = serializers.FloatField(required=False)
    heroes = HeroRiskSerializer(many=True, required=False)
    any_down = serializers.FloatField(required=False, help_text="The fights in which a hero falls.")
    rounds = serializers.DictField(child=serializers.FloatField(), required=False, help_text="By length.")
    likely_rounds = serializers.IntegerField(required=False)
    balance = BalanceSerializer(required=False)
    untouchable = serializers.ListField(child=serializers.CharField(), help_text="Those whom nobody can hurt.")
    tactics = serializers.ListField(child=serializers.CharField())
    left_out = serializers.ListField(child=serializers.CharField())
