"""Each person reads in the language that they chose, and otherwise in their browser's."""

from django.http import HttpRequest
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

from accounts.models import User


def speak_to(user: User) -> None:
    if user.language:
        translation.activate(user.language)


class LanguageMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        if request.user.is_authenticated:
            speak_to(request.user)
