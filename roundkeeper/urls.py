from django.urls import path

from roundkeeper import views
from roundkeeper.demo import views as demo
from roundkeeper.questions.api import Questions
from roundkeeper.questions.banner import asked

urlpatterns = [
    path("", views.home, name="home"),
    path("campaigns/<uuid:campaign_id>/", views.campaign, name="campaign"),
    path("campaigns/<uuid:campaign_id>/asked/", asked, name="asked"),
    path("demo/<slug:system>/", demo.enter, name="demo"),
    path("demo/<slug:system>/both/", demo.side_by_side, name="demo-both"),
    path("demo/<slug:system>/reset/", demo.reset, name="demo-reset"),
]

api_urlpatterns = [path("me/questions/", Questions.as_view(), name="api-questions")]
