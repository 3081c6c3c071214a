"""What `rules.megaverse.moves` had."""

from rules.megaverse.fighting.move import moves_of
from rules.megaverse.rulebook import Megaverse

MOVES = moves_of(Megaverse.mechanics)
