from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.validation import validated
from campaigns.access import seat_of
from characters.builder import serializers, services
from characters.builder.access import own_draft
from characters.builder.models import Draft
from characters.builder.serializers import DraftSerializer
from characters.serializers import CharacterSerializer


class Drafts(GenericAPIView[Draft]):
    serializer_class = DraftSerializer

    @extend_schema(responses=DraftSerializer(many=True))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The caller's unfinished characters."""
        page = self.paginate_queryset(seat_of(request, campaign_id).drafts.unfinished())
        return self.get_paginated_response(DraftSerializer(page, many=True).data)

    @extend_schema(request=serializers.NewDraftSerializer, responses={201: DraftSerializer})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Start a character. A draft that is still blank serves again."""
        seat = seat_of(request, campaign_id)
        draft = services.start_draft(seat, **validated(serializers.NewDraftSerializer(data=request.data)))
        return Response(DraftSerializer(draft).data, status=201)


class OneDraft(APIView):
    @extend_schema(responses=DraftSerializer)
    def get(self, request: Request, draft_id: UUID) -> Response:
        return Response(DraftSerializer(own_draft(request, draft_id)).data)

    @extend_schema(request=serializers.DraftChangesSerializer, responses=DraftSerializer)
    def patch(self, request: Request, draft_id: UUID) -> Response:
        draft = own_draft(request, draft_id)
        services.update_draft(draft, **validated(serializers.DraftChangesSerializer(data=request.data)))
        return Response(DraftSerializer(draft).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, draft_id: UUID) -> Response:
        services.discard_draft(own_draft(request, draft_id))
        return Response(status=204)


class Roll(APIView):
    @extend_schema(request=serializers.DraftRollSerializer, responses=DraftSerializer)
    def post(self, request: Request, draft_id: UUID) -> Response:
        """Roll a step's dice, and write them in the log."""
        draft = own_draft(request, draft_id)
        services.roll_step(draft, **validated(serializers.DraftRollSerializer(data=request.data)))
        return Response(DraftSerializer(draft).data)


class Finish(APIView):
    @extend_schema(request=serializers.DraftFinishSerializer, responses={201: CharacterSerializer})
    def post(self, request: Request, draft_id: UUID) -> Response:
        """Make the character. Finishing again gives the same one."""
        draft = own_draft(request, draft_id)
        character = services.finish_draft(draft, **validated(serializers.DraftFinishSerializer(data=request.data)))
        return Response(CharacterSerializer(character).data, status=201)
