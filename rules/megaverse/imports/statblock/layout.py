"""Tables, broken lines and headings: what it takes to have each value on the line of its label."""

import re

from rules.megaverse.imports.statblock import values
from rules.megaverse.imports.statblock.labels import TEXTS, Labels, by_first_letter, squeeze
from rules.pasted import Line
from rules.remembering import remembered

HEADINGS = {
    "class": "o.c.c skills|r.c.c skills|class skills|competences de classe",
    "related": "skills|skills of note|related skills|o.c.c related skills|other skills|notable skills|key skills"
    "|physical skills|competences",
    "secondary": "secondary skills|competences secondaires",
    "proficiencies": "weapon proficiencies|w.ps|competences d'armes|maitrises d'armes|maîtrises d'armes",
    "weapons": "weapons|weapon|weps|guns|armament|armement|armes|arme|mega damage|mega dommages",
    "armour": "armor|armour|body armor|body armour|wears|wearing|worn|armor worn|worn armor|protection|armure",
    "ppe": "spells|spells known|spell knowledge|magic|powers|magie|sorts|sorts connus|pouvoirs",
    "isp": "psionics|psi|psi powers|psionic powers|psychic powers|psioniques|pouvoirs psioniques|pouvoirs psi",
    "gear": "gear|equipment|weapons & equipment|weapons and equipment|standard equipment|inventory|possessions"
    "|equipement|stuff|kit|items|belongings|pack"
    "|carries|carried|carrying",
    "notes": "notes|g.m note|g.m notes|description|background|history|appearance|personality|histoire|bio|biography"
    "|backstory",
    "plain": "attributes|the eight attributes|stats|quick stats|statistics|statistiques|attributs|caracteristiques"
    "|combat"
    "|combat data|bonuses|vitals|totals"
    "|combat bonuses|total combat bonuses|total bonuses|saving throw bonuses"
    "|combat/bonuses|combat skills|bonus|bonus totaux|saves|saving throws|sauvegardes|physical data|general information"
    "|abilities|natural abilities|special abilities|character statistics|physical statistics|social statistics",
}
ANY_SKILLS = r"|(?!secondary|combat|all |save)[a-z]{3,12} skills|skills (?:i|that|he|she|they|worth|to)\b[a-z' ]{1,30}"
WORDED = {"related": ANY_SKILLS, "plain": r"|(?:combat|total|final) (?:totals|modifiers|bonuses)"}
SECTIONS = [rf"(?P<{key}>{by_first_letter(spelt)}{WORDED.get(key, '')})" for key, spelt in HEADINGS.items()]
HEADING = re.compile(rf"(?:{'|'.join(SECTIONS)})(?: ?\([^()]{{0,80}}\))? ?(?::|- |$|(?<=totals )are ) ?", re.IGNORECASE)
BROKEN = re.compile(
    r"(?:[+-] ?[0-9]{1,2}%? (?:to|on|vs\.?|to save|to save vs\.?)|\b(?:attacks per|strike,|and))$", re.IGNORECASE
)
A_LETTER = re.compile(r"\w")
OPEN_BONUS = re.compile(r"[+-][0-9]{1,2}$|\+[0-9][^.]{0,40}[a-z,]$")


A_WHOLE_CELL = re.compile(r"^[A-Za-z][^0-9]*[ :]\+?[0-9]|^\+?[0-9]{1,3} [A-Za-z]")
"""It has both a label and its figure."""
A_CELL_OF_A_LIST = re.compile(rf"{A_WHOLE_CELL.pattern}|^[a-z ]{{4,}}$|^\w+: \w")
PAIRED = re.compile(r"\b(strike|parry) ?/ ?(parry|dodge):? ([+-]?[0-9]{1,3})(?: ?/ ?([+-]?[0-9]{1,3}))?", re.IGNORECASE)
INLINE_LIST = re.compile(
    r"(?<=[0-9%).;])(?<![A-Z]\.) (?=(?:Skills|Weapons|Armou?r|Equipment|Gear|Spells|Notes|Bonuses):)"
)


