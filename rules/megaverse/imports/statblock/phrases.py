"""Figures that come before their label: `+2 to strike and dodge`, `five attacks per melee`, `420 MDC`."""

import re

from rules.megaverse.imports.statblock import values
from rules.megaverse.imports.statblock.draft import Draft
from rules.megaverse.imports.statblock.labels import ALIGNMENT_SPELLINGS, POINTS, pattern
from rules.text import fold

LONGEST_LABEL = 100
SIGNED = re.compile(r"(?<![0-9])([+-]) ?([0-9]{1,4})%? ?(?:(?:to|on|en|for|pour|à la|aux?) |à l')?", re.IGNORECASE)
JOINED = re.compile(r"(?:,? (?:and|et|&) |, ?| ?/ ?)(?:(?:to|on|en|pour|les?|la) )?", re.IGNORECASE)
HAS_ITS_OWN = re.compile(r" ?(?::|[+-] ?[0-9]{1,3}(?:[,.;]|$))")
ONLY_WHEN = re.compile(
    r" (?:with|when|while|if|in|underwater|avec|quand|si|sous|en vol|pendant|for \w+ (?:melees?|rounds?|minutes?))\b",
    re.IGNORECASE,
)
ACTIONS = re.compile(
    rf"(?<![+\w])(?<!uses )(?<!takes )(?<!costs )(?<!pour )(?<!perd )(?<!gains )(?<!adds )(?<!gagne )"
    rf"({values.COUNT}) (?:a\.?p\.?m\b\.?|at[tk]s?\b"
    r"|(?:(?:physical(?: or \w+)?|melee"
    r"|hand to hand) )?"
    r"(?:attacks?|actions?|attaques?)"
    r"(?:(?: per | par | a | each | every |/)(?:melee round|melee|(?:round|tour)(?: de mêlée)?|mêlée|assaut)"
    r"|(?=[,.;)]|$)(?<!as two attacks)(?<!as 2 attacks)))",
    re.IGNORECASE | re.ASCII,
)
LEVEL = re.compile(
    rf"(?:^|(?<=^\()|(?<=[,;] )|(?<= d[eu] )|(?<=[a-z0-9]{{2}}\. ))({values.COUNT})[ -](?:level|lvl|niveau)\b",
    re.IGNORECASE | re.ASCII,
)
LEVEL_LAST = re.compile(r"\bniveau ([0-9]{1,2})(?=[,.;]|$)")
CALLING = re.compile(r"(?: level)? ([A-Z][\w'-]+(?: [A-Z][\w'-]+){0,3})(?=[.,;]|$)")
XP = re.compile(
    r"(?<![\w,.])([0-9][0-9,]{0,10}) ?(?:xp|exp|experience points|points d'exp[eé]rience)\b\.?(?=[,;)]|$)",
    re.IGNORECASE,
)
XP_AFTER = re.compile(
    r"(?:(?<=\()xp:?|\bcurrent experience(?::| is)) ([0-9][0-9,]{0,10})(?: points)?(?=[,;).]|$)", re.IGNORECASE
)
ALIGNMENT = re.compile(
    r"(?:^|(?<=[,;(./] )|(?<=alignment )|(?<=alignement )|(?<=\()"
    rf"|(?<= )(?=(?-i:[A-Z])\w+$))({pattern('|'.join(ALIGNMENT_SPELLINGS))})(?: alignment)?(?=[,;.)]"
    r"| [(/]|$| (?:human|elf|dwarf|d-bee|mutant)\b)",
    re.IGNORECASE,
)
POOL = re.compile(
    rf"(?:^|(?<=[,;] ))([0-9][0-9,]{{0,8}}) ?({pattern('|'.join(POINTS.values()))})\.?(?=[,;]|$|(?<=\.) )",
    re.IGNORECASE,
)


def read(draft: Draft, text: str) -> str:
    """Take these phrases from a text, and give back the rest."""

    def take(key: str, found: re.Match[str]) -> str:
        if not key or not (count := values.number(found[1])):
            return found[0]
        keep = draft.bonus if key == "actions" else draft.field if key in ("level", "xp") else draft.figure
        keep(key, count[0], found[0])
        return ""

    text = ACTIONS.sub(lambda found: take("actions", found), text)
    if (
        (level := LEVEL.search(text))
        and "occ" not in draft.stated.sheet
        and (calling := CALLING.match(text, level.end()))
    ):
        draft.field("occ", calling[1], calling[1])
        text = text[: level.end()] + text[calling.end() :]
    text = LEVEL.sub(lambda found: take("level", found), text)
    text = LEVEL_LAST.sub(lambda found: take("level", found), text)
    text = XP_AFTER.sub(lambda found: take("xp", found), XP.sub(lambda found: take("xp", found), text))
    if (alignment := ALIGNMENT.search(text)) and fold(alignment[1]) in ALIGNMENT_SPELLINGS:
        draft.field("alignment", ALIGNMENT_SPELLINGS[fold(alignment[1])], alignment[0])
        text = text[: alignment.start()] + text[alignment.end() :]
    text = POOL.sub(lambda found: take(draft.labels.key(found[2]), found), text)
    rest, at = [], 0
    for signed in SIGNED.finditer(text):
        keys, end = _targets(draft, text, signed.end())
        if keys and signed.start() >= at and not ONLY_WHEN.match(text, end):
            for key in keys:
                draft.bonus(key, int(signed[1] + signed[2]), text[signed.start() : end])
            rest.append(text[at : signed.start()])
            at = end
    return "".join([*rest, text[at:]])


def _targets(draft: Draft, text: str, at: int) -> tuple[list[str], int]:
    keys: list[str] = []
    end = at
    while found := draft.labels.label.match(text[at : at + LONGEST_LABEL]):
        key = draft.labels.bonus_key(draft.labels.key(found[1]))
        if not key or (keys and HAS_ITS_OWN.match(text, at + found.end())):
            break
        keys.append(key)
        end = at + found.end()
        if not (joined := JOINED.match(text, end)):
            break
        at = joined.end()
    return list(dict.fromkeys(keys)), end
