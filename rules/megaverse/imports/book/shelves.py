"""What a Megaverse book holds for each table of the library."""

import re
from collections import Counter
from itertools import permutations
from random import Random
from typing import Any

from rules.book_text import BookText, Written
from rules.megaverse.imports.book import chapters, classes, french, grammar, measures, nouns, powers, reader, weapons
from rules.megaverse.imports.book.audit import figures, losses, misprints, units
from rules.megaverse.imports.book.audit import powers as audit
from rules.megaverse.imports.book.audit import weapons as weapon_audit
from rules.megaverse.imports.book.audit.bearing import OF_THE_GAME
from rules.megaverse.imports.book.entries import Entry, fact_of
from rules.megaverse.imports.book.prose import names
from rules.megaverse.imports.book.terms import FACTS, key_of, table_of
from rules.megaverse.imports.statblock import items, layout
from rules.megaverse.imports.statblock.values import DAMAGE
from rules.megaverse.models.library import Library
from rules.pasted import Line, Remarks, cut_in_two, guessed_name
from rules.text import Message, about, fold, msg

HELP = {
    "powers": msg("Or paste a book’s entries: each a name, then Range, Duration, Saving Throw and P.P.E. or I.S.P."),
    "weapons": msg("Or paste a book’s entries: each a name, then Damage, Range and Payload."),
    "armour": msg("Or paste a line for each, such as “Road plate: A.R. 14, 60 S.D.C.”"),
    "skills": msg("Or paste a line for each, such as “Kite Flying 30% +5%”."),
    "classes": msg("Or paste a class’s write-up, from its name to its secondary skills."),
}
PRICE = re.compile(
    r"\$?([0-9]{1,3}(?:[,\s][0-9]{3}){1,3}|[0-9]{1,9}(?:\.[0-9]{1,2}(?= million))?)( million)?"
    r"(?: (?:cr|cr[eé]dits?|gold|gp)\.?)?",
    re.IGNORECASE,
)
PRICED = re.compile(r"(?:cost|price|coût|prix)(?: \([^()]*\))?:? ", re.IGNORECASE)
RATING = re.compile(
    r"(?<![0-9+])([0-9]{1,3}) ?%?(?: ?/ ?([0-9]{1,3}) ?%?)? ?[,(]? ?(?:\+|plus) ?([0-9]{1,2}) ?%?", re.IGNORECASE
)
NO_LIMIT = re.compile(
    r"(?:m[eê]l[eé]e|touch|close(?: combat)?|hand(?:[ -]held| to hand)?|contact|corps à corps|n/?a|none"
    r"|(?:effectively )?unlimited|illimitée?|∞)\.?",
    re.IGNORECASE,
)
"""What a table has for the range of a sword, or for the payload of a weapon that is never empty."""
ASIDES = table_of(
    idle="weight|wt|poids|rate of fire|r.o.f.|cadence|cadence de tir|level|lvl|niveau|niv|type|school|ecole"
)
MEASURED = ("range_m", "radius_m", "ammo")
SETTINGS = ("damage", "mega", "burst", "burst_damage", "radius_m")
NO_FIGURE = re.compile(r"(?:thrown|varies|special|see |as |lanc[eé]|variable|spécial|voir |selon )\D*", re.IGNORECASE)
DICE_AND_SHOTS = re.compile(rf"(?:(.+) \()?([0-9]{{1,3}})[ -](?:{nouns.ROUNDS})\)?")
IN_SHOTS = re.compile(nouns.ROUNDS, re.IGNORECASE)
IN_BURSTS = "in bursts"
"""Marks a row whose payload counts them, until its other cells are read."""
FIRST_IN_A_CELL = {
    key: re.compile(pattern, re.IGNORECASE)
    for key, pattern in {
        "damage": rf"{DAMAGE}(?![0-9,]{{3}})(?: ?(?:m\.?d\b\.?(?:c\b\.?)?|[ms]\.?d\.?c\b\.?))?",
        "range_m": f"{measures.LENGTH.pattern}{measures.SAID_TWICE}",
        "ammo": r"[0-9]{1,6}(?![0-9]|,[0-9])",
    }.items()
}


def _price(found: re.Match[str]) -> int:
    return round(measures.amount(re.sub(r"\s", "", found[1])) * (10**6 if found[2] else 1))


def _chances(found: re.Match[str]) -> dict[str, Any]:
    return {"base": int(found[1]), "step": int(found[3]), "second_base": found[2] and int(found[2])}


