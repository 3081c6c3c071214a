from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.validation import validated
from campaigns.access import gm_seat_of
from characters.awards import services
from characters.awards.access import award_for_gm
from characters.awards.models import Award, Grant
from characters.awards.serializers import AwardSerializer, GrantSerializer, NewAwardSerializer


class Awards(GenericAPIView[Award]):
    serializer_class = AwardSerializer

    @extend_schema(responses=AwardSerializer(many=True))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """Newest first. GM only."""
        page = self.paginate_queryset(gm_seat_of(request, campaign_id).campaign.awards.all())
        return self.get_paginated_response(AwardSerializer(page, many=True).data)

    @extend_schema(request=NewAwardSerializer, responses={202: AwardSerializer})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Queue an award of XP. It is paid in the background, exactly once."""
        seat = gm_seat_of(request, campaign_id)
        body = validated(NewAwardSerializer(data=request.data))
        shares = [services.Share(**grant) for grant in body["grants"]]
        award = services.give_award(seat, key=body["key"], reason=body["reason"], shares=shares)
        return Response(AwardSerializer(award).data, status=202)


class OneAward(APIView):
    @extend_schema(responses=AwardSerializer)
    def get(self, request: Request, award_id: UUID) -> Response:
        _seat, award = award_for_gm(request, award_id)
        return Response(AwardSerializer(award).data)


class Grants(GenericAPIView[Grant]):
    serializer_class = GrantSerializer

    @extend_schema(responses=GrantSerializer(many=True))
    def get(self, request: Request, award_id: UUID) -> Response:
        """Each character's XP, with its level before and after the latest payment or reversal."""
        _seat, award = award_for_gm(request, award_id)
        page = self.paginate_queryset(award.grants.select_related("character").order_by("number"))
        return self.get_paginated_response(GrantSerializer(page, many=True).data)


class Reverse(APIView):
    @extend_schema(request=None, responses={202: AwardSerializer})
    def post(self, request: Request, award_id: UUID) -> Response:
        """Take back what has been paid, with the levels that it brought."""
        seat, award = award_for_gm(request, award_id)
        services.reverse_award(seat, award)
        return Response(AwardSerializer(award).data, status=202)


class Resume(APIView):
    @extend_schema(request=None, responses={202: AwardSerializer})
    def post(self, request: Request, award_id: UUID) -> Response:
        """Go on from where a failed award stopped."""
        seat, award = award_for_gm(request, award_id)
        services.resume_award(seat, award)
        return Response(AwardSerializer(award).data, status=202)
