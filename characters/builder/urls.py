from django.urls import path

from characters.builder import api, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/drafts/", views.start, name="draft-start"),
    path("drafts/<uuid:draft_id>/", views.step, name="draft"),
    path("drafts/<uuid:draft_id>/roll/", views.roll, name="draft-roll"),
    path("drafts/<uuid:draft_id>/finish/", views.finish, name="draft-finish"),
    path("drafts/<uuid:draft_id>/discard/", views.discard, name="draft-discard"),
]

api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/drafts/", api.Drafts.as_view(), name="api-drafts"),
    path("drafts/<uuid:draft_id>/", api.OneDraft.as_view(), name="api-draft"),
    path("drafts/<uuid:draft_id>/roll/", api.Roll.as_view(), name="api-draft-roll"),
    path("drafts/<uuid:draft_id>/finish/", api.Finish.as_view(), name="api-draft-finish"),
]
