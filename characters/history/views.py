from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from characters.access import character_to_read
from characters.history.services import in_words, revisions_for

PAGE_SIZE = 30


@login_required
@require_GET
def history(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_to_read(request, character_id)
    page = Paginator(revisions_for(seat, character), PAGE_SIZE).get_page(request.GET.get("page"))
    revisions = [(revision, in_words(revision)) for revision in page]
    context = {"seat": seat, "character": character, "page": page, "revisions": revisions}
    return render(request, "roster/history.html", context)
