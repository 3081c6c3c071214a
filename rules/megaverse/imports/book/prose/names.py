"""Whom or what a text is about, where no label says so."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rules.megaverse.imports.book import grammar
from rules.megaverse.imports.book.terms import A_UNIT, BRACKETS, DESCRIPTIVE, is_a_name, key_of, labelled
from rules.megaverse.imports.statblock import layout
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line

CAPITAL = r"[A-Z][\w'-]*\w(?![\w'-]|\.[A-Z])"
PROPER = re.compile(rf"(?<![\w.'-]){CAPITAL}(?:(?: (?:of|the|de|von|van))* (?:Mk\.?|{CAPITAL}))*")
INTRODUCED = re.compile(
    r"\b(?:called|named|name is|name's|call (?:it|them|him|her|this|these)|this is|here(?: is|'s)|character is"
    r"|you are|meet|(?<!also )known as|presenting"
    r"|behold|eyes on|say hello to|introducing|would (?:have to )?be|this (?:week|month|time):)(?: the| an?)? \"?$"
    r"|\bis (?:the|an?) $",
    re.IGNORECASE,
)
NAMED = re.compile(r"\b(?:name is|called|call (?:it|them|him|her))(?: the| an?)? \"?$", re.IGNORECASE)
ACTS = re.compile(r" (?:is|has|was)\b|, (?:the|an?|his|her|their) | - ")
A_TITLE = re.compile(r"|The |[A-Z][a-z]{1,3}\. ")
NO_NAME = frozenset(
    [
        "rifts",
        "palladium",
        "fantasy",
        "megaverse",
        "heroes",
        "unlimited",
        "homebrew",
        "npc",
        "gm",
        "pc",
        "occ",
        "rcc",
        "mdc",
        "sdc",
        "ppe",
        "isp",
        "hp",
        "md",
        "pfrpg",
        "thread",
        "re",
        "new",
        "monster",
        "monday",
        "tuesday",
        "wednesday",
        "thursday",
        "friday",
        "saturday",
        "sunday",
        "edit",
        "english",
    ]
)
OF_THE_PAGE = re.compile(
    r"^(?:played|created|written|submitted|illustration|art) by |"
    r"\b(?:wiki|blog|forums?|catalog(?:ue)?|appendix|chapter|encounter|area|scene|session|issue|netbook|bestiary|pages?"
    r"|of the (?:week|month|day)|members?|shared|explore|community|home|accueil|navigation|menu|search|log|characters"
    r"|maps|homebrew"
    r"|tab|obsidian portal|google (?:docs|sheets)|campaigns?|vehicles|thread|section|information|anatomy|habits|help"
    r"|sheet|feuille|entry|handout|aide de jeu|bestiaire|annexe|chapitre|prétirés?|du mois|de la semaine|aux joueurs"
    r"|fiche|données"
    r"|historique"
    r"|scénario|épisode|^personnages\b|^santé$|^identité$|^présentation$|^commentaires|^blindage$|^performances$"
    r"|who you are|features|numbers|objects|dice roller|gallery"
    r"|stats|guns|armament|basics?|overview|description|introduction|contents|monday|suppl[eé]ment|notes)\b|[_@|{<\[]"
    r"| at \w+\.[a-z]| - [0-9]+$|other discussions|talk \("
    r"|^list of |^\w+ and \w+$|character details$|^specifications$| [>›→] |^[^«]* » "
    r"|^(?:(?:robot|vehicle|power|armou?r|creature|monster|npc|character|op|record)\b ?)+$|^n?pc [a-z]"
    r"|(?-i:^[A-Z]{3,}(?: [A-Z]{2,})+ [0-9]{2,3}$)|\.(?:gif|jpe?g|png)\b"
    r"| - p\. [0-9]+$|^[0-9]+ |^\[\w+\] |^\w+ (?:value|valeur)$|statistics|[0-9], [0-9]{4}$|[0-9]/[0-9]+/[0-9]",
    re.IGNORECASE,
)
MENU = re.compile(
    r"\W*(?:home(?: ?page)?|explore|menu|search|about)(?: ?[\]|].*)?|(?-i:Home(?:page)?(?: [A-Z]\w+){3,})",
    re.IGNORECASE,
)
NAVIGATION = re.compile(
    MENU.pattern + r"|(?:[\w' &-]{2,30} [›»>] ){2,}.{2,60}"
    r"|dashboard.*|back to .*|\w+ / [\w' ]{2,40}|(?-i:By [A-Z]\w+ [A-Z]\w+)|part \w+: .*",
    re.IGNORECASE,
)
"""A site's menu, the way to a page through it, or a byline. A heading above it gives way to one below."""
A_PART = re.compile(r"(?:part|chapter) \w+: ", re.IGNORECASE)
SET_OFF = re.compile(r"\s*(?:#{1,3} |\*\*[^*]+\*\*\s*$|\[(?:size|b\]).*\]\s*$|.*\[edit)")
OF_A_COLLECTION = re.compile(
    r"(?:a |the )?(?:\w+[^su]s|equipment|sample) (?:of|in|and|&|robot)|.*(?:works|company|motors|arms|library)$",
    re.IGNORECASE,
)
"""Such a heading is likelier to be a chapter's or a maker's."""
WITH_A_NAME = re.compile(r"[«\"“] ?[A-ZÉ]| [A-ZÉ][\w-]{2}")
"""French gives a title no capitals but those of the name in it."""
OF_ITS_MAKER = ("manufacturer", "constructeur", "fabricant", "author", "auteur", "player", "joueur")
FAR, FARTHEST = 4, 30
LEAD = 4
"""The points by which a name must beat every other to be beyond doubt. The heading nearest the figures needs fewer."""


