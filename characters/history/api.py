from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from characters.access import character_to_read
from characters.history.models import Revision
from characters.history.services import in_words, revisions_for


class RevisionSerializer(serializers.ModelSerializer[Revision]):
    changes = serializers.SerializerMethodField()

    class Meta:
        model = Revision
        fields = ("author", "created", "changes")

    def get_changes(self, revision: Revision) -> list[str]:
        return in_words(revision)


class History(GenericAPIView[Revision]):
    serializer_class = RevisionSerializer

    @extend_schema(responses=RevisionSerializer(many=True))
    def get(self, request: Request, character_id: UUID) -> Response:
        """Who changed what on the sheet, newest first."""
        page = self.paginate_queryset(revisions_for(*character_to_read(request, character_id)))
        return self.get_paginated_response(RevisionSerializer(page, many=True).data)
