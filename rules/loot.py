"""What can change hands: money, and whatever lies on a sheet's `shelves`."""

import re
from typing import Annotated, Any

from pydantic import Field

from rules import clips
from rules.book import Book
from rules.errors import Conflict, Refusal, TooMuch
from rules.library import Item, Library
from rules.schema import Id, Model, Ref, hint, new_id
from rules.sheet import MOST_IN_A_STACK, MOST_MONEY, Gear, Sheet
from rules.tally import Tally
from rules.text import Message, fold, msg, named, plural

MONEY = "money"
MOST_LOTS = 500
NATURAL = re.compile(
    r"(^| )(bite|claw|fang|talon|horn|tail|tusk|sting|stinger|tentacle|beak|fist|punch|kick|breath)s?( attack)?$"
    r"|^(morsure|griffe|croc|serre|corne|queue|dard|tentacule|bec|poing|souffle)s?( |$)"
)


class Lot(Model):
    """So many of one thing. `wear` is the shots that each has fired, or the points that each has lost."""

    id: Id = Field(default_factory=new_id)
    shelf: str
    item: dict[str, Any] = {}
    count: Annotated[int, Field(ge=1, le=MOST_MONEY)] = 1
    wear: Annotated[int, Field(ge=0)] = 0

    def name(self, book: Book) -> Message:
        if self.shelf == MONEY:
            return msg("Money")
        ref = _ref(book, self.shelf)
        return named(book.library.name_of(ref.table, self.item["name"]) if ref else self.item["name"])

    def in_words(self, book: Book) -> Message:
        if self.shelf == MONEY:
            return msg("{amount} in money", amount=self.count)
        return msg("{item} × {count}", item=self.name(book), count=self.count) if self.count > 1 else self.name(book)

    def times(self, count: int) -> "Lot":
        return self.model_copy(update={"count": count})

    @property
    def likeness(self) -> str:
        return repr((self.shelf, self.wear, _figures(self.item)))

    @property
    def state(self) -> Message | None:
        if full := self.item.get("ammo"):
            return msg("Shots: {left}/{full}", left=max(0, full - self.wear), full=full)
        if full := self.item.get("points"):
            return msg("Points: {left}/{full}", left=max(0, full - self.wear), full=full)
        return None

    def on_a_sheet(self, book: Book) -> Sheet:
        """A sheet that holds one of it and nothing else, for asking the library what it depends on."""
        row = self.item["name"] if self.shelf != MONEY and _ref(book, self.shelf) else self.item
        return book.sheet_model.load({} if self.shelf == MONEY else {self.shelf: [row]})


def _ref(book: Book, shelf: str) -> Ref | None:
    """Some shelves hold only the ids of library entries."""
    return hint(book.sheet_model.model_fields[shelf], Ref)


def _bare(row: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in row.items() if key not in ("id", "quantity")}


def _figures(item: dict[str, Any]) -> list[tuple[str, Any]]:
    """A field left blank is the same as one that an earlier release lacked, and a price makes no other thing."""
    return sorted(
        pair for pair in item.items() if pair[1] not in (None, []) and pair[1] is not False and pair[0] != "price"
    )


def is_natural(weapon: str, flag: bool | None = None) -> bool:
    """As the weapon's flag says, or with none as its name suggests."""
    return bool(NATURAL.search(fold(weapon.partition("(")[0]))) if flag is None else flag


def catalogue(book: Book) -> list[tuple[str, Any]]:
    """Each library entry that can be owned, with its shelf."""
    tables = dict(book.library.tables())
    sources = {shelf: ref.table if (ref := _ref(book, shelf)) else shelf for shelf in book.sheet_model.shelves}
    return [(shelf, entry) for shelf, table in sources.items() for entry in tables.get(table, [])]


def lot_called(book: Book, name: str, count: int, kg: float) -> Lot:
    """The library's item of this name, or else plain gear."""
    shelf, entry = next((pair for pair in catalogue(book) if fold(pair[1].name) == fold(name)), ("gear", None))
    return lot_of(book, shelf, entry or Gear.load({"name": name, "kg": kg}), count)


def lot_of(book: Book, shelf: str, entry: Item, count: int) -> Lot:
    if _ref(book, shelf):
        return Lot(shelf=shelf, item={"name": entry.id}, count=count)
    sheet = book.sheet_model.load({shelf: [entry.dump()]})
    return Lot(shelf=shelf, item=_bare(book.library.with_ids(sheet).dump()[shelf][0]), count=count)


