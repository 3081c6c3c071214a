"""A question as its card draws it."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from campaigns.words import say
from rules.fight.seen import SeenArm, SeenFighter, SeenPrompt
from rules.profile import FIST
from rules.text import Param, msg
from rules.views import Choice

MOST_TYPED_BLOWS = 20
DIGITS = 9


class Aim(NamedTuple):
    """A line of the card's one list of targets. `marks` are its classes, by which the script narrows the list."""

    id: str
    name: str
    word: str
    shelter: str
    """The name of what takes the blows that are aimed at it."""
    colour: int
    marks: str
    is_ticked: bool
    is_barred: bool
    digit: int | None
    distance: float | None
    prospects: str
    """For the script, as JSON."""


@dataclass
class QuestionCard:
    """A question that the reader may answer, set to its proposal."""

    prompt: SeenPrompt

    @property
    def proposal(self) -> dict[str, Any]:
        return self.prompt.proposal or {}

    @property
    def default(self) -> str:
        """What Enter sends from the field for a real die, which is never typed in order to take the blow."""
        return str(self.prompt.choices[0].key if self.proposed == "none" else self.proposed)

    @property
    def proposed(self) -> str:
        """The key of the choice that answers a blow."""
        return str(self.proposal.get("with") or self.proposal["type"])

    @cached_property
    def empty(self) -> list[SeenArm]:
        """The weapons that turn the big button into Reload."""
        return [seen for seen in self.prompt.arms if seen.can_reload and not seen.shots_left]

    @cached_property
    def usable(self) -> str:
        return " ".join(seen.arm.id for seen in self.prompt.arms if not seen.hindrance)

    @cached_property
    def weapon(self) -> str:
        """The one proposed, unless the one in hand has just run empty."""
        wanted, attacks = self.proposal.get("weapon", FIST), self.proposal["type"] == "attack"
        proposed = [seen for seen in self.prompt.arms if attacks and wanted in (seen.arm.id, seen.arm.name)]
        in_hand = [seen for seen in self.empty if seen.was_last_used]
        usable = [seen for seen in self.prompt.arms if not seen.hindrance]
        return next(seen.arm.id for seen in (*in_hand, *proposed, *usable, *self.prompt.arms))

    @cached_property
    def mode(self) -> str:
        """The move that was last made with that weapon, if it is offered beside it and can be made again."""
        modes = (mode for seen in self.prompt.arms if seen.id == self.weapon for mode in seen.modes)
        return next((mode.move for mode in modes if mode.was_last_used and not mode.hindrance), "")

    @property
    def reloads(self) -> bool:
        return any(seen.arm.id == self.weapon for seen in self.empty)

    @property
    def reloadable(self) -> list[SeenArm]:
        """Emptiest first."""
        return sorted((seen for seen in self.prompt.arms if seen.can_reload), key=lambda seen: seen.shots_left or 0)

    @property
    def emptiest(self) -> str:
        return next((seen.id for seen in self.reloadable), "")

    @property
    def blows(self) -> range:
        """Those for which real dice can be typed."""
        return range(min(self.prompt.actors, MOST_TYPED_BLOWS))

    @property
    def further_blows(self) -> range:
        """A group with paired weapons strikes twice as many."""
        return range(len(self.blows), 2 * len(self.blows))

    @property
    def rare_choices(self) -> list[Choice]:
        return [choice for choice in self.prompt.choices if choice.is_rare]

    @property
    def can_attack(self) -> bool:
        targets = self.prompt.targets
        return bool(targets.foes or targets.bystanders) and "attack" in self.prompt.options

    @property
    def bars_to_attacking(self) -> list[Param]:
        targets = self.prompt.targets
        if not (targets.foes or targets.bystanders):
            return [msg("There is nobody to attack.")]
        causes = [] if self.can_attack else [seen.hindrance for seen in self.prompt.arms]
        return [cause for place, cause in enumerate(causes) if cause not in causes[:place]]

    @cached_property
    def others(self) -> list[Choice]:
        """What the tab Other offers, besides reloading and what the mechanics draw for themselves."""
        return [
            choice for choice in self.prompt.choices if choice.key not in ("attack", "reload") and not choice.is_rare
        ]

    @cached_property
    def other(self) -> str:
        proposed = self.proposal["type"]
        return str(proposed if any(choice.key == proposed for choice in self.others) else "pass")

    @cached_property
    def tab(self) -> str:
        """A mechanic's own tab is named after its command."""
        return "other" if self.proposal["type"] == self.other else str(self.proposal["type"])

    @property
    def takes_many(self) -> bool:
        is_blast = any(seen.arm.is_blast and not seen.area for seen in self.prompt.arms if seen.id == self.weapon)
        return self.prompt.actors > 1 or is_blast or self.tab not in ("attack", "other")

    @cached_property
    def aims(self) -> list[Aim]:
        prompt, targets = self.prompt, self.prompt.targets
        if not (prompt.needs_target or self.can_attack or any(choice.aims for choice in self.others)):
            return []
        is_attack = self.tab in ("attack", "other")
        ticked = targets.aims if is_attack else self.proposal.get("targets", [])
        names = {each.id: each.name for each in prompt.company}
        kin = targets.kin if prompt.needs_target else []
        listed = [(each, "foe") for each in targets.foes] + [(each, "bystander") for each in targets.bystanders]
        return [
            Aim(
                each.id,
                each.name,
                say(each.word),
                shelter=names.get(each.shelter, ""),
                colour=each.colour,
                marks=self._marks(each, role),
                is_ticked=each.id in ticked,
                is_barred=role == "kin" and is_attack,
                digit=place if place <= DIGITS else None,
                distance=prompt.distances.get(each.id),
                prospects=json.dumps(prompt.prospects[each.id]) if each.id in prompt.prospects else "",
            )
            for place, (each, role) in enumerate(listed + [(each, "kin") for each in kin], 1)
        ]

    def _marks(self, target: SeenFighter, role: str) -> str:
        me = self.prompt.fighter
        assert me
        marks = {
            "friend": target.side == me.side,
            "self": target is me,
            "likely": target.id in self.prompt.targets.aims,
        }
        return " ".join([role, *(mark for mark, applies in marks.items() if applies)])
