"""Reading what follows `/r`: dice or the name of a check, and after `=` the faces of real dice."""

import re
from random import Random

from django.core.exceptions import ValidationError

from campaigns.fields import MINUSES, faces_field
from campaigns.log import searchable
from campaigns.words import in_every_language
from characters.models import Character
from rules import dice
from rules.errors import Refusal
from rules.profile import Check
from rules.story import Entry, Line
from rules.text import fold, msg

DICE = re.compile(r"[-+−]?\s*(\d|d\s*[\d%])", re.IGNORECASE)
CHECK = re.compile(r"(.+?)(?: ?([-+]) ?([0-9]{1,6}) ?%?)?(?: (?:vs|contre) ([0-9]{1,6}))?")
NAMES_LISTED = 8


def roll_dice(name: str, formula_text: str, faces_text: str, *, in_secret: bool) -> Entry:
    formula = dice.parse(formula_text)
    if not formula.dice:
        raise Refusal(msg("“{text}” is not a dice formula. Write it like 2d6+3.", text=formula_text))
    faces = _faces(faces_text, formula.dice[0].sides if len(formula.dice) == 1 else 0)
    formula.verify(faces, "text")
    roll = formula.roll(Random(), faces=faces)
    headline = msg("{name} rolls {formula}: {total}", name=name, formula=formula.text, total=roll.total)
    return Entry(headline, [Line(headline, roll)], gm_only=in_secret)


def read_check(character: Character, asked: str, faces_text: str) -> Check:
    """From `prowl -10` or `poison +2 vs 14`."""
    parts = CHECK.fullmatch(fold(asked.translate(MINUSES)))
    if parts is None:
        raise Refusal(msg("Say what to roll, as in /r 2d6+3 or /r prowl."))
    name, sign, modifier, target = parts.groups()
    check = _named(character, name)
    faces = _faces(faces_text, 100 if check.skill else 0)
    given = {"modifier": int(sign + modifier) if sign else 0, "target": int(target) if target else None}
    return Check.read(check.dump() | given | {"dice": {"check": faces} if faces else {}})


def _named(character: Character, name: str) -> Check:
    """By its whole name in any language, or else by a part that fits no other."""
    known = character.profile.rollable(character.spent)
    exact = [
        (label, check) for label, check in known if name == check.save or name in map(fold, in_every_language(label))
    ]
    found = exact[:1] or [(label, check) for label, check in known if name in searchable(label)]
    if not found:
        raise Refusal(msg("{name} has no skill or save called “{check}”.", name=character.name, check=name))
    if len(found) > 1:
        names = [label for label, _check in found[:NAMES_LISTED]]
        raise Refusal(msg("Nothing was sent. Say which one you mean: {names}.", names=names))
    return found[0][1]


def _faces(typed: str, sides: int) -> list[int] | None:
    try:
        return faces_field(sides).clean(typed)
    except ValidationError:
        raise Refusal(msg("Type the number on each die, such as 4 6.")) from None
