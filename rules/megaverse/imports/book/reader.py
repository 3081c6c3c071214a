"""From a paste to what it says of each character in it."""

import re
from itertools import pairwise

from rules import markup
from rules.errors import Refusal
from rules.megaverse.imports.book import (
    blocks,
    chatter,
    clauses,
    cleaning,
    french,
    grammar,
    grids,
    machines,
    margins,
    mending,
    strangers,
    tables,
    weapons,
    wikis,
)
from rules.megaverse.imports.book.audit import conditions, losses, misprints, oddities, places, signs, units
from rules.megaverse.imports.book.audit.characters import Audit
from rules.megaverse.imports.book.entries import Entry, Finder
from rules.megaverse.imports.book.owners import Owners
from rules.megaverse.imports.book.prose import persons
from rules.megaverse.imports.book.terms import labelled
from rules.megaverse.imports.statblock import layout
from rules.megaverse.imports.statblock.draft import Draft
from rules.megaverse.imports.statblock.labels import Labels, labels_for
from rules.megaverse.imports.statblock.reader import StatBlockReader
from rules.megaverse.imports.statblock.writer import USUAL
from rules.megaverse.imports.stated import Stated
from rules.megaverse.models.library import Library
from rules.megaverse.models.sheet import Sheet
from rules.particulars import Particulars
from rules.pasted import MOST_SHEETS, Line, Remarks, line_of, too_many_sheets
from rules.remembering import one_reading

BOTH_KINDS = {
    "poison": ("lethal_poison", "l[eé]th?al|mortel"),
    "magic": ("ritual", r"ritu[ae]l|(?:vs\.?|versus) spell|^spell.*\+"),
}
"""For a save, the other of its kind, and the words that tell the two apart."""


def labels_of(library: Library) -> Labels:
    return labels_for(tuple((save.id, save.name) for save in library.saves))


def _copied(lines: list[Line]) -> list[Line]:
    known = {(line.number, line.raw): line for line in lines}
    return [known.get(line) or line_of(*line) for line in markup.copied([(line.number, line.raw) for line in lines])]


def mended(lines: list[Line], labels: Labels) -> list[Line]:
    shown = grids.one_column(chatter.own(wikis.shown(_copied(margins.plain(lines)))))
    in_french = french.lines_in(shown)
    in_order = grids.in_order(french.with_terms(shown, in_french), labels)
    unfolded = tables.unfold(cleaning.clean(in_order, labels), labels)
    whole = french.with_whole_numbers(unfolded, in_french)
    return french.across_breaks(mending.mend(whole, labels), in_french, set(whole))


def prepared(lines: list[Line], labels: Labels) -> list[Line]:
    """With one clause to a line."""
    arranged = layout.arrange([clauses.parted(line, labels) for line in lines], labels)
    return [clause for line in arranged for clause in (clauses.cut(line) if line.text else [line])]


@one_reading()
def read(text: str, library: Library) -> list[Stated]:
    """A text that Roundkeeper wrote says all that there is to say, so nothing in it is mended or implied."""
    whole, labels = Remarks(), labels_of(library)
    pasted = whole.lines(text)
    is_ours = any(labels.key(labelled(line.text)[0]) == "kind" for line in pasted[:5])
    found, refusal = [], None
    cut = blocks.cut(pasted if is_ours else mended(pasted, labels), labels, is_ours=is_ours)
    if len(cut) > MOST_SHEETS:
        raise too_many_sheets()
    cut = cut if is_ours else [each for block in cut for each in persons.cut(block, labels)]
    for lines, lost in zip(cut, losses.by_block(pasted, cut), strict=True):
        try:
            found.append(_block(lines, lost, library, labels, is_ours=is_ours))
        except Refusal as error:
            refusal = error
            whole.left_out(lines)
    if refusal and not found:
        raise refusal
    if not is_ours:
        oddities.warn_of_halves(found)
    found[-1].warnings += whole.warnings
    return found


