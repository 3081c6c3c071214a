"""Guests, and what a person changes about their own account."""

import secrets

from accounts.models import Token, User
from rules.errors import Forbidden, TooMuch
from rules.text import msg

MOST_TOKENS = 50


def create_guest(*, name: str) -> User:
    """Nobody can sign up with a colon in their username, so a guest's never stands in anybody's way."""
    return User.objects.create_user(f"guest:{secrets.token_hex(12)}", name=name, is_guest=True)


def require_own_account(user: User) -> None:
    if user.is_demo:
        raise Forbidden(msg("Everybody shares the demo accounts, so they cannot be changed."))


def update_profile(
    user: User,
    *,
    name: str | None = None,
    email: str | None = None,
    language: str | None = None,
    units: str | None = None,
) -> None:
    """A blank language follows the browser."""
    require_own_account(user)
    user.name = name or user.name
    user.language = user.language if language is None else language
    user.email = user.email if email is None else email
    user.units = units or user.units
    user.save(update_fields=["name", "email", "language", "units"])


def issue_token(user: User, *, name: str) -> tuple[Token, str]:
    require_own_account(user)
    if user.tokens.count() >= MOST_TOKENS:
        raise TooMuch(msg("An account holds at most {limit} tokens. Revoke one first.", limit=MOST_TOKENS))
    return Token.objects.issue(user=user, name=name)
