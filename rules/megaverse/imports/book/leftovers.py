"""The lines of a block that no label accounts for. They are read last, as prose, and may also give its name."""

import re
from collections import Counter

from rules.megaverse import words
from rules.megaverse.imports.book import chatter, grammar, powers
from rules.megaverse.imports.book.prose import names
from rules.megaverse.imports.book.prose import reader as prose
from rules.megaverse.imports.book.terms import DESCRIPTIVE, is_a_name, key_of, labelled
from rules.megaverse.imports.statblock import layout, phrases
from rules.megaverse.imports.statblock.reader import LISTS, StatBlockReader
from rules.pasted import READ_AS, UNREAD, Line, guessed_name, not_understood

DECORATION = re.compile(r"^(?:[^\w\"'(]+|[0-9]+(?:\.[0-9]+)+ )| [^\w)\"»]+$| \([a-z]+(?:,? [a-z']+){4,}\)$")
OF_ONE_BODY = {"seats", *words.ATTRIBUTES, *words.POINTS}


class Leftovers:
    def __init__(self, own: StatBlockReader, block: list[Line]) -> None:
        self.own, self.remarks, self.labels = own, own.remarks, own.draft.labels
        self.is_prose = prose.is_prose(block, self.labels)
        self._is_among_unquoted = sum(line.quoted is None and self.labels.begins(line.text) for line in block) > 2
        self.lines: list[Line] = []
        """All but those of weapons and powers."""
        self.told: list[Line] = []
        """Sentences under no label."""
        self.unread: list[Line] = []
        """What the labels' reader made nothing of."""
        self.described: list[Line] = []
        """What seemed to hold no figure of the sheet, or no further one."""
        self.theirs: set[Line] = set()
        """What turned out to be about somebody else."""

    @property
    def has_a_title(self) -> bool:
        return any(is_a_name(line.text, self.labels) for line in self.lines[:3])

    def takes(self, line: Line) -> bool:
        """Says whether it is a sentence under no label, which then waits."""
        if is_told := self._is_told(line.text):
            self.remarks.notes.append(line.text)
            is_quoted = any(above.text.endswith(chatter.WROTE) for above in self.lines[-2:-1])
            is_quoted |= line.quoted is not None and self._is_among_unquoted
            self.told += [] if is_quoted else [line]
        return is_told

    def _is_told(self, text: str) -> bool:
        """In a list, an item may go on in a sentence, and so only what begins as one counts."""
        label, section, length = labelled(text)[0], self.own.section, len(text.split())
        heading, rest = layout.heading(text)
        if self.labels.key(label) or key_of(label) in DESCRIPTIVE:
            return False
        if heading:
            return "stat" in label.lower() and grammar.is_a_sentence(rest[:60]) and not self.labels.begins(rest)
        if (costed := powers.WITH_COST.fullmatch(text[:300])) and costed["pool"] and grammar.is_titled(costed["name"]):
            return False
        if section in words.POOLS:
            has_a_cost = powers.WITH_COST.search(text[:300]) or labelled(text)[1].isdecimal()
            return grammar.begins_a_sentence(text) and not has_a_cost
        if (
            section == "notes"
            and length < 8
            and (phrases.LEVEL.search(text) or text.partition(" ")[0].lower() in words.ALIGNMENTS)
        ):
            return True
        if section in ("", "plain", "notes"):
            is_a_label = key_of(text) in DESCRIPTIVE or self.labels.begins(text)
            return grammar.is_a_sentence(text) or (self.is_prose and bool(text) and not is_a_label)
        return grammar.is_a_sentence(text) if section == "weapons" and length > 10 else grammar.begins_a_sentence(text)

    def offer(self, line: Line, bare: str) -> bool:
        """Gives `bare`, which is most of the line, to the labels' reader, and says whether anything came of it."""
        remarks, own = self.remarks, self.own
        taken, warned, suit = len(remarks.taken), len(remarks.warnings), own.suit
        own.take(line.saying(bare))
        warnings = [warning.key for warning in remarks.warnings[warned:]]
        if warnings == [UNREAD] and len(remarks.taken) == taken and own.suit is suit:
            del remarks.warnings[warned:]
            self.unread.append(line)
            return False
        if set(warnings) - {READ_AS} and own.section not in LISTS:
            self.described.append(line)
        return True

    def close(self) -> None:
        """What stands above the first figure, and has none, is the page's and needs no warning."""
        read, theirs = prose.read(self.own.draft, [*self.told, *self.unread], self.described)
        self.theirs = {line for line in (*self.told, *self.unread, *self.described) if line.number in theirs}
        figures = Counter(line for line, text in self.remarks.taken if text != self.own.title)
        first = min((line for line in figures if not self.is_prose or figures[line] + figures[line + 1] > 1), default=0)
        belongings = {
            each["name"] for key in ("weapons", "armour", "locations") for each in self.own.stated.sheet.get(key, [])
        }
        for line in (line for line in self.unread if line.text not in belongings):
            if (
                line.number not in read
                and line.number not in theirs
                and (line.number > first or re.search("[0-9]", line.text))
            ):
                self.remarks.warn(not_understood(line.number, line.text))
        in_a_run = (line for line in figures if line >= first and sum(figures[line + n] for n in range(3)) > 1)
        self._name(min(in_a_run, default=first), belongings)
        self.own.title = DECORATION.sub("", self.own.title)

    def _name(self, first_figure: int, belongings: set[str]) -> None:
        """A title that stands alone above labelled figures needs no second thought. Its level may share its line."""
        own, remarks = self.own, self.remarks
        first_figure += any(line.number == first_figure and line.raw.startswith("# ") for line in self.lines)
        above = [line.text for line in self.lines if line.text and line.number < first_figure]
        above = [text for text in above if not self.labels.begins(text)]
        stands_alone = own.title and above in ([], [own.title]) and not names.is_the_pages(own.title)
        real = {
            value.rstrip(".")
            for label, value in (labelled(each.text) for each in self.lines)
            if key_of(label) == "realname"
        }
        if own.stated.name or (stands_alone and not (self.is_prose or real)):
            return
        real -= {each.text for each in self.lines}
        line, name, is_sure = names.Subject(self.lines, first_figure, self.labels).find(belongings | real) or (
            0,
            "",
            False,
        )
        model = own.stated.sheet.get("model", "")
        if (
            not is_sure
            and " " in model
            and (not (told := name or own.title) or told in model or names.is_the_pages(told))
        ):
            line, name = next((each.line for each in own.draft.given if each.key == "model"), line), model
        if name and name != own.title:
            remarks.notes[:] = [*filter(None, [own.title]), *(note for note in remarks.notes if note != name)]
            remarks.taken[:] = [(line, name), *(each for each in remarks.taken if each[1] != own.title)]
            own.title = name
        is_below_a_figure = any(each.line < line and each.key in OF_ONE_BODY for each in own.draft.given)
        may_be_the_pages = real and own.title.isupper()
        if own.title and (is_below_a_figure or may_be_the_pages or not is_sure):
            remarks.warnings.insert(0, guessed_name(DECORATION.sub("", own.title)))
