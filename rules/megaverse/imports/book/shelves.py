"""What a Megaverse book holds for each table of the library."""

import re
from collections import Counter
from itertools import pairwise
from random import Random
from typing import Any

from rules.book_text import BookText, Written
from rules.megaverse.imports.book import classes, grammar, measures, powers, reader, weapons
from rules.megaverse.imports.book.audit import powers as audit
from rules.megaverse.imports.book.entries import Entry, Finder, fact_of
from rules.megaverse.imports.book.prose import names
from rules.megaverse.imports.book.prose import powers as told
from rules.megaverse.imports.book.terms import BRACKETS, FACTS, has_an_unknown_label, is_a_name, key_of, labelled
from rules.megaverse.imports.statblock import items
from rules.megaverse.imports.statblock.labels import Labels
from rules.megaverse.imports.statblock.values import DAMAGE
from rules.megaverse.models.library import Library
from rules.pasted import LONGEST_QUOTE, MOST_QUOTED, Line, Remarks, guessed_name, left_to_the_gm
from rules.text import Message, about, msg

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
A_CHAPTER = re.compile(r"\b(?:level|spells|invocations|powers|psionics|magic|weapons|rifles|pistols)\b", re.IGNORECASE)
NAME_OF_A_THING = re.compile(r"[^\[\]{}<>#=@_»]+")
PRICED = re.compile("cost|price|coût|prix", re.IGNORECASE)
BEYOND_A_WEAPON = re.compile(
    r"(?<![\w)])[+-][0-9]+%? (?:to|on) \w+|counts as (?!one|1)\w+ (?:melee )?(?:attacks|actions)"
)
RATING = re.compile(
    r"(?<![0-9+])([0-9]{1,3}) ?%?(?: ?/ ?([0-9]{1,3}) ?%?)? ?[,(]? ?(?:\+|plus) ?([0-9]{1,2}) ?%?", re.IGNORECASE
)
NO_LIMIT = re.compile(
    r"(?:m[eê]l[eé]e|touch|close(?: combat)?|hand(?:[ -]held| to hand)?|contact|corps à corps|n/?a|none"
    r"|(?:effectively )?unlimited|illimitée?|∞)\.?",
    re.IGNORECASE,
)
"""What a table has for the range of a sword, or for the payload of a weapon that is never empty."""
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


def _unranked(lines: list[Line]) -> list[Line]:
    """A spell's level stands between its name and its facts."""
    kept = [
        line
        for above, line in pairwise([Line(0, "", ""), *lines])
        if not (
            told.RANK.fullmatch(BRACKETS.sub("", line.text))
            or (line.text == "Healing" and names.is_titled(above.text) and above.text)
        )
    ]
    for place, line in enumerate(kept):
        if (rank := told.RANK.match(line.text)) and fact_of(rest := line.text[rank.end() :].lstrip())[0]:
            kept[place] = line._replace(text=rest)
    return kept


def _parted(piece: Line | Entry, apart: dict[Line, Entry]) -> list[Line | Entry]:
    """A power in one paragraph, with no labels, is no part of the entry above it."""
    if isinstance(piece, Line):
        return [piece]
    own = [line for above, line in pairwise(piece.lines) if not above.text and line in apart and line not in piece.told]
    if own:
        piece.lines = piece.lines[: piece.lines.index(own[0])]
    return [piece, *(apart[line] for line in own)]


def _without_index(pieces: list[Line | Entry]) -> list[Line | Entry]:
    """A chapter may begin by listing the names of its entries, each with its cost."""
    named = {key_of(piece.name) for piece in pieces if isinstance(piece, Entry)}
    return [piece for piece in pieces if isinstance(piece, Entry) or key_of(piece.text) not in named]


