"""Requests on the pool of threads, and the queries that they keep prepared."""

import asyncio
import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.db.backends.signals import connection_created
from django.http import HttpResponse
from django.utils import translation

from accounts.models import User
from accounts.prepared import Prepared
from campaigns import turns
from config.pool import PooledHandler

pytestmark = pytest.mark.django_db(transaction=True)


async def get(handler, path):
    sent = []

    async def receive():
        return {"type": "http.request"}

    async def send(message):
        sent.append(message)

    await handler({"type": "http", "method": "GET", "path": path, "headers": []}, receive, send)
    return sent[1]["body"].decode()


def handling(view):
    handler = PooledHandler()
    handler.get_response = lambda request: HttpResponse(view(request.path))
    return handler


def test_a_slow_request_holds_up_no_other():
    second_came = threading.Event()
    handler = handling(lambda path: second_came.wait(30) if path == "/first" else second_came.set())

    async def both():
        return await asyncio.gather(get(handler, "/first"), get(handler, "/second"))

    assert asyncio.run(both())[0] == "True"


def test_a_thread_keeps_its_connection_and_nothing_else():
    def view(_path):
        language = translation.get_language()
        translation.activate("fr")
        return f"{language} {User.objects.count()}"

    def note(**_signal):
        opened.append(threading.current_thread())

    handler, opened = handling(view), []
    handler.threads = ThreadPoolExecutor(1)
    connection_created.connect(note)
    assert [asyncio.run(get(handler, "/")) for _ in range(3)] == ["en 0"] * 3
    assert len(opened) == 1 or connection.vendor == "postgresql"  # There, psycopg's pool keeps them.


def test_a_prepared_query_gives_what_the_plain_one_does_for_each_new_value():
    ann, ben, cy = (User.objects.create_user(name) for name in ("ann", "ben", "cy'; --"))

    @Prepared
    def others(names, but):
        return User.objects.filter(username__in=names, is_active=True).exclude(id=but).order_by("username")

    for names, but, found in [
        (["ann", "ben"], ann.id, [ben]),
        (["ann", cy.username], ben.id, [ann, cy]),
        (["ann", "ben", cy.username], cy.id, [ann, ben]),
        ([], ann.id, []),
        (["ann", "ben"], None, [ann, ben]),
    ]:
        assert others(names, but) == found


def test_what_a_request_leaves_in_cycles_is_collected_in_the_lull_after_it():
    left = []

    def view(_path):
        cycles = [threading.Event() for _ in range(turns.LITTER)]
        cycles[0].others = cycles
        left.append(weakref.ref(cycles[0]))

    async def play():
        await get(handling(view), "/")
        was_left = left[0]() is not None
        await asyncio.sleep(2 * turns.LULL_SECONDS)
        return was_left, left[0]()

    gc.disable()
    try:
        assert asyncio.run(play()) == (True, None)
    finally:
        gc.enable()
