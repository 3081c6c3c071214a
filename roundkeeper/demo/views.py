from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from combat.models import Encounter, Status
from roundkeeper.demo import campaigns
from roundkeeper.demo.doors import Demo, demos_on_offer


@require_safe
def enter(request: HttpRequest, system: str) -> HttpResponse:
    """Straight to the fight, or to the campaign once that is over."""
    demo = _demo(system)
    if not (request.user.is_authenticated and request.user.is_demo):
        return redirect(demo.side_by_side)
    return redirect(Encounter.objects.filter(campaign=demo.campaign, status=Status.RUNNING).first() or demo.campaign)


@require_safe
def side_by_side(request: HttpRequest, system: str) -> HttpResponse:
    return render(request, "roundkeeper/side_by_side.html", {"demo": _demo(system)})


@require_POST
def reset(request: HttpRequest, system: str) -> HttpResponse:
    demo = _demo(system)
    campaigns.reset(demo.campaign)
    if "side_by_side" in request.POST:
        return redirect(demo.side_by_side)
    messages.success(request, _("The demo is back at its start."))
    return redirect("home")


def _demo(system: str) -> Demo:
    for demo in demos_on_offer():
        if demo.key == system:
            return demo
    raise Http404
