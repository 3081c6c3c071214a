"""Looks through what passed for prose for figures that the sheet lacks, since no pattern knows every wording."""

import re

from rules.megaverse.imports.book import measures, natures
from rules.megaverse.imports.book.terms import SENTENCES, SOMEBODY_ELSES
from rules.megaverse.imports.statblock import values
from rules.megaverse.imports.statblock.draft import Draft
from rules.pasted import Line, read_as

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
A_FIGURE = rf"({values.DAMAGE}|(?<![\w+,-])[0-9]{{1,4}})"
HAVING = r"\b(?:has|have|(?:creatures?|beings?|psychic) with) (?:[^.;()]{0,30}?(?:\.[A-Z]\.[A-Z]\.)?,? and )?"
TOLD = {
    key: re.compile(told, re.IGNORECASE)
    for key, told in {
        "max_mdc": rf"(?:creatures?|beings?) with {A_FIGURE} m\.?d\.?c",
        "max_hp": rf"{HAVING}{A_FIGURE} hit points",
        "max_ppe": rf"{HAVING}{A_FIGURE} p\.?p\.?e",
        "max_isp": rf"{HAVING}{A_FIGURE} i\.?s\.?p",
        "horror_factor": r"horror factor (?:of|is) ([0-9]{1,2})\b",
    }.items()
}


def take_what_is_told(draft: Draft, lines: list[Line]) -> None:
    """A figure that no label gave is taken from a sentence, with a warning, since it may be somebody else's."""
    stated = draft.stated
    had = {*stated.sheet, *stated.figures, *(["max_hp"] if "max_mdc" in stated.figures else [])}
    for key, told in TOLD.items():
        sentences = ((line, told.search(line.text)) for line in lines if key not in had and stated.figures)
        line, found = next(((line, found) for line, found in sentences if found), (None, None))
        if line and found and (figure := values.figure(found[1])):
            draft.remarks.line = line.number
            (draft.figure if key.startswith("max_") else draft.field)(key, figure[0], found[0])
            draft.remarks.warn(read_as(line.number, found[0], str(figure[0])))


def warn_of_what_is_lacking(draft: Draft, prose: list[Line]) -> None:
    stated = draft.stated
    had = {*stated.sheet, *stated.figures, *stated.totals}
    had |= NOT_A_MACHINES if "seats" in stated.sheet else ONLY_A_MACHINES
    resisted = {each["kind"] for each in stated.sheet.get("resistances", [])}
    for line in prose:
        for sentence in SENTENCES.split(line.text):
            keys = {key for key, sign in SIGNS.items() if key not in had and sign.search(sentence)}
            named = natures.kinds_in(A_REMARK.sub("", sentence)) if HOW_IT_HARMS.search(sentence) else []
            kinds = set(named) - resisted
            if kinds or (keys and not SOMEBODY_ELSES.search(sentence)):
                had, resisted, draft.remarks.line = had | keys, resisted | kinds, line.number
                draft.remarks.may_hold_a_figure(sentence)
