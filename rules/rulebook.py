"""What a game supplies. A rulebook is one game as one campaign plays it: with its library and its house rules."""

import json
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import count, takewhile
from random import Random
from typing import Any, ClassVar, Self

from rules.advancement import Advance, Growth, UsualAward
from rules.book_text import BookText
from rules.dice import Roll
from rules.errors import Refusal
from rules.fight.exchange import Exchange
from rules.fight.hooks import Hooks
from rules.found import Found
from rules.library import Library
from rules.profile import Profile
from rules.schema import Model, merge
from rules.sheet import Kind, Sheet
from rules.spreadsheet.columns import Columns
from rules.steps import BuilderStep
from rules.tally import Tally
from rules.text import Message, msg
from rules.thug import Terms


@dataclass(frozen=True)
class Preset:
    title: Message
    switches: dict[str, Any]


class Rulebook(ABC):
    key: ClassVar[str]
    title: ClassVar[Message]
    pitch: ClassVar[Message]
    thug_example: ClassVar[Message]
    thug_terms: ClassVar[Terms]
    presets: ClassVar[dict[str, Preset]]
    """The first is the default."""
    sheet_model: ClassVar[type[Sheet]]
    paper_model: ClassVar[type[Sheet]]
    """A creature's sheet as it stands on paper, for `admit_paper`."""
    library_model: ClassVar[type[Library]]
    switches_model: ClassVar[type[Model]]
    exchange_model: ClassVar[type[Exchange]]
    mechanics: ClassVar[tuple[type[Hooks], ...]] = ()
    """All that its fights have besides the exchange. Their hooks are called in this order."""
    columns_model: ClassVar[type[Columns]]
    book_text: ClassVar[type[BookText]] = BookText
    has_xp: ClassVar[bool] = False
    usual_awards: ClassVar[tuple[UsualAward, ...]] = ()
    top_level: ClassVar[int] = 1
    steps: ClassVar[tuple[BuilderStep, ...]] = ()
    """Those of the guided builder."""
    has_saves: ClassVar[bool] = False
    has_hourly_rest: ClassVar[bool] = False
    has_wear: ClassVar[bool] = False
    """Its profiles can have `wear`, for a shop to make good."""

    library: Library
    switches: Model

    def __init__(self, library: dict[str, Any], preset: str, house_rules: dict[str, Any]) -> None:
        self.library = self.library_model.load(library)
        self.switches = self.switches_model.load(self.presets[preset].switches | house_rules)
        self._profile_of = lru_cache(maxsize=512)(self._derive_json)

    @classmethod
    def starter(cls) -> dict[str, Any]:
        """The pack that a new campaign copies as its library."""
        return cls.starter_library().dump()

    @classmethod
    @cache
    def starter_library(cls) -> Library:
        first, *later = cls.starter_parts()
        tables = {table: [row for part in (first, *later) for row in part.get(table, [])] for p in later for table in p}
        return cls.library_model.read(first | tables | {"starter": 1 + len(later)})

    @classmethod
    @cache
    def starter_parts(cls) -> list[dict[str, Any]]:
        """`starter.toml`, then `starter-2.toml` and so on: each has the entries that one release added."""
        folder = files(cls.__module__.rpartition(".")[0])
        later = takewhile(lambda file: file.is_file(), (folder / f"starter-{number}.toml" for number in count(2)))
        return [tomllib.loads(file.read_text("utf-8")) for file in (folder / "starter.toml", *later)]

    @abstractmethod
    def derive(self, sheet: Any, kind: Kind) -> Profile: ...

    @abstractmethod
    def complete(self, sheet: Any, kind: Kind, rng: Random) -> None:
        """Roll or default what a sheet leaves out, and refuse one that makes no sense."""

    @abstractmethod
    def random_sheet(self, rng: Random) -> dict[str, Any]:
        """A character ready to play, as input for `admit`."""

    @abstractmethod
    def thug_sheet(self, line: str) -> dict[str, Any]:
        """An average foe with the gear and figures that a line names, as input for `admit`."""

    def answering_to(self, spellings: Callable[[Message], Iterable[str]]) -> Self:
        """For reading a text that may name the library's entries in another language."""
        twin = copy(self)
        twin.library = self.library.answering_to(spellings)
        return twin

    def read_text(self, text: str, rng: Random) -> list[Found]:
        """The characters of a pasted stat block."""
        raise Refusal(msg("{game} has no stat blocks.", game=self.title))

    def write_text(self, name: str, stored: dict[str, Any], kind: Kind, tally: Tally | None = None) -> str:
        """A plain stat block for a forum, which `read_text` reads back. `tally` is for what play has taught."""
        raise Refusal(msg("{game} has no stat blocks.", game=self.title))

    def read_json(self, data: dict[str, Any], rng: Random) -> Found | None:
        """The character in another program's export, or None if this game knows no such format."""
        return None

    def chance_of(self, stored: dict[str, Any], skill: str) -> int | None:
        """That of one of a sheet's skills, if this game lets it be typed."""
        return None

    def with_chance(self, sheet: dict[str, Any], skill: str, chance: int) -> dict[str, Any]:
        """The changes to a published sheet that give one of its skills that chance."""
        return {}

    def copy_sheet(self, stored: dict[str, Any], rng: Random) -> dict[str, Any]:
        """The sheet of a numbered copy."""
        return stored

    def dice_of(self, stored: dict[str, Any]) -> list[tuple[Message, str]]:
        """The figures that each copy rolls afresh, with their dice."""
        return []

    def grant_xp(
        self, stored: dict[str, Any], tally: Tally, xp: int, rng: Random, *, real_dice: bool = False
    ) -> Advance:
        """Add XP, or take it back if negative, with the levels that follow. With `real_dice`, their dice wait."""
        raise self._no_xp()

    def foresee_xp(self, stored: dict[str, Any], xp: int) -> tuple[int, int, int]:
        """The XP in all after an award, and the level before and after it. Quick enough for a whole roster."""
        raise self._no_xp()

    def set_level(
        self, stored: dict[str, Any], tally: Tally, level: int, rng: Random, xp: int | None = None
    ) -> Advance:
        """Go up or down to a level. XP moves by `xp`, or else to where that level begins."""
        raise self._no_xp()

    def give_hit_die(
        self, stored: dict[str, Any], level: int, faces: list[int] | None, rng: Random
    ) -> tuple[dict[str, Any], Roll]:
        """The stored sheet with one level's die, which is rolled if there are no `faces`."""
        raise self._no_xp()

    def growth(self, stored: dict[str, Any], since: int | None) -> Growth:
        raise self._no_xp()

    def learn(self, stored: dict[str, Any], skill: str, kind: str) -> dict[str, Any]:
        """The changes, for `amend`, that spend a pick on a skill learned at the present level."""
        raise self._no_xp()

    def _no_xp(self) -> Refusal:
        return Refusal(msg("{game} has no experience points.", game=self.title))

    def profile(self, stored: dict[str, Any], kind: Kind) -> Profile:
        """Profiles are shared between callers: never change one, nor its sheet."""
        return self._profile_of(json.dumps(stored), kind)

    def _derive_json(self, stored: str, kind: Kind) -> Profile:
        return self.derive(self.sheet_model.load(json.loads(stored)), kind)

    def admit(self, data: Any, kind: Kind, rng: Random) -> dict[str, Any]:
        """A new sheet as it is stored."""
        return self._admit(data, kind, rng, previous=None)

    def amend(self, stored: dict[str, Any], changes: Any, kind: Kind, rng: Random) -> dict[str, Any]:
        """A stored sheet with `changes` merged in."""
        return self._admit(merge(self.publish(stored), changes), kind, rng, self.sheet_model.load(stored))

    def admit_paper(self, data: Any, kind: Kind, rng: Random) -> dict[str, Any]:
        """A new sheet as it is stored, on which the totals of a `paper_model` hold."""
        return self.admit(data, kind, rng)

    def edit(self, stored: dict[str, Any], tally: Tally, changes: Any, kind: Kind, rng: Random) -> dict[str, Any]:
        """As `amend`, for a character in play: its `tally` follows, and so does whatever a change brings with it."""
        edited = self.amend(stored, changes, kind, rng)
        self.profile(edited, kind).after_edit(tally, self.profile(stored, kind))
        return edited

    def _admit(self, data: Any, kind: Kind, rng: Random, previous: Sheet | None) -> dict[str, Any]:
        sheet = self.library.with_ids(self.sheet_model.read(data))
        sheet.format = len(sheet.upgrades) + 1
        sheet.keep_item_ids(previous)
        self.complete(sheet, kind, rng)
        return sheet.dump()

    def sketch(self, data: Any, kind: Kind) -> dict[str, Any]:
        """An unfinished sheet as it is stored: nothing is rolled or defaulted, and each step has had its say."""
        sheet = self.library.with_ids(self.sheet_model.read(data))
        sheet.format = len(sheet.upgrades) + 1
        sheet.keep_item_ids(None)
        profile = self.derive(sheet, kind)
        for step in self.steps:
            step.vet(profile)
        return sheet.dump()

    def publish(self, stored: dict[str, Any]) -> dict[str, Any]:
        """A stored sheet as people and the API see it, with names in place of the library's ids."""
        return self.library.with_names(self.sheet_model.load(stored)).dump()
