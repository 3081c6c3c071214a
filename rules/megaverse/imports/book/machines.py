"""Whether a block is of a machine or a thing, and what its figures then mean."""

import re
from typing import Any

from rules.megaverse import words
from rules.megaverse.imports.book import measures, nouns
from rules.megaverse.imports.book.terms import SENTENCES, key_of
from rules.megaverse.imports.statblock import items, values
from rules.megaverse.imports.stated import Stated
from rules.megaverse.models.gains import Gains
from rules.megaverse.models.library import Library
from rules.megaverse.models.units import MEGA_MARK
from rules.text import msg

OF_A_THING = {"ps", "spd", "max_mdc", "max_sdc"}
ALSO = {"max_ppe", "pp"}
"""A machine with a crew may have these too."""
OF_THE_LIVING = {"level", "xp", "alignment", "species", "horror_factor", "psychic", "hand_to_hand", "skills", "powers"}
ONLY_FOR_THE_LIVING = ("occ", "regeneration", "money", "proficiencies", "physical_skills", *OF_THE_LIVING)
BLOW = re.compile(
    rf"(?:an? |un )?(?P<name>(?:\w+ ){{0,3}}(?:punch|kick|stomp|body block(?:/ram)?|ram|tear)|coup de (?:poing"
    r"|pied)(?: à pleine [a-z]+| en puissance| en force| [^\W\d]+)?|coup retenu|piétinement)"
    rf"(?: \(full strength\))?(?::| -| does| inflicts| inflige)? (?P<dice>{values.DAMAGE}).{{0,80}}",
    re.IGNORECASE,
)
LAST_BLOW = re.compile(r",? (?:and|or|et|ou) (?=an? |un )")
DICE_FIRST = re.compile(rf"({values.DAMAGE}(?: [MS]\.?D\.?C?\.?)?) on a ((?:[a-z]+ ){{1,2}}punch)", re.IGNORECASE)
POST = re.compile(
    r"\b(?:co-?pilot|pilot|driver|gunner|navigat(?:or|eur)|commander|officer|engineer|operator|loader|mechanic\b"
    r"|medic\b"
    r"|spotter|observer|mitrailleur|artilleur|mécanicien|opérateur|canonnier|tireur|conducteur|deck ?hand)",
    re.IGNORECASE,
)
AT_A_POST = re.compile(rf"{measures.COUNT} (?:[\w-]+ )?{POST.pattern}", re.IGNORECASE)
RIDERS = re.compile(
    rf"{measures.COUNT}(?: (?!and )[^\W\d][\w-]*){{0,2}} (?:passengers?|passagers?|troops)"
    r"|(?<=, passengers )([0-9]+)",
    re.IGNORECASE,
)
SOME_ABOARD = re.compile(rf"{measures.COUNT}(?: [^\W\d][\w'-]*){{1,3}} ?", re.IGNORECASE)
OF_WHOM = re.compile(rf"{measures.COUNT} \([^()]*(?:{POST.pattern}|rider)[^()]*pass(?:en|a)gers?\)", re.IGNORECASE)
"""Its brackets say who makes up the count."""
PASSENGERS = re.compile(r"(?<!\bno )(?<!\bde )(?<!sans )(?<!aucun )\bpass(?:en|a)ger", re.IGNORECASE)
ANOTHER = re.compile(r" (?:and|plus|et|\+) (?:an?|one|une?|1) ", re.IGNORECASE)
ROOM = re.compile(r"room|accommodat|carr(?:y|ies)|seat|squeeze|plus|addition|\bhold|accueill|en outre", re.IGNORECASE)
ITS_MODEL = re.compile(r" [A-Z]{1,4}-[0-9]+[A-Z]?$")
A_PLACE = re.compile(
    r"\b(?:sensor|head|chin|nose|belly|chest|shoulder|forearm|top|roof|tail|rear|front|left|right)\b", re.IGNORECASE
)
PUNCHES = (
    "punch",
    "full strength punch",
    "coup de poing",
    "coup de poing normal",
    "coup de poing à pleine force",
    "coup de poing à pleine puissance",
)
WORKED_OUT = re.compile(
    r"(?:restrained|power) |.* (?:retenu|contrôlé|contenu|en force|\w*puissant|en puissance)$", re.IGNORECASE
)
"""The rules make these out of the plain blow."""


def blows(text: str) -> list[dict[str, Any]] | None:
    """A machine's punches and kicks, as weapons. None, unless the whole of the text is such blows."""
    text = DICE_FIRST.sub(r"\2 \1", text.removeprefix("Punch Damage: ")) if " on a " in text else text
    found = [BLOW.fullmatch(part) for part in items.split(LAST_BLOW.sub(", ", text))] if measures.has_dice(text) else []
    if not found or not all(found):
        return None
    return [
        {"name": blow["name"], "damage": values.formula(blow["dice"]), "mega": bool(items.MEGA.search(blow[0]))}
        for blow in found
        if blow and not WORKED_OUT.match(blow["name"])
    ]


def blows_among(text: str) -> tuple[list[dict[str, Any]], str]:
    """Those of the sentences that tell of nothing else, and the other sentences that have a figure."""
    told = [(blows(each), each) for each in SENTENCES.split(text)]
    return [blow for found, _ in told for blow in found or ()], " ".join(
        each for found, each in told if found is None and measures.has_a_number(each)
    )


