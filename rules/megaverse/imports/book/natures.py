"""Great strength, regeneration and resistances, as a creature's text tells them."""

import re
from typing import Any

from rules.megaverse.imports.statblock import values

STRENGTH = re.compile(
    r"\(?\b(supernatural|robot(?:ic)?|augmented|bionic)\b(?:\)|(?<=[dcl])(?=[,;] [+-])| (?:p\.?s\b\.?|strength))"
    r"|(?:(?<=[0-9] )|(?<=[0-9], ))(supernatural|robotic|augmented)\b(?! \w)"
    r"|(?:p\.?s\.?|strength)(?:(?: and [\w.]+)? (?:is|are)(?: considered| treated as)?(?: to be)?| type:) "
    r"(supernatural|robotic|augmented)",
    re.IGNORECASE,
)
STRENGTHS = {"robot": "robotic", "bionic": "augmented"}
REGENERATES = re.compile(
    rf"(?:regenerat\w+|(?:recovers|heals)(?= [0-9]\S* [MS]\.?D))[^0-9]{{0,50}}?"
    rf"({values.DAMAGE}|[0-9]{{1,4}})\b[^0-9]{{0,50}}?(?:per |every |each |an? |/ ?)"
    r"(?:full )?(melee|round|minute|hour|day|24 hours)",
    re.IGNORECASE,
)
INTERVALS = {"melee": "round", "24 hours": "day"}
KINDS = {
    "fire": r"fire|heat|flames?",
    "cold": r"cold|ice|frost",
    "electricity": r"electric\w*|lightning",
    "energy": r"energy|lasers?",
    "kinetic": r"kinetic|bullets?|projectiles?",
    "explosive": r"explosi\w+",
    "poison": r"poisons?|toxins?",
    "silver": r"silver",
    "wood": r"wood(?:en)?",
    "water": r"water",
    "holy": r"holy",
    "magic": r"magic(?:al)?(?! fire)",
    "psionic": r"psionics?",
    "other": r"(?:normal|ordinary|all other|mundane|conventional) (?:weapons|attacks)",
}
KIND = re.compile("|".join(rf"\b(?P<{kind}>{words})\b" for kind, words in KINDS.items()), re.IGNORECASE)
FACTORS = {"no": 0, "half": 0.5, "1/2": 0.5, "double": 2, "triple": 3, "quarter": 0.25, "impervious": 0, "immune": 0}
FACTORS |= {
    "invulnerable": 0,
    "resistant": 0.5,
    "vulnerable": 2,
    "twice": 2,
    "x2": 2,
    "x3": 3,
    "unaffected": 0,
    "unharmed": 0,
}
LISTED = (
    rf"(?:(?:all|most|normal|m\.d\.|mega-damage) )?(?:{'|'.join(KINDS.values())})\b"
    r"(?:[ -](?:based|attacks?|weapons?|damage|blasts?)){0,2}"
)
LIST = rf"{LISTED}(?:(?:,? and |,? or |, |/| & )(?:from |to )?{LISTED}(?!(?: (?:do|does|inflicts?|deals?))))*"
RESISTANCE = re.compile(
    r"(?:(?P<how>impervious|immune|invulnerable|resistant|vulnerable|unaffected|unharmed) (?:to|by)"
    r"|(?P<much>no|half|1/2|double|triple"
    rf"|quarter|x2|x3) damage (?:at all |whatsoever )?from) (?P<kinds>{LIST})"
    rf"(?: ?\((?:\w+ ){{0,2}}(?P<noted>no|half|1/2|double|triple|quarter) damage\))?"
    rf"|\b(?P<first>{LISTED}(?:(?:,? and |,? or |/| & ){LISTED})*)"
    r"(?:, [a-z ]{1,30},| (?:such as|like) [a-z ]{1,30}?)? (?:only |also |likewise )?"
    r"(?:do|does|inflicts?|deals?|has|have) (?:only |it |him |her |them )?"
    r"(?P<last>no|half|1/2|double|twice|triple|quarter) (?:(?:the |their |normal |usual ){0,2}damage|effect|harm)",
    re.IGNORECASE,
)


def kinds_in(text: str) -> list[str]:
    return list(dict.fromkeys(str(found.lastgroup) for found in KIND.finditer(text)))


def strength(text: str) -> tuple[str, str]:
    """Its kind, if the text says, and the text without that word."""
    if not (found := STRENGTH.search(text)):
        return "", text
    word = next(filter(None, found.groups())).lower()
    stays = re.sub(rf"\(?{word}\)? ?", "", found[0], flags=re.IGNORECASE) if found[1] else ""
    is_a_label = re.match(r":? ?(?:of )?[0-9]", text[found.end() :])
    rest = re.sub(r"^:? ?of ", " ", text[found.end() :]) if is_a_label else text[found.end() :]
    return STRENGTHS.get(word, word), (text[: found.start()] + stays * bool(is_a_label) + rest).replace(
        " ,", ","
    ).strip()


def regeneration(text: str) -> tuple[dict[str, Any], str] | None:
    """And the words that say so."""
    if not (found := REGENERATES.search(text)):
        return None
    every = found[2].lower()
    return {"dice": values.formula(found[1]), "every": INTERVALS.get(every, every)}, found[0]


def resistances(text: str) -> list[tuple[dict[str, Any], str]]:
    """Likewise."""
    return [
        (
            {
                "kind": kind,
                "factor": FACTORS[(found["noted"] or found["last"] or found["much"] or found["how"]).lower()],
            },
            found[0],
        )
        for found in RESISTANCE.finditer(text)
        for kind in kinds_in(found["kinds"] or found["first"])
    ]
