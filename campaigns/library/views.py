from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.access import gm_seat_of
from campaigns.library import gains, pasting, reading, services
from campaigns.library.access import reader_of
from campaigns.models import Seat
from campaigns.schema_forms import SchemaForm
from campaigns.words import say
from rules import copies
from rules.errors import Refusal
from rules.library import Item


@require_GET
@login_required
def library_page(request: HttpRequest, campaign_id: UUID, section: str = "") -> HttpResponse:
    seat = reader_of(request, campaign_id, section)
    library, reader = seat.campaign.rulebook.library, reading.Describer(seat.campaign.rulebook)
    shown = reading.section_of(library, section or next(iter(library.entry_models())))
    search = request.GET.get("q", "")
    found = [] if shown.fields else services.entries_of(library, shown.key, search)
    entries = [(entry, reader.entry(shown.key, entry)) for entry in found]
    facts = reader.figures(shown.fields)
    has_ours = any(fact.holds_ours for each in (facts, *(facts for _entry, facts in entries)) for fact in each)
    context = {"entries": entries, "facts": facts, "search": search, "has_ours": has_ours}
    context["gained"] = len(gains.on_offer(seat.campaign.rulebook)) if seat.is_gm else 0
    return section_page(request, seat, shown.key, "library/section.html", context)


@require_http_methods(["GET", "POST"])
@login_required
def edit_figures(request: HttpRequest, campaign_id: UUID, section: str) -> HttpResponse:
    seat = gm_seat_of(request, campaign_id)
    library = seat.campaign.rulebook.library
    names = reading.section_of(library, section).fields
    if not names:
        raise Http404
    values = {name: value for name, value in library.with_names(library).dump().items() if name in names}
    form = SchemaForm(type(library), request.POST or None, values=values, library=library, only=names)
    return _edit(
        request, seat, section, form, lambda: services.change_figures(seat.campaign, changes=form.changes(values))
    )


@require_http_methods(["GET", "POST"])
@login_required
def new_entry(request: HttpRequest, campaign_id: UUID, table: str) -> HttpResponse:
    seat = gm_seat_of(request, campaign_id)
    library = seat.campaign.rulebook.library
    form = SchemaForm(services.model_of(library, table), request.POST or None, library=library)
    return _edit(
        request, seat, table, form, lambda: services.add_entry(seat.campaign, table=table, values=form.result())
    )


@require_http_methods(["GET", "POST"])
@login_required
def edit_entry(request: HttpRequest, campaign_id: UUID, table: str, entry_id: str) -> HttpResponse:
    """The form shows a starter name in the reader's language. Left alone, that is no change, and so no new name."""
    seat = gm_seat_of(request, campaign_id)
    library = seat.campaign.rulebook.library
    entry = services.entry_of(library, table, entry_id)
    values = library.with_names(entry).dump()
    form = SchemaForm(type(entry), request.POST or None, values=values, library=library)

    def save() -> Item:
        changes = form.replacements(values)
        return services.change_entry(seat.campaign, table=table, entry_id=entry_id, changes=changes, are_whole=True)

    onward = ""
    if copies.is_copied(seat.campaign.rulebook, table):
        query = {"was": entry.name, "before": copies.version(entry)}
        onward = reverse("library-copies", args=[campaign_id, table, entry_id], query=query)
    return _edit(request, seat, table, form, save, onward, entry=entry)


@require_POST
@login_required
def copy_entry(request: HttpRequest, campaign_id: UUID, table: str, entry_id: str) -> HttpResponse:
    seat = gm_seat_of(request, campaign_id)
    try:
        entry_id = services.copy_entry(seat.campaign, table=table, entry_id=entry_id).id
    except Refusal as refusal:
        messages.error(request, say(refusal.message))
    else:
        messages.success(request, _("Here is the copy. Give it its own name and figures."))
    return redirect("library-entry", campaign_id, table, entry_id)


@require_POST
@login_required
def remove_entry(request: HttpRequest, campaign_id: UUID, table: str, entry_id: str) -> HttpResponse:
    seat = gm_seat_of(request, campaign_id)
    try:
        services.remove_entry(seat.campaign, table=table, entry_id=entry_id)
    except Refusal as refusal:
        messages.error(request, say(refusal.message))
        return redirect("library-entry", campaign_id, table, entry_id)
    messages.success(request, _("The entry is removed."))
    return redirect("library-section", campaign_id, table)


def _edit(
    request: HttpRequest,
    seat: Seat,
    section: str,
    form: SchemaForm,
    save: Callable[[], object],
    onward: str = "",
    **context: Any,
) -> HttpResponse:
    if form.is_valid():
        try:
            saved = save()
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, _("The library is saved."))
            for warning in pasting.warnings(seat.campaign.rulebook.library, [saved]) if isinstance(saved, Item) else ():
                messages.warning(request, say(warning))
            return redirect(onward or reverse("library-section", args=[seat.campaign_id, section]))
    context |= {
        "is_copied": copies.is_copied(seat.campaign.rulebook, section),
        "is_foe": section in seat.campaign.game.library_model.sheet_tables,
    }
    return section_page(request, seat, section, "library/form.html", {"form": form, **context})


def section_page(
    request: HttpRequest, seat: Seat, section: str, template: str, context: dict[str, Any]
) -> HttpResponse:
    sections = reading.sections(seat.campaign.rulebook.library, for_gm=seat.is_gm)
    return render(
        request, template, {"seat": seat, "sections": sections.values(), "section": sections[section]} | context
    )
