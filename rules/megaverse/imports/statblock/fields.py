"""The value that follows each kind of label."""

import re
from difflib import get_close_matches

from rules.megaverse import words
from rules.megaverse.imports.statblock import items, phrases, values
from rules.megaverse.imports.statblock.draft import Draft
from rules.megaverse.imports.statblock.labels import ALIGNMENT_SPELLINGS, POINTS, TEXTS, Field
from rules.pasted import read_as
from rules.text import fold

STYLES = {"ma": "martial arts", "martial": "martial arts", "arts martiaux": "martial arts", "base": "basic"}
STYLES |= {"de base": "basic", "basique": "basic"}
NEXT_LABEL = re.compile(r"\. (?=[A-Z][\w ]{0,30}:)| (?=\w{1,30}:)|(?<=[a-z]{5})\. (?=[A-Z]\w* [a-z]+ \w)")
LEFT_OF_ALL = re.compile(r"([0-9]{1,6}) ?/ ?([0-9]{1,6})(?=\.?$| \((?![^()]*\b(?:form|shape|mode|when|in|if)\b))")
A_SPAN = re.compile(rf"(?:[0-9,]+|{values.COUNT}) (?:days|hours|weeks|months|miles|km)", re.IGNORECASE)
"""That is a machine's endurance."""
AGAINST = re.compile(r"(?:save )?(?:vs|versus|contre)\b", re.IGNORECASE)
IN_BRACKETS = re.compile(r" \(([^()]*)\)\.?$")
LEAST_HORROR = 7
TO_BEAT = re.compile(r"\+(?! ?[0-9])| (?:or (?:better|higher|more)|ou plus)")
RANK = re.compile(rf"({values.COUNT})[ -]level (.+)", re.IGNORECASE)
RANK_LAST = re.compile(
    rf"(.+?)(?:, | \(| - )(?:({values.COUNT})[ -](?:level|niveau)|level ({values.COUNT}))\)?\.?", re.IGNORECASE
)


def read(draft: Draft, field: Field) -> None:
    if values.blank(field.value):
        return
    if field.key == "next":
        draft.remarks.notes.append(field.text)
        return
    rest = _text(draft, field) if field.key in TEXTS else _figure(draft, field)
    if rest is None:
        if not values.says_nothing(left := phrases.read(draft, field.value)) or left == field.value:
            draft.remarks.unread(field.text)
        return
    draft.remarks.take_less(field.text, rest)
    beside_attribute = field.key in words.ATTRIBUTES and field.key != "spd"
    if field.key == "level" and "occ" not in draft.stated.sheet and (calling := phrases.CALLING.match(rest)):
        draft.field("occ", calling[1], field.text)
        rest = rest[calling.end() :]
    if not values.says_nothing(rest if beside_attribute else phrases.read(draft, rest.strip().removeprefix(". "))):
        draft.remarks.partly(field.text)


def _figure(draft: Draft, field: Field) -> str | None:
    key, value = field.key, field.value
    if key in POINTS and (both := LEFT_OF_ALL.match(value)) and int(both[1]) < int(both[2]):
        draft.remarks.warn(read_as(draft.remarks.line, field.text, both[2]))
        value = value[both.start(2) :]
    if key == "pe" and A_SPAN.match(value):
        return None
    if key in words.ATTRIBUTES or key in POINTS:
        if figure := values.figure(value):
            draft.figure(key, figure[0], field.text)
            if value.startswith("+") and key in words.ATTRIBUTES:  # It may be meant as a bonus.
                draft.remarks.warn(read_as(draft.remarks.line, field.text, figure[0]))
        return figure[1] if figure else None
    return _number(draft, field)


