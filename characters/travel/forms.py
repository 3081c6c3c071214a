from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign, Seat
from characters.travel.services import destinations


class TravelForm(forms.Form):
    destination = forms.ModelChoiceField(Campaign.objects.none(), label=_("Destination"), empty_label=None)

    def __init__(self, data: Any, *, seat: Seat) -> None:
        super().__init__(data)
        self.destinations = destinations(seat)
        self.fields["destination"].queryset = self.destinations  # type: ignore[attr-defined]
