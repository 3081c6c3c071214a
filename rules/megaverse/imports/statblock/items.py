"""Skills, proficiencies, weapons, armour and powers. Each reader says whether it took the text."""

import re
from typing import Any

from rules.megaverse.imports.statblock import skills, values
from rules.megaverse.imports.statblock.draft import Draft
from rules.megaverse.models.library import Library
from rules.remembering import remembered

LONGEST_ITEM = 300
LEARNED = re.compile(r" ?\(learned at level ([0-9]{1,2})\)", re.IGNORECASE)
CHANCE = re.compile(r"(?<![0-9+-])([0-9]{1,4})(?: ?%? ?/ ?(?P<second>[0-9]{1,3}))? ?%|%(?P<after>[0-9]{1,3})")
IN_COLUMNS = re.compile(r"(\D+?) (?:\+?[0-9]{1,2}%? |-+ ){1,3}([1-9][0-9])%?")
"""A row of a table that has lost its lines. The total comes last."""
UNSIGNED = re.compile(r"(\D+) [0-9]{2}(?:/[0-9]{2})?(?=$| \()")
CLASS_BONUS = re.compile(r" ?\(\+[0-9]{1,2}%?\)")
STEP = re.compile(r" ?\(\+([0-9]{1,3})%?(?: per | par | ?/ ?)(?:level|lvl|niveau|niv\.?)\)", re.IGNORECASE)
PROFICIENCY = re.compile(r"w\.?p\b[.:]{0,2} ?([^(:+]+)(.*)", re.IGNORECASE)
DAMAGE = re.compile(values.DAMAGE, re.IGNORECASE | re.ASCII)
NO_WEAPON = re.compile(
    r"punch|appearing|\bloses\b|^(?!hind |rear )(?:\w+ )?kick|regenerat|heal|\b(?:restores|rend|soigne) "
    r"|\b(?:of|de) [0-9]+d[0-9]+ [a-z](?!\.|amage|ég|d\b|dc\b)|\bper (?:level|hour|day|minute)|/l|credits|gold"
    r"|feet tall",
    re.IGNORECASE,
)
NO_DAMAGE = re.compile(
    r" ?(?:%|(?:more |extra )?(?:melees|melee (?:round|attack|action)s?|(?:round|minute|hour|day|week|year|yard|mile"
    r"|credit)s?|m[eê]l[eé]es|tours?|heures?|jours?|mètres|crédits|f[eo]+t|ft|gold|silver(?=[.,;]|$| (?:coin|piece))"
    r"|coins|cr|of (?:them|these|his|her|its))\b)",
    re.IGNORECASE,
)
"""What follows dice that are a time, a length, a price or a count."""
A_THINGS_NAME = re.compile(r"\W*[^\W\d]|\.[0-9]{2,3} [A-Za-z]|[0-9]{1,3} ?mm [A-Za-z]")
A_GUN = re.compile(r"rifle|carbine|pistol|gun\b|cannon|revolver|blaster|fusil", re.IGNORECASE)
VERB = re.compile(
    r"(?:: (?:fires|shoots|launches|projects|tire|projette) [^\d:]{1,40}?)?"
    r",?(?: which| that| qui| both| each| attacks?)?(?:(?:^| )\(?"
    r"(?:does|do|doing|inflige(?:nt)?|inflicts?|inflicting|deals?|damage|dmg|d[ée]g[aâ]ts|dommages|for))+$",
    re.IGNORECASE,
)
MEGA = re.compile(r"(?<!not )(?:\bm\.?d\b|\bm\.?d\.?c\b|mega)", re.IGNORECASE)
TRAIT = re.compile(
    r"\b(?:(melee|bow|gun)|(blunt)|([0-9]{1,6}) shots|w\.p\. (.+)$|[ms]\.?d\.?c?|damage|(?:points de )?(?:dégâts"
    r"|dommages)|per (?:burst|blast"
    r"|shot))(?!\w)",
    re.IGNORECASE,
)
RATING = re.compile(r"\b(?<!natural )(?:a\.?r|(?-i:[VC]\.?A)|armou?r rating)\.? ?[:=]? ?([0-9]{1,4})", re.IGNORECASE)
POINTS = re.compile(r"\b([sm])\.?d\.?c\.? ?[:=]? ?([0-9]{1,9})|\b([0-9]{1,9}) ?([sm])\.?d\.?c\b", re.IGNORECASE)
BY_LOCATION = re.compile(
    r"\b([sm])\.?d\.?c\.?: (?:(?:[a-z][^.]{1,120})?(?:main body|corps principal)|corps):? ([0-9]{1,9})", re.IGNORECASE
)
ITS_MAIN_BODY = re.compile(r", (?:main body|corps principal):? ([0-9]{1,9})", re.IGNORECASE)
"""After the points of its other parts."""
BEFORE_ITS_POINTS = re.compile(r"[0-9]{1,9} ?/ ?$| (?:with|has) $| \([^()]*$|[,.;:] (?i:main body):? $")
ARMOUR = re.compile(
    r"armou?r|armure|mail\b|cassock|jerkin|leather|plat(?:e|ing)|\bvest\b|\b(?:(?:hard|soft|space)?suit|coat|duster"
    r"|jacket"
    r"|cloak|robe|cape|apron|imper|tablier|écu)\b"
    r"|shield|helmet"
    r"|vestments|combinaison|carapace d[e']|\bbure\b|redingote|manteau|cache-poussière|harnois|pavois|bouclier|gilet"
    r"|plastron|cuirass|blindage (?:d[e']|lourd|léger)"
    r"|hauberk|brigandine|\(worn\)",
    re.IGNORECASE,
)
COST = re.compile(r"(?:\(|[:-] )([0-9]{1,8}) ?(p\.?p\.?e|i\.?s\.?p)?\.?\)?\.?$", re.IGNORECASE)
MARK = re.compile(r"[()]|[,;] (?!which |does |inflicts )|\. (?<=[a-zà-ÿ%)]{2}..|[0-9][0-9%]..|[dD][0-9]..|MD..)")
EDGES = " :,;(-=."


