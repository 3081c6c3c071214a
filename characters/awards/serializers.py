from typing import Any

from rest_framework import serializers

from characters.awards.models import Award, Grant
from characters.awards.services import MOST_GRANTS, MOST_XP, require_few_enough


class ShareSerializer(serializers.Serializer[None]):
    character = serializers.UUIDField()
    xp = serializers.IntegerField(min_value=1, max_value=MOST_XP)


class NewAwardSerializer(serializers.Serializer[None]):
    key = serializers.UUIDField(help_text="Made by the client. The same key again pays nothing more.")
    reason = serializers.CharField(max_length=200)
    grants = serializers.ListField(child=ShareSerializer(), allow_empty=False, help_text=f"At most {MOST_GRANTS}.")

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data.get("grants"), list):
            require_few_enough(len(data["grants"]))
        return super().to_internal_value(data)


class AwardSerializer(serializers.ModelSerializer[Award]):
    done = serializers.IntegerField(read_only=True, help_text="Grants paid or, in a reversal, no longer paid.")

    class Meta:
        model = Award
        fields = ("id", "reason", "status", "done", "total", "levelled", "created")
        read_only_fields = fields


class GrantSerializer(serializers.ModelSerializer[Grant]):
    name = serializers.CharField(source="character.name", read_only=True)

    class Meta:
        model = Grant
        fields = ("character", "name", "xp", "level_before", "level")
        read_only_fields = fields
