from collections.abc import Collection
from typing import Any

from django import forms
from django.db.models import Case, When
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.fields import FacesField, KeyField, NumberField
from campaigns.models import Campaign, Seat
from campaigns.words import say
from characters.engagements import engagements
from characters.models import Character, Kind
from characters.upkeep.services import LONGEST_REST, MOST_HOURS, targets_for
from rules import clips, lasting
from rules.text import Message, named
from rules.upkeep import MOST_POINTS, Tending

LAST_ACTION = "tending"
TARGETS_SHOWN = 100


class TendForm(forms.Form):
    """The sheet's health control. Its fields sit inside the rolling form, so each names the form that it belongs to."""

    action = forms.ChoiceField(label=_("What happens"))
    part = forms.ChoiceField(label=_("Body part"), required=False)
    amount = NumberField(label=_("Points"), required=False, min_value=1, max_value=MOST_POINTS)
    bare = forms.BooleanField(label=_("Past any armour"), required=False)
    mega = forms.BooleanField(label=_("M.D."), required=False)
    key = KeyField()

    def __init__(self, data: QueryDict | None, character: Character, action: str = "") -> None:
        super().__init__(data, auto_id="tend-%s", initial={"action": action, "mega": character.profile.is_mega})
        profile = character.profile
        actions = [("wound", gettext("Take damage"))]
        if profile.status(character.spent) != "dead":
            actions.append(("heal", gettext("Repair") if profile.seats else gettext("Heal")))
        refills = {
            "armour": gettext("Repair: %(store)s"),
            "pool": gettext("Refill: %(store)s"),
            "gear": gettext("Restock: %(store)s"),
            "ammo": gettext("Reload: %(store)s"),
        }
        needy = (arm for arm in profile.arms if arm.reload_with)
        clipless = {
            arm.ammo_key for arm in needy if not clips.stack(profile.sheet, character.spent, arm.reload_with or "")
        }
        for store in profile.stores(character.spent):
            label = {"store": say(store.label)}
            if store.kind != "armour":
                actions.append((f"spend {store.key}", gettext("Spend: %(store)s") % label))
            if store.key not in clipless:
                actions.append((f"refill {store.key}", refills[store.kind] % label))
        for borne in lasting.borne(character.spent):
            label = {"effect": say(named(borne.effect.name))}
            actions.append((f"dismiss {borne.effect.name}", gettext("Dismiss: %(effect)s") % label))
        self.fields["action"] = forms.ChoiceField(label=self.fields["action"].label, choices=actions)
        if len(profile.parts) > 1 or (profile.has_main_body and profile.parts):
            whole = gettext("Main body") if profile.has_main_body else gettext("Any part")
            parts = [("", whole), *((key, say(name)) for key, name in profile.parts.items())]
            self.fields["part"] = forms.ChoiceField(label=self.fields["part"].label, choices=parts, required=False)
        else:
            del self.fields["part"]
        if not profile.has_mega_damage:
            del self.fields["mega"]
        for field in self.fields.values():
            field.widget.attrs["form"] = "tend"

    def tending(self) -> Tending:
        given = {name: value for name, value in self.cleaned_data.items() if name != "key"}
        given["action"], _space, given["target"] = given["action"].partition(" ")
        return Tending(**given)


class PowerForm(forms.Form):
    power = forms.CharField(max_length=200)
    on = forms.UUIDField(required=False)
    key = KeyField()


class SwitchForm(forms.Form):
    """The button that was pressed names the modifier to switch `on`, or `off`."""

    on = forms.CharField(required=False, max_length=200)
    off = forms.CharField(required=False, max_length=200)


class WakeForm(forms.Form):
    care = forms.CharField(label=_("Who gives the care?"))
    dice = FacesField(
        label=_("I rolled"), help_text=_("Three d100, such as 12 80 45. Leave it blank to have them rolled.")
    )
    key = KeyField()

    def __init__(self, data: QueryDict | None, character: Character) -> None:
        super().__init__(data, auto_id="wake-%s")
        cares = [(care.key, say(care.label)) for care in character.profile.cares]
        self.fields["care"].widget = forms.Select(choices=cares)
        self.fields["dice"].widget.attrs.pop("class")


class RestForm(forms.Form):
    """Hours, if any are typed, take the place of the days."""

    days = NumberField(label=_("Days"), initial=1, required=False, min_value=1, max_value=LONGEST_REST)
    care = forms.BooleanField(label=_("With medical care"), required=False)
    hours = NumberField(
        label=_("Or only some hours"),
        help_text=_("They give back P.P.E. and I.S.P., but mend no wound."),
        required=False,
        min_value=1,
        max_value=MOST_HOURS,
    )
    meditate = forms.BooleanField(label=_("In meditation"), required=False)
    key = KeyField(required=False)

    def clean(self) -> dict[str, Any]:
        return self.cleaned_data | ({"days": None} if self.cleaned_data.get("hours") else {})


class PartyRestForm(RestForm):
    characters = forms.ModelMultipleChoiceField(
        Character.objects.none(), error_messages={"required": _("Tick at least one character.")}
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data)
        self.party, self.engaged = campaign.characters.party(), engagements(campaign)
        field = self.fields["characters"]
        assert isinstance(field, forms.ModelMultipleChoiceField)
        field.queryset = self.party

    def rows(self) -> list[tuple[Character, bool]]:
        """Each character, and whether it is ticked."""
        ticked = self["characters"].value() or []
        return [(character, not self.is_bound or str(character.id) in ticked) for character in self.free]

    @property
    def free(self) -> list[Character]:
        return [character for character in self.party if character.local_id not in self.engaged]

    @property
    def excuses(self) -> list[Message]:
        return [self.engaged[hero.local_id].excuse(hero.name) for hero in self.party if hero.local_id in self.engaged]


def last_action(request: HttpRequest, character: Character) -> str:
    """What the reader last did with this sheet's health control, which stays set so that a second healing heals."""
    return str(request.session.get(LAST_ACTION, {}).get(str(character.id), ""))


def power_targets(seat: Seat, engaged: Collection[str]) -> list[Character]:
    """The living who are in no fight, the party first."""
    free = targets_for(seat).roster().exclude(local_id__in=engaged)
    found = list(free.order_by(Case(When(kind=Kind.PC, then=0), default=1), "sort_name")[:TARGETS_SHOWN])
    return [target for target in found if target.profile.status(target.spent) != "dead"]


def sheet_forms(character: Character, action: str = "") -> dict[str, Any]:
    return {
        "tend_form": TendForm(None, character, action),
        "wake_form": WakeForm(None, character),
        "rest_form": RestForm(),
    }
