"""Runs the web server, in this process or in several."""

import socket
import sys
import tempfile
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

import uvicorn
from django.conf import settings
from django.utils.module_loading import import_string
from uvicorn.supervisors import Multiprocess

from roundkeeper import memory, network

# What `roundkeeper serve` sets from its arguments, and a new process would not find in the environment.
HANDED_DOWN = ("DEMO", "ALLOWED_HOSTS", "NETWORK_URL")


def run(listener: socket.socket, processes: int) -> None:
    """Until Ctrl-C. Of several processes, one that dies is replaced."""
    config = uvicorn.Config(
        partial(load_application, {name: getattr(settings, name) for name in HANDED_DOWN}),
        factory=True,
        workers=processes,
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=True,  # From this computer, or from the addresses in FORWARDED_ALLOW_IPS.
        ws_max_size=8192,
        timeout_graceful_shutdown=3,
        timeout_worker_healthcheck=30,
    )
    if processes == 1:
        uvicorn.Server(config).run(sockets=[listener])
    elif sys.platform == "linux":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        Multiprocess(config, sockets=WithOneMore([listener])).run()
    else:
        Multiprocess(config, sockets=[listener]).run()


class WithOneMore(list[socket.socket]):
    """Each process that is handed this list opens one more listener, its own, on the same port.

    Linux deals connections out evenly between listeners. From a single one, the same process takes most, and a table's
    socket stays with it all evening. The shared one remains, so that nobody is refused while processes start.
    """

    def __reduce__(self) -> tuple[Any, ...]:
        return _with_one_more, (self[0],)


def _with_one_more(shared: socket.socket) -> list[socket.socket]:
    return [shared, network.listen(*shared.getsockname()[:2], beside_others=True)]


def load_application(handed_down: dict[str, Any]) -> Any:
    memory.share_one_heap()
    for name, value in handed_down.items():
        setattr(settings, name, value)
    application = import_string(settings.ASGI_APPLICATION)
    import_module(settings.ROOT_URLCONF)
    with suppress(FileNotFoundError):
        tempfile.gettempdir()  # It tries each folder by writing to it. Later, on a full disk, it would find none.
    memory.settle()
    return application
