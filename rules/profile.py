"""A character as the rules see it: everything that follows from its sheet, and how wounds and checks work on it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from random import Random
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field

from rules import clips
from rules.dice import NOTHING, Formula, Roll, Sum
from rules.errors import Refusal
from rules.geometry import SLACK
from rules.lasting import Lasting
from rules.schema import Faces, Model, Modifier, Name
from rules.sheet import Kind, Reach, Sheet, reach_phrases
from rules.story import Line
from rules.tally import Tally
from rules.text import Message, fold, metres, msg, named
from rules.views import Choice, Gauge, Stat

FIST = "fist"
COMA_MINUTES = "coma"
"""The tally's count of those for which the present coma has gone untreated."""
RAISE = Choice("raise", msg("Raise from the dead"))
HURTS = (msg("Unhurt"), msg("Scratched"), msg("Wounded"), msg("Badly wounded"))


class HealthStatus(NamedTuple):
    """Its `word`, and the `news` that a fighter has come to it."""

    word: Message
    news: Message


USUAL_STATUSES = {
    "ok": HealthStatus(msg("Standing"), msg("{name} comes round.")),
    "stunned": HealthStatus(msg("Stunned"), msg("{name} is stunned.")),
    "coma": HealthStatus(msg("In a coma"), msg("{name} falls into a coma.")),
    "dead": HealthStatus(msg("Dead"), msg("{name} is dead.")),
    "destroyed": HealthStatus(msg("Destroyed"), msg("{name} is destroyed.")),
}


@dataclass(slots=True)
class Arm:
    """A weapon as the turn machine needs it. `damage` is as it is written, and `dice` is what one rolls for it."""

    id: str
    name: str
    reach: Reach
    ammo: int | None
    dice: Formula
    damage: Message
    mean: float
    _: KW_ONLY
    cost: int = 1
    shots: int = 1
    """The actions and the ammunition that one attack takes."""
    is_blast: bool = False
    is_paired: bool = False
    reload_with: str | None = None
    """The name of the gear of which each reload uses one up."""
    range_m: float | None = None
    radius_m: float | None = None

    @property
    def is_ranged(self) -> bool:
        return self.reach != "melee"

    def is_long_shot(self, distance: float | None) -> bool:
        return self.is_ranged and bool(distance and self.range_m and distance > self.range_m + SLACK)

    @property
    def notes(self) -> list[Message]:
        """What a sheet says of it, besides its strike and damage."""
        return [phrase for applies, phrase in reach_phrases(self.range_m, self.radius_m) if applies]

    @property
    def ammo_key(self) -> str:
        """Where the tally counts the shots fired since the last reload."""
        return f"ammo:{self.id}"

    def shots_left(self, tally: Tally) -> int | None:
        return None if self.ammo is None else max(0, self.ammo - tally[self.ammo_key])


@dataclass(slots=True)
class Loss:
    """Points taken from one layer, pool or body part, and what is left of it after the blow."""

    label: Message
    taken: int
    left: int


class Check(Model):
    """A roll of a skill (by its name) or a save (by its key). `target` replaces a save's usual one."""

    skill: Name | None = None
    save: Name | None = None
    modifier: Modifier = 0
    target: Annotated[int | None, Field(ge=1, le=100)] = None
    dice: dict[Literal["check"], Faces] = Field(default_factory=dict)


@dataclass(slots=True)
class Outcome:
    """`news` is anything else that the check brought about, such as a skill that grew."""

    label: Message
    roll: Roll
    target: int
    success: bool
    news: list[Message] = field(default_factory=list)


class FeatRoll(NamedTuple):
    """One roll of a `Feat`. With a `target`, it succeeds at that or under it."""

    label: Message
    formula: Formula
    bonus: Sum = NOTHING
    target: int | None = None


class Feat(NamedTuple):
    """What can be rolled by name besides the checks, and changes nothing: a weapon, an attribute or a bonus."""

    names: Sequence[Message | str]
    """The first is its label."""
    steps: Sequence[FeatRoll]


class Wear(NamedTuple):
    """The `gauge`'s key is that of a count in the tally. So many of its points make one `unit` of a tariff."""

    gauge: Gauge
    unit: Literal["point", "mega_point", "clip"]
    points_a_unit: int = 1


@dataclass(slots=True)
class Power:
    id: str
    name: str
    description: str
    cost: int
    pool: Gauge
    actions: int
    harms: bool
    dice: dict[str, Formula]
    """Those that it rolls, of `save`, `strike`, `damage` and `healing`."""
    effects: list[Message]
    flaw: Message | None = None
    """What the sheet lacks for it to be resolved."""
    most_targets: int | None = None

    @property
    def hindrance(self) -> Message | None:
        return self.flaw or self.shortfall

    @property
    def shortfall(self) -> Message | None:
        pool = self.pool
        if self.cost <= pool.left:
            return None
        return msg("{store}: {cost} needed, and only {left} left.", store=pool.label, cost=self.cost, left=pool.left)