class Pile:
    """The stash, in which things that are alike and equally worn make one lot."""

    def __init__(self, stored: list[Any]) -> None:
        self.lots = [Lot.load(lot) for lot in stored]
        self._alike = {lot.likeness: lot for lot in self.lots}

    def dump(self) -> list[Any]:
        return [lot.dump() for lot in self.lots]

    def like(self, lot: Lot) -> Lot | None:
        held = self._alike.get(lot.likeness)
        return held if held and held.count else None

    def withdraw(self, lot: Lot) -> int:
        """Take out as many like it as are left, up to its count, and say how many."""
        held = self.like(lot)
        if held is None:
            return 0
        count = min(held.count, lot.count)
        self.remove(held.times(count))
        return count

    def remove(self, lot: Lot) -> None:
        next(held for held in self.lots if held.id == lot.id).count -= lot.count
        self.lots = [held for held in self.lots if held.count]

    def add(self, lot: Lot) -> None:
        if held := self.like(lot):
            held.count = _within_limit(lot, held.count + lot.count)
        elif len(self.lots) >= MOST_LOTS:
            raise TooMuch(msg("The stash holds at most {most} different things.", most=MOST_LOTS))
        else:
            _within_limit(lot, lot.count)
            self.lots.append(lot.model_copy(update={"id": MONEY if lot.shelf == MONEY else new_id()}))
            self._alike[lot.likeness] = self.lots[-1]


class Pack:
    """A working copy of what one character owns. Natural weapons are no part of it."""

    def __init__(self, book: Book, stored: dict[str, Any], tally: Tally) -> None:
        self.book, self.sheet, self.tally = book, book.sheet_model.load(stored).dump(), tally
        self.shelves = book.sheet_model.shelves

    @property
    def lots(self) -> list[Lot]:
        lots = [Lot(id=MONEY, shelf=MONEY, count=self.sheet[MONEY])] if self.sheet[MONEY] else []
        for shelf, prefix in self.shelves.items():
            rows = self.sheet[shelf]
            if _ref(self.book, shelf):
                lots += [Lot(id=x, shelf=shelf, item={"name": x}, count=rows.count(x)) for x in dict.fromkeys(rows)]
                continue
            for row in rows:
                wear, count = self.tally[f"{prefix}:{row['id']}"], self._count(row)
                if count > 0 and not (shelf == "weapons" and is_natural(row["name"], row["natural"])):
                    lots.append(Lot(id=row["id"], shelf=shelf, item=_bare(row), count=count, wear=wear))
        return lots

    def wears(self, lot: Lot) -> bool:
        """Whether it has one like it on a shelf that holds no two alike."""
        return lot.shelf != MONEY and bool(_ref(self.book, lot.shelf)) and lot.item["name"] in self.sheet[lot.shelf]

    def _count(self, row: dict[str, Any]) -> int:
        return int(row.get("quantity", 1) - self.tally[clips.used_key(row["id"])])

    def remove(self, lot: Lot) -> None:
        if lot.shelf == MONEY:
            self.sheet[MONEY] -= lot.count
            return
        rows = self.sheet[lot.shelf]
        if _ref(self.book, lot.shelf):
            for _ in range(lot.count):
                rows.remove(lot.id)
            return
        row = next(row for row in rows if row["id"] == lot.id)
        if self._count(row) > lot.count:
            row["quantity"] -= lot.count
        else:
            rows.remove(row)
            self.tally.add(f"{self.shelves[lot.shelf]}:{lot.id}", -lot.wear)
            self.tally.give_back(clips.used_key(lot.id), MOST_IN_A_STACK)

    def add(self, lot: Lot) -> None:
        if lot.shelf == MONEY:
            self.sheet[MONEY] = _within_limit(lot, self.sheet[MONEY] + lot.count)
            return
        rows = self.sheet[lot.shelf]
        if lot.shelf == "gear" and (
            stack := next((row for row in rows if _figures(_bare(row)) == _figures(lot.item)), None)
        ):
            stack["quantity"] = _within_limit(lot, stack["quantity"] + lot.count)
            return
        self._require_room(lot)
        if lot.shelf == "gear":
            rows.append(lot.item | {"id": new_id(), "quantity": lot.count})
        elif _ref(self.book, lot.shelf):
            if lot.count > 1 or self.wears(lot):
                raise Refusal(msg("Nobody can wear two of these: {item}.", item=lot.name(self.book)), "count")
            rows.append(lot.item["name"])
        else:
            for _ in range(lot.count):
                rows.append(row := lot.item | {"id": new_id()})
                self.tally.add(f"{self.shelves[lot.shelf]}:{row['id']}", lot.wear)

    def place_of(self, lot: Lot) -> int:
        return 0 if lot.shelf == MONEY else [row["id"] for row in self.sheet[lot.shelf]].index(lot.id)

    def put_back(self, lot: Lot, place: int) -> None:
        """Under the id that it had, by which the earlier steps of a fight know it."""
        if lot.shelf == MONEY:
            self.add(lot)
            return
        self._require_room(lot)
        quantity = {"quantity": lot.count} if lot.shelf == "gear" else {}
        self.sheet[lot.shelf].insert(place, {"id": lot.id} | lot.item | quantity)
        self.tally.add(f"{self.shelves[lot.shelf]}:{lot.id}", lot.wear)

    def _require_room(self, lot: Lot) -> None:
        limits = self.book.sheet_model.model_fields[lot.shelf].metadata
        most = next(limit.max_length for limit in limits if hasattr(limit, "max_length"))
        if len(self.sheet[lot.shelf]) + (1 if lot.shelf == "gear" else lot.count) > most:
            raise Refusal(msg("A sheet lists at most {most} things of this kind.", most=most), "count")


