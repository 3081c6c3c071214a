"""What the profiles and their modules had."""

from typing import Any

from rules.profile import USUAL_STATUSES, Profile
from rules.tally import Tally
from rules.views import Stat

STATUSES = {key: status.word for key, status in USUAL_STATUSES.items()}


def knacks(profile: Any) -> list[Stat]:
    return [*profile.knacks, *(stat for stat in profile.unarmed if stat.key == "auto_dodge")]


def in_play(profile: Profile, tally: Tally) -> dict[str, Any]:
    return profile.in_play(tally)
