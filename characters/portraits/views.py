from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns import pictures
from campaigns.fields import show_refusal
from characters.access import character_to_play, character_to_read
from characters.portraits.services import portrait_of, set_portrait
from rules.errors import Refusal

THUMBNAIL = 128


class PortraitForm(forms.Form):
    file = forms.FileField(
        label=_("Picture"),
        help_text=_("A JPEG, PNG, WebP or GIF of up to 5 MB. Whoever can read the sheet sees it."),
        widget=forms.FileInput(attrs={"accept": "image/jpeg,image/png,image/webp,image/gif"}),
    )


@login_required
@require_http_methods(["GET", "POST"])
def choose(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_to_play(request, character_id)
    form = PortraitForm(request.POST, request.FILES) if request.method == "POST" else PortraitForm()
    if form.is_valid():
        try:
            set_portrait(seat, character, **form.cleaned_data)
            return redirect(character)
        except Refusal as refusal:
            show_refusal(form, refusal)
    context = {"seat": seat, "character": character, "form": form}
    return render(request, "roster/portrait.html", context, status=400 if form.errors else 200)


@login_required
@require_POST
def remove(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_to_play(request, character_id)
    set_portrait(seat, character, file=None)
    return redirect(character)


@login_required
@require_GET
def image(request: HttpRequest, character_id: UUID, picture_id: UUID) -> HttpResponse:
    _seat, character = character_to_read(request, character_id)
    return pictures.serve(portrait_of(character, picture_id), THUMBNAIL if "small" in request.GET else None)
