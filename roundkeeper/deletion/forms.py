from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User


class CampaignDeletionForm(forms.Form):
    name = forms.CharField(
        label=_("Type the campaign’s name to confirm"), widget=forms.TextInput(attrs={"autocomplete": "off"})
    )


class AccountDeletionForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"), strip=False, widget=forms.PasswordInput(attrs={"autocomplete": "current-password"})
    )

    def __init__(self, *args: Any, user: User, **options: Any) -> None:
        super().__init__(*args, **options)
        if user.is_guest:
            del self.fields["password"]
