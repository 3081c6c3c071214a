from django.urls import path

from play.discord import api, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/discord/", views.save, name="discord"),
    path("campaigns/<uuid:campaign_id>/discord/remove/", views.remove, name="discord-remove"),
]

api_urlpatterns = [path("campaigns/<uuid:campaign_id>/discord/", api.Discord.as_view(), name="api-discord")]
