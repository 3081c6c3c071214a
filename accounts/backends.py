from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts.models import User, users_called


class AccountBackend(ModelBackend):
    """Django's own login, which also ends a demo user's session once the demo is off."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> User | None:
        """A name may be typed in any case, unless older accounts differ by nothing else."""
        spellings = [user.username for user in users_called(username)] if username else []
        return super().authenticate(request, spellings[0] if len(spellings) == 1 else username, password, **kwargs)

    def user_can_authenticate(self, user: object) -> bool:
        return isinstance(user, User) and user.may_enter
