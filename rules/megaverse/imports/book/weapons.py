"""A weapon's entry, and what its name implies."""

import re
from typing import Any

from rules.dice import parse
from rules.errors import Refusal
from rules.megaverse.imports.book import measures
from rules.megaverse.imports.book.entries import Entry
from rules.megaverse.imports.book.nouns import ROUNDS
from rules.megaverse.imports.book.prose import sentences
from rules.megaverse.imports.book.terms import labelled
from rules.megaverse.imports.statblock import items, values
from rules.megaverse.models.library import Library
from rules.pasted import LONGEST_QUOTE, Line, read_as
from rules.text import Message, msg

ENERGY = r"laser|\bion\b|plasma|particle|pulse|energy|blaster|beam|ionique|énergie"
HANDGUN = r"pistol|revolver|handgun|sidearm|magnum"
FAMILIES = (
    (r"throwing (?:kni|dagger|axe)", "bow", "targeting"),
    (r"(?:spear|harpoon|dart|chain) ?guns?$", "gun", ""),
    (r"sword|sab(?:er|re)|katana|scimitar|rapier|cutlass|claymore|épée|rapière|cimeterre", "melee", "sword"),
    (r"knife|dagger|dirk|stiletto|couteau|dague|poignard", "melee", "knife"),
    (
        (
            r"(?:cross|long|short|\b)bows?\b(?!.*(?:gun|cannon|laser|turret))|arbalète|\barc$|^arc (?:long|court"
            r"|composite|à poulies)"
        ),
        "bow",
        "archery",
    ),
    (r"\bsling|javelin|throwing|shuriken|\bdarts?\b", "bow", "targeting"),
    (
        (
            r"rail ?gun|plasma (?:cannon|ejector)|missile|rocket|launcher|cannon|turret|roquette|^canon"
            r"|tourelle|howitzer|obusier"
        ),
        "gun",
        "heavy_md",
    ),
    (r"grenade", "bow", ""),
    (r"sub-?machine|\bsmg\b|pistolet-mitrailleur|mitraillette", "gun", "submachine_gun"),
    (r"machine-? ?gun|mortar|flame ?thrower|mitrailleuse|mortier|lance-flammes?", "gun", "heavy_military"),
    (r"shotgun|fusil à pompe", "gun", "shotgun"),
    (rf"(?:{ENERGY}).*(?:{HANDGUN})", "gun", "energy_pistol"),
    (rf"(?:{ENERGY}).*(?:rifle|carbine)", "gun", "energy_rifle"),
    (HANDGUN, "gun", "handguns"),
    (r"rifle|carbine|musket|fusil|carabine|mousquet", "gun", "rifles"),
    (r"axe\b|\bax\b|hatchet|hache", "melee", "axe"),
    (r"halberd|glaive|pole ?arm|scythe|hallebarde", "melee", "pole_arm"),
    (r"trident|pitchfork", "melee", "forked"),
    (r"spear|\bpike\b|épieu", "melee", "spear"),
    (r"staff\b|^bâton", "melee", "staff"),
    (r"flail|nunchaku|\bchain$|^fléau", "melee", "chain"),
    (r"\bwhip\b|^fouet", "melee", "whip"),
    (r"\bmace\b|club\b|cudgel|hammer|\bmaul\b|baton|^masse|gourdin|marteau|matraque", "melee", "blunt"),
    (rf"{ENERGY}|guns?\b", "gun", ""),
    (r"breath|spit\b|spray", "bow", ""),
)
"""The words of a name, with the reach and the id of the W.P. that they imply. The first that fits counts."""
PATTERNS = [(re.compile(words), reach, family) for words, reach, family in FAMILIES]
SO_MANY_GRENADES = re.compile(rf"{measures.COUNT} ((?:[a-z]+ )*grenades.*)", re.IGNORECASE)
WITH_MEGA = {"handguns": "energy_pistol", "rifles": "energy_rifle"}
NATURAL = re.compile(
    r"\b(?:tail|tongue|tentacle|claw|bite|punch|kick|fist|horn|tusk|head ?butt|queue|caudal)(?:e?s|e)?\b", re.IGNORECASE
)
INCLUDED = re.compile(
    r"(?<!not )\bincl\w*\.? (?:\w+ )?(?:p\.?s\b|strength|damage bonus)"
    r"|(?:p\.?s\.?|strength|bonus(?:es)?) (?:already )?included",
    re.IGNORECASE,
)
ENDLESS = re.compile(
    r", (?:unlimited (?:shots|payload|ammo)|(?:payload|ammo):? unlimited|(?:munitions|tirs) illimitée?s)\b",
    re.IGNORECASE,
)
ITS_PLACE = re.compile(r".*, #:? \(?")
"""That of a count which begins the next item of a list, as in "two grenades (4D6)"."""
ARMS_LENGTH_M, FARTHEST_THROW_M, FARTHEST_ARROW_M = 4, 60, 400
LONGEST_LINE = 2000
BURST = re.compile(
    rf"{measures.COUNT}[ -](?!or |and |per |for )[a-z]{{4,8}}[ -](?:burst|pulse)"
    rf"|(?:burst|pulse|rafale|impulsion)(?: [^\W\d]+)? (?:(?:is|of|fires|de|compte) |\(){measures.COUNT}"
    r"(?![0-9]|D[0-9]| (?:feet|ft|met|m\b(?!\.d)|attack|attaque|action|melee))|(triple|double(?= pulse))",
    re.IGNORECASE,
)
A_BURST = re.compile(r"burst|pulse|triple|rafale|impulsion", re.IGNORECASE)
OR_A_BURST = re.compile(
    r"(?: (?:per|par) (?:single )?(?:shot|round|tir)| single shot| le tir)?(?:,? (?:or|ou)"
    rf"|,) {values.DAMAGE}[^,;0-9]{{0,30}}?"
    rf"(?:{BURST.pattern})(?: (?:pulse|{ROUNDS})\b)?",
    re.IGNORECASE,
)
NEXT_SETTING = re.compile(r"[;,] | \((?=[0-9]+D[0-9]+ S|(?:burst|rafale)[^()]*[0-9]D[0-9])| or | and | ou | et ")
SINGLE = re.compile(r"single|\bone (?:round|shot)", re.IGNORECASE)
IN_BURSTS = re.compile(rf"{measures.COUNT} (?:bursts|rafales)", re.IGNORECASE)
TOTAL = re.compile(rf"{measures.COUNT}(?: \w+)? (?:total|in all|altogether|en tout|au total)|total of {measures.COUNT}")
RANGE = re.compile(
    r"(?:(?:with an? )?(?:effective |max )?(?:range|rng|reach(?:es)?|portée|jusqu'à)(?::| of| is| de)? )?"
    rf"(?:{measures.LENGTH.pattern}){measures.SAID_TWICE}+(?! (?:long|tall|in length|de long))(?: range)?",
    re.IGNORECASE,
)
PAYLOAD = re.compile(
    rf"(?:payload|ammo|holds|shots(?=:)|munitions|chargeur de):? {measures.COUNT}(?: (?:{ROUNDS})\b)?"
    rf"|{measures.COUNT}[ -]"
    rf"(?:{ROUNDS})\b(?![ -]burst)(?: (?:per |each |a )?(?:e-)?(?:clip|magazine))?"
    r"|(?<=, )[0-9]{1,3} (?!yards|miles|met[er]{2}s|melees|minutes|hours|days|points|lbs|pounds|credits|attacks"
    r"|actions|hands)[a-z]+s(?=[,;).]|$)"
    r"|(?:fuel|enough|good) for [0-9]{1,4} [a-z]+"
    r"|\b[0-9]{1,4}(?: [a-z]+)? (?:aboard|carried|in the (?:rack|clip|magazine|quiver))",
    re.IGNORECASE,
)


