"""Puts the templates, static files and compiled translations inside the wheel's `config` package."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AssetsHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        assets = [root / "templates", root / "static"]
        for source in (root / "locale").rglob("*.po"):
            assets.append(source.with_suffix(".mo"))
            with source.open("rb") as po, assets[-1].open("wb") as mo:
                write_mo(mo, read_po(po))
        build_data["force_include"] |= {str(path): f"config/{path.relative_to(root).as_posix()}" for path in assets}
