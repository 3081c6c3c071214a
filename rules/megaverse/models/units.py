"""Damage as books print it, with its unit after the dice: "2D6 M.D."."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from rules.dice import parse
from rules.errors import Refusal
from rules.schema import DiceText, Label, problem
from rules.text import fold, msg

DAMAGE = Label(msg("Damage"), msg("Such as “2d6+3” or “1D4x10 M.D.”"))
WITH_UNIT = re.compile(
    r"(?P<dice>.*[0-9%]) ?\(?(?:(?P<mega>m\.? ?d\.?(?: ?c\.?)?|mega[- ]?(?:damage|degats))|s\.? ?d\.? ?c\.?)\)?"
)


def _with_unit(typed: Any) -> re.Match[str] | None:
    return WITH_UNIT.fullmatch(fold(typed)) if isinstance(typed, str) else None


def read_units(data: Any, *fields: str, flag: str) -> Any:
    """A model's input with bare dice in its damage `fields`. A unit that was typed sets the `flag` that means M.D."""
    if not isinstance(data, dict):
        return data
    typed = {field: found for field in fields if (found := _with_unit(data.get(field)))}
    units = {bool(found["mega"]) for found in typed.values()}
    if len(units) > 1:
        raise problem(msg("All the damage of one weapon is either M.D. or S.D.C."))
    return data | {field: found["dice"] for field, found in typed.items()} | {flag: units.pop()} if typed else data


def _ordinary(typed: Any) -> Any:
    found = _with_unit(typed)
    if found and found["mega"]:
        raise problem(msg("This damage cannot be M.D. A weapon, a power or a sheet’s own punch can."))
    return found["dice"] if found else typed


OrdinaryDamage = Annotated[DiceText, BeforeValidator(_ordinary)]
"""Damage that has no flag beside it."""

MEGA_MARK = " M.D."


def _keeping_its_unit(typed: str) -> str:
    found = _with_unit(typed)
    try:
        return parse(found["dice"] if found else typed).text + MEGA_MARK * bool(found and found["mega"])
    except Refusal as refusal:
        raise problem(refusal.message) from None


DamageWithUnit = Annotated[str, AfterValidator(_keeping_its_unit)]
"""Dice, which end with `MEGA_MARK` if they are mega-damage."""
