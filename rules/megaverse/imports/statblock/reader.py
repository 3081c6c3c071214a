"""The walk through a stat block, a line at a time."""

import re
from typing import Any

from rules import pasted
from rules.megaverse import words
from rules.megaverse.imports.statblock import fields, items, layout, phrases, values
from rules.megaverse.imports.statblock.draft import Draft
from rules.megaverse.imports.statblock.labels import Field
from rules.megaverse.imports.statblock.writer import USUAL
from rules.megaverse.imports.stated import LONGEST_NAME, Stated
from rules.megaverse.models.library import Library
from rules.megaverse.models.sheet import Sheet
from rules.particulars import Particulars
from rules.remembering import one_reading
from rules.text import fold

SCORES = r"(?:attribut|caractéristique|p\.?p\.? bonus)"
OF_SCORES = re.compile(SCORES)
IN_ADDITION = re.compile(
    rf"(?:in addition to|plus|(?:not|n't) includ(?:e|ing)|exclud(?:es?|ing)|before|on top of|without|added to"
    r"|(?<!not )(?<!n't )(?<!need to )\badd|en plus d(?:es?|u)|hors|sans|(?:à |s')ajoute(?:r"
    rf"|nt)?) [\w ']{{0,25}}{SCORES}"
    rf"|{SCORES}[\w ]{{0,16}} (?:not|non) (?:includ|added|inclus|compris)",
    re.IGNORECASE,
)
"""Of bonuses that are no totals."""
GIVEN_BY = {
    "ps": ("damage",),
    "pp": ("strike", "parry", "dodge"),
    "pe": ("magic", "poison"),
    "me": ("psionics", "insanity"),
}
LACKING = re.compile(r"(?:no|pas de|aucune?) [a-zé]")
CASH = re.compile(
    r"(?:^|(?:^| )(?:and|et) )([0-9]{1,3}(?:[, ][0-9]{3}){1,2}|[0-9]{1,9}) (?:cr[eé]dits|cr)(?: in cash"
    r"| en liquide)?\.?$",
    re.IGNORECASE,
)
LISTS = ("gear", "weapons", "armour", "proficiencies", "notes")


def says_in_addition(text: str) -> bool:
    return bool(OF_SCORES.search(text.lower()) and IN_ADDITION.search(text))


@one_reading()
def read(text: str, library: Library) -> Stated:
    reader, particulars = StatBlockReader(library), Particulars(library, Sheet, USUAL)
    usual, more = particulars.part(reader.remarks.lines(text))
    for line in layout.arrange(usual, reader.draft.labels):
        reader.take(line)
    reader.close()
    particulars.read(more, reader.stated.sheet, reader.remarks)
    return reader.finish()


