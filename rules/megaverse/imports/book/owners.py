"""The walk through one block, which hands each line to its owner."""

import re
from typing import Any

from rules.megaverse import words
from rules.megaverse.imports.book import grammar, machines, measures, natures, powers, weapons
from rules.megaverse.imports.book.audit import facts
from rules.megaverse.imports.book.belongings import Belongings
from rules.megaverse.imports.book.entries import Entry
from rules.megaverse.imports.book.leftovers import Leftovers
from rules.megaverse.imports.book.location_lists import LocationLists
from rules.megaverse.imports.book.mending import LONGEST_JOINED
from rules.megaverse.imports.book.prose.sentences import OTHERS
from rules.megaverse.imports.book.specifications import Specifications
from rules.megaverse.imports.book.terms import (
    DESCRIPTIVE,
    LOCATIONS,
    SENTENCES,
    SOMEBODY_ELSES,
    key_of,
    labelled,
)
from rules.megaverse.imports.statblock import items, layout, values
from rules.megaverse.imports.statblock.reader import StatBlockReader
from rules.pasted import LONGEST_QUOTE, Line, left_to_the_gm

IS_A_FIGURE = re.compile(r"[0-9] ?%|%[0-9]|(?<![\w)])[+-] ?[0-9]|attacks? per|\bw\.?p\b", re.IGNORECASE)
OF_A_PROFICIENCY = re.compile(r"(\bW\.?P\.? ([\w .-]{2,40}?)) ?\(\+[^()]{0,80}\)")
CARRIED = re.compile(
    r"\b(?:an?|his|her|its|the|their) ((?:(?!(?:an?|his|her|its|the|with|and) )[\w-]+ ){1,4}\([0-9]+D[0-9][^()]*\))"
)
NAME_AND_DICE = re.compile(r"(?:[A-Z][\w'-]* ){1,4}- [0-9]+D[0-9]|(?:Does|Inflicts) [0-9]+D[0-9]")
LISTED_ATTACK = re.compile(r"[A-ZÉ](?:[^\W\d]|[' -]){2,40}:? [0-9]+D[0-9]")
A_LEVEL = re.compile(
    rf"(?:^|(?<=[,;] ))(?:{values.COUNT}[ -](?:level|niveau)\b|(?:level|niveau) [0-9]{{1,2}}$)", re.IGNORECASE
)
UNSTOPPED = re.compile(r"(?<=[\w)])\n(?=[A-Z][\w -]{2,20}:)")
NONE_BUT_A_REMARK = re.compile(r"(?:none|aucune?)[.;] ", re.IGNORECASE)
SPEEDS = {"speed_kmh", "fly_kmh"}
WITH_A_TIER = re.compile(r"(minor|major|master)(?: psychic| psionics?)?: (.+)", re.IGNORECASE)
HEADINGS = {
    "combat": "Combat",
    "weapons": "Weapons",
    "skills": "Class skills",
    "spells": "Spells",
    "psionics": "Psionics",
}


