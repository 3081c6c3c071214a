"""A character that an import has read, ready to be looked over and saved."""

from dataclasses import dataclass, field
from typing import Any

from rules.sheet import Kind
from rules.tally import Tally
from rules.text import Message


@dataclass(slots=True)
class Found:
    """`sheet` is as it is stored. `warnings` name all that was not understood, or was assumed."""

    name: str
    kind: Kind
    sheet: dict[str, Any]
    tally: Tally = field(default_factory=Tally)
    warnings: list[Message] = field(default_factory=list)
    kind_is_assumed: bool = False
    """The source does not say what kind of character it is."""
    taken: list[tuple[int, str]] = field(default_factory=list)
    """Of a pasted text, the words that were read, each with the number of the line where they begin."""
    corrections: dict[str, Any] = field(default_factory=dict)
    """What has been changed on its sheet in the preview."""
