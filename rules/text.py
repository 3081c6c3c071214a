"""Messages: a key and its parameters, put into the reader's language only when shown.

As in gettext, the key is the English sentence. Stored logs hold keys, so the catalogue keeps those of every release.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from gettext import NullTranslations
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

T = TypeVar("T")
NAMES = "name"
METRES, METRES_IN_A_FOOT = "{length} m", 0.3048
KMH, KILOMETRES_IN_A_MILE = "{speed} km/h", 1.609344
PLACEHOLDER = re.compile(r"(?P<of>\bde )?\{(?P<name>\w+)\}")
VOWEL = re.compile(r"[aeiou]|y[^aeiou]")
"""Before one, the French "de" loses its own, as in "le tour d’Ogre"."""


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, one: str, many: str, n: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...


@dataclass(slots=True)
class Secret(Generic[T]):
    """Something that the GM reads one way, and the rest of the table another."""

    gm: T
    public: T


@dataclass(slots=True)
class Message:
    key: str
    params: "Mapping[str, Param]" = field(default_factory=dict)
    many: str = ""
    is_name: bool = False

    def __str__(self) -> str:
        return render(self, NullTranslations())


Param: TypeAlias = "str | float | Message | Secret[Any] | Sequence[Param]"


def msg(key: str, /, **params: Param) -> Message:
    return Message(key, params)


def plural(one: str, many: str, n: int, /, **params: Param) -> Message:
    return Message(one, {"n": n, **params}, many)


def named(name: str) -> Message:
    """The name of a library entry or an item. A starter name is translated; any other stays as it was typed."""
    return Message(name, is_name=True)


def about(name: Param, problem: Param) -> Message:
    """A problem, under the name of the field or the entry that has it."""
    return msg("{field}: {problem}", field=name, problem=problem)


def percent(chance: int) -> Message:
    return msg("{chance}%", chance=chance)


def metres(length: float, digits: int = 1) -> Message:
    """A length, which a reader who has chosen feet reads in feet."""
    return msg("{length} m", length=_short(length, digits))


def _short(number: float, digits: int) -> float:
    rounded = round(number, digits)
    return int(rounded) if rounded == int(rounded) else rounded


def kmh(speed: float) -> Message:
    """Likewise a speed."""
    return msg("{speed} km/h", speed=_short(speed, 1))


def _in_feet(message: Message) -> Message:
    length, speed = message.params.get("length"), message.params.get("speed")
    if message.key == METRES and isinstance(length, int | float):
        return msg("{length} ft", length=_short(length / METRES_IN_A_FOOT, 0 if length >= 3 else 1))
    if message.key == KMH and isinstance(speed, int | float):
        return msg("{speed} mph", speed=round(speed / KILOMETRES_IN_A_MILE))
    return message


def signed(value: int) -> str:
    return f"+{value}" if value >= 0 else f"−{-value}"


def fold(text: str) -> str:
    """Text without case or accents, for matching and sorting names as people do."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe").replace("æ", "ae").replace("’", "'"))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def sort_key(text: str) -> str:
    """Sorts as a dictionary does, with "Wolf 2" before "Wolf 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(6), fold(text))


def render(value: Param, translator: Translator, figure: Callable[[float], str] = str, in_feet: bool = False) -> str:
    """`figure` writes a number as the reader does."""
    if isinstance(value, str):
        return value
    if isinstance(value, int | float):
        return figure(value).replace("-", "−")
    if isinstance(value, Secret):
        return render(value.gm, translator, figure, in_feet)
    if not isinstance(value, Message):
        return ", ".join(render(item, translator, figure, in_feet) for item in value)
    if value.is_name:
        return value.key and translator.pgettext(NAMES, value.key)
    value = _in_feet(value) if in_feet else value
    count = value.params.get("n")
    if value.many and isinstance(count, int):
        pattern = translator.ngettext(value.key, value.many, count)
    else:
        pattern = translator.gettext(value.key)

    def filled(slot: re.Match[str]) -> str:
        word = render(value.params.get(slot["name"], slot[0]), translator, figure, in_feet)
        return f"d’{word}" if slot["of"] and VOWEL.match(fold(word[:2])) else (slot["of"] or "") + word

    text = PLACEHOLDER.sub(filled, pattern)
    return text[:-1] if pattern.endswith("}.") and text.endswith("..") else text  # "P.B." ends its own sentence.


def dump(value: Param, *, for_gm: bool) -> Any:
    """The JSON form for one audience, in which the other audience's side of each secret is gone."""
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, Secret):
        return dump(value.gm if for_gm else value.public, for_gm=for_gm)
    if not isinstance(value, Message):
        return [dump(item, for_gm=for_gm) for item in value]
    if value.is_name:
        return {"name": value.key}
    params = {name: dump(param, for_gm=for_gm) for name, param in value.params.items()}
    return {"key": value.key} | ({"params": params} if params else {}) | ({"many": value.many} if value.many else {})


def load(data: Any) -> Param:
    if isinstance(data, str | int | float):
        return data
    if isinstance(data, list):
        return [load(item) for item in data]
    if "name" in data:
        return named(data["name"])
    return Message(data["key"], {name: load(p) for name, p in data.get("params", {}).items()}, data.get("many", ""))
