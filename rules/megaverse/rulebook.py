from pkgutil import resolve_name
from random import Random
from typing import Any

from rules.advancement import Advance, Growth
from rules.dice import Roll
from rules.errors import Refusal
from rules.found import Found
from rules.megaverse import words
from rules.megaverse.character import breaches, chances, growth, levels
from rules.megaverse.character.figures import Figures
from rules.megaverse.character.profile import Profile
from rules.megaverse.fighting.exchange import Exchange
from rules.megaverse.imports import roll20, statblock
from rules.megaverse.imports.book import reader
from rules.megaverse.imports.book.shelves import Shelves
from rules.megaverse.imports.columns import Columns
from rules.megaverse.imports.stated import realise
from rules.megaverse.making import builder, creation, creatures, outfitting, thug
from rules.megaverse.making.paper import Paper
from rules.megaverse.models.library import Library
from rules.megaverse.models.sheet import MOST_XP, TOP_LEVEL, Sheet
from rules.megaverse.switches import PRESETS, Switches
from rules.rulebook import Rulebook
from rules.sheet import Kind
from rules.tally import Tally
from rules.text import Message, msg

MECHANICS = (
    "rules.megaverse.mechanics.moves.mechanic:Moves",
    "rules.megaverse.mechanics.casting.mechanic:Casting",
    "rules.megaverse.mechanics.holds.mechanic:Holds",
    "rules.megaverse.mechanics.disarming:Disarming",
    "rules.megaverse.mechanics.force_fields:ForceFields",
    "rules.megaverse.mechanics.horror.mechanic:Horror",
    "rules.megaverse.mechanics.machines.mechanic:Machines",
    "rules.megaverse.mechanics.openings.mechanic:Openings",
    "rules.megaverse.mechanics.effects:Effects",
    "rules.megaverse.mechanics.regeneration:Regenerating",
    "rules.megaverse.mechanics.pools.mechanic:Pools",
    "rules.megaverse.mechanics.gunplay.mechanic:Gunplay",
    "rules.megaverse.mechanics.knock_downs:KnockDowns",
    "rules.space.mechanic:Space",
    "rules.megaverse.mechanics.tactics:Tactics",
)


