"""The section of a class's write-up to which each line belongs."""

import re

from rules.megaverse.imports.book import grammar
from rules.megaverse.imports.book.terms import LONGEST_NAME, key_of, labelled, table_of
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line
from rules.text import fold

SECTIONS = table_of(
    minimums="attribute requirements|attribute requirement|requirements|minimum attributes"
    "|min. attributes|min. stats|minimum attribute requirements|required attributes|prerequisites|attributs requis"
    "|caractéristiques requises|caractéristiques minimales",
    of_class="o.c.c. skills|r.c.c. skills|p.c.c. skills|class skills|skills of the o.c.c.|starting skills|core skills"
    "|compétences de classe",
    related="compétences liées|o.c.c. related skills|r.c.c. related skills|related skills|other skills|related",
    secondary="compétences secondaires|secondary skills|secondary|secondaries",
    gains="bonus|o.c.c. bonuses|r.c.c. bonuses|bonuses|special bonuses|class bonuses|combat bonuses",
    ppe="p.p.e.|base p.p.e.|permanent base p.p.e.|permanent p.p.e. base",
    isp="i.s.p.|base i.s.p.|i.s.p. base",
    sdc="s.d.c.|base s.d.c.",
    mdc="m.d.c.",
    powers="spell knowledge|initial spell knowledge|starting spells|initial spells|spells known"
    "|spells|psionics|psionic powers",
    outfit="standard equipment|equipment|money|gear|starting gear|starting equipment|starting money|équipement|argent",
    text="cybernetics|alignment|description|race|special abilities|weapons|armor"
    "|xp table|experience table|experience|notes|alignement|compagnon",
)
TELLING_WORDS = {
    "related": re.compile(r"\b(?:related|electives?|(?:lié|associé|apparenté)es|connexes)\b", re.IGNORECASE),
    "secondary": re.compile(r"\bsecondar", re.IGNORECASE),
    "minimums": re.compile(r"\b(?:requirements?|req's|prereq\w*|minimums?|attributes needed)\b", re.IGNORECASE),
    "of_class": re.compile(r"\bskills\b", re.IGNORECASE),
}
NO_HEADING = re.compile(
    r"[0-9,;]|[a-z]{2}\.|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|no|any)\b", re.IGNORECASE
)
DASHED = re.compile(r"([^:]{3,40}?)(?: - |\||; )(.+)")
POOLS = ("ppe", "isp", "sdc", "mdc")
OF_PICKS = re.compile(r"skill|level|lvl|more|another|addition|select|choose|pick|\bat [0-9]|niveau", re.IGNORECASE)
RUN_IN = re.compile(r"([A-Z][\w. ]{2,30}?[a-z])\. (.+)")
"""A heading that ends in a stop, with its text on the same line."""
IN_CAPITALS = re.compile(r"[A-Z]{4,}(?: [A-Z]+){0,3}")


class Sections:
    def __init__(self, categories: list[str], labels: Labels) -> None:
        self.categories, self.labels, self.present = categories, labels, "intro"
        self.parts: dict[str, list[Line]] = {}

    def enter(self, text: str) -> str:
        """Moves to the section that a line opens, if any, and gives the line without that heading."""
        run_in = RUN_IN.match(text)
        is_run_in = run_in and key_of(run_in[1]) in SECTIONS
        label, value = run_in.groups() if run_in and is_run_in else labelled(text)
        if (dashed := DASHED.match(text)) and self._section_under(dashed[1]):
            label, value = dashed.groups()
        section = self._section_under(label or text)
        if not section and self.present in ("minimums", "gains", *POOLS) and IN_CAPITALS.fullmatch(text):
            section = "text"
        if not section and label and self._ends_its_section(label, value):
            section = "minimums" if key_of(label) == "attributes" else "text"
        self.present = section or self.present
        return (value if label else "") if section else text

    def _section_under(self, heading: str) -> str | None:
        """One that is worded otherwise is known by a word in it, if its section has not come yet."""
        heading = re.sub(r" at (?:1st|first) level$", "", heading)
        if known := SECTIONS.get(key_of(heading)):
            return known
        if len(heading) > LONGEST_NAME or NO_HEADING.search(heading) or self._names_a_category(heading):
            return None
        section = next((section for section, word in TELLING_WORDS.items() if word.search(heading)), None)
        return None if section in self.parts or section == self.present else section

    def _names_a_category(self, text: str) -> bool:
        return any(fold(text).startswith(fold(name)) for name in self.categories)

    def _ends_its_section(self, label: str, value: str) -> bool:
        """A named ability may stand right under the bonuses, and the attributes below another requirement."""
        if key_of(label) == "attributes":
            return "minimums" in self.parts and not any(
                re.search("[0-9]", line.text) for line in self.parts["minimums"]
            )
        if self.present in POOLS:
            return not OF_PICKS.search(label)
        return self.present == "gains" and not self.labels.key(label) and grammar.is_a_sentence(value[:60])
