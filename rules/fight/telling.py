"""Turns what happened during a command into log entries: one for an exchange, however many dice it took."""

from collections import Counter
from dataclasses import dataclass, field

from rules.dice import Roll
from rules.fight.fighter import Fighter
from rules.fight.flow import Blow
from rules.profile import Loss
from rules.story import Entry, Hit, Line
from rules.text import Message, Param, Secret, msg, plural

IN_OLDER_LOGS = plural("{n} still to answer", "{n} still to answer", 1)
"""Stored entries hold it, so the catalogue must keep it."""


@dataclass(slots=True)
class Tale:
    """What one blow has done during this command. `tone` is empty while it is still in the air."""

    attacker: Fighter
    target: Fighter
    blow: Blow
    lines: list[Line] = field(default_factory=list)
    tone: str = ""
    damage: int = 0
    hit: Hit | None = None
    struck: Fighter | None = None
    """Who took the hit: the target, or its shelter."""
    is_new: bool = False
    """The blow was struck during this command."""

    @property
    def is_unseen(self) -> bool:
        return self.attacker.hidden or self.target.hidden or self.blow.is_unseen


class Telling:
    is_heard = True

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._tales: dict[str, Tale] = {}
        self._aftermath: list[Entry] = []

    def write(self, headline: Message | Secret[Message], *about: Fighter, tone: str = "") -> Entry:
        """An entry that names a hidden fighter is for the GM alone."""
        entry = Entry(headline, tone=tone, gm_only=any(fighter.hidden for fighter in about))
        self.entries.append(entry)
        return entry

    def tale(self, blow: Blow, attacker: Fighter, target: Fighter) -> Tale:
        if blow.id not in self._tales:
            self._tales[blow.id] = Tale(attacker, target, blow)
        return self._tales[blow.id]

    def afterwards(self, news: Message, about: Fighter, tone: str = "", *, private: bool = False) -> None:
        """News that follows the exchange or the wound that caused it. Of an NPC, `private` news is the GM's."""
        self._aftermath.append(Entry(news, tone=tone, gm_only=about.hidden or (private and not about.is_pc)))

    def maim(self, fighter: Fighter, limbs_before: dict[str, Message]) -> None:
        for limb, state in fighter.limbs.items():
            if state != limbs_before[limb]:
                part = fighter.character.profile.parts[limb]
                news = msg("{name}, {part}: {state}", name=fighter.name, part=part, state=state)
                self.afterwards(news, fighter, "fall")

    def fall(self, fighter: Fighter, status_before: str) -> None:
        if (status := fighter.status) == status_before:
            return
        news = msg(fighter.character.profile.statuses[status].news.key, name=fighter.name)
        if status == "ok" and fighter.is_object:
            news = msg("{name} works again.", name=fighter.name)
        self.afterwards(news, fighter, "heal" if status == "ok" else "fall")

    def flush(self) -> None:
        """Blows struck together share an entry. One that was answered later has its own."""
        chapters: dict[str | bool, list[Tale]] = {}
        for tale in self._tales.values():
            chapters.setdefault(tale.is_unseen if tale.is_new else tale.blow.id, []).append(tale)
        for tales in chapters.values():
            if lines := [line for tale in tales for line in tale.lines]:
                headline = lines[-1].message if len(tales) == 1 else _flurry(tales)
                tone = "hit" if any(tale.tone == "hit" for tale in tales) else tales[-1].tone
                hits = [tale.hit for tale in tales if tale.hit]
                self.entries.append(Entry(headline, lines, tone, tales[0].is_unseen, hits))
        self._tales = {}
        self.entries += self._aftermath
        self._aftermath = []


class Silence(Telling):
    """For a table whose log nobody will read."""

    is_heard = False

    def flush(self) -> None:
        self.entries, self._tales, self._aftermath = [], {}, []


def _flurry(tales: list[Tale]) -> Message:
    """An entry is never rewritten, so it counts the hits only if every blow is settled."""
    hits = [tale for tale in tales if tale.tone == "hit"]
    name, count = tales[0].attacker.group_name, len(tales)
    if all(tale.tone for tale in tales):
        headline = plural(
            "{name}: {n} of {blows} blows lands", "{name}: {n} of {blows} blows land", len(hits), name=name, blows=count
        )
    else:
        targets = [target.name for target in dict.fromkeys(tale.target for tale in tales)]
        headline = msg("{name} attacks {targets} with {blows} blows", name=name, targets=targets, blows=count)
    taken: Counter[Fighter] = Counter()
    for tale in hits:
        taken[tale.struck or tale.target] += tale.damage
    notes = [
        msg("{name} takes {amount}", name=struck.name, amount=hushed(amount, tales[0].blow))
        for struck, amount in taken.items()
    ]
    return msg("{headline} ({notes})", headline=headline, notes=notes) if notes else headline


def rolled(message: Message | Secret[Message], roll: Roll | None, by: Fighter, *, secret: bool = False) -> Line:
    """An NPC's sheet is the GM's, so players do not see what makes up its bonus."""
    return Line(message, roll, veiled=not by.is_pc, secret=secret)


def with_healing(patient: Fighter, healed: int, part: Message | None = None) -> Message | Secret[Message]:
    """Of an NPC, only the GM is told how much."""
    whole = msg("{name} gets back {amount}.", name=patient.name, amount=healed)
    if part:
        whole = msg("{name} gets back {amount} on {part}.", name=patient.name, amount=healed, part=part)
    return whole if patient.is_pc else Secret(whole, msg("{name} is tended.", name=patient.name))


def hushed(number: Param, blow: Blow) -> Param:
    """A number of a blow that the GM may have rolled in secret."""
    return Secret(number, "?") if blow.secret else number


def with_losses(
    what: Message | Secret[Message],
    victim: Fighter,
    losses: list[Loss],
    *,
    naming: bool = True,
    note: Message | None = None,
) -> Message | Secret[Message]:
    """What is left of each layer after the blow, by name unless `what` has named it. Of an NPC, only the GM is told.

    The same goes for a `note` on what changed the damage.
    """
    noted = msg("{headline} ({notes})", headline=what, notes=note) if note else what
    if not losses:
        nothing = msg("{what}, to no effect", what=noted)
        return nothing if victim.is_pc or not note else Secret(nothing, msg("{what}, to no effect", what=what))
    left = [
        msg("{layer} {left} left", layer=loss.label, left=loss.left) if naming else msg("{left} left", left=loss.left)
        for loss in losses
    ]
    whole = msg("{what}: {losses}", what=noted, losses=left)
    return whole if victim.is_pc else Secret(whole, what.public if isinstance(what, Secret) else what)
