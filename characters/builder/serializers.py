from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaigns.words import say
from characters.builder.forms import KINDS
from characters.builder.models import Draft
from characters.builder.services import lacking
from characters.models import Kind
from rules.steps import RolledStep
from rules.tally import Tally


class StepSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    title = serializers.CharField()
    help = serializers.CharField()
    fills = serializers.ListField(child=serializers.CharField(), help_text="Fields of the sheet.")
    has_dice = serializers.BooleanField()


class DraftSerializer(serializers.ModelSerializer[Draft]):
    sheet = serializers.DictField(source="published", read_only=True)
    derived = serializers.SerializerMethodField()
    steps = serializers.SerializerMethodField()
    lacks = serializers.SerializerMethodField()
    unspent = serializers.SerializerMethodField()

    class Meta:
        model = Draft
        fields = ("id", "name", "kind", "step", "steps", "sheet", "derived", "lacks", "unspent", "rolls", "character")
        read_only_fields = fields

    def get_derived(self, draft: Draft) -> dict[str, Any]:
        return draft.profile.derived(Tally())

    @extend_schema_field(StepSerializer(many=True))
    def get_steps(self, draft: Draft) -> list[dict[str, Any]]:
        return [
            {
                "key": step.key,
                "title": say(step.title),
                "help": say(step.help),
                "fills": step.fields,
                "has_dice": isinstance(step, RolledStep),
            }
            for step in draft.steps
        ]

    def get_lacks(self, draft: Draft) -> list[str]:
        return [say(lack) for lack in lacking(draft)]

    def get_unspent(self, draft: Draft) -> list[str]:
        return [say(note) for step in draft.steps for note in step.unspent(draft.profile)]


class NewDraftSerializer(serializers.Serializer[None]):
    kind = serializers.ChoiceField(KINDS, default=Kind.PC.value)


class DraftChangesSerializer(serializers.Serializer[None]):
    name = serializers.CharField(max_length=80, required=False, allow_blank=True)
    sheet = serializers.DictField(required=False, help_text="Maps merge key by key, and a list is replaced whole.")
    step = serializers.CharField(max_length=40, required=False)


class DraftRollSerializer(serializers.Serializer[None]):
    step = serializers.CharField(max_length=40, help_text="The key of a step that has dice.")
    key = serializers.UUIDField(required=False)


class DraftFinishSerializer(serializers.Serializer[None]):
    name = serializers.CharField(max_length=80, required=False, help_text="The draft's own by default.")
