from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.models import Units, User

LONGEST_NAME = 80


class NameForm(forms.Form):
    name = forms.CharField(label=_("Your name"), max_length=LONGEST_NAME, help_text=_("What the table calls you."))


class ProfileForm(NameForm):
    language = forms.ChoiceField(
        label=_("Language"), required=False, choices=[("", _("The same as my browser")), *settings.LANGUAGES]
    )
    units = forms.ChoiceField(label=_("Weights and speeds"), required=False, choices=Units.choices)
    email = forms.EmailField(
        label=_("E-mail address"),
        required=False,
        max_length=254,
        help_text=_("Optional. It is only used to reset a forgotten password, where the server can send mail."),
    )


class LoginForm(AuthenticationForm):
    """Wrong passwords are counted, for the name and for the visitor's address."""

    request: HttpRequest

    def clean(self) -> dict[str, Any]:
        name, address = self.cleaned_data.get("username", "").casefold(), limits.address_of(self.request)
        limits.LOGINS_BY_ADDRESS.spend(address)
        limits.LOGINS_BY_NAME.spend(name)
        cleaned = super().clean()
        limits.LOGINS_BY_ADDRESS.refund(address)
        limits.LOGINS_BY_NAME.refund(name)
        return cleaned


class SignUpForm(UserCreationForm[User]):
    """Makes an account, or gives a guest a way to log in to the one that they have."""

    class Meta(UserCreationForm.Meta):
        model = User
        help_texts = {"username": _("Letters and digits, with no spaces.")}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, initial={"username": ""}, **options)
        self.fields["username"].widget.attrs["autofocus"] = not self.instance.is_guest
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["password2"].help_text = ""

    def save(self, commit: bool = True) -> User:
        self.instance.is_guest = False
        self.instance.name = self.instance.name or self.instance.username[:LONGEST_NAME]
        return super().save(commit)


class TokenForm(forms.Form):
    prefix = "token"

    name = forms.CharField(label=_("What it is for"), max_length=80)
