from django.urls import path

from characters.imports import api, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/imports/", views.page, name="imports"),
    path("characters/<uuid:character_id>/export/", views.as_json, name="character-json"),
    path("characters/<uuid:character_id>/stat-block/", views.as_text, name="character-text"),
]

api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/imports/", api.Imports.as_view(), name="api-imports"),
    path("characters/<uuid:character_id>/export/", api.CharacterJson.as_view(), name="api-character-json"),
    path("characters/<uuid:character_id>/stat-block/", api.CharacterText.as_view(), name="api-character-text"),
]
