"""Many readers ask the same questions of the same line. Each is answered once while a text is being read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
MOST_ANSWERS = 2**15

_clearings: list[Callable[[], None]] = []


def remembered(question: F) -> F:
    """Its answer is shared, so it must be one that nobody changes."""
    asked = lru_cache(MOST_ANSWERS)(question)
    _clearings.append(asked.cache_clear)
    return cast("F", asked)


@contextmanager
def one_reading() -> Iterator[None]:
    """Afterwards no line of the text is held. Another reading that is under way only asks again."""
    try:
        yield
    finally:
        for clear in _clearings:
            clear()
