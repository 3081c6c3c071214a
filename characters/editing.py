"""Editing one section of a sheet, or one row of it. The sheet's page brings the form to where that stands."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from campaigns.fields import NumberField
from campaigns.models import Seat
from campaigns.schema_forms import SchemaForm
from campaigns.words import say
from characters.access import character_to_play
from characters.forms import CharacterForms
from characters.models import Character, Kind
from rules.sheet import Section
from rules.text import msg, named, sort_key

MOST_ROWS, MOST_FIELDS = 8, 80
"""A list with more of either shows only its names, each of which opens its row."""


def sections_of(character: Character) -> dict[str, Section]:
    sections = character.campaign.game.sheet_model.sections_of(character.kind)
    return sections if character.kind == Kind.OBJECT else sections | {"orders": Section(msg("Standing orders"), ())}


def _key(row: Any) -> str:
    return str(row.get("id") or row.get("name", "")) if isinstance(row, dict) else ""


class ChanceForm(forms.Form):
    """Left as it was opened, it follows the skill's other fields."""

    chance = NumberField(
        label=_("Chance"),
        help_text=_("Type what it should be. The difference goes in “Other”, below."),
        required=False,
        min_value=0,
        max_value=999,
        show_hidden_initial=True,
    )


class SectionForms(CharacterForms):
    """The form is opened with only the rows that it shows. Saving it leaves the others as they are."""

    def __init__(self, data: QueryDict | None, seat: Seat, character: Character, key: str, row: str = "") -> None:
        self.key, self.row, self.section = key, row, sections_of(character)[key]
        self.others: list[tuple[str, str]] = []
        super().__init__(data, seat, character)
        if key != "about" or row:
            self.identity.fields.clear()
        chance = seat.campaign.rulebook.chance_of(character.sheet, row) if "skills" in self.section.fields else None
        self.chance = None if chance is None else ChanceForm(data, initial={"chance": chance})

    def update(self) -> Character | None:
        return super().update() if not self.chance or self.chance.is_valid() else None

    def further_changes(self, sheet: dict[str, Any]) -> dict[str, Any]:
        if not (self.chance and self.chance.has_changed()) or (chance := self.chance.cleaned_data["chance"]) is None:
            return {}
        typed = self.sheet.result()["skills"]
        return self.seat.campaign.rulebook.with_chance(sheet, typed[0]["name"], chance) if typed else {}

    def sheet_form(self, data: QueryDict | None) -> SchemaForm:
        book = self.seat.campaign.rulebook
        whole = book.publish(self.character.sheet)
        values = {name: whole[name] for name in self.section.fields}
        lists = {name: rows for name, rows in values.items() if isinstance(rows, list) and any(map(_key, rows))}
        for name, rows in lists.items():
            if self.row and (found := [row for row in rows if _key(row) == self.row]):
                values = {name: found}
                break
            if len(rows) > MOST_ROWS or sum(map(len, rows)) > MOST_FIELDS:
                values[name] = []
                self.others += [(say(named(row["name"])), _key(row)) for row in rows]
        self.others.sort(key=lambda other: sort_key(other[0]))
        only = list(values) or ["format"]
        return SchemaForm(book.sheet_model, data, values=values, library=book.library, only=only, prefix="sheet")


@login_required
@require_http_methods(["GET", "POST"])
def edit_section(request: HttpRequest, character_id: UUID, part: str) -> HttpResponse:
    seat, character = character_to_play(request, character_id)
    if part not in (sections := sections_of(character)):
        raise Http404
    opened = SectionForms(request.POST or None, seat, character, part, request.GET.get("row", ""))
    if opened.update():
        return HttpResponse(status=204) if "HX-Request" in request.headers else redirect(character)
    context = {"seat": seat, "character": character, "forms": opened, "sections": sections}
    return render(request, "characters/section.html", context, status=400 if request.POST else 200)
