from rest_framework import serializers

from characters.travel.models import Journey
from characters.travel.services import additions


class JourneySerializer(serializers.ModelSerializer[Journey]):
    name = serializers.CharField(source="character.name")
    origin = serializers.CharField(source="character.campaign.name")
    asked_by = serializers.CharField()
    adds = serializers.SerializerMethodField(help_text="The entries that the destination's library would gain.")

    class Meta:
        model = Journey
        fields = ("id", "character", "name", "origin", "destination", "asked_by", "adds", "created")

    def get_adds(self, journey: Journey) -> list[str]:
        return additions(journey)


class NewJourneySerializer(serializers.Serializer[None]):
    destination = serializers.UUIDField(help_text="A campaign of the same game, in which the caller plays.")
