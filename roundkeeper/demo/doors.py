"""The ways into the demo. The address says who you are: /as/gm/... is its GM, and /as/player/... its player.

No cookie is involved, so one browser can be both at once, and stays logged in to its own account meanwhile.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import get_script_prefix, reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import get_language

from accounts.models import User
from campaigns.models import Campaign, Role
from roundkeeper.demo.stories import LANGUAGES, STORIES

Application = Callable[[Any, Any, Any], Awaitable[None]]

DOORS = {f"/as/{role}": role for role in (Role.GM, Role.PLAYER)}


def username(role: Role) -> str:
    """Nobody can sign up with a colon in their username."""
    return f"demo:{role}"


def with_demo_doors(application: Application) -> Application:
    """Mounts an ASGI application again under each door, so that every link it makes stays behind that door."""

    async def mounted(scope: dict[str, Any], receive: Any, send: Any) -> None:
        door = "/".join(scope["path"].split("/")[:3])
        if settings.DEMO and door in DOORS:
            scope = scope | {"root_path": door}
            if scope["type"] == "websocket":
                scope["user"] = await database_sync_to_async(_user_behind)(door)
        await application(scope, receive, send)

    return mounted


class DemoUserMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        door = request.META["SCRIPT_NAME"]
        if settings.DEMO and door in DOORS:
            request.user = _user_behind(door)


def _user_behind(door: str) -> User:
    return get_object_or_404(User, username=username(DOORS[door]), is_demo=True)


@dataclass
class Demo:
    """A demo campaign and its addresses, which are the same from behind any door."""

    campaign: Campaign

    @property
    def key(self) -> str:
        return STORIES[self.campaign.id].stem

    @property
    def language(self) -> str:
        return LANGUAGES[self.campaign.id]

    @property
    def is_foreign(self) -> bool:
        return self.language != get_language()

    @property
    def as_gm(self) -> str:
        return f"/as/{Role.GM}{self._path('demo')}"

    @property
    def as_player(self) -> str:
        return f"/as/{Role.PLAYER}{self._path('demo')}"

    @property
    def side_by_side(self) -> str:
        return self._path("demo-both")

    def _path(self, name: str) -> str:
        return "/" + reverse(name, args=[self.key]).removeprefix(get_script_prefix())


def demos_on_offer() -> list[Demo]:
    """Those in the reader's language come first."""
    campaigns = Campaign.objects.in_bulk(STORIES) if settings.DEMO else {}
    demos = (Demo(campaigns[story]) for story in STORIES if story in campaigns)
    return sorted(demos, key=lambda demo: demo.is_foreign)
