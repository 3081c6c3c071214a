from django.urls import path

from campaigns.api import campaigns as campaigns_api
from campaigns.api import members as members_api
from campaigns.journal import urls as journal
from campaigns.library import urls as library
from campaigns.views import joining, members, settings

urlpatterns = [
    path("campaigns/new/", settings.new_campaign, name="campaign-new"),
    path("campaigns/<uuid:campaign_id>/settings/", settings.campaign_settings, name="campaign-settings"),
    path("campaigns/<uuid:campaign_id>/house-rules/", settings.house_rules, name="house-rules"),
    path("campaigns/<uuid:campaign_id>/people/", members.people, name="members"),
    path("campaigns/<uuid:campaign_id>/invites/", members.invite, name="invite"),
    path("campaigns/<uuid:campaign_id>/leave/", members.leave, name="leave"),
    path("invites/<slug:code>/revoke/", members.revoke_invite, name="invite-revoke"),
    path("members/<uuid:seat_id>/role/", members.change_role, name="member-role"),
    path("members/<uuid:seat_id>/remove/", members.remove, name="member-remove"),
    path("members/<uuid:seat_id>/handover/", members.hand_over, name="member-handover"),
    path("join/<slug:code>/", joining.join, name="join"),
    path("seat/<slug:handover_code>/", joining.take_seat, name="take-seat"),
    *journal.urlpatterns,
    *library.urlpatterns,
]

api_urlpatterns = [
    path("campaigns/", campaigns_api.Campaigns.as_view(), name="api-campaigns"),
    path("campaigns/<uuid:campaign_id>/", campaigns_api.CampaignDetail.as_view(), name="api-campaign"),
    path("campaigns/<uuid:campaign_id>/log/", campaigns_api.Log.as_view(), name="api-log"),
    path("campaigns/<uuid:campaign_id>/members/", members_api.Members.as_view(), name="api-members"),
    path("campaigns/<uuid:campaign_id>/leave/", members_api.Leave.as_view(), name="api-leave"),
    path("campaigns/<uuid:campaign_id>/invites/", members_api.Invites.as_view(), name="api-invites"),
    path("invites/<slug:code>/", members_api.InviteDetail.as_view(), name="api-invite"),
    path("invites/<slug:code>/accept/", members_api.AcceptInvite.as_view(), name="api-invite-accept"),
    path("members/<uuid:seat_id>/", members_api.MemberDetail.as_view(), name="api-member"),
    path("members/<uuid:seat_id>/handover/", members_api.HandOver.as_view(), name="api-member-handover"),
    path("handovers/<slug:handover_code>/accept/", members_api.AcceptHandover.as_view(), name="api-handover-accept"),
    *journal.api_urlpatterns,
    *library.api_urlpatterns,
]
