"""`Authorization: Token ...` for the API."""

from django.utils.translation import gettext as _
from drf_spectacular.authentication import TokenScheme
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from accounts.language import speak_to
from accounts.models import Token, User, digest


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        token = Token.objects.select_related("user").filter(digest=digest(key)).first()
        if token is None or not token.user.may_enter:
            raise AuthenticationFailed(_("This token is unknown, or has been revoked."))
        speak_to(token.user)
        return token.user, token


class TokenAuthenticationScheme(TokenScheme):
    target_class = "accounts.authentication.TokenAuthentication"
    priority = 1
