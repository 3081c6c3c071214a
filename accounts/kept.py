"""Keeps objects in this process as they are. Django's own cache would pickle each, at too great a cost."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any


def boxes(most: int) -> Callable[..., list[Any]]:
    """A function that gives the same list for the same arguments, empty at first. The least used are dropped."""
    return lru_cache(maxsize=most)(lambda *_key: [])
