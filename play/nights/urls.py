from django.urls import path

from play.nights import api, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/nights/", views.nights, name="nights"),
    path("nights/<uuid:night_id>/", views.night, name="night"),
    path("nights/<uuid:night_id>/close/", views.close, name="night-close"),
    path("nights/<uuid:night_id>/keep/", views.keep, name="night-keep"),
]

api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/nights/", api.Nights.as_view(), name="api-nights"),
    path("nights/<uuid:night_id>/", api.OneNight.as_view(), name="api-night"),
    path("nights/<uuid:night_id>/close/", api.Close.as_view(), name="api-night-close"),
    path("nights/<uuid:night_id>/keep/", api.Keep.as_view(), name="api-night-keep"),
]
