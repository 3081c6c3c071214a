from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView

from accounts import urls as accounts
from campaigns import urls as campaigns
from characters import urls as characters
from characters.awards import urls as awards
from combat import urls as combat
from config import api
from roundkeeper import urls as roundkeeper
from roundkeeper.health import healthz

APPS = [roundkeeper, combat, awards, characters, campaigns, accounts]

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    *[path("", include(app.urlpatterns)) for app in APPS],
    *[path("api/v1/", include(app.api_urlpatterns)) for app in APPS],
    path("api/v1/schema/", SpectacularJSONAPIView.as_view(authentication_classes=[]), name="api-schema"),
    re_path(r"^api/", api.no_such_route, name="api-no-such-route"),
]

handler500 = "config.api.server_error"
