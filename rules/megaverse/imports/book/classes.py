"""A class's write-up."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise
from textwrap import shorten
from typing import Any

from rules.megaverse import words
from rules.megaverse.imports.book import class_categories, class_titles, clauses, grammar, measures, picks
from rules.megaverse.imports.book.audit import classes as audit
from rules.megaverse.imports.book.audit import conditions, hedges
from rules.megaverse.imports.book.class_sections import OF_PICKS, POOLS, Sections
from rules.megaverse.imports.book.prose import categories, names, sentences
from rules.megaverse.imports.book.prose import classes as prose
from rules.megaverse.imports.book.prose.trainings import STYLE
from rules.megaverse.imports.book.terms import BRACKETS, LONGEST_NAME, labelled
from rules.megaverse.imports.statblock import items, phrases, skills, values
from rules.megaverse.imports.statblock.draft import Draft
from rules.megaverse.imports.statblock.labels import Labels
from rules.megaverse.models.callings import LONGEST_NOTES
from rules.megaverse.models.gains import Gains
from rules.megaverse.models.library import Library
from rules.pasted import LONGEST_QUOTE, Line, Remarks, conditional, guessed_name, left_to_the_gm, line_of
from rules.text import fold, msg

AUDITED = ("intro", "minimums", "of_class", "related")
PICKED = ("related", "secondary")
LONGEST_DESCRIPTION = 300
LONGEST_EXCERPT = 10
"""In lines. A longer write-up is whole, and so has both kinds of picks."""
BONUS = re.compile(class_categories.A_BONUS)
EACH_LEVEL = re.compile(
    rf"({values.DAMAGE}|[0-9]{{1,3}})(?: [A-Za-z.]+){{0,3}}? (?:per|par|each|an?|/) ?(?:\w+ ){{0,2}}(?:level|niveau)",
    re.IGNORECASE,
)
MORE_SDC = re.compile(
    rf"\+ ?({values.DAMAGE}|[0-9]{{1,3}}) (?:to |à la )?s\.?d\.?c\b\.?|s\.?d\.?c\.?:? \+({values.DAMAGE}|[0-9]{{1,3}})",
    re.IGNORECASE,
)
A_SKILLS_BONUS = re.compile(r"^[^+]{1,50} \(\+[0-9]{1,2}%\)$")
NAMES_A_STYLE = re.compile(r"hand[ -]to[ -]hand|corps à corps|\bh[t2]h\b", re.IGNORECASE)
LATER = r"at (?:level (?!1\b)[0-9]+|(?!1st)[0-9]+[a-z]{2} level)"
GROWING = re.compile(
    r"\+[^+]{1,60}? (?:at|on) levels [0-9]+(?:,? (?:and |& )?[0-9]+)*"
    rf"|\+[^+.;]{{1,40}}? {LATER}|\b{LATER}[^+.;]{{1,40}}\+[^.;]{{1,60}}",
    re.IGNORECASE,
)
FROM_THE_FIRST = re.compile(r"levels 1\b", re.IGNORECASE)
BEFORE_ITS_SKILLS = re.compile(r"^([A-Z][a-z]+(?: Related)?) (?:- |(?=any|none|.* only))")
COUNTED_FIRST = re.compile(rf"^{measures.COUNT} (?:\w+ )?(?=W\.?P)", re.IGNORECASE)
OF_CHOICE = re.compile(rf"{measures.COUNT}(?: [\w.]+){{0,2}} (?:of choice|au choix)", re.IGNORECASE)
AN_ATTRIBUTE = re.compile(
    r"\b([MP])\.?E\b\.?(?<!P\.P\.E\.)(?<!P\.P\.E)(?: attribute)?(?: number)?(?: ?(?:x|times) ?([0-9]{1,2})\b)?"
)
FROM_AN_ATTRIBUTE = {"ppe": "pe", "isp": "me"}
A_SCORE = re.compile(r"(?<![\w+-])([0-9]{1,2})\b(?! ?%)")
COLUMN_GAP = re.compile(r"(?:(?<=[^\s:.]) {3,}|(?<=[%)])\t|(?<=%\)) +)(?=[A-Z])")
NEXT_BULLET = re.compile(r"(?<=\S) {3,}(?=[»•●*] )")
TRAINING = re.compile(
    r"(?i:\bw\.?p\b\.?)(?: [A-Z][a-z]+){1,3}|(?i:\bw\.?p\b\.? (?:of \w* ?cho\w+|[a-z]+\b)"
    rf"|{STYLE.pattern})"
)


def _is_told(text: str) -> bool:
    """A sentence that holds a list, and not a remark in one."""
    before = text.partition("+")[0]
    is_shared = re.search(r"\bboth\b|% each", text) and " and " in text and not OF_CHOICE.search(text)
    return bool((grammar.is_a_sentence(before) or is_shared) and BONUS.search(text) and not STYLE.match(text))


def one_column(lines: list[Line]) -> list[Line]:
    """Its lists are often set in two."""
    done = []
    for line in (line_of(whole.number, raw) for whole in lines for raw in NEXT_BULLET.split(whole.raw)):
        cells = COLUMN_GAP.split(line.raw.strip()) if line.raw.split() == line.text.replace("|", " ").split() else []
        done += [Line(line.number, " ".join(cell.split()), f"- {cell}") for cell in cells] if cells[1:] else [line]
    return done


def read(lines: list[Line], library: Library, labels: Labels, remarks: Remarks) -> list[tuple[int, dict[str, Any]]]:
    """Each begins at a title that ends in O.C.C. What stands above the first is one if it has sections, or is all."""
    lines = [line for line in lines if line.text]
    untitled = WriteUp(class_titles.guess(lines, labels), library, remarks)
    found = [(lines[0].number, untitled)] if lines else []
    for above, line in pairwise([Line(0, "", ""), *lines]):
        if title := class_titles.title(above.text, line.text):
            is_again = found[-1][1].calling["name"] == title and found[-1][1].has_sections
            found += [] if is_again else [(line.number, WriteUp(title, library, remarks))]
        elif above.text or len(line.text) > LONGEST_NAME:
            found[-1][1].take(line)
    kept = found[1:] if found[1:] and not untitled.has_sections else found
    written = [(line, each) for line, each in kept if each.finish()]
    name = untitled.calling["name"]
    is_at_the_top = lines and name.istitle() and lines[0].text.removeprefix("The ").startswith(name)
    if written and written[0][1] is untitled and (not is_at_the_top or names.is_the_pages(name)):
        remarks.warnings.insert(0, guessed_name(name))
    return [(line, each.calling) for line, each in written]


class WriteUp:
    """Its lines are sorted by section first, since a sentence may run over several. All of its text stays, as notes."""

    def __init__(self, name: str, library: Library, remarks: Remarks) -> None:
        self.library, self.remarks, self.draft = library, remarks, Draft(library)
        self.calling: dict[str, Any] = {"name": name, "minimums": {}, "skill_bonuses": {}, "categories": []}
        self.calling |= {"related_skills": {}, "barred_skills": [], "barred_physical_skills": []}
        self.picks = picks.Schedule()
        self.sections, self.lines = Sections(library.skill_categories, self.draft.labels), list[Line]()
        self.in_sentences: set[int] = set()
        """The lines whose figures had no heading."""
        self.parts = self.sections.parts
        self.of_categories: set[int] = set()

    def take(self, line: Line) -> None:
        value = self.sections.enter(line.text)
        self.lines.append(line)
        if self.sections.present == "related" and self._category(line):
            self.of_categories.add(line.number)
        else:
            self.parts.setdefault(self.sections.present, []).append(line.saying(value))

    @property
    def has_sections(self) -> bool:
        return bool(self.parts.keys() - {"intro", "text", "outfit"})

    def _told(self, section: str) -> str:
        return " ".join(line.text for line in self.parts.get(section, ()))

    def _lines(self, section: str) -> list[Line]:
        """Its own, or with no such heading, all that may tell of it."""
        return self.parts.get(section) or self._loose

    @cached_property
    def _loose(self) -> list[Line]:
        loose = (line for line in self.lines if line.number not in self.of_categories)
        return [line.saying(line.text.replace("|+", " +")) for line in loose]

    def finish(self) -> bool:
        """Says whether it tells anything of a class."""
        self._minimums()
        for pool in POOLS:
            self._pool(pool, self._told(pool))
        self._class_skills()
        self._style()
        for kind in PICKED:
            self._picks(kind)
        self._categories()
        self._gains()
        for section in (each for each in ("powers", "outfit") if not values.blank(self._told(each))):
            told = shorten(self._told(section), LONGEST_QUOTE, placeholder="…").rstrip(".")
            self.remarks.warn(left_to_the_gm(self.parts[section][0].number, self.calling["name"], told))
        if not (self.has_sections or len(self.in_sentences) > 1):
            return False
        audit.warn(self.calling, [line for section in AUDITED for line in self.parts.get(section, ())], self.remarks)
        lacking = [words.SKILL_KINDS[kind] for kind in PICKED if kind not in self.picks.counts.get(1, ())]
        if lacking and (len(self.lines) > LONGEST_EXCERPT or "secondary" in self.parts):
            self.remarks.warn(
                msg("{name} has no picks at level 1 of: {kinds}.", name=self.calling["name"], kinds=lacking)
            )
        self.remarks.taken += self._read()
        if self.in_sentences:
            self.remarks.told_in_sentences(sorted(self.in_sentences))
        self.calling |= {
            "picks": self.picks.rows,
            "description": shorten(self._told("intro"), LONGEST_DESCRIPTION, placeholder="…"),
            "notes": "\n".join(line.text for line in self.lines)[:LONGEST_NOTES],
        }
        return True

    def _read(self) -> list[tuple[int, str]]:
        """The lines that gave its figures, beside those of its skills."""
        sections = self.parts.keys() - {"intro", "text", "outfit", "powers", "of_class"}
        numbers = {line.number for section in sections for line in self.parts[section][:1]}
        numbers |= self.of_categories | self.in_sentences
        return [(line.number, line.text) for line in self.lines if line.number in numbers]

    def _picks(self, kind: str) -> None:
        """Its section may run on under headings that are not known, so a sentence that names the kind may do better."""
        first, *others = sentences.split(re.sub(r"^ ?([0-9]+) (?=[A-Z])", r"\1. ", self._told(kind)))
        told, tried = " ".join([first, *filter(OF_PICKS.search, others)]), picks.Schedule()
        is_whole = tried.read(kind, told)
        if 1 not in tried.counts and (line := prose.picks(self._loose, kind)):
            self.in_sentences.add(line.number)
            told, is_whole = line.text, True
        self.picks.read(kind, told)
        if not (is_whole or values.blank(told)):
            self._doubt(kind)
        for line in () if told else self._naming(kind)[:1]:
            self.remarks.may_hold_a_figure(line.number, line.text)

    def _naming(self, kind: str) -> list[Line]:
        """The lines that speak of a kind of pick."""
        return [line for line in self.lines if prose.KINDS_OF_PICK[kind].search(line.text)]

    def _categories(self) -> None:
        """Where none has a line of its own."""
        if self.calling["categories"] or self.calling["related_skills"]:
            return
        lines = self.parts.get("related") or self._naming("related")
        told = categories.read(lines, self.library.skill_categories)
        if told.categories:
            self.calling["categories"] = [{"name": name, "bonus": bonus} for name, bonus in told.categories.items()]
            self.remarks.taken += told.taken
            self.in_sentences |= {line for line, _text in told.taken} or {lines[0].number}

    def _gains(self) -> None:
        """A bonus that grows counts as it is at level 1."""
        text = "; ".join(line.text for line in self.parts.get("gains", ()) if not A_SKILLS_BONUS.search(line.text))
        if sdc := MORE_SDC.search(text):
            self.calling["sdc"] = f"{self.calling.get('sdc', '1d6')}+{values.formula(sdc[1] or sdc[2])}"
            text = text.replace(sdc[0], "")
        rest = phrases.read(self.draft, GROWING.sub(lambda told: told[0] * bool(FROM_THE_FIRST.search(told[0])), text))
        for fact in prose.gains(self._lines("gains"), self.draft).values():
            if fact.key not in self.draft.stated.totals:
                self.draft.bonus(fact.key, fact.value, fact.text)
                self.in_sentences |= set() if "gains" in self.parts else {fact.line}
                rest = rest.replace(fact.text, "")
        left = [*GROWING.findall(text), *re.findall(r"[+-] ?[0-9][^,;+]*", rest)]
        bonuses = self.draft.stated.totals | self.draft.stated.extras
        saves = {save.id for save in self.library.saves}
        self.calling["gains"] = {key: value for key, value in bonuses.items() if key in Gains.model_fields}
        self.calling["saves"] = {key: value for key, value in bonuses.items() if key in saves}
        for told in conditions.narrowed(self.draft, text):
            self.remarks.warn(conditional(self._lines("gains")[0].number, told))
        labels, unapplied = self.draft.labels, bonuses.keys() - saves - Gains.model_fields.keys()
        for _line, told in self.draft.remarks.taken:
            left += [told] * any(labels.key(label[1]) in unapplied for label in labels.label.finditer(told))
        if left:
            figures = [each.strip() for each in dict.fromkeys(left)][:10]
            self.remarks.warn(left_to_the_gm(self._lines("gains")[0].number, self.calling["name"], figures))

    def _minimums(self) -> None:
        is_headed, text = "minimums" in self.parts, "; ".join(line.text for line in self.parts.get("minimums", ()))
        found = prose.minimums([self.parts["minimums"][0].saying(text)] if is_headed else self._loose, self.draft)
        self.calling["minimums"] = {key: fact.value for key, fact in found.items()}
        self.in_sentences |= set() if is_headed else {fact.line for fact in found.values()}
        required = " ".join(
            clause for clause in prose.CLAUSES.split(text) if not (found and prose.ADVICE.search(clause))
        )
        is_no_least = found and hedges.NO_LEAST.search(required.lower())
        if is_no_least or Counter(map(int, A_SCORE.findall(required))) - Counter(self.calling["minimums"].values()):
            self._doubt("minimums")

    def _doubt(self, section: str) -> None:
        self.remarks.may_hold_a_figure(self.parts[section][0].number, self._told(section).strip())

    def _class_skills(self) -> None:
        listed = [line for line in self.parts.get("of_class", ()) if not _is_told(line.text)]
        for line in listed:
            plain = " ".join(line.text.replace("|", " ").replace(", +", " +").split())
            for text in (part.removeprefix("and ") for part in items.split(clauses.LAST_OF_A_LIST.sub(", ", plain))):
                name = re.split(r" ?\(| \+| at [0-9]|\W+(?:no bonus|none$|n/a$)", text)[0].strip(items.EDGES)
                name = re.sub(r"^.* (?:learns|knows|gets|starts with) ", "", name)
                count = int(measures.amount(several[1])) if (several := OF_CHOICE.search(text)) else 1
                if not self._training(COUNTED_FIRST.sub("", text), name, count):
                    self._class_skill(line.number, text, name, count)
                else:
                    self.remarks.taken.append((line.number, name))
        told = (
            [line for line in self.parts["of_class"] if line not in listed]
            if self.calling["skill_bonuses"]
            else self._loose
        )
        facts = prose.skill_bonuses(told, self.draft)
        for fact in facts:
            name, bonus = fact.value
            self.in_sentences.add(fact.line)
            self._class_skill(fact.line, f"+{bonus}%", name, 1)
        lists = Counter(fact.line for fact in facts)
        for line in (line for line in told if sum(lists[line.number + step] for step in range(-3, 4)) > 2):
            self._without_bonuses(line)
        for found in TRAINING.finditer("; ".join(line.text for line in told)):
            self._training(found[0], found[0], 1)

    def _style(self) -> None:
        """It may have a line of its own, outside the list of skills."""
        for line in self.lines:
            if "style" in self.calling or not (told := NAMES_A_STYLE.search(line.text)):
                continue
            after = fold(line.text[told.end() :])
            after = re.sub(r"de base|basique", "basic", after)
            spellings = (
                (fold(name), style.id) for style in self.library.styles for name in self.library.spellings(style.name)
            )
            named = [(at, style) for name, style in spellings if (at := after.find(name)) >= 0]
            if named and not told.start():
                self.calling["style"] = min(named)[1]
                self.remarks.taken.append((line.number, line.text))
            elif not re.match(r"\W*no", after):
                self.remarks.may_hold_a_figure(line.number, line.text)
                return

    def _without_bonuses(self, line: Line) -> None:
        """The skills that stand alone in a list, among those that have one."""
        for name in (BRACKETS.sub("", text).strip(items.EDGES) for text in items.split(line.text) if "+" not in text):
            if self.library.find("physical_skills", name):
                self._training(name, name, 1)
            elif (
                entry := skills.entry_for(skills.OTHER_NAMES.get(fold(name), name), self.library)
            ) and entry.id not in self.calling["skill_bonuses"]:
                self._class_skill(line.number, name, name, 1)

    def _training(self, text: str, name: str, count: int) -> bool:
        """Says whether it is a Hand to Hand, a W.P. or a physical skill. An unknown W.P. is one of choice."""
        if style := STYLE.match(text):
            if known := self.library.find("styles", style[1]):
                self.calling.setdefault("style", known.id)
        elif family := items.PROFICIENCY.match(text):
            if known := items.family_of(family[1], self.library):
                self.calling["proficiencies"] = list(dict.fromkeys([*self.calling.get("proficiencies", []), known.id]))
            else:
                self.calling["chosen_proficiencies"] = self.calling.get("chosen_proficiencies", 0) + count
        elif known := self.library.find("physical_skills", name):
            self.calling["physical_skills"] = list(dict.fromkeys([*self.calling.get("physical_skills", []), known.id]))
        else:
            return False
        return True

    def _class_skill(self, line: int, text: str, name: str, count: int) -> None:
        entry, bonus = skills.entry_for(name, self.library) or skills.like(name, self.library), BONUS.search(text)
        is_mastered = entry and not bonus and re.search(r"(?<!\+)98 ?%", text)
        if entry:
            given = int(bonus[1]) if bonus else max(0, 98 - entry.base) if is_mastered else 0
            self.calling["skill_bonuses"].setdefault(entry.id, given)
        elif OF_CHOICE.search(text):
            if bonus:
                self.remarks.warn(left_to_the_gm(line, self.calling["name"], text.rstrip(".")))
        elif bonus:
            self.remarks.warn(msg("Line {line}: the library has no skill “{name}”.", line=str(line), name=name[:80]))
        else:
            return
        self.picks.give(1, "of_class", count)
        self.remarks.taken.append((line, text))
        if BONUS.findall(text)[1:] or (not bonus and "+" in text):
            self.remarks.may_hold_a_figure(line, text)
        if not is_mastered and (stated := re.search(r"at [0-9]+ ?%", text)):
            self.remarks.warn(left_to_the_gm(line, name, stated[0]))

    def _category(self, line: Line) -> bool:
        text = line.text
        label, value = labelled(BEFORE_ITS_SKILLS.sub(r"\1: ", text))
        name = class_categories.named_by(label, self.library) if label else None
        if name and not re.match("none|aucune", value, re.IGNORECASE):
            bonus, named, barred, is_exact = class_categories.read(name, value[:LONGEST_DESCRIPTION], self.library)
            self.calling["categories"] += [] if bonus is None else [{"name": name, "bonus": bonus}]
            self.calling["related_skills"] |= named
            for skill in barred:
                is_physical = skill is self.library.find("physical_skills", skill.id)
                self.calling["barred_physical_skills" if is_physical else "barred_skills"].append(skill.id)
            if not is_exact:
                self.remarks.warn(left_to_the_gm(line.number, self.calling["name"], text[:LONGEST_QUOTE].rstrip(".")))
        return bool(name or (label and re.match("any|none", value, re.IGNORECASE)))

    def _pool(self, pool: str, text: str) -> None:
        if each := EACH_LEVEL.search(text):
            self.calling.setdefault("each_level", {})[pool] = values.formula(each[1])
        if pool != "mdc" and (first := items.DAMAGE.search(text[: each.start()] if each else text)):
            self.calling[pool] = values.formula(first[0])
        added = AN_ATTRIBUTE.search(text)
        has_no_base = pool not in self.calling and re.search("[0-9]", AN_ATTRIBUTE.sub("", EACH_LEVEL.sub("", text)))
        if has_no_base or len(items.DAMAGE.findall(EACH_LEVEL.sub("", text, count=1))) > 1:
            self._doubt(pool)
        if added and (attribute := f"{added[1].lower()}e") == FROM_AN_ATTRIBUTE.get(pool):
            self.calling[f"{pool}_from_{attribute}"] = int(added[2] or 1)
        elif added:
            self.remarks.warn(left_to_the_gm(self.parts[pool][0].number, self.calling["name"], added[0]))
