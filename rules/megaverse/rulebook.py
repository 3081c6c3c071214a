from random import Random
from typing import Any

from rules.errors import Refusal
from rules.megaverse import creation, levels, thug
from rules.megaverse.exchange import Exchange
from rules.megaverse.figures import Figures
from rules.megaverse.library import Library
from rules.megaverse.profile import Profile
from rules.megaverse.sheet import MOST_XP, Sheet
from rules.megaverse.switches import PRESETS, Switches
from rules.rulebook import Advance, Rulebook
from rules.sheet import Kind
from rules.tally import Tally
from rules.text import msg


class Megaverse(Rulebook):
    key = "megaverse"
    title = msg("Megaverse")
    pitch = msg("Classes, levels and d20 exchanges, as in the Palladium games and Rifts.")
    thug_example = msg("3 thug: sword, leather, 15 hp")
    presets = PRESETS
    sheet_model, library_model, switches_model = Sheet, Library, Switches
    exchange_model = Exchange
    has_xp = True
    has_saves = True

    library: Library
    switches: Switches

    def derive(self, sheet: Sheet, kind: Kind) -> Profile:
        return Profile(Figures(sheet, self.library, self.switches), kind)

    def complete(self, sheet: Sheet, kind: Kind, rng: Random) -> None:
        creation.complete(sheet, kind, self.library, self.switches, rng)

    def thug_sheet(self, line: str) -> dict[str, Any]:
        return thug.sheet(line, self.library)

    def random_sheet(self, rng: Random) -> dict[str, Any]:
        return creation.random_sheet(self.library, rng)

    def grant_xp(self, stored: dict[str, Any], tally: Tally, xp: int, rng: Random) -> Advance:
        sheet = Sheet.load(stored)
        if sheet.level is None:
            raise Refusal(msg("An object gains no experience."))
        before = sheet.level
        sheet.xp = min(MOST_XP, max(0, (sheet.xp or 0) + xp))
        earned = levels.level_for(sheet.xp, Figures(sheet, self.library, self.switches).xp_table)
        rolls = levels.gain_levels(sheet, earned, rng) if xp > 0 else []
        if xp < 0 and earned < before:
            levels.lose_levels(sheet, earned)
            levels.stay_standing(self.derive(sheet, "npc").body, tally)
        return Advance(sheet.dump(), before, sheet.level, rolls)
