from django.urls import path

from characters.awards import api, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/awards/", views.awards, name="awards"),
    path("awards/<uuid:award_id>/reverse/", views.reverse_award, name="award-reverse"),
    path("awards/<uuid:award_id>/resume/", views.resume_award, name="award-resume"),
]

api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/awards/", api.Awards.as_view(), name="api-awards"),
    path("awards/<uuid:award_id>/", api.OneAward.as_view(), name="api-award"),
    path("awards/<uuid:award_id>/grants/", api.Grants.as_view(), name="api-award-grants"),
    path("awards/<uuid:award_id>/reverse/", api.Reverse.as_view(), name="api-award-reverse"),
    path("awards/<uuid:award_id>/resume/", api.Resume.as_view(), name="api-award-resume"),
]
