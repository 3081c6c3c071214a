from django.contrib.auth.backends import ModelBackend

from accounts.models import User


class AccountBackend(ModelBackend):
    """Django's own login, which also ends a demo user's session once the demo is off."""

    def user_can_authenticate(self, user: object) -> bool:
        return isinstance(user, User) and user.may_enter
