"""Turns what was typed at the table into commands."""

import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.fields import FacesField, KeyField, NumberField, faces_field
from campaigns.models import Campaign
from campaigns.words import say
from characters.checks import is_dead
from characters.engagements import engagements
from characters.models import Character
from combat import muster, offers
from rules.errors import Refusal
from rules.fight import commands

TEXTS = (
    "machine",
    "move",
    "second",
    "prompt",
    "entry",
    "fighter",
    "target",
    "weapon",
    "with",
    "note",
    "name",
    "part",
    "side",
    "pace",
)
NUMBERS = ("shots", "save", "modifier", "amount", "rounds", "actions_left", "bleed")
TICKS = ("pilot", "secret", "mega", "skips")
DICE_OF = {
    "attack": ("strike", "damage", "location", "pull", "stun", "second_strike", "second_damage"),
    "defend": ("defence",),
    "break_free": ("defence",),
}
POWER_DICE = ("save", "damage", "healing")
LATER_BLOW = re.compile(r"blows\.(\d\d?)\.(strike|damage|location|pull|stun)")


def _as_meant(posted: QueryDict) -> QueryDict:
    data = posted.copy()
    for name in ("weapon", "move", "power", "do"):
        data[name], _mark, brought = data.get(name, "").partition("?")
        for field, values in QueryDict(brought).lists():
            data.setlist(field, values)
    for name in posted:
        if posted[name] == posted.get(f"initial-{name}"):
            data.pop(name, None)
    return data


class CommandForm(forms.Form):
    """One form reads every command. A button's value is its `type`, or `type:with`.

    A choice can bring along the fields that it depends on, as in `burst?weapon=rifle`, and these win over the form's
    own. A field that still equals its `initial-` twin counts as not sent.
    """

    key = KeyField()
    do = forms.RegexField(r"^[a-z_]+(:\w+)?$")

    def __init__(self, data: QueryDict, action_sides: int) -> None:
        self.posted = data = _as_meant(data)
        super().__init__(data)
        self.fields |= {name: forms.CharField(required=False) for name in (*TEXTS, "alias", "opening", "power")}
        self.fields |= {name: NumberField(required=False) for name in NUMBERS}
        self.fields |= {name: forms.BooleanField(required=False) for name in TICKS}
        self.fields |= {
            name: faces_field(action_sides) for name in ("strike", "defence", "impact", "pull", "second_strike")
        }
        self.fields |= {
            "damage": FacesField(),
            "second_damage": FacesField(),
            "stun": FacesField(),
            "location": faces_field(100),
        }
        self.fields |= {
            name: NumberField(required=False) for name in data if re.fullmatch(r"initiative(\.\w+)?|saves\.\w+", name)
        }
        self.fields |= {name: self.fields[found[2]] for name in data if (found := LATER_BLOW.fullmatch(name))}
        self.fields |= {f"cast_{purpose}": FacesField() for purpose in POWER_DICE}

    def command(self) -> dict[str, Any]:
        typed = {name: value for name, value in self.cleaned_data.items() if value not in ("", None)}
        kind, _colon, how = typed["do"].partition(":")
        model = commands.BY_TYPE.get(kind, commands.Command)
        known = {field.alias or name for name, field in model.model_fields.items()}
        purposes = DICE_OF.get(kind, ("impact",) if kind == "impact" else ())
        found = {name: typed[name] for name in (*TEXTS, *NUMBERS, *TICKS) if name in typed} | {
            "with": how,
            "damage": typed.get("bleed", 0),
            "dice": {purpose: typed[purpose] for purpose in purposes if purpose in typed},
            "fighters": self.posted.getlist("fighters"),
            "initiative": typed.get("initiative") if kind == "ready" else self._by_fighter("initiative", typed),
            "saves": self._by_fighter("saves", typed),
            "opening": typed.get("opening"),
            "openings": {who: what or None for who, what in self._by_fighter("opening", self.posted.dict()).items()},
        }
        aims = self.posted.getlist("targets") or self.posted.getlist("target")[-1:]
        if "targets" in self.posted or "also" in self.posted:
            found |= {"target": None, "targets": aims + self.posted.getlist("also")}
        if kind == "attack" and "empty" in self.posted:
            return {"type": "reload", "prompt": typed.get("prompt"), "weapon": self.posted["empty"]}
        if kind == "attack" and any(map(LATER_BLOW.fullmatch, self.posted)):
            found["blows"] = self._blows(found.pop("dice"), typed)
        if found.get("second") == found.get("weapon"):
            found.pop("second", None)
        if kind == "board":
            role, _underscore, machine = how.partition("_")
            found |= {"machine": machine or None, "pilot": role == "pilot"}
        if kind == "cast":
            unticked = aims if "harms" in self.posted else None
            found["power"], found["targets"] = typed.get("power"), self.posted.getlist("cast_on") or unticked
            found["dice"] = {use: typed[f"cast_{use}"] for use in POWER_DICE if f"cast_{use}" in typed}
        if "alias" in self.posted:
            found["alias"] = typed.get("alias", "")
        return {"type": kind} | {name: value for name, value in found.items() if name in known}

    @property
    def changes_nothing(self) -> bool:
        return self.command().keys() == {"type", "fighter"} and self.cleaned_data["do"] == "adjust"

    @staticmethod
    def _blows(first: dict[str, Any], typed: dict[str, Any]) -> list[dict[str, Any]]:
        """A group's first blow has the plain fields, and each later one its own."""
        blows = {0: first}
        for found in filter(None, map(LATER_BLOW.fullmatch, typed)):
            blows.setdefault(int(found[1]), {})[found[2]] = typed[found[0]]
        return [blows.get(number, {}) for number in range(max(blows) + 1)]

    @staticmethod
    def _by_fighter(prefix: str, values: dict[str, Any]) -> dict[str, Any]:
        return {name.partition(".")[2]: value for name, value in values.items() if name.startswith(f"{prefix}.")}