def crew(told: str) -> int | None:
    """A count by itself is of the whole crew, and otherwise each count is of some of them. Passengers add theirs."""
    named = len(POST.findall(told))
    is_counted = re.match(measures.COUNT, told, re.IGNORECASE) or AT_A_POST.search(told)
    first = named if named and not is_counted else measures.count(told) or named
    if items.DAMAGE.search(told) or not first:
        return None
    posts = re.split(r"[.;:(]", told)[0] if AT_A_POST.match(told) else ""
    if (parts := re.split(r",? (?:and|et|plus|\+) |, ", posts))[1:] and all(map(SOME_ABOARD.fullmatch, parts)):
        later = RIDERS.search(told, len(posts))
        return sum(measures.count(part) or 0 for part in parts) + (measures.count(later[0]) or 0 if later else 0)
    riders = None if OF_WHOM.match(told) and not ROOM.search(told) else RIDERS.search(told, 1)
    seated = [measures.amount(each[1]) for each in AT_A_POST.finditer(posts)] or [first]
    return int(sum(seated) + (measures.amount(riders[1] or riders[2]) if riders else 0))


def room_for(told: str) -> int:
    """The passengers that a sentence says there is room for."""
    riders = RIDERS.search(told) if ROOM.search(told) else None
    return int(measures.amount(riders[1] or riders[2])) if riders else 0


def may_carry_more(told: str) -> bool:
    """Whether it tells of passengers, of a second hand or of room for others, and `crew` has counted none."""
    room = ROOM.search(told)
    is_told = PASSENGERS.search(told) or (room and measures.count(told[room.start() :]))
    is_uncounted = ANOTHER.search(told) and crew(told) == 1
    return bool(is_uncounted or (is_told and not (RIDERS.search(told, 1) or OF_WHOM.match(told))))


def is_a_thing(stated: Stated) -> bool:
    has_a_body = any(isinstance(stated.figures.get(key), int) for key in ("max_mdc", "max_sdc"))
    is_crewed = "seats" in stated.sheet or "model" in stated.sheet
    if stated.kind or not has_a_body or stated.figures.keys() - OF_A_THING - (ALSO if is_crewed else set()):
        return False
    return is_crewed or not (stated.sheet.keys() & OF_THE_LIVING or "actions" in stated.totals)


def make_a_thing(stated: Stated, library: Library) -> None:
    """A machine lends its bonuses to its pilot. What only the living have goes to the notes."""
    stated.kind, sheet = "object", stated.sheet
    ps, strength = stated.figures.get("ps"), sheet.pop("strength", "robotic")
    stated.notes += [
        f"{(words.ATTRIBUTES | words.POINTS)[key]} {stated.figures.pop(key)}"
        for key in ("ps", "spd", *sorted(ALSO))
        if key in stated.figures
    ]
    stated.notes += [str(told) for key in ONLY_FOR_THE_LIVING if isinstance(told := sheet.pop(key, None), str)]
    if "seats" not in sheet and (sheet.get("weapons") or "model" in sheet):
        sheet["seats"] = 1
        stated.warnings.append(msg("No crew is given, so it has one seat."))
    bonuses = stated.totals | stated.extras
    stated.totals, stated.extras = {}, {}
    if attacks := bonuses.pop("actions", None):
        stated.warnings.append(
            msg("{count} attacks are given. A machine only adds to its pilot’s, so none were added.", count=attacks)
        )
    sheet["lends"] = sheet.get("lends", {}) | {
        key: value for key, value in bonuses.items() if key in Gains.model_fields
    }
    for weapon in list(sheet.get("weapons", [])):
        if weapon["name"].lower() in PUNCHES and "punch" not in sheet:
            sheet |= {"punch": weapon["damage"], "punch_is_mega": weapon["mega"]}
            sheet["weapons"].remove(weapon)
    places, arms = ([each["name"] for each in sheet.get(key, [])] for key in ("locations", "weapons"))
    for weapon in sheet.get("weapons", []):
        weapon["location"] = _mount(weapon["name"], places, arms)
    if isinstance(ps, int) and "seats" in sheet and "punch" not in sheet:
        _punch_by_strength(stated, library, strength, ps)


def _mount(weapon: str, locations: list[str], weapons: list[str]) -> str | None:
    """The one location whose name ends the weapon's, or else the one of its kind, if the weapon is the only such."""
    armed = [name for name in locations if nouns.WEAPON.search(name)]
    keys = key_of(weapon), key_of(ITS_MODEL.sub("", weapon))
    found = [name for name in armed if any(key.endswith(key_of(name)) for key in keys)]
    if not found and list(map(_kind_of, weapons)).count(kind := _kind_of(weapon)) == 1:
        found = [name for name in armed if _kind_of(name) == kind and not _is_elsewhere(name, weapon)]
    return found[0] if len(found) == 1 else None


def _is_elsewhere(location: str, weapon: str) -> bool:
    """By the places that their names give. A turret of sensors bears no weapon."""
    here, there = ({place.lower() for place in A_PLACE.findall(name)} for name in (location, weapon))
    return "sensor" in here - there or bool(here and there and here.isdisjoint(there))


def _kind_of(name: str) -> str:
    """Such as "gun" or "laser"."""
    return "".join(nouns.WEAPON.findall(name.lower())[-1:]).removesuffix("s")


def _punch_by_strength(stated: Stated, library: Library, strength: str, ps: int) -> None:
    rows = (row for row in library.punches if row.strength == strength and row.least <= ps)
    row = max(rows, key=lambda row: row.least, default=None)
    if row and row.full:
        stated.sheet |= {"punch": row.full.removesuffix(MEGA_MARK), "punch_is_mega": row.full.endswith(MEGA_MARK)}
        stated.warnings.append(msg("No punch is given, so P.S. {ps} gives {dice} for one.", ps=ps, dice=row.full))
    else:
        stated.warnings.append(msg("No punch is given, and P.S. {ps} gives none, so the pilot’s counts.", ps=ps))