def _pieces(table: str, lines: list[Line], labels: Labels) -> list[Line | Entry]:
    """Powers are found by their labels, unless more of them are found by their costs."""
    pieces = Finder(lines, labels, alone=True).pieces()
    by_cost = told.entries(lines, labels) if table == "powers" else []
    is_a_list = not any(told.opens_with_text(each) or any(line.text for line in each.lines[1:]) for each in by_cost)
    entries = [piece for piece in pieces if isinstance(piece, Entry)]
    texts = {line for entry in entries for above, line in pairwise(entry.lines) if above.text}
    own = (each for each in by_cost if each.lines[0] not in texts or each.lines[0].text.startswith(each.name))
    named = {key_of(each.name) for each in own if not (entries and told.is_a_mention(each))}
    if is_a_list or len(named) <= len(entries):
        apart = {
            each.lines[0]: each for each in by_cost if told.opens_with_text(each) and told.opens_with_its_name(each)
        }
        return _without_index([each for piece in pieces for each in _parted(piece, apart)])
    inside = {line for entry in by_cost for line in entry.lines}
    return [*by_cost, *(line for line in lines if line not in inside and not powers.WITH_COST.fullmatch(line.text))]


def _is_a_guess(entry: Entry, above: Line | Entry, labels: Labels) -> bool:
    """Whether its name is a label, has odd marks, is from a sentence, or stands right under another name."""
    head = entry.lines[0]
    if isinstance(above, Line) and above.number + 1 == head.number and is_a_name(above.text, labels):
        return not (A_CHAPTER.search(above.text) or names.is_the_pages(above.text))
    before, _name, after = head.text.partition(entry.name)
    is_a_label = after.startswith(": ") and (after.istitle() or not re.search("[a-z]", after))
    if is_a_label or not NAME_OF_A_THING.fullmatch(entry.name):
        return True
    return grammar.has_a_verb(before) or (" " not in entry.name and bool(re.match(",? [a-z]", after)))


