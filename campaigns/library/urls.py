from django.urls import path

from campaigns.library import api, views

LIBRARY = "campaigns/<uuid:campaign_id>/library/"

urlpatterns = [
    path(LIBRARY, views.library_page, name="library"),
    path(f"{LIBRARY}<slug:section>/", views.library_page, name="library-section"),
    path(f"{LIBRARY}<slug:section>/edit/", views.edit_figures, name="library-figures"),
    path(f"{LIBRARY}<slug:table>/new/", views.new_entry, name="library-entry-new"),
    path(f"{LIBRARY}<slug:table>/<slug:entry_id>/edit/", views.edit_entry, name="library-entry"),
    path(f"{LIBRARY}<slug:table>/<slug:entry_id>/remove/", views.remove_entry, name="library-entry-remove"),
]

api_urlpatterns = [
    path(LIBRARY, api.WholeLibrary.as_view(), name="api-library"),
    path(f"{LIBRARY}<slug:table>/", api.Entries.as_view(), name="api-library-entries"),
    path(f"{LIBRARY}<slug:table>/<slug:entry_id>/", api.EntryDetail.as_view(), name="api-library-entry"),
]
