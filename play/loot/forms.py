from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.fields import KeyField, NumberField
from rules.sheet import MOST_IN_A_STACK, MOST_MONEY


class HandForm(forms.Form):
    key = KeyField()
    source = forms.CharField(max_length=40, widget=forms.HiddenInput)
    to = forms.CharField(max_length=40)
    shelf = forms.CharField(max_length=40)
    lot = forms.CharField(max_length=200)
    had = NumberField(min_value=1)
    count = NumberField(required=False, min_value=1)


class StockForm(forms.Form):
    key = KeyField()
    name = forms.CharField(
        label=_("Item"),
        required=False,
        max_length=80,
        widget=forms.TextInput(attrs={"list": "catalogue", "autocomplete": "off"}),
    )
    count = NumberField(label=_("How many"), required=False, min_value=1, max_value=MOST_IN_A_STACK)
    kg = forms.FloatField(label=_("Kilograms each"), required=False, min_value=0, max_value=1_000_000, localize=True)
    money = NumberField(label=_("Money"), required=False, min_value=1, max_value=MOST_MONEY)
