from django.urls import URLPattern, path

from characters import api

urlpatterns: list[URLPattern] = []

api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/characters/", api.Characters.as_view(), name="api-characters"),
    path("campaigns/<uuid:campaign_id>/characters/random/", api.RandomCharacter.as_view(), name="api-character-random"),
    path("characters/<uuid:character_id>/", api.OneCharacter.as_view(), name="api-character"),
    path("characters/<uuid:character_id>/checks/", api.Checks.as_view(), name="api-character-checks"),
    path("characters/<uuid:character_id>/rest/", api.Rest.as_view(), name="api-character-rest"),
]
