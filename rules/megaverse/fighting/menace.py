"""What a fight is worth: a guess at the menace overcome, for the GM to correct."""

from typing import cast

from rules.fight.fighter import Fighter
from rules.megaverse.character.profile import Profile
from rules.megaverse.switches import Switches

AWARDS = ((0.1, 25), (0.4, 50), (0.7, 75), (1.1, 100), (1.6, 150), (2.5, 250))
"""The XP for foes of up to this share of the party's might: from a minor menace to a great one."""
GREATEST = 400


def worth(fighters: list[Fighter], switches: Switches) -> int:
    party = {fighter.side for fighter in fighters if fighter.is_pc}
    fought = [fighter for fighter in fighters if not fighter.is_object]
    ours = sum(might(fighter, switches) for fighter in fought if fighter.side in party)
    theirs = sum(might(fighter, switches) for fighter in fought if fighter.side not in party and not fighter.stands)
    return next((xp for share, xp in AWARDS if theirs <= share * ours), GREATEST)


def might(fighter: Fighter, switches: Switches) -> float:
    """The geometric mean of what it deals in a round and what it can take, before any looting."""
    if fighter.might:
        return fighter.might
    profile = cast("Profile", fighter.character.profile)
    deals = profile.actions * max(1, *(arm.mean for arm in profile.arms))
    body = profile.body
    takes = body.max_mdc * switches.mdc_ratio or body.max_hp + body.max_sdc
    takes += sum(layer.points * (switches.mdc_ratio if layer.mega else 1) for layer in body.armour)
    return float((deals * takes) ** 0.5)
