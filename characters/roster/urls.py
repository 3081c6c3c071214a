from django.urls import path

from characters.history.api import History
from characters.history.views import history
from characters.portraits import views as portraits
from characters.portraits.api import Portrait, PortraitImage
from characters.roster import api, exports, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/characters/", views.roster, name="roster"),
    path("campaigns/<uuid:campaign_id>/party/", views.party, name="party"),
    path("campaigns/<uuid:campaign_id>/roster.csv", exports.download, {"form": "csv"}, name="roster-csv"),
    path("campaigns/<uuid:campaign_id>/roster.xlsx", exports.download, {"form": "xlsx"}, name="roster-xlsx"),
    path("characters/<uuid:character_id>/standing/", views.standing, name="character-standing"),
    path("characters/<uuid:character_id>/restore/", views.restore, name="character-restore"),
    path("characters/<uuid:character_id>/history/", history, name="character-history"),
    path("characters/<uuid:character_id>/portrait/", portraits.choose, name="portrait"),
    path("characters/<uuid:character_id>/portrait/remove/", portraits.remove, name="portrait-remove"),
    path("characters/<uuid:character_id>/portrait/<uuid:picture_id>/", portraits.image, name="portrait-image"),
]

api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/party/", api.Party.as_view(), name="api-party"),
    path("campaigns/<uuid:campaign_id>/roster.csv", exports.RosterCsv.as_view(), name="api-roster-csv"),
    path("campaigns/<uuid:campaign_id>/roster.xlsx", exports.RosterXlsx.as_view(), name="api-roster-xlsx"),
    path("characters/<uuid:character_id>/restore/", api.Restore.as_view(), name="api-character-restore"),
    path("characters/<uuid:character_id>/history/", History.as_view(), name="api-character-history"),
    path("characters/<uuid:character_id>/portrait/", Portrait.as_view(), name="api-portrait"),
    path(
        "characters/<uuid:character_id>/portrait/<uuid:picture_id>/", PortraitImage.as_view(), name="api-portrait-image"
    ),
]
