"""Great strength, regeneration and resistances, as a creature's text tells them."""

import re
from typing import Any

from rules.megaverse.imports.book.grammar import DENIAL, mentions
from rules.megaverse.imports.statblock import values
from rules.remembering import remembered

A_STRENGTH = "supernatural|surnaturelle|robot(?:ic|ique)?|augment(?:ed|ée)|bionic"
STRENGTH = re.compile(
    rf"\(?(?:\bforce )?\b({A_STRENGTH})\b(?:\)"
    r"|(?<=[dcl])(?=[,;] [+-])"
    r"| (?:p\.?s\b\.?|strength))"
    r"|(?:(?<=[0-9] )|(?<=[0-9], ))(supernatural|robotic|augmented)\b(?! (?!hit points|P\.?[PE]\b)\w)"
    r"|(?:p\.?s\.?|strength|(?<=; )all|all attributes)(?:(?: and [\w.]+)? (?:is|are)(?: considered"
    r"| treated as)?(?: to be)?| type:) "
    r"(supernatural|robotic|augmented)|\bforce(?: est|:)? (surnaturelle|robotique|augmentée)",
    re.IGNORECASE,
)
STRENGTHS = {
    "surnaturelle": "supernatural",
    "robotique": "robotic",
    "augmentée": "augmented",
    "robot": "robotic",
    "bionic": "augmented",
}
REGENERATES = re.compile(
    r"\b(?:(?:bio-?)?régén[èé]r\w+|récupère|(?:bio)?regen(?:erat\w+|s)?\b|recover\w*|regain\w*|(?<!can )(?:heal|mend"
    r"|knit)s"
    r"|restor(?:es|ing)|(?:gets?|getting|grows?|knits?) back)"
    rf"[^0-9]{{0,50}}?({values.DAMAGE}|[0-9]{{1,4}})\b(?! ?(?:%|[PI]\.?[PS]\.?[EP]))[^0-9]{{0,50}}?"
    r"(?:\bp[ae]r |\bevery |\beach |\ban? |/ ?)(?:full )?(melee|mêlée|round|minute|hour|heure|day|jour|24 hours)",
    re.IGNORECASE,
)
OF_REGENERATION = "gen gén récup recover regain heals mends knit restor back"
INTERVALS = {"melee": "round", "mêlée": "round", "heure": "hour", "jour": "day", "24 hours": "day"}
KINDS = {
    "fire": r"fire|heat|flames?|feu",
    "cold": r"cold|ice|frost|froid",
    "electricity": r"electric\w*|lightning|électricité",
    "energy": r"energy|lasers?|énergie",
    "kinetic": r"kinetic|bullets?|projectiles?",
    "explosive": r"explosi\w+",
    "poison": r"poisons?|toxins?",
    "silver": r"silver|argent",
    "wood": r"wood(?:en)?",
    "water": r"water",
    "holy": r"holy",
    "magic": r"magic(?:al)?(?! fire)|magie",
    "psionic": r"psionics?|psioniques",
    "other": r"(?:normal|ordinary|all other|mundane|conventional) (?:weapons|attacks)",
}
KIND = re.compile(rf"\b(?=\w)(?:{'|'.join(f'(?P<{kind}>{words})' for kind, words in KINDS.items())})\b", re.IGNORECASE)
ANY_KIND = re.compile(rf"(?:{'|'.join(KINDS.values())})\b")
HARMS = r"(?:do|does|inflicts?|deals?|takes?|suffers?|makes?|causes?)(?: (?:only|just|it|him|her|them|the)){0,2} "
OF_THE_HARM = r"(?: (?:of|the|their|its|normal|usual|as|much|des)){0,3} (?:damage|dmg|harm|dégâts|dommages)\b"
FACTORS = {
    0: r"impervious|immun(?:e|ity|ities:?)|invuln[eé]rables?|unaffected|unharmed|insensibles?|immunisée?s?"
    r"|immunités?:?|sans effet|aucun dégât"
    r"|ne lui fait aucun (?:mal|effet)|ne l'affecte pas"
    r"|no (?:damage|dmg|effect|harm)|(?:do|does) nothing"
    r"|(?:not|cannot|\w+n't|never) (?:be |even )?(?:harm|hurt|affect|bother|touch)\w*|ignores?|shrugs? off|useless",
    0.25: rf"quarter{OF_THE_HARM}",
    0.5: rf"resistant|résistante?s?|halve[sd]?|demi-?dégâts"
    rf"|(?:half|1/2|moitié)(?:{OF_THE_HARM}|(?= from|$))|{HARMS}half|la moitié",
    2: rf"vulnerable|doubled|doublés|(?<=dégâts )doubles|le double"
    rf"|(?:double|twice)(?:{OF_THE_HARM}|(?= from|$))|(?:x2|2x)(?=[ ,.;)]|$)"
    rf"|{HARMS}(?:double|twice)(?!-)",
    3: rf"(?:triple|x3|3x){OF_THE_HARM}|{HARMS}triple",
}
HOW_MUCH = re.compile(rf"\b(?:{'|'.join(f'({told})' for told in FACTORS.values())})\b(?:{OF_THE_HARM})?", re.IGNORECASE)
LISTED = (
    rf"(?:(?:all|most|any|other|normal|non-magical|m\.d\.|mega-damage) ){{0,2}}"
    rf"(?:l'|armes (?:à|en) |pouvoirs )?(?:{'|'.join(KINDS.values())})\b"
    r"(?:[ -](?:based|attacks?|weapons?|damage|blasts?)){0,2}"
)
UNLISTED = r"(?:(?!(?:and|or|but|him|her|it|them) )[a-z]+(?: [a-z]+)?(?:,? and |,? or |, ))"
FROM_THESE = re.compile(
    r"(?: at all| whatsoever)?(?: (?:to|by|from|against|(?:dus )?(?:aux?|à(?: la)?)|du|des?|(?:contre"
    r"|par)(?: les?)?):?|:"
    r"|(?<=[se:])(?<!damage)"
    r"(?<!double)(?: anything)?"
    rf"|(?<=off)) {UNLISTED}{{0,3}}?{LISTED}"
    rf"(?:(?:,? and |,? or |, |/| [&+] | et )(?:from |to |les? |aux? |à |du )?{UNLISTED}{{0,2}}?{LISTED}"
    r"\b(?!(?:[ -](?:based|attacks?|weapons?)){0,2} "
    r"(?:only|do|does|inflicts?|deals?|ha[sv]e?|ne|lui|inflige|fait)\b))*",
    re.IGNORECASE,
)
OF_ITS_OWN_BLOWS = re.compile(
    r" (?:(?:to|against) (?!its?\b|me\b|him|his|her|them|th(?:e|is|ese) )|(?:on|with) an? |if (?:the \w+ |they )?save)",
    re.IGNORECASE,
)
LAST_CLAUSE = re.compile(r".*(?:;|\. |\b(?:but|while|whilst|whereas|mais)\b)|", re.IGNORECASE)
AFTER_DICE = re.compile(rf".*{values.DAMAGE}[^,()]* (?:per|each|every) \w+(?: round)?, ", re.IGNORECASE)
NOT_A_KIND = re.compile(
    r"(?:including|even|normal or|natural or|normal and|its|his|her|(?:under|in|of) (?:the )?(?=water)"
    r"|saves? (?:vs\.?|versus|against)) ?\w+",
    re.IGNORECASE,
)
DENIED = re.compile(
    rf"{DENIAL}(?: [a-z]+ly| be| de| du tout)? $",
    re.IGNORECASE,
)
LIKEWISE = re.compile(r",? (?:(?:as|and so) do(?:es)?|tout comme) [^.;,]{1,60}")
FARTHEST_KIND = 120


