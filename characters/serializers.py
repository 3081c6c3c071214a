from typing import Any
from uuid import UUID

from rest_framework import serializers

from campaigns.models import Seat
from campaigns.words import say
from characters.models import Character, Kind
from rules import lasting
from rules.views import Choice


class CharacterSerializer(serializers.ModelSerializer[Character]):
    sheet = serializers.SerializerMethodField()
    derived = serializers.SerializerMethodField()
    health = serializers.SerializerMethodField()
    orders = serializers.SerializerMethodField()
    warnings = serializers.SerializerMethodField()
    effects = serializers.SerializerMethodField(help_text="Each has a `name`, `rounds_left` and `armour_left`.")
    usual_pilot = serializers.SerializerMethodField()

    class Meta:
        model = Character
        fields = (
            "id",
            "name",
            "kind",
            "owner",
            "is_shared",
            "is_retired",
            "portrait",
            "sheet",
            "derived",
            "health",
            "orders",
            "warnings",
            "effects",
            "usual_pilot",
        )
        read_only_fields = fields

    def get_sheet(self, character: Character) -> dict[str, Any]:
        return character.campaign.rulebook.publish(character.sheet)

    def get_derived(self, character: Character) -> dict[str, Any]:
        return character.profile.derived(character.spent)

    def get_health(self, character: Character) -> dict[str, Any]:
        return character.profile.health(character.spent)

    def get_orders(self, character: Character) -> dict[str, Any]:
        return character.standing_orders.dump()

    def get_effects(self, character: Character) -> list[dict[str, Any]]:
        return [
            {"name": each.effect.name, "rounds_left": each.rounds_left, "armour_left": each.armour_left}
            for each in lasting.borne(character.spent)
        ]

    def get_usual_pilot(self, character: Character) -> UUID | None:
        if not character.usual_pilot:
            return None
        pilots = character.campaign.characters.present().filter(local_id=character.usual_pilot)
        return pilots.values_list("id", flat=True).first()

    def get_warnings(self, character: Character) -> list[str]:
        return [say(warning) for warning in character.profile.warnings()]


class OwnerField(serializers.PrimaryKeyRelatedField[Seat]):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, pk_field=serializers.UUIDField(), help_text="A seat. GM only.", **options)

    def get_queryset(self) -> Any:
        return Seat.objects.filter(campaign_id=self.context["seat"].campaign_id)


class PilotField(serializers.PrimaryKeyRelatedField[Character]):
    def __init__(self) -> None:
        about = "Of a machine: the character who starts each fight at its controls."
        super().__init__(required=False, allow_null=True, pk_field=serializers.UUIDField(), help_text=about)

    def get_queryset(self) -> Any:
        return Character.objects.visible_to(self.context["seat"])


class NewCharacterSerializer(serializers.Serializer[None]):
    name = serializers.CharField(max_length=80)
    kind = serializers.ChoiceField(Kind.choices)
    sheet = serializers.DictField(help_text="Its shape depends on the campaign's game.")
    from_paper = serializers.BooleanField(
        default=False, help_text="The sheet gives totals as they stand, and may give skills' present percentages."
    )
    owner = OwnerField()
    usual_pilot = PilotField()
    key = serializers.UUIDField(required=False)


class RosterFilterSerializer(serializers.Serializer[None]):
    q = serializers.CharField(required=False, allow_blank=True, help_text="A part of the name.")
    kind = serializers.ChoiceField(Kind.choices, required=False)
    owner = serializers.UUIDField(required=False, help_text="A seat.")
    show = serializers.ChoiceField(
        ["active", "shared", "retired", "deleted"], required=False, help_text="By default, all but the deleted."
    )


class RandomCharacterSerializer(serializers.Serializer[None]):
    name = serializers.CharField(max_length=80, required=False, help_text="The caller's own by default.")
    kind = serializers.ChoiceField([Kind.PC.value, Kind.NPC.value], default=Kind.PC.value)
    key = serializers.UUIDField(required=False)


class CharacterChangesSerializer(serializers.Serializer[None]):
    name = serializers.CharField(max_length=80, required=False)
    sheet = serializers.DictField(required=False, help_text="Maps merge key by key, and a list is replaced whole.")
    orders = serializers.DictField(required=False)
    is_shared = serializers.BooleanField(required=False, help_text="Whether players can read an NPC. GM only.")
    is_retired = serializers.BooleanField(required=False, help_text="Out of the party and of new fights.")
    owner = OwnerField(allow_null=True)
    usual_pilot = PilotField()


class CheckSerializer(serializers.Serializer[None]):
    skill = serializers.CharField(required=False, help_text="A skill's name.")
    save = serializers.CharField(required=False, help_text="A save's key.")  # type: ignore[assignment]
    modifier = serializers.IntegerField(required=False)
    target = serializers.IntegerField(required=False, help_text="In place of a save's usual target.")
    dice = serializers.DictField(required=False, help_text='The face of a real die, as in {"check": [45]}.')
    key = serializers.UUIDField(required=False)


class OutcomeSerializer(serializers.Serializer[Any]):
    success = serializers.BooleanField(source="outcome.success")
    target = serializers.IntegerField(source="outcome.target")
    total = serializers.IntegerField(source="outcome.roll.total")
    faces = serializers.ListField(source="outcome.roll.faces", child=serializers.IntegerField())
    typed = serializers.BooleanField(source="outcome.roll.typed")
    text = serializers.CharField(source="told.text")


class RulingSerializer(serializers.Serializer[Any]):
    ruling = serializers.CharField(source="key", help_text="The key of a ruling that is on offer.")
    text = serializers.SerializerMethodField()

    def get_text(self, choice: Choice) -> str:
        return say(choice.label)
