"""Spells and psionic powers: a whole entry, or a name with its cost."""

import re
from typing import Any

from rules.megaverse.imports.book import measures, natures
from rules.megaverse.imports.book.audit import powers as audit
from rules.megaverse.imports.book.entries import Entry, fact_of
from rules.megaverse.imports.book.measures import TOUCH_M
from rules.megaverse.imports.book.prose import powers as told
from rules.megaverse.imports.book.terms import key_of
from rules.megaverse.imports.statblock import items, values
from rules.megaverse.models.library import Library
from rules.pasted import left_to_the_gm
from rules.text import Message, msg

LONGEST_DESCRIPTION, MOST_ROUNDS = 5000, 10_000
LONGEST_FACT = 10
"""In words."""
STANDARD = "standard"
FACT_LABELS = {
    "cost": msg("Cost"),
    "range": msg("Range (m)"),
    "damage": msg("Damage"),
    "duration": msg("Rounds"),
    "save": msg("Resisted by"),
}
AROUND_A_NAME = re.compile(
    r"^[^\w\"']+| \(?(?:level|lvl|niveau):? [0-9]+\)?$| Level$"
    rf"| \({told.A_TIER}\)$",
    re.IGNORECASE,
)
WITH_COST = re.compile(
    r"(?P<name>[^\W\d_][^:()%+0-9]{1,50}?)(?: ?\((?:cost:? ?|(?P<from>p\.?p\.?e"
    r"|i\.?s\.?p)\.?:? ?)?(?P<cost>[0-9]{1,4}) ?(?P<pool>p\.?p\.?e|i\.?s\.?p)?\.?(?:[);]|(?<=[a-z.]),)"
    r"|(?::| -)? (?P<price>[0-9]{1,4}) ?(?P<purse>p\.?p\.?e|i\.?s\.?p)\b\.?)(?P<rest>.*)",
    re.IGNORECASE,
)
LEVEL_FIRST = re.compile(r"\((?:level|lvl|niveau) \w+(?: spell)?[,;] ", re.IGNORECASE)
NO_SAVE = re.compile(r"(?:none|no\b|nope|n/a|not |aucun)(?!.*(?:otherwise|unwilling|unless|standard))", re.IGNORECASE)
HEALS = re.compile(
    r"(?:heal(?:s|ing|ed)?|(?:restor|recover|regain|mend)(?:e?s?|ing)|(?:gets?|gives?) back|soigne|guérit|restaure"
    r"|récupérer|récupère"
    rf"|rend)\b[^.]{{0,40}}?({values.DAMAGE})",
    re.IGNORECASE,
)
HARMS = re.compile(
    r"(?:inflicts?|inflicting|does|doing|deals?|dealing|takes?|suffers?|target for"
    rf"|encaisse|inflige(?:nt)?) ({values.DAMAGE})[^.]{{0,40}}"
    rf"(?:\.D\b)?[^.]{{0,30}}",
    re.IGNORECASE,
)
STRIKE = re.compile(r"\+ ?([0-9]{1,2}) (?:to )?strike", re.IGNORECASE)
DODGE = re.compile(
    r"dodge[^.]{0,60}?(?<![+-])\b([12][0-9])\b(?! ?(?:%|f[eo]+t|ft|m\b))"
    r"|\b([12][0-9]) or (?:higher|better|more) to dodge",
    re.IGNORECASE,
)
TO_BEAT = re.compile(r"(?<![\w+-])(?<![+-] )(1[0-9]|20)\b(?! ?(?:%|f[eo]*t|m\b|[MS]\.?D|mel|min|round))")
DODGED = re.compile(r"(?:none\W+(?:except|but|other than|although)\b.{0,60}?)?(?:dodge|esquive)", re.IGNORECASE)
PARRIED = re.compile("parry|parade", re.IGNORECASE)
WARD = re.compile(r"([0-9]{1,4}) ([ms])\.?d(?:\.?c)?\b\.?((?: \w+){0,2} (?:level|niveau))?", re.IGNORECASE)
CHANGE = re.compile(
    r"(?<![\w)])([+-]) ?([0-9]{1,2}) (?:to |on |pour )?"
    r"((?:(?:all|combat|rolls?|strike|parry|dodge|initiative|toucher|parer|esquiver)\b,? ?(?:and |et |to )?)+)",
    re.IGNORECASE,
)
ACTIONS = re.compile(
    r"(?:(?P<less>loses?|perd|losing|minus|(?<![\w)])-)|gains?|gagne|adds?|(?<![\w)])\+) ?"
    rf"(?P<count>une|{values.COUNT}) "
    r"(?:extra |additional )?(?:melee )?(?:attacks?|attaques?|actions?)",
    re.IGNORECASE,
)
EVERY_ROLL = ({"strike", "parry", "dodge"}, {"toucher", "parer", "esquiver"}, {"all", "roll"}, {"all", "rolls"})
STUNS = re.compile(r"\b(?:is|are|be|becomes?) (?:\w+ )?(?:stunned|paraly[sz]ed|asleep)\b", re.IGNORECASE)
A_FIGURE = re.compile(rf"(?<![\w)])[+-] ?[0-9]+%? (?:to|on) \w+|{values.DAMAGE}", re.IGNORECASE)
GROWING_RANGE = re.compile(r"(?:\+|plus) ?[0-9].{0,40}? level", re.IGNORECASE)
IS_A_WARD = re.compile(
    r"armou?r|armure|field|champ de|dome|bubble|shell|shield|barrier|absorb|soak|protect|\bward\b"
    r"|(?:gives|grants|provides|(?:confère|procure)(?:nt)?|fournit) [0-9]",
    re.IGNORECASE,
)


