from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.fields import KeyField
from characters.models import Kind

KINDS = [(kind.value, kind.label) for kind in (Kind.PC, Kind.NPC)]


class StartForm(forms.Form):
    kind = forms.ChoiceField(choices=KINDS)


class RollForm(forms.Form):
    step = forms.CharField(max_length=40)
    key = KeyField()


class PickForm(forms.Form):
    """The button that was pressed holds the changes to the sheet."""

    pick = forms.JSONField(required=False, widget=forms.HiddenInput)


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=80, required=False)
