"""What the stat blocks of every game share: lines without their markup, and an account of what was not understood."""

import html
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from rules.errors import Refusal, TooMuch
from rules.schema import Model
from rules.sheet import Gear, Sheet
from rules.text import Message, Param, msg, plural

LONGEST_TEXT, MOST_WARNINGS, LONGEST_QUOTE = 250_000, 60, 120
MOST_LINES, MOST_SHEETS, MOST_QUOTED = 20_000, 5000, 6
TAGS = (
    "b|i|u|s|em|strong|colou?r|size|font|center|left|right|indent|quote|spoiler|code|pre|list|ul|ol|li|url|table|tr"
    r"|tbody|thead|h[1-6r]|p|br|div|span|sup|sub|row|col|aside|container|justify|\*"
)
HTML_TAGS = "a|img|d[ltd]|address|caption|small|big|tt|blockquote|section|article|html|body|details|summary"
"""In square brackets, these are rather words or footnotes."""
TAG = re.compile(
    rf"[\[<]/?(?:{TAGS})(?:[= ][^\[\]<>]{{0,200}})?[\]>]|</?(?:{HTML_TAGS})(?: [^<>]{{0,200}})?>|<br ?/>"
    r"|!\[[^\[\]]{0,200}\]\([^()]{0,200}\)|\*\*|__|`|(?<!\w)[*_]|[*_](?!\w)",
    re.IGNORECASE,
)
CELL = re.compile(r"[\[<]/?t[dh](?:[= ][^\[\]<>]{0,200})?[\]>]|\t", re.IGNORECASE)
RULE = re.compile(r":?[-=~_─═]{3,}:?|={2}|\.{4,}")
MAY_BE_MARKUP = re.compile(r"[\[<*_`\t=~─═]|--|\.\.")
BULLET = re.compile(r"^(?:[•·▪●○■◦‣\uf0a7\uf0b7»>#|\s]|-(?!\d)|\d{1,2}[.)] (?=[\"“]?[A-Z][a-z]))+")
UNSEEN = re.compile("\x1b\\[[0-9;]{0,30}m|[\0-\x08\ud800-\udfff\ufeff\u200b]")
ENTITY = re.compile(r"&#?\w{1,8};")
PLAIN = str.maketrans("\u2010\u2011\u2012−–—×’│┃║", "------x'|||")
GEAR = re.compile(r"(?:([0-9]{1,7}) ?x )?(.+?)(?: \(([0-9]{1,7}(?:\.[0-9]{1,9})?) kg\))?")


class Line(NamedTuple):
    """`text` has single spaces, no markup, and a bar between the cells of a table."""

    number: int
    text: str
    raw: str

    def saying(self, text: str) -> "Line":
        return self if text == self.text else Line(self.number, text, self.raw)

    @property
    def quoted(self) -> str | None:
        """The words of a quotation, which is how a written block keeps free text from being taken for figures."""
        return self.raw[2:] if self.raw.startswith(">") else None


def quote(text: str) -> list[str]:
    return [f"> {line}" for line in text.splitlines()]


def _plain(raw: str) -> str:
    text = ENTITY.sub(lambda found: html.unescape(found[0]), raw) if "&" in raw else raw
    text = text if text.isascii() else text.translate(PLAIN)
    if MAY_BE_MARKUP.search(text):
        text = RULE.sub(" ", TAG.sub("", CELL.sub("|", text)))
    return BULLET.sub("", " ".join(text.split())).rstrip("| ")


def line_of(number: int, raw: str) -> Line:
    return Line(number, _plain(raw), raw)


def require_few_lines(raws: Iterable[str]) -> None:
    if sum(bool(raw.strip()) for raw in raws) > MOST_LINES:
        raise TooMuch(msg("A paste has at most {most} lines. Bring it in parts.", most=MOST_LINES))


@cache
def most_items(model: type[Sheet], key: str) -> int:
    """The room in one of a sheet's lists."""
    return min(int(rule.max_length) for rule in model.model_fields[key].metadata if hasattr(rule, "max_length"))


@cache
def _blank_parts(model: type[Sheet]) -> dict[str, Any]:
    """Given these, pydantic copies none of them, which takes it far longer than to check one field."""
    return {key: value for key, value in model() if isinstance(value, list | dict | Model)}


