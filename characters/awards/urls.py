from django.urls import path

from characters.awards import api, character_api, character_views, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/awards/", views.awards, name="awards"),
    path("awards/<uuid:award_id>/reverse/", views.reverse_award, name="award-reverse"),
    path("awards/<uuid:award_id>/resume/", views.resume_award, name="award-resume"),
    path("campaigns/<uuid:campaign_id>/awards/preview/", views.preview, name="award-preview"),
    path("campaigns/<uuid:campaign_id>/levels/", views.levels, name="npc-levels"),
    path("campaigns/<uuid:campaign_id>/deeds/", views.jot_deed, name="deed-jot"),
    path("campaigns/<uuid:campaign_id>/deeds/pay/", views.pay_deeds, name="deeds-pay"),
    path("deeds/<uuid:deed_id>/strike/", views.strike_deed, name="deed-strike"),
    path("characters/<uuid:character_id>/experience/", character_views.experience, name="character-experience"),
    path("characters/<uuid:character_id>/level-up/dismiss/", character_views.dismiss, name="level-card-dismiss"),
    path("characters/<uuid:character_id>/hit-dice/", character_views.hit_die, name="character-hit-die"),
    path("characters/<uuid:character_id>/picks/", character_views.pick, name="character-pick"),
]

api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/awards/", api.Awards.as_view(), name="api-awards"),
    path("awards/<uuid:award_id>/", api.OneAward.as_view(), name="api-award"),
    path("awards/<uuid:award_id>/grants/", api.Grants.as_view(), name="api-award-grants"),
    path("awards/<uuid:award_id>/reverse/", api.Reverse.as_view(), name="api-award-reverse"),
    path("awards/<uuid:award_id>/resume/", api.Resume.as_view(), name="api-award-resume"),
    path("campaigns/<uuid:campaign_id>/awards/preview/", api.Preview.as_view(), name="api-award-preview"),
    path("campaigns/<uuid:campaign_id>/levels/", api.Levels.as_view(), name="api-npc-levels"),
    path("campaigns/<uuid:campaign_id>/deeds/", api.Deeds.as_view(), name="api-deeds"),
    path("campaigns/<uuid:campaign_id>/deeds/pay/", api.PayDeeds.as_view(), name="api-deeds-pay"),
    path("deeds/<uuid:deed_id>/", api.OneDeed.as_view(), name="api-deed"),
    path(
        "characters/<uuid:character_id>/experience/", character_api.History.as_view(), name="api-character-experience"
    ),
    path("characters/<uuid:character_id>/level-up/", character_api.Card.as_view(), name="api-level-card"),
    path("characters/<uuid:character_id>/hit-dice/", character_api.HitDice.as_view(), name="api-character-hit-dice"),
    path("characters/<uuid:character_id>/picks/", character_api.Picks.as_view(), name="api-character-picks"),
]
