"""Follows a list of locations through a block, and decides whose it is: the body's or an armour's."""

import re
from functools import cached_property

from rules.dice import parse
from rules.errors import Refusal
from rules.megaverse.imports.book import grammar, locations, measures, nouns
from rules.megaverse.imports.book.terms import A_UNIT, LOCATIONS, is_a_name, labelled
from rules.megaverse.imports.statblock import items
from rules.megaverse.imports.statblock.draft import Given
from rules.megaverse.imports.statblock.reader import StatBlockReader
from rules.pasted import Line, read_as
from rules.text import msg

LONGEST_ROW, BODIES = 40, ("max_mdc", "max_sdc")
AFTER_THE_POINTS = re.compile(r"(?<=[0-9C]\.) (?=[A-Z][a-z'])")


class LocationLists:
    def __init__(self, own: StatBlockReader, block: list[Line]) -> None:
        self.block = block
        self.own, self.draft, self.stated, self.remarks = own, own.draft, own.stated, own.remarks
        self.labels = own.draft.labels
        self.rows: list[locations.Row] | None = None
        """Those of the list that is under way."""
        self.rows_are_mega = True
        self.half = ""
        """The start of a row's name, which its line had no room for."""

    def take(self, line: Line, following: str) -> bool:
        """Says whether the line was about them."""
        text = line.text
        is_armour = (
            self.stated.figures and ":" not in text and is_a_name(text, self.labels) and items.ARMOUR.search(text)
        )
        if is_armour and (
            LOCATIONS.match(following)
            or locations.MAIN_BODY.search(following)
            or self._is_a_part(following)
            or items.POINTS.match(following)
            or items.RATING.match(following)
        ):
            self.own.take(line.saying(f"Armour: {text}"))
            return True
        text = self._headed(text, following)
        label, value = labelled(text)
        if heading := LOCATIONS.search(label or text[:40]):
            self.end()
            if (suit := text[: heading.start()].strip(items.EDGES)) and self.stated.figures:
                self.own.take(line.saying(f"Armour: {suit}"))
            is_mega = self._is_mega(heading[0]) and not (heading["rest"] and "max_sdc" in self.stated.figures)
            self.rows, self.rows_are_mega, text = [], is_mega, value if label else ""
            if not text:
                return True
        elif self.rows is None and locations.MAIN_BODY.search(text):
            is_points = A_UNIT.search(label) and not locations.MAIN_BODY.search(label)
            return self._begin_with_the_body(line, value if is_points else text)
        elif self.rows is None and self._is_a_part(text) and self._is_a_part(following):
            self.rows, self.rows_are_mega = [], self._is_mega(text)
        if self.rows is not None and self._is_half_a_row(text, following):
            self.half = f"{text} "
            return True
        text, self.half = self.half + text, ""
        if self.rows is not None and text and (found := locations.rows(text, self.labels)):
            self.rows += found
            self._mark(line, found)
            self._doubt_a_lone_row(line, following)
            return True
        if self.rows is not None and heading and self._begin_with_the_body(line, text):
            return True
        if self.rows is not None and heading:
            self.remarks.unread(text)
            return True
        goes_on = self.rows is not None and not text and (rows := locations.rows(following, self.labels))
        if not goes_on or (
            locations.main_body(self.rows or []) and (locations.main_body(rows) or items.ARMOUR.search(following))
        ):
            self.end()
        return False

    def _headed(self, text: str, following: str) -> str:
        """The label of a body's points heads a list, if rows stand below it, or beside it with the body among them."""
        label, value = labelled(text)
        if self.labels.key(text) in BODIES and locations.rows(following, self.labels):
            return f"{text.rstrip(':')} by location"
        is_listed = self.labels.key(label) in BODIES and locations.main_body(locations.rows(value, self.labels))
        return f"{label} by location: {value}" if is_listed else text

    def _begin_with_the_body(self, line: Line, text: str) -> bool:
        """Says whether the text is rows, with at most a remark after them."""
        if not (found := locations.rows(text, self.labels)):
            told, *remark = AFTER_THE_POINTS.split(text, maxsplit=1)
            has_figures = re.search("(?<![+-])[0-9]", rest := "".join(remark)) and not grammar.begins_a_sentence(rest)
            if has_figures or not (found := locations.rows(told, self.labels)):
                return False
            self.remarks.notes += remark
        self.rows, self.rows_are_mega = found, self._is_mega(line.text)
        self._mark(line, found)
        return True

    def _mark(self, line: Line, rows: list[locations.Row]) -> None:
        self.remarks.taken += [(line.number, row.text) for row in rows]
        self.draft.given += [Given(line.number, "locations", row.text) for row in rows]

    def _doubt_a_lone_row(self, line: Line, following: str) -> None:
        """One between two gaps that names no part may be a book's title, with the number of its page."""
        above, _text = self.remarks.taken[-2:][0]
        is_apart = not following and above < line.number - 1
        if is_apart and not any(each.search(line.text) for each in (nouns.PART, nouns.WEAPON, locations.MAIN_BODY)):
            self.remarks.may_be_anothers(line.number, line.text)

    def _is_half_a_row(self, text: str, following: str) -> bool:
        is_open = text.istitle() and not (measures.has_a_digit(text) or locations.main_body(self.rows or []))
        return (
            is_open
            and is_a_name(text, self.labels)
            and self._is_a_part(following)
            and self._is_a_part(f"{text} {following}")
            and not locations.MAIN_BODY.search(following)
        )

    def _is_a_part(self, text: str) -> bool:
        """Two such lines together need no heading."""
        may_be_one = len(text) < LONGEST_ROW and text[-1:] in "0123456789hne" and nouns.PART.search(text)
        rows = locations.rows(text, self.labels) if may_be_one else []
        return len(rows) == 1 and isinstance(rows[0].points, int) and bool(nouns.PART.search(rows[0].name))

    def _is_mega(self, text: str) -> bool:
        """With no unit it is, unless the block knows only S.D.C."""
        return self._is_a_world_of_mega if not (unit := A_UNIT.search(text)) else unit[0][0] in "mM"

    @cached_property
    def _is_a_world_of_mega(self) -> bool:
        text = "\n".join(line.text for line in self.block)
        return bool(items.MEGA.search(text) or not A_UNIT.search(text))

    def end(self) -> None:
        """They are an armour's if one has just been named, or if the body has points of its own."""
        rows, self.rows = self.rows, None
        if not rows:
            return
        main, key, suit = locations.main_body(rows), "max_mdc" if self.rows_are_mega else "max_sdc", self.own.suit
        marked, given = len(self.remarks.taken), len(self.draft.given)
        is_worn = bool(suit) or ("max_hp" in self.stated.figures and self.rows_are_mega and main)
        if is_worn and main:
            if not suit:
                self.remarks.warn(read_as(self.remarks.line, main.text, msg("Armour")))
                suit = self.own.suit = {"name": "Armour", "text": main.text}
            suit |= {"points": self._points(main), "mega": self.rows_are_mega}
        elif main:
            self.draft.figure(key, main.points, main.text)
        for row in (row for row in rows if row is not main):
            if is_worn:
                self.remarks.notes.append(row.text)
            else:
                name, count = row.counted
                self.draft.add("locations", {"name": name, "points": self._points(row), "count": count}, row.text)
        del self.remarks.taken[marked:], self.draft.given[given:]  # Each row is there already, with its own line.

    def _points(self, row: locations.Row) -> int:
        if isinstance(row.points, int):
            return row.points
        try:
            mean = round(parse(row.points).mean)
        except Refusal:
            mean = -1
        self.remarks.warn(read_as(self.remarks.line, row.text, mean))
        return mean
