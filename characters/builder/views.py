from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.access import seat_of
from characters.access import require_maker
from characters.builder import services
from characters.builder.access import own_draft
from characters.builder.forms import RollForm, StartForm
from characters.builder.models import LAST_STEP
from characters.builder.page import StepPage
from characters.models import Kind


@login_required
@require_POST
def start(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_of(request, campaign_id)
    require_maker(seat, Kind.PC)
    form = StartForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    return redirect(services.start_draft(seat, **form.cleaned_data))


@login_required
@require_http_methods(["GET", "POST"])
def step(request: HttpRequest, draft_id: UUID) -> HttpResponse:
    """Each change is posted as it is made. The button that leads to another step names it in `go_to`."""
    draft = own_draft(request, draft_id)
    if draft.character:
        return redirect(draft.character)
    page, go_to = StepPage(draft, request.GET.get("step"), request.POST or None), request.POST.get("go_to", "")
    is_saved = page.save(go_to=go_to)
    if is_saved and go_to:
        return redirect(f"{draft.get_absolute_url()}?step={draft.step}")
    return render(request, "builder/step.html", page.context(), status=400 if request.POST and not is_saved else 200)


@login_required
@require_POST
def roll(request: HttpRequest, draft_id: UUID) -> HttpResponse:
    draft = own_draft(request, draft_id)
    form = RollForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    services.roll_step(draft, **form.cleaned_data)
    return redirect(f"{draft.get_absolute_url()}?step={draft.step}")


@login_required
@require_POST
def finish(request: HttpRequest, draft_id: UUID) -> HttpResponse:
    page = StepPage(own_draft(request, draft_id), LAST_STEP, request.POST)
    if character := page.finish():
        return redirect(character)
    return render(request, "builder/step.html", page.context(), status=400)


@login_required
@require_POST
def discard(request: HttpRequest, draft_id: UUID) -> HttpResponse:
    draft = own_draft(request, draft_id)
    services.discard_draft(draft)
    return redirect("roster", draft.seat.campaign_id)
