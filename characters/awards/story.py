"""What the log says of a finished award. The table hears of the characters whose sheets it can read, and no others."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Count, F, Q, QuerySet, Sum

from characters.awards.models import Award, Grant
from characters.models import Kind
from rules.dice import NOTHING, Roll, parse
from rules.story import Entry, Line
from rules.text import Message, msg, plural

MOST_NAMED = 20


def entries(award: Award) -> Iterator[Entry]:
    if award.to_level:
        yield Entry(_levels_set(award), gm_only=True)
        return
    reached = award.grants.filter(level__isnull=False).select_related("character").order_by("number")
    is_public = Q(character__kind=Kind.PC) | Q(character__is_shared=True)
    for grants, gm_only in ((reached.filter(is_public), False), (reached.exclude(is_public), True)):
        moved = grants.filter(is_kept=False)
        few = list(moved[: MOST_NAMED + 1])
        told = _by_name(award, few) if len(few) <= MOST_NAMED else _in_sum(award, moved)
        for entry in (*told, *(_kept(award, grant) for grant in grants.filter(is_kept=True))):
            entry.gm_only = gm_only
            yield entry


def _kept(award: Award, grant: Grant) -> Entry:
    name, reason = grant.character.name, grant.note or award.reason
    return Entry(msg("{name} has left for another campaign, and keeps the XP: {reason}", name=name, reason=reason))


def _levels_set(award: Award) -> Message:
    if award.is_backwards:
        return plural(
            "{n} NPC goes back to its former level", "{n} NPCs go back to their former levels", award.levelled
        )
    return plural(
        "{n} NPC is set to level {level}", "{n} NPCs are set to level {level}", award.total, level=award.to_level or 1
    )


def _by_name(award: Award, grants: list[Grant]) -> Iterator[Entry]:
    names_by_share = defaultdict(list)
    for grant in grants:
        names_by_share[grant.xp, grant.note or award.reason].append(grant.character.name)
    for (xp, reason), names in names_by_share.items():
        yield Entry(_earned(award, names, xp, reason))
    yield from (_new_level(grant) for grant in grants if grant.levels_gained)


def _earned(award: Award, names: list[str], xp: int, reason: str) -> Message:
    if award.is_backwards:
        return msg("{xp} XP is taken back from {names}: {reason}", names=names, xp=xp, reason=reason)
    return plural(
        "{names} earns {xp} XP: {reason}",
        "{names} each earn {xp} XP: {reason}",
        len(names),
        names=names,
        xp=xp,
        reason=reason,
    )


def _new_level(grant: Grant) -> Entry:
    name, level = grant.character.name, grant.level or 0
    if grant.levels_gained < 0:
        return Entry(msg("{name} goes back to level {level}", name=name, level=level))
    lines = [
        Line(msg("Hit die for level {level}", level=reached), Roll(parse(formula), faces, False, NOTHING, total))
        for reached, formula, faces, total in grant.hit_dice
    ]
    return Entry(msg("{name} reaches level {level}", name=name, level=level), lines, tone="heal")


def _in_sum(award: Award, grants: QuerySet[Grant]) -> Iterator[Entry]:
    sums = grants.aggregate(n=Count("id"), earned=Sum("xp"), moved=Count("id", filter=~Q(level=F("level_before"))))
    params = {"count": sums["n"], "xp": sums["earned"], "reason": award.reason}
    if award.is_backwards:
        yield Entry(msg("{xp} XP in all is taken back from {count} characters: {reason}", **params))
        levels = plural("{n} character goes down in level", "{n} characters go down in level", sums["moved"])
    else:
        yield Entry(msg("{count} characters earn {xp} XP in all: {reason}", **params))
        levels = plural("{n} character reaches a new level", "{n} characters reach a new level", sums["moved"])
    if sums["moved"]:
        yield Entry(levels)
