"""Looks through what passed for prose for figures that the sheet lacks, since no pattern knows every wording."""

import re

from rules.megaverse.imports.book import measures, natures
from rules.megaverse.imports.book.prose.sentences import Sentence
from rules.megaverse.imports.book.terms import SOMEBODY_ELSES
from rules.megaverse.imports.statblock import values
from rules.megaverse.imports.statblock.draft import Draft

HOW_IT_HARMS = re.compile(
    r"impervious|immun|invulnerab|resist|vulnerab|susceptib|unaffected|unharmed|no effect|(?:not|cannot|n't) (?:be )?"
    r"(?:harm|hurt|affect|bother)|\b(?:no|half|halved?|1/2|double[sd]?|twice|triple|quarter)\b[^.;]{0,20}damage"
    r"|damage[^.;]{0,30}\b(?:halved|doubled|by half)",
    re.IGNORECASE,
)
A_REMARK = re.compile(r"(?:including|even) magic\w*|saves? (?:vs\.?|versus|against) [^,;]*", re.IGNORECASE)
A_NUMBER = rf"(?:{values.DAMAGE}|{measures.COUNT})"
NEAR = r"(?:[^.;0-9]|\.(?! [A-Z][a-z])){0,25}?"
SIGNS = {
    key: re.compile(sign, re.IGNORECASE)
    for key, sign in {
        "strength": rf"supernatural{NEAR}(?:strength|strong|p\.s)|(?:strength|p\.s){NEAR}supernatural",
        "regeneration": rf"(?:regenerat|recover|regain|heals){NEAR}{NEAR}{A_NUMBER}"
        rf"|{values.DAMAGE} [ms]\.?d\.?c{NEAR}\b(?:per|each|every) (?:melee|round|minute|hour)",
        "actions": rf"{A_NUMBER}{NEAR}(?:attacks|actions|times) (?:per|each|a|every|in a) (?:melee|round)",
        "horror_factor": rf"(?<!vs )(?<!vs\. )horror factor{NEAR}[0-9]",
        "speed_kmh": r"^(?!.*(?:water|swim|fl[yi]|\bair\b|cruis)).*?(?:mph|km/?h|kph)\b",
        "fly_kmh": r"(?:\bfl[yi]|\bair\b).{0,80}?(?:mph|km/?h|kph)\b",
    }.items()
}
NOT_A_MACHINES, ONLY_A_MACHINES = {"strength", "actions", "regeneration"}, {"speed_kmh", "fly_kmh"}
LEFT_OVER = re.compile(
    rf"{values.DAMAGE}|[0-9] ?%|(?<![\w)])\+ ?[0-9]|[0-9] ?(?:[ms]\.?d\b|[ms]\.?d\.?c|h\.?p\b|hit points|p\.?p\.?e"
    r"|i\.?s\.?p)"
    rf"|\b(?-i:I\.?Q|M\.?[EA]|P\.?[SPEB]|Spd)\b{NEAR}[0-9]",
    re.IGNORECASE,
)


def warn_of_what_is_lacking(draft: Draft, left: list[Sentence], told: set[int]) -> None:
    """In the lines that are `told`, any figure that is left draws one. In a description, only one that it lacks."""
    stated = draft.stated
    had = {*stated.sheet, *stated.figures, *stated.totals}
    had |= NOT_A_MACHINES if "seats" in stated.sheet else ONLY_A_MACHINES
    resisted = {each["kind"] for each in stated.sheet.get("resistances", [])}
    for sentence in left:
        text = sentence.text
        keys = {key for key, sign in SIGNS.items() if key not in had and sign.search(text)}
        kinds = set(natures.kinds_in(A_REMARK.sub("", text)) if HOW_IT_HARMS.search(text) else []) - resisted
        is_its_own = (
            keys or (sentence.line in told and LEFT_OVER.search(sentence.rest))
        ) and not SOMEBODY_ELSES.search(text)
        if kinds or is_its_own:
            had, resisted, draft.remarks.line = had | keys, resisted | kinds, sentence.line
            draft.remarks.may_hold_a_figure(text)
