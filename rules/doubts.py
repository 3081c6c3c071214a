"""The warnings of an import, as a preview sorts them."""

from collections.abc import Iterable

from rules.pasted import ASIDES
from rules.text import Message, about

WRAPPED = about("", Message("")).key
ASIDE_KEYS = {aside.key for aside in ASIDES.values()}


def bare(warning: Message) -> Message:
    """Without the name of the entry that it is about."""
    problem = warning.params.get("problem")
    return problem if warning.key == WRAPPED and isinstance(problem, Message) else warning


def entry_of(warning: Message) -> str:
    """The name of the entry that it is about, if it says."""
    return str(warning.params.get("field" if warning.key == WRAPPED else "name", ""))


def lines_of(warning: Message) -> list[int]:
    told = bare(warning).params
    lines = told.get("lines", [told.get("line")])
    return [int(str(line)) for line in lines if str(line).isdigit()] if isinstance(lines, list) else []


def line_of(warning: Message) -> int:
    """The first, or 0 if it has none."""
    return next(iter(lines_of(warning)), 0)


def doubted(warnings: Iterable[Message]) -> set[int]:
    return {line for warning in real(warnings) for line in lines_of(warning)}


def asides(warnings: Iterable[Message]) -> list[Message]:
    return sorted((warning for warning in warnings if bare(warning).key in ASIDE_KEYS), key=line_of)


def real(warnings: Iterable[Message]) -> list[Message]:
    """Those about the whole come first, and the rest in the order of the text."""
    return sorted((warning for warning in warnings if bare(warning).key not in ASIDE_KEYS), key=line_of)