class AddForm(offers.LineForm):
    key = KeyField()
    line = forms.CharField(max_length=300)
    side = forms.CharField(max_length=80, required=False)
    alias = forms.CharField(max_length=75, required=False)
    apart = forms.BooleanField(required=False)
    hidden = forms.BooleanField(required=False)
    itself = forms.BooleanField(required=False)

    def add_error(self, field: str | None, error: Any) -> None:
        """Who is added, and how many, both come from the line."""
        super().add_error(field or "line", error)


class PasteForm(forms.Form):
    key = KeyField()
    text = forms.CharField(max_length=50_000)
    count = NumberField(min_value=1)
    side = forms.CharField(max_length=80, required=False)
    hidden = forms.BooleanField(required=False)

    def command(self) -> dict[str, Any]:
        typed = {name: self.cleaned_data[name] for name in ("text", "count", "hidden")}
        return {"type": "add", "side": self.cleaned_data["side"] or muster.FOES, "group": typed["count"] > 1} | typed


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=80)


class NewFightForm(NameForm, offers.LineForm):
    line_field = "foes"

    party = forms.ModelMultipleChoiceField(
        Character.objects.none(), label=_("The party"), required=False, widget=forms.CheckboxSelectMultiple
    )
    foes = forms.CharField(
        label=_("Foes"),
        max_length=300,
        required=False,
        widget=forms.TextInput(attrs={"list": "foes", "autocomplete": "off"}),
    )
    pace = forms.ChoiceField(
        label=_("Pace"),
        initial="quick",
        widget=forms.RadioSelect,
        choices=[
            ("quick", _("Quick: standing orders answer the routine defences")),
            ("full", _("Full: every choice is asked")),
        ],
    )

    def __init__(self, campaign: Campaign, data: QueryDict | None = None) -> None:
        party = campaign.characters.party()
        self.campaign, self.engaged = campaign, engagements(campaign)
        free = party.exclude(local_id__in=self.engaged)[: commands.MOST_FIGHTERS]
        super().__init__(data, initial={"party": [hero for hero in free if not is_dead(hero)]})
        self.fields["party"].queryset = party  # type: ignore[attr-defined]
        if busy := list(party.filter(local_id__in=self.engaged).values_list("name", flat=True)):
            hint = _("Still in another fight: %(names)s. With any of them ticked, this one is kept as a draft.")
            self.fields["party"].help_text = hint % {"names": ", ".join(busy)}
        self.fields["foes"].help_text = offers.hint(campaign.rulebook, muster.example(campaign.rulebook))

    @property
    def is_draft(self) -> bool:
        """The offer's button does what the one pressed before it would have done."""
        heroes = self.cleaned_data.get("party", ()) if self.is_bound else ()
        must_wait = any(hero.local_id in self.engaged for hero in heroes)
        return must_wait or "draft" in self.data or ("make_up" in self.data and "was_draft" in self.data)

    def clean_foes(self) -> list[dict[str, Any]]:
        try:
            return muster.entrants(self.campaign, self.cleaned_data["foes"], make_up=self.is_offer_taken)
        except Refusal as refusal:
            raise forms.ValidationError(offers.cause_of(refusal)) from None

    def show(self, refusal: Refusal) -> None:
        """A thug or a number of fighters can only have come from the line of foes."""
        self.add_error("foes" if refusal.fields.keys() & {"thug", "foe", "count"} else None, say(refusal.message))

    def fighters(self) -> list[dict[str, Any]]:
        party = [{"character": str(hero.id), "side": muster.PARTY} for hero in self.cleaned_data["party"]]
        return [*party, *self.cleaned_data["foes"]]
