"""The rows of a Roll20 export, in which any value may be a string, a number or empty."""

import json
import re
from typing import Any

from rules.errors import Refusal, TooMuch
from rules.text import Message, msg

NUMBER = re.compile(r"([+-]?[0-9]{1,10})(?:\.0+)?%?")
THOUSANDS = re.compile(r"(?<=\d)[\s,](?=\d{3}(?!\d))")
MOST_ROWS, MOST_KEYS, LONGEST_VALUE = 300, 1000, 50_000
DEFAULTS = {
    "1": r"(mod_)?(character_)?ps_type|mod_liftcarry_\w+_multiplier|spell_level|level",
    "15": "psionic_ability",
    "20": "critical",
    "Normal": "mod_character_ps_type_name",
    "sdc": r"mod_\w*(punch|kick)_unit",
}
"""The keys for which each of these values, like 0 for any key, says that the player has set nothing."""
NOT_THE_PLAYERS = re.compile(
    r"(mod_)?(iq|me|ma|ps|pp|pe|pb|pe_coma|perception)_bonus|charmimpress|addtobonuses"
    r"|run_at_max|(run|fly)_(mph|kmh|(ft|m)_(melee|attack|action))"
)
"""What that sheet works out from the attributes, or keeps for its own pages."""


class Roll20Row:
    """It remembers what has been read, so that all the rest can go to the notes."""

    def __init__(self, section: str, values: dict[str, Any], warnings: list[Message]) -> None:
        if len(values) > MOST_KEYS:
            raise TooMuch(msg("A row of “{section}” holds at most {most} values.", section=section, most=MOST_KEYS))
        self.section, self.warnings = section, warnings
        self.unread = {key: _written(value) for key, value in values.items()}
        if any(len(value) > LONGEST_VALUE for value in self.unread.values()):
            raise TooMuch(
                msg("A value of “{section}” has at most {most} characters.", section=section, most=LONGEST_VALUE)
            )
        self.name = " ".join(self.text("name").split())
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
        return {key: value for key, value in self.unread.items() if _says_something(key, value)}


def _says_something(key: str, value: str) -> bool:
    is_default = value in ("", "0") or (value in DEFAULTS and re.fullmatch(DEFAULTS[value], key))
    return not (is_default or NOT_THE_PLAYERS.fullmatch(key))


def _written(value: Any) -> str:
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, str):
        return value.replace("\N{NO-BREAK SPACE}", " ").strip()
    return json.dumps(value, ensure_ascii=False) if value or value == 0 else ""


def rows_of(section: str, value: Any, warnings: list[Message]) -> list[Roll20Row]:
    rows = value or []
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows) or len(rows) > MOST_ROWS:
        raise Refusal(msg("“{section}” must be a list of at most {most} rows.", section=section, most=MOST_ROWS))
    return [Roll20Row(section, row, warnings) for row in rows]
