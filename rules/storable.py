"""What JSON may hold, so that either database can store it and any page can walk it."""

import re
from typing import Any, Literal

UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def flaw(value: Any, *, deepest: int, largest: float) -> Literal["depth", "number", "text"] | None:
    """It goes level by level, for speed."""
    level, depth = [value], 0
    words: list[str] = []
    while level:
        if depth > deepest:
            return "depth"
        inner: list[Any] = []
        for each in level:
            if type(each) is str:
                words.append(each)
            elif type(each) is dict:
                words += each
                inner += each.values()
            elif type(each) is list:
                inner += each
            elif each is not None and not abs(each) <= largest:  # Which NaN is not.
                return "number"
        level, depth = inner, depth + 1
    return "text" if UNSTORABLE.search("".join(words)) else None
