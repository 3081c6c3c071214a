"""Gathers every translatable string into the French catalogue, keeping the translations that it already has.

Run it with the project's Python: `.venv/bin/python scripts/translations.py`.
"""

import gzip
import json
import tomllib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation import templatize

from rules.games import starter_names

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "locale/fr/LC_MESSAGES/django.po"
PACKAGES = ["config", "roundkeeper", "play", "combat", "characters", "campaigns", "accounts", "rules"]
MESSAGES: dict[str, Any] = {"msg": (1,), "plural": (1, 2)}
KEYWORDS: dict[str, Any] = {
    **DEFAULT_KEYWORDS,
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext", "npgettext")},
    "gettext_noop": None,
    **MESSAGES,
}
# Written here because Babel's own header holds dates, which would change the file on every run.
HEADER = rb"""msgid ""
msgstr ""
"Language: fr\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"
"Content-Type: text/plain; charset=utf-8\n"

"""


class Phrase(NamedTuple):
    text: str | tuple[str, ...]
    context: str | None
    file: str
    comments: list[str]
    is_stored: bool = False
    """It is a message or a name of the rules, which logs keep by its English words."""


def phrases_in(code: str, file: str) -> Iterator[Phrase]:
    stored = {text for _, text, *_ in extract("python", BytesIO(code.encode()), MESSAGES)}
    for _, text, comments, context in extract("python", BytesIO(code.encode()), KEYWORDS, ["Translators:"]):
        yield Phrase(text, context, file, comments, is_stored=text in stored)


def template_as_python(template: str) -> str:
    """Django blanks out all but the gettext calls. The indentation that is left would trip Python's tokenizer."""
    return "\n".join(line.strip() for line in templatize(template).splitlines()) + "\n"


def gear_names(story: Path) -> Iterator[str]:
    """The words of what a demo's characters carry and cast, which pages translate as they do starter names."""
    for character in tomllib.loads(story.read_text("utf-8"))["characters"]:
        for kind in ("weapons", "armour", "locations", "powers"):
            for item in character["sheet"].get(kind, []):
                yield from (item[key] for key in ("name", "condition", "description") if key in item)


def phrases() -> Iterator[Phrase]:
    for package in PACKAGES:
        for path in sorted((ROOT / package).rglob("*.py")):
            yield from phrases_in(path.read_text("utf-8"), path.relative_to(ROOT).as_posix())
    for path in sorted([*(ROOT / "templates").rglob("*.html"), *(ROOT / "rules").rglob("*.html")]):
        yield from phrases_in(template_as_python(path.read_text("utf-8")), path.relative_to(ROOT).as_posix())
    for name in starter_names():
        yield Phrase(name, "name", "rules/games.py", [], is_stored=True)
    for path in sorted((ROOT / "roundkeeper/demo").glob("*.toml")):
        for name in gear_names(path):
            yield Phrase(name, "name", path.relative_to(ROOT).as_posix(), [], is_stored=True)


def released() -> Iterator[Phrase]:
    """What the logs of each release can hold. It stays translated, however today's code words it."""
    for path in sorted(ROOT.glob("tests/releases/*/messages.json.gz")):
        for text, context in json.loads(gzip.decompress(path.read_bytes())):
            yield Phrase(text if isinstance(text, str) else tuple(text), context or None, path.parent.name, [])


def updated(old: Catalog) -> Catalog:
    new = read_po(BytesIO(HEADER))  # For its two plural forms: left alone, Babel gives French a third.
    for text, context, file, comments, _is_stored in phrases():
        known = old.get(text, context)
        new.add(text, known.string if known else None, [(file, 0)], auto_comments=comments, context=context)
    for phrase in released():
        if new.get(phrase.text, phrase.context) is None:
            known = old.get(phrase.text, phrase.context)
            new.add(
                phrase.text, known.string if known else None, [(f"release-{phrase.file}", 0)], context=phrase.context
            )
    return new


def as_po(catalogue: Catalog) -> bytes:
    body = BytesIO()
    write_po(body, catalogue, width=120, omit_header=True, sort_by_file=True, include_lineno=False)
    return HEADER + body.getvalue().rstrip() + b"\n"


def main() -> None:
    catalogue = updated(read_po(BytesIO(CATALOGUE.read_bytes())))
    CATALOGUE.write_bytes(as_po(catalogue))
    missing = sum(not (all(m.string or [""]) if m.pluralizable else m.string) for m in catalogue if m.id)
    print(f"{CATALOGUE.relative_to(ROOT)} has {len(catalogue)} strings, of which {missing} are not translated.")


if __name__ == "__main__":
    main()
