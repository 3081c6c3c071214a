from django.urls import path

from roundkeeper.deletion import api, gone, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/delete/", views.delete_campaign, name="campaign-delete"),
    path("campaigns/<uuid:campaign_id>/undelete/", views.undelete_campaign, name="campaign-undelete"),
    path("campaigns/<uuid:campaign_id>/come-back/", views.come_back, name="come-back"),
    path("campaigns/<uuid:campaign_id>/gone/", gone.gone, name="gone"),
    path("account/delete/", views.delete_account, name="account-delete"),
]

api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/delete/", api.DeleteCampaign.as_view(), name="api-campaign-delete"),
    path("campaigns/<uuid:campaign_id>/undelete/", api.UndeleteCampaign.as_view(), name="api-campaign-undelete"),
    path("campaigns/<uuid:campaign_id>/come-back/", api.ComeBack.as_view(), name="api-come-back"),
    path("me/deleted-campaigns/", api.DeletedCampaigns.as_view(), name="api-deleted-campaigns"),
    path("me/delete/", api.DeleteAccount.as_view(), name="api-account-delete"),
]
