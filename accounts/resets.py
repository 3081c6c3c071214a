"""A forgotten password, by Django's own views. They exist only where the host has set up e-mail."""

from typing import Any

from django.conf import settings
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.messages.views import SuccessMessageMixin
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from accounts import limits
from accounts.addresses import public_url


class AskView(SuccessMessageMixin[Any], auth_views.PasswordResetView):
    template_name = "accounts/reset.html"
    subject_template_name = "accounts/reset_subject.html"
    email_template_name = "accounts/reset_mail.html"
    success_url = reverse_lazy("login")
    success_message = _("If an account has that address, a link is on its way to it.")

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        limits.MAILS_BY_ADDRESS.spend(limits.address_of(self.request))
        limits.MAILS_BY_MAILBOX.spend(form.cleaned_data["email"].casefold())
        self.extra_email_context = {"origin": public_url(self.request, "/").rstrip("/")}
        return super().form_valid(form)


class ChooseView(SuccessMessageMixin[Any], auth_views.PasswordResetConfirmView):
    template_name = "accounts/reset_choose.html"
    success_url = reverse_lazy("login")
    success_message = _("Your password is changed.")


@require_http_methods(["GET", "POST"])
def ask(request: HttpRequest) -> HttpResponseBase:
    _require_mail()
    return AskView.as_view()(request)


@require_http_methods(["GET", "POST"])
def choose(request: HttpRequest, uidb64: str, token: str) -> HttpResponseBase:
    _require_mail()
    return ChooseView.as_view()(request, uidb64=uidb64, token=token)


def _require_mail() -> None:
    if not settings.EMAIL_URL:
        raise Http404
