from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.fields import FacesField, KeyField, NumberField
from campaigns.models import Campaign
from campaigns.words import say
from characters.models import Character
from characters.upkeep.services import LONGEST_REST
from rules.upkeep import MOST_POINTS, Tending

LAST_ACTION = "tending"


class TendForm(forms.Form):
    """The sheet's health control. Its fields sit inside the rolling form, so each names the form that it belongs to."""

    action = forms.ChoiceField(label=_("What happens"))
    part = forms.ChoiceField(label=_("Body part"), required=False)
    amount = NumberField(label=_("Points"), required=False, min_value=1, max_value=MOST_POINTS)
    bare = forms.BooleanField(label=_("Past any armour"), required=False)
    mega = forms.BooleanField(label=_("M.D."), required=False)
    key = KeyField()

    def __init__(self, data: QueryDict | None, character: Character, action: str = "") -> None:
        super().__init__(data, auto_id="tend-%s", initial={"action": action})
        profile = character.profile
        actions = [("wound", gettext("Take damage")), ("heal", gettext("Repair") if profile.seats else gettext("Heal"))]
        refills = {
            "armour": gettext("Repair: %(store)s"),
            "pool": gettext("Refill: %(store)s"),
            "ammo": gettext("Reload: %(store)s"),
        }
        for store in profile.stores(character.spent):
            label = {"store": say(store.label)}
            if store.kind != "armour":
                actions.append((f"spend {store.key}", gettext("Spend: %(store)s") % label))
            actions.append((f"refill {store.key}", refills[store.kind] % label))
        self.fields["action"] = forms.ChoiceField(label=self.fields["action"].label, choices=actions)
        if len(profile.parts) > 1 or (profile.seats and profile.parts):
            whole = gettext("Main body") if profile.seats else gettext("Any part")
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
    days = NumberField(label=_("Days"), initial=1, min_value=1, max_value=LONGEST_REST)
    care = forms.BooleanField(label=_("With medical care"), required=False)
    key = KeyField(required=False)


class PartyRestForm(RestForm):
    characters = forms.ModelMultipleChoiceField(
        Character.objects.none(), error_messages={"required": _("Tick at least one character.")}
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data)
        self.party = campaign.characters.party()
        field = self.fields["characters"]
        assert isinstance(field, forms.ModelMultipleChoiceField)
        field.queryset = self.party

    def rows(self) -> list[tuple[Character, bool]]:
        """Each character, and whether it is ticked."""
        ticked = self["characters"].value() or []
        return [(character, not self.is_bound or str(character.id) in ticked) for character in self.party]


def last_action(request: HttpRequest, character: Character) -> str:
    """What the reader last did with this sheet's health control, which stays set so that a second healing heals."""
    return str(request.session.get(LAST_ACTION, {}).get(str(character.id), ""))


def sheet_forms(character: Character, action: str = "") -> dict[str, Any]:
    return {
        "tend_form": TendForm(None, character, action),
        "wake_form": WakeForm(None, character),
        "rest_form": RestForm(),
    }
