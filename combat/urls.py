from django.urls import path

from combat import api
from combat.views import fights, table

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/fights/", fights.fights, name="encounters"),
    path("campaigns/<uuid:campaign_id>/fights/new/", fights.new_fight, name="encounter-new"),
    path("fights/<uuid:encounter_id>/", table.table, name="encounter"),
    path("fights/<uuid:encounter_id>/screen/", table.screen, name="encounter-screen"),
    path("fights/<uuid:encounter_id>/log/", fights.account, name="encounter-log"),
    path("fights/<uuid:encounter_id>/transcript/", fights.download_log, name="encounter-transcript"),
    path("fights/<uuid:encounter_id>/paste/", table.paste, name="encounter-paste"),
    path("fights/<uuid:encounter_id>/copy/", fights.copy, name="encounter-copy"),
    path("fights/<uuid:encounter_id>/discard/", fights.discard, name="encounter-discard"),
    path("fights/<uuid:encounter_id>/rename/", table.rename, name="encounter-rename"),
    path("fights/<uuid:encounter_id>/command/", table.command, name="encounter-command"),
    path("fights/<uuid:encounter_id>/more/", table.more, name="encounter-more"),
    path("fights/<uuid:encounter_id>/add/", table.add, name="encounter-add"),
    path("fights/<uuid:encounter_id>/fighters/<slug:fighter_id>/", table.tools, name="fighter-tools"),
    path("fights/<uuid:encounter_id>/fighters/<slug:fighter_id>/orders/", table.orders, name="fighter-orders"),
]

api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/encounters/", api.Encounters.as_view(), name="api-encounters"),
    path("encounters/<uuid:encounter_id>/", api.OneEncounter.as_view(), name="api-encounter"),
    path("encounters/<uuid:encounter_id>/transcript/", api.Transcript.as_view(), name="api-encounter-transcript"),
    path("encounters/<uuid:encounter_id>/copies/", api.Copies.as_view(), name="api-encounter-copies"),
    path("encounters/<uuid:encounter_id>/fighters/", api.Fighters.as_view(), name="api-encounter-fighters"),
    path("encounters/<uuid:encounter_id>/commands/", api.Commands.as_view(), name="api-commands"),
]
