from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns import pictures
from campaigns.access import onlooker, require_gm, seat_of
from campaigns.fields import show_refusal
from campaigns.journal import markup, services
from campaigns.journal.access import illustration_to_see, page_to_read, page_to_write, require_writer
from campaigns.journal.forms import PageForm, PictureForm
from campaigns.journal.models import Page
from campaigns.journal.rescue import keeping_the_text
from campaigns.models import Seat
from rules.errors import Conflict, Refusal

PAGES_LISTED = 60


@login_required
@require_GET
def journal(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat, query = seat_of(request, campaign_id), request.GET.get("q", "")
    found = Page.objects.found_by(seat, query).defer("text", "words", "secret_words")
    pages = Paginator(found, PAGES_LISTED).get_page(request.GET.get("page"))
    return render(request, "journal/journal.html", {"seat": seat, "query": query, "pages": pages})


@login_required
@require_GET
def read(request: HttpRequest, page_id: UUID) -> HttpResponse:
    return _reading(request, *page_to_read(request, page_id), PictureForm())


def _reading(request: HttpRequest, seat: Seat, page: Page, form: PictureForm) -> HttpResponse:
    context = {
        "seat": seat,
        "page": page,
        "form": form,
        "text": markup.render(page.text, seat),
        "secret": markup.render(page.secret, seat) if seat.is_gm else "",
        "may_delete": page.obeys(seat),
    }
    return render(request, "journal/page.html", context, status=400 if form.errors else 200)


@login_required
@require_http_methods(["GET", "POST"])
@keeping_the_text
def new(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_of(request, campaign_id)
    require_writer(seat)
    form = _form(request, seat, None)
    if form.is_valid():
        try:
            return redirect(services.create_page(seat, **form.cleaned_data))
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, "journal/form.html", {"seat": seat, "form": form}, status=400 if form.errors else 200)


@login_required
@require_http_methods(["GET", "POST"])
@keeping_the_text
def edit(request: HttpRequest, page_id: UUID) -> HttpResponse:
    seat, page = page_to_write(request, page_id)
    form, clash = _form(request, seat, page), False
    if form.is_valid():
        try:
            return redirect(services.save_page(seat, page, **form.cleaned_data))
        except Conflict:
            # The writer now sees the other text, so their next save is made knowingly.
            seat, page = page_to_write(request, page_id)
            typed = request.POST.copy()
            typed["version"] = str(page.version_for(seat))
            form, clash = PageForm(typed, seat=seat, page=page), True
        except Refusal as refusal:
            show_refusal(form, refusal)
    context = {"seat": seat, "page": page, "form": form, "clash": clash}
    return render(request, "journal/form.html", context, status=409 if clash else 400 if form.errors else 200)


def _form(request: HttpRequest, seat: Seat, page: Page | None) -> PageForm:
    """Somebody who was a GM when the form was drawn may send a secret part, which it would now drop unsaid."""
    if request.POST.get("secret"):
        require_gm(seat)
    return PageForm(request.POST or None, seat=seat, page=page)


@login_required
@require_POST
def delete(request: HttpRequest, page_id: UUID) -> HttpResponse:
    seat, page = page_to_write(request, page_id)
    services.delete_page(seat, page)
    return redirect("journal", seat.campaign_id)


@login_required
@require_POST
def add_picture(request: HttpRequest, page_id: UUID) -> HttpResponse:
    seat, page = page_to_write(request, page_id)
    form = PictureForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            services.add_picture(seat, page, **form.cleaned_data)
            return redirect(page)
        except Refusal as refusal:
            show_refusal(form, refusal)
    return _reading(request, seat, page, form)


@login_required
@require_GET
def picture(request: HttpRequest, illustration_id: UUID) -> HttpResponse:
    _seat, illustration = illustration_to_see(request, illustration_id)
    assert illustration.picture is not None
    return pictures.serve(illustration.picture)


@login_required
@require_POST
def remove_picture(request: HttpRequest, illustration_id: UUID) -> HttpResponse:
    seat, illustration = illustration_to_see(request, illustration_id)
    services.remove_picture(seat, illustration)
    return redirect(illustration.page)


@login_required
@require_POST
def show_page(request: HttpRequest, page_id: UUID) -> HttpResponse:
    seat, page = page_to_read(request, page_id)
    services.show(seat, page)
    return redirect(page)


@login_required
@require_POST
def show_picture(request: HttpRequest, illustration_id: UUID) -> HttpResponse:
    seat, illustration = illustration_to_see(request, illustration_id)
    services.show(seat, illustration.page, illustration=illustration.id)
    return redirect(illustration.page)


@login_required
@require_GET
def shown(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat, on_screen = seat_of(request, campaign_id), "screen" in request.GET
    if on_screen:
        seat = onlooker(seat)
    showing = services.on_show(seat)
    text = markup.render(showing.page.text, seat) if showing and not showing.illustration else ""
    return render(
        request, "journal/shown.html", {"seat": seat, "showing": showing, "text": text, "on_screen": on_screen}
    )
