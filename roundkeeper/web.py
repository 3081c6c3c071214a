"""Runs the web server, in this process or in several."""

import socket
import tempfile
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

import uvicorn
from django.conf import settings
from django.utils.module_loading import import_string
from uvicorn.supervisors import Multiprocess

from roundkeeper import memory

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
    else:
        Multiprocess(config, sockets=[listener]).run()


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
