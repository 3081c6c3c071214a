import asyncio

from config import queueing


async def serve_two(first_waits_for_second):
    events, second_done = [], asyncio.Event()

    async def application(scope, _receive, _send):
        events.append(f"{scope['path']} begins")
        await (second_done.wait() if scope["path"] == "first" and first_waits_for_second else asyncio.sleep(0))
        events.append(f"{scope['path']} ends")
        second_done.set()

    in_turn = queueing.taking_turns(application)
    await asyncio.wait_for(asyncio.gather(*(in_turn({"path": path}, None, None) for path in ("first", "second"))), 30)
    return events


def test_requests_are_served_one_after_another(monkeypatch):
    monkeypatch.setattr(queueing, "TURN_SECONDS", 30)
    assert asyncio.run(serve_two(False)) == ["first begins", "first ends", "second begins", "second ends"]


def test_a_slow_request_holds_up_no_other():
    assert asyncio.run(serve_two(True)) == ["first begins", "second begins", "second ends", "first ends"]
