"""The words that tell of something that a character's sheet lacks, such as a resistance."""

import re

from rules.megaverse.imports.book import grammar, measures, natures
from rules.megaverse.imports.book.prose import scores, sentences
from rules.megaverse.imports.book.terms import SOMEBODY_ELSES
from rules.megaverse.imports.statblock import values
from rules.megaverse.imports.statblock.draft import Draft
from rules.megaverse.imports.statblock.reader import IN_ADDITION
from rules.pasted import Line

HOW_IT_HARMS = re.compile(
    r"impervious|immun|invulnerab|resist|vulnerab|susceptib|unaffected|unharmed|no effect|(?:not|cannot|n't) (?:be )?"
    r"(?:harm|hurt|affect|bother)|\b(?:no|half|halved?|1/2|double[sd]?|twice|triple|quarter)\b[^.;]{0,20}damage"
    r"|insensible|résist|vulnérab|craint|(?:double|moiti[eé]|demi|triple|aucuns?|pas)[ -]?(?:des? )?(?:d[eé]g[aâ]t"
    r"|dommage)"
    r"|d[eé]g[aâ]ts doubl|sans effet|affecte pas|aucun (?:mal|effet)|moitié moins|fois (?:plus|moins)"
    r"|damage[^.;]{0,30}\b(?:halved|doubled|by half)"
    r"|\b(?:to|from) (?:fire|cold|silver|electricity)(?:[.,;]| and |$)",
    re.IGNORECASE,
)
A_REMARK = re.compile(r"(?:including|even) magic\w*|saves? (?:vs\.?|versus|against) [^,;]*", re.IGNORECASE)
A_NUMBER = rf"(?:{values.DAMAGE}|{measures.COUNT})"
NEAR = r"(?:[^.;0-9]|\.(?! [A-Z][a-z])){0,25}?"
GREAT = "(?:supernat|surnat|roboti|augment)"
SIGNS = {
    key: re.compile(sign, re.IGNORECASE)
    for key, sign in {
        "strength": rf"{GREAT}{NEAR}(?:strength|strong|p\.s)|(?:strength|\bp\.?s\b|\bforce)[^;]{{0,25}}{GREAT}"
        rf"|(?:^|\(){GREAT}\w*(?:\)|$)|\bis supernatural|\b(?:est|comme) surnaturelle",
        "level": rf"\b(?![0-9]){values.COUNT}[ -](?:level|niveau)\b(?! (?:spell|of|magic))",
        "regeneration": rf"(?:regenerat|recover|regain|heals){NEAR}{NEAR}{A_NUMBER}"
        rf"|{values.DAMAGE} [ms]\.?d\.?c{NEAR}\b(?:per|each|every) (?:melee|round|minute|hour)",
        "actions": rf"{A_NUMBER}{NEAR}(?:attacks|attaques|actions|times|fois) (?:per|par|each|a|every|in a) "
        rf"(?:melee|round)|{measures.COUNT} [a-z]+s per melee",
        "powers": r"[a-z] \([0-9]{1,3}\), [^()]{3,40} \([0-9]{1,3}\)",
        "extras": rf"^(?=[^0-9]*bonus[^0-9]*$).*?(?:{IN_ADDITION.pattern})",
        "horror_factor": rf"(?<!vs )(?<!vs\. )horror factor{NEAR}(?<!\+)[0-9]",
        "alignment": scores.ALIGNMENT.pattern,
        "speed_kmh": r"^(?!.*(?:water|swim|fl[yi]|\b(?:air|vol)\b|cruis)).*?(?:mph|km/?h|kph)\b",
        "fly_kmh": r"(?:\bfl[yi]|\b(?:air|vol)\b).{0,80}?(?:mph|km/?h|kph)\b",
    }.items()
}
CUES = {
    "strength": "supernat surnat roboti augment",
    "level": "level niveau",
    "regeneration": "regenerat recover regain heals melee round minute hour",
    "actions": "melee round",
    "extras": "bonus",
    "horror_factor": "horror",
}
NOT_A_MACHINES, ONLY_A_MACHINES = (
    {"strength", "level", "actions", "regeneration", "alignment"},
    {"speed_kmh", "fly_kmh"},
)


def warn(draft: Draft, lines: list[Line]) -> None:
    """Once for each thing that it lacks. The name of a power, such as Impervious to Fire, tells of none."""
    stated = draft.stated
    had = {*stated.sheet, *stated.figures, *stated.totals}
    had |= NOT_A_MACHINES if stated.kind == "object" else ONLY_A_MACHINES
    had = had | {"powers"} if had.isdisjoint({"max_ppe", "max_isp"}) else had - {"powers"}
    had |= {"extras"} if stated.extras or stated.totals.keys() <= {"actions"} else set()
    resisted = {each["kind"] for each in stated.sheet.get("resistances", [])}
    powers = [each["name"] for each in stated.sheet.get("powers", [])]
    for sentence in sentences.cut(line for line in lines if line.quoted is None):
        text = sentence.text
        keys = {key for key, sign in SIGNS.items() if key not in had and _may_tell(text, key) and sign.search(text)}
        keys -= {"powers"} if any(name in text for name in powers) else set()
        tells_of_harm = natures.names_a_kind(text) and HOW_IT_HARMS.search(text)
        kinds = set(natures.kinds_in(A_REMARK.sub("", text)) if tells_of_harm else []) - resisted
        is_anothers = keys and (SOMEBODY_ELSES.search(text) or text.endswith("?"))
        if (kinds and not any(name in text for name in powers)) or (keys and not is_anothers):
            had, resisted = had | keys, resisted | kinds
            draft.remarks.may_hold_a_figure(sentence.line, text)


def _may_tell(text: str, key: str) -> bool:
    return key not in CUES or grammar.mentions(text, CUES[key])
