from django import forms
from django.core.signing import BadSignature
from django.utils.translation import gettext_lazy as _

from campaigns.library.corrections import Corrections, unseal


class PasteForm(forms.Form):
    text = forms.CharField(
        label=_("Your text or table"), strip=False, widget=forms.Textarea(attrs={"rows": 8, "spellcheck": "false"})
    )
    corrections = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_text(self) -> str:
        """The rows of a table are shown again unwrapped."""
        text: str = self.cleaned_data["text"]
        if "\t" in text or " | " in text:
            self.fields["text"].widget.attrs["wrap"] = "off"
        return text

    def clean_corrections(self) -> Corrections:
        try:
            return unseal(self.cleaned_data["corrections"])
        except BadSignature:
            raise forms.ValidationError(_("This preview is out of date. Preview it again.")) from None


class PackForm(forms.Form):
    file = forms.FileField(label=_("Pack file"), widget=forms.FileInput(attrs={"accept": ".json"}))
    namesakes = forms.ChoiceField(
        label=_("When an entry of the same name is already here"),
        initial="keep",
        widget=forms.RadioSelect,
        choices=[("keep", _("Keep mine")), ("replace", _("Replace it, and take the pack’s other figures too"))],
    )
