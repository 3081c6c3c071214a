from collections.abc import Callable
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.fields import FacesField, KeyField, NumberField, PercentileField
from campaigns.models import Seat
from campaigns.schema_forms import SchemaForm
from campaigns.words import say
from characters import services
from characters.models import Character, Kind
from characters.suits import pilots_for
from rules.errors import Refusal
from rules.loot import respect_handovers
from rules.orders import Orders
from rules.profile import Check
from rules.text import sort_key
from rules.views import Choice

MOST_PILOTS = 300


class IdentityForm(forms.Form):
    """Each field carries the value that it was opened with, so that only a changed one is saved."""

    name = forms.CharField(label=_("Name"), max_length=80, show_hidden_initial=True)
    owner = forms.ModelChoiceField(Seat.objects.none(), label=_("Played by"), required=False, show_hidden_initial=True)
    usual_pilot = forms.ModelChoiceField(
        Character.objects.none(),
        label=_("Usual pilot"),
        required=False,
        show_hidden_initial=True,
        to_field_name="local_id",
        empty_label="—",
    )
    is_shared = forms.BooleanField(label=_("Players can read this sheet"), required=False, show_hidden_initial=True)
    key = KeyField(required=False)

    def __init__(self, data: QueryDict | None, seat: Seat, character: Character) -> None:
        initial = {"name": character.name, "owner": character.owner_id, "is_shared": character.is_shared}
        super().__init__(data, initial=initial)
        owner, is_object = self.fields["owner"], character.kind == Kind.OBJECT
        assert isinstance(owner, forms.ModelChoiceField)
        owner.empty_label = None if character.owner_id and not is_object else "—"
        owner.queryset, owner.label = seat.campaign.seats.playing(), _("Owned by") if is_object else owner.label
        if not seat.is_gm or character.kind == Kind.NPC:
            del self.fields["owner"]
        self._offer_pilots(seat, character)
        if not seat.is_gm or character.kind == Kind.PC:
            del self.fields["is_shared"]
        if character.sheet:
            del self.fields["key"]

    def _offer_pilots(self, seat: Seat, character: Character) -> None:
        field = self.fields["usual_pilot"]
        assert isinstance(field, forms.ModelChoiceField)
        if character.kind != Kind.OBJECT or "seats" not in seat.campaign.game.sheet_model.object_fields:
            del self.fields["usual_pilot"]
            return
        first = pilots_for(seat).order_by("-kind", "sort_name").values_list("id", flat=True)[:MOST_PILOTS]
        present = Q(id__in=list(first)) | Q(local_id=character.usual_pilot)
        field.queryset = seat.campaign.characters.visible_to(seat).filter(present).order_by("-kind", "sort_name")
        self.initial["usual_pilot"] = field.queryset.filter(local_id=character.usual_pilot).first()

    def changes(self) -> dict[str, Any]:
        return services.with_cleared({name: self.cleaned_data[name] for name in self.changed_data})


class CharacterForms:
    """The page on which a whole character is entered or edited. A new character is one that has no sheet yet."""

    def __init__(self, data: QueryDict | None, seat: Seat, character: Character) -> None:
        self.seat, self.character = seat, character
        rulebook = seat.campaign.rulebook
        self.identity = IdentityForm(data, seat, character)
        self.sheet = self.sheet_form(data)
        asked = [name for name in Orders.model_fields if name != "impact" or rulebook.exchange_model.has_impact]
        self.orders = SchemaForm(Orders, data, values=character.standing_orders.dump(), only=asked, prefix="orders")

    def sheet_form(self, data: QueryDict | None) -> SchemaForm:
        character, rulebook = self.character, self.seat.campaign.rulebook
        is_object = character.kind == Kind.OBJECT
        model = rulebook.sheet_model if character.sheet or is_object else rulebook.paper_model
        return SchemaForm(
            model,
            data,
            values=rulebook.publish(character.sheet) if character.sheet else None,
            library=rulebook.library,
            only=model.object_fields if is_object else model.creature_fields(),
            folded=model.machine_fields if is_object else model.unusual,
            prefix="sheet",
        )

    def further_changes(self, sheet: dict[str, Any]) -> dict[str, Any]:
        """Those that follow from the sheet as the form has left it."""
        return {}

    def create(self) -> Character | None:
        return self._attempt(self._create)

    def update(self) -> Character | None:
        return self._attempt(self._update)

    def _attempt(self, save: Callable[[], Character]) -> Character | None:
        if not (self.identity.is_valid() and self.sheet.is_valid() and self.orders.is_valid()):
            return None
        try:
            return save()
        except Refusal as refusal:
            if refusal.field in ("owner", "usual_pilot"):
                self.identity.add_error(refusal.field, say(refusal.message))
            else:
                self.sheet.refuse(refusal)
            return None

    def _create(self) -> Character:
        return services.create_character(
            self.seat,
            kind=self.character.kind,
            sheet=self.sheet.result(),
            from_paper=True,
            **self.identity.cleaned_data,
        )

    def _update(self) -> Character:
        character = self.character
        with services.changing(character):
            book, form = character.campaign.rulebook, self.sheet
            now = book.publish(character.sheet)
            typed = form.result()
            sheet = respect_handovers(book, form.changes(now), opened=form.opened, typed=typed, now=now)
            orders = self.orders.changes(character.standing_orders.dump())
            sheet |= self.further_changes(now | sheet)
            services.update_character(self.seat, character, sheet=sheet, orders=orders, **self.identity.changes())
        return character


class RandomForm(forms.Form):
    kind = forms.ChoiceField(choices=[(kind.value, kind.label) for kind in (Kind.PC, Kind.NPC)])
    key = KeyField()


class CheckForm(forms.Form):
    """The button that was pressed gives the `skill` or the `save`."""

    skill = forms.CharField(required=False, widget=forms.HiddenInput)
    save = forms.CharField(required=False, widget=forms.HiddenInput)
    modifier = NumberField(label=_("Modifier"), required=False)
    dice = FacesField(label=_("I rolled"))
    target = NumberField(label=_("Save target"), required=False, min_value=1)
    key = KeyField()

    def __init__(self, data: QueryDict | None = None, *, has_saves: bool) -> None:
        super().__init__(data)
        if not has_saves:
            del self.fields["target"]
        if self.data.get("skill"):
            self.fields["dice"] = PercentileField(label=self.fields["dice"].label)

    def as_check(self) -> Check:
        given = {name: value for name, value in self.cleaned_data.items() if value not in (None, "") and name != "key"}
        if "dice" in given:
            given["dice"] = {"check": given["dice"]}
        return Check.read(given)


class RulingForm(forms.Form):
    """Whether the ruling still applies is for the service to say, under the lock."""

    ruling = forms.CharField(label=_("What do you rule?"))

    def __init__(self, data: QueryDict | None = None, *, offered: list[Choice]) -> None:
        super().__init__(data)
        choices = sorted(((choice.key, say(choice.label)) for choice in offered), key=lambda pair: sort_key(pair[1]))
        self.fields["ruling"].widget = forms.Select(choices=[("", "—"), *choices])
        self.is_on_offer = bool(offered)
