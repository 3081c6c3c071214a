"""Reads what the Export button of Roll20's Rifts sheet gives."""

import re
from collections import defaultdict
from typing import Any

from rules.dice import parse
from rules.errors import Refusal
from rules.megaverse import words
from rules.megaverse.imports.roll20_rows import Roll20Row, rows_of
from rules.megaverse.imports.stated import AVERAGE, Stated
from rules.megaverse.models.library import Library
from rules.megaverse.models.sheet import MOST_XP, TOP_LEVEL
from rules.megaverse.models.units import read_units
from rules.text import fold, msg

MOST_POINTS = 10_000_000
BONUSES = (
    {"attacks": "actions"}
    | {key: key for key in ("strike", "parry", "dodge", "roll", "pull", "damage", "initiative", "entangle", "disarm")}
    | {"strike_range": "guns"}
)
HAND_TO_HAND = re.compile(r"(?:hand[ -]to[ -]hand|h2h|hth)\W*(?:combat\W*)?(.*)", re.IGNORECASE | re.DOTALL)
PROFICIENCY = re.compile(r"^w\.? ?p\b\W*", re.IGNORECASE)
BRACKETS = re.compile(r"[][]")
"""Around a roll, or around a label in it, such as its unit."""


def read(data: dict[str, Any], library: Library) -> Stated | None:
    """None if this is not such an export."""
    return Roll20Reader(library).read(data) if isinstance(data.get("core"), dict) else None


