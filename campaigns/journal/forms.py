from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.journal.models import LONGEST_TEXT, LONGEST_TITLE, Audience, Page
from campaigns.models import Role, Seat


class MarkdownField(forms.CharField):
    def __init__(self, *, rows: int, **options: Any) -> None:
        super().__init__(required=False, max_length=LONGEST_TEXT, widget=forms.Textarea({"rows": rows}), **options)
        del self.widget.attrs["maxlength"]  # A browser would cut a long paste short, and say nothing.

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class PageForm(forms.Form):
    """It has only the fields that the seat may change."""

    version = forms.IntegerField(widget=forms.HiddenInput)
    title = forms.CharField(label=_("Title"), max_length=LONGEST_TITLE)
    text = MarkdownField(
        label=_("Text"),
        rows=14,
        help_text=_(
            "Up to 50,000 characters of Markdown: # Heading, **bold**, *italic*, - list, > read aloud. "
            "[[Name]] links to a page or a character."
        ),
    )
    secret = MarkdownField(label=_("Secret part"), rows=5, help_text=_("Only a game master ever sees this."))
    audience = forms.ChoiceField(label=_("Who reads it"), choices=Audience.choices, widget=forms.RadioSelect)
    readers = forms.ModelMultipleChoiceField(
        Seat.objects.none(), label=_("Which players"), required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any, *, seat: Seat, page: Page | None) -> None:
        super().__init__(data, initial={"audience": Audience.GM if seat.is_gm else Audience.ALL})
        fields: dict[str, Any] = self.fields
        fields["readers"].queryset = seat.campaign.seats.exclude(role=Role.GM).select_related("user").order_by("joined")
        if page:
            self.initial = {name: getattr(page, name) for name in ("title", "text", "secret", "audience")}
            self.initial |= {"version": page.version_for(seat), "readers": list(page.readers.all())}
        else:
            del fields["version"]
        if not seat.is_gm:
            del fields["secret"]
            fields["audience"].choices = [choice for choice in Audience.choices if choice[0] != Audience.GM]
        if page and not page.obeys(seat):
            del fields["audience"], fields["readers"]

    def clean_readers(self) -> list[Any]:
        return [reader.id for reader in self.cleaned_data["readers"]]


class PictureForm(forms.Form):
    file = forms.FileField(
        label=_("Picture"),
        help_text=_("A JPEG, PNG, WebP or GIF of up to 5 MB. Whoever can read the page sees it."),
        widget=forms.FileInput(attrs={"accept": "image/jpeg,image/png,image/webp,image/gif"}),
    )
    caption = forms.CharField(label=_("Caption"), max_length=LONGEST_TITLE, required=False)
