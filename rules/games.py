"""The list of games: the one place outside a game's own package that names it."""

from rules.megaverse.rulebook import Megaverse
from rules.rulebook import Rulebook
from rules.universom.rulebook import Universom

GAMES: dict[str, type[Rulebook]] = {game.key: game for game in (Megaverse, Universom)}


def starter_names() -> list[str]:
    """Every name in the starter packs, for translation."""
    libraries = [game.library_model.load(game.starter()) for game in GAMES.values()]
    names = {row.name for library in libraries for _, rows in library.tables() for row in rows}
    return sorted(names | {"Fist", "Weapon", "Structure"})