def furnish(weapon: dict[str, Any], library: Library) -> dict[str, Any]:
    """With the reach and the W.P. that its name implies, and the range of its namesake in the library."""
    name, is_mega = weapon["name"], weapon.get("mega")
    fitting = ((reach, family) for words, reach, family in PATTERNS if words.search(name.lower()))
    reach, family = next(fitting, ("", ""))
    family = WITH_MEGA.get(family, family) if is_mega else family.replace("heavy_md", "heavy_military")
    implied: dict[str, Any] = {}
    if thrown := SO_MANY_GRENADES.fullmatch(name):
        weapon = weapon | {"name": thrown[2], "ammo": weapon.get("ammo") or measures.count(name)}
        implied["reload_with"] = thrown[2]  # So they run out, until more are among the gear.
    if reach in ("", "melee") and (weapon.get("range_m") or 0) > (
        ARMS_LENGTH_M if family in ("", "whip") or (family == "staff" and weapon.get("ammo")) else FARTHEST_THROW_M
    ):
        reach, family = "gun" if weapon.get("ammo") or weapon["range_m"] > FARTHEST_ARROW_M else "bow", ""
    if reach:
        implied["reach"] = reach
    if (entry := library.find("proficiencies", family)) and not NATURAL.search(name):
        implied["proficiency"] = entry.name
    if re.search(r"missile|rocket", name, re.IGNORECASE):
        implied["missile"] = True
    if family in ("blunt", "staff"):
        implied["blunt"] = True
    furnished = implied | {key: value for key, value in weapon.items() if value is not None}
    return furnished | {"range_m": None} if furnished.get("reach", "melee") == "melee" else furnished


