from uuid import UUID

from django.shortcuts import get_object_or_404

from campaigns.access import Caller
from characters.builder.models import Draft


def own_draft(request: Caller, draft_id: UUID) -> Draft:
    """A draft is its maker's alone."""
    drafts = Draft.objects.select_related("seat__campaign", "seat__user")
    return get_object_or_404(drafts, id=draft_id, seat__user_id=request.user.pk)