def _block(lines: list[Line], lost: list[Line], library: Library, labels: Labels, *, is_ours: bool) -> Stated:
    own, particulars = StatBlockReader(library), Particulars(library, Sheet, USUAL)
    usual, more = particulars.part(lines)
    if is_ours:
        for line in layout.arrange(usual, labels):
            own.take(line)
        own.close()
    else:
        parted = prepared(usual, labels)
        others = strangers.passages(parted, labels)
        set_aside = {line for passage in others for line in passage}
        parted = [line for line in parted if line not in set_aside]
        owners = Owners(own, usual)
        for piece, following in pairwise([*Finder(parted, labels).pieces(), Entry()]):
            owners.take(piece, following.text if isinstance(following, Line) else "")
        owners.close()
        for passage in others:
            own.remarks.notes += [line.text for line in passage if line.text]
            own.remarks.somebody_elses(passage[0].number, " ".join(line.text for line in passage if line.text))
        scores, attacks = dict(own.stated.figures), own.stated.totals.get("actions")
        _imply(own.stated, library)
        _widen_the_saves(own.draft)
        scores |= {"actions": attacks} if attacks and own.stated.kind == "object" else {}
        own.stated.with_bonus = weapons.with_bonus(own.stated.sheet["weapons"], parted)
        theirs = owners.leftovers.theirs
        signs.warn(own.draft, [line for line in owners.leftovers.lines if line not in theirs])
        short_title = {line for line in parted if line.text == own.title and line.text.count(" ") < 3}  # "Guard 3".
        unaudited = owners.of_powers | theirs | short_title
        Audit(own.draft, [line for line in parted if line not in unaudited], scores).warn()
        places.warn(own.draft, parted)
        for line in lost:
            own.remarks.notes.append(line.text)
            own.remarks.may_hold_a_figure(line.number, line.text)
        _doubt_the_figures(own, usual, parted)
    particulars.read(more, own.stated.sheet, own.remarks)
    stated = own.finish()
    stated.taken = own.remarks.taken
    return stated


def _doubt_the_figures(own: StatBlockReader, lines: list[Line], clauses_read: list[Line]) -> None:
    """Those that are misprinted, conditional, in another unit, or unlikely."""
    stated = own.stated
    harmful = [*stated.sheet["weapons"], *stated.sheet.get("powers", [])]
    names = [stated.name, own.title, stated.sheet.get("model", ""), *(each["name"] for each in harmful)]
    for doubt in (*misprints.doubts(clauses_read, names), *units.doubts(lines, harmful), *oddities.doubts(stated)):
        own.remarks.warn(doubt)
    conditions.warn(own.draft, clauses_read)


def _widen_the_saves(draft: Draft) -> None:
    """A bonus against poison or magic is against both kinds of it, unless its words or another bonus say otherwise."""
    for usual, (other, narrowing) in BOTH_KINDS.items():
        for bonuses in (each for each in (draft.stated.totals, draft.stated.extras) if usual in each):
            told = "\n".join(text for _line, text in draft.remarks.taken).lower()
            if other in draft.labels.saves and not re.search(narrowing, told, re.MULTILINE):
                bonuses[other] = bonuses[usual]


def _imply(stated: Stated, library: Library) -> None:
    sheet = stated.sheet
    for item in (*sheet.get("weapons", []), *sheet.get("armour", [])):
        if grammar.is_a_sentence(name := item["name"]) and not any(map(str.isdigit, name)):
            item["name"] = grammar.titled(grammar.name_in(name)) or name
    sheet["weapons"] = [weapons.furnish(weapon, library) for weapon in sheet.get("weapons", [])]
    for suit in sheet.get("armour", []):
        suit["partial"] = bool(suit.get("partial") or (suit.get("mega") and suit.get("rating")))
    if machines.is_a_thing(stated):
        machines.make_a_thing(stated, library)
    elif stated.kind != "object":
        stated.notes += [str(sheet.pop(key)) for key in Sheet.object_only if key in sheet]