def _name_and_cost(heading: str) -> tuple[str, str]:
    """Without its number, its level or its ornaments."""
    name, cost = heading, ""
    if priced := WITH_COST.fullmatch(LEVEL_FIRST.sub("(", heading)):
        name, cost = priced["name"], priced["cost"] or priced["price"]
    elif (spelt := re.fullmatch(r"(.+) \((.+)\)", heading)) and told.COST.fullmatch(spelt[2]):
        name, cost = spelt[1], spelt[2]
    return AROUND_A_NAME.sub("", name) or name, cost


def of_entry(entry: Entry, library: Library) -> tuple[dict[str, Any], list[Message]]:
    """And what is in doubt. All of its text stays, as its description."""
    guessed, (name, cost) = told.facts(entry), _name_and_cost(entry.name)
    if cost and measures.count(cost) != measures.count(guessed.get("cost", "")):
        guessed.pop("cost", None)  # Its heading has the usual one.
    facts = entry.facts | guessed
    stated = facts.get("isp") or facts.get("ppe") or facts.get("cost") or cost
    is_psychic = "isp" in facts or re.search(r"(?<![a-z])i\.?s\.?p", f"{stated} {entry.name}", re.IGNORECASE)
    text = "\n".join(line.text for line in entry.lines[not told.opens_with_text(entry) :] if line.text)
    prose = " ".join(line.text for line in entry.lines if line not in entry.told or _goes_on(line.text))
    power: dict[str, Any] = {"name": name, "pool": "isp" if is_psychic else "ppe", "cost": measures.count(stated) or 0}
    is_worn = "damage" not in facts and re.match("self|personnelle", facts.get("range", ""), re.IGNORECASE)
    does = told.its_doing(prose)
    power |= (is_worn and _ward(does)) or _effects(name, facts.get("damage", ""), does)
    if power.get("damage") and "damage" not in facts and measures.TIME.search(facts.get("duration", "")):
        guessed["damage"] = power["damage"]
    power |= _save(facts.get("save", ""), power["pool"], library)
    if power.get("damage") and DODGED.match(facts.get("save", "")) and "dodge_target" not in power:
        power.setdefault("strike_bonus", 0)
    reach = facts.get("range", "")
    is_on_others = power.get("damage") or power.get("save") or measures.length(reach)
    area = measures.RADIUS.search(f"{reach}; {facts.get('damage', '')}; {prose if is_on_others else ''}")
    power["radius_m"] = measures.length(facts.get("radius") or (area[0] if area else ""))
    power["range_m"] = measures.length(reach) or (TOUCH_M if re.search("touch|contact", reach, re.IGNORECASE) else None)
    if (rounds := measures.rounds(facts.get("duration", ""))) and not (power.get("damage") or power.get("healing")):
        power["rounds"] = min(MOST_ROUNDS, rounds)
    growing = {"range_m": reach.partition("+")[0].partition("plus")[0], "rounds": facts.get("duration", "")}
    growing["damage"] = re.split(r"\+|plus", facts.get("damage", ""))[0]
    power["per_level"] = power.get("per_level", []) + [
        key for key, said in growing.items() if power.get(key) and measures.EACH_LEVEL.search(said)
    ]
    line, doubts = entry.lines[0].number, []
    if unsure := [label for key, label in FACT_LABELS.items() if key in guessed]:
        place = {"line": str(line), "name": name}
        doubts.append(
            msg("Line {line}: in {name}, check what was read with no label: {figures}.", figures=unsure, **place)
        )
    if measures.count(stated) is None:
        doubts.append(no_cost(line, entry.name))
    lasting, rest = _lasting(prose) if "rounds" in power else ({}, prose)
    read = {"range": power["range_m"], "damage": power.get("damage"), "duration": rounds}
    unread = [facts[key] for key, value in read.items() if not value and re.search("[0-9]", facts.get(key, ""))]
    unread += [facts["duration"].rstrip(".")] if rounds and "rounds" not in power else []
    if left := _figures_left(power, rest) + GROWING_RANGE.findall(reach) + unread:
        doubts.append(left_to_the_gm(line, name, left))
    power |= lasting | {"description": text[:LONGEST_DESCRIPTION]}
    return power, doubts + audit.doubts(entry, power, doubts)


