"""One request to Discord. `http.client` follows no redirect, and none of its errors quotes the secret path."""

import json
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection

from django.conf import settings

from roundkeeper.discord.models import Webhook

TIMEOUT_SECONDS = 2
MOST_READ = 4096
LONGEST_WAIT_SECONDS = 24 * 3600
SUPPRESS_EMBEDS = 1 << 2


@dataclass(frozen=True)
class Reply:
    status: int | None
    """None when there was no answer."""
    wait: float = 0
    """The seconds that Discord wants to pass before the next request."""


def connect() -> HTTPConnection:
    """Always to this host, whichever of Discord's names the GM pasted."""
    return HTTPSConnection("discord.com", timeout=TIMEOUT_SECONDS)


def post(webhook: Webhook, content: str) -> Reply:
    # Without `wait`, Discord does not report a message that it failed to save.
    path = f"/api/v10/webhooks/{webhook.discord_id}/{webhook.token}?wait=true"
    body = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    agent = f"DiscordBot ({settings.PUBLIC_URL or 'http://localhost'}, 1) Roundkeeper"
    connection = connect()
    try:
        connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json", "User-Agent": agent})
        with connection.getresponse() as response:
            return Reply(response.status, _wait(response))
    except (OSError, HTTPException):
        return Reply(None)
    finally:
        connection.close()


def _wait(response: HTTPResponse) -> float:
    waits = [_seconds(response.getheader("Retry-After"))]
    if response.getheader("X-RateLimit-Remaining") == "0":
        waits.append(_seconds(response.getheader("X-RateLimit-Reset-After")))
    if response.status == HTTPStatus.TOO_MANY_REQUESTS:
        # The proxy in front of Discord can answer with a page instead of JSON.
        with suppress(ValueError, KeyError, TypeError):
            waits.append(_seconds(json.loads(response.read(MOST_READ))["retry_after"]))
    return max(waits)


def _seconds(value: str | float | None) -> float:
    try:
        seconds = float(value or 0)
    except ValueError:
        return 0
    return min(seconds, LONGEST_WAIT_SECONDS) if seconds > 0 else 0