def _settings(told: str) -> list[str]:
    """The clauses that hold dice. One that only says what a burst is belongs with the next."""
    found, opening = [], ""
    for clause in (each for sentence in sentences.split(told) for each in NEXT_SETTING.split(sentence)):
        if items.DAMAGE.search(clause):
            found.append(opening * (not SINGLE.search(clause)) + clause)
        opening = f"{clause} " if BURST.search(clause) and not items.DAMAGE.search(clause) else ""
    return found


def _burst(single: str, bursts: list[str], told: str) -> dict[str, Any]:
    """Nothing, unless its shots are counted, and do more harm than one."""
    shots = BURST.search(f"{bursts[0]} {told}") if bursts else None
    if not shots or _mean(bursts[0]) <= _mean(single):
        return {}
    count = {"double": 2, "triple": 3}[shots[3].lower()] if shots[3] else int(measures.amount(shots[1] or shots[2]))
    return {"burst": count, "burst_damage": _dice(bursts[0])}


def _mean(text: str) -> float:
    try:
        return parse(_dice(text)).mean
    except Refusal:
        return 0


def _ammo(payload: str, burst: int | None, *, has_both: bool) -> int | None:
    """In shots, of which a burst uses several. A weapon that fires nothing but bursts counts those."""
    if total := TOTAL.search(payload):
        payload = total[0]
    elif not has_both and (counted := IN_BURSTS.search(payload)):
        payload = counted[0]
    elif clips := re.match(r"\w+ (?:e-)?(?:clips|magazines|chargeurs) (?:of|de) ", payload):
        payload = payload[clips.end() :]
    count = None if re.match(r"(?:\w+ )?(?:unlimited|illimit)", payload, re.IGNORECASE) else measures.count(payload)
    return count * burst if count and burst and IN_BURSTS.match(payload) else count


def of_entry(entry: Entry, library: Library) -> dict[str, Any] | None:
    """None, with no dice. Of several, the first counts, unless it is a burst's or an M.D. weapon's S.D.C."""
    told = entry.facts.get("damage") or entry.lines[0].text.removeprefix(entry.name)
    if not (settings := _settings(told)):
        return None
    is_mega = bool(items.MEGA.search(told))
    usual = [part for part in settings if not (is_mega and re.search(r"s\.?d\.?c", part, re.IGNORECASE))]
    bursts = [part for part in usual if A_BURST.search(part)]
    single = next((part for part in usual if part not in bursts), "")
    burst = _burst(single, bursts, f"{told} {entry.facts.get('rate', '')}") if single else {}
    damage = _dice(single if burst else (usual or settings)[0])
    weapon = {"name": entry.name.removesuffix(" (1)"), "damage": damage, "mega": is_mega and bool(usual)} | burst
    weapon["ammo"] = _ammo(entry.facts.get("payload", ""), burst.get("burst"), has_both=bool(single and bursts))
    weapon["range_m"] = measures.length(entry.facts.get("range", ""))
    counts_a_burst = bool(A_BURST.search(told)) and "payload" not in told.lower()
    for key, value in first_details(told).items():
        weapon[key] = weapon.get(key) or (None if key == "ammo" and counts_a_burst else value)
    area = measures.RADIUS.search(told)
    weapon["radius_m"] = measures.length(entry.facts.get("radius") or (area[0] if area else ""))
    return furnish(weapon, library)