class Roll20Reader:
    def __init__(self, library: Library) -> None:
        self.library, self.stated, self.level = library, Stated(), 1
        self.lists: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self.warn = self.stated.warnings.append
        self.has_style = False

    def read(self, data: dict[str, Any]) -> Stated:
        sections = {
            "h2h": self.training,
            "wp": self.proficiency,
            "wpmodern": self.proficiency,
            "skills": self.skill,
            "modifiers": self.modifier,
            "armor": self.armour,
            "magic": self.power,
            "psionics": self.power,
            "powersabilities": self.power,
        }
        stated, warnings = self.stated, self.stated.warnings
        rows = [Roll20Row("core", data["core"], warnings)]
        self.core(rows[0])
        for section, read_row in sections.items():
            for row in rows_of(section, data.get(section), warnings):
                rows.append(row)
                if row.name:
                    read_row(row)
        for row in rows_of("equipment", data.get("equipment"), warnings):
            rows.append(row)
            self.gear(row.text("equipment") or row.name)
        for row in rows_of("movement", data.get("movement"), warnings):
            rows.append(row)
            self.set_aside(row)
        known = {*sections, "core", "equipment", "movement"}
        rows.append(Roll20Row("JSON", {key: value for key, value in data.items() if key not in known}, warnings))
        self.keep_the_rest(rows)
        if names := list(dict.fromkeys(modifier["name"] for modifier in self.lists["modifiers"])):
            self.warn(msg("The file does not say which modifiers are on, so these are off: {names}.", names=names))
        if self.lists["armour"]:
            self.warn(msg("Roll20 can let M.D. overflow into the next layer. Here, see the house rule mdc_overflow."))
        stated.sheet |= self.lists
        return stated

    def core(self, row: Roll20Row) -> None:
        stated, sheet = self.stated, self.stated.sheet
        stated.name = row.text("character_name") or row.name
        for key in words.ATTRIBUTES:
            if score := row.number(key, least=0, most=10_000):
                stated.figures[key] = score
        for key in ("hp", "sdc", "mdc", "ppe", "isp"):
            points = row.number(f"character_{key}", least=0, most=MOST_POINTS)
            if points or (points == 0 and key == "sdc"):
                stated.figures[f"max_{key}"] = points
        self.level = sheet["level"] = row.number("character_level", least=0, most=TOP_LEVEL) or 1
        sheet["xp"] = row.number("experience", least=0, most=MOST_XP)
        sheet["natural_rating"] = row.number("character_ar", least=0, most=100) or None
        sheet["horror_factor"] = row.number("hf", least=0, most=100) or None
        for theirs, ours in (("character_race", "species"), ("occ", "occ")):
            if len(row.unread.get(theirs, "")) <= 80:
                sheet[ours] = row.text(theirs) or None
        alignment = fold(row.unread.get("alignment", "")).replace("abberant", "aberrant")
        if alignment in words.ALIGNMENTS:
            sheet["alignment"] = alignment
            row.text("alignment")
        for line in row.text("equipment").splitlines():
            self.gear(line.strip())

    def gear(self, line: str) -> None:
        if len(line) > 80 or len(self.lists["gear"]) >= 300:
            self.stated.notes.append(line)
        elif line:
            self.lists["gear"].append({"name": line})

    def learned_at(self, row: Roll20Row) -> int:
        """A row's `level` is its degree. Older exports give nothing else."""
        degree = row.number("level", least=0, most=self.level)
        acquired = row.number("levelacquired", least=0, most=TOP_LEVEL)
        return self.level - degree + 1 if degree else acquired or 1

    def set_aside(self, row: Roll20Row) -> None:
        if row.name and not row.left_over():
            row.unread["name"] = row.name

    def training(self, row: Roll20Row) -> None:
        found = HAND_TO_HAND.match(row.name)
        style = self.library.find("styles", found[1] if found else row.name)
        if self.has_style or not (found or style):
            self.warn(msg("“{name}” is not counted in the bonuses on foot.", name=row.name))
            self.set_aside(row)
            return
        self.has_style, learned_at = True, self.learned_at(row)
        if style:
            self.stated.sheet["hand_to_hand"] = {"style": style.id, "learned_at": learned_at}
        else:
            self.stated.notes.append(row.name)
            self.warn(msg("The library lacks “{name}”, so its bonuses are kept as modifiers.", name=row.name))
        for theirs, ours in BONUSES.items():
            if (value := row.number(theirs)) is not None and (value or ours != "actions"):
                self.stated.extras[ours] = value

    def proficiency(self, row: Roll20Row) -> None:
        """A bonus that the library does not give stays unread, since no modifier is tied to one family of weapons."""
        name, learned_at = PROFICIENCY.sub("", row.name) or row.name, self.learned_at(row)
        if any(fold(known["name"]) == fold(name) for known in self.lists["proficiencies"]):
            self.set_aside(row)
            return
        self.lists["proficiencies"].append({"name": name, "learned_at": learned_at})
        entry = self.library.find("proficiencies", name)
        for key, use in (("strike", "strike"), ("strike_range_single", "strike"), ("parry", "parry")):
            ours = sum(at <= self.level - learned_at + 1 for at in getattr(entry, use, ()))
            if (theirs := row.number(key)) and theirs != ours:
                row.unread[key] = str(theirs)
                sentence = msg(
                    "“{name}” gives {theirs} for {key} in the file, and {ours} in this campaign’s library.",
                    name=row.name,
                    key=key,
                    theirs=theirs,
                    ours=ours,
                )
                self.warn(sentence)

    def skill(self, row: Roll20Row) -> None:
        if any(fold(known["name"]) == fold(row.name) for known in self.lists["skills"]):
            self.set_aside(row)
            return
        category = fold(row.text("category")).replace(".", "")
        kind = "secondary" if "second" in category else "class" if category in ("occ", "rcc") else "related"
        self.lists["skills"].append(
            {
                "name": row.name,
                "kind": kind,
                "base": row.number("base", least=0, most=500),
                "step": row.number("perlevel", least=0, most=500),
                "bonus": row.number("bonus") or 0,
                "learned_at": self.learned_at(row),
            }
        )
        if total := row.number("total", least=0, most=500):
            self.stated.chances[row.name] = total

    def modifier(self, row: Roll20Row) -> None:
        row.text("level")
        is_gun = self.weapon(row, "damage_range_single", "gun") or self.weapon(row, "damage_range", "gun")
        is_melee = self.weapon(row, "damage", "melee")
        values = {ours: row.number(theirs) or 0 for theirs, ours in BONUSES.items()}
        values["guns"] += row.number("strike_range_single") or 0
        values |= {key: self.gain(row, key) for key in words.ATTRIBUTES}
        values = {to: value for to, value in values.items() if value}
        self.lists["modifiers"] += [{"name": row.name, "to": to, "value": n, "on": False} for to, n in values.items()]
        if not (values or is_gun or is_melee):
            self.set_aside(row)

    def gain(self, row: Roll20Row, attribute: str) -> int:
        """A value that is marked as absolute is not added: the greater of it and the character's own counts."""
        value = row.number(f"mod_{attribute}") or 0
        return (
            max(0, value - int(self.stated.figures.get(attribute, AVERAGE))) if row.text(f"{attribute}_abs") else value
        )

    def weapon(self, row: Roll20Row, key: str, reach: str) -> bool:
        """Damage with no die in it is a bonus, and no weapon."""
        written = row.unread.get(key, "")
        if "d" not in written.lower():
            return False
        given = read_units({"damage": BRACKETS.sub(" ", written)}, "damage", flag="mega")
        try:
            damage = parse(given["damage"].strip()).text
        except Refusal:
            return False
        row.text(key)
        name = re.sub(r"(?i)^weapon\s*:\s*(?=\S)", "", row.name)
        families = (known["name"] for known in self.lists["proficiencies"] if fold(known["name"]) in fold(name))
        namesake = self.library.find("weapons", name)
        family = getattr(namesake, "proficiency", None) or next(families, None)
        if (mega := given.get("mega", getattr(namesake, "mega", None))) is None:
            mega = reach == "gun"
            unit = msg("M.D.") if mega else words.SDC
            self.warn(msg("The file gives no unit for “{name}”, so it does {unit} here.", name=name, unit=unit))
        self.lists["weapons"].append(
            {"name": name, "damage": damage, "reach": reach, "mega": mega, "proficiency": family}
        )
        if not family:
            self.warn(msg("The file does not say which W.P. goes with “{name}”.", name=name))
        return True

    def armour(self, row: Roll20Row) -> None:
        if row.unread.pop("is_active", "1") in ("", "0"):
            self.gear(row.name)
            self.warn(msg("“{name}” is not worn, so it is listed with the gear.", name=row.name))
            return
        left = row.number("mdc", "currentmdc", least=-MOST_POINTS, most=MOST_POINTS)
        full = max(row.number("mdc_max", "basemdc", least=0, most=MOST_POINTS) or 0, left or 0)
        if left is not None:
            self.stated.armour_left[len(self.lists["armour"])] = left
        self.lists["armour"].append({"name": row.name, "points": full, "mega": True})

    def power(self, row: Roll20Row) -> None:
        pool = "isp" if row.section == "psionics" or row.unread.get("ispcost", "") not in ("", "0") else "ppe"
        facts = [f"{key.title()}: {value}" for key in ("range", "damage", "duration") if (value := row.text(key))]
        description = "\n".join(filter(None, [*facts, row.text("description")]))
        if len(description) > 5000:
            row.unread["description"] = description
        cost = row.number(f"{pool}cost", least=0, most=MOST_POINTS) or 0
        self.lists["powers"].append({"name": row.name, "pool": pool, "cost": cost, "description": description[:5000]})

    def keep_the_rest(self, rows: list[Roll20Row]) -> None:
        places: list[str] = []
        for row in rows:
            if rest := row.left_over():
                places += [row.name] if row.name else rest
                self.stated.notes.append(
                    f"{row.name or row.section}: " + "; ".join(f"{k} {value}" for k, value in rest.items())
                )
        if places:
            names = list(dict.fromkeys(places))
            self.warn(msg("Some values have no place on the sheet, and are in the notes: {names}.", names=names))
