"""What befalls a character between fights, in any game: a trap, a potion, a repair, a spell."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules import clips, lasting
from rules.errors import Refusal
from rules.profile import Effect, Profile
from rules.story import Entry, Line
from rules.tally import Tally
from rules.text import Message, msg, named
from rules.views import Gauge

ACTIONS = ("wound", "heal", "refill", "spend", "use", "dismiss")
MOST_POINTS = 1_000_000


@dataclass(slots=True)
class Tending:
    """`target` is a store's key, the power to use or the effect to dismiss. A blank `amount` refills it all."""

    action: str
    amount: int | None = None
    target: str = ""
    part: str = ""
    mega: bool = False
    bare: bool = False
    kinds: Sequence[str] = ()

    @property
    def points(self) -> int:
        if self.amount is None:
            raise Refusal(msg("Say how many points."), "amount")
        return self.amount


def tend(name: str, profile: Profile, tally: Tally, tending: Tending) -> list[Entry]:
    """Change the tally, and tell what came of it."""
    status, limbs = profile.status(tally), profile.limbs(tally)
    acts = {"wound": _wound, "heal": _heal, "refill": _refill, "spend": _spend, "use": _use, "dismiss": _dismiss}
    entries = [acts[tending.action](name, profile, tally, tending)]
    for limb, state in profile.limbs(tally).items():
        if state != limbs[limb]:
            entries.append(Entry(msg("{name}, {part}: {state}", name=name, part=profile.parts[limb], state=state)))
    if (now := profile.status(tally)) != status:
        news = msg("{name}: {note}", name=name, note=profile.condition(tally))
        entries.append(Entry(news, tone="heal" if now == "ok" else "fall"))
    return entries


def _wound(name: str, profile: Profile, tally: Tally, tending: Tending) -> Entry:
    part = tending.part or None
    losses = profile.suffer(tally, tending.points, tending.kinds, mega=tending.mega, part=part, bare=tending.bare)
    amount = msg("{dice} M.D.", dice=tending.points) if tending.mega else tending.points
    what = msg("{name} takes {amount}", name=name, amount=amount)
    if not losses:
        return Entry(msg("{what}, to no effect", what=what), tone="miss")
    left = [msg("{layer} {left} left", layer=loss.label, left=loss.left) for loss in losses]
    return Entry(msg("{what}: {losses}", what=what, losses=left), tone="hit")


def _heal(name: str, profile: Profile, tally: Tally, tending: Tending) -> Entry:
    if profile.status(tally) == "dead":
        raise Refusal(msg("{name} is beyond healing.", name=name), "action")
    healed = profile.heal(tally, tending.points, part=tending.part or None)
    return Entry(msg("{name} gets back {amount}.", name=name, amount=healed), tone="heal")


def _refill(name: str, profile: Profile, tally: Tally, tending: Tending) -> Entry:
    store = _find(profile.stores(tally), tending.target)
    left = store.full if tending.amount is None else min(store.full, store.left + tending.amount)
    arm = next((arm for arm in profile.arms if arm.ammo_key == store.key), None)
    if arm and arm.reload_with and left > store.left:
        if not (gear := clips.stack(profile.sheet, tally, arm.reload_with)):
            raise Refusal(clips.lack(arm.name, arm.reload_with), "target")
        tally.add(clips.used_key(gear.id), 1)
    tally.add(store.key, store.full - left - tally[store.key])
    news = msg("{name}: {store} back to {left} of {full}", name=name, store=store.label, left=left, full=store.full)
    return Entry(news, tone="heal")


def _spend(name: str, profile: Profile, tally: Tally, tending: Tending) -> Entry:
    store = _find([store for store in profile.stores(tally) if store.kind != "armour"], tending.target)
    left = _pay(tally, store, tending.points)
    return Entry(
        msg("{name} spends {cost} ({store}: {left} left)", name=name, cost=tending.points, store=store.label, left=left)
    )


def undergo(name: str, profile: Profile, tally: Tally, effect: Effect) -> list[Entry]:
    """What a power does to its target."""
    entries = []
    if save := effect.save:
        entries.append(Entry(save.message, [Line(save.message, save.roll, veiled=profile.kind != "pc")]))
    if effect.damage is not None:
        entries += tend(name, profile, tally, Tending("wound", effect.damage, mega=effect.mega, kinds=effect.kinds))
    if effect.healing is not None:
        entries += tend(name, profile, tally, Tending("heal", effect.healing))
    if effect.lasting and not profile.is_dead(tally):
        lasting.bear(tally, effect.lasting)
    if effect.condition:
        entries.append(Entry(msg("{name}: {note}", name=name, note=named(effect.condition))))
    return entries


def _use(name: str, profile: Profile, tally: Tally, tending: Tending) -> Entry:
    power = profile.own_power(tally, tending.target, "target")
    if profile.status(tally) != "ok":
        raise Refusal(msg("{name} is in no state to use a power.", name=name), "target")
    left = _pay(tally, power.pool, power.cost)
    label, store = named(power.name), power.pool.label
    return Entry(msg("{name} uses {power} ({store}: {left} left)", name=name, power=label, store=store, left=left))


def _dismiss(name: str, _profile: Profile, tally: Tally, tending: Tending) -> Entry:
    if not (effect := lasting.end(tally, tending.target)):
        raise Refusal(msg("{name} bears no effect called “{effect}”.", name=name, effect=tending.target), "target")
    return Entry(msg("{name}: {condition} ends.", name=name, condition=named(effect.name)))


def _find(stores: list[Gauge], key: str) -> Gauge:
    for store in stores:
        if store.key == key:
            return store
    keys: list[str] | Message = [store.key for store in stores] or msg("None")
    raise Refusal(msg("“{given}” is not one of: {limit}.", given=key, limit=keys), "target")


def _pay(tally: Tally, store: Gauge, cost: int) -> int:
    if cost > store.left:
        why = msg("{store}: {cost} needed, and only {left} left.", store=store.label, cost=cost, left=store.left)
        raise Refusal(why, "amount")
    tally.add(store.key, cost)
    return store.left - cost
