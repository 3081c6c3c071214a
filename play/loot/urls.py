from django.urls import path

from play.loot import api, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/stash/", views.stash, name="stash"),
    path("campaigns/<uuid:campaign_id>/stash/hand/", views.hand_over, name="stash-hand"),
    path("campaigns/<uuid:campaign_id>/stash/add/", views.stock, name="stash-add"),
    path("fights/<uuid:encounter_id>/loot/", views.search, name="encounter-loot"),
]

api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/stash/", api.TheStash.as_view(), name="api-stash"),
    path("campaigns/<uuid:campaign_id>/handings/", api.Handings.as_view(), name="api-handings"),
    path("characters/<uuid:character_id>/belongings/", api.Belongings.as_view(), name="api-belongings"),
    path("encounters/<uuid:encounter_id>/loot/", api.Spoils.as_view(), name="api-encounter-loot"),
]
