from django.urls import path

from characters import api, editing, foes, printing, views
from characters.copies.api import Copies
from characters.copies.views import copies

COPIES = "campaigns/<uuid:campaign_id>/library/<slug:table>/<slug:entry_id>/copies/"

urlpatterns = [
    path(COPIES, copies, name="library-copies"),
    path("campaigns/<uuid:campaign_id>/library/foes/<slug:foe_id>/enlist/", foes.enlist_view, name="foe-enlist"),
    path("campaigns/<uuid:campaign_id>/characters/new/", views.new, name="character-new"),
    path("campaigns/<uuid:campaign_id>/characters/random/", views.random, name="character-random"),
    path("characters/<uuid:character_id>/", views.sheet, name="character"),
    path("characters/<uuid:character_id>/print/", printing.printed_sheet, name="character-print"),
    path("characters/<uuid:character_id>/edit/", views.edit, name="character-edit"),
    path("characters/<uuid:character_id>/edit/<slug:part>/", editing.edit_section, name="character-section"),
    path("characters/<uuid:character_id>/check/", views.check, name="character-check"),
    path("characters/<uuid:character_id>/ruling/", views.ruling, name="character-ruling"),
    path("characters/<uuid:character_id>/shelve/", foes.shelve_view, name="character-shelve"),
    path("characters/<uuid:character_id>/delete/", views.delete, name="character-delete"),
]

api_urlpatterns = [
    path(COPIES, Copies.as_view(), name="api-library-copies"),
    path(
        "campaigns/<uuid:campaign_id>/library/foes/<slug:foe_id>/enlist/", foes.Enlist.as_view(), name="api-foe-enlist"
    ),
    path("campaigns/<uuid:campaign_id>/characters/", api.Characters.as_view(), name="api-characters"),
    path("campaigns/<uuid:campaign_id>/characters/random/", api.RandomCharacter.as_view(), name="api-character-random"),
    path("characters/<uuid:character_id>/", api.OneCharacter.as_view(), name="api-character"),
    path("characters/<uuid:character_id>/checks/", api.Checks.as_view(), name="api-character-checks"),
    path("characters/<uuid:character_id>/shelve/", foes.Shelve.as_view(), name="api-character-shelve"),
    path("characters/<uuid:character_id>/rulings/", api.Rulings.as_view(), name="api-character-rulings"),
]