class Owners:
    """What is the character's own goes on to `own`, which knows its labels and lists."""

    def __init__(self, own: StatBlockReader, block: list[Line]) -> None:
        self.own, self.draft, self.stated, self.remarks = own, own.draft, own.stated, own.remarks
        self.labels, self.library = own.draft.labels, own.draft.library
        self.locations, self.leftovers = LocationLists(own, block), Leftovers(own, block)
        self.belongings, self.specifications = Belongings(own, self.leftovers), Specifications(own.draft, self._note)
        self.under = ""
        """The kind of `DESCRIPTIVE` label whose list is under way."""
        self.line = Line(0, "", "")
        self.of_powers: set[Line] = set()

    def take(self, piece: Line | Entry, following: str) -> None:
        if isinstance(piece, Entry):
            self.locations.end()
            self.under, self.remarks.line = "", piece.lines[0].number
            return self._entry(piece)
        ends_the_powers = self.own.section in words.POOLS and self._ends_the_powers(piece.text)
        self.line, self.remarks.line = piece, piece.number
        self.leftovers.lines.append(piece)
        if key_of(piece.text) in ("attacks", "attaques") and LISTED_ATTACK.match(following):
            piece = self.line = piece.saying("Weapons:")
        if piece.quoted is not None and self.own.section == "notes":
            return self.own.take(piece)
        if ends_the_powers:
            self._pass_on("Combat:")
        if not piece.text and (LOCATIONS.match(following) or self.locations.rows == []):
            return None
        if self.locations.take(piece, following):
            return None
        if self.under == "requirements" or not self.leftovers.takes(piece):
            return self._labelled(piece.text)
        if not SOMEBODY_ELSES.search(piece.text):
            self.specifications.told(piece.text)
        return None

    def close(self) -> None:
        self.locations.end()
        self.own.close()
        self.belongings.close()
        self.leftovers.close()
        self.specifications.close()

    def _ends_the_powers(self, text: str) -> bool:
        """A gap does. So do dice with no cost, below a list that stood whole beside its heading."""
        if not text:
            return self.own.started
        return bool(
            all(layout.heading(self.line.text)) and items.DAMAGE.search(text) and not powers.WITH_COST.fullmatch(text)
        )

    def _pass_on(self, text: str) -> None:
        self.own.take(self.line.saying(text))

    def _weapons(self, text: str) -> None:
        self.belongings.weapons(self.line.saying(text))

    def _note(self, text: str) -> None:
        """It is understood, and holds no figure of the sheet."""
        self.remarks.notes.append(text)
        self.leftovers.described.append(self.line.saying(text))

    # Entries

    def _entry(self, entry: Entry) -> None:
        text = UNSTOPPED.sub(". ", "\n".join(line.text for line in entry.lines if line.text)).replace("\n", " ")
        if entry.is_a_power:
            power, doubts = powers.of_entry(entry, self.library)
            is_taken = self.draft.add("powers", power, entry.name)
            for each in doubts if is_taken else ():
                self.remarks.warn(each)
            self.of_powers.update(entry.lines)
        elif weapon := weapons.of_entry(entry, self.library):
            is_taken = self.draft.add("weapons", weapon, entry.name)
            self.remarks.notes.append(text)
            if doubt := weapons.doubt(entry, weapon, among_mega="max_mdc" in self.stated.figures):
                self.remarks.warn(doubt)
            for each in facts.doubts(entry, weapon, self.remarks.warnings):
                self.remarks.warn(each)
            if (bonus := entry.facts.get("bonus", "")).startswith("+"):
                self.remarks.warn(left_to_the_gm(entry.told[-1].number, entry.name, bonus[:LONGEST_QUOTE].rstrip(".")))
        else:
            return self.remarks.unread(text)
        told = entry.told if "damage" in entry.facts or entry.is_a_power else [entry.lines[0], *entry.told]
        self.remarks.taken += [(line.number, line.text) for line in told if is_taken]
        return None

    # Labels that are no plain figure

    def _label_and_value(self, text: str) -> tuple[str, str]:
        """A label may lack its colon, or stand on the line above."""
        label, value = labelled(text)
        if not label and DESCRIPTIVE.get(key_of(text)):
            label, value = text, ""
        elif not label and self.under in ("running", "flying") and measures.SPEED.match(text):
            label = self.under
        return label, value

    def _kind(self, label: str, value: str) -> str:
        """That of a `DESCRIPTIVE` label. Below a title, a designation of one word is a model."""
        if key_of(label) == "designation" and " " not in value and self.leftovers.has_a_title:
            return "model"
        kind = DESCRIPTIVE.get(key_of(label), "")
        return "flying" if kind == "running" and re.search(r"\((?:air|fl)", label, re.IGNORECASE) else kind

    def _labelled(self, text: str) -> None:
        label, value = self._label_and_value(text)
        kind, own_key = self._kind(label, value), self.labels.key(label)
        is_of_figures = self.under == "text" and any(field.key for field in self.labels.split(text)[:2])
        if kind or own_key or is_of_figures or not text or layout.heading(text)[0]:
            self.under = ""
        blows, is_a_machine = machines.blows(value if own_key == "hand_to_hand" else text), "seats" in self.stated.sheet
        if self._machine(own_key, blows, text, value) if is_a_machine else self._punch(blows, text, value):
            return None
        if kind in ("psionics", "spells") and re.search(r"with [0-9]", value):
            self.leftovers.described.append(self.line)
        if kind == "psionics" and (tiered := WITH_A_TIER.fullmatch(value)):
            self._pass_on(f"Psychic: {tiered[1]}")
            return self._labelled(f"{label}: {tiered[2]}")
        is_a_second_name = key_of(label) in ("realname", "truename") and (self.own.title or self.leftovers.has_a_title)
        has_none = bool(NONE_BUT_A_REMARK.match(value)) and (kind or layout.heading(text)[0]) in ("weapons", "armour")
        if is_a_second_name or has_none:
            return self._note(text)
        if own_key == "spd" and not value:
            return None
        is_in_prose = not label and "seats" in self.stated.sheet and not self.stated.sheet.keys() & SPEEDS
        if (kind in ("running", "flying") or own_key == "spd" or is_in_prose) and self.specifications.speed(
            kind, text, value
        ):
            return None
        if (
            own_key in ("damage", "actions")
            and not values.figure(value)
            and items.DAMAGE.search(value)
            and not values.number(value)
        ):
            return self._weapons(f"Weapons: {value}")
        if kind in ("crew", "passengers", "model", "money") and value:
            return self.specifications.particular(kind, text, value)
        if kind in HEADINGS and not (
            kind in ("spells", "psionics") and re.match(r"[-+0-9]|minor|major|master", value, re.IGNORECASE)
        ):
            self._pass_on(f"{HEADINGS[kind]}:")
            if value and values.blank(value):
                self._pass_on("Combat:")
            return (
                self._labelled(value)
                if kind == "combat" and 0 < len(value) < LONGEST_JOINED
                else self._sentences(value)
                if value
                else None
            )
        return self._described(kind, text, value)

    def _machine(self, key: str | None, blows: list[dict[str, Any]] | None, text: str, value: str) -> bool:
        """Says whether the line was about a machine's strength or blows, which are often told in sentences."""
        if blows is None and key == "hand_to_hand" and measures.has_a_digit(value):
            found, rest = machines.blows_among(value)
            if not found and measures.has_dice(rest):
                return False
            for blow in found:
                self.draft.add("weapons", blow, text)
            self._note(text)
            self._sentences(rest)
            return True
        if key == "ps":
            self._natures(text)
            if ps := re.search(r"[0-9]+", value):
                self.draft.figure("ps", int(ps[0][:9]), text)
        elif blows is None and key != "hand_to_hand":
            return False
        for blow in blows or ():
            self.draft.add("weapons", blow, text)
        if key != "ps" or len(value.split()) > 4 or "ps" not in self.stated.figures:
            self._note(text)
        return True

    def _punch(self, blows: list[dict[str, Any]] | None, text: str, value: str) -> bool:
        """Says whether the line was a creature's blows. One of S.D.C. may include its P.S., so it is left in doubt."""
        if blows is None or not all(blow["mega"] for blow in blows):
            return False
        for blow in blows:
            if blow["name"].lower() in machines.PUNCHES:
                self.draft.field("punch", blow["damage"], text)
                self.draft.field("punch_is_mega", True, text)
            else:
                self.draft.add("weapons", blow, text)
        if len(blows) != len(items.split(value)):
            self._note(text)
        return True

    def _described(self, kind: str, text: str, value: str) -> None:
        key = key_of(labelled(text)[0])
        if key == "width" and (width := measures.length(value)):
            self.draft.field("size_m", width, text)
        ranked = key == "occupation" and A_LEVEL.search(value)
        if kind == "text" and (later := value[ranked.start() :] if ranked else self._later_figure(value)):
            self._note(text.removesuffix(later))
            return self._labelled(later)
        if kind in ("abilities", "requirements", "text", "running", "flying"):
            self._pass_on("Combat:" if self.own.section else "")
            self.under = kind
        if self.under in ("requirements", "running", "flying") or (
            self.under == "text" and (kind or not IS_A_FIGURE.search(text))
        ):
            self.under = self.under if not value or kind == "text" else ""
            return self._note(text)
        return self._abilities(text, value if kind else text) if self.under == "abilities" else self._sentences(text)

    def _later_figure(self, value: str) -> str:
        """The rest of a description, from where a figure of the sheet stands in it under its label."""
        found = (
            label for label in self.labels.label.finditer(value) if re.match(r"\.?: ?\+?[0-9]", value[label.end() :])
        )
        return value[first.start() :] if (first := next(found, None)) else ""

    # Sentences

    def _natures(self, text: str) -> str:
        """The text without the kind of its strength. What else is found stays in it."""
        kind, rest = natures.strength(text)
        if kind:
            self.draft.field("strength", kind, kind)
        if found := natures.regeneration(text):
            self.draft.field("regeneration", *found)
        for resistance, told in natures.resistances(text):
            if all(resistance["kind"] != known["kind"] for known in self.stated.sheet.get("resistances", [])):
                self.draft.add("resistances", resistance, told)
        return rest

    def _abilities(self, text: str, value: str) -> None:
        """It is prose, but for its skills and bonuses."""
        self._note(text)
        self._natures(text)
        for sentence in SENTENCES.split(value):
            told = [part for part in items.split(sentence) if IS_A_FIGURE.search(part) and len(part.split()) <= 8]
            if (
                told
                and not SOMEBODY_ELSES.search(sentence)
                and not items.DAMAGE.search(sentence if len(told) == 1 == len(items.split(sentence)) else told[0])
            ):
                self._pass_on(sentence if sentence[0] in "+-" else ", ".join(told))

    def _sentences(self, text: str) -> None:
        section = layout.heading(text)[0] or self.own.section
        if section == "notes" or not text:
            self.leftovers.described += [self.line.saying(text)] * bool(text)
            return self._pass_on(text)
        if self.belongings.powers(self.line.saying(text), section):
            return None
        carried = CARRIED.findall(text) if "(" in text else []
        told = CARRIED.sub("", text) if carried else text
        if (
            carried
            and section != "gear"
            and len(told.split()) > 8
            and not (items.DAMAGE.search(told) or self.labels.begins(told))
        ):
            for weapon in carried:
                self._weapons(f"Weapons: {grammar.titled(weapon)}")
            return self.remarks.partly(text)
        if len(text.split()) > 5 and text.endswith(".") and section in ("", "plain") and not self._has_a_figure(text):
            return self._note(text)
        own = []
        if "(+" in text:
            for bonuses in OF_A_PROFICIENCY.finditer(text):
                self._note(bonuses[0])
                self.stated.proficiency_bonuses[bonuses[2]] = list(map(int, re.findall(r"\+([0-9]{1,2})", bonuses[0])))
            text = OF_A_PROFICIENCY.sub(r"\1", text)
        for sentence in SENTENCES.split(text):
            is_nature = natures.regeneration(sentence) or natures.resistances(sentence)
            if OTHERS.match(sentence):
                self._note(sentence)
            elif is_nature and not IS_A_FIGURE.search(sentence) and not self.labels.split(sentence)[0].key:
                self._natures(sentence)
                self._note(sentence)
            elif self._is_somebody_elses(sentence, section):
                self._note(sentence)
            else:
                own.append(
                    self.specifications.lent(
                        sentence if section in ("weapons", "armour", "gear") else self._natures(sentence)
                    )
                )
        return self._weapons(" ".join(own)) if any(own) else None

    def _is_somebody_elses(self, sentence: str, section: str) -> bool:
        """A weapon keeps its dice, and a label of the sheet its figure, whatever they go on to say of a victim."""
        label, value = labelled(sentence)
        if label:
            harms = any(not items.NO_DAMAGE.match(value, dice.end()) for dice in items.DAMAGE.finditer(value))
            is_own = self.labels.begins(sentence) or layout.heading(sentence)[0] or harms
            return not is_own and bool(SOMEBODY_ELSES.search(value[:100]) or SOMEBODY_ELSES.match(label))
        is_a_weapon = NAME_AND_DICE.match(sentence) or (section == "weapons" and items.DAMAGE.search(sentence))
        return bool(SOMEBODY_ELSES.search(sentence)) and not is_a_weapon

    def _has_a_figure(self, text: str) -> bool:
        is_a_nature = natures.strength(text)[0] or natures.resistances(text)
        return bool(
            is_a_nature
            or re.search(r"[0-9:]|attacks|attaques|actions|^\w+ level|\bw\.?p\b|hand to hand", text, re.IGNORECASE)
        )