@remembered
def heading(text: str) -> tuple[str, str]:
    """The section that a line opens, if any, and the rest of the line."""
    if not (found := HEADING.match(text)):
        return "", text
    key, rest = str(found.lastgroup), text[found.end() :]
    is_save = key in ("ppe", "isp") and re.match(r"[-+0-9]|minor|major|master", rest, re.IGNORECASE)
    is_skill = key == "notes" and re.match(r"[^.,]{1,40} \(?[0-9]{1,3}%", text)
    return ("", text) if is_save or is_skill else (key, rest)


def arrange(lines: list[Line], labels: Labels) -> list[Line]:
    """Blank lines stay, since they end a list."""
    done: list[Line] = []
    for line in lines:
        if not A_LETTER.search(line.text) and line.raw.strip() and line.quoted is None:
            continue
        above = done[-1].text if done and len(done[-1].text) < 400 and line.text else ""
        if joined := above and (under_heads(above, line.text, labels) or _continued(above, line, labels)):
            done[-1] = done[-1].saying(joined)
        else:
            done.append(line)
    return [line.saying(part) for line in done for part in _parts(line)]


def _parts(line: Line) -> list[str]:
    """`Parry/Dodge: +6/+5` is two figures, and a list that starts in mid-line gets a line of its own."""
    cells = _cells(line.text) if "|" in line.text else []
    are_whole = (
        cells and (":" in cells[0] or A_WHOLE_CELL.search(cells[0])) and all(map(A_CELL_OF_A_LIST.search, cells))
    )
    text = ", ".join(cells) if are_whole else " ".join(line.text.replace("|", " ").split())
    if "/" in text:
        text = PAIRED.sub(lambda both: f"{both[1]}: {both[3]}, {both[2]}: {both[4] or both[3]}", text)
    return INLINE_LIST.split(text) if line.quoted is None else [text]


def _cells(text: str) -> list[str]:
    if "|" in text:
        return [cell.strip() for cell in text.split("|") if cell.strip()]
    return text.replace(" (", "(").split()


def under_heads(above: str, text: str, labels: Labels) -> str:
    heads, cells = _cells(above), _cells(text)
    if "|" not in above and len(heads) > len(cells) > 2 and text[0] in "+0123456789":
        spelt = [found[0] for found in labels.label.finditer(above)]
        heads = spelt if squeeze("".join(spelt)) == squeeze(above) else heads
    cells = cells[:-1] if "|" in text and len(cells) == len(heads) + 1 > 3 and " " in cells[-1] else cells  # A remark.
    if len(heads) != len(cells) or re.search(r"[0-9]", above.replace("H2H", "")):
        return ""
    if sum(bool(labels.key(head)) for head in heads) < max(2, len(heads) - 2):
        return ""
    is_a_field = "|" not in above and len({head.endswith(":") for head in heads}) > 1
    if is_a_field or any(labels.key(cell) for cell in cells):
        return ""
    return "; ".join(f"{head.rstrip(':')}: {cell}" for head, cell in zip(heads, cells, strict=True))


def _continued(above: str, line: Line, labels: Labels) -> str:
    text = line.text
    if (BROKEN.search(above, max(0, len(above) - 30)) and not heading(text)[0]) or (
        OPEN_BONUS.search(above)
        and re.match(r"to |and |on |contre |pour |vs|saves? vs|parry|dodge|roll with [a-z/ ]+$", text)
    ):
        return f"{above} {text}"
    fields = labels.split(above)
    if len(fields) != 1 or not fields[0].key or fields[0].value or heading(above)[0]:
        return ""
    if re.fullmatch(r"\([^()]{0,30}\)", text):
        return f"{above.rstrip(':')} {text}"
    if any(field.key for field in labels.split(text)) or heading(text)[0]:
        return ""
    fits = ":" not in text if fields[0].key in TEXTS else values.figure(text) and not re.match(r"\+ ?[0-9]+ \w", text)
    return f"{above.rstrip(':')}: {text}" if fits else ""
