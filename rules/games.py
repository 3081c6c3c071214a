"""The list of games: the one place outside a game's own package that names it."""

from functools import cache

from rules.fight.vocabulary import Vocabulary
from rules.megaverse.rulebook import Megaverse
from rules.rulebook import Rulebook
from rules.universom.rulebook import Universom

GAMES: dict[str, type[Rulebook]] = {game.key: game for game in (Megaverse, Universom)}


_vocabulary_of = cache(Vocabulary)


def vocabulary() -> Vocabulary:
    return _vocabulary_of(tuple(GAMES.values()))


def starter_names() -> list[str]:
    """Every name and description in the starter packs, for translation."""
    libraries = [game.library_model.load(game.starter()) for game in GAMES.values()]
    entries = [row for library in libraries for _, rows in library.tables() for row in rows]
    entries += [weapon for entry in entries if hasattr(entry, "sheet") for weapon in entry.sheet.weapons]
    names = {entry.name for entry in entries} | {text for e in entries if (text := getattr(e, "description", ""))}
    return sorted(names | {"As imported", "Fist", "Knocked out", "Weapon", "Structure"})
