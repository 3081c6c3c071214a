"""The rows of a Roll20 export, in which any value may be a string, a number or empty."""

import json
import re
from typing import Any

from rules.errors import Refusal
from rules.text import Message, msg

NUMBER = re.compile(r"([+-]?[0-9]{1,10})(?:\.0+)?%?")
THOUSANDS = re.compile(r"(?<=\d)[\s,](?=\d{3}(?!\d))")
MOST_ROWS = 300


class Row:
    """It remembers what has been read, so that all the rest can go to the notes."""

    def __init__(self, section: str, values: dict[str, Any], warnings: list[Message]) -> None:
        self.section, self.warnings = section, warnings
        self.unread = {key: _written(value) for key, value in values.items()}
        self.name = self.text("name")
        if len(self.name) > 80:
            self.unread["name"], self.name = self.name, self.name[:80].strip()

    def text(self, key: str) -> str:
        """An unset value may be written 0."""
        value = self.unread.pop(key, "")
        return "" if value == "0" else value

    def number(self, *keys: str, least: int = -1000, most: int = 1000) -> int | None:
        """The first of these that is given."""
        key = next((key for key in keys if self.unread.get(key)), None)
        if key is None:
            return None
        found = NUMBER.fullmatch(THOUSANDS.sub("", self.unread[key]).replace(" ", ""))
        if found and least <= int(found[1]) <= most:
            del self.unread[key]
            return int(found[1])
        self.doubt(key)
        return None

    def doubt(self, key: str) -> None:
        place = " / ".join(filter(None, (self.section, self.name, key)))
        self.warnings.append(msg("{place}: “{value}” was not understood.", place=place, value=self.unread[key][:80]))

    def left_over(self) -> dict[str, str]:
        return {key: value for key, value in self.unread.items() if value not in ("", "0")}


def _written(value: Any) -> str:
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, str):
        return value.strip()
    return json.dumps(value, ensure_ascii=False) if value or value == 0 else ""


def rows_of(section: str, value: Any, warnings: list[Message]) -> list[Row]:
    rows = value or []
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows) or len(rows) > MOST_ROWS:
        raise Refusal(msg("“{section}” must be a list of at most {most} rows.", section=section, most=MOST_ROWS))
    return [Row(section, row, warnings) for row in rows]