class Shelves(BookText):
    headings = {
        "skills": {"name": "skill", "base": "rating|base skill|chance|%", "step": "per level|bonus per level|/lvl"},
        "weapons": {
            "name": "weapon|arme",
            "damage": "dmg|mega-damage",
            "range_m": "range|portée",
            "ammo": "payload|shots",
            "price": "cost|coût",
        },
        "armour": {
            "name": "armor|armour",
            "points": "m.d.c.|s.d.c.|main body",
            "rating": "armor rating",
            "price": "cost|coût",
        },
        "powers": {
            "name": "spell|power",
            "cost": "p.p.e.|i.s.p.|p.p.e. cost",
            "range_m": "range|portée",
            "rounds": "duration|durée",
            "save": "save|saving throw",
            "description": "effect|effects|notes|what it does",
        },
    }

    @property
    def library(self) -> Library:
        assert isinstance(self.book.library, Library)
        return self.book.library

    def help(self, table: str) -> Message | None:
        return HELP.get(table) or super().help(table)

    def cell(self, table: str, key: str, text: str, heading: str) -> dict[str, Any] | None:
        unit = re.sub(r"\W", "", f"{text} {heading}").lower()
        if table == "skills" and key == "base" and (found := RATING.match(text)):
            return _chances(found)
        if key in ("range_m", "radius_m") and (metres := measures.length(text)):
            return {key: metres}
        if table == "weapons" and key in ("range_m", "ammo") and NO_LIMIT.fullmatch(text):
            return {key: None}
        if table == "powers" and (told := powers.of_a_cell(key, text, self.library)):
            return told
        if key == "rounds" and not text.isdigit():
            return {key: measures.rounds(text)} if measures.TIME.search(text) or "instant" in unit else None
        if key == "price" and (price := PRICE.fullmatch(text)):
            return {key: _price(price)}
        if key == "damage" and "mega" in unit and not items.MEGA.search(text):
            return {key: f"{text} M.D."}
        count = re.fullmatch(r"([0-9]{1,6}) ?(?:[A-Za-z.]+)?", text)
        if count and table == "armour" and key in ("points", "mega") and "mdc" in unit and text not in ("0", "1"):
            return {"points": int(count[1]), "mega": True}
        if count and key == "cost" and "isp" in unit:
            return {key: int(count[1]), "pool": "isp"}
        is_a_count = key in ("ammo", "cost", "points") and re.search(
            r"shots|rounds|bursts|blasts|tirs|coups|payload|ppe|sdc", unit
        )
        return {key: int(count[1])} if count and is_a_count else None

    def first_in(self, key: str, text: str) -> str | None:
        found = key in FIRST_IN_A_CELL and FIRST_IN_A_CELL[key].match(text.replace("×", "x"))
        if (
            not found
            or not (rest := text[found.end() :].strip(" ."))
            or (key != "damage" and not measures.has_a_digit(rest))
        ):
            return None
        shares_a_unit = key == "damage" and found[0][-1].isdigit() and items.MEGA.search(rest)
        return found[0] + " M.D." * bool(shares_a_unit)

    def usual_crew(self, sheet: dict[str, Any]) -> str | None:
        usual = Counter(each.crew for each in self.library.machines if each.crew).most_common(1)
        return usual[0][0] if usual and sheet.get("seats") else None

    def implied(self, table: str, values: dict[str, Any]) -> dict[str, Any]:
        if table == "machines":
            return {"crew": self.usual_crew(values.get("sheet", {}))} | values
        if table == "powers":
            return powers.of_a_row(values, self.library)
        if table != "weapons" or "name" not in values or "reach" in values:
            return values
        is_mega = values.get("mega") or items.MEGA.search(str(values.get("damage")))
        furnished = weapons.furnish(values | {"mega": bool(is_mega)}, self.library)
        if "reach" not in furnished and (family := values.get("proficiency")):
            furnished = weapons.furnish(values | {"name": family}, self.library)
        return furnished | values

    def doubts(self, table: str, line: int, values: dict[str, Any]) -> list[Message]:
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
        lines = reader.mended(remarks.lines(text), labels)
        written = Written()
        if table == "skills":
            return Written(self._skills(lines), remarks.warnings)
        lines = _unranked(lines)
        pieces = lines if table == "armour" else _pieces(table, _unranked(reader.prepared(lines, labels)), labels)
        for above, piece in pairwise([Line(0, "", ""), *pieces]):
            first = piece.lines[0] if isinstance(piece, Entry) else piece
            remarks.line = first.number
            found = self._line(table, piece) if isinstance(piece, Line) else self._entry(table, piece, written)
            if found:
                written.entries.append((first.number, found))
                if isinstance(piece, Entry) and _is_a_guess(piece, above, labels):
                    written.warnings.append(guessed_name(found["name"]))
                read = piece.told if isinstance(piece, Entry) else [piece]
                written.taken += [(first.number, found["name"]), *((line.number, line.text) for line in read)]
            elif re.search("[0-9]", first.text) or (first.text and table != "powers"):
                text = "; ".join(line.text for line in (first, *(piece.told if isinstance(piece, Entry) else ())))
                place = {"line": str(first.number), "text": text[:LONGEST_QUOTE]}
                remarks.warn(msg("Line {line}: “{text}” was not understood, and is left out.", **place))
        written.warnings += remarks.warnings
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
        if doubt := weapons.doubt(entry, weapon):
            written.warnings.append(about(entry.name, doubt))
        if not (weapon.get("range_m") and weapon.get("ammo")):
            remarks, labels = Remarks(), reader.labels_of(self.library)
            for line in (line for line in entry.lines[1:] if line not in entry.told):
                if fact_of(line.text)[0] in ("range", "payload") or has_an_unknown_label(line.text, labels):
                    remarks.may_hold_a_figure(line.number, line.text)
            written.warnings += (about(entry.name, warning) for warning in remarks.warnings)
        if left := [told for line in entry.lines for told in BEYOND_A_WEAPON.findall(line.text)]:
            written.warnings.append(left_to_the_gm(entry.lines[0].number, entry.name, left[:MOST_QUOTED]))
        prices = (
            PRICE.match(value) for label, value in (labelled(line.text) for line in entry.told) if PRICED.search(label)
        )
        return weapon | next(({"price": _price(price)} for price in prices if price), {})

    def _line(self, table: str, line: Line) -> dict[str, Any] | None:
        if table == "powers":
            return powers.of_a_line(line.text, "ppe", self.library) if powers.WITH_COST.fullmatch(line.text) else None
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
        weapon = weapons.of_entry(Entry(name, {"damage": line.text[dice.start() :]}), self.library)
        return weapon and weapons.furnish(weapon | weapons.first_details(line.text), self.library)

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
