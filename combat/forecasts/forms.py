from typing import Any, Self

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.fields import KeyField, NumberField
from combat import muster, offers
from combat.forecasts.models import MOST_RUNS, USUAL_MARGIN, USUAL_RUNS
from rules.rulebook import Rulebook


class ForecastForm(forms.Form):
    runs = NumberField(label=_("Fights to play"), min_value=1, max_value=MOST_RUNS, initial=USUAL_RUNS)
    plays_all = forms.BooleanField(label=_("Play them all, even once the margin is within 3 points"), required=False)

    def clean(self) -> dict[str, Any]:
        plays_all = self.cleaned_data.pop("plays_all", False)
        return self.cleaned_data | {"margin": None if plays_all else USUAL_MARGIN}


class BalanceForm(offers.LineForm):
    line_field = "foe"

    foe = forms.CharField(
        label=_("Foe to add"),
        max_length=300,
        widget=forms.TextInput(attrs={"list": "foes", "autocomplete": "off"}),
    )
    risk = NumberField(label=_("Risk that a hero falls, out of 100"), min_value=1, max_value=99, initial=25)

    def with_hint(self, book: Rulebook) -> Self:
        self.fields["foe"].help_text = offers.hint(book, next(iter(muster.example_names(book)), ""))
        return self

    def clean_risk(self) -> float:
        return float(self.cleaned_data["risk"] / 100)


class AddFoesForm(forms.Form):
    key = KeyField()
