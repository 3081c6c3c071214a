"""What the sheet's page shows of a character in play."""

from typing import TYPE_CHECKING, Any

from rules.tally import Tally
from rules.universom import words

if TYPE_CHECKING:
    from rules.universom.profile import Profile


def in_play(profile: "Profile", tally: Tally) -> dict[str, Any]:
    figures = profile.figures
    skills = figures.skills(tally)
    return profile.health(tally) | {
        "condition": profile.condition(tally),
        "attributes": [
            (words.ATTRIBUTES[key], figures.attribute(key), sum_) for key, sum_ in figures.attributes.items()
        ],
        "worn": [worn.name for worn in figures.worn.values()],
        "attacks": [(arm, arm.shots_left(tally), profile.attack(tally, arm).chance) for arm in profile.arms],
        "defences": [(words.DEFENCES[how], attempt.chance) for how, attempt in profile.defences(tally).items()],
        "open": [skill for skill in skills if skill.open],
        "closed": [skill for skill in skills if not skill.open],
    }
