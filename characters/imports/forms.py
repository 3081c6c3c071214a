from collections import defaultdict
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.fields import KeyField
from campaigns.library.reading import Describer, Fact
from campaigns.models import Seat
from characters.imports.batch import Batch
from characters.imports.reading import MOST_BYTES
from characters.models import Kind
from rules import sheet as sheets
from rules.found import Found
from rules.rulebook import Rulebook

SHOWN, PARTS = 30, ("name", "kind", "out")
SHOWN_FIRST = ("weapons", "armour")
SHOWN_ABOVE = (
    "attributes",
    "locations",
    "skills",
    "modifiers",
    "notes",
    "training",
    "earned",
    "auto_dodge",
    "max_hp",
    "max_sdc",
    "max_mdc",
)


class SourceForm(forms.Form):
    text = forms.CharField(
        label=_("Paste a stat block, or rows from a spreadsheet"),
        required=False,
        strip=False,
        widget=forms.Textarea(
            attrs={"rows": 12, "spellcheck": "false", "placeholder": _("Name: Morgrim\nStrength: 17\nIntelligence: 12")}
        ),
    )
    file = forms.FileField(
        label=_("Or drop a file here"),
        required=False,
        help_text=_(
            "Text, CSV, TSV, xlsx, ods or JSON, up to 5 MB and 5,000 sheets. A file is read in place of the text."
        ),
    )

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["file"] or self.cleaned_data["text"].strip()):
            self.add_error("text", _("Paste some text, or choose a file."))

    def source(self) -> bytes | str:
        file = self.cleaned_data["file"]
        source: bytes | str = file.read(MOST_BYTES + 1) if file else self.cleaned_data["text"]
        return source


class ChoicesForm(forms.Form):
    """A name, a kind and a way out for each character that the preview has shown. It shows those from `first` on."""

    key = KeyField()
    use_required_attribute = False

    def __init__(self, data: QueryDict | None, seat: Seat, batch: Batch, first: int = 0) -> None:
        super().__init__(data)
        self.batch, self.places, every = batch, set[int](), range(len(batch.characters))
        self.shown = every[first : first + SHOWN] or every[:SHOWN]
        # The first is for a source that does not say, so that a GM publishes nobody by oversight.
        self._beings = [Kind.NPC, Kind.PC] if seat.is_gm else [Kind.PC]
        for place in (place for place in every if place in self.shown or f"name-{place}" in self.data):
            self._ask_about(place)
        if seat.is_gm and any(batch.characters[place].kind_is_assumed for place in set(every) - self.places):
            self.fields["kind-rest"] = forms.ChoiceField(
                label=_("Their kind, where none is given"), choices=[(each.value, each.label) for each in self._beings]
            )

    def _ask_about(self, place: int) -> None:
        found = self.batch.characters[place]
        kinds = [(each.value, each.label) for each in ([Kind.OBJECT] if found.kind == "object" else self._beings)]
        kind = self._beings[0] if found.kind_is_assumed else found.kind
        self.places.add(place)
        self.fields |= {
            f"name-{place}": forms.CharField(label=_("Name"), max_length=80, initial=found.name),
            f"kind-{place}": forms.ChoiceField(label=_("Kind"), choices=kinds, initial=kind),
            f"out-{place}": forms.BooleanField(label=_("Leave out"), required=False),
        }

    @property
    def kind_of_the_rest(self) -> forms.BoundField | None:
        return self["kind-rest"] if "kind-rest" in self.fields else None

    @property
    def of_other_pages(self) -> list[forms.BoundField]:
        return [self[f"{part}-{place}"] for place in sorted(self.places - set(self.shown)) for part in PARTS]

    def carry_over(self, earlier: "ChoicesForm") -> None:
        """Start from what was chosen in the last preview. A character is known by the name under which it was read.

        One that is read under a new name keeps only the choice of NPC made in its place.
        """
        places: dict[str, list[int]] = defaultdict(list)
        for place, found in enumerate(earlier.batch.characters):
            places[found.name].append(place)
        for place, found in enumerate(self.batch.characters):
            was = places[found.name].pop(0) if places[found.name] else None
            if was in earlier.places:
                self._ask_about(place)
                for part in PARTS:
                    self._keep(f"{part}-{place}", earlier, f"{part}-{was}")
            elif was is None and earlier.data.get(f"kind-{place}") == Kind.NPC:
                self.initial[f"kind-{place}"] = Kind.NPC
            elif found.kind_is_assumed and earlier.data.get("kind-rest") == Kind.PC and place in self.shown:
                self.initial[f"kind-{place}"] = Kind.PC
        self._keep("kind-rest", earlier, "kind-rest")

    def _keep(self, name: str, earlier: "ChoicesForm", earlier_name: str) -> None:
        if earlier_name in earlier.fields and earlier_name in earlier.changed_data:
            self.initial[name] = earlier[earlier_name].data

    def cards(self, book: Rulebook) -> list[dict[str, Any]]:
        cards, describer = [], Describer(book)
        for place in self.shown:
            found = self.batch.characters[place]
            profile, tally = book.profile(found.sheet, found.kind), found.tally
            cards.append(
                {name: self[f"{name}-{place}"] for name in PARTS}
                | {
                    "place": place,
                    "found": found,
                    "profile": profile,
                    "facts": _facts(describer, book, found),
                    "in_play": partial(profile.in_play, tally),
                    "glance": partial(profile.glance, tally),
                    "skills": profile.key_skills(tally),
                    "fighter": {"health": profile.health(tally), "gauges": profile.gauges(tally)},
                }
            )
        return cards

    def chosen(self, book: Rulebook) -> Batch:
        kept = [
            self._corrected(place, found, book)
            for place, found in enumerate(self.batch.characters)
            if not self.cleaned_data.get(f"out-{place}")
        ]
        return replace(self.batch, characters=kept)

    def _corrected(self, place: int, found: Found, book: Rulebook) -> Found:
        if place not in self.places:
            kind = self.cleaned_data.get("kind-rest")
            return _as(kind, found, book) if kind and found.kind_is_assumed else found
        return replace(_as(self.cleaned_data[f"kind-{place}"], found, book), name=self.cleaned_data[f"name-{place}"])


def _facts(describer: Describer, book: Rulebook, found: Found) -> list[Fact]:
    """What a fight needs comes first."""
    others = book.sheet_model.model_fields.keys() - set(SHOWN_FIRST)
    return [
        *describer.dice(found.sheet),
        *describer.sheet(book.sheet_model, found.sheet, but=others),
        *describer.sheet(book.sheet_model, found.sheet, but=(*SHOWN_ABOVE, *SHOWN_FIRST)),
    ]


def _as(kind: sheets.Kind, found: Found, book: Rulebook) -> Found:
    return found if kind == found.kind else replace(found, kind=kind, sheet=book.amend(found.sheet, {}, kind, Random()))
