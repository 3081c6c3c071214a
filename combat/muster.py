"""Reads a line such as "5 wolf, ogre" or "3 thug: sword, 15 hp" into entrants for a fight."""

import re
from typing import Any

from campaigns.library.services import entry_called
from campaigns.models import Campaign
from campaigns.words import say
from characters.models import Character, Kind
from rules import library
from rules.errors import Refusal
from rules.text import fold, msg, named, sort_key

PARTY, FOES, OTHERS = SIDES = ("party", "foes", "others")
COUNT = re.compile(
    r"(?:(?P<before>[0-9]{1,6})\s*(?:[x×]\s|\s)\s*)?(?P<name>.*?)(?:\s[x×]\s?(?P<after>[0-9]{1,6}))?", re.DOTALL
)
PLURALS = (
    ("s", ""),
    ("es", ""),
    ("[sx]", ""),
    ("ves", "f"),
    ("ves", "fe"),
    ("ies", "y"),
    ("men", "man"),
    ("aux", "al"),
)


def entrants(campaign: Campaign, line: str, *, apart: bool = False, itself: bool = False) -> list[dict[str, Any]]:
    """Even a single foe comes as a copy, unless it is to fight `itself`. Copies act as a group unless `apart`."""
    whole = _exactly(campaign, line)
    if ":" in line and not whole:
        return [_thugs(campaign, line) | {"side": FOES, "group": not apart}]
    found = []
    for words in [line] if whole else filter(None, (part.strip() for part in line.split(","))):
        count, character = _read(campaign, words)
        if isinstance(character, library.Item):
            found.append({"foe": character.id, "side": FOES, "count": count, "group": not apart})
            continue
        entrant: dict[str, Any] = {"character": str(character.id), "side": PARTY if character.kind == Kind.PC else FOES}
        if count != 1 or not (itself or character.kind == Kind.PC):
            entrant |= {"count": count, "group": not apart}
        found.append(entrant)
    return found


def _thugs(campaign: Campaign, line: str) -> dict[str, Any]:
    """Its gear may be named in the reader's language."""
    who, _colon, what = line.partition(":")
    count, name = _counted(who.strip())
    entries = (entry for _table, rows in campaign.rulebook.library.tables() for entry in rows)
    names = {fold(say(named(entry.name))): entry.name for entry in entries}
    return {"thug": f"{name}:" + ",".join(names.get(fold(item), item) for item in what.split(",")), "count": count}


def _counted(words: str) -> tuple[int, str]:
    parts = COUNT.fullmatch(words)
    assert parts
    return int(parts["before"] or parts["after"] or 1), parts["name"]


def _exactly(campaign: Campaign, name: str) -> Character | None:
    return campaign.characters.roster().filter(sort_name=sort_key(name)).order_by("is_retired", "-created").first()


def _read(campaign: Campaign, words: str) -> tuple[int, Character | library.Item]:
    if character := _exactly(campaign, words):
        return 1, character
    count, name = _counted(words)
    return count, _find(campaign, name)


def _singulars(name: str) -> list[str]:
    """English puts the last word in the plural, and French the first or all of them: "chiens de guerre"."""
    found = [name]
    for pattern, count in ((r"{}$", 1), (r"{}\b", 1), (r"{}\b", 0)):
        found += [re.sub(pattern.format(ending), stem, name, count=count) for ending, stem in PLURALS]
    return list(dict.fromkeys(found))


def _find(campaign: Campaign, name: str) -> Character | library.Item:
    """By its whole name, singular or plural, in the roster then the library, or by a part that fits no other."""
    spellings = _singulars(name.lower())
    for spelling in spellings:
        if character := _exactly(campaign, spelling):
            return character
    for spelling in spellings:
        foe: library.Item | None = entry_called(campaign.rulebook.library, library.FOES, spelling)
        if foe:
            return foe
    for spelling in filter(None, spellings):
        near = list(campaign.characters.active().filter(sort_name__contains=sort_key(spelling))[:6])
        if len(near) == 1:
            return near[0]
        if near:
            raise Refusal(
                msg("“{name}” could be: {names}. Say which.", name=name, names=[c.name for c in near]), "line"
            )
    example = campaign.game.thug_example
    raise Refusal(
        msg(
            "Nobody in this campaign is called “{name}”. To make foes up, add a colon: “{example}”.",
            name=name,
            example=example,
        ),
        "line",
    )
