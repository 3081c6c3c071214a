"""The singular of a name that a GM typed in the plural, in English or in French."""

import re

from django.utils.translation import get_language

PLURALS = (
    ("s", ""),
    ("es", ""),
    ("[sx]", ""),
    ("ves", "f"),
    ("ves", "fe"),
    ("ies", "y"),
    ("men", "man"),
    ("aux", "al"),
)
COMPLEMENT = re.compile(r"\s(?:(?:of|at|in|with|from|de|du|des|à|au|aux|en|sans|avec)\s|d['’])", re.IGNORECASE)
"""What follows it keeps its number: "men at arms", "chiens des docks"."""
# The first rule that fits a word gives its singular.
EITHER = (
    (r"(ss|\b(?:ours|souris|brebis|marquis|cyclops|chaos|gros|gris|fils|héros|vieux|rhinocéros))$", r"\1"),
    (r"(el|al|ol|dwar|thie)ves$", r"\1f"),
    (r"(kni|wi)ves$", r"\1fe"),
    (r"(?<!speci)(m)en$", r"\1an"),
    (r"(eau|ou)x$", r"\1"),
    (r"aux$", "al"),
)
SINGULARS = {
    "en": (
        *EITHER,
        (r"([iu]s)$", r"\1"),
        (r"(zombie|pixie|genie|faerie|brownie|rookie)s$", r"\1"),
        (r"ies$", "y"),
        (r"(ch|sh|x|ss|hero)es$", r"\1"),
        (r"s$", ""),
    ),
    "fr": (*EITHER, (r"([ao]is|intrus|virus)$", r"\1"), (r"s$", "")),
}


def spellings(name: str) -> list[str]:
    """All that a name may be the plural of, itself first: for looking it up.

    English puts the last word in the plural, and French the first or all of them: "chiens de guerre".
    """
    found = [name.lower()]
    for pattern, count in ((r"{}$", 1), (r"{}\b", 1), (r"{}\b", 0)):
        found += [re.sub(pattern.format(ending), stem, found[0], count=count) for ending, stem in PLURALS]
    return list(filter(None, dict.fromkeys(found)))


def singular(name: str) -> str:
    """The likeliest one in the reader's language, for a name that is in no list."""
    language = get_language() or "en"
    end = found.start() if (found := COMPLEMENT.search(name)) else len(name)
    agreeing = r"[^\W\d]{3,}" if language == "fr" else r"[^\W\d]{3,}$"
    rules = SINGULARS.get(language, SINGULARS["en"])

    def one(word: re.Match[str]) -> str:
        fitting = (rule for rule in rules if re.search(rule[0], word[0], re.IGNORECASE))
        return next((re.sub(*rule, word[0], flags=re.IGNORECASE) for rule in fitting), word[0])

    return re.sub(agreeing, one, name[:end]) + name[end:]
