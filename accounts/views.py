from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import limits, services
from accounts.access import user_of
from accounts.forms import LoginForm, NewPasswordForm, ProfileForm, SignUpForm, TokenForm
from accounts.models import User
from rules.errors import Forbidden
from rules.text import msg


class LoginView(auth_views.LoginView):
    template_name = "accounts/login.html"
    authentication_form = LoginForm
    redirect_authenticated_user = True


@require_http_methods(["GET", "HEAD", "POST"])
def log_in(request: HttpRequest) -> HttpResponseBase:
    return LoginView.as_view()(request)


@require_http_methods(["GET", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("account")
    if not settings.SIGN_UP_IS_OPEN:
        raise Forbidden(msg("Sign-up is closed here. Ask your game master for a link, or the host for an account."))
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        limits.SIGN_UPS.spend(limits.address_of(request))
        login(request, form.save())
        return redirect("home")
    return render(request, "accounts/sign_up.html", {"form": form})


@require_POST
@login_required
def log_out(request: HttpRequest) -> HttpResponseBase:
    services.require_own_account(user_of(request))
    return auth_views.LogoutView.as_view()(request)


class PasswordChangeView(SuccessMessageMixin[Any], auth_views.PasswordChangeView):
    form_class = NewPasswordForm
    template_name = "accounts/password.html"
    success_url = reverse_lazy("account")
    success_message = gettext_lazy("Your password is changed.")


@require_http_methods(["GET", "POST"])
@login_required
def change_password(request: HttpRequest) -> HttpResponseBase:
    user = user_of(request)
    services.require_own_account(user)
    return redirect("account") if user.is_guest else PasswordChangeView.as_view()(request)


@require_http_methods(["GET", "POST"])
@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return _account_page(request, secret=request.session.pop("new_token", None))
    form = ProfileForm(request.POST).of(user_of(request))
    if not form.is_valid():
        return _account_page(request, profile_form=form)
    services.update_profile(user_of(request), **form.cleaned_data)
    with translation.override(form.cleaned_data["language"] or translation.get_language_from_request(request)):
        messages.success(request, _("Your account is saved."))
    return redirect("account")


@require_POST
@login_required
def keep_account(request: HttpRequest) -> HttpResponse:
    """A guest picks a username and a password."""
    if not user_of(request).is_guest:
        return redirect("account")
    form = SignUpForm(request.POST, instance=User.objects.get(pk=user_of(request).pk))
    if not form.is_valid():
        return _account_page(request, sign_up_form=form)
    request.user = form.save()
    update_session_auth_hash(request, request.user)
    messages.success(request, _("You can now log in from any device."))
    return redirect("account")


@require_POST
@login_required
def issue_token(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST)
    if not form.is_valid():
        return _account_page(request, token_form=form)
    _token, request.session["new_token"] = services.issue_token(user_of(request), **form.cleaned_data)
    return redirect("account")


@require_POST
@login_required
def revoke_token(request: HttpRequest, token_id: UUID) -> HttpResponse:
    get_object_or_404(user_of(request).tokens, id=token_id).delete()
    messages.success(request, _("The token no longer works."))
    return redirect("account")


def _account_page(request: HttpRequest, **shown: Any) -> HttpResponse:
    user = user_of(request)
    profile = {"name": str(user), "email": user.email, "language": user.language, "units": user.units}
    context = {
        "profile_form": ProfileForm(initial=profile).of(user),
        "sign_up_form": SignUpForm(instance=user),
        "token_form": TokenForm(),
        "tokens": user.tokens.all(),
    }
    return render(request, "accounts/account.html", context | shown)
