"""Finds the entries of weapons and powers: a name, then facts such as Range and Damage, each under its label."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise, takewhile
from string import digits

from rules.megaverse.imports.book import grammar, nouns
from rules.megaverse.imports.book.terms import (
    BRACKETS,
    DESCRIPTIVE,
    FACTS,
    MODEL_NUMBER,
    OF_ITS_NAME,
    has_an_unknown_label,
    is_a_name,
    key_of,
    labelled,
)
from rules.megaverse.imports.statblock import items, layout
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line
from rules.remembering import remembered

TELLING = {"range", "payload", "rate", "purpose", "duration"}
"""A character has none of these, so they show that a run of facts is a thing's."""
FARTHEST_NAME, LONGEST_RUN, LONGEST_FACT = 12, 40, 1000
NUMBERED = re.compile(r"[\s*#]*(?:(?:\d{1,2}|[lI])[.)]|\d -)\s")
END_OF_A_NAME = re.compile(
    r"(?: - |(?:(?<=[a-z]{2})|(?<=[)»\"]))(?<!\bcal)(?<!\bmod)\.(?: (?![0-9]+ [A-Z][a-z])|$))(?![^()]*\))"
)
ITS_DICE = re.compile(r"\w+: [0-9]+D[0-9]")
NAME_AND_DICE = re.compile(r"(?:[^\W\d][\w'-]* ){1,4}- [0-9]+D[0-9]")
WITH_A_REMARK = re.compile(r"((?:[A-Z][\w'-]* ){0,3}[A-Z][\w'-]*), [a-z].*")
ANOTHER_SETTING = re.compile(
    r"shot|one round|single round|burst|blast|pulse|setting|volley|missile|barrel|beam", re.IGNORECASE
)
BARE_FACT = re.compile(
    r"(range|duration|damage|saving throw|payload|(?-i:Purpose|ROF|Rate of Fire)"
    r"|cost|p\.?p\.?e\.?|i\.?s\.?p\.?)(?: -| =)? (\S.*)",
    re.IGNORECASE,
)
TOLD_FACT = re.compile(
    r"(?i:does |inflicts |inflige(?:nt)? |(?!\S+ [a-z]{4})|(?=.{0,30}(?:damage|[ms]\.?d\b"
    r"|[ms]\.?d\.?c)))(?P<damage>[0-9]+D[0-9].*)"
    r"|(?i:effective|reaches) (?:(?:out |up )?to )?(?P<range>[0-9].*)"
    r"|(?:(?:[A-Za-z-]+ ){0,4}(?:[Hh]olds|good for|fuel for) |(?=[0-9]+ \w+$))"
    r"(?P<payload>[0-9]+(?: (?:shots|shells|bursts|rounds|blasts|missiles|rockets).*|$))"
)


@dataclass
class Entry:
    name: str = ""
    facts: dict[str, str] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)
    """All of it, from its name on."""
    told: list[Line] = field(default_factory=list)
    """Those of its facts."""

    @property
    def is_a_power(self) -> bool:
        return not self.facts.keys().isdisjoint({"duration", "save"}) and "payload" not in self.facts


@remembered
def fact_of(text: str) -> tuple[str, str]:
    label, value = labelled(text)
    if not label and (bare := BARE_FACT.fullmatch(text)):
        label, value = bare[1], bare[2]
    elif not label and (told := TOLD_FACT.fullmatch(text)):
        label, value = str(told.lastgroup), told[str(told.lastgroup)]
    fact = FACTS.get(key_of(label), "")
    lacks_its_unit = (
        fact == "damage"
        and value
        and re.match(r"(?:.*\()?m[eé.d]", label, re.IGNORECASE)
        and not items.MEGA.search(value)
    )
    return fact, (f"{value} M.D." if lacks_its_unit else value)[:LONGEST_FACT]


def _run_in(text: str) -> str:
    """What stands before a dash or a stop, where a name that runs into its text would."""
    return END_OF_A_NAME.split(text, maxsplit=1)[0]


def _opens_with_a_name(text: str, *, is_below_a_gap: bool = False) -> bool:
    """Before a stop, it must be a weapon's, or begin a paragraph."""
    name = _run_in(text)
    rest = text[len(name) : -1]
    is_set_off = rest.startswith(" - ") or is_below_a_gap or nouns.WEAPON.search(name) or MODEL_NUMBER.match(name)
    is_a_name = re.search("[ -]", name) and grammar.is_titled(name) and not grammar.has_a_verb(name)
    return bool(rest and is_set_off and is_a_name)