def _number(draft: Draft, field: Field) -> str | None:
    """A figure that cannot be dice."""
    key, value = field.key, field.value
    if key == "level":
        value = re.sub(r"(?i)^(?:equal|equivalent) to (?:an? )?", "", value)
    if key == "xp":
        value = re.sub(r"(?<=[0-9]) (?=[0-9]{3}\b)", "", value)
    if key == "psionics" and (tier := value.lower().split()[0].strip(".,")) in words.PSYCHICS:
        draft.field("psychic", tier, field.text)
        return value[len(tier) :]
    if not (number := values.number(value)):
        return None
    signed, is_against = value[0] in "+-", _is_a_save(draft, field, number[0])
    if key == "xp" and re.match(r"\w{1,10} level", value, re.IGNORECASE):
        return None
    if key in draft.labels.saves and not signed and (number[0] >= 10 or TO_BEAT.match(number[1])):
        return None  # The number to beat, and no bonus.
    if key == "psionics" and not (signed or is_against) and "attack" in field.text.lower():
        return None  # How many it makes.
    if key == "actions" and signed and "seats" not in draft.stated.sheet:
        draft.remarks.warn(read_as(draft.remarks.line, field.text, number[0]))  # It may be meant as a bonus.
    if key == "actions" or (draft.labels.bonus_key(key) and (signed or is_against or key != "horror_factor")):
        draft.bonus(draft.labels.bonus_key(key) or key, number[0], field.text)
    else:
        draft.field(key, number[0], field.text)
    return number[1]


def _is_a_save(draft: Draft, field: Field, number: int) -> bool:
    """It says so, or it ends a list of saves, and is too low for a creature's own Horror Factor."""
    is_listed = number < LEAST_HORROR and any(each.key in draft.labels.saves for each in draft.given[-1:])
    return bool(AGAINST.match(field.text)) or (field.key == "horror_factor" and is_listed)


def _text(draft: Draft, field: Field) -> str | None:
    key, stated = field.key, draft.stated
    if key == "hand_to_hand":
        return _style(draft, field)
    if key == "alignment":
        return _alignment(draft, field)
    cut = NEXT_LABEL.search(field.value)
    value, rest = (field.value[: cut.start()], field.value[cut.end() :]) if cut else (field.value, "")
    if key == "occ" and (earned := IN_BRACKETS.search(value)) and phrases.XP.match(earned[1]):
        value, rest = value[: earned.start()], f"{earned[1]}, {rest}"
    if key == "name":
        if stated.name:
            draft.remarks.second(field.text)
        else:
            stated.name = value
            draft.remarks.taken.append((draft.remarks.line, field.text))
    elif key == "occ" and (ranked := RANK.fullmatch(value)) and (level := values.number(ranked[1])):
        draft.field("level", level[0], field.text)
        draft.field(key, ranked[2].rstrip("."), field.text)
    elif key == "occ" and (ranked := RANK_LAST.fullmatch(value)) and (level := values.number(ranked[2] or ranked[3])):
        draft.field("level", level[0], field.text)
        draft.field(key, ranked[1], field.text)
    elif key == "kind":
        stated.kind = "object" if fold(value) == "object" else "npc" if fold(value) == "npc" else "pc"
    else:
        draft.field(key, fold(value).strip(".") if key == "psychic" else value.rstrip("."), field.text)
    return rest


def _alignment(draft: Draft, field: Field) -> str | None:
    told = re.findall(r"\w+", fold(field.value).rpartition(" now ")[2])
    told = [word for word in told if word.removeprefix("un") not in ALIGNMENT_SPELLINGS or word in ALIGNMENT_SPELLINGS]
    for word in (*told[:3], *(word for word in told[3:8] if word in ALIGNMENT_SPELLINGS)):
        if (
            close := [word]
            if word in ALIGNMENT_SPELLINGS
            else get_close_matches(word[:20], ALIGNMENT_SPELLINGS, 1, 0.75)
        ):
            draft.field("alignment", ALIGNMENT_SPELLINGS[close[0]], field.text)
            if word != close[0]:
                draft.remarks.warn(read_as(draft.remarks.line, word, words.ALIGNMENTS[ALIGNMENT_SPELLINGS[close[0]]]))
            return re.sub(re.escape(word[:20]), "", field.value, count=1, flags=re.IGNORECASE)
    return None


def _style(draft: Draft, field: Field) -> str | None:
    value, when = items.learned(field.value)
    parts = value.split(" ", 6)
    for count in range(len(parts), 0, -1):
        name = fold(" ".join(parts[:count])).strip(".,;:()")
        if style := draft.library.find("styles", name) or draft.library.find(
            "styles", STYLES.get(name.replace(".", ""), "")
        ):
            draft.field("hand_to_hand", {"style": style.id} | when, field.text)
            return " ".join(parts[count:])
    return None
