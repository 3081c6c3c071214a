"""One table of spellings, and the search for them in a line."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rules.megaverse import words
from rules.megaverse.imports.statblock.values import either_case
from rules.remembering import remembered
from rules.text import fold

POINTS = {
    "max_hp": "h.p|hit points|hitpoints|hit pts|health points|health|p.v|points de vie|points de coup",
    "max_sdc": "s.d.c|physical s.d.c|body s.d.c|personal s.d.c|structural damage capacity|points de structure",
    "max_mdc": "m.d.c|m.d.c du corps|main body m.d.c|mega damage capacity|mega damage creature",
    "max_ppe": "p.p.e|potential psychic energy|energie psychique potentielle",
    "max_isp": "i.s.p|inner strength points|points de force interieure",
}
BONUSES = {
    "initiative": "initiative|init",
    "strike": "strike|to hit|attaque|frappe|frapper|toucher",
    "guns": "strike with guns",
    "parry": "parry|parade|parer",
    "dodge": "dodge|esquive|esquiver",
    "entangle": "entangle",
    "disarm": "disarm|desarmer",
    "roll": "roll|roll with impact|roll with punch|roll with fall|roll w/ punch|roll w/ impact|roll with punch/fall"
    "|roll with punch/fall/impact|roll w/ punch/fall/impact|roll with punch, fall or impact"
    "|roll with a fall|roll with a punch|amortir|amortir les chocs|roulade|rouler avec les coups|rouler avec le coup",
    "pull": "pull|pull punch|pull a punch|retenir ses coups|retenir son coup",
    "damage": "damage|dam|dmg|dommages|degats|bonus aux degats",
    "skills": "all skills",
    "coma": "coma|coma/death|coma and death|coma/mort",
    "trust": "trust|trust/intimidate|trust or intimidate|invoke trust|invoke trust/intimidate|invoke intimidation",
    "charm": "charm|charm/impress|charm or impress|invoke charm|invoke impress",
}
SAVES = {
    "poison": "poisons|toxins|toxins/poison|poison/toxins|poisons et toxines|non lethal poison",
    "magic": "spells|spell magic|magie",
    "ritual": "ritual magic|rituals",
    "psionics": "psionic|psionic attack|psionic attacks|psychic attack|psi|psionique|psioniques|pouvoirs psioniques"
    "|attaques psioniques",
    "insanity": "folie",
    "disease": "maladie",
    "horror": "horreur",
}
TEXTS = {
    "name": "name|character name|character's name|character|unit name|real name|true name|full name|nom"
    "|nom du personnage|designation",
    "kind": "sheet type",
    "occ": "o.c.c|class|character class|p.c.c|o.c.c/r.c.c|classe",
    "species": "r.c.c|race|species|espece",
    "world": "home world",
    "alignment": "alignment|align|alignement",
    "psychic": "psychic|psi type",
    "hand_to_hand": "hand to hand|hand to hand combat|h2h|h.t.h|hth type|combat style|corps a corps",
}
SPELLINGS = {
    "iq": "i.q|intelligence quotient|intelligence|q.i|quotient intellectuel",
    "me": "m.e|mental endurance|endurance mentale",
    "ma": "m.a|mental affinity|affinite mentale",
    "ps": "p.s|physical strength|strength|force physique|force",
    "pp": "p.p|physical prowess|prowess|prouesse physique",
    "pe": "p.e|physical endurance|endurance|endurance physique",
    "pb": "p.b|physical beauty|beauty|beaute physique|beaute",
    "spd": "s.p.d|speed|running speed|vitesse|vit",
    "level": "level|lvl|xp level|xp lvl|exp level|experience level|level of experience|character level|niveau"
    "|average level|equivalent level|equivalent level of experience|niv|niveau d'experience",
    "xp": "x.p|exp|experience|experience points|xp points|exp points|current x.p|total xp|points d'experience",
    "next": "next level|next level @ xp|next level at|xp to next level|xp for next level|next level xp|xp needed",
    "natural_rating": "a.r|natural a.r|a.r naturelle|armure naturelle|valeur d'armure naturelle"
    "|classe d'armure naturelle|armor rating|armour rating|natural armor rating"
    "|natural armour rating",
    "horror_factor": "h.f|horror f|horror factor|awe factor|horror/awe factor|awe/horror factor|facteur d'horreur"
    "|facteur de terreur",
    "actions": "attacks|att|atks|actions|a.p.m|attacks per melee|attacks per round|attacks per melee round"
    "|attacks/melee|attacks/actions per melee|actions per melee|actions per round|actions/round|attacks/round"
    "|actions/melee|actions/rd|attacks/rd|att/melee|number of attacks|no of attacks|of attacks"
    "|no of attacks per melee"
    "|number of attacks per melee|melee attacks|melee actions|total attacks|attaques"
    "|attaques par round|attaques par melee|attaques/melee|nb d'attaques",
    **POINTS,
    **BONUSES,
    "auto_dodge": "automatic dodge|auto dodge|esquive automatique",
    **TEXTS,
}
ALIGNMENTS_IN_FRENCH = {
    "principled": "principes|principe",
    "scrupulous": "scrupuleux|scrupuleuse",
    "unprincipled": "opportuniste",
    "anarchist": "anarchiste",
    "miscreant": "mecreant|mecreante",
    "aberrant": "aberrante",
    "diabolic": "diabolique",
}
ALIGNMENT_SPELLINGS = {
    spelling: key for key in words.ALIGNMENTS for spelling in (key, *ALIGNMENTS_IN_FRENCH[key].split("|"))
}
LOOSE = {".": r"\.?", " ": r"\.?[ -]?", "/": r"\.? ?/ ?", "e": "[eéèê]", "a": "[aàâ]"}
LONGEST_SPELLING = 90
VERSUS = (
    r"(?:(?:saves?|saving throw|(?:jets de )?sauvegardes?|jets de protection) )?"
    r"(?:vs\.?|versus|against|c\. |contre(?: l[ae]s?\b| l')?) ?"
    r"|bonus to |js "
)
AFTER = re.compile(
    r"\.?(?:(?<![^\W\d]{5}\.) (?:bonus|(?:de )?base|total|max)\b)?(?: ?\([^()]{0,30}\))? ?([:=]|- )? ?", re.IGNORECASE
)
FIGURE = re.compile(r"([+-] ?)?(?:[0-9]|[lI]?[dD][0-9])")
LETTERS_OR_DIGITS = re.compile(r"[^\W_]+")
PERCENTAGE = re.compile(r"[0-9]{1,3} ?%")
WORD_BEFORE = re.compile(r"(?:[^\W\d]{2}|'s) $")
ITS_FIGURE_BEFORE = re.compile(r"[,;] [0-9]{1,6} $")
BONUS_BEFORE = re.compile(r"[+-] ?[0-9]{1,3}%? $")


class Field(NamedTuple):
    """A label and the text up to the next. What comes before a line's first label has no key."""

    key: str
    value: str
    text: str