def doubt(entry: Entry, weapon: dict[str, Any], *, among_mega: bool = False) -> Message | None:
    """If the entry has dice that the weapon has no place for, or gives no unit where M.D. is the likelier."""
    told, line = entry.facts.get("damage", ""), entry.lines[0].number
    if among_mega and not (weapon["mega"] or any(re.search(r"(?i)s\.?d\.?c", each.text) for each in entry.lines)):
        return msg("Line {line}: {name} has no unit, and so does S.D.C. damage.", line=str(line), name=entry.name)
    told += "".join(
        f"; {fact}" for key in ("range", "payload") if items.DAMAGE.search(fact := entry.facts.get(key, ""))
    )
    if {values.formula(dice) for dice in items.DAMAGE.findall(told)} <= {weapon["damage"], weapon.get("burst_damage")}:
        return None
    line = next((each.number for each in entry.told if items.DAMAGE.search(each.text)), line)
    return read_as(line, told[:LONGEST_QUOTE], weapon["damage"])


def with_bonus(found: list[dict[str, Any]], lines: list[Line]) -> set[str]:
    """The names of those whose dice are said to include the bonus of strength, in their clause or in its label."""
    told = (line.text for line in lines if "incl" in line.text.lower() and INCLUDED.search(line.text))
    clauses = [
        clause.lower()
        for text in told
        for clause in items.split(text)
        if INCLUDED.search(clause) or INCLUDED.search(labelled(text)[0])
    ]
    return {weapon["name"] for weapon in found if any(weapon["name"].lower() in clause for clause in clauses)}


def _dice_in(text: str) -> str:
    found = items.DAMAGE.search(text)
    assert found
    return found[0]


def _dice(text: str) -> str:
    return values.formula(_dice_in(text))


def strip_bursts(text: str) -> tuple[str, dict[int, dict[str, Any]]]:
    """A line of weapons without their bursts, and those, each by the place of its weapon's dice among what is left."""
    kept, bursts, done = "", {}, 0
    for found in OR_A_BURST.finditer(text) if len(text) < LONGEST_LINE else ():
        before = kept + text[done : found.start()]
        dice = _harmful(before)
        if dice and (burst := _burst(dice[-1][0], [found[0]], "")):
            kept, done, bursts[len(dice) - 1] = before, found.end(), burst
    return kept + text[done:], bursts


def _harmful(text: str) -> list[re.Match[str]]:
    return [found for found in items.DAMAGE.finditer(text) if not items.NO_DAMAGE.match(text, found.end())]


def strip_details(text: str) -> tuple[str, list[tuple[str, dict[str, Any]]]]:
    """A line of weapons without the range, radius and payload of each, and those, with each set of dice in turn."""
    starts = [found.start() for found in _harmful(text)]
    kept, details = [text[: starts[0]] if starts else text], []
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        part, found = text[start:end], {}
        for key, pattern in (("radius_m", measures.RADIUS), ("range_m", RANGE), ("ammo", PAYLOAD)):
            told = pattern.search(part, len(_dice_at(part)))
            names_the_next = told and end < len(text) and ITS_PLACE.fullmatch(part.replace(told[0], "#"))
            if (
                told
                and not (names_the_next and key == "ammo")
                and (value := measures.count(told[0]) if key == "ammo" else measures.length(told[0]))
            ):
                found[key], part = value, part[: told.start()].rstrip(" ,;") + part[told.end() :]
        kept.append(part)
        details.append((values.formula(_dice_at(text[start:end])), found))
    return ENDLESS.sub("", "".join(kept)), details


def first_details(text: str) -> dict[str, Any]:
    """Those after its first dice, or else after a later setting's."""
    return {key: value for _dice, found in reversed(strip_details(text)[1]) for key, value in found.items()}


def _dice_at(text: str) -> str:
    found = items.DAMAGE.match(text)
    return found[0] if found else ""