def _says_where_it_is_kept(label: str, value: str) -> bool:
    """As in "Holstered: T-6 Laser Pistol", where the label names no weapon and all that follows it does."""
    is_a_weapon = nouns.WEAPON.fullmatch(value.rpartition(" ")[2]) and grammar.is_titled(value)
    return bool(label and is_a_weapon and not nouns.WEAPON.search(label) and not items.DAMAGE.search(value))


class Finder:
    """In a list of nothing but entries, they are `alone`, and whatever stands between two is the first one's text."""

    def __init__(self, lines: list[Line], labels: Labels, *, alone: bool = False) -> None:
        self.lines, self.labels, self.alone = lines, labels, alone
        self.facts = [fact_of(line.text) for line in lines]
        self.is_uncased = grammar.is_uncased(line.text for line in lines)
        heads = Counter(labelled(line.text)[0] for line, (fact, _) in zip(lines, self.facts, strict=True) if not fact)
        self.repeated = {head for head, count in heads.items() if alone and head and count > 1}
        """What stands in several entries, such as "Spoiler", names none of them."""
        self.below_a_gap = {line for above, line in pairwise(lines) if alone and not above.text}

    def pieces(self) -> list[Line | Entry]:
        found: list[Line | Entry] = []
        done = place = 0
        while place < len(self.lines):
            entry, end = self._run(place) if self.facts[place][0] else (None, place + 1)
            head = self._head(entry, max(done, place - FARTHEST_NAME), place) if entry else None
            if entry is None or head is None:
                place += 1
                continue
            self._between(found, self.lines[done:head])
            entry.lines = self.lines[head:end]
            if layout.heading(self.lines[head].text)[0]:
                found.append(self.lines[head].saying(self.lines[head].text.partition(":")[0] + ":"))
            found.append(entry)
            done = place = end
        self._between(found, self.lines[done:])
        return found

    def _between(self, found: list[Line | Entry], lines: list[Line]) -> None:
        """Prose that follows an entry is about it."""
        last = found[-1] if found else None
        for place, line in enumerate(lines):
            if not (isinstance(last, Entry) and (self.alone or self._is_prose(line))):
                found += lines[place:]
                return
            last.lines.append(line)

    def _is_prose(self, line: Line) -> bool:
        text = line.text
        if len(text.split()) <= 5 or not text.endswith(".") or labelled(text)[0] or self._runs_in(line):
            return False
        return not (
            self.labels.split(text)[0].key or text[0] in "+-" or NUMBERED.match(line.raw) or NAME_AND_DICE.match(text)
        )

    def _runs_in(self, line: Line) -> bool:
        return _opens_with_a_name(line.text, is_below_a_gap=line in self.below_a_gap)

    def _may_come_between(self, line: Line) -> bool:
        return not line.text.strip(digits) or self._is_prose(line) or self._is_stray(line) or self._is_unknown(line)

    def _is_in_a_box(self, entry: Entry, place: int) -> bool:
        """A label that is not known is a fact too, between one of an entry's and another that it lacks."""
        line, below = self.lines[place], next(iter(self.facts[place + 1 : place + 2]), ("", ""))[0]
        if not (self.facts[place - 1][0] and labelled(line.text)[0]) or self._is_named(line) or self._is_numbered(line):
            return False
        if entry.facts.keys() == {"aside"}:
            return self.alone
        is_lacking = below not in ("", "aside", "bonus", *entry.facts)
        return (
            is_lacking
            and (self.alone or "damage" not in entry.facts)
            and not nouns.WEAPON.search(labelled(line.text)[0])
        )

    def _is_unknown(self, line: Line) -> bool:
        """A figure under a label that is not known. Among an entry's facts, it is one of them."""
        is_a_title = line in self.below_a_gap and line.text.partition(":")[0].istitle()
        return has_an_unknown_label(line.text, self.labels) and not (is_a_title or self._is_numbered(line))

    def _is_stray(self, line: Line) -> bool:
        """The end of a fact that its line had no room for. It could name nothing, and holds no dice."""
        is_an_end = line.text[0] == "(" or (
            (line.text[0].islower() or " " not in line.text) and line.text.endswith(".")
        )
        return is_an_end and not (items.DAMAGE.search(line.text) or self.labels.begins(line.text))

    def _run(self, start: int) -> tuple[Entry, int]:
        """It ends before a fact that it has already, or that would be the character's."""
        entry, end, last = Entry(), start, ""
        for place in range(start, min(start + LONGEST_RUN, len(self.lines))):
            line, (fact, value) = self.lines[place], self.facts[place]
            if fact and (fact == "aside" or fact not in entry.facts) and self._is_its(entry, fact, value, place > end):
                entry.facts[fact], last = value, fact
            elif last == "damage" and place == end and self._is_more_damage(entry, place):
                entry.facts["damage"] = re.sub(r"(?<=[a-z)])\.$", "", entry.facts["damage"]) + f"; {line.text}"
            elif (last == "damage" and not fact and self._is_an_idle_round(line)) or (
                not fact and place < end + 3 and (self._may_come_between(line) or self._is_in_a_box(entry, place))
            ):
                continue
            else:
                break
            entry.told.append(line)
            end = place + 1
        return entry, end

    def _is_its(self, entry: Entry, fact: str, value: str, is_apart: bool) -> bool:
        if self.alone:
            return True
        if fact in ("ppe", "isp"):
            is_paid = entry.facts.keys() & {"ppe", "isp"}
            return not (is_paid or items.DAMAGE.match(value)) and (entry.is_a_power or "damage" not in entry.facts)
        if fact == "bonus":
            return bool(value) and not is_apart and not re.search(r"dodge|save|roll|init", value, re.IGNORECASE)
        is_past_its_end = is_apart and fact == "aside" and ("damage" in entry.facts or "purpose" not in entry.facts)
        return not value.startswith("+") and (bool(value) or fact == "damage") and not is_past_its_end

    def _is_more_damage(self, entry: Entry, place: int) -> bool:
        """Another setting, or another kind of round above a fact that the entry still lacks."""
        line, later = self.lines[place], self.lines[place + 1 : place + 4]
        below = fact_of(next((each.text for each in later if each.text and not self._is_an_idle_round(each)), ""))[0]
        is_its_end = below in {"rate", "range", "payload"} - entry.facts.keys()
        is_beside_it = line.number == self.lines[place - 1].number and not nouns.WEAPON.search(
            labelled(line.text)[0] or line.text
        )
        is_like_it = self.alone and labelled(entry.facts["damage"])[0] and labelled(line.text)[0]
        is_one = ANOTHER_SETTING.search(line.text) or (is_its_end and (is_beside_it or is_like_it))
        return bool(is_one and items.DAMAGE.search(line.text) and not self._is_numbered(line))

    def _is_an_idle_round(self, line: Line) -> bool:
        """Such as smoke or gas, among those that do harm."""
        return labelled(line.text)[1].lower().startswith(("no damage", "aucun dégât"))

    def _is_numbered(self, line: Line) -> bool:
        return bool(NUMBERED.match(line.raw))

    def _head(self, entry: Entry, first: int, run: int) -> int | None:
        """The line of its name, which it then has."""
        above = self.lines[run - 1] if run > first else Line(0, "", "")
        label, value = labelled(above.text.replace(" - ", ": "))
        with_dice = items.DAMAGE.search if nouns.WEAPON.search(label) else items.DAMAGE.match
        is_on_its_line = above.number == self.lines[run].number and with_dice(value)
        has_dice = items.DAMAGE.search(entry.facts.get("damage", "")) or (is_on_its_line and "range" in entry.facts)
        is_telling = entry.facts.keys() & TELLING and (has_dice or entry.facts.keys() - {"range", "aside", "cost"})
        if self.alone:
            is_telling = entry.facts.keys() - {"aside", "bonus"}
        elif not (is_telling or (has_dice and items.DAMAGE.match(entry.facts.get("damage", "")))):
            return None
        if (named := self._boxed_name(first, run)) is not None:
            entry.name = labelled(self.lines[named].text)[1]
            return named
        heads = self._heads(first, run, is_telling=bool(is_telling))
        head, entry.name = next(heads, (None, ""))
        text = "" if head is None else self.lines[head].text
        if self.alone and text.endswith(".") and not grammar.is_titled(entry.name):
            head, entry.name = next((each for each in heads if grammar.is_titled(each[1])), (head, entry.name))
        elif "damage" not in entry.facts and ITS_DICE.match(text) and not nouns.WEAPON.search(entry.name):
            armed = (each for each in islice(heads, 1) if nouns.WEAPON.fullmatch(each[1].rpartition(" ")[2]))
            head, entry.name = next(armed, (head, entry.name))
            entry.facts["damage"] = labelled(text)[1]
        is_the_title = head is not None and head < 3 and not any(each.text for each in self.lines[:head])
        return None if is_the_title and not self.alone else head

    def _heads(self, first: int, run: int, *, is_telling: bool) -> Iterator[tuple[int, str]]:
        """The lines that may name the entry whose facts begin at `run`, from the nearest, each with that name."""
        for place in range(run - 1, first - 1, -1):
            line = self.lines[place]
            is_repeated = labelled(line.text)[0] in self.repeated and not self._is_named(line)
            goes_on = place > first and self.lines[place - 1].number == line.number and self._is_told(line)
            if is_repeated or goes_on or line.text.isdigit() or self._is_unknown(line):
                continue
            follows_one = 0 < place == first == run - 1 and self.facts[place - 1][0]
            if place > first and (self._describes(line, self.lines[place - 1]) or self._is_a_first_fact(place)):
                continue
            is_armed = place == run - 1 > 0 and (
                layout.heading(self.lines[place - 1].text) == ("weapons", "")
                or (line.number == self.lines[run].number and nouns.WEAPON.search(labelled(line.text)[0]))
            )
            if name := self._name(line, is_telling=bool(is_telling or follows_one or is_armed)):
                yield place, name
                continue
            is_about_it = is_telling or self._is_prose(line)
            is_short = len(line.text.split()) < 4 and not (self.alone and line.text.lstrip("(")[:1].islower())
            if line.text and (not is_about_it or labelled(line.text)[0] or is_short):
                return

    def _is_told(self, line: Line) -> bool:
        """A sentence of its description may have a colon."""
        return self.alone and grammar.has_a_verb(labelled(line.text)[0])

    def _boxed_name(self, first: int, run: int) -> int | None:
        """The line labelled as its name, if only other labels stand between that and its facts."""
        box = takewhile(lambda place: labelled(self.lines[place].text)[0], range(run - 1, first - 1, -1))
        return next((place for place in box if self._is_named(self.lines[place])), None)

    def _describes(self, line: Line, above: Line) -> bool:
        """A subtitle, or sentences under a title, the first of which may be short enough to pass for a name."""
        label, value = labelled(line.text)
        is_a_lead = (
            self.alone and not grammar.is_titled(label) and value.count(" ") > 6 and not items.DAMAGE.search(value)
        )
        is_named = (label and not is_a_lead) or self._is_numbered(line) or self._runs_in(line)
        is_a_subtitle = (
            self.alone and line.text and not grammar.is_titled(line.text) and above.number + 1 == line.number
        )
        is_told = (line.text.endswith(".") or is_a_subtitle) and not is_named
        return bool(
            is_told
            and not line.text.partition(".")[0].istitle()
            and (above.text.replace("'s", "").istitle() or (self.alone and nouns.WEAPON.match(above.text)))
            and is_a_name(above.text, self.labels)
        )

    def _is_a_first_fact(self, place: int) -> bool:
        """A label that is not known and names no weapon, right below a weapon's title or with a mere figure."""
        line, above = self.lines[place], self.lines[place - 1].text
        above = above or (self.lines[place - 2].text if self.alone and place > 1 else "")
        label, value = labelled(line.text)
        if (
            not label
            or ITS_DICE.match(line.text)
            or nouns.WEAPON.search(label)
            or self._is_named(line)
            or self._is_numbered(line)
        ):
            return False
        is_brief = self.alone and (value[:1].isdigit() or 0 < len(value.split()) < 3)
        is_a_title = above and is_a_name(above, self.labels) and (is_brief or grammar.is_titled(above))
        return bool(is_a_title and (is_brief or nouns.WEAPON.search(above)))

    def _is_named(self, line: Line) -> bool:
        label = labelled(line.text)[0]
        return self.alone and (self.labels.key(label) == "name" or key_of(label) in OF_ITS_NAME)

    def _name(self, line: Line, *, is_telling: bool) -> str:
        section, text = layout.heading(line.text)
        if section not in ("", "weapons", "gear", "ppe", "isp"):
            return ""
        text = re.sub(r"^(?:\d{1,2}[.)]|\d -) ", "", text)
        label, value = labelled(text)
        if self._is_named(line.saying(text)) or _says_where_it_is_kept(label, value):
            return value
        if label and not (is_telling or not value or self._is_numbered(line)):
            return ""
        name = label or _run_in(text)
        if is_telling and not (self.alone and name != text) and (remarked := WITH_A_REMARK.fullmatch(name)):
            name = remarked[1]
        is_long = len(BRACKETS.sub("", name).split()) > 4 and not (
            grammar.is_titled(name) and nouns.WEAPON.search(name)
        )
        if not label and name != text and not self._is_numbered(line) and is_long:
            return ""
        is_a_sentence = text.endswith(".") and name != name.title() and name.partition(" ")[0].lower() in grammar.STOPS
        if is_a_sentence and (grammar.has_a_verb(name) or not nouns.WEAPON.fullmatch(name.rpartition(" ")[2])):
            return ""
        plain = BRACKETS.sub("", name)
        if (
            (self.is_uncased or section == "weapons")
            and is_telling
            and plain.count(" ") < grammar.MOST_WORDS
            and not grammar.has_a_verb(plain)
        ):
            plain = grammar.titled(plain)
        is_plain = is_a_name(plain, self.labels) or (self.alone and not label and key_of(plain) in DESCRIPTIVE)
        return name if is_plain else ""