def no_cost(line: int, name: str) -> Message:
    return msg("Line {line}: “{text}” gives no cost.", line=str(line), text=name)


def _goes_on(text: str) -> bool:
    """Whether the line of a fact also tells what the power does."""
    fact, value = fact_of(text)
    return text.startswith("Effect") or (fact in ("save", "cost", "ppe", "isp") and len(value.split()) > LONGEST_FACT)


def _lasting(prose: str) -> tuple[dict[str, Any], str]:
    """What it does for as long as it lasts, and the prose without that. A modifier is to all of a fighter's rolls."""
    found: dict[str, Any] = {"stuns": True} if STUNS.search(prose) else {}
    for change in CHANGE.finditer(prose):
        rolls = set(re.findall(r"\w+", change[3].lower()))
        if any(rolls >= every for every in EVERY_ROLL):
            found["modifier"], prose = int(change[1] + change[2]), prose.replace(change[0], "")
            break
    if (actions := ACTIONS.search(prose)) and (
        count := min(20, measures.count(actions["count"].replace("une", "un")) or 0)
    ):
        found["extra_actions"] = -count if actions["less"] else count
    return found, prose


def _figures_left(power: dict[str, Any], prose: str) -> list[str]:
    """The bonuses and dice of its text that the power does not apply."""
    applied = {power.get("damage"), power.get("healing")}
    prose = STRIKE.sub("", prose, count=1) if power.get("strike_bonus") else prose
    found = (each[0] for each in A_FIGURE.finditer(prose))
    left = [text for text in found if text[0] in "+-" or values.formula(text) not in applied]
    left += [
        area[0].strip()
        for area in measures.RADIUS.finditer(prose)
        if not power["radius_m"] and measures.length(area[0])
    ]
    points = WARD.finditer(items.DAMAGE.sub("", prose))
    left += [each[0] for each in points if int(each[1]) != power.get("armour")]
    return list(dict.fromkeys(left))[:5]