@remembered
def names_a_kind(text: str) -> bool:
    return bool(ANY_KIND.search(text.lower()))


def kinds_in(text: str) -> list[str]:
    return list(dict.fromkeys(str(found.lastgroup) for found in KIND.finditer(text)))


def _is_denied(text: str, at: int) -> bool:
    return bool(DENIED.search(text, max(0, at - 30), at))


@remembered
def strength(text: str) -> tuple[str, str]:
    """Its kind, if the text says, and the text without that word."""
    found = mentions(text, "supernat surnat robot augment bionic") and STRENGTH.search(text)
    if not found or _is_denied(text, found.start()):
        return "", text
    word = next(filter(None, found.groups())).lower()
    stays = re.sub(rf"\(?(?:force )?{word}\)? ?", "", found[0], flags=re.IGNORECASE) if found[1] else ""
    is_a_label = re.match(r":? ?(?:of )?[0-9]", text[found.end() :])
    rest = re.sub(r"^:? ?of ", " ", text[found.end() :]) if is_a_label else text[found.end() :]
    return STRENGTHS.get(word, word), (text[: found.start()] + stays * bool(is_a_label) + rest).replace(
        " ,", ","
    ).strip()


def regeneration(text: str) -> tuple[dict[str, Any], str] | None:
    """And the words that say so."""
    if not (found := mentions(text, OF_REGENERATION) and REGENERATES.search(text)):
        return None
    every = found[2].lower()
    return {"dice": values.formula(found[1]), "every": INTERVALS.get(every, every)}, found[0]


def resistances(text: str) -> list[tuple[dict[str, Any], str]]:
    """Likewise. The kinds follow the words for how much, or else come before them in their clause."""
    if not names_a_kind(text):
        return []
    found: list[tuple[dict[str, Any], str]] = []
    done, latest = 0, list[dict[str, Any]]()
    for much in HOW_MUCH.finditer(text):
        factor, start, end = list(FACTORS)[(much.lastindex or 1) - 1], much.start(), much.end()
        if _is_denied(text, start):
            done = end
            continue
        before = LAST_CLAUSE.sub("", text[max(done, start - FARTHEST_KIND) : start], count=1)
        before = AFTER_DICE.sub("", before)
        if listed := FROM_THESE.match(text, end, end + FARTHEST_KIND):
            kinds, end = kinds_in(NOT_A_KIND.sub("", listed[0])), listed.end()
        elif OF_ITS_OWN_BLOWS.match(text, end) or re.search(values.DAMAGE, before, re.IGNORECASE):
            continue
        else:
            likewise = LIKEWISE.match(text, end)
            start, end = start - len(before), likewise.end() if likewise else end
            kinds = kinds_in(NOT_A_KIND.sub("", before) + (likewise[0] if likewise else ""))
        if "damage" in much[0] and re.fullmatch(r" ?[(,-] ?(?:\w+ ){0,2}", text[done : much.start()]):
            for each in (each for each in latest if each["kind"] in kinds or not kinds):  # "Resistant (no damage)".
                each["factor"] = factor
        done, latest = end, [{"kind": kind, "factor": factor} for kind in kinds]
        found += [(each, text[start:end]) for each in latest]
    return found
