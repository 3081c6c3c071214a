from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.library import reading
from campaigns.models import Campaign
from campaigns.words import say
from combat.models import Status
from rules.text import named, sort_key

OTHER_KINDS = {"fights": _("Draft fights"), "scenes": _("Maps"), "pages": _("Journal pages")}


def titles(campaign: Campaign) -> dict[str, Any]:
    """Of each kind of thing that a pack holds. What only a GM reads comes first."""
    library = campaign.rulebook.library
    sections = reading.sections(library)
    tables = sorted(library.entry_models(), key=lambda table: not library.is_secret(table))
    return OTHER_KINDS | {table: sections[table].title for table in tables}


class TicksForm(forms.Form):
    linked_pages = forms.BooleanField(
        label=_("Also bring the pages that these link to, unless a player wrote them"), initial=True, required=False
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data)
        library = campaign.rulebook.library
        offered: dict[str, Iterable[tuple[Any, str]]] = {
            "fights": campaign.encounters.filter(status=Status.DRAFT).values_list("id", "name"),
            "scenes": campaign.scenes.values_list("id", "name"),
            "pages": campaign.pages.values_list("id", "title"),
        }
        for table, rows in library.tables():
            offered[table] = [(row.id, say(named(row.name))) for row in rows]
        for kind, title in titles(campaign).items():
            if choices := sorted(offered[kind], key=lambda choice: sort_key(choice[1])):
                self.fields[kind] = forms.MultipleChoiceField(
                    label=title, choices=choices, required=False, widget=forms.CheckboxSelectMultiple
                )

    def lists(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "linked_pages"]

    def ticked(self) -> dict[str, Any]:
        """As `packing.pack` takes it."""
        chosen = dict(self.cleaned_data)
        others = {kind: chosen.pop(kind, []) for kind in (*OTHER_KINDS, "linked_pages")}
        return others | {"entries": [(table, key) for table, keys in chosen.items() for key in keys]}


class FileForm(forms.Form):
    file = forms.FileField(label=_("Adventure pack"), widget=forms.FileInput({"accept": ".zip"}))
