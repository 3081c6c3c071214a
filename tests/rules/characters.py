"""A Megaverse character on its own, with no fight around it."""

from random import Random

from rules.megaverse.rulebook import Megaverse
from rules.profile import Check
from rules.tally import Tally

STARTER = Megaverse.starter()


def rulebook(preset="classic", library=STARTER, **house_rules):
    return Megaverse(library, preset, house_rules)


CLASSIC = rulebook()


class Sixes(Random):
    """Rolls these faces of a d6, in order."""

    def __new__(cls, *faces):
        return super().__new__(cls)

    def __init__(self, *faces):
        self.faces = list(faces)

    def random(self):
        return (self.faces.pop(0) - 0.5) / 6


class Hero:
    def __init__(self, sheet, book=CLASSIC, kind="pc", rng=None):
        self.book, self.kind, self.tally = book, kind, Tally()
        self.stored = book.admit(sheet, kind, rng or Random(1))

    @property
    def profile(self):
        return self.book.profile(self.stored, self.kind)

    @property
    def derived(self):
        return self.profile.derived(self.tally)

    @property
    def health(self):
        return self.profile.health(self.tally)

    @property
    def state(self):
        return self.health["status"], self.health["sdc"], self.health["hp"]

    def edit(self, **changes):
        before = self.profile
        self.stored = self.book.amend(self.stored, changes, self.kind, Random(2))
        self.profile.after_edit(self.tally, before)
        return self

    def hit(self, amount, *, mega=False, strike=None):
        body = self.profile.body
        body.take(self.tally, body.trace(self.tally, amount, mega=mega, strike=strike))
        return self

    def rest(self, days, *, care=False):
        self.profile.rest(self.tally, days, care=care)
        return self

    def earn(self, xp, *hit_dice):
        self.stored = self.book.grant_xp(self.stored, self.tally, xp, Sixes(*hit_dice)).sheet
        return self

    def check(self, face, **check):
        return self.profile.check(self.tally, Check.read({"dice": {"check": [face]}, **check}), Random())