def _effects(name: str, damage: str, prose: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    harm, healing = HARMS.search(prose) if not damage else None, HEALS.search(prose)
    harm = None if harm and healing and healing.start() < harm.start() else harm
    if dice := items.DAMAGE.search(damage := harm[0] if harm else damage):
        found = {
            "damage": values.formula(dice[0]),
            "mega": bool(items.MEGA.search(damage)),
            "kinds": natures.kinds_in(f"{name} {damage}"),
        }
        found["kinds"] = [kind for kind in found["kinds"] if kind not in ("magic", "psionic")]
        if dodge := DODGE.search(f"{damage} {prose}"):
            found["dodge_target"] = int(dodge[1] or dodge[2])
        elif strike := STRIKE.search(f"{damage} {prose}"):
            found["strike_bonus"] = int(strike[1])
    elif healing:
        found["healing"] = values.formula(healing[1])
    elif IS_A_WARD.search(f"{name} {prose}"):
        found = _ward(prose)
    return found


def _ward(prose: str) -> dict[str, Any]:
    if not (ward := WARD.search(items.DAMAGE.sub("", prose))):
        return {}
    return {"armour": int(ward[1]), "armour_is_mega": ward[2] in "mM", "per_level": ["armour"] * bool(ward[3])}


def _save(said: str, pool: str, library: Library) -> dict[str, Any]:
    if DODGED.match(said):
        dodge = DODGE.search(said)
        return {"dodge_target": int(dodge[1] or dodge[2]), "strike_bonus": None} if dodge else {}
    if not said or NO_SAVE.match(said):
        return {}
    named = next((save for save in library.saves if re.search(rf"\b{re.escape(save.name)}", said, re.IGNORECASE)), None)
    save = named or library.find("saves", "psionics" if pool == "isp" else "magic")
    target = {"save_target": int(number[1])} if (number := TO_BEAT.search(said)) else {}
    return {"save": save.id, "save_halves": "half" in said.lower()} | target if save else {}


def of_a_cell(key: str, text: str, library: Library) -> dict[str, Any] | None:
    """The words that books put in a table in place of a figure."""
    if key == "range_m" and re.fullmatch(
        r"(?:self|touch)(?:(?: or |/)touch)?|toucher|contact|soi-même|personnelle", text, re.IGNORECASE
    ):
        return {key: TOUCH_M if re.search("touch|contact", text.lower()) else None}
    if key in ("damage", "healing") and values.blank(text):
        return {key: None}
    if key == "rounds" and re.fullmatch("permanente?|sp[eé]ciale?|varies|variable", text, re.IGNORECASE):
        return {key: None}
    if (
        key == "save"
        and not library.find("saves", text)
        and (NO_SAVE.match(text) or DODGED.match(text) or PARRIED.match(text))
    ):
        return {key: None}
    return {key: STANDARD} if key == "save" and re.match("standard|yes", text, re.IGNORECASE) else None


def of_a_row(row: dict[str, Any], library: Library) -> dict[str, Any]:
    """A standard save is that of its pool. In a table with no column for them, its effects are in its description."""
    if row.get("save") == STANDARD:
        row = row | _save(STANDARD, row.get("pool", "ppe"), library)
    if row.keys() & {"damage", "healing", "armour"} or not (text := row.get("description")):
        return row
    area = measures.RADIUS.search(text)
    return (
        _effects(row.get("name", ""), told.damage(text), text) | {"radius_m": area and measures.length(area[0])} | row
    )


def _known(name: str, library: Library) -> Any:
    """Its entry may have a remark in brackets, such as "(Ritual)". Of two that differ only there, it is neither."""
    if exact := library.find("powers", name):
        return exact
    alike = [each for each in library.powers if each.name.endswith(")") and key_of(each.name) == key_of(name)]
    return alike[0] if len(alike) == 1 else None


def of_a_line(text: str, pool: str, library: Library) -> dict[str, Any] | None:
    """A name that the library knows, or any name with a cost. What follows the cost is the power's."""
    found = WITH_COST.fullmatch(text)
    name = (found["name"] if found else text).strip(items.EDGES).removeprefix("and ")
    known = _known(name, library)
    power = known.model_dump(exclude={"id"}) if known else {"name": name, "pool": pool}
    if not found:
        return power if known else None
    power["cost"], rest = int(found["cost"] or found["price"]), found["rest"].strip(items.EDGES)
    if stated := found["pool"] or found["purse"] or found["from"]:
        power["pool"] = "isp" if stated[0] in "iI" else "ppe"
    if rest and not known:
        power |= _effects(name, "" if HEALS.search(rest) else rest, rest) | {"description": rest[:LONGEST_DESCRIPTION]}
        if reach := re.search(r"\b(?:range|portée):? ([0-9].{0,20})", rest, re.IGNORECASE):
            power["range_m"] = measures.length(reach[1])
    return power
