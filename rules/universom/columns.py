"""The columns of a Universom roster. Attributes and chances are totals, as the sheet shows them."""

from collections.abc import Iterator
from random import Random
from typing import Any, cast

from rules.errors import Refusal
from rules.found import Found
from rules.rulebook import Rulebook
from rules.spreadsheet import columns
from rules.spreadsheet.cells import Slot
from rules.spreadsheet.columns import Column, Row
from rules.tally import Tally
from rules.text import msg
from rules.universom import creation, words
from rules.universom.figures import Figures
from rules.universom.library import Library
from rules.universom.sheet import Sheet

MOST_SUCCESSES = 10_000


def practised(sheet: Sheet, successes: dict[str, int]) -> Tally:
    """The tally of a character with these open skills, and so many successes in each."""
    tally = Tally()
    for skill_id, count in successes.items():
        tally.add(f"successes:{skill_id}", count)
        if skill_id not in sheet.training:
            tally.mark(f"open:{skill_id}", "yes")
    return tally


class Columns(columns.Columns):
    book: Rulebook
    aliases = {
        "strength": "str for",
        "constitution": "con const",
        "reflexes": "ref reflex reflexe",
        "dexterity": "dex hab dexterite",
        "senses": "sen",
        "intelligence": "int",
        "memory": "mem",
        "logic": "log",
        "boldness": "bol tem",
        "aura": "aur",
        "beauty": "bea",
        "ethnic_group": "ethnicity groupeethnique",
        "worn": "armour armor armure protections",
    }

    @property
    def library(self) -> Library:
        return cast("Library", self.book.library)

    def figure_columns(self) -> Iterator[Column]:
        for key, label in (words.ATTRIBUTES | {"beauty": words.BEAUTY}).items():
            yield Column("attributes", key, label)
        yield Column("play", "open_skills", msg("Open skills and successes"), Slot(dict, int, "skills"))

    def carries(self, tallied: str) -> bool:
        return tallied.startswith(("successes:", "open:"))

    def read(self, column: Column, text: str) -> Any:
        value = super().read(column, text)
        for skill, successes in value.items() if column.group == "play" else ():
            if not self.library.find("skills", skill):
                raise Refusal(msg("The campaign's library has no “{name}”.", name=skill))
            if successes > MOST_SUCCESSES:
                raise Refusal(msg("This is at most {limit}, not {given}.", limit=MOST_SUCCESSES, given=successes))
        return value

    def found(self, row: Row, rng: Random) -> Found:
        library, kind = self.library, row["row"].get("kind", "pc")
        given = row["sheet"] | {"notes": "\n".join(filter(None, [row["sheet"].get("notes"), *row.notes]))}
        if kind != "object":
            given["attributes"] = self._as_rolled(row)
            if missing := [key for key in creation.needed_attributes(library, kind) if key not in row["attributes"]]:
                names = [words.ATTRIBUTES[key] for key in missing]
                row.warnings.append(msg("Not given, and so rolled: {names}.", names=names))
        sheet = Sheet.load(self.book.admit(given, kind, rng))
        tally = practised(sheet, row["play"].get("open_skills", {}))
        figures = Figures(sheet, library)
        for skill_id, chance in row["chances"].items():
            if (skill := figures.skill(tally, skill_id)) and (gap := chance - skill.chance.total):
                sheet.earned[skill_id] = sheet.earned.get(skill_id, 0) + gap
        stored = Sheet.read(sheet.dump()).dump()
        return Found(row["row"]["name"], kind, stored, tally, row.warnings, kind_is_assumed="kind" not in row["row"])

    def _as_rolled(self, row: Row) -> dict[str, int]:
        """Without what the species and the ethnic group add."""
        origins = {key: row["sheet"].get(key) for key in ("species", "ethnic_group")}
        bare = Sheet.load(origins | {"attributes": dict.fromkeys(row["attributes"], 0)})
        added = {key: value.total for key, value in Figures(bare, self.library).attributes.items()}
        return {key: total - added.get(key, 0) for key, total in row["attributes"].items()}

    def figures(self, stored: dict[str, Any], tally: Tally) -> dict[str, dict[str, Any]]:
        figures = Figures(sheet := Sheet.load(stored), self.library)
        skills = figures.skills(tally)
        totals = {key: value.total for key, value in figures.attributes.items()}
        return {
            "attributes": dict(sheet.attributes or ()) | totals,
            "chances": {skill.id: skill.chance.total for skill in skills},
            "play": {"open_skills": {skill.id: tally[f"successes:{skill.id}"] for skill in skills if skill.open}},
        }
