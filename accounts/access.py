from django.http import HttpRequest

from accounts.models import User


def user_of(request: HttpRequest) -> User:
    """The person behind a request that has passed `login_required` or the API's authentication."""
    assert isinstance(request.user, User)
    return request.user
