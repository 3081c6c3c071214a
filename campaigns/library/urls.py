from django.urls import path

from campaigns.library import api, bulk_views, views

LIBRARY = "campaigns/<uuid:campaign_id>/library/"
PACK = f"{LIBRARY}pack/"

urlpatterns = [
    path(f"{LIBRARY}starter/", bulk_views.add_gains, name="library-starter"),
    path(PACK, bulk_views.pack, name="library-pack"),
    path(f"{PACK}file/", bulk_views.download_pack, name="library-pack-file"),
    path(f"{LIBRARY}<slug:table>/paste/", bulk_views.paste, name="library-paste"),
    path(f"{LIBRARY}<slug:table>/<slug:entry_id>/copy/", views.copy_entry, name="library-entry-copy"),
    path(LIBRARY, views.library_page, name="library"),
    path(f"{LIBRARY}<slug:section>/", views.library_page, name="library-section"),
    path(f"{LIBRARY}<slug:section>/edit/", views.edit_figures, name="library-figures"),
    path(f"{LIBRARY}<slug:table>/new/", views.new_entry, name="library-entry-new"),
    path(f"{LIBRARY}<slug:table>/<slug:entry_id>/edit/", views.edit_entry, name="library-entry"),
    path(f"{LIBRARY}<slug:table>/<slug:entry_id>/remove/", views.remove_entry, name="library-entry-remove"),
]

api_urlpatterns = [
    path(f"{LIBRARY}starter/", api.Starter.as_view(), name="api-library-starter"),
    path(PACK, api.Pack.as_view(), name="api-library-pack"),
    path(f"{LIBRARY}<slug:table>/paste/", api.Paste.as_view(), name="api-library-paste"),
    path(f"{LIBRARY}<slug:table>/<slug:entry_id>/copy/", api.EntryCopy.as_view(), name="api-library-entry-copy"),
    path(LIBRARY, api.WholeLibrary.as_view(), name="api-library"),
    path(f"{LIBRARY}<slug:table>/", api.Entries.as_view(), name="api-library-entries"),
    path(f"{LIBRARY}<slug:table>/<slug:entry_id>/", api.EntryDetail.as_view(), name="api-library-entry"),
]
