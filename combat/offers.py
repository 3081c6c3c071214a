"""The pages' side of a line of foes: its hint, and the offer to make up the names that the campaign lacks."""

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext as _

from campaigns.fields import show_refusal
from campaigns.words import say
from combat.muster import UnknownFoes
from rules.errors import Refusal
from rules.rulebook import Rulebook


class LineForm(forms.Form):
    """A form with a line of foes. The offer's button sends the line that it was made for, and holds for no other."""

    line_field = "line"

    make_up = forms.CharField(required=False)

    def clean(self) -> None:
        self.cleaned_data["make_up"] = self.is_offer_taken

    @property
    def is_offer_taken(self) -> bool:
        return str(self.data.get("make_up", "")).strip() == str(self.data.get(self.line_field, "")).strip()


def hint(book: Rulebook, example: str) -> str:
    thug = say(book.thug_example)
    made_up = _("Or make foes up, with a colon: “%(example)s”.") % {"example": thug}
    if example in ("", thug):
        return _("Names from the roster or the library.") + f" {made_up}"
    return _("Names from the roster or the library, such as “%(example)s”.") % {"example": example} + f" {made_up}"


def cause_of(refusal: Refusal) -> str:
    """With the offer, where there is one to make."""
    if not isinstance(refusal, UnknownFoes):
        return say(refusal.message)
    offer = '{} <button class="small" name="make_up" value="{}">{}</button>'
    return format_html(offer, say(refusal.message), refusal.line, _("Make them up"))


def explain(form: forms.BaseForm, refusal: Refusal) -> None:
    """Put each cause beside its field, and an offer beside the line."""
    if isinstance(form, LineForm) and isinstance(refusal, UnknownFoes):
        form.add_error(form.line_field, cause_of(refusal))
    else:
        show_refusal(form, refusal)
