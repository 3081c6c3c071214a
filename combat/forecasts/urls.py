from django.urls import path

from combat.forecasts import api, views

urlpatterns = [
    path("fights/<uuid:encounter_id>/forecast/", views.forecast, name="forecast"),
    path("fights/<uuid:encounter_id>/balance/", views.balance, name="forecast-balance"),
    path("forecasts/<uuid:forecast_id>/cancel/", views.cancel, name="forecast-cancel"),
    path("forecasts/<uuid:forecast_id>/add/", views.add_foes, name="forecast-add"),
]

api_urlpatterns = [
    path("encounters/<uuid:encounter_id>/forecasts/", api.Forecasts.as_view(), name="api-forecasts"),
    path("encounters/<uuid:encounter_id>/balances/", api.Balances.as_view(), name="api-balances"),
    path("forecasts/<uuid:forecast_id>/", api.OneForecast.as_view(), name="api-forecast"),
    path("forecasts/<uuid:forecast_id>/cancel/", api.Cancel.as_view(), name="api-forecast-cancel"),
    path("forecasts/<uuid:forecast_id>/add/", api.AddFoes.as_view(), name="api-forecast-add"),
]
