from django.urls import path

from play.calls import api, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/calls/", views.calls, name="calls"),
    path("campaigns/<uuid:campaign_id>/calls/new/", views.ask, name="call-new"),
    path("calls/<uuid:call_id>/answers/<uuid:character_id>/", views.answer, name="call-answer"),
    path("calls/<uuid:call_id>/close/", views.close, name="call-close"),
    path("calls/<uuid:call_id>/remove/", views.remove, name="call-remove"),
    path("calls/<uuid:call_id>/dismiss/", views.dismiss, name="call-dismiss"),
]

api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/calls/", api.Calls.as_view(), name="api-calls"),
    path("calls/<uuid:call_id>/", api.OneCall.as_view(), name="api-call"),
    path("calls/<uuid:call_id>/answers/<uuid:character_id>/", api.Answers.as_view(), name="api-call-answer"),
    path("calls/<uuid:call_id>/close/", api.Close.as_view(), name="api-call-close"),
]
