"""The passages of a block that a label or a heading gives to somebody else: a mount, a crew, a variant, a victim."""

import re

from rules.megaverse.imports.book import locations, measures
from rules.megaverse.imports.book.terms import BRACKETS, DESCRIPTIVE, LONGEST_NAME, key_of, labelled
from rules.megaverse.imports.statblock import items, layout
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line
from rules.remembering import remembered

ANOTHER = re.compile(
    r"(?:(?:his|her|its|their|the|sa|son|ses|typical|usual|known|notable|animal|robot|trained|personal|favou?red) )*"
    r"(?:(?:mount|steed|(?:war ?)?horse|familiar|pet|companion|sidekick|rider|handler|minion|follower|bodyguard"
    r"|drone|escort|servant|apprentice|monture|serviteur|familier|compagnon)s?|henchm[ae]n|related models"
    r"|carried craft|transport(?:ation)?|vehicles?|véhicules?|summoning"
    r"|typical (?:crew|pilot)|wish ?list|(?:available |common |possible )?(?:upgrades|options)"
    r"|optional (?:upgrade|extra|equipment|weapon|feature|system)s?(?: systems)?"
    r"|(?:.{1,40} )?(?:variante?s?|subspecies)|lair|traps?|(?:loot|treasure)(?: (?:/|&|and) \w+)?"
    r"|(?:also )?playing|other characters|eggs|revision history|change ?log|q|(?:area|room) [0-9]{1,2}[.:] .{3,40})",
    re.IGNORECASE,
)
ITS_NAME = re.compile(rf"{BRACKETS.pattern}|, [A-Z]\w+$")
NOT_HAD = re.compile(
    r"not (?:installed|fitted|included|standard)|sold separately|for (?:sale|reference)", re.IGNORECASE
)
A_BULLET = re.compile(r"\s*[-*•·▪●] ")
OF_A_BODY = re.compile(r"\b(?:[ms]\.?d\.?c|h\.?p|hit points|mph|level|attacks)\b", re.IGNORECASE)


def passages(lines: list[Line], labels: Labels) -> list[list[Line]]:
    """Those that hold a figure. A heading above all of the block's own figures is its title."""
    found, place, has_figures = [], 0, False
    while place < len(lines):
        text = lines[place].text
        label, value = labelled(text)
        end = place + 1
        if names_another(label or text) and (has_figures or value != text) and place:
            end = _end(lines, place) if not (label and value) else _end_of_line(lines, place)
            found += [lines[place:end]] * any(_has_a_figure(line.text) for line in lines[place:end])
        has_figures = has_figures or (measures.has_a_digit(text) and _is_a_figure(text, labels))
        place = end
    return found


def _is_a_figure(text: str, labels: Labels) -> bool:
    return labels.begins(layout.heading(text)[1]) or bool(locations.MAIN_BODY.match(text))


@remembered
def names_another(head: str) -> bool:
    is_short = 0 < len(head) < LONGEST_NAME and not _has_a_figure(head)
    return is_short and bool(
        ANOTHER.fullmatch(ITS_NAME.sub("", head).rstrip(":")) or (NOT_HAD.search(head) and not head.endswith("."))
    )


def _has_a_figure(text: str) -> bool:
    return measures.has_a_digit(text) and bool(OF_A_BODY.search(text) or items.DAMAGE.search(text))


def _end_of_line(lines: list[Line], start: int) -> int:
    """With a list that hangs from it. A label in the middle of a line has only its own clause."""
    first = lines[start]
    if lines[start - 1].number == first.number:
        return start + 1
    has_a_list = not A_BULLET.match(first.raw)
    for place in range(start + 1, len(lines)):
        if lines[place].number != lines[place - 1].number and not (has_a_list and A_BULLET.match(lines[place].raw)):
            return place
    return len(lines)


def _end(lines: list[Line], start: int) -> int:
    """Of what stands under a heading: at a gap, or at a heading of the block's own."""
    for place in range(start + 1, len(lines)):
        text = lines[place].text
        is_a_gap = not text and place > start + 1
        is_new = lines[place - 1].number != lines[place].number and (
            (layout.heading(text)[0] and not layout.heading(text)[1]) or key_of(text) in DESCRIPTIVE
        )
        if is_a_gap or is_new:
            return place
    return len(lines)