class Megaverse(Rulebook):
    key = "megaverse"
    title = msg("Megaverse")
    pitch = msg("Classes, levels and d20 exchanges, as in the Palladium games and Rifts.")
    thug_example = msg("3 thug: sword, leather, 15 hp")
    thug_terms = thug.TERMS
    presets = PRESETS
    sheet_model, library_model, switches_model = Sheet, Library, Switches
    paper_model = Paper
    exchange_model = Exchange
    mechanics = tuple(map(resolve_name, MECHANICS))
    columns_model = Columns
    book_text = Shelves
    has_xp = True
    usual_awards = levels.USUAL_AWARDS
    top_level = TOP_LEVEL
    has_saves = has_hourly_rest = has_wear = True
    steps = (
        builder.Origins(),
        builder.Attributes(),
        builder.Arranging(),
        builder.Alignment(),
        builder.Class(),
        outfitting.Training(),
        outfitting.Skills(),
        outfitting.Gear(),
    )

    library: Library
    switches: Switches

    def derive(self, sheet: Sheet, kind: Kind) -> Profile:
        return Profile(Figures(sheet, self.library, self.switches), kind)

    def complete(self, sheet: Sheet, kind: Kind, rng: Random) -> None:
        creation.complete(sheet, kind, self.library, self.switches, rng)

    def admit_paper(self, data: Any, kind: Kind, rng: Random) -> dict[str, Any]:
        paper = Paper.read(data)
        sheet = Sheet.load(self.admit(paper.as_input(self.library), kind, rng))
        paper.keep_chances(Figures(sheet, self.library, self.switches))
        return Sheet.read(sheet.dump()).dump()

    def edit(self, stored: dict[str, Any], tally: Tally, changes: Any, kind: Kind, rng: Random) -> dict[str, Any]:
        """Each level gained or lost brings or takes its hit die, unless the HP are given too."""
        edited, level = super().edit(stored, tally, changes, kind, rng), stored.get("level")
        if kind == "object" or level == edited["level"] or "max_hp" in changes:
            return edited
        return self.set_level(edited | {"level": level}, tally, edited["level"], rng, xp=0).sheet

    def thug_sheet(self, line: str) -> dict[str, Any]:
        return thug.sheet(line, self.library)

    def read_text(self, text: str, rng: Random) -> list[Found]:
        return [realise(stated, self, rng) for stated in reader.read(text, self.library)]

    def write_text(self, name: str, stored: dict[str, Any], kind: Kind, tally: Tally | None = None) -> str:
        return statblock.write(name, Figures(Sheet.load(stored), self.library, self.switches), kind)

    def random_sheet(self, rng: Random) -> dict[str, Any]:
        return creation.random_sheet(self.library, self.switches, rng)

    def read_json(self, data: dict[str, Any], rng: Random) -> Found | None:
        stated = roll20.read(data, self.library)
        return realise(stated, self, rng) if stated else None

    def chance_of(self, stored: dict[str, Any], skill: str) -> int | None:
        return chances.of(Figures(Sheet.load(stored), self.library, self.switches), skill)

    def with_chance(self, sheet: dict[str, Any], skill: str, chance: int) -> dict[str, Any]:
        admitted = Sheet.load(self.admit(sheet, "npc", Random()))
        chances.adjust(Figures(admitted, self.library, self.switches), skill, chance)
        return {"skills": self.publish(admitted.dump())["skills"]}

    def copy_sheet(self, stored: dict[str, Any], rng: Random) -> dict[str, Any]:
        if not (stored.get("creature") and stored.get("attributes")):
            return stored
        return creatures.roll_afresh(Figures(Sheet.load(stored), self.library, self.switches), rng).dump()

    def dice_of(self, stored: dict[str, Any]) -> list[tuple[Message, str]]:
        dice = (stored.get("creature") or {}).get("dice", {})
        return [(label, dice[key]) for key, label in (words.ATTRIBUTES | words.POINTS).items() if key in dice]

    def grant_xp(
        self, stored: dict[str, Any], tally: Tally, xp: int, rng: Random, *, real_dice: bool = False
    ) -> Advance:
        sheet = Sheet.load(stored)
        if sheet.level is None:
            raise Refusal(msg("An object gains no experience."))
        figures = Figures(sheet, self.library, self.switches)
        before, table = sheet.level, figures.xp_table
        is_above_its_xp = before > levels.level_for(sheet.xp or 0, table)
        sheet.xp = min(MOST_XP, max(0, (sheet.xp or 0) + xp))
        earned = levels.level_for(sheet.xp, table)
        rolls = levels.gain_levels(sheet, earned, rng, real_dice=real_dice, calling=figures.calling) if xp > 0 else {}
        if xp < 0 and earned < before and not is_above_its_xp:
            levels.lose_levels(sheet, earned)
            levels.stay_standing(self.derive(sheet, "npc").body, tally)
        return Advance(sheet.dump(), before, sheet.level, rolls, xp)

    def foresee_xp(self, stored: dict[str, Any], xp: int) -> tuple[int, int, int]:
        sheet = Sheet.load({field: stored.get(field) for field in ("occ", "level", "xp")})
        figures, total = Figures(sheet, self.library, self.switches), min(MOST_XP, (sheet.xp or 0) + xp)
        return total, figures.level, max(figures.level, levels.level_for(total, figures.xp_table))

    def set_level(
        self, stored: dict[str, Any], tally: Tally, level: int, rng: Random, xp: int | None = None
    ) -> Advance:
        sheet = Sheet.load(stored)
        before, had = sheet.level or 1, sheet.xp or 0
        figures = Figures(sheet, self.library, self.switches)
        if xp is None:
            xp = 0 if level == before else levels.least_xp(level, figures.xp_table) - had
        sheet.xp = min(MOST_XP, max(0, had + xp))
        rolls = levels.set_level(sheet, level, rng, figures.calling)
        if level < before:
            levels.stay_standing(self.derive(sheet, "npc").body, tally)
        return Advance(sheet.dump(), before, level, rolls, xp)

    def give_hit_die(
        self, stored: dict[str, Any], level: int, faces: list[int] | None, rng: Random
    ) -> tuple[dict[str, Any], Roll]:
        sheet = Sheet.load(stored)
        roll = levels.give_hit_die(sheet, level, faces, rng)
        return sheet.dump(), roll

    def growth(self, stored: dict[str, Any], since: int | None) -> Growth:
        return growth.since(Figures(Sheet.load(stored), self.library, self.switches), since)

    def learn(self, stored: dict[str, Any], skill: str, kind: str) -> dict[str, Any]:
        now = self.growth(stored, None)
        offer = next((offer for offer in now.offers if offer.name == skill), None)
        if all(pick.kind != kind for pick in now.picks):
            raise Refusal(msg("No pick of this kind is left."), "kind")
        if offer is None:
            raise Refusal(msg("Choose a skill of the library that is not on the sheet yet."), "skill")
        figures = Figures(Sheet.load(stored), self.library, self.switches)
        if offer.table == "skills" and kind == "related" and figures.category_bonus(offer.entry) is None:
            raise Refusal(breaches.outside_its_categories(offer.label), "skill")
        details: dict[str, dict[str, Any]] = {
            "skills": {"kind": kind, "learned_at": now.level},
            "proficiencies": {"learned_at": now.level},
            "physical_skills": {},
        }
        return {offer.table: [*self.publish(stored)[offer.table], {"name": offer.entry} | details[offer.table]]}