def write_gear(item: Gear) -> str:
    weight = f" ({f'{item.kg:f}'.rstrip('0').rstrip('.')} kg)" if item.kg else ""
    return f"{item.quantity} x {item.name}{weight}"


def read_gear(text: str) -> dict[str, Any]:
    found = GEAR.fullmatch(text)
    assert found
    return {"name": found[2], "quantity": int(found[1] or 1), "kg": float(found[3] or 0)}


@dataclass
class Remarks:
    """The notes and warnings of one reading. `line` is the number of the line being read."""

    notes: list[str] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)
    line: int = 0
    taken: list[tuple[int, str]] = field(default_factory=list)
    """The words that went onto the sheet, each with its line."""

    def lines(self, text: str) -> list[Line]:
        """Of several blank lines together, only the first."""
        if len(text.rstrip()) > LONGEST_TEXT:
            self.warnings.append(msg("Only the first {most} characters were read.", most=LONGEST_TEXT))
        raws = UNSEEN.sub("", text[:LONGEST_TEXT]).splitlines()
        require_few_lines(raws)
        pairs = enumerate(pairwise(["", *raws]), 1)
        return [line_of(number, raw) for number, (above, raw) in pairs if raw.strip() or above.strip()]

    def unread(self, text: str) -> None:
        self._keep(text, not_understood(self.line, text))

    def left_out(self, lines: list[Line]) -> None:
        """Nothing came of these, and no sheet has them in its notes."""
        if told := [line for line in lines if line.text]:
            self.warn(left_out(told[0].number, "; ".join(line.text for line in told)))

    def not_in_the_library(self, name: str) -> None:
        place = self._place(name.rstrip("."))
        self._keep(
            name, msg("Line {line}: “{text}” has no cost and is not in the library, so it is in the notes.", **place)
        )

    def second(self, text: str) -> None:
        self._keep(text, second_value(self.line, text))

    def partly(self, text: str) -> None:
        self._keep(text, partly_understood(self.line, text))

    def unfit(self, text: str) -> None:
        self._keep(text, msg("Line {line}: “{text}” does not fit the sheet, and is in the notes.", **self._place(text)))

    def may_hold_a_figure(self, line: int, text: str) -> None:
        """It is in the notes already."""
        self.line = line
        self.warn(msg("Line {line}: check “{text}”, which may hold a figure that was not read.", **self._place(text)))

    def somebody_elses(self, line: int, text: str) -> None:
        """It is in the notes already."""
        self.line = line
        self.warn(
            msg(
                "Line {line}: “{text}” seems to be about somebody or something else, so it is only in the notes.",
                **self._place(text),
            )
        )

    def may_be_anothers(self, line: int, text: str) -> None:
        self.line = line
        self.warn(msg("Line {line}: “{text}” is on the sheet. Check that it belongs there.", **self._place(text)))

    def say_which_part(self, line: int, figures: list[str]) -> None:
        """A warning that only part of that line counts now names those of the `figures` that it quotes."""
        for place, warning in enumerate(self.warnings):
            if warning.key == PARTLY and warning.params["line"] == str(line):
                text = str(warning.params["text"])
                if told := [figure for figure in figures if figure in text]:
                    self.warnings[place] = left_over(line, text, told)

    def told_in_sentences(self, lines: list[int]) -> None:
        """A sentence is less sure than a label, since its figure may be somebody else's."""
        self.warn(
            plural(
                "Line {lines} gives its figures in a sentence. Check that each was taken for the right thing.",
                "Lines {lines} give their figures in sentences. Check that each was taken for the right thing.",
                len(lines),
                lines=[str(line) for line in lines[:MOST_WARNINGS]],
            )
        )

    def set_aside(self, is_one: Callable[..., bool]) -> None:
        """Asks about each text that went to the notes, with its line and whether it `is_partly_read`."""
        for place, warning in enumerate(self.warnings):
            told, is_partly_read = warning.params, warning.key == PARTLY
            if warning.key in ASIDES and is_one(int(str(told["line"])), told["text"], is_partly_read=is_partly_read):
                self.warnings[place] = Message(ASIDES[warning.key].key, told)

    def fits(self, model: type[Sheet], fields: dict[str, Any], text: str) -> bool:
        """Whether a sheet can hold these fields. If not, `text` goes to the notes."""
        try:
            model.read(_blank_parts(model) | fields)
        except Refusal:
            self.unfit(text)
            return False
        self.taken.append((self.line, text))
        return True

    def take_less(self, text: str, rest: str) -> None:
        """Of the `text` that was just taken, its `rest` was not."""
        if self.taken and self.taken[-1][1] == text:
            self.taken[-1] = (self.line, text.removesuffix(rest))

    def _place(self, text: str) -> dict[str, str]:
        return _place(self.line, text)

    def _keep(self, text: str, warning: Message) -> None:
        self.notes.append(text)
        self.warn(warning)

    def warn(self, warning: Message) -> None:
        if len(self.warnings) < MOST_WARNINGS:
            self.warnings.append(warning)
        elif len(self.warnings) == MOST_WARNINGS:
            self.warnings.append(see_the_notes(self.line))


