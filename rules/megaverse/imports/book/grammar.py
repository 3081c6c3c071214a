"""Just enough English, and a little French, to know a sentence from a list, and where the name of a thing begins."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import islice

from rules.remembering import remembered

PRONOUNS = (
    "i i'm i've i'd i'll my we we've our you you're you'll your he he's he'll his him she she's she'll her it it's its"
    " it'll they they're they've they'll their them there there's theres that's thats here here's this these those"
    " who which whoever anyone everyone everybody somebody il elle ils elles c'est"
    " je j'ai n'a mon mes nous vous lui se ce cette ces qu'il qu'elle"
)
VERBS = (
    "is are was were be been being has have had having gets get got can can't cannot could will would won't should"
    " must may does do did doing don't doesn't isn't takes take inflicts inflict inflicting deals deal dealing causes"
    " cause causing gives give gave giving carries carry carrying wears wear wearing wore uses use using keeps keep"
    " holds hold needs need makes make goes go comes come runs flies reaches knows possesses wields wielding"
    " fires mounts packs lets starts begins est sont porte inflige possède dispose subit manie"
    " ne peut peuvent fait font ont encaisse portent infligent reçoit reçoivent gagne gagnent lancé"
)
LINKS = (
    "a an the and or but so nor if when while as than then that of to in on at by for from with without into onto over"
    " under up out off about around against between behind beside above below within per via each every both either all"
    " any some no not only just also too even still now very quite plus another other more most such own like"
    " one two three four five six seven eight nine ten eleven twelve though although because where what how"
    " since until unless before after through across along however hence finally ok oh yes well un une qui et"
    " avec sa ses son les dont"
)
DENIALS = r"not no never cannot \w+n't jamais (?:ne_|n')\w+_(?:pas|plus|ni)"
"""Patterns, each with "_" for a space."""
DENIAL = rf"\b(?:{DENIALS.replace(' ', '|').replace('_', ' ')}|no longer|lacks?|pas|sans)"
TELLING = frozenset(f"{PRONOUNS} {VERBS}".split())
UNITS = "ft feet foot mph md mdc sdc hp ppe isp damage range strike parry dodge initiative init"
STOPS = TELLING | frozenset(f"{LINKS} {UNITS}".split())
WORD = re.compile(r"(?<![\w.'-])[^\W\d_][\w'-]*(?![\w'-]|\.[A-Z])")
IN_BRACKETS = re.compile(r"\([^()]*\)")
FRENCH_ARTICLE = re.compile(r"\b(?:une?|les?|la|s[oa]n?|ses|des|deux) $", re.IGNORECASE)
WHAT_KIND = re.compile(r" (?:(?:de|à|en) |d')?((?!(?:de|à|aux?|en|pour|par|dont|ou)\b)[^\W\d][\w-]+)(?![\w'.]\w)")
PARTICLES = ("al", "ben", "bin", "de", "du", "el", "ibn", "la", "van", "von")
MOST_WORDS = 4


def mentions(text: str, cues: str) -> bool:
    """Whether it holds any of these parts of words. That is far quicker to tell than whether a pattern fits."""
    return bool(_cued(cues).search(text.lower()))


@cache
def _cued(cues: str) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, cues.split())))


@remembered
def is_a_sentence(text: str) -> bool:
    """Words in brackets are a remark on a figure, which any list may have."""
    words = IN_BRACKETS.sub("", text[:400]).split()
    telling = (word.lower().lstrip('"') if not place or word[0] == '"' else word for place, word in enumerate(words))
    signs = TELLING | {"the", "a", "an"} if text.endswith((".", "!")) else TELLING
    return len(words) > 3 and any(word.strip(",.!?") in signs for word in telling)


def has_a_verb(text: str) -> bool:
    """Or a pronoun. However short it is, it is then no name."""
    return not TELLING.isdisjoint(IN_BRACKETS.sub("", text).split())


def begins_a_sentence(text: str) -> bool:
    first = text.partition(" ")[0].lower()
    return first in STOPS and is_a_sentence(text)


def name_ending_at(text: str, end: int) -> str:
    """The nouns and adjectives that stand together there."""
    start = end
    for word in reversed(list(WORD.finditer(text, max(0, end - 80), end))[-MOST_WORDS:]):
        is_an_adverb = word[0].islower() and word[0].endswith("ly") and word[0] != "belly"
        is_a_stop = word[0].lower() in STOPS and not (word[0].lower() == "strike" and word.end() == end)
        if text[word.end() : start].strip(" ") or is_a_stop or is_an_adverb or word[0].endswith("'s"):
            break
        start = word.start()
    return text[start:end].strip()


def with_what_follows(text: str, name: str, end: int) -> str:
    """French puts a noun first, and what kind it is after it. The `name` ends there."""
    is_french = FRENCH_ARTICLE.search(text, max(0, end - len(name) - 6), end - len(name)) or name[:2] in ("l'", "d'")
    kinds = WHAT_KIND.finditer(text, end) if is_french else ()
    for kind in islice(kinds, MOST_WORDS - 1):
        if kind.start() != end or kind[1].lower() in STOPS:
            break
        name, end = name + kind[0], kind.end()
    return name


def name_in(phrase: str) -> str:
    """That of the thing which it is about: before the words that say where it is kept, or else at its end."""
    kept = re.search(r" (?:worn|kept|hidden|carried|slung|strapped|under|beneath) ", phrase)
    return name_ending_at(phrase, kept.start() if kept else len(phrase))


def is_uncased(texts: Iterable[str]) -> bool:
    """Whether so few lines begin with a capital that a name need not."""
    firsts = [text[0] for text in texts if text[:1].isalpha()]
    return 5 * sum(map(str.isupper, firsts)) < len(firsts)


def is_titled(text: str) -> bool:
    words = IN_BRACKETS.sub("", text).split()
    return all(not word[0].islower() or word in STOPS or word in PARTICLES for word in words)


def titled(name: str) -> str:
    return name[:1].upper() + name[1:]
