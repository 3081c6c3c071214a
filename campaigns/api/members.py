from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import user_of
from accounts.addresses import public_url
from accounts.limits import trying_a_code
from accounts.validation import validated
from campaigns import invites, members
from campaigns.access import gm_seat_of, member_for_gm, seat_of
from campaigns.api.campaigns import CampaignSerializer
from campaigns.models import Invite, Seat


class MemberSerializer(serializers.ModelSerializer[Seat]):
    name = serializers.CharField(source="user", read_only=True)
    is_guest = serializers.BooleanField(source="user.is_guest", read_only=True)

    class Meta:
        model = Seat
        fields = ["id", "name", "role", "is_guest"]


class InviteSerializer(serializers.ModelSerializer[Invite]):
    link = serializers.SerializerMethodField()

    class Meta:
        model = Invite
        fields = ["code", "role", "link"]

    def get_link(self, invite: Invite) -> str:
        return public_url(self.context["request"], invite.get_absolute_url())


class HandoverSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    link = serializers.URLField()
    expires = serializers.DateTimeField()


class Members(generics.ListAPIView[Seat]):
    """The people of a campaign."""

    serializer_class = MemberSerializer

    def get_queryset(self) -> Any:
        return members.members_of(seat_of(self.request, self.kwargs["campaign_id"]).campaign)


class MemberDetail(APIView):
    serializer_class = MemberSerializer

    def patch(self, request: Request, seat_id: UUID) -> Response:
        """Change a member's role. The last GM keeps theirs."""
        member = member_for_gm(request, seat_id)
        body = validated(MemberSerializer(data=request.data))
        return Response(MemberSerializer(members.change_role(member, **body)).data)

    def delete(self, request: Request, seat_id: UUID) -> Response:
        """Remove a member. Their characters stay."""
        members.remove_member(member_for_gm(request, seat_id))
        return Response(status=204)


class Leave(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Give up the caller's seat. The last GM cannot."""
        members.remove_member(seat_of(request, campaign_id), of_own_will=True)
        return Response(status=204)


class Invites(generics.ListAPIView[Invite]):
    """The invites that still work. GM only."""

    serializer_class = InviteSerializer

    def get_queryset(self) -> Any:
        return gm_seat_of(self.request, self.kwargs["campaign_id"]).campaign.invites.all()

    @extend_schema(responses={201: InviteSerializer})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Make an invite, which works for any number of people until it is revoked."""
        seat = gm_seat_of(request, campaign_id)
        body = validated(self.get_serializer(data=request.data))
        invite = invites.create_invite(seat.campaign, **body)
        return Response(self.get_serializer(invite).data, status=201)


class InviteDetail(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, code: str) -> Response:
        """Revoke an invite."""
        with trying_a_code(request):
            invite = get_object_or_404(Invite, code=code)
            gm_seat_of(request, invite.campaign_id)
        invites.revoke_invite(invite)
        return Response(status=204)


class AcceptInvite(APIView):
    @extend_schema(request=None, responses=CampaignSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Join a campaign. A member keeps the role that they have."""
        with trying_a_code(request):
            invite = get_object_or_404(Invite, code=code)
        seat = invites.accept_invite(invite, user=user_of(request))
        return Response(CampaignSerializer(seat).data)


class HandOver(APIView):
    @extend_schema(request=None, responses={201: HandoverSerializer})
    def post(self, request: Request, seat_id: UUID) -> Response:
        """Make a link that gives a guest's seat to whoever uses it first."""
        handover, code = invites.create_handover(member_for_gm(request, seat_id))
        link = public_url(request, reverse("take-seat", args=[code]))
        return Response(HandoverSerializer({"code": code, "link": link, "expires": handover.expires}).data, status=201)


class AcceptHandover(APIView):
    @extend_schema(request=None, responses=CampaignSerializer)
    def post(self, request: Request, handover_code: str) -> Response:
        """Take over a guest's seat, with its characters."""
        with trying_a_code(request):
            handover = get_object_or_404(invites.open_handovers(handover_code))
        seat = invites.accept_handover(handover, user=user_of(request))
        return Response(CampaignSerializer(seat).data)
