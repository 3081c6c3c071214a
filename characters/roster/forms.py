from typing import Any
from uuid import UUID

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.models import Seat
from characters.models import Kind


class FilterForm(forms.Form):
    q = forms.CharField(
        label=_("Search by name"),
        required=False,
        widget=forms.SearchInput(attrs={"placeholder": _("A part of the name")}),
    )
    kind = forms.ChoiceField(label=_("Kind"), required=False, choices=[("", _("Every kind")), *Kind.choices])
    owner = forms.TypedChoiceField(label=_("Played by"), required=False, coerce=UUID, empty_value=None)
    show = forms.ChoiceField(
        label=_("Show"),
        required=False,
        choices=[
            ("", _("In play")),
            ("shared", _("Shared with the players")),
            ("retired", _("In retirement")),
            ("deleted", _("Deleted characters")),
        ],
    )

    def __init__(self, data: QueryDict, seat: Seat) -> None:
        super().__init__(data)
        others = [(str(other.id), str(other)) for other in seat.campaign.seats.playing() if other != seat]
        owner: Any = self.fields["owner"]
        owner.choices = [("", _("Anybody")), (str(seat.id), _("Me")), *others]

    def filters(self) -> dict[str, Any]:
        """One that makes no sense, as in a link to somebody who has left, is left out."""
        self.full_clean()
        return self.cleaned_data | {"show": self.cleaned_data.get("show") or "active"}


class StandingForm(forms.Form):
    """The button that was pressed gives one of these."""

    owner = forms.ModelChoiceField(Seat.objects.all(), required=False)
    is_shared = forms.NullBooleanField()
    is_retired = forms.NullBooleanField()
