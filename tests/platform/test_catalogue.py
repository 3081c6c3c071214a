"""The French catalogue holds every string of the source, translated. `scripts/translations.py` brings it up to date."""

import ast
import re
from io import BytesIO

import pytest
from babel.messages.pofile import read_po

from scripts import translations

PLACEHOLDER = re.compile(r"\{\w+\}|%\(\w+\)[sd]|%%")


@pytest.fixture(scope="module")
def catalogue():
    return read_po(BytesIO(translations.CATALOGUE.read_bytes()), abort_invalid=True)


def pairs(catalogue):
    """Each English form with its French."""
    for message in catalogue:
        if message.pluralizable:
            yield from zip(message.id, message.string, strict=True)
        elif message.id:
            yield message.id, message.string


def test_the_catalogue_holds_the_strings_of_the_source_and_of_released_logs_and_no_others(catalogue):
    in_source = {(phrase.context, phrase.text) for phrase in (*translations.phrases(), *translations.released())}
    assert {(message.context, message.id) for message in catalogue if message.id} == in_source


def test_no_string_is_nested_too_deeply_for_babel_to_find(catalogue):
    files = (path for package in translations.PACKAGES for path in (translations.ROOT / package).rglob("*.py"))
    calls = (
        node for path in files for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)
    )
    firsts = (call.args[0] for call in calls if call.args and getattr(call.func, "id", "") in ("msg", "plural", "_"))
    strings = {first.value for first in firsts if isinstance(first, ast.Constant)}
    assert strings - {english for english, _french in pairs(catalogue)} == set()


def test_every_string_is_translated(catalogue):
    assert [english for english, french in pairs(catalogue) if not french] == []
    assert [message.id for message in catalogue if message.id and message.fuzzy] == []


def test_a_translation_has_the_placeholders_of_its_english(catalogue):
    assert [
        (english, french)
        for english, french in pairs(catalogue)
        if french and set(PLACEHOLDER.findall(english)) != set(PLACEHOLDER.findall(french))
    ] == []


def test_the_french_uses_the_games_own_terms(catalogue):
    """Universom says caractéristiques, poitrine, dégâts and assommé."""
    others = re.compile(r"(?<!\{)\b(attributs?|thorax|torse|dommages?|étourdi\w*)\b", re.IGNORECASE)
    assert [french for _english, french in pairs(catalogue) if others.search(french)] == []
    assert catalogue["Stunned"].string == "Assommé"
