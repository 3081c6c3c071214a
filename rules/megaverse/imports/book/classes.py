"""A class's write-up."""

import re
from textwrap import shorten
from typing import Any

from rules.megaverse import words
from rules.megaverse.imports.book import measures, mending, picks
from rules.megaverse.imports.book.terms import key_of, labelled, table_of
from rules.megaverse.imports.statblock import items, phrases, skills, values
from rules.megaverse.imports.statblock.draft import Draft
from rules.megaverse.models.callings import LONGEST_NOTES
from rules.megaverse.models.gains import Gains
from rules.megaverse.models.library import Library
from rules.pasted import Line, Remarks, left_to_the_gm
from rules.text import fold, msg

TITLE = re.compile(r"(?:the )?([^:.]{2,70}?) \(?[OPR]\.?C\.?C\.?\)?", re.IGNORECASE)
SECTIONS = table_of(
    minimums="attribute requirements|attribute requirement|requirements|minimum attributes"
    "|min. attributes|minimum attribute requirements",
    of_class="o.c.c. skills|r.c.c. skills|p.c.c. skills|class skills",
    related="o.c.c. related skills|r.c.c. related skills|related skills|other skills",
    secondary="secondary skills",
    gains="o.c.c. bonuses|r.c.c. bonuses|bonuses|special bonuses|class bonuses",
    ppe="p.p.e.|base p.p.e.|permanent base p.p.e.|permanent p.p.e. base",
    isp="i.s.p.|base i.s.p.|i.s.p. base",
    sdc="s.d.c.|base s.d.c.",
    mdc="m.d.c.",
    text="standard equipment|equipment|money|cybernetics|alignment|description|race|special abilities|weapons|armor"
    "|gear|starting gear|starting equipment|xp table|experience table|experience|notes",
)
LONGEST_DESCRIPTION = 300
BONUS = re.compile(r"\+ ?([0-9]{1,2}) ?%")
EACH_LEVEL = re.compile(
    rf"({values.DAMAGE}|[0-9]{{1,3}})(?: [A-Za-z.]+){{0,3}}? (?:per|each|/) ?(?:\w+ )?level", re.IGNORECASE
)
MORE_SDC = re.compile(rf"\+ ?({values.DAMAGE}|[0-9]{{1,3}}) (?:to )?s\.?d\.?c\b\.?", re.IGNORECASE)
GROWING = re.compile(r"\+[^+]{1,60}? (?:at|on) levels [0-9]+(?:,? (?:and |& )?[0-9]+)*", re.IGNORECASE)
OF_CHOICE = re.compile(rf"{measures.COUNT}(?: \w+){{0,2}} of choice", re.IGNORECASE)
AN_ATTRIBUTE = re.compile(r"\b[MP]\.?E\b\.?(?<!P\.P\.E\.)(?<!P\.P\.E)(?: attribute)?(?: number)?(?: ?x ?[0-9]+)?")
WHOLE = re.compile(r"(?:any|all)\b(?!.*\b(?:except|but)\b)|\W*[0-9]|$", re.IGNORECASE)
AT_LEAST = re.compile(r"[.:]*(?: \||(?: [a-z]+){0,5}) ([0-9]{1,2})\b(?! ?%)")
CLAUSES = re.compile(
    r"[();]|(?<=[0-9a-z]), | (?:but|although) |(?:(?<=[0-9])|(?<=[a-z]{2}))\. |(?=\b[Aa] (?:high|good))"
)
AND_THE_NEXT = re.compile(r"\.?(?:,? and|,| &| ?/) ?(?:an? )?[A-Z]")
A_SCORE = re.compile(r"(?<![\w+-])([0-9]{1,2})\b(?! ?%)")
COLUMN_GAP = re.compile(r"(?<=[^\s:.]) {3,}(?=[A-Z])")
SIGNS = {
    "minimums": re.compile(r"\b(?:I\.?Q|M\.?[EA]|P\.?[SPEB])\b\.?:? (?:of )?[0-9]"),
    "related": re.compile(r"(?:related|other)\W* skills.*[0-9]", re.IGNORECASE),
    "gains": re.compile(r"\+ ?[0-9] (?:to |on )?(?:strike|parry|dodge|init|roll|pull)", re.IGNORECASE),
}
"""That a line belongs to a section, where the write-up seems to have none."""
ADVICE = re.compile(r"recommended|suggested|helpful|desirable|not (?:required|necessary|mandatory)", re.IGNORECASE)
STYLE = re.compile(r"(?:hand to hand|h[t2]h):? ([a-z]+(?: arts)?)", re.IGNORECASE)


