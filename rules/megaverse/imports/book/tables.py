"""Writes each row of a table as the line that a stat block would have for it."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from rules.megaverse import words
from rules.megaverse.imports.book import grammar, measures, nouns, spaced
from rules.megaverse.imports.book.terms import A_UNIT, COLUMNS, DESCRIPTIVE, FACTS, OF_ITS_NAME, is_a_name, key_of
from rules.megaverse.imports.statblock import layout, values
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line

SPACED_PAIR = re.compile(r"([A-Z][a-z]+(?: [A-Z][a-z]+)?|crew|seats) (?=[0-9]|(?:One|Two|Three|Four)\b)")
ITS_LEVEL = (
    rf"(?:[a-zà-ÿ' ]{{3,30}}, ){{0,2}}(?:{values.COUNT}[ -](?:level|niveau)|(?:level|lvl|niveau) [0-9]+)"
    r"(?:,? (?!.*p\.?p\.?e)[^()0-9:.]{3,80})?"
)
WITH_ITS_LEVEL = re.compile(
    rf"([^():]{{2,50}}?)(?: \(({ITS_LEVEL})\)\.?|(?:, (?!level|lvl|niveau)| - )({ITS_LEVEL}))", re.IGNORECASE
)
ITS_UNIT = re.compile(r"\((k?m|ft|feet|yards|miles)\)", re.IGNORECASE)
A_DETAIL = re.compile(rf"range:? [0-9]|[0-9]+ (?:{nouns.ROUNDS})$", re.IGNORECASE)
A_MEASURE = re.compile(r"[0-9][0-9,]{0,5}|[0-9][0-9,.]* ?(?:k?m|ft|feet|').*")
"""In a column that is not known, it may be a range or a payload."""
YES = re.compile("y|yes|x|true|oui", re.IGNORECASE)
ONLY_MEGA = re.compile(r"m\.?d\.?c?\.?|mega(?:[ -]damage)?", re.IGNORECASE)
OF_SKILLS = re.compile(r"^[\w./ ]{1,20} skills$|^(?:related|secondary)\b", re.IGNORECASE)
OF_A_PERSON = ("species", "alignment", "iq")
HEADED = {"skill": words.SKILL_KINDS.keys(), "power": words.POOLS.keys()}
"""Right under one of these headings, such a table needs no other."""
LISTS = (("weapons", ""), ("armour", ""))
Row = dict[str, str]


def cells(line: Line) -> list[str]:
    if "|" in line.text:
        return [cell.strip() for cell in line.text.split("|")]
    if line.raw == line.text:
        return [line.text]
    apart = re.split(r"\s{2,}", line.raw.strip())
    return apart if " ".join(apart).casefold() == line.text.casefold() else [line.text]


def _skill(row: Row, _heads: Row) -> str:
    chance = row.get("chance") or row.get("base", "")
    return chance + "%" * chance[-1:].isdigit()


def _weapon(row: Row, heads: Row) -> str:
    is_mega = YES.fullmatch(row.get("mega", "")) or any(map(ONLY_MEGA.fullmatch, row.values()))
    unit = " M.D." * bool(is_mega or re.match(r"m|.*\(m", heads["damage"], re.IGNORECASE))
    if (measure := ITS_UNIT.search(heads.get("range", ""))) and row.get("range", "")[-1:].isdigit():
        row = row | {"range": f"{row['range']} {measure[1]}"}
    facts = (f"{key} {row[key]}" for key in ("range", "payload") if re.search(r"[0-9]", row.get(key, "")))
    remarks = (cell for key, cell in row.items() if key not in ("damage", "range", "payload") and A_DETAIL.match(cell))
    is_short_of_one = not {"range", "payload"} <= heads.keys()
    unknown = (cell for key, cell in row.items() if key == cell and is_short_of_one and A_MEASURE.fullmatch(cell))
    price = [f"cost {row['cost']}"] if "cost" in row else []
    return ", ".join([row.get("damage", "") + unit, *facts, *remarks, *unknown, *price])


def _points(row: Row, heads: Row) -> str:
    rating = f"A.R. {row['rating']}, " if "rating" in row else ""
    points = row.get("points", "")
    return rating + (
        f"{points} {_unit(heads['points']) or heads['points']}".strip() if points[-1:].isdigit() else points
    )


def _unit(heading: str) -> str:
    return f"{unit[0]} " if (unit := A_UNIT.search(heading)) else ""


def _cost(row: Row, heads: Row) -> str:
    key = next(key for key in ("ppe", "isp", "cost") if key in heads)
    return f"({row.get(key, '')}{'' if key == 'cost' else ' ' + key})"


KINDS: dict[str, tuple[set[str], str, Callable[[Row, Row], str]]] = {
    "skill": ({"chance", "base"}, "Skills:", _skill),
    "weapon": ({"damage"}, "Weapons:", _weapon),
    "armour": ({"points"}, "Armour:", _points),
    "location": ({"points"}, "{points}by location:", lambda row, _heads: row.get("points", "")),
    "power": ({"ppe", "isp", "cost"}, "Spells:", _cost),
}
"""For each kind of table: the columns of which it needs one, its heading, and how a row is written."""


def _columns(headings: list[str]) -> list[str]:
    """Beside that of the damage, a column headed "M.D." says whether it is."""
    keys = ["chance" if cell == "%" else COLUMNS.get(key_of(cell), "") for cell in headings]
    keys = [key or "skill" * bool(OF_SKILLS.search(cell)) for key, cell in zip(keys, headings, strict=True)]
    keys[:1] = ["name"] if headings[:1] == ["Type"] else keys[:1]
    is_said_twice = keys.count("damage") > 1 and keys.count(keys[0]) == 1
    return ["mega" if is_said_twice and key_of(cell) == "md" else key for key, cell in zip(keys, headings, strict=True)]


def _kind(heads: Row, first: str) -> str:
    """Under "Name", the other columns tell."""
    fitting = (kind for kind, (needed, _, _) in KINDS.items() if first in (kind, "name") and needed & heads.keys())
    is_of_weapons = not first and "damage" in heads and heads.keys() & {"range", "payload"}
    return next(fitting, "weapon" if is_of_weapons else "")


def _rows(told: list[str], keys: list[str], heads: Row, kind: str) -> list[str]:
    """Two tables may stand side by side."""
    if kind == "weapon" and len(told) < len(keys) and (dice := re.search(r" (?=[0-9]+D[0-9])", told[0].upper())):
        told = [told[0][: dice.start()], told[0][dice.end() :], *told[1:]]  # A long name has filled its column.
    width, written = [*keys[1:], keys[0]].index(keys[0]) + 1 if keys[0] else len(keys), []
    for start in range(0, min(len(told), len(keys)), width):
        name, *figures = told[start : start + width]
        row = {key or cell: cell for key, cell in zip(keys[1:], figures, strict=False) if not values.blank(cell)}
        name += f" ({row['quantity']})" if name and kind == "location" and row.get("quantity", "1") != "1" else ""
        written += [f"{name}{' ' if kind in ('power', 'skill') else ': '}{KINDS[kind][2](row, heads)}"] if name else []
    return written


def _with_whole_rows(lines: list[Line]) -> Iterator[Line]:
    """In a table that has lost its lines, a long name wraps, and has its figures beside its end."""
    keys, start = list[str](), ""
    for line, below in pairwise([*lines, Line(0, "", "")]):
        is_a_start = keys and line.text and "|" not in line.text and not spaced.cells(line.text, keys)
        if is_a_start and spaced.cells(below.text, keys) and not start:
            start = f"{line.text} "
            continue
        if headings := spaced.headings(line.text):
            keys = _columns(headings)
        elif keys and not spaced.cells(line.text, keys):
            keys = []
        yield line.saying(start + line.text) if start else line
        start = ""


def unfold(lines: list[Line], labels: Labels) -> list[Line]:
    """The columns that a sheet has no place for are left unmarked in the preview."""
    done: list[Line] = []
    keys: list[str] = []
    kind, heads = "", {}
    for line in _with_whole_rows(lines):
        told = cells(line) if line.quoted is None else []
        if len(told) == 1:
            told = spaced.headings(line.text) or (spaced.cells(line.text, keys) if kind else []) or told
        is_a_band = kind and "\t\t" in line.raw and line.text.isupper() and "|" not in line.text
        if is_a_band or ((kind or "|" in line.raw) and line.raw.strip() and not re.search(r"\w", line.text)):
            continue
        columns = _columns(told) if len(told) > 1 else []
        if (
            len(told) > 1
            and not any(cell[:1].isdigit() or labels.key(cell) in OF_A_PERSON for cell in told)
            and (found := _kind(dict(zip(columns, told, strict=True)), columns[0]))
        ):
            kind, keys, heads = found, columns, dict(zip(columns, told, strict=True))
            above = next((each.text for each in done[:-3:-1] if each.text), "")
            if layout.heading(above)[0] not in HEADED.get(kind, ()):
                done.append(line.saying(KINDS[kind][1].format(points=_unit(heads.get("points", "")))))
        elif kind and len(told) > 1 and not _is_labelled(told[0], labels):
            done += [line._replace(text=text, raw=f"- {text}") for text in _rows(told, keys, heads, kind)]
        elif _is_a_title(line, told, labels):
            kind = ""
            done += [line._replace(text=text, raw=f"- {text}") for text in told]
        elif titled := _name_and_level(line.text, labels):
            kind = ""
            done += [line._replace(text=text, raw=f"{mark} {text}") for mark, text in zip("#-", titled, strict=True)]
        else:
            kind = ""
            done.append(_pair(line, told, labels))
    return done


def _name_and_level(text: str, labels: Labels) -> tuple[str, ...]:
    """A level with no other word beside it may be a spell's."""
    found = grammar.mentions(text, "level lvl niveau") and WITH_ITS_LEVEL.fullmatch(text)
    if not found or (rest := found[2] or found[3]).count(" ") < 2:
        return ()
    return (found[1], rest) if is_a_name(found[1], labels) else ()


