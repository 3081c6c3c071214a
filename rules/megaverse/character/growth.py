"""What new levels have changed: a sheet's figures, beside those that it would have at an earlier level."""

from collections.abc import Iterator
from typing import Any

from rules.advancement import Change, Growth, Offer, Pick
from rules.megaverse import words
from rules.megaverse.character.figures import Figures
from rules.megaverse.character.levels import pools_gained
from rules.megaverse.models.gains import Gains
from rules.megaverse.models.sheet import TOP_LEVEL
from rules.megaverse.models.training import Degree
from rules.schema import Label
from rules.text import Message, msg, named, percent, signed

POOLS = {"max_ppe": words.PPE, "max_isp": words.ISP, "max_sdc": words.SDC, "max_mdc": words.MDC}
LABELS = {
    name: next(note.text for note in field.metadata if isinstance(note, Label))
    for name, field in Degree.model_fields.items()
    if name != "degree"
}


def since(now: Figures, level: int | None) -> Growth:
    sheet, level = now.sheet, min(level or now.level, now.level)
    then = Figures(sheet.model_copy(update={"level": level}), now.library, now.switches)
    dice = {at: face for at in range(level + 1, now.level + 1) if (face := sheet.hit_dice.get(str(at)))}
    changes = [Change(label, before, after) for label, before, after in _figures(then, now) if before != after]
    for field, points in pools_gained(sheet, range(level + 1, now.level + 1)).items():
        total = now.max_sdc.total if field == "max_sdc" else getattr(sheet, field) or 0
        changes.insert(0, Change(POOLS[field], str(total - points), str(total)))
    if sheet.max_hp and dice:
        changes.insert(0, Change(words.HP, str(sheet.max_hp - sum(dice.values())), str(sheet.max_hp)))
    open_levels = (at for at in range(now.level + 1, TOP_LEVEL + 1) if str(at) not in sheet.hit_dice)
    offers = list(_offers(now))
    return Growth(
        level_before=level,
        level=now.level,
        hit_dice=dice if sheet.max_hp else {},
        changes=changes,
        dice_due=sheet.hit_dice_due,
        next_die=next(open_levels, None) if sheet.max_hp else None,
        picks=[Pick(kind, words.SKILL_KINDS[kind], left) for kind, left in now.picks_left.items() if left > 0],
        skills_on_offer=[offer.name for offer in offers if offer.table == "skills"],
        offers=offers,
    )


def _offers(now: Figures) -> Iterator[Offer]:
    """A W.P. or a physical skill takes a related or a secondary pick."""

    def unknown(table: str) -> list[Any]:
        known = {row.name for row in getattr(now.sheet, table)}
        return [entry for entry in getattr(now.library, table) if entry.id not in known]

    is_free = now.picks_left.keys() != {"related"}
    for entry in sorted(unknown("skills"), key=lambda entry: entry.category or ""):
        if is_free or now.category_bonus(entry.id) is not None:
            heading = named(entry.category) if entry.category else msg("Skills")
            yield Offer(entry.name, named(entry.name), heading, "skills", entry.id)
    if now.picks_left.keys() & {"related", "secondary"}:
        for entry in unknown("proficiencies"):
            label = msg("W.P. {name}", name=named(entry.name))
            yield Offer(str(label), label, msg("Weapon proficiencies"), "proficiencies", entry.id)
        for entry in (entry for entry in unknown("physical_skills") if not now.bars(entry.id)):
            name = f"{entry.name} (physical)" if now.library.find("skills", entry.name) else entry.name
            yield Offer(name, named(entry.name), msg("Physical skills"), "physical_skills", entry.id)


def _figures(then: Figures, now: Figures) -> Iterator[tuple[Message, Message | str, Message | str]]:
    for key, label in LABELS.items():
        if key in Gains.model_fields:
            write = str if key == "actions" else signed
            yield label, write(then.bonus(key).total), write(now.bonus(key).total)
        else:
            yield label, _move(then, key), _move(now, key)
    for family in (proficiency.name for proficiency in now.sheet.proficiencies):
        for use in ("strike", "parry"):
            before, after = then.proficiency(family, use), now.proficiency(family, use)
            label = msg("{bonus} ({source})", bonus=words.BONUSES[use], source=after.label)
            yield label, signed(before.value), signed(after.value)
    for name, skill in now.skills.items():
        earlier = then.skills.get(name)
        yield named(name), percent(earlier.chance.total) if earlier else "", percent(skill.chance.total)


def _move(figures: Figures, key: str) -> Message | str:
    value = figures.trained(key)
    return msg("Yes") if value is True else str(value or "")
