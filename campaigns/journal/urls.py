from django.urls import path

from campaigns.journal import api, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/journal/", views.journal, name="journal"),
    path("campaigns/<uuid:campaign_id>/journal/new/", views.new, name="page-new"),
    path("campaigns/<uuid:campaign_id>/shown/", views.shown, name="shown"),
    path("pages/<uuid:page_id>/", views.read, name="page"),
    path("pages/<uuid:page_id>/edit/", views.edit, name="page-edit"),
    path("pages/<uuid:page_id>/delete/", views.delete, name="page-delete"),
    path("pages/<uuid:page_id>/show/", views.show_page, name="page-show"),
    path("pages/<uuid:page_id>/pictures/", views.add_picture, name="illustration-add"),
    path("pictures/<uuid:illustration_id>/", views.picture, name="illustration"),
    path("pictures/<uuid:illustration_id>/remove/", views.remove_picture, name="illustration-remove"),
    path("pictures/<uuid:illustration_id>/show/", views.show_picture, name="illustration-show"),
]

api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/pages/", api.Pages.as_view(), name="api-pages"),
    path("campaigns/<uuid:campaign_id>/shown/", api.Shown.as_view(), name="api-shown"),
    path("pages/<uuid:page_id>/", api.PageDetail.as_view(), name="api-page"),
    path("pages/<uuid:page_id>/show/", api.Show.as_view(), name="api-page-show"),
    path("pages/<uuid:page_id>/pictures/", api.Illustrations.as_view(), name="api-illustrations"),
    path("pictures/<uuid:illustration_id>/", api.IllustrationDetail.as_view(), name="api-illustration"),
]
