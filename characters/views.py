from functools import partial
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.access import require_gm, seat_of
from campaigns.fields import show_refusal
from campaigns.models import Seat
from campaigns.notices import offer_undo
from characters import services
from characters.access import character_to_play, character_to_read, require_maker
from characters.checks import roll_check
from characters.engagements import engagements
from characters.forms import CharacterForms, CheckForm, RandomForm, RulingForm
from characters.models import Character, Kind
from characters.printing import shared_with_print
from characters.rulings import make_ruling
from characters.upkeep.forms import last_action, power_targets, sheet_forms
from rules.errors import Refusal


@login_required
@require_POST
def random(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_of(request, campaign_id)
    require_maker(seat, Kind.PC)
    form = RandomForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    return redirect(services.create_at_random(seat, **form.cleaned_data))


@login_required
@require_http_methods(["GET", "POST"])
def new(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_of(request, campaign_id)
    kind = request.GET.get("kind", Kind.PC)
    if kind not in Kind.values:
        raise Http404
    require_maker(seat, kind)
    blank = Character(campaign=seat.campaign, kind=kind, owner=seat if kind == Kind.PC else None)
    forms = CharacterForms(request.POST or None, seat, blank)
    if character := forms.create():
        return redirect(character)
    return _form_page(request, forms)


@login_required
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, character_id: UUID) -> HttpResponse:
    forms = CharacterForms(request.POST or None, *character_to_play(request, character_id))
    if character := forms.update():
        return redirect(character)
    return _form_page(request, forms)


def _form_page(request: HttpRequest, forms: CharacterForms) -> HttpResponse:
    context = {"seat": forms.seat, "character": forms.character, "forms": forms}
    return render(request, "characters/form.html", context, status=400 if request.POST else 200)


@login_required
@require_GET
def sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return render(request, "characters/sheet.html", sheet_context(*character_to_read(request, character_id), request))


def sheet_context(seat: Seat, character: Character, request: HttpRequest | None = None) -> dict[str, Any]:
    profile, tally, engaged = character.profile, character.spent, engagements(seat.campaign)
    return {
        "engagement": engaged.get(character.local_id),
        "is_able": profile.status(tally) == "ok",
        "seat": seat,
        "character": character,
        "game_template": f"games/{seat.campaign.system}/sheet.html",
        "profile": profile,
        "tally": tally,
        "glance": profile.glance(tally),
        "arms": [(arm, arm.shots_left(tally)) for arm in profile.arms],
        "may_play": character.obeys(seat),
        "may_roll": character.obeys(seat) and not profile.is_dead(tally),
        "in_play": profile.in_play(tally),
        "check_form": CheckForm(has_saves=seat.campaign.rulebook.has_saves),
        "ruling_form": RulingForm(offered=profile.rulings(tally) if seat.is_gm else []),
        "coma": profile.coma(tally),
        "powers": profile.powers(tally),
        **shared_with_print(seat, character),
        "power_targets": partial(power_targets, seat, engaged),
        **sheet_forms(character, last_action(request, character) if request else ""),
    }


@login_required
@require_POST
def check(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_to_play(request, character_id)
    has_saves = seat.campaign.rulebook.has_saves
    form = CheckForm(request.POST, has_saves=has_saves)
    if form.is_valid():
        try:
            checked = roll_check(seat, character, check=form.as_check(), key=form.cleaned_data["key"])
            return render(
                request, "characters/tray.html", {"check_form": CheckForm(has_saves=has_saves), "checked": checked}
            )
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, "characters/tray.html", {"check_form": form}, status=400)


@login_required
@require_POST
def ruling(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_to_read(request, character_id)
    require_gm(seat)
    form = RulingForm(request.POST, offered=character.profile.rulings(character.spent))
    if form.is_valid():
        try:
            make_ruling(seat, character, **form.cleaned_data)
            return redirect(character)
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(
        request, "characters/sheet.html", sheet_context(seat, character, request) | {"ruling_form": form}, status=400
    )


@login_required
@require_POST
def delete(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_to_play(request, character_id)
    services.delete_character(seat, character)
    text = _("%(name)s has been deleted.") % {"name": character.name}
    offer_undo(request, text, reverse("character-restore", args=[character_id]))
    return redirect("roster", seat.campaign_id)
