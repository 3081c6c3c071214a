"""Whom or what a text is about, where no label says so."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from rules.megaverse.imports.book.prose import grammar
from rules.megaverse.imports.book.terms import BRACKETS, DESCRIPTIVE, is_a_name, key_of
from rules.megaverse.imports.statblock import layout
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line

CAPITAL = r"[A-Z][\w'-]*\w(?![\w'-]|\.[A-Z])"
PROPER = re.compile(rf"(?<![\w.'-]){CAPITAL}(?:(?: (?:of|the|de|von|van))* (?:Mk\.?|{CAPITAL}))*")
INTRODUCED = re.compile(
    r"\b(?:called|named|name is|name's|call (?:it|them|him|her|this|these)|this is|here(?: is|'s)|character is"
    r"|you are|meet|known as|presenting"
    r"|behold|eyes on|say hello to|introducing|would (?:have to )?be|this (?:week|month|time):)(?: the| an?)? \"?$"
    r"|\bis (?:the|an?) $",
    re.IGNORECASE,
)
NAMED = re.compile(r"\b(?:name is|called|call (?:it|them|him|her))(?: the| an?)? \"?$", re.IGNORECASE)
ACTS = re.compile(r" (?:is|has|was)\b|, (?:the|an?|his|her|their) | - ")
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
    r"\b(?:wiki|blog|forums?|catalog(?:ue)?|appendix|chapter|encounter|area|scene|session|issue|netbook|bestiary|pages?"
    r"|of the (?:week|month|day)|member|shared|explore|community|home|menu|search|log|characters|maps|homebrew"
    r"|tab|campaign|vehicles|thread"
    r"|stats|guns|armament|basics|overview|description|introduction|contents|monday|notes)\b|_|^[0-9]+ ",
    re.IGNORECASE,
)
NAVIGATION = re.compile(r"\W*(?:home|explore|menu|search|about)(?: ?[\]|].*)?", re.IGNORECASE)
FARTHEST = 30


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

    def find(self) -> tuple[int, str] | None:
        """With its line."""
        best = max((*self._headings(), *self._in_sentences()), key=lambda each: each[0], default=None)
        return best[1:] if best and best[0] > 0 else None

    def _again(self, name: str) -> int:
        words = [word for word in grammar.WORD.findall(name) if word.lower() not in grammar.STOPS]
        forms = [*({word, word.title()} for word in words[:-1]), *({w, w.title(), w.lower()} for w in words[-1:])]
        return min(2, max((sum(self.said[_stem(form)] for form in some) - 1 for some in forms), default=0))

    def _is_a_heading(self, text: str) -> bool:
        plain = BRACKETS.sub("", text)
        return is_a_name(plain, self.labels) and not plain.endswith(("?", "!")) and not grammar.is_a_sentence(plain)

    def _headings(self) -> Iterator[tuple[int, int, str]]:
        """Of several together, the first is the title and the rest say more of it."""
        found: list[tuple[Line, bool]] = []
        for above, line in pairwise([Line(0, "", ""), *self.before, *self.after]):
            follows_one = bool(found) and found[-1][0] is above
            if follows_one and NAVIGATION.fullmatch(line.text):
                found.pop()  # It was the site's name.
            is_one = self._is_a_heading(line.text) and not (
                _is_the_pages(line.text) or key_of(above.text) in DESCRIPTIVE
            )
            if is_one and (line.number < self.first_figure or (line.text.istitle() and not found)):
                found.append((line, follows_one))
        last = next((line for line, is_a_subtitle in reversed(found) if not is_a_subtitle), None)
        for place, (line, is_a_subtitle) in enumerate(found):
            words = BRACKETS.sub("", line.text).split()
            is_titled = all(not word[0].islower() or word in grammar.STOPS for word in words)
            score = (
                1
                + 2 * is_titled
                + (not place)
                + (line is last) * (1 + (self._again(line.text) > 1))
                + (len(words) > 1)
                - is_a_subtitle
            )
            is_repeated = sum(line.text in each.text for each in self.before) > 1
            yield score + 2 * is_repeated + self._again(line.text), line.number, line.text

    def _in_sentences(self) -> Iterator[tuple[int, int, str]]:
        for line in (*self.before, *self.after[:3]):
            text, cue = line.text[:1000], INTRODUCED if line.number <= self.first_figure else NAMED
            for start, name in () if self._is_a_heading(text) and not _is_the_pages(text) else proper_names(text):
                is_introduced, following = cue.search(text, max(0, start - 30), start), text[start + len(name) :]
                if (
                    self.labels.key(name)
                    or layout.heading(name)[0]
                    or _is_the_pages(name)
                    or not (is_introduced or cue is INTRODUCED)
                ):
                    continue
                is_long = " " in name
                acts = (
                    re.fullmatch(r"|The |[A-Z][a-z]{1,3}\. ", text[:start])
                    and self.first_figure - line.number < 2
                    and (is_long or ACTS.match(following))
                )
                is_a_word = (not start or text[start - 2] in ".!?") and not (is_long or acts)
                is_a_title = (
                    text[:start].lower().removesuffix("the ").endswith((": ", "] ")) and len(following.split()) < 5
                )
                score = 4 * bool(is_introduced or acts) + 2 * is_a_title + 2 * is_long + self._again(name)
                yield score - 3 * following.startswith(":") - 2 * is_a_word, line.number, name


def _is_the_pages(text: str) -> bool:
    """A heading of a site or a book, or the name of a user."""
    return bool(OF_THE_PAGE.search(text) or re.fullmatch(r"[A-Za-z][a-z]+(?:[A-Z][a-z]+|[0-9]+)+", text))


def _stem(word: str) -> str:
    return word.removesuffix("'s").removesuffix("s")
