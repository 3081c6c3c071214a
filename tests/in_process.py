"""The application on a loopback port in this process, so that real sockets hear what a test does."""

import threading
from contextlib import contextmanager

import uvicorn
from websockets.sync.client import connect

from roundkeeper.network import listen


@contextmanager
def serving():
    server = uvicorn.Server(uvicorn.Config("config.asgi:application", lifespan="off", log_config=None))
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            yield f"127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


def socket_of(browser, host, path, origin="our own"):
    """With the cookies of a Django test client."""
    cookies = {"Cookie": browser.cookies.output(attrs=[], header="", sep=";").strip()}
    origin = f"http://{host}" if origin == "our own" else origin
    return connect(f"ws://{host}{path}", origin=origin, additional_headers=cookies, proxy=None, max_queue=None)
