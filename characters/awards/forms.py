from contextlib import suppress
from typing import Any
from uuid import UUID

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.fields import KeyField, NumberField
from campaigns.models import Campaign
from characters.awards.services import MOST_XP, Share, earners
from characters.models import Character, Kind

MOST_LISTED = 200


class AwardForm(forms.Form):
    """`link` is a query string that fills it in. With no `character` there, the whole party is ticked."""

    key = KeyField()
    character = forms.ModelMultipleChoiceField(
        Character.objects.none(),
        label=_("Who earns it"),
        error_messages={
            "required": _("Tick at least one character."),
            "invalid_choice": _("One of these characters has left the campaign. Check the list and send it again."),
        },
    )
    xp = NumberField(label=_("XP for each"), min_value=1, max_value=MOST_XP)
    reason = forms.CharField(label=_("Reason"), max_length=200, help_text=_("The players read this in the log."))

    def __init__(self, data: QueryDict | None, *, campaign: Campaign, link: QueryDict) -> None:
        super().__init__(data, initial={name: link.get(name) for name in ("xp", "reason")})
        everybody = earners(campaign).only("name", "kind", "campaign_id")
        field: Any = self.fields["character"]
        field.queryset = everybody
        chosen = _ids((link if data is None else data).getlist("character"))
        party = everybody.filter(kind=Kind.PC)[:MOST_LISTED]
        self.party = list(dict.fromkeys([*party, *everybody.filter(id__in=chosen)]))
        self.others = list(everybody.filter(kind=Kind.NPC).exclude(id__in=chosen)[:MOST_LISTED])
        self.ticked = chosen if chosen or self.is_bound else {character.id for character in self.party}

    def shares(self) -> list[Share]:
        return [Share(character.id, self.cleaned_data["xp"]) for character in self.cleaned_data["character"]]


def _ids(texts: list[str]) -> set[UUID]:
    ids = set()
    for text in texts:
        with suppress(ValueError):
            ids.add(UUID(text))
    return ids
