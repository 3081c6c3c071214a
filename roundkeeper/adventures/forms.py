from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.journal.models import Page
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

    def ticked(self) -> dict[str, Any]:
        """As `packing.pack` takes it."""
        chosen = dict(self.cleaned_data)
        others = {kind: chosen.pop(kind, []) for kind in OTHER_KINDS}
        return others | {"entries": [(table, key) for table, keys in chosen.items() for key in keys]}


class LinkedForm(forms.Form):
    """The pages that the ticked ones link to. None goes into a pack before its maker has seen it offered."""

    offered = forms.MultipleChoiceField(required=False, widget=forms.MultipleHiddenInput)
    along = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, posted: QueryDict, pages: list[Page]) -> None:
        ids = [str(page.id) for page in pages]
        unseen = set(ids) - set(posted.getlist("offered"))
        self.is_answered = not unseen
        self.kept = [key for key in ids if key in unseen or key in posted.getlist("along")]
        super().__init__(initial={"offered": ids, "along": self.kept})
        with_a_secret = _("%(title)s, with its secret part")
        self.fields["along"].widget.choices = [
            (key, with_a_secret % {"title": page.title} if page.secret else page.title)
            for key, page in zip(ids, pages, strict=True)
        ]


class FileForm(forms.Form):
    file = forms.FileField(label=_("Adventure pack"), widget=forms.FileInput({"accept": ".zip"}))
