from django.urls import path

from characters.travel import api, views

urlpatterns = [
    path("characters/<uuid:character_id>/travel/", views.travel, name="character-travel"),
    path("characters/<uuid:character_id>/travel/withdraw/", views.withdraw, name="journey-withdraw"),
    path("journeys/<uuid:journey_id>/consent/", views.consent, name="journey-consent"),
    path("journeys/<uuid:journey_id>/decline/", views.decline, name="journey-decline"),
]

api_urlpatterns = [
    path("characters/<uuid:character_id>/travel/", api.Travel.as_view(), name="api-character-travel"),
    path("campaigns/<uuid:campaign_id>/journeys/", api.Journeys.as_view(), name="api-journeys"),
    path("journeys/<uuid:journey_id>/consent/", api.Consent.as_view(), name="api-journey-consent"),
    path("journeys/<uuid:journey_id>/decline/", api.Decline.as_view(), name="api-journey-decline"),
]