class StatBlockReader:
    def __init__(self, library: Library) -> None:
        self.draft = Draft(library)
        self.stated, self.remarks = self.draft.stated, self.draft.remarks
        self.section = self.title = ""
        self.started = False
        self.suit: dict[str, Any] = {}
        """Armour whose figures may yet follow on further lines."""

    def take(self, line: pasted.Line) -> None:
        self.remarks.line = line.number
        if line.quoted is not None and self._quotation(line.quoted):
            return
        section, text = layout.heading(line.text)
        if section:
            self._open("" if text and values.blank(text) else section)
            self.draft.in_addition = False
            self.draft.deals_mega = fold(line.text).startswith("mega")
        elif not text and self.section in LISTS and self.started:
            self._open("")
        self.draft.in_addition |= says_in_addition(line.text)
        self.started = bool(text)
        if not values.blank(text):
            self._line(text, headed=bool(section))
            if section and section != "armour" and section in LISTS:
                self._open("")

    def close(self) -> None:
        """The last section ends."""
        self._open("")

    def finish(self) -> Stated:
        self.close()
        stated = self.stated
        if not (stated.figures or stated.totals or stated.extras or "level" in stated.sheet):
            raise pasted.nothing_found()
        if stated.kind == "object" and not (stated.figures.get("max_sdc") or stated.figures.get("max_mdc")):
            stated.kind = None
        if stated.name and self.title:
            stated.notes.insert(0, self.title)
        stated.name = stated.name or self.title
        if not stated.name:
            stated.warnings.append(pasted.no_name())
        stated.notes = ["\n".join(stated.notes)]
        return stated

    def _quotation(self, text: str) -> bool:
        if self.section == "notes":
            self.remarks.notes.append(text)
        elif self.section in words.POOLS and (powers := self.stated.sheet.get("powers")):
            powers[-1]["description"] = f"{powers[-1].get('description', '')}\n{text}".lstrip("\n")[:5000]
        else:
            return False
        return True

    def _open(self, section: str) -> None:
        self._put_on()
        self.section = section

    def _put_on(self) -> None:
        suit, self.suit = self.suit, {}
        if not suit:
            return
        line, self.remarks.line = self.remarks.line, suit.pop("line", self.remarks.line)
        text, entry = suit.pop("text"), self.draft.library.find("armour", suit["name"])
        if "points" in suit or entry:
            self.draft.add("armour", suit if "points" in suit else entry.model_dump(exclude={"id"}) | suit, text)
        else:
            self.remarks.unread(text)
        self.remarks.line = line

    def _line(self, text: str, *, headed: bool) -> None:
        found = self.draft.labels.split(text)
        if not found or (len(text) < items.LONGEST_ITEM and self._entry(text, found)):
            return
        if self.section == "notes" and (headed or not found[0].key) and sum(bool(f.key) for f in found) < 4:
            self.remarks.notes.append(text)
            return
        if (found[0].key or (self.section == "armour" and found[2:])) and self.section in (*LISTS, *words.POOLS):
            self._open("")
        beside: tuple[str, ...] = ()
        for field in found:
            if field.key in beside:
                self.remarks.partly(field.text)
            elif field.key:
                beside = GIVEN_BY.get(field.key, ())
                self._field(field)
            elif not (
                self.stated.sheet or self.section or self.title or self.stated.figures or self.stated.name
            ) and _is_title(field.text):
                self.title = field.text.strip(" :-")
                self.remarks.taken.append((self.remarks.line, self.title))
            else:
                self._loose(field.text)

    def _field(self, field: Field) -> None:
        """A list may go on after a value, on the same line."""
        if field.key == "hand_to_hand" and self.section in words.SKILL_KINDS:
            first, _, rest = field.value.partition(", ")
            fields.read(self.draft, field._replace(value=first))
            self._loose(rest)
        else:
            fields.read(self.draft, field)

    def _entry(self, text: str, found: list[Field]) -> bool:
        """Armour, a weapon or a power, whose own figures are not the body's."""
        labelled = bool(found[0].key)
        if self.section == "gear" and re.match(r"[0-9]{1,7} x ", text):
            self.draft.add("gear", pasted.read_gear(text), text)
            return True
        if self.section == "weapons" and not labelled and len(found) > 1:
            return items.weapon(self.draft, text, listed=True)
        if self.section in words.POOLS and not labelled and len(found) > 1:
            return items.power(self.draft, text, self.section)
        if self.section == "armour" and not labelled and (parts := items.suits(text)):
            for part in parts:
                self._line(part, headed=True)
            return True
        return not (self.section == "gear" and items.DAMAGE.search(text)) and self._armour(text, found)

    def _armour(self, text: str, found: list[Field]) -> bool:
        """A suit, or further figures of the last."""
        labelled, (name, suit, rest) = bool(found[0].key), items.armour(text)
        if self.suit and "points" not in self.suit and re.fullmatch("armou?r", name, re.IGNORECASE):
            name, self.section = "", "armour"
        if name and not labelled and not any(field.key in (*words.ATTRIBUTES, "max_hp") for field in found):
            worn = (
                "points" in suit
                and ("rating" in suit or items.ARMOUR.search(name) or rest.strip(" .") == "armor")
                and len(items.split(name)) == 1
                and name.count(" ") < 7
            )
            is_listed = self.section == "armour" and (
                suit or not (items.DAMAGE.search(text) or items.CHANCE.search(text) or found[2:])
            )
            if not (worn or is_listed) or values.blank(name.rpartition(":")[2]):
                return False
            self._put_on()
            self.suit = {"name": name, "text": text, "line": self.remarks.line} | suit
        elif not name and self.suit and self.section == "armour" and not suit.keys() & self.suit.keys():
            self.suit |= suit
        else:
            return False
        if suit:
            self.remarks.taken.append((self.remarks.line, text))
        if re.search(r"\w", rest):
            self.remarks.partly(text)
        return True

    def _loose(self, text: str) -> None:
        """Text under no label."""
        rest = text if self.section in LISTS else phrases.read(self.draft, text)
        parts = [part for part in items.split(rest) if re.search(r"\w", part) and part != "and"]
        left = [part for part in parts if len(part) > items.LONGEST_ITEM or not self._item(part)]
        if not values.says_nothing(" ".join(left)) and not (
            text.endswith(":") and text.count(":") == 1 and len(text) < 30
        ):
            if len(left) < len(parts):
                self.remarks.unread(", ".join(left))
            else:
                (self.remarks.unread if rest == text else self.remarks.partly)(text)

    def _item(self, text: str) -> bool:
        draft, section = self.draft, self.section
        if items.proficiency(draft, text):
            return True
        if section == "proficiencies":
            return items.proficiency(draft, f"W.P. {text}")
        if section in words.POOLS:
            return items.power(draft, text, section)
        if section != "gear" and items.skill(draft, text, section if section in words.SKILL_KINDS else ""):
            return True
        if items.weapon(draft, text, listed=section == "weapons"):
            return True
        name, suit, rest = items.armour(text)
        if section == "gear" and "points" in suit and items.ARMOUR.search(text) and not rest.strip(" ().,;"):
            return draft.add("armour", {"name": re.sub("^(?:and )?(?:an? |une? )?", "", name)} | suit, text) or True
        if section == "gear" and LACKING.match(text):
            self.remarks.notes.append(text)
        elif section == "gear" and (cash := CASH.search(text)):
            draft.field("money", int(re.sub(r"\D", "", cash[1])), cash[0])
            if other := text[: cash.start()]:
                draft.add("gear", pasted.read_gear(other), other)
        elif section == "gear":
            draft.add("gear", pasted.read_gear(text.rstrip(".") or text), text)
        return section == "gear"


def _is_title(text: str) -> bool:
    return len(text) <= LONGEST_NAME and len(text.split()) <= 8 and not re.search(r"[:%+]|^[0-9@]", text)
