"""The forms that set a fight up and bring fighters in."""

from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.fields import KeyField, NumberField
from campaigns.models import Campaign
from campaigns.words import say
from characters.checks import is_dead
from characters.engagements import engagements
from characters.models import Character, Kind
from combat import muster, offers
from rules.errors import Refusal
from rules.fight import commands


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
    crewed = forms.BooleanField(required=False)

    def command(self) -> dict[str, Any]:
        typed = {name: self.cleaned_data[name] for name in ("text", "count", "hidden", "crewed")}
        return {"type": "add", "side": self.cleaned_data["side"] or muster.FOES, "group": typed["count"] > 1} | typed


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=80)


class SuitTicks(forms.CheckboxSelectMultiple):
    """Each follows the tick of its usual pilot."""

    pilots: dict[str, Character] = {}

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        if pilot := self.pilots.get(value.instance.usual_pilot):
            option["attrs"]["data-follows"] = pilot.id
        return option


class NewFightForm(NameForm, offers.LineForm):
    line_field = "foes"

    party = forms.ModelMultipleChoiceField(
        Character.objects.none(), label=_("The party"), required=False, widget=forms.CheckboxSelectMultiple
    )
    suits = forms.ModelMultipleChoiceField(
        Character.objects.none(), label=_("Their machines"), required=False, widget=SuitTicks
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
        ticked = {hero.local_id: hero for hero in free if not is_dead(hero)}
        objects = campaign.characters.active().filter(kind=Kind.OBJECT).exclude(local_id__in=self.engaged)
        suits = objects.filter(Q(owner__isnull=False) | Q(usual_pilot__in=party.values("local_id")))
        worn = (suit for suit in suits if suit.usual_pilot in ticked and suit.profile.status(suit.spent) == "ok")
        super().__init__(
            data, initial={"party": list(ticked.values()), "suits": list({s.usual_pilot: s for s in worn}.values())}
        )
        self.fields["party"].queryset, self.fields["suits"].queryset = party, suits  # type: ignore[attr-defined]
        self.fields["suits"].widget.pilots = ticked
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
        heroes = [*self.cleaned_data["party"], *self.cleaned_data["suits"]]
        party = [{"character": str(hero.id), "side": muster.PARTY} for hero in heroes]
        return [*party, *self.cleaned_data["foes"]]
