"""Cuts a chapter of spells or of weapons into its entries."""

import re
from itertools import pairwise, takewhile

from rules.megaverse.imports.book import grammar, measures, nouns, powers, reader
from rules.megaverse.imports.book.entries import Entry, Finder, fact_of
from rules.megaverse.imports.book.prose import names
from rules.megaverse.imports.book.prose import powers as told
from rules.megaverse.imports.book.terms import BRACKETS, COSTS, FACTS, is_a_name, is_like_a_fact, key_of, labelled
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line

A_CHAPTER = re.compile(r"\b(?:level|spells|invocations|powers|psionics|magic|weapons|rifles|pistols)\b", re.IGNORECASE)
WIDEST_GAP = 3
A_BRIEF_VALUE = re.compile(r": [^\W\d]+(?: [^\W\d]+)?")
NAME_OF_A_THING = re.compile(r"(?![0-9]+ )[^\[\]{}<>#=@_»]+")


def _unranked(lines: list[Line]) -> list[Line]:
    """A spell's level stands between its name and its facts."""
    kept = [
        line
        for above, line in pairwise([Line(0, "", ""), *lines])
        if not (
            told.RANK.fullmatch(BRACKETS.sub("", line.text))
            or (
                line.text in ("Healing", "Spell", "Ritual", "Psionic Power")
                and grammar.is_titled(above.text)
                and above.text
            )
        )
    ]
    for place, line in enumerate(kept):
        if (rank := told.RANK.match(line.text)) and fact_of(rest := line.text[rank.end() :].lstrip())[0]:
            kept[place] = line.saying(rest)
    return kept


def _with_whole_names(lines: list[Line], labels: Labels) -> list[Line]:
    """A long name wraps, and leaves its maker and its model's number on the first line of a paragraph."""
    done: list[Line] = []
    for line in lines:
        above = done[-1].text if done[1:] and (not done[-2].text or fact_of(done[-2].text)[0]) else ""
        is_a_start = measures.has_a_digit(above) and is_a_name(above, labels) and not A_CHAPTER.search(above)
        if is_a_start and is_a_name(line.text, labels) and line.text.count(" ") < 2 and nouns.WEAPON.search(line.text):
            done[-1] = done[-1].saying(f"{above} {line.text}")
        else:
            done.append(line)
    return done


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


def pieces_of(table: str, lines: list[Line], labels: Labels) -> list[Line | Entry]:
    """Its entries, and the lines between them."""
    lines = _unranked(_with_whole_names(lines, labels) if table == "weapons" else lines)
    return [*lines] if table == "armour" else _pieces(table, _unranked(reader.prepared(lines, labels)), labels)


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


def is_a_guess(entry: Entry, above: Line, labels: Labels) -> bool:
    """Whether its name is a label, has odd marks, is from a sentence, or stands right under another name or a label.

    A page may end between the two, and the next begin with its book's title.
    """
    head = entry.lines[0]
    is_right_under = above.number + 1 == head.number
    is_overleaf = head.number - above.number > WIDEST_GAP and not (entry.lines[1:] and entry.lines[1].text)
    if (is_right_under or is_overleaf) and above.text and is_a_name(above.text, labels):
        return not (A_CHAPTER.search(above.text) or names.is_the_pages(above.text))
    if is_right_under and FACTS.get(key_of(above.text)) == "aside":
        return True
    before, _name, after = head.text.partition(entry.name)
    is_a_label = A_BRIEF_VALUE.fullmatch(after) or (re.match(": [A-Z]", after) and (after.istitle() or after.isupper()))
    label, value = labelled(head.text)
    is_above_a_gap = value and any(not line.text for line in entry.lines[1:2])
    is_far = label and entry.told and (entry.told[0].number > head.number + 2 or is_above_a_gap)
    is_a_remark = head.text.endswith(".") and head.text.rstrip(".") == entry.name and not grammar.is_titled(entry.name)
    between = takewhile(lambda line: line not in entry.told, entry.lines[1:] if entry.told else ())
    has_a_rival = any(nouns.WEAPON.search(line.text) and grammar.is_titled(line.text) for line in between)
    return (
        bool(is_a_label or is_far or is_a_remark or has_a_rival)
        or _is_of_a_box(entry)
        or _is_odd(entry.name, before, after)
    )


def lines_above(pieces: list[Line | Entry]) -> list[Line]:
    """For each piece, the last line before it that is not blank."""
    above = [Line(0, "", "")]
    for piece in pieces[:-1]:
        own = piece.lines if isinstance(piece, Entry) else [piece]
        above.append(next((line for line in reversed(own) if line.text), above[-1]))
    return above


def may_be_one(above: Entry, below: Entry) -> bool:
    """Neighbours of one kind have a fact in common. With none, a line among the facts may have passed for a name."""
    upper, lower = (each.facts.keys() - {"aside", "bonus"} for each in (above, below))
    return bool(upper and lower) and upper.isdisjoint(lower) and not (upper & COSTS and lower & COSTS)


def _is_of_a_box(entry: Entry) -> bool:
    """Whether it may be a fact that is not known, with its value beside it or below it."""
    below = entry.lines[1].text if entry.lines[1:] else ""
    is_above_its_value = measures.has_a_digit(below) and not (fact_of(below)[0] or below.endswith("."))
    has_a_measure = measures.LENGTH.search(entry.name) and not nouns.WEAPON.search(entry.name)
    ends_in_a_label = (
        entry.lines[0].text.startswith(f"{entry.name}:") and key_of(entry.name.rpartition(" ")[2]) in FACTS
    )
    return bool(
        has_a_measure
        or ends_in_a_label
        or is_like_a_fact(entry.name)
        or (is_above_its_value and " " not in entry.lines[0].text)
    )


def _is_odd(name: str, before: str, after: str) -> bool:
    """By its marks, or by the words around it."""
    is_in_a_sentence = grammar.has_a_verb(before) or (" " not in name and re.match(",? [a-z]", after))
    return bool(is_in_a_sentence or re.search(r"[^\W\d] $", before) or not NAME_OF_A_THING.fullmatch(name))
