"""The columns of a Megaverse roster. Attributes, S.D.C., bonuses and chances are totals, as the sheet shows them."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, cast

from rules.errors import Refusal
from rules.found import Found
from rules.megaverse import words
from rules.megaverse.character.figures import Figures
from rules.megaverse.imports.stated import Stated, realise
from rules.megaverse.models.library import Library
from rules.megaverse.models.sheet import Creature, Sheet
from rules.megaverse.switches import Switches
from rules.rulebook import Rulebook
from rules.spreadsheet import columns
from rules.spreadsheet.cells import WHOLE, YES, items, plain
from rules.spreadsheet.columns import BEST_STATED, Column, Row
from rules.tally import Tally
from rules.text import msg, named

POOLS = ("max_hp", "max_sdc", "max_mdc", "max_ppe", "max_isp")
TOTALS = ("actions", "initiative", "strike", "parry", "dodge", "roll", "damage")
DICE = re.compile(r"[0-9] ?d ?[0-9]|^p\.?e", re.IGNORECASE)
UNIT = re.compile(r"(?<=[0-9]) ?[a-z.]{2,6}$", re.IGNORECASE)
WITH_CHANCE = re.compile(r"(.+?)[ :(]+([0-9]{1,3})\s?%\)?")
WITH_DICE = re.compile(r"(.{1,80}?)[ :]+([0-9]+d[0-9][0-9x×*+ -]*(?:[ms]\.?d\.?c?\.?)?)", re.IGNORECASE)
WITH_POINTS = re.compile(r"(?<!:),? \(?([0-9]{1,7}) ?([ms])\.?d\.?c\.?\)?(?=;|$)", re.IGNORECASE)
OF_THE_ARMOUR = re.compile(r"(?:armou?r|armure) \(?([ms]\.?d\.?c)\W*", re.IGNORECASE)


def _armed(places: dict[str, int], cells: list[str]) -> dict[int, str]:
    """Dice under "Damage" are no bonus: they belong to the one weapon that the row names."""
    if not ("damage" in places and "weapons" in places and DICE.search(cells[places["damage"]])):
        return {}
    armed = f"{cells[places['weapons']]} {cells[places['damage']]}"
    is_one = len(items(armed)) == 1 and "(" not in armed and WITH_DICE.fullmatch(armed)
    return {places["weapons"]: armed, places["damage"]: ""} if is_one else {}


def _armoured(places: dict[str, int], cells: list[str], headings: Sequence[str]) -> dict[int, str]:
    """The points of the one armour that the row names may have their own column, headed such as "Armor M.D.C."."""
    named = enumerate(map(OF_THE_ARMOUR.fullmatch, headings[: len(cells)]) if "armour" in places else ())
    place, unit = next(((place, found[1]) for place, found in named if found), (0, ""))
    if not (unit and (points := WHOLE.fullmatch(cells[place]))):
        return {}
    name = cells[worn := places["armour"]]
    is_one = len(items(name)) == 1 and "(" not in name and points[2].isdecimal()
    return {worn: f"{name} {points[2]} {unit}", place: ""} if is_one else {}


class Columns(columns.Columns):
    book: Rulebook
    aliases = {
        "level": "lvl lv lev niv experiencelevel",
        "xp": "exp experience experiencepoints px pointsdexperience",
        "occ": "rcc occrcc",
        "alignment": "align",
        "iq": "qi intelligencequotient quotientintellectuel",
        "me": "em",
        "ma": "am",
        "ps": "fp strength force",
        "pe": "ep",
        "pb": "bp beauty beaute",
        "spd": "vit",
        "max_hp": "hitpoints healthpoints pointsdevie pdv",
        "max_sdc": "structuraldamagecapacity pointsdestructure",
        "max_mdc": "megadamagecapacity",
        "max_ppe": "potentialpsychicenergy",
        "max_isp": "innerstrengthpoints",
        "natural_rating": "ar natar",
        "horror_factor": "hf",
        "hand_to_hand": "h2h hth style combatstyle handtohandcombat cac",
        "proficiencies": "wp wps",
        "armour": "armor armures",
        "actions": "attacks apm attackspermelee attaques",
        "initiative": "init",
        "roll": "rollwithpunch",
        "damage": "dmg damagebonus degats weapondamage weapondmg",
    }

    def figure_columns(self) -> Iterator[Column]:
        for key, label in words.ATTRIBUTES.items():
            yield Column("attributes", key, label, long_label=words.ATTRIBUTES_IN_FULL[key])
        yield from (Column("totals", key, words.MODIFIABLE[key]) for key in TOTALS)
        for save in cast("Library", self.book.library).saves:
            yield Column("totals", save.id, msg("Save vs {name}", name=named(save.name)))

    def gather(self, heads: list[Column | None], cells: list[str], headings: Sequence[str] = ()) -> list[str]:
        places = {head.key: place for place, head in enumerate(heads[: len(cells)]) if head}
        gathered = _armed(places, cells) | _armoured(places, cells, headings)
        return [gathered.get(place, cell) for place, cell in enumerate(cells)] if gathered else cells

    def read(self, column: Column, text: str) -> Any:
        if column.key in POOLS and (unit := UNIT.search(text)) and self.headed(unit[0]) is column:
            text = text[: unit.start()].strip()
        if (column.group == "attributes" or column.key in POOLS) and DICE.search(text):
            dice = {column.key: re.sub(r"[\s.]", "", text.lower())}
            return Creature.read({"dice": dice}).dice.popitem()[1]
        if column.key == "damage" and DICE.search(text):
            raise Refusal(msg("This column is for a bonus. Dice need the weapon’s name, under “Weapon”."))
        if column.group == "chances" and plain(text) in YES:
            return None
        if column.key in ("max_hp", "horror_factor") and text == "0":
            return None
        if column.key == "armour":
            text = WITH_POINTS.sub(lambda told: f" ({told[1]}{', M.D.C.' * (told[2] in 'mM')})", text)
        value = super().read(column, text)
        if column.group == "totals" and abs(value) > BEST_STATED:
            raise Refusal(msg("This is at most {limit}, not {given}.", limit=BEST_STATED, given=value))
        return value

    def _equipped(self, table: str, item: dict[str, Any]) -> dict[str, Any]:
        if table == "weapons" and len(item) == 1 and (armed := WITH_DICE.fullmatch(item["name"])):
            return super()._equipped(table, {"name": armed[1]}) | {"damage": armed[2]}
        return super()._equipped(table, item)

    def found(self, row: Row, rng: Random) -> Found:
        sheet = row["sheet"]
        pools = {key: value for key in POOLS if (value := sheet.pop(key, None)) is not None}
        chances = self._list_skills(row)
        stated = Stated(row["row"]["name"], row["row"].get("kind"), row["attributes"] | pools, sheet, row["totals"])
        stated.chances, stated.notes, stated.warnings = chances, row.notes, row.warnings
        found = realise(stated, self.book, rng)
        if "creature" in sheet:
            found.sheet["creature"] = found.sheet["creature"] or Creature.read(sheet["creature"]).dump()
        return found

    def _list_skills(self, row: Row) -> dict[str, int]:
        """Sorts the skills of both kinds of column into the sheet's lists, and returns the stated chances."""
        chances, skills, physical = {}, {}, list(row["sheet"].get("physical_skills", []))
        for skill in row["sheet"].get("skills", []):
            name = skill["name"]
            if said := WITH_CHANCE.fullmatch(name):
                name = entry.id if (entry := self.cells.entry("skills", said[1])) else said[1]
                chances[name] = int(said[2])
                skills[name] = {"name": name} if entry else {"name": name, "base": chances[name], "step": 0}
            elif len(skill) == 1 and not self.cells.entry("skills", name) and self.cells.entry("physical_skills", name):
                physical.append({"name": self.cells.entry("physical_skills", name).id})
            else:
                skills[name] = skill
        for name, chance in row["chances"].items():
            skills.setdefault(name, {"name": name})
            if chance is not None:
                chances[name] = chance
        row["sheet"]["skills"] = list(skills.values())
        row["sheet"]["physical_skills"] = physical
        return chances

    def _figures(self, sheet: Sheet) -> Figures:
        return Figures(sheet, cast("Library", self.book.library), cast("Switches", self.book.switches))

    def figures(self, stored: dict[str, Any], tally: Tally) -> dict[str, dict[str, Any]]:
        figures = self._figures(sheet := Sheet.load(stored))
        if not figures.attributes:
            return {}
        return {
            "attributes": {key: value.total for key, value in figures.attributes.items()},
            "sheet": {} if sheet.max_sdc is None else {"max_sdc": figures.max_sdc.total},
            "totals": {key: figures.bonus(key).total for key in (*TOTALS, *figures.saves)},
            "chances": {s.name: figures.skill(s).chance.total for s in sheet.skills if figures.degree(s.learned_at)},
        }