def one_column(lines: list[Line]) -> list[Line]:
    """Its lists are often set in two."""
    done = []
    for line in lines:
        cells = COLUMN_GAP.split(line.raw.strip()) if " ".join(line.raw.split()) == line.text else []
        done += [Line(line.number, " ".join(cell.split()), f"- {cell}") for cell in cells] if cells[1:] else [line]
    return done


def read(lines: list[Line], library: Library, remarks: Remarks) -> list[tuple[int, dict[str, Any]]]:
    """Each begins at a title that ends in O.C.C. The first may have any."""
    found: list[tuple[int, WriteUp]] = []
    for line in (line for line in lines if line.text):
        title = TITLE.fullmatch(line.text)
        if title or not found:
            found.append((line.number, WriteUp(title[1] if title else labelled(line.text)[1], library, remarks)))
        else:
            found[-1][1].take(line)
    return [(line, each.values()) for line, each in found if each.parts.keys() - {"intro", "text"}]


class WriteUp:
    """Its lines are sorted by section first, since a sentence may run over several. All of its text stays, as notes."""

    def __init__(self, name: str, library: Library, remarks: Remarks) -> None:
        self.library, self.remarks, self.draft = library, remarks, Draft(library)
        self.calling: dict[str, Any] = {"name": name, "minimums": {}, "skill_bonuses": {}, "categories": []}
        self.picks, self.limited = picks.Schedule(), list[str]()
        self.section, self.whole = "intro", list[str]()
        self.parts: dict[str, list[Line]] = {}
        self.doubted: set[str] = set()

    def take(self, line: Line) -> None:
        label, value = labelled(line.text)
        section = SECTIONS.get(key_of(label or line.text))
        self.section, value = section or self.section, (value if label else "") if section else line.text
        self.whole.append(line.text)
        if not (self.section == "related" and self._category(line.text)):
            self.parts.setdefault(self.section, []).append(line._replace(text=value))

    def _told(self, section: str) -> str:
        return " ".join(line.text for line in self.parts.get(section, ()))

    def _gather_strays(self) -> None:
        """Lines that look like those of a missing section are read as it, with a warning."""
        lines = sorted(line for part in self.parts.values() for line in part)
        for section, sign in SIGNS.items():
            if section not in self.parts and (strays := [line for line in lines if sign.search(line.text)]):
                self.parts[section] = strays
                self._doubt(section)

    def values(self) -> dict[str, Any]:
        self._gather_strays()
        self._minimums(self._told("minimums"))
        for pool in ("ppe", "isp", "sdc", "mdc"):
            self._pool(pool, self._told(pool))
        self._class_skills()
        for kind in ("related", "secondary"):
            if not self.picks.read(kind, told := self._told(kind)) and not values.blank(told):
                self._doubt(kind)
        self._gains(self._told("gains"))
        if self.limited:
            names = self.limited
            self.remarks.warn(
                msg("These categories are open whole, and their limits are left to the GM: {names}.", names=names)
            )
        return self.calling | {
            "picks": self.picks.rows,
            "description": shorten(self._told("intro"), LONGEST_DESCRIPTION, placeholder="…"),
            "notes": "\n".join(self.whole)[:LONGEST_NOTES],
        }

    def _gains(self, text: str) -> None:
        """A bonus that grows counts as at its first level."""
        if sdc := MORE_SDC.search(text):
            self.calling["sdc"] = f"{self.calling.get('sdc', '1d6')}+{values.formula(sdc[1])}"
            text = text.replace(sdc[0], "")
        left = [*GROWING.findall(text), *re.findall(r"[+-] ?[0-9][^,;+]*", phrases.read(self.draft, text))]
        bonuses = self.draft.stated.totals | self.draft.stated.extras
        saves = {save.id for save in self.library.saves}
        self.calling["gains"] = {key: value for key, value in bonuses.items() if key in Gains.model_fields}
        self.calling["saves"] = {key: value for key, value in bonuses.items() if key in saves}
        taken = (text for _line, text in self.draft.remarks.taken)
        left += taken if bonuses.keys() - saves - Gains.model_fields.keys() else ()
        if left:
            figures = [each.strip() for each in dict.fromkeys(left)][:10]
            self.remarks.warn(left_to_the_gm(self.parts["gains"][0].number, self.calling["name"], figures))

    def _minimums(self, text: str) -> None:
        """What is only advised is none. In "I.Q. and M.A. of 12", the figure is for both."""
        required = "; ".join(clause for clause in CLAUSES.split(text) if not ADVICE.search(clause))
        labels, waiting, minimums = self.draft.labels, list[str](), self.calling["minimums"]
        for found in labels.label.finditer(required):
            if (key := labels.key(found[1])) in words.ATTRIBUTES:
                least = AT_LEAST.match(required, found.end())
                minimums |= {each: int(least[1]) for each in (*waiting, key) if least and each not in minimums}
                waiting = [*waiting, key] if not least and AND_THE_NEXT.match(required, found.end()) else []
        if set(map(int, A_SCORE.findall(required if minimums else text))) - set(minimums.values()):
            self._doubt("minimums")

    def _doubt(self, section: str) -> None:
        if section not in self.doubted:
            self.doubted.add(section)
            self.remarks.line = self.parts[section][0].number
            self.remarks.may_hold_a_figure(self._told(section).strip())

    def _class_skills(self) -> None:
        """A W.P. or a physical skill always takes a related pick, so each that the class gives brings one."""
        trainings = []
        for line in self.parts.get("of_class", ()):
            for text in items.split(mending.LAST_OF_A_LIST.sub(", ", " ".join(line.text.replace("|", " ").split()))):
                name = re.split(r" ?\(| \+| at [0-9]", text)[0].strip(items.EDGES)
                count = int(measures.amount(several[1])) if (several := OF_CHOICE.search(text)) else 1
                if style := STYLE.match(text):
                    if known := self.library.find("styles", style[1]):
                        self.calling.setdefault("style", known.id)
                elif items.PROFICIENCY.match(text) or self.library.find("physical_skills", name):
                    trainings.append(name)
                    self.picks.give(1, "related", count)
                else:
                    self._class_skill(line.number, text, name, count)
        if trainings:
            self.remarks.warn(
                msg("Each of these adds a related pick, with which to take it: {names}.", names=trainings)
            )

    def _class_skill(self, line: int, text: str, name: str, count: int) -> None:
        entry, bonus = skills.entry_for(name, self.library) or skills.like(name, self.library), BONUS.search(text)
        if entry:
            self.calling["skill_bonuses"].setdefault(entry.id, int(bonus[1]) if bonus else 0)
        elif bonus or OF_CHOICE.search(text):
            self.remarks.warn(msg("Line {line}: the library has no skill “{name}”.", line=str(line), name=name[:80]))
        else:
            return
        self.picks.give(1, "of_class", count)
        if stated := re.search(r"at [0-9]+ ?%", text):
            self.remarks.warn(left_to_the_gm(line, name, stated[0]))

    def _category(self, text: str) -> bool:
        """One that is limited to some of its skills is open whole."""
        label, value = labelled(text)
        name = next((c for c in self.library.skill_categories if fold(c) in (fold(label), fold(label)[:-1])), None)
        if name and not re.match("none", value, re.IGNORECASE):
            bonus = BONUS.search(value)
            self.calling["categories"].append({"name": name, "bonus": int(bonus[1]) if bonus else 0})
            self.limited += [] if WHOLE.match(value) else [name]
        return bool(name or (label and re.match("any|none", value, re.IGNORECASE)))

    def _pool(self, pool: str, text: str) -> None:
        if each := EACH_LEVEL.search(text):
            self.calling.setdefault("each_level", {})[pool] = values.formula(each[1])
        if pool != "mdc" and (first := items.DAMAGE.search(text[: each.start()] if each else text)):
            self.calling[pool] = values.formula(first[0])
        if re.search("[0-9]", text) and not (each or pool in self.calling):
            self._doubt(pool)
        if added := AN_ATTRIBUTE.search(text):
            self.remarks.warn(left_to_the_gm(self.parts[pool][0].number, self.calling["name"], added[0]))
