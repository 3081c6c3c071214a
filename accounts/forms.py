from typing import Any, Self

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, UserCreationForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.models import Units, User, users_called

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
    password = forms.CharField(
        label=_("Your password"),
        required=False,
        strip=False,
        help_text=_("Only needed to change the e-mail address."),
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    user: User | None = None

    def of(self, user: User) -> Self:
        self.user = user
        if user.is_guest:
            del self.fields["password"]
        return self

    def clean(self) -> None:
        """Whoever reads the mail can replace the password, so a browser that was left open is not proof enough."""
        password = self.cleaned_data.pop("password", None)
        if self.user is None or password is None or self.cleaned_data.get("email") in (None, self.user.email):
            return
        if not password:
            raise forms.ValidationError({"password": _("Type your password to change the e-mail address.")})
        with limits.trying_a_password(self.user.username):
            if not self.user.check_password(password):
                raise forms.ValidationError({"password": _("This is not your password.")})


class LoginForm(AuthenticationForm):
    """Wrong passwords are counted, for the name and for the visitor's address."""

    request: HttpRequest

    def clean(self) -> dict[str, Any]:
        address = limits.address_of(self.request)
        limits.LOGINS_BY_ADDRESS.spend(address)
        with limits.trying_a_password(self.cleaned_data.get("username", "")):
            cleaned = super().clean()
        limits.LOGINS_BY_ADDRESS.refund(address)
        return cleaned


class NewPasswordForm(PasswordChangeForm):
    def clean_old_password(self) -> str:
        with limits.trying_a_password(self.user.get_username()):
            return super().clean_old_password()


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

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if users_called(username).exists():
            raise self.instance.unique_error_message(User, ("username",))
        return username

    def save(self, commit: bool = True) -> User:
        self.instance.is_guest = False
        self.instance.name = self.instance.name or self.instance.username[:LONGEST_NAME]
        return super().save(commit)


class TokenForm(forms.Form):
    prefix = "token"

    name = forms.CharField(label=_("What it is for"), max_length=80)