def _within_limit(lot: Lot, count: int) -> int:
    if count > (most := MOST_MONEY if lot.shelf == MONEY else MOST_IN_A_STACK):
        raise Refusal(msg("That would make {count}, and the limit is {most}.", count=count, most=most), "count")
    return count


def take(source: Pile | Pack, *, shelf: str, lot_id: str, count: int | None, had: int) -> Lot:
    """`had` is how many the sender saw there. Once some have moved it is wrong, so nothing moves twice."""
    held = next((lot for lot in source.lots if (lot.shelf, lot.id) == (shelf, lot_id)), None)
    if held is None or held.count != had:
        raise Conflict(msg("That has changed hands meanwhile. Look again at what is left."))
    if count is not None and count > had:
        raise Refusal(msg("This is at most {limit}, not {given}.", limit=had, given=count), "count")
    lot = held.times(had if count is None else count)
    source.remove(lot)
    return lot


def take_a_share(pile: Pile, book: Book, *, shelf: str, lot_id: str, count: int | None, had: int) -> Lot:
    """As `take`, from a stack at which others may have been since: all of it is then what is left of it."""
    held = next((lot for lot in pile.lots if (lot.shelf, lot.id) == (shelf, lot_id)), None)
    if held and count and held.count < count <= had:
        raise Conflict(
            plural("Only {n} is left: {item}.", "Only {n} are left: {item}.", held.count, item=held.name(book))
        )
    if held:
        count, had = count or min(had, held.count), held.count
    return take(pile, shelf=shelf, lot_id=lot_id, count=count, had=had)


def needed_names(book: Book, before: Library, pile: Pile) -> list[str]:
    """The entries of the library `before` that a pile depends on, and that the book's library has lost."""
    return [name for lot in pile.lots for name in book.library.takes_away(before, lot.on_a_sheet(book), Tally())]


def respect_handovers(
    book: Book, changes: dict[str, Any], *, opened: dict[str, Any], typed: dict[str, Any], now: dict[str, Any]
) -> dict[str, Any]:
    """The `changes` of a form that was `opened` earlier, corrected for what has changed hands since.

    What has left stays gone, and an amount that was retyped moves by the difference.
    """
    changes = dict(changes)
    if isinstance(changes.get(MONEY), int):
        changes[MONEY] = _shifted(changes[MONEY], opened.get(MONEY, 0), now[MONEY])
    for shelf in book.sheet_model.shelves.keys() & changes.keys():
        if not _ref(book, shelf):
            old, present = ({row["id"]: row for row in sheet.get(shelf, [])} for sheet in (opened, now))
            changes[shelf] = [row for row in changes[shelf] if row.get("id") in present or row.get("id") not in old]
    if "gear" in changes:
        old, new, held = (
            {row.get("id"): row.get("quantity", 1) for row in sheet.get("gear", [])} for sheet in (opened, typed, now)
        )
        rows = {row.get("id") or object(): row for row in changes["gear"]}
        for row in now["gear"]:
            key = row["id"]
            if key in old and old[key] not in (held[key], new.get(key)):
                rows[key] = rows.get(key, row) | {"quantity": _shifted(new.get(key, 0), old[key], held[key])}
                if not rows[key]["quantity"]:
                    del rows[key]
        changes["gear"] = list(rows.values())
    return changes


def _shifted(typed: int, opened: int, now: int) -> int:
    """An amount that is already as typed stays so: the same form has been sent twice."""
    return typed if now in (opened, typed) else max(0, typed + now - opened)
