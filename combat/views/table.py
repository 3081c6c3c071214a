"""The table: the GM's screen, the player's card and the spectator's view are one page, drawn for each reader."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from campaigns.access import onlooker
from campaigns.keys import stores_its_key
from campaigns.locks import locked
from campaigns.models import Seat
from characters.services import update_character
from combat import offers, preparation, services
from combat.access import encounter_to_run, encounter_to_watch
from combat.command_form import CommandForm
from combat.forms import AddForm, NameForm, PasteForm
from combat.models import Encounter, Status
from combat.page import TablePage
from combat.sitting import Sitting
from rules.errors import Forbidden, Refusal
from rules.fight import lineup
from rules.text import msg


def _show(request: HttpRequest, seat: Seat, sitting: Sitting, status: int = 200, **context: Any) -> HttpResponse:
    page = TablePage(sitting, seat)
    board = page.draw(**context).html
    if request.headers.get("HX-Request"):
        return HttpResponse(board, status=status)
    return render(request, "combat/table.html", page.context(board=board, **context), status=status)


def act(
    request: HttpRequest, seat: Seat, encounter: Encounter, form: forms.Form, change: Callable[[], Sitting]
) -> HttpResponse:
    """Make a change and show the fresh table, or show it with the cause beside the form that was sent.

    A page that says `Pushed` gets the fresh table down its socket.
    """
    status = 400
    if form.is_valid():
        try:
            sitting = change()
        except Forbidden:
            raise
        except Refusal as refusal:
            offers.explain(form, refusal)
            status = refusal.status
        else:
            if request.headers.get("Pushed"):
                return HttpResponse(status=204)
            return _show(request, seat, sitting) if request.headers.get("HX-Request") else redirect(encounter)
    encounter.refresh_from_db()
    failed = "" if status == 409 else request.headers.get("HX-Trigger", "")
    return _show(request, seat, Sitting(encounter), status, errors=form.errors, failed=failed)


@login_required
@require_GET
def table(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, encounter = encounter_to_watch(request, encounter_id)
    return _show(request, seat, Sitting(encounter))


@login_required
@require_GET
def more(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    """The rest of the card on which the seat is asked to act, if there is one."""
    seat, encounter = encounter_to_watch(request, encounter_id)
    page = TablePage(Sitting(encounter), seat)
    card = next((card for card in page.cards if card.prompt.kind == "act"), None)
    if card is None:
        return HttpResponse()
    context = page.context(card=card, prompt=card.prompt, fighter=card.prompt.fighter)
    return render(request, "combat/cards/more.html", context)


@stores_its_key
@login_required
@require_POST
def command(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, encounter = encounter_to_watch(request, encounter_id)
    form = CommandForm(request.POST, seat.campaign.game.exchange_model.action_die.highest)

    def give() -> Sitting:
        if form.changes_nothing:
            return Sitting(encounter)
        return services.give_command(seat, encounter, key=form.cleaned_data["key"], body=form.command())

    return act(request, seat, encounter, form, give)


@login_required
@require_POST
def add(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, encounter = encounter_to_run(request, encounter_id)
    form = AddForm(request.POST)
    return act(request, seat, encounter, form, lambda: services.add_line(seat, encounter, **form.cleaned_data))


@login_required
@require_POST
def paste(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, encounter = encounter_to_run(request, encounter_id)
    form = PasteForm(request.POST)

    def give() -> Sitting:
        return services.give_command(seat, encounter, key=form.cleaned_data["key"], body=form.command())

    return act(request, seat, encounter, form, give)


@login_required
@require_POST
def rename(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, encounter = encounter_to_run(request, encounter_id)
    form = NameForm(request.POST)

    def change() -> Sitting:
        preparation.rename(seat, encounter, **form.cleaned_data)
        return Sitting(encounter)

    return act(request, seat, encounter, form, change)


@login_required
@require_POST
def orders(request: HttpRequest, encounter_id: UUID, fighter_id: str) -> HttpResponse:
    seat, encounter = encounter_to_watch(request, encounter_id)
    sitting = Sitting(encounter)
    fighter = sitting.table.by_id.get(fighter_id)
    if fighter is None or not sitting.viewer(seat).sees(fighter):
        raise Http404
    if not sitting.viewer(seat).answers_for(fighter_id):
        raise Forbidden(msg("That character is not yours."))
    chosen = {name: request.POST[name] for name in ("defend", "impact") if name in request.POST}
    with locked(seat.campaign):
        for member in sitting.table.group_of(fighter):
            update_character(seat, sitting.rows[member.id], orders=chosen | {"real_dice": "real_dice" in request.POST})
    encounter.refresh_from_db()
    return _show(request, seat, Sitting(encounter))


@login_required
@require_GET
def tools(request: HttpRequest, encounter_id: UUID, fighter_id: str) -> HttpResponse:
    """The GM's hand on one fighter."""
    seat, encounter = encounter_to_run(request, encounter_id)
    page = TablePage(Sitting(encounter), seat)
    place = next((i for i, unit in enumerate(page.units) if any(m.id == fighter_id for m in unit.members)), None)
    if place is None:
        raise Http404
    laid = page.sitting.table
    character = laid.by_id[fighter_id].character
    context = {
        "seat": seat,
        "page": page,
        "encounter": encounter,
        "fighter": next(member for member in page.units[place].members if member.id == fighter_id),
        "character": character,
        "glance": character.profile.glance(character.tally),
        "kinds": sorted({kind for each in laid.flow.fighters for kind in each.character.profile.resisted_kinds}),
        "bar_to_hiding": lineup.bar_to_hiding(laid, laid.by_id[fighter_id]),
        "tools": {mechanic.key: mechanic.tools(laid.by_id[fighter_id]) for mechanic in laid.mechanics},
        "sheet": page.sheets.get(fighter_id),
        "above": page.units[place - 1].lead if place else None,
        "below": page.units[place + 1].lead if page.units[place + 1 :] else None,
    }
    return render(request, "combat/tools.html", context)


@login_required
@require_GET
def screen(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    """What a spectator sees, whoever opens it: for a shared screen or a stream."""
    seat, encounter = encounter_to_watch(request, encounter_id)
    if encounter.status == Status.DRAFT:
        raise Http404
    return _show(request, onlooker(seat), Sitting(encounter), on_screen=True)