def split(text: str) -> list[str]:
    """At commas, semicolons and full stops that are outside brackets."""
    return list(_parts(text))


@remembered
def _parts(text: str) -> tuple[str, ...]:
    parts, depth, start = [], 0, 0
    for mark in MARK.finditer(text):
        depth = max(0, depth + (mark[0] == "(") - (mark[0] == ")"))
        if not depth and mark[0] != ")":
            parts.append(text[start : mark.start()])
            start = mark.end()
    return tuple(part.strip() for part in (*parts, text[start:]) if not values.blank(part))


def learned(text: str) -> tuple[str, dict[str, Any]]:
    found = LEARNED.search(text)
    return LEARNED.sub("", text), {"learned_at": int(found[1])} if found else {}


def _rest(draft: Draft, rest: str, text: str) -> None:
    if not values.says_nothing(rest):
        draft.remarks.take_less(text, rest)
        draft.remarks.partly(text)


def family_of(name: str, library: Library) -> Any:
    """The library's W.P., whether it is named in the singular or the plural."""
    name = name.strip(EDGES)
    return next(filter(None, (library.find("proficiencies", n) for n in (name, f"{name}s", name[:-1]))), None)


def proficiency(draft: Draft, text: str) -> bool:
    bare, when = learned(text)
    if not (found := PROFICIENCY.match(bare)):
        return False
    name = found[1].strip(EDGES)
    entry = family_of(name, draft.library)
    if not draft.has("proficiencies", name := entry.name if entry else name):
        draft.add("proficiencies", {"name": name} | when, text)
    _rest(draft, found[2], text)
    return True


def skill(draft: Draft, text: str, kind: str) -> bool:
    """With no `kind`, the text is under no heading of skills, and must look more like one."""
    bare, item = learned(text)
    step = STEP.search(bare)
    bare = CLASS_BONUS.sub("", STEP.sub("", bare))
    follows_a_sign = any("%" in told for _line, told in draft.remarks.taken[-1:])
    if (unsigned := UNSIGNED.match(bare)) and (
        (kind and not follows_a_sign) or skills.entry_for(unsigned[1], draft.library)
    ):
        bare = f"{unsigned[0]}%{bare[unsigned.end() :]}"
    if (columns := IN_COLUMNS.fullmatch(bare)) and (
        skills.entry_for(columns[1], draft.library) or skills.like(columns[1], draft.library)
    ):
        bare = f"{columns[1]} {columns[2]}%"
    found = CHANCE.search(bare)
    name = re.sub(r"^and | \+?[0-9]$| (?:at|à)$", "", (bare[: found.start()] if found else bare).strip(EDGES))
    entry = skills.entry_for(name, draft.library)
    like = skills.like(name, draft.library) if not entry and (found or kind) else None
    if not found and not entry and draft.library.find("physical_skills", name):
        if not draft.has("physical_skills", name):
            draft.add("physical_skills", {"name": name}, text)
        return True
    rest = bare[found.end() :] if found else ""
    likely = (
        found
        and name[:1].isalpha()
        and (kind or (len(name.split()) <= 3 and values.blank(re.sub(r"\([^()]*\)", "", rest))))
    )
    if not (likely or (entry and (found or kind or item)) or (like and kind)):
        return False
    chance = int(found[1] or found["after"]) if found else None
    item |= {"name": entry.name if entry else name, "kind": kind or "related"}
    item |= {"step": int(step[1])} if step else {}
    own = {"base": like.base, "step": like.step} if like else {"base": chance, "step": 0}
    draft.skill(item if entry else own | item, chance, text)
    if found and found["second"]:
        draft.stated.seconds.setdefault(item["name"], int(found["second"]))
    _rest(draft, rest, text)
    return True


