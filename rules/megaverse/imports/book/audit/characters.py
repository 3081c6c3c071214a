"""The figures that the text of a character or a machine holds, and its sheet lacks."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from rules.megaverse.imports.book import grammar, machines, measures, nouns
from rules.megaverse.imports.book.audit import figures
from rules.megaverse.imports.book.audit.bearing import ABOARD, OF_THE_GAME, Bearing
from rules.megaverse.imports.book.audit.figures import Figure, Kind
from rules.megaverse.imports.book.prose import sentences
from rules.megaverse.imports.book.terms import LONGEST_NAME, is_like_a_fact
from rules.megaverse.imports.statblock import items, layout
from rules.megaverse.imports.statblock.draft import Draft
from rules.pasted import MOST_QUOTED, Line, read_as, see_the_notes
from rules.text import msg

AN_ITEM = re.compile(r"\bw\.?p\b|hand to hand|corps à corps:|h2h|\bhth\b|mega|\bm\.?d\b", re.IGNORECASE)
TAKES_LONGER = re.compile(r"counts as (?:two|three|[23])|compte pour (?:deux|trois|[23])", re.IGNORECASE)
WITH_A_COST = re.compile(r"[A-Z][a-z]+ \([0-9]+\)\.?$")
NAMED = ("weapons", "armour", "locations", "skills")
NO_NAME = re.compile(
    r"^.{1,2}$|^(?:[A-Z]\.){1,3}[A-Z]?$|\bdamage\b|d[ée]g[aâ]ts|^(?:weapon|arme)s?$|^(?:range|payload|ammo|shots)\b"
    r"|^mega-d|%"
    r"|[0-9]D[0-9]| [0-9]{2,}\b(?! ?(?:mm|gauge|cal))|\b(?:is|has|that)\b| (?:by|to|of|de)$",
    re.IGNORECASE,
)
MOST_ABOARD, MOST_LEFT_OVER = 10, 500


class Audit:
    """A figure counts as read if it is among the words that were taken from its line, and its value is on the sheet."""

    def __init__(self, draft: Draft, lines: list[Line], scores: dict[str, int | str]) -> None:
        """The `scores` are as they were read, before a machine gave up its attributes and its attacks."""
        self.stated, self.remarks, self.labels = draft.stated, draft.remarks, draft.labels
        read = {line for line, _text in self.remarks.taken}
        quotes_count = any(line.quoted is not None and line.number in read for line in lines)
        self.lines = [line for line in lines if line.text and (line.quoted is None or quotes_count)]
        given = {key: getattr(self.stated, key) for key in ("sheet", "totals", "extras", "chances", "seconds")}
        self.held = figures.held_by(given | {"scores": scores})
        self.taken = [(line, text) for line, text in dict.fromkeys(self.remarks.taken) if text != self.stated.name]
        block = range(min(self.taken, default=(0, ""))[0], max(self.taken, default=(0, ""))[0] + 1)
        self.bearing = Bearing(self.lines, self.held, block, self.stated)
        self.in_doubt: set[int] = set()
        """The lines with a figure that is left over."""

    def warn(self) -> None:
        quoted, room = figures.quoted_by_line(self.remarks.warnings), MOST_LEFT_OVER
        taken = Counter((line, digits) for line, text in self.taken for digits in figures.digits_in(text))
        for above, line in pairwise([Line(0, "", ""), *self.lines]):
            is_a_folio = line.text.isdigit() and not (
                above.text.endswith((":", "-")) or OF_THE_GAME.search(above.text[-figures.NEAR :])
            )
            is_its_name = self.stated.name in (line.text, line.text.partition(": ")[2] or line.text)
            is_skipped = is_a_folio or is_its_name or not measures.has_a_number(line.text)
            for text in () if is_skipped else sentences.split(line.text):
                left = list(self._unread(line.number, text, taken))
                if (room := room - len(left)) < 0:
                    self.remarks.warn(see_the_notes(line.number))
                    return
                if told := [each for each in left if self.bearing.of(each, text, line)]:
                    self.in_doubt.add(line.number)
                    self.remarks.say_which_part(line.number, [each.text for each in told])
                    unseen = [each for each in told if each.amount not in quoted.get(line.number, ())]
                    figures.report(self.remarks, line.number, text, unseen)
        self._odd_names()
        self._borrowed_points()
        self.remarks.set_aside(self._is_an_aside)

    def _odd_names(self) -> None:
        """A label that was not known for one may have become the name of a weapon, with its figure as the damage."""
        names = (each["name"] for key in NAMED for each in self.stated.sheet.get(key, []))
        odd = [name for name in names if NO_NAME.search(name) or OF_THE_GAME.search(name)]
        odd += [each["name"] for each in self.stated.sheet["weapons"] if is_like_a_fact(each["name"])]
        for name in list(dict.fromkeys(odd))[:MOST_QUOTED]:
            named = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
            line = next((line for line in self.lines if named.search(line.text)), self.lines[0])
            self.remarks.may_hold_a_figure(line.number, line.text)

    def _borrowed_points(self) -> None:
        """A body's points may be an armour's if one is named just above, or if it has hit points beside its M.D.C."""
        scores, lines = self.stated.figures, {line.number: line.text for line in self.lines}
        points = (each for each in self.taken if grammar.mentions(each[1], "dc d.c capacity creature structure"))
        for line, text in () if self.stated.kind == "object" else points:
            key = next((field.key for field in self.labels.split(text) if field.key in ("max_mdc", "max_sdc")), None)
            if not (key and text.count(" ") < 4 and str(scores.get(key)) in text):
                continue
            above = lines.get(line - 1, "")[:LONGEST_NAME]
            is_worn = items.ARMOUR.search(above) and not re.search("[0-9]", above) and line - 1 in self.bearing.block
            if is_worn or (key == "max_mdc" and "max_hp" in scores):
                self.remarks.warn(read_as(line, text, msg("the body’s own, and not an armour’s")))

    def _unread(self, line: int, sentence: str, taken: Counter[tuple[int, str]]) -> Iterator[Figure]:
        """Two figures alike need two values."""
        seen = figures.Held()
        for figure in figures.found_in(sentence):
            seen[key := figure.key(sentence)] += 1
            taken[line, figure.digits] -= 1
            is_read = taken[line, figure.digits] >= 0 and seen[key] <= self.held[key]
            if not (
                is_read
                or ("seats" in self.stated.sheet and ABOARD.search(sentence) and self._is_seated(figure, sentence))
            ):
                yield figure

    def _is_seated(self, figure: Figure, sentence: str) -> bool:
        """Whether it makes up the seats, with some of the other counts of those aboard, and a pilot who had none."""
        if isinstance(figure.amount, str) or figure.kind not in (Kind.COUNT, Kind.BONUS):
            return False
        seats, others, sums = self.stated.sheet["seats"], list(self._aboard), {figure.amount}
        if seats in others and all(each.amount != seats for each in figures.found_in(sentence)):
            return not machines.ROOM.search(sentence)  # Another sentence has filled them all.
        if figure.amount in others:
            others.remove(figure.amount)
        for count in others:
            sums |= {total + count for total in sums}
        return not sums.isdisjoint(seats - uncounted for uncounted in range(4))

    @cached_property
    def _aboard(self) -> list[float]:
        told = (text for line in self.lines for text in sentences.split(line.text) if ABOARD.search(text))
        counts = (each.amount for text in told for each in figures.found_in(text) if each.kind not in figures.MEASURES)
        return [count for count in counts if not isinstance(count, str)][:MOST_ABOARD]

    @cached_property
    def _listed(self) -> set[int]:
        """The lines from the heading of a list to the next gap, but for sentences."""
        listed: set[int] = set()
        for above, line in pairwise([Line(0, "", ""), *self.lines]):
            section = layout.heading(line.text)[0]
            goes_on = not section and above.number in listed and line.number - above.number < 2
            if section not in ("", "plain", "notes") or (goes_on and not grammar.is_a_sentence(line.text)):
                listed.add(line.number)
        return listed

    def _is_an_aside(self, line: int, text: str, *, is_partly_read: bool) -> bool:
        """Whether words that went to the notes leave no doubt about the sheet. One among the items of a list does."""
        if text.isdigit():  # A page's number, unless its line gave something.
            return line not in self.in_doubt and all(number != line for number, _text in self.taken)
        is_idle = measures.has_a_digit(text) and not (figures.found_in(text) or WITH_A_COST.search(text))
        if line in self.in_doubt or (line in self._listed and not (is_partly_read or is_idle)):
            return False
        if AN_ITEM.search(text.partition(": ")[2] if is_partly_read else text):
            return False
        if sum(figure.kind in (Kind.DICE, Kind.CHANCE) for figure in figures.found_in(text)) > 1:
            return False
        if is_partly_read:
            return not TAKES_LONGER.search(text)
        is_of_the_game = OF_THE_GAME.search(text) or ABOARD.search(text) or nouns.WEAPON.search(text)
        return not self.labels.begins(text) and (grammar.is_a_sentence(text) or not is_of_the_game)
