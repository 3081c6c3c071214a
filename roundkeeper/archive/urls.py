from django.urls import path

from roundkeeper.archive import api, views

urlpatterns = [
    path("archives/", views.restore, name="archive-restore"),
    path("campaigns/<uuid:campaign_id>/archive/", views.download, name="archive"),
    path("campaigns/<uuid:campaign_id>/former-players/", views.invite_back, name="invite-back"),
]

api_urlpatterns = [
    path("archives/", api.Archives.as_view(), name="api-archives"),
    path("campaigns/<uuid:campaign_id>/archive/", api.Archive.as_view(), name="api-archive"),
    path("campaigns/<uuid:campaign_id>/former-players/", api.FormerPlayers.as_view(), name="api-former-players"),
]
