"""Serves requests on a fixed pool of threads, each of which keeps its connection to the database.

Django's own ASGI handler starts a thread for each request, which then has to connect.
"""

from functools import partial
from typing import IO, Any

from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.core.signals import request_started
from django.http.response import HttpResponseBase
from django.urls import set_script_prefix

from campaigns.turns import apart, in_turn, request_threads


class PooledHandler(ASGIHandler):
    """A body is read and an answer sent on the loop, so a slow line takes up no thread."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.threads = request_threads

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            await self.send_response(
                await in_turn(lambda: apart(self.threads, partial(self.respond, scope, body))), send
            )

    def respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        request_started.send(type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        response.close()  # No view streams, so the request is finished.
        return response