def _is_a_title(line: Line, told: list[str], labels: Labels) -> bool:
    """A name, with such things as its class and its level beside it."""
    has_a_level = any(field.key == "level" and field.value for cell in told[1:] for field in labels.split(cell))
    return "|" in line.text and has_a_level and is_a_name(told[0], labels)


def _is_labelled(cell: str, labels: Labels) -> bool:
    return ":" in cell and bool(labels.key(cell.partition(":")[0]) or layout.heading(cell)[0])


def _pair(line: Line, told: list[str], labels: Labels) -> Line:
    """A label in one cell, and its value in the next. A PDF leaves only a space between them."""
    if (pair := SPACED_PAIR.match(line.text)) and not grammar.is_a_sentence(line.text.partition(",")[0]):
        is_a_speed = labels.key(pair[1]) == "spd" and measures.SPEED.match(line.text, pair.end())
        if DESCRIPTIVE.get(key_of(pair[1])) in ("crew", "passengers", "running", "flying") or is_a_speed:
            return line.saying(f"{pair[1]}: {line.text[pair.end() :]}")
    names, figures = told[::2], told[1::2]
    is_a_row = "|" in line.text and len(names) == len(figures) > 1 and not any(map(labels.key, figures))
    if is_a_row and all(labels.key(name) or key_of(name) in DESCRIPTIVE for name in names):
        return line._replace(
            text="; ".join(f"{name.rstrip(':')}: {figure}" for name, figure in zip(names, figures, strict=True))
        )
    if len(told) > 2 and "|" in line.text and layout.heading(told[0]) == ("plain", "") and "+" in told[1]:
        return line.saying(f"{told[0].rstrip(':')}: {', '.join(told[1:])}")
    if len(told) == 3 and "|" in line.text and key_of(told[0]) in DESCRIPTIVE and told[1][:1].isdigit():
        told = told if labels.begins(told[2]) else [told[0], f"{told[1]} ({told[2]})"]
    if len(told) == 3 and "|" in line.text and layout.heading(told[0]) in LISTS and not measures.has_dice(told[1]):
        return line.saying(f"{told[0].rstrip(':')}: {told[1]} {told[2]}")
    is_a_pair = (
        ("|" in line.text or labels.key(told[0] if told else "") == "name")
        and len(told) == 2
        and (not labels.key(told[1]) or FACTS.get(key_of(told[0])) == "save")
        and ":" not in told[0].rstrip(":")
    )
    if is_a_pair and (
        labels.key(told[0])
        or layout.heading(told[0])[0]
        or any(key_of(told[0]) in known for known in (DESCRIPTIVE, FACTS, OF_ITS_NAME))
    ):
        return line.saying(f"{told[0].rstrip(':')}: {told[1]}")
    return line
