from django.urls import path

from accounts import api, resets, views

urlpatterns = [
    path("signup/", views.sign_up, name="signup"),
    path("login/", views.log_in, name="login"),
    path("reset/", resets.ask, name="password-reset"),
    path("reset/<slug:uidb64>/<slug:token>/", resets.choose, name="password-choose"),
    path("logout/", views.log_out, name="logout"),
    path("account/", views.account, name="account"),
    path("account/password/", views.change_password, name="password"),
    path("account/keep/", views.keep_account, name="account-keep"),
    path("account/tokens/", views.issue_token, name="token-issue"),
    path("account/tokens/<uuid:token_id>/revoke/", views.revoke_token, name="token-revoke"),
]

api_urlpatterns = [
    path("me/", api.Me.as_view(), name="api-me"),
    path("me/tokens/", api.Tokens.as_view(), name="api-tokens"),
    path("me/tokens/<uuid:token_id>/", api.TokenDetail.as_view(), name="api-token"),
]