def _place(line: int, text: str) -> dict[str, str]:
    return {"line": str(line), "text": text[:LONGEST_QUOTE] + "…" * (len(text) > LONGEST_QUOTE)}


def not_understood(line: int, text: str) -> Message:
    return msg("Line {line}: “{text}” was not understood, and is in the notes.", **_place(line, text))


def left_out(line: int, text: str) -> Message:
    return msg("Line {line}: “{text}” was not understood, and is left out.", **_place(line, text))


def partly_understood(line: int, text: str) -> Message:
    return msg("Line {line}: only part of “{text}” counts. All of it is in the notes.", **_place(line, text))


def second_value(line: int, text: str) -> Message:
    return msg("Line {line}: “{text}” gives a second value. The first counts.", **_place(line, text))


def conditional(line: int, text: str) -> Message:
    return msg("Line {line}: “{text}” has a condition, but was read as always holding.", **_place(line, text))


def left_over(line: int, text: str, figures: list[str]) -> Message:
    told = list(dict.fromkeys(figures))[:MOST_QUOTED]
    return msg("Line {line}: check “{text}”. Not read: {figures}.", figures=told, **_place(line, text))


def misprinted(line: int, text: str, figures: list[str]) -> Message:
    told = list(dict.fromkeys(figures))[:MOST_QUOTED]
    return msg("Line {line}: check “{text}”. Perhaps misprinted: {figures}.", figures=told, **_place(line, text))


UNREAD, PARTLY = not_understood(0, "").key, partly_understood(0, "").key
SECOND = second_value(0, "").key
ASIDES = {
    UNREAD: msg("Line {line}: “{text}” gives no figure, and is in the notes."),
    PARTLY: msg("Line {line}: “{text}” has a remark, which is in the notes."),
}
"""What each of these warnings becomes, once it is known to leave no doubt about the sheet."""


def see_the_notes(line: int) -> Message:
    return msg("From line {line} on, see the notes for what was not read.", line=str(line))


def too_many_sheets() -> TooMuch:
    return TooMuch(msg("An import holds at most {most} sheets.", most=MOST_SHEETS))


def nothing_found() -> Refusal:
    return Refusal(msg("No stat block was found in this text. Give each figure with its label, one to a line."))


def no_name() -> Message:
    return msg("The stat block gives no name.")


def guessed_name(name: str) -> Message:
    return msg("The name “{name}” is a guess. Check it.", name=name[:LONGEST_QUOTE])


def cut_in_two(other: str) -> Message:
    return msg("This and {other} may be one entry, cut in two. Check both.", other=other[:LONGEST_QUOTE])


def read_as(line: int, text: str, taken: Param) -> Message:
    """The warning for a value that is not quite what the text says."""
    return msg("Line {line}: “{text}” was read as {taken}.", line=str(line), text=text, taken=taken)


READ_AS = read_as(0, "", "").key


def left_to_the_gm(line: int, name: str, figures: Param) -> Message:
    """The warning for figures that were read, and that the rules cannot apply."""
    return msg("Line {line}: in {name}, this is left to the GM: {figures}.", line=str(line), name=name, figures=figures)
