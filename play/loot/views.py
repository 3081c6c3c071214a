from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from campaigns.access import gm_seat_of, seat_of
from campaigns.fields import show_refusal
from campaigns.models import Seat
from campaigns.words import say
from characters.access import character_to_play
from characters.models import Character, Kind
from combat.access import encounter_to_run
from combat.views.table import act
from play.loot import services, spoils
from play.loot.forms import HandForm, StockForm
from rules import loot
from rules.errors import Forbidden, Refusal
from rules.text import fold, named, sort_key


@dataclass
class Holder:
    """The stash or a character, with the places to which the reader may send its things."""

    id: str
    name: str
    lots: list[tuple[loot.Lot, str]]
    destinations: list[tuple[str, str]]
    packs: dict[str, loot.Pack] = field(default_factory=dict)
    """Those of the destinations that are characters."""

    def rows(self) -> Iterator[tuple[loot.Lot, str, list[tuple[str, str]]]]:
        """Each lot with its name, and the places where it is not worn already."""
        for lot, name in self.lots:
            wearers = {to for to, pack in self.packs.items() if pack.wears(lot)}
            yield lot, name, [place for place in self.destinations if place[0] not in wearers]


def _holders(seat: Seat, guest: Character | None) -> list[Holder]:
    """The stash first. A `guest` is the character from whose sheet the reader came."""
    book = seat.campaign.rulebook
    people = list(dict.fromkeys([*([guest] if guest else []), *seat.campaign.characters.party()]))
    mine = [each for each in people if each.obeys(seat)]
    packs = {str(each.id): services.pack_of(each) for each in people}

    def listed(lots: list[loot.Lot]) -> list[tuple[loot.Lot, str]]:
        pairs = [(lot, say(lot.name(book))) for lot in lots]
        return sorted(pairs, key=lambda pair: (pair[0].shelf != loot.MONEY, sort_key(pair[1])))

    def places(characters: list[Character]) -> list[tuple[str, str]]:
        return [(str(each.id), each.name) for each in characters if each.kind != Kind.OBJECT]

    drop = [(services.NOWHERE, _("Drop it"))] if seat.is_gm else []
    stashed = listed(services.stash_of(seat.campaign).lots)
    holders = [Holder(services.STASH, _("In the stash"), stashed, places(mine) + drop, packs)]
    for each in mine:
        others = [(services.STASH, _("The stash")), *places([other for other in people if other != each])]
        holders.append(Holder(str(each.id), each.name, listed(packs[str(each.id)].lots), others, packs))
    return holders


def _guest(request: HttpRequest, seat: Seat) -> Character | None:
    try:
        character = character_to_play(request, UUID(request.GET.get("of", "")))[1]
    except ValueError:
        return None
    return character if character.campaign_id == seat.campaign_id else None


def _catalogue(seat: Seat) -> dict[str, str]:
    """The library's names for things, by what the reader calls them."""
    return {say(named(entry.name)): entry.name for _shelf, entry in loot.catalogue(seat.campaign.rulebook)}


def _show(request: HttpRequest, seat: Seat, status: int = 200, **sent: forms.Form) -> HttpResponse:
    stash, *packs = _holders(seat, _guest(request, seat))
    context = {"seat": seat, "stash": stash, "packs": packs, "catalogue": _catalogue(seat), "stock_form": StockForm()}
    return render(request, "loot/stash.html", context | sent, status=status)


def _act(request: HttpRequest, seat: Seat, change: Callable[..., None], **sent: forms.Form) -> HttpResponse:
    (form,), status = sent.values(), 400
    if form.is_valid():
        try:
            change(seat, **{name: value for name, value in form.cleaned_data.items() if value is not None})
        except Forbidden:
            raise
        except Refusal as refusal:
            show_refusal(form, refusal)
            status = refusal.status
        else:
            return redirect(reverse("stash", args=[seat.campaign_id], query=request.GET))
    return _show(request, seat, status, **sent)


@login_required
@require_GET
def stash(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _show(request, seat_of(request, campaign_id))


@login_required
@require_POST
def hand_over(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_of(request, campaign_id)
    services.require_player(seat)
    return _act(request, seat, services.hand_over, hand_form=HandForm(request.POST))


@login_required
@require_POST
def stock(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    def add(seat: Seat, name: str, **given: Any) -> None:
        known = {fold(said): stored for said, stored in _catalogue(seat).items()}
        services.stock(seat, name=known.get(fold(name), name), **given)

    return _act(request, gm_seat_of(request, campaign_id), add, stock_form=StockForm(request.POST))


@login_required
@require_POST
def search(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, encounter = encounter_to_run(request, encounter_id)
    fighter = request.POST.get("fighter", "")
    return act(request, seat, encounter, forms.Form({}), lambda: spoils.search(seat, encounter, fighter=fighter))
