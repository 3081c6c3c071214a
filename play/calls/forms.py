from typing import Any
from uuid import UUID

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.fields import KeyField, NumberField, faces_field
from campaigns.models import Campaign
from campaigns.words import say
from characters.checks import is_dead
from play.calls.chances import saves_of, skills_of
from play.calls.models import Answer
from rules.profile import Check
from rules.text import named, sort_key


class CallForm(forms.Form):
    subject = forms.ChoiceField(label=_("What do they roll?"))
    modifier = NumberField(label=_("Modifier"), required=False)
    target = NumberField(label=_("Save target"), required=False, min_value=1)
    characters = forms.TypedMultipleChoiceField(
        label=_("Who rolls?"),
        help_text=_("Tick nobody to ask everybody."),
        coerce=UUID,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    secret = forms.BooleanField(required=False)
    key = KeyField()

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data)
        skills = _options("skill", {name: name for name in skills_of(campaign)})
        saves = _options("save", saves_of(campaign))
        self.party = [(hero.id, hero.name) for hero in campaign.characters.party() if not is_dead(hero)]
        subjects = [(_("Skills"), skills), (_("Saves"), saves)] if saves else skills
        for name, choices in (("subject", [("", "—"), *subjects]), ("characters", self.party)):
            self.fields[name].choices = choices  # type: ignore[attr-defined]
        if not saves:
            del self.fields["target"]

    def request(self) -> dict[str, Any]:
        data = self.cleaned_data
        kind, _colon, which = data["subject"].partition(":")
        check = Check.read({kind: which, "modifier": data["modifier"] or 0, "target": data.get("target")})
        return {"key": data["key"], "check": check, "characters": data["characters"], "secret": data["secret"]}


def _options(kind: str, names: dict[str, str]) -> list[tuple[str, str]]:
    return sorted(((f"{kind}:{key}", say(named(name))) for key, name in names.items()), key=lambda o: sort_key(o[1]))


class AnswerForm(forms.Form):
    def __init__(self, data: QueryDict | None, answer: Answer, *, sides: int) -> None:
        super().__init__(data, auto_id=f"answer-{answer.call_id}-{answer.character_id}-%s")
        self.answer = answer
        self.fields["dice"] = faces_field(sides, label=_("I rolled"))
        self.fields["dice"].widget.attrs["placeholder"] = f"d{sides}"