def weapon(draft: Draft, text: str, *, listed: bool) -> bool:
    found = DAMAGE.search(text)
    name = VERB.sub("", (text[: found.start()] if found else text).strip(EDGES)).strip(EDGES)
    name = f".{name}" if name[:1].isdigit() and text.startswith(".") else name  # A calibre.
    name = re.sub(r"^(?:and |et )?(?:an? |the |une? |(?i:an?|une?|s(?:on|a|es)|l(?:a|es?)) (?=[a-zé]))?", "", name)
    entry = draft.library.find("weapons", name)
    item = entry.model_dump(exclude={"id"}) if entry else {}
    if not found:
        return bool(entry and listed) and (draft.add("weapons", item, text) or True)
    if name in ("", "or", "plus") or not (
        listed
        or (
            len(name.partition(" «")[0].split()) <= (7 if A_GUN.search(name.rpartition(" ")[2]) else 4)
            and A_THINGS_NAME.match(text)
            and not NO_WEAPON.search(text)
        )
    ):
        return False
    if NO_DAMAGE.match(rest := text[found.end() :]):
        return False
    traits = list(TRAIT.finditer(rest))
    if any(trait[1] for trait in traits):
        item = {}
    elif not entry and A_GUN.search(name):
        item["reach"] = "gun"
    item |= {
        "name": name,
        "damage": values.formula(found[0]),
        "mega": bool(MEGA.search(rest)) or (listed and draft.deals_mega),
    }
    for reach, blunt, shots, family in (trait.groups() for trait in traits):
        said = {"reach": reach and reach.lower(), "blunt": blunt and True, "ammo": shots and int(shots)}
        said["proficiency"] = family and family.removesuffix(")")
        item |= {key: value for key, value in said.items() if value is not None}
    if draft.add("weapons", item, text):
        _rest(draft, TRAIT.sub("", rest), text)
    return True


def armour(text: str) -> tuple[str, dict[str, Any], str]:
    """The name before the figures of a suit, those figures, and what is left over."""
    rating = RATING.search(text)
    points = POINTS.search(RATING.sub(lambda found: " " * len(found[0]), text) if rating else text)
    item: dict[str, Any] = {"rating": int(rating[1])} if rating else {}
    points = BY_LOCATION.search(text) or points
    if points:
        item |= {"points": int(points[2] or points[3]), "mega": (points[1] or points[4]).lower() == "m"}
    if points and (main := ITS_MAIN_BODY.search(text, points.end())):
        item["points"] = int(main[1])
    start = min((found.start() for found in (rating, points) if found), default=len(text))
    return (
        BEFORE_ITS_POINTS.sub("", text[:start]).strip(EDGES),
        item,
        POINTS.sub("", RATING.sub("", text[start:]), count=1),
    )


def suits(text: str) -> list[str]:
    """Nothing, unless it lists several, each with its points: in brackets, or before a semicolon."""
    in_brackets = [part for part in split(text) if part.rstrip(".").endswith(")")]
    parts = in_brackets if in_brackets == split(text) else re.split(r"; |, and an? ", text)
    are_whole = all(name and "points" in suit for name, suit, _rest in map(armour, parts))
    return parts if parts[1:] and are_whole and (parts is in_brackets or all(map(ARMOUR.search, parts[1:]))) else []


def power(draft: Draft, text: str, pool: str) -> bool:
    if not (found := COST.search(text)):
        return False
    pool = "isp" if (found[2] or pool).lower().startswith("i") else "ppe"
    draft.add("powers", {"name": text[: found.start()].strip(EDGES), "cost": int(found[1]), "pool": pool}, text)
    return True
