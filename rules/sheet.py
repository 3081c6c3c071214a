"""What the sheets of every game have in common."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field

from rules.errors import Refusal
from rules.library import Item
from rules.schema import Label, Model, Options, Prose, hint, new_id
from rules.text import Message, fold, metres, msg

Kind = Literal["pc", "npc", "object"]
Reach = Literal["melee", "bow", "gun"]
REACHES = {"melee": msg("Melee"), "bow": msg("Bow"), "gun": msg("Gun")}
MOST_MONEY = 1_000_000_000
MOST_IN_A_STACK = 1_000_000


Metres = Annotated[float, Field(gt=0, le=10_000_000)]
Range = Annotated[Metres | None, Label(msg("Range (m)"), rare=True)]
Price = Annotated[Annotated[int, Field(ge=0, le=MOST_MONEY)] | None, Label(msg("Price"), rare=True)]
Radius = Annotated[Metres | None, Label(msg("Blast radius (m)"), rare=True)]


def reach_phrases(range_m: float | None, radius_m: float | None) -> list[tuple[object, Message]]:
    """Each, after whether it applies."""
    return [
        (range_m, msg("range {length}", length=metres(range_m or 0))),
        (radius_m, msg("radius {length}", length=metres(radius_m or 0))),
    ]


class Weapon(Item):
    own_fields: ClassVar[tuple[str, ...]] = ("id", "price")
    later_fields = ("price",)

    reach: Annotated[Reach, Label(msg("Reach"), msg("What is thrown counts as a bow.")), Options(REACHES)] = "melee"
    ammo: Annotated[
        int | None,
        Field(ge=0, le=100_000),
        Label(msg("Shots"), msg("In a full load. Leave blank if it never runs out.")),
    ] = None
    natural: Annotated[
        bool | None,
        Label(
            msg("Natural weapon"), msg("It cannot be looted or handed over. Left blank, its name decides."), rare=True
        ),
    ] = None
    range_m: Range = None
    radius_m: Radius = None
    price: Price = None


class Gear(Item):
    own_fields = ("id", "quantity", "price")
    later_fields = ("price",)

    quantity: Annotated[Annotated[int, Field(ge=1, le=MOST_IN_A_STACK)], Label(msg("How many"))] = 1
    kg: Annotated[Annotated[float, Field(ge=0, le=1_000_000)], Label(msg("Kilograms each"))] = 0
    price: Price = None

    @property
    def total_kg(self) -> float:
        return self.quantity * self.kg


class Section(NamedTuple):
    title: Message
    fields: tuple[str, ...]


class Sheet(Model):
    """What the player chose. Whatever follows from it is derived, and what play uses up is in the tally."""

    upgrades: ClassVar[tuple[Callable[[dict[str, Any]], dict[str, Any]], ...]] = ()
    """The first turns a stored sheet of format 1 into format 2, and so on."""

    object_fields: ClassVar[tuple[str, ...]] = ()
    """The fields that mean something for an object, if not all do."""
    machine_fields: ClassVar[tuple[str, ...]] = ()
    """Those of them that a plain object, such as a door, has no use for."""
    object_only: ClassVar[tuple[str, ...]] = ()
    unusual: ClassVar[tuple[str, ...]] = ()
    """The fields of a creature that most groups never use, and that its form folds away."""
    sections: ClassVar[dict[str, Section]] = {}
    """The parts that are edited apart, besides its gear and its notes."""
    blank: ClassVar[dict[str, Any]] = {"attributes": {}}
    """The input for a creature of whom nothing is stated, so that all is rolled."""
    shelves: ClassVar[dict[str, str]]
    """The lists whose items can change hands, each with the prefix under which the tally counts an item's wear."""

    format: Annotated[int, Field(ge=1)] = 1
    size_m: Annotated[
        Annotated[float, Field(gt=0, le=10_000)],
        Label(msg("Size (m)"), msg("How wide it is on a map. A person is 1."), rare=True),
    ] = 1
    gear: Annotated[list[Gear], Field(max_length=300), Label(msg("Gear"))] = []
    money: Annotated[Annotated[int, Field(ge=0, le=MOST_MONEY)], Label(msg("Money"))] = 0
    notes: Annotated[Prose, Label(msg("Notes"))] = ""

    @property
    def carried_kg(self) -> float:
        return sum(item.total_kg for item in self.gear)

    @classmethod
    def creature_fields(cls) -> tuple[str, ...]:
        """The game's own fields first, and then those that every game has."""
        names = (name for name in cls.model_fields if name not in cls.object_only)
        return tuple(sorted(names, key=lambda name: name in Sheet.model_fields))

    @classmethod
    def sections_of(cls, kind: str) -> dict[str, Section]:
        """Between them they have each field that this kind has. "about" has the name too, so it is always there."""
        usual = {"gear": Section(msg("Gear"), ("gear", "money")), "notes": Section(msg("Notes"), ("notes",))}
        labelled = (name for name, field in cls.model_fields.items() if hint(field, Label))
        own = cls.object_fields if kind == "object" else cls.creature_fields()
        left = dict.fromkeys(name for name in labelled if name in (own or cls.model_fields))
        found = {}
        for key, (title, fields) in ({"about": Section(msg("Identity"), ())} | cls.sections | usual).items():
            found[key] = Section(title, tuple(name for name in fields if name in left))
            left = {name: None for name in left if name not in fields}
        found["nature"] = Section(msg("More"), tuple(left))
        return {key: section for key, section in found.items() if section.fields or key == "about"}

    @classmethod
    def load(cls, stored: Any) -> Self:
        for upgrade in cls.upgrades[stored.get("format", 1) - 1 :]:
            stored = upgrade(stored)
        return super().load(stored | {"format": len(cls.upgrades) + 1})

    def keep_item_ids(self, previous: "Sheet | None") -> None:
        """Give each item that came without an id the one that its namesake had, since tallies key on ids."""
        for field in type(self).model_fields:
            items = getattr(self, field)
            if not (isinstance(items, list) and items and isinstance(items[0], Item)):
                continue
            taken: set[str] = set()
            for index, item in enumerate(items):
                if "id" in item.model_fields_set:
                    if item.id in taken:
                        raise Refusal(msg("Two items have the id “{id}”.", id=item.id), f"{field}.{index}.id")
                    taken.add(item.id)
            spare = [old for old in getattr(previous, field, []) if old.id not in taken]
            for item in items:
                if "id" not in item.model_fields_set:
                    namesake = next((old for old in spare if fold(old.name) == fold(item.name)), None)
                    item.id = spare.pop(spare.index(namesake)).id if namesake else new_id()