def _may_be_an_entry(table: str, text: str) -> bool:
    """A page's titles, dates and remarks are none."""
    is_named = {"weapons": nouns.WEAPON, "armour": items.ARMOUR}.get(table)
    if items.DAMAGE.search(text) or (figures.found_in(text) and (OF_THE_GAME.search(text) or fact_of(text)[0])):
        return True
    is_a_name = not (grammar.is_a_sentence(text) or layout.heading(text)[0] or names.is_the_pages(text))
    return is_a_name and bool(
        (is_named and is_named.search(text)) or (figures.found_in(text) and ":" not in text and not text.isdigit())
    )


def _of_halves(names: list[str]) -> list[Message]:
    return [about(name, cut_in_two(other)) for name, other in permutations(names, 2)]


def _count_in_shots(weapon: dict[str, Any]) -> None:
    """With no other dice for a burst, it fires nothing else, and so its payload stays in those."""
    if "burst" in weapon and "burst_damage" not in weapon:
        weapon["burst"] = None
    elif (shots := str(weapon.get("burst"))).isdecimal():
        weapon["ammo"] *= int(shots)


def _spellings(fact: str) -> str:
    """A column may be headed as an entry's line is labelled. A weapon's reach has one of its own."""
    return "|".join(label for label, meant in FACTS.items() if meant == fact and label != "reach")


RANGE_HEADINGS = f"range (ft)|range (feet)|portée efficace|portée effective|portée utile|{_spellings('range')}"