@remembered
def squeeze(text: str) -> str:
    return "".join(LETTERS_OR_DIGITS.findall(fold(text)))


def pattern(spellings: str) -> str:
    """Dots are optional, as are accents, and a space may be a hyphen."""
    return _longest_first(filter(None, spellings.split("|")))


def by_first_letter(spellings: str) -> str:
    """Likewise, and quicker for a long list."""
    alike = groupby(sorted(filter(None, spellings.split("|"))), key=lambda spelling: spelling[0])
    return "|".join(f"{_spelt(first)}(?:{_longest_first(each[1:] for each in some)})" for first, some in alike)


def _longest_first(spellings: Iterable[str]) -> str:
    return "|".join(map(_spelt, sorted(spellings, key=len, reverse=True)))


def _spelt(spelling: str) -> str:
    letters = [LOOSE.get(letter) or re.escape(letter) for letter in spelling]
    if spelling[:1].isalpha():
        letters[0] = either_case(letters[0].strip("[]"))
    return "".join(letters)


class Labels:
    def __init__(self, saves: tuple[tuple[str, str], ...]) -> None:
        self.saves = {key: f"{name.lower()}|{SAVES.get(key, '')}" for key, name in saves}
        pairs = [(s, key) for key, all_of in (*self.saves.items(), *SPELLINGS.items()) for s in all_of.split("|")]
        self.keys = {squeeze(spelling): key for spelling, key in pairs if squeeze(spelling)}
        spelt = by_first_letter("|".join(spelling for spelling, _ in pairs))
        self.label = re.compile(
            rf"(?<![^\W\d])(?=[^\W\d])(?<![^\W\d][-/'])(?:{VERSUS})?({spelt})(?![^\W\d])", re.IGNORECASE
        )

    @remembered
    def key(self, spelling: str) -> str:
        return self.keys.get(squeeze(spelling), "") if len(spelling) <= LONGEST_SPELLING else ""

    def bonus_key(self, key: str) -> str:
        """The bonus or save that a label stands for when its figure has a sign, if any."""
        key = "horror" if key == "horror_factor" else key
        return key if key in BONUSES or key in self.saves or key == "auto_dodge" else ""

    def split(self, text: str) -> list[Field]:
        return list(self._fields_of(text))

    @remembered
    def begins(self, text: str) -> bool:
        """Whether a label is the first thing in a text."""
        return any(field.key for field in self._fields_of(text)[:1])

    @remembered
    def _fields_of(self, text: str) -> tuple[Field, ...]:
        found = [("", 0, 0), *self._find(text)]
        ends = [start for _, start, _ in found[1:]] + [len(text)]
        fields = (
            Field(key, text[value:end].strip(" ,;"), text[start:end].strip(" ,;"))
            for (key, start, value), end in zip(found, ends, strict=True)
        )
        return tuple(field for field in fields if field.key or LETTERS_OR_DIGITS.search(field.text))

    def _find(self, text: str) -> Iterator[tuple[str, int, int]]:
        """Each true label's key, its start, and the start of its value."""
        matches = list(self.label.finditer(text))
        crowded = matches[3:] and len({self.key(match[1]) for match in matches} & words.ATTRIBUTES.keys()) > 3
        last, value_at = "", 0
        for match in matches:
            key, start, after = self.key(match[1]), match.start(), AFTER.match(text, match.end())
            before = text[max(value_at, start - 60) : start]
            if not key or not after or start < value_at or before.rfind("(") > before.rfind(")"):
                continue
            figure = FIGURE.match(text, after.end())
            if (key in words.ATTRIBUTES or key in self.saves) and PERCENTAGE.match(text, after.end()):
                continue
            if not after[1]:
                if (last == "name" and not before) or (key in POINTS and ITS_FIGURE_BEFORE.search(before)):
                    continue
                alone = start == 0 and (after.end() == len(text) or key in ("alignment", "hand_to_hand"))
                alone = alone or (
                    key == "alignment" and bool(last) and fold(text[after.end() :]) in ALIGNMENT_SPELLINGS
                )
                misplaced = figure and figure[1] and not self.bonus_key(key)
                bonus = self.bonus_key(key) and BONUS_BEFORE.search(before)
                if not alone and (not figure or misplaced or key in TEXTS or (bonus and (bonus.start() or not last))):
                    continue
            if WORD_BEFORE.search(before):
                short = len(squeeze(match[1])) <= 3 and not self.bonus_key(key)
                firm = short or key in POINTS or key in ("horror_factor", "alignment", "hand_to_hand")
                if not ((firm and (last or crowded)) or (last in TEXTS and (after[1] or key == "level"))):
                    continue
            last, value_at = key, after.end()
            yield key, start, value_at


labels_for = lru_cache(maxsize=16)(Labels)