class Named(NamedTuple):
    line: int
    name: str
    is_sure: bool


def proper_names(text: str) -> list[tuple[int, str]]:
    """Each with its place, and without the common words that begin a sentence."""
    found = []
    for run in PROPER.finditer(text):
        words = run[0].split()
        while words and (words[0].lower() in grammar.STOPS or words[0].lower() in NO_NAME):
            words.pop(0)
        start = run.end() - len(" ".join(words))
        while words and (words[-1].lower() in grammar.STOPS or words[-1].lower() in NO_NAME):
            words.pop()
        if words:
            found.append((start, " ".join(words).removesuffix("'s")))
    return found


class Subject:
    """It is the likelier for being introduced, for heading the figures, and for being named again."""

    def __init__(self, lines: list[Line], first_figure: int, labels: Labels) -> None:
        self.labels, self.first_figure = labels, first_figure
        self.said = Counter(_stem(word) for line in lines for word in grammar.WORD.findall(line.text))
        self.before = [line for line in lines if line.number <= first_figure][-2 * FARTHEST :]
        self.after = [line for line in lines if line.text and line.number > first_figure][:8]

    def find(self, belongings: set[str]) -> Named | None:
        """It is none of the names of its `belongings`."""
        headings = [each for each in self._headings() if each[2] not in belongings]
        found = [*headings, *(each for each in self._in_sentences() if each[2] not in belongings)]
        on_top = [each for each in headings[-1:] if self._is_on_top(*each[1:])]
        score, line, name = best = max(found, key=lambda each: each[0] + 2 * (each in on_top), default=(0, 0, ""))
        is_at_hand = headings[-1:] == [best] and self.first_figure - line <= FAR + 1 and score > 5 and ", " not in name
        leads = ((each, LEAD - is_at_hand * (2 if each in headings else 1)) for each in found)
        rivals = (each for each, lead in leads if each[0] > score - lead and not _overlap(name, each[2]))
        is_a_title = best in headings and (grammar.is_titled(name) or len(name.split()) < 4)
        is_cut_short = any(at == line + 1 and " " not in other and other.istitle() for _score, at, other in headings)
        others = (other for *_, other in headings if (" " in other or " " not in name) and not _overlap(name, other))
        is_one_of_several = any(grammar.is_titled(other) or WITH_A_NAME.search(other) for other in others)
        is_sure = (
            not (is_cut_short or is_one_of_several) and is_a_title and line < self.first_figure and not any(rivals)
        )
        return Named(line, name, is_sure) if score > 0 else None

    def _is_on_top(self, line: int, name: str) -> bool:
        """A full title right above the figures wins a close call, though it is no surer for that."""
        return 0 < self.first_figure - line < 3 and " " in name and name.istitle()

    def _again(self, name: str) -> int:
        words = [word for word in grammar.WORD.findall(name) if word.lower() not in grammar.STOPS]
        forms = [*({word, word.title()} for word in words[:-1]), *({w, w.title(), w.lower()} for w in words[-1:])]
        return min(2, max((sum(self.said[_stem(form)] for form in some) - 1 for some in forms), default=0))

    def _is_a_heading(self, text: str) -> bool:
        plain = BRACKETS.sub("", text)
        return (
            is_a_name(plain, self.labels)
            and not (plain.endswith(("?", "!")) or plain.isdigit())
            and not (grammar.is_a_sentence(plain) or A_UNIT.fullmatch(plain.rpartition(" ")[2]))
        )

    def _headings(self) -> Iterator[tuple[int, int, str]]:
        """Of several together, the first is the title and the rest say more of it."""
        found: list[tuple[Line, bool]] = []
        menus = [line.number for line in self.before if NAVIGATION.fullmatch(line.text)]
        for above, line in pairwise([Line(0, "", ""), *self.before, *self.after]):
            follows_one = bool(found) and found[-1][0] is above and line.number <= above.number + 1
            if follows_one and MENU.fullmatch(line.text):
                found.pop()  # It was the site's name.
            is_a_credit = line.raw.lstrip().startswith(("—", "―", "– "))
            is_one = (
                self._is_a_heading(line.text)
                and not is_a_credit
                and not (
                    is_the_pages(line.text) or NAVIGATION.fullmatch(line.text) or key_of(above.text) in DESCRIPTIVE
                )
            )
            if is_one and (line.number < self.first_figure or (line.text.istitle() and not found)):
                found.append((line, follows_one))
        menu = max((number for number in menus if found and number < found[-1][0].number), default=0)
        last = next((line for line, is_a_subtitle in reversed(found) if not is_a_subtitle), None)
        for place, (line, is_a_subtitle) in enumerate(found):
            words, again = BRACKETS.sub("", line.text).split(), self._again(line.text)
            score = (
                1
                + 2 * grammar.is_titled(line.text)
                + (not place)
                + (line is last) * (1 + (again > 1) + (len(words) > 1 and grammar.is_titled(line.text)))
                + (len(words) > 1)
                + 2 * bool(SET_OFF.match(line.raw))
                - 2 * bool(OF_A_COLLECTION.match(line.text))
                - is_a_subtitle
                - 3 * (line.number < menu)
            )
            is_far = line is not last or self.first_figure - line.number > FAR
            yield score + 2 * self._is_repeated(line.text) + (again or -is_far), line.number, line.text

    def _in_sentences(self) -> Iterator[tuple[int, int, str]]:
        lines = (each for each in (*self.before, *self.after[:3]) if not self._is_labelled(each.text))
        for line in (each for each in lines if not A_PART.match(each.text)):
            text, cue = line.text[:1000], INTRODUCED if line.number <= self.first_figure else NAMED
            for start, name in () if self._is_a_heading(text) and not is_the_pages(text) else proper_names(text):
                is_introduced = bool(cue.search(text, max(0, start - 30), start))
                is_a_term = (
                    self.labels.key(name)
                    or layout.heading(name.split()[0])[0] == "plain"
                    or layout.heading(name)[0]
                    or is_the_pages(name)
                )
                if not is_a_term and (is_introduced or cue is INTRODUCED):
                    yield self._score(line, start, name, is_introduced=is_introduced), line.number, name

    def _is_labelled(self, text: str) -> bool:
        label = labelled(text)[0]
        return bool(self.labels.key(label)) or key_of(label) in OF_ITS_MAKER

    def _score(self, line: Line, start: int, name: str, *, is_introduced: bool) -> int:
        before, after, is_long = line.text[:start], line.text[start + len(name) :], " " in name
        is_near = self.first_figure - line.number < 2
        acts = bool(is_near and A_TITLE.fullmatch(before) and (is_long or ACTS.match(after)))
        is_a_word = (not before or before.endswith((". ", "! ", "? "))) and not (is_long or acts)
        ends_a_heading = before.lower().removesuffix("the ").endswith((": ", "] ")) and len(after.split()) < 5
        signs = ends_a_heading + is_long + self._is_repeated(name) - is_a_word
        return 4 * (is_introduced or acts) + 2 * signs + self._again(name) - 3 * after.startswith(":")

    def _is_repeated(self, name: str) -> bool:
        return sum(name in line.text for line in self.before) > 1


def is_the_pages(text: str) -> bool:
    """A heading of a site or a book, or the name of a user."""
    return bool(OF_THE_PAGE.search(text) or re.fullmatch(r"[A-Za-z][a-z]+(?:[A-Z][a-z]+|[0-9])+", text))


def _overlap(name: str, other: str) -> bool:
    return other.lower() in name.lower()


def _stem(word: str) -> str:
    return word.removesuffix("'s").removesuffix("s")
