from dataclasses import replace
from random import Random
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.fields import KeyField
from campaigns.models import Seat
from characters.imports.batch import Batch
from characters.imports.reading import MOST_BYTES
from characters.models import Kind
from rules.found import Found
from rules.rulebook import Rulebook

SHOWN = 30


class SourceForm(forms.Form):
    text = forms.CharField(
        label=_("Paste a stat block, or rows from a spreadsheet"),
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 12, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Or drop a file here"),
        required=False,
        help_text=_("Text, CSV, TSV, xlsx or JSON, up to 5 MB and 5,000 sheets. A file is read in place of the text."),
    )

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["file"] or self.cleaned_data["text"].strip()):
            self.add_error("text", _("Paste some text, or choose a file."))

    def source(self) -> bytes | str:
        file = self.cleaned_data["file"]
        source: bytes | str = file.read(MOST_BYTES + 1) if file else self.cleaned_data["text"]
        return source


class ChoicesForm(forms.Form):
    """A name, a kind and a way out for each of the characters that the preview shows."""

    key = KeyField()
    use_required_attribute = False

    def __init__(self, data: QueryDict | None, seat: Seat, batch: Batch) -> None:
        super().__init__(data)
        self.batch = batch
        beings = [Kind.PC, Kind.NPC] if seat.is_gm else [Kind.PC]
        for place, found in enumerate(batch.characters[:SHOWN]):
            kinds = [(kind.value, kind.label) for kind in ([Kind.OBJECT] if found.kind == "object" else beings)]
            self.fields |= {
                f"name-{place}": forms.CharField(label=_("Name"), max_length=80, initial=found.name),
                f"kind-{place}": forms.ChoiceField(label=_("Kind"), choices=kinds, initial=found.kind),
                f"out-{place}": forms.BooleanField(label=_("Leave out"), required=False),
            }

    def cards(self, book: Rulebook) -> list[dict[str, Any]]:
        cards = []
        for place, found in enumerate(self.batch.characters[:SHOWN]):
            profile, tally = book.profile(found.sheet, found.kind), found.tally
            cards.append(
                {name: self[f"{name}-{place}"] for name in ("name", "kind", "out")}
                | {
                    "found": found,
                    "profile": profile,
                    "in_play": profile.in_play(tally),
                    "figures": [profile.glance(tally), profile.key_skills(tally)],
                    "fighter": {"health": profile.health(tally), "gauges": profile.gauges(tally)},
                }
            )
        return cards

    def chosen(self, book: Rulebook) -> Batch:
        shown = enumerate(self.batch.characters[:SHOWN])
        kept = [self._corrected(place, found, book) for place, found in shown if not self.cleaned_data[f"out-{place}"]]
        return replace(self.batch, characters=kept + self.batch.characters[SHOWN:])

    def _corrected(self, place: int, found: Found, book: Rulebook) -> Found:
        name, kind = self.cleaned_data[f"name-{place}"], self.cleaned_data[f"kind-{place}"]
        sheet = found.sheet if kind == found.kind else book.amend(found.sheet, {}, kind, Random())
        return replace(found, name=name, kind=kind, sheet=sheet)
