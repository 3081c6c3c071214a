from typing import Any
from uuid import UUID

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts.models import User, users_called
from accounts.prepared import Prepared

_users = Prepared(lambda user_id: User.objects.filter(pk=user_id))


class AccountBackend(ModelBackend):
    """Django's own login, which also ends a demo user's session once the demo is off."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> User | None:
        """A name may be typed in any case, unless older accounts differ by nothing else."""
        spellings = [user.username for user in users_called(username)] if username else []
        return super().authenticate(request, spellings[0] if len(spellings) == 1 else username, password, **kwargs)

    def get_user(self, user_id: UUID) -> User | None:
        user = _users.first(user_id)
        return user if self.user_can_authenticate(user) else None

    def user_can_authenticate(self, user: object) -> bool:
        return isinstance(user, User) and user.may_enter
