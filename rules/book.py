"""The little that loot and spreadsheets ask of a rulebook, which is built on them."""

from typing import Protocol

from rules.library import Library
from rules.sheet import Sheet


class Book(Protocol):
    @property
    def library(self) -> Library: ...

    @property
    def sheet_model(self) -> type[Sheet]: ...