class Shelves(BookText):
    headings = {
        "skills": {"name": "skill", "base": "rating|base skill|chance|%", "step": "per level|bonus per level|/lvl"},
        "weapons": {
            "name": "weapon|arme|désignation",
            "damage": "dmg|mega-damage",
            "burst": "rafale",
            "range_m": RANGE_HEADINGS,
            "ammo": f"charge|{_spellings('payload')}",
            "price": "cost|coût|cost (cr)|price (cr)|prix (cr)|value (cr)",
        },
        "armour": {
            "name": "armor|armour",
            "points": "m.d.c.|s.d.c.|main body",
            "rating": "armor rating",
            "price": "cost|coût",
        },
        "powers": {
            "name": "spell|power|sort|pouvoir|nom du sort",
            "cost": "p.p.e.|i.s.p.|p.p.e. cost|coût en p.p.e.|coût p.p.e.|coût i.s.p.|e.p.p.|coût e.p.p."
            "|coût en e.p.p.",
            "range_m": RANGE_HEADINGS,
            "rounds": "duration|durée",
            "save": "save|saving throw|sauvegarde",
            "description": "effect|effects|effet|notes|remarques|what it does",
        },
    }

    @property
    def library(self) -> Library:
        assert isinstance(self.book.library, Library)
        return self.book.library

    def help(self, table: str) -> Message | None:
        return HELP.get(table) or super().help(table)

    def is_an_aside(self, heading: str) -> bool:
        return key_of(heading) in ASIDES

    def cell(self, table: str, key: str, text: str, heading: str) -> dict[str, Any] | None:
        if (known := french.in_one_piece(french.termed(text))) != text:
            told = {key: int(known)} if known.isdecimal() else None if key in MEASURED else {key: known}
            return self.cell(table, key, known, heading) or told
        unit = re.sub(r"\W", "", f"{text} {heading}").lower()
        if table == "skills" and key == "base" and (found := RATING.match(text)):
            return _chances(found)
        in_feet = " ft" * bool(re.search(r"\(f[et]+\)", heading, re.IGNORECASE))
        if key in ("range_m", "radius_m") and (metres := measures.length(text + in_feet)):
            return {key: metres}
        if table == "weapons" and (told := self._of_a_weapon(key, text)):
            return told
        if table == "powers" and (told := powers.of_a_cell(key, text, self.library)):
            return told
        if key == "rounds" and not text.isdigit():
            return {key: measures.rounds(text)} if measures.TIME.search(text) or "instant" in unit else None
        if key == "price" and (price := PRICE.fullmatch(text)):
            return {key: _price(price)}
        if key == "damage" and "mega" in unit and not items.MEGA.search(text):
            return {key: f"{text} M.D."}
        count = re.fullmatch(r"([0-9]{1,6}) ?(?:[^\W\d]|\.)*", text)
        if count and table == "armour" and key in ("points", "mega") and "mdc" in unit and text not in ("0", "1"):
            return {"points": int(count[1]), "mega": True}
        if count and key == "cost" and "isp" in unit:
            return {key: int(count[1]), "pool": "isp"}
        is_a_count = key in ("ammo", "cost", "points") and re.search(f"{nouns.ROUNDS}|payload|ppe|sdc", unit)
        return {key: int(count[1])} if count and is_a_count else None

    def _of_a_weapon(self, key: str, text: str) -> dict[str, Any] | None:
        if key in ("range_m", "ammo") and NO_LIMIT.fullmatch(text):
            return {key: None}
        if key in ("burst", "burst_damage") and (burst := DICE_AND_SHOTS.fullmatch(text)):
            return {"burst": int(burst[2])} | ({"burst_damage": burst[1]} if burst[1] else {})
        if key == "ammo" and (counted := weapons.IN_BURSTS.fullmatch(text)):
            return {key: measures.count(counted[0]), IN_BURSTS: True}
        return self._settings(text) if key == "damage" else None

    def _settings(self, text: str) -> dict[str, Any] | None:
        """A weapon's damage, if its cell also gives a burst or a radius, and nothing else."""
        entry = Entry(facts={"damage": text}, lines=[Line(0, text, text)])
        weapon = weapons.of_entry(entry, self.library) or {}
        if not (weapon.get("burst") or weapon.get("radius_m")) or weapons.doubt(entry, weapon):
            return None
        return {key: weapon[key] for key in SETTINGS if weapon.get(key)}

    def first_in(self, table: str, key: str, text: str) -> str | None:
        text = french.termed(text)
        if (table, key) == ("weapons", "damage") and self._settings(text):
            return None
        found = key in FIRST_IN_A_CELL and FIRST_IN_A_CELL[key].match(text.replace("×", "x"))
        if not (found and (rest := text[found.end() :].strip(" ."))):
            return None
        is_a_unit = IN_SHOTS.fullmatch(rest) if key == "ammo" else key == "range_m" and not measures.has_a_digit(rest)
        if is_a_unit:
            return None
        shares_a_unit = key == "damage" and found[0][-1].isdigit() and items.MEGA.search(rest)
        return found[0] + " M.D." * bool(shares_a_unit)

    def is_only_words(self, table: str, key: str, text: str) -> bool:
        """A spell may reach as far as one sees, last until dawn, or have a save of its own. A knife is thrown."""
        if table == "powers" and key == "save":
            known = (name for save in self.library.saves for name in (save.id, *self.library.spellings(save.name)))
            return fold(text) not in map(fold, known)
        if table == "weapons":
            is_uncounted = key == "burst" and items.DAMAGE.match(text)
            return bool(is_uncounted or (key in ("range_m", "ammo", "price") and NO_FIGURE.fullmatch(text)))
        return table == "powers" and key in ("range_m", "rounds") and not measures.has_a_digit(text)

    def usual_crew(self, sheet: dict[str, Any]) -> str | None:
        usual = Counter(each.crew for each in self.library.machines if each.crew).most_common(1)
        return usual[0][0] if usual and sheet.get("seats") else None

    def implied(self, table: str, values: dict[str, Any]) -> dict[str, Any]:
        if table == "machines":
            return {"crew": self.usual_crew(values.get("sheet", {}))} | values
        if table == "powers":
            return powers.of_a_row(values, self.library)
        if values.pop(IN_BURSTS, False):
            _count_in_shots(values)
        if table != "weapons" or "name" not in values or "reach" in values:
            return values
        is_mega = values.get("mega") or items.MEGA.search(str(values.get("damage")))
        furnished = weapons.furnish(values | {"mega": bool(is_mega)}, self.library)
        if "reach" not in furnished and (family := values.get("proficiency")):
            furnished = weapons.furnish(values | {"name": family}, self.library)
        return furnished | values

    def doubts(self, table: str, line: int, values: dict[str, Any]) -> list[Message]:
        if "name" in values and values.get("burst", True) is None and "ammo" in values:
            told = msg("Line {line}: the burst has no dice of its own, so a shot is a whole burst.", line=str(line))
            return [about(values["name"], told)]
        if table != "powers" or "name" not in values:
            return []
        if not (text := values.get("description")):
            is_bare = values.keys().isdisjoint({"cost", "damage", "healing"})
            return [powers.no_cost(line, values["name"])] if is_bare else []
        in_columns = {"range": "self", "duration": "instant"}  # So its other lengths and times are none of these.
        return audit.doubts(Entry(facts=in_columns, lines=[Line(line, text, text)]), values, [])

    def read(self, table: str, text: str, rng: Random) -> Written:
        if table not in HELP:
            return super().read(table, text, rng)
        remarks, labels = Remarks(), reader.labels_of(self.library)
        if table == "classes":
            lines = reader.mended(classes.one_column(remarks.lines(text)), labels)
            return Written(classes.read(lines, self.library, labels, remarks), remarks.warnings, remarks.taken)
        lines = reader.mended(pasted := remarks.lines(text), labels)
        written = Written()
        if table == "skills":
            return Written(self._skills(lines), remarks.warnings)
        pieces = chapters.pieces_of(table, lines, labels)
        has_entries = any(isinstance(piece, Entry) for piece in pieces)
        for piece, before, above in zip(pieces, [None, *pieces], chapters.lines_above(pieces), strict=False):
            first = piece.lines[0] if isinstance(piece, Entry) else piece
            remarks.line = first.number
            found = self._line(table, piece, written) if isinstance(piece, Line) else self._entry(table, piece, written)
            if found:
                written.entries.append((first.number, found))
                is_a_stray = has_entries and table == "powers"  # A mere name and number, among whole entries.
                if chapters.is_a_guess(piece, above, labels) if isinstance(piece, Entry) else is_a_stray:
                    written.warnings.append(guessed_name(found["name"]))
                if isinstance(before, Entry) and isinstance(piece, Entry) and chapters.may_be_one(before, piece):
                    written.warnings += _of_halves([each["name"] for _line, each in written.entries[-2:]])
                read = piece.told if isinstance(piece, Entry) else [piece]
                written.taken += [(first.number, found["name"]), *((line.number, line.text) for line in read)]
            elif isinstance(piece, Entry) or _may_be_an_entry(table, first.text):
                remarks.left_out([first, *piece.told] if isinstance(piece, Entry) else [piece])
        for line in losses.by_block(pasted, [lines])[0]:
            remarks.may_hold_a_figure(line.number, line.text)
        entries = [entry for _line, entry in written.entries]
        written.warnings += remarks.warnings + misprints.doubts(lines, [each["name"] for each in entries])
        written.warnings += units.doubts(lines, entries)
        return written

    def _entry(self, table: str, entry: Entry, written: Written) -> dict[str, Any] | None:
        """Its warnings have no limit, since the hundredth entry needs its own as much as the first."""
        if table == "weapons":
            return self._weapon(entry, written)
        power, doubts = powers.of_entry(entry, self.library)
        written.warnings += doubts
        written.taken += audit.taken(entry, power)
        return power

    def _weapon(self, entry: Entry, written: Written) -> dict[str, Any] | None:
        """Of a span of prices the lowest counts."""
        if not (weapon := weapons.of_entry(entry, self.library)):
            return None
        prices = (PRICE.match(line.text, label.end()) for line in entry.told for label in PRICED.finditer(line.text))
        weapon |= next(({"price": _price(price)} for price in prices if price), {})
        written.warnings += weapon_audit.doubts(entry, weapon)
        return weapon

    def _line(self, table: str, line: Line, written: Written) -> dict[str, Any] | None:
        if table == "powers":
            is_one = (priced := powers.WITH_COST.fullmatch(line.text)) and not grammar.is_a_sentence(priced["name"])
            return powers.of_a_line(line.text, "ppe", self.library) if is_one else None
        if table == "armour":
            name, suit, _rest = items.armour(line.text)
            return (
                suit | {"name": name, "partial": suit["mega"] and "rating" in suit}
                if name and "points" in suit
                else None
            )
        if not (dice := items.DAMAGE.search(line.text)) or not (name := line.text[: dice.start()].strip(items.EDGES)):
            return None
        if items.NO_DAMAGE.match(line.text, dice.end()) or key_of(name) in FACTS or grammar.has_a_verb(name):
            return None
        return self._weapon(Entry(name, {"damage": line.text[dice.start() :]}, [line], [line]), written)

    def _skills(self, lines: list[Line]) -> list[tuple[int, dict[str, Any]]]:
        """A name with its chances, or a paragraph that begins with the name and ends with "Base Skill: 30% +5%"."""
        found, head = [], None
        for line in lines:
            head = (head or line) if line.text else head
            if head and (rating := RATING.search(line.text)):
                is_a_line = not re.search(r"base(?: skill)?:? ?$", line.text[: rating.start()], re.IGNORECASE)
                name = line.text[: rating.start()] if is_a_line else re.split(r"[.:](?: |$)", head.text)[0]
                found.append(
                    ((line if is_a_line else head).number, {"name": name.strip(items.EDGES)} | _chances(rating))
                )
                head = None
        return found