@dataclass(slots=True)
class Effect:
    """What is left of a power for one target, after its save."""

    damage: int | None = None
    mega: bool = False
    healing: int | None = None
    condition: str | None = None
    save: Line | None = None
    kinds: Sequence[str] = ()
    lasting: Lasting | None = None
    is_resisted: bool = False


@dataclass(slots=True)
class Toggle:
    """The modifiers that share a name."""

    name: str
    effects: list[Message]
    on: bool


class Profile(ABC):
    """Derived from a sheet alone, so one profile serves every copy. Whatever depends on play takes the tally."""

    sheet: Sheet
    kind: Kind
    has_mega_damage = False
    is_mega = False
    """Whether only mega-damage harms its body."""
    has_main_body = False
    """Its `parts` come besides that."""
    statuses: ClassVar[dict[str, HealthStatus]] = USUAL_STATUSES
    """A game may add its own. Only `ok` acts, and the `dead` and `destroyed` cannot be attacked."""

    @property
    @abstractmethod
    def actions(self) -> int:
        """Actions in a round."""

    @property
    @abstractmethod
    def initiative(self) -> Sum: ...

    @property
    @abstractmethod
    def quickness(self) -> int:
        """What breaks a tie for initiative."""

    @property
    @abstractmethod
    def arms(self) -> Sequence[Arm]:
        """The sheet's weapons, then the fist."""

    @property
    def seats(self) -> int:
        """An object with seats is a machine."""
        return 0

    @cached_property
    def arm_by_id(self) -> dict[str, Arm]:
        return {arm.id: arm for arm in self.arms}

    @cached_property
    def arm_by_name(self) -> dict[str, Arm]:
        """The first of each folded name."""
        return {fold(arm.name): arm for arm in reversed(self.arms)}

    @property
    def parts(self) -> dict[str, Message]:
        """The body parts that can be wounded one by one, in a game that has them."""
        return {}

    def limbs(self, tally: Tally) -> dict[str, Message]:
        """The state of each of the `parts` that can be lost without felling the character."""
        return {}

    def successes_since(self, tally: Tally, before: Tally) -> list[tuple[Message, int]]:
        """The skills that have counted successes, in a game where these make them grow."""
        return []

    @abstractmethod
    def warnings(self) -> list[Message]:
        """The rules of creation that the sheet breaks."""

    @abstractmethod
    def derived(self, tally: Tally) -> dict[str, Any]: ...

    @abstractmethod
    def health(self, tally: Tally) -> dict[str, Any]: ...

    @abstractmethod
    def status(self, tally: Tally) -> str:
        """A key of `statuses`."""

    def is_dead(self, tally: Tally) -> bool:
        return self.status(tally) == "dead"

    @abstractmethod
    def vigour(self, tally: Tally) -> float:
        """How much of the body is unhurt, from 0 to 1."""

    @abstractmethod
    def gauges(self, tally: Tally) -> list[Gauge]: ...

    @abstractmethod
    def glance(self, tally: Tally) -> list[Stat]:
        """The figures that matter in a fight."""

    @abstractmethod
    def key_skills(self, tally: Tally) -> list[Stat]:
        """The skills that set this character apart, in no order."""

    @abstractmethod
    def protections(self, tally: Tally) -> list[Stat]:
        """How well it is armoured, beyond what its gauges say."""

    @abstractmethod
    def rollable(self, tally: Tally) -> list[tuple[Message, Check]]:
        """Every check that it can make, with its name."""

    def feats(self, tally: Tally) -> list[Feat]:
        return []

    @abstractmethod
    def check(self, tally: Tally, check: Check, rng: Random) -> Outcome: ...

    @abstractmethod
    def wound(
        self, tally: Tally, amount: int, *, mega: bool = False, part: str | None = None, bare: bool = False
    ) -> list[Loss]:
        """Damage dealt by hand. Worn armour takes it first, unless `bare`."""

    @abstractmethod
    def heal(self, tally: Tally, amount: int, *, part: str | None = None) -> int:
        """Give back up to `amount` points, and say how many. The dead stay dead."""

    @abstractmethod
    def rest(self, tally: Tally, days: int, *, care: bool) -> None: ...

    def rest_hours(self, tally: Tally, hours: int, *, meditate: bool) -> None:  # noqa: B027 (they may do nothing)
        """Less than a night, which mends no wound."""

    def mend(self, tally: Tally, days: int, *, care: bool) -> None:
        """What so many days do for wounds, and nothing else."""
        self.rest(tally, days, care=care)

    def pass_time(self, tally: Tally, seconds: int, since: int) -> None:  # noqa: B027 (it may do nothing)
        """What happens by itself, with or without rest, from the moment `since` of the campaign's clock."""

    @property
    def coma_hours(self) -> int | None:
        """How long it can lie in a coma untreated, in a game that sets a limit."""
        return None

    def suffer(
        self, tally: Tally, amount: int, kinds: Sequence[str], *, mega: bool, part: str | None, bare: bool
    ) -> list[Loss]:
        """As `wound`, for damage of these kinds."""
        return self.wound(tally, amount, mega=mega, part=part, bare=bare)

    def give_back(self, tally: Tally, taken: Mapping[str, int]) -> None:
        """A hit never took these counts. The status follows from the wounds that are left."""
        for key, points in taken.items():
            tally.add(key, -points)

    def at_the_controls(self, machine: Any, name: str, true_name: str = "") -> "Profile":
        """With what a machine lends. `name` labels that, and `true_name` is what training knows the machine by."""
        return self

    @property
    def resisted_kinds(self) -> list[str]:
        """The kinds of damage that it does not take as others do."""
        return []

    @property
    def traits(self) -> list[Stat]:
        """What is unusual in its nature."""
        return [] if self.sheet.size_m == 1 else [Stat("size_m", msg("Width"), metres(self.sheet.size_m))]

    @property
    def speed_kmh(self) -> float | None:
        """How fast it runs, in a game that says."""
        return None

    def strides(self, tally: Tally, actions: int) -> tuple[float, float]:
        """The metres that it runs, and that it flies, in one of so many actions a round."""
        return 0, 0

    def stores(self, tally: Tally) -> list[Gauge]:
        """What runs down and can be filled again, apart from the body. Each key is that of a count in the tally."""
        loads = ((arm, arm.ammo) for arm in self.arms if arm.ammo)
        wanted = {fold(arm.reload_with) for arm in self.arms if arm.reload_with}
        spares = (gear for gear in self.sheet.gear if fold(gear.name) in wanted or tally[clips.used_key(gear.id)])
        return [
            *(Gauge(arm.ammo_key, named(arm.name), arm.shots_left(tally) or 0, full, "ammo") for arm, full in loads),
            *(Gauge(clips.used_key(g.id), named(g.name), clips.left(g, tally), g.quantity, "gear") for g in spares),
        ]

    def wear(self, tally: Tally) -> list[Wear]:
        """What a workshop could make good."""
        return []

    def powers(self, tally: Tally) -> list[Power]:
        return []

    def own_power(self, tally: Tally, id_or_name: str, field: str) -> Power:
        for power in self.powers(tally):
            if power.id == id_or_name or fold(power.name) == fold(id_or_name):
                return power
        raise Refusal(msg("This character has no power called “{name}”.", name=id_or_name), field)

    def effect(self, power: str, name: str, saver: "Profile | None", rng: Random) -> Effect:
        """Roll one of its powers for the target of this `name`, outside a fight."""
        raise NotImplementedError

    @property
    def toggles(self) -> list[Toggle]:
        return []

    def switched(self, name: str, *, on: bool) -> dict[str, Any]:
        """The changes to the sheet, if any, that switch the modifiers of this name."""
        raise Refusal(msg("This character has no modifier called “{name}”.", name=name), "name")

    def coma(self, tally: Tally) -> Message | None:
        """What is at stake in the coma that the character is in, in a game where a roll can end one."""
        return None

    @property
    def cares(self) -> list[Choice]:
        """The kinds of care under which it can roll to wake."""
        return []

    def try_to_wake(self, tally: Tally, care: str, rng: Random, faces: Sequence[int] | None) -> list[Outcome]:
        raise NotImplementedError

    def in_play(self, tally: Tally) -> dict[str, Any]:
        """Whatever else the game's sheet template needs that depends on the tally."""
        return {}

    def rulings(self, tally: Tally) -> list[Choice]:
        """What only a GM can do to this character now, such as undoing a lasting wound."""
        return []

    def rule(self, tally: Tally, ruling: Choice) -> None:
        raise NotImplementedError

    def after_edit(self, tally: Tally, before: Any) -> None:  # noqa: B027 (most games have nothing to do)
        """Bring the tally into line with a sheet that has just been edited, and whose profile was `before`."""

    def hurt(self, tally: Tally) -> int:
        """A place in `HURTS`, for somebody who is standing."""
        vigour = self.vigour(tally)
        return (vigour < 1) + (vigour <= 2 / 3) + (vigour <= 1 / 3)

    def condition(self, tally: Tally) -> Message:
        """Health in a word, which is all that players learn of an NPC's."""
        status = self.status(tally)
        return HURTS[self.hurt(tally)] if status == "ok" else self.statuses[status].word
