"""The figures that the text of a character or a machine holds, and its sheet lacks."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from rules.megaverse.imports.book import grammar, measures
from rules.megaverse.imports.book.audit import figures
from rules.megaverse.imports.book.audit.figures import Figure, Kind
from rules.megaverse.imports.book.entries import fact_of
from rules.megaverse.imports.book.prose import nouns, sentences
from rules.megaverse.imports.book.prose.sentences import Sentence, Standing
from rules.megaverse.imports.book.terms import DESCRIPTIVE, SOMEBODY_ELSES, key_of, labelled
from rules.megaverse.imports.book.weapons import ARMS_LENGTH_M
from rules.megaverse.imports.statblock import items
from rules.megaverse.imports.statblock.draft import Draft
from rules.pasted import Line

OF_THE_GAME = re.compile(
    r"(?<![a-z])(?:[ms]\.?d\.?c|h\.?p|hit points|p\.?p\.?e|i\.?s\.?p|(?-i:I\.?Q|M\.?[EA]|P\.?[SPEB]|A\.?R"
    r"|H\.?F(?!-))|spd"
    r"|level|lvl|niveau|attacks|actions|attaques|horror factor|main body|points de \w+|critical)(?![a-z])",
    re.IGNORECASE,
)
OF_A_WEAPON = re.compile(
    r"payload|ammo|holds?|shots|rounds|rds|bursts|blasts|charges|clip|magazine|tirs", re.IGNORECASE
)
ABOARD = re.compile(r"\b(?:crew|seat|passenger|pilot|driver|gunner|troop|room for|aboard|équipage)", re.IGNORECASE)
REACHES = re.compile(r"range|reach|radius|out to|portée", re.IGNORECASE)
ANOTHER_SPEED = re.compile(r"water|swim|cruis|afloat|submerged|reverse|off-?road", re.IGNORECASE)
OF_HARM = re.compile(
    r"damage|dmg|does|doing|inflict|deal|regen|heal|recover|\(|\bfor [0-9]|d[ée]g[aâ]ts", re.IGNORECASE
)
OF_OTHERS = re.compile(r"\?$|\b(?:requirements|party|my group|group is|characters|pcs|players)\b", re.IGNORECASE)
NO_FIGURE_OF_THE_SHEET = re.compile(
    r"next level|% (?:chance|likelihood|to (?:evoke|invoke|charm|impress))|speed by|\bvolleys? of|appearing"
    r"|[0-9]D[0-9]+ (?:days|hours|minutes)|(?:restrained|power) (?:punch|kick)",
    re.IGNORECASE,
)
OF_A_TRAINING = re.compile(r"(?:\bW\.?P\.? [\w .-]{2,40}|% ?)\($")
A_CHANCE_FOLLOWS = re.compile(r"\) ?[0-9]+%")
"""These two know the bonus that a W.P. has from the library, or that a skill's chance includes."""
AN_ITEM = re.compile(r"\bw\.?p\b|hand to hand|h2h|\bhth\b|mega|\bm\.?d\b", re.IGNORECASE)
NAMED = ("weapons", "armour", "locations", "skills")
NO_NAME = re.compile(
    r"\bdamage\b|^mega-d|%|[0-9]D[0-9]| [0-9]{2,}\b(?! ?(?:mm|gauge|cal))|\b(?:is|has|that)\b", re.IGNORECASE
)
FARTHEST_DICE, FARTHEST_SHOT_M, MOST_ABOARD = 4, 20_000, 10


class Audit:
    """A figure counts as read if it is among the words that were taken from its line, and its value is on the sheet."""

    def __init__(self, draft: Draft, lines: list[Line], scores: dict[str, int | str]) -> None:
        """The `scores` are as they were read, before a machine gave up its attributes."""
        self.stated, self.remarks, self.labels = draft.stated, draft.remarks, draft.labels
        self.lines = [line for line in lines if line.text and line.quoted is None]
        given = {key: getattr(self.stated, key) for key in ("sheet", "totals", "extras", "chances", "seconds")}
        self.held = figures.held_by(given | {"scores": scores})
        self.taken = [(line, text) for line, text in dict.fromkeys(self.remarks.taken) if text != self.stated.name]
        self.first, self.last = min(self.taken, default=(0, ""))[0], max(self.taken, default=(0, ""))[0]
        self.in_doubt: set[int] = set()
        """The lines with a figure that is left over."""

    def warn(self) -> None:
        quoted = figures.quoted_by_line(self.remarks.warnings)
        taken = Counter((line, amount) for line, text in self.taken for amount in figures.amounts_in(text))
        for above, line in pairwise([Line(0, "", ""), *self.lines]):
            is_a_folio = line.text.isdigit() and not (above.number + 1 == line.number and above.text[-1:].isalpha())
            for text in () if is_a_folio or line.text == self.stated.name else sentences.split(line.text):
                left = self._unread(line.number, text, taken)
                if told := [each for each in left if self._tells(line, text, each)]:
                    self.in_doubt.add(line.number)
                    unseen = [each for each in told if each.amount not in quoted.get(line.number, ())]
                    figures.report(self.remarks, line.number, text, unseen)
        self._odd_names()
        self.remarks.set_aside(self._is_an_aside)

    def _odd_names(self) -> None:
        """A label that was not known for one may have become the name of a weapon, with its figure as the damage."""
        for name in (each["name"] for key in NAMED for each in self.stated.sheet.get(key, [])):
            if NO_NAME.search(name) or OF_THE_GAME.search(name):
                line = next((line for line in self.lines if name.lower() in line.text.lower()), self.lines[0])
                self.remarks.line = line.number
                self.remarks.may_hold_a_figure(line.text)

    def _unread(self, line: int, sentence: str, taken: Counter[tuple[int, float | str]]) -> Iterator[Figure]:
        """Two figures alike need two values. A weapon's "12 rounds" only look like a time."""
        seen = figures.Held()
        for figure in figures.found_in(sentence):
            key = (Kind.COUNT, figure.amount) if figure.kind is Kind.TIME else (figure.kind, figure.value)
            seen[key] += 1
            taken[line, figure.amount] -= 1
            is_read = taken[line, figure.amount] >= 0 and seen[key] <= self.held[key]
            if not (is_read or ("seats" in self.stated.sheet and ABOARD.search(sentence) and self._is_seated(figure))):
                yield figure

    def _is_seated(self, figure: Figure) -> bool:
        """Whether it makes up the seats, with some of the other counts of those aboard, and a pilot who had none."""
        if isinstance(figure.amount, str) or figure.kind not in (Kind.COUNT, Kind.BONUS):
            return False
        others, sums = list(self._aboard), {figure.amount}
        if figure.amount in others:
            others.remove(figure.amount)
        for count in others:
            sums |= {total + count for total in sums}
        return not sums.isdisjoint(self.stated.sheet["seats"] - uncounted for uncounted in range(4))

    @cached_property
    def _aboard(self) -> list[float]:
        told = (text for line in self.lines for text in sentences.split(line.text) if ABOARD.search(text))
        counts = (each.amount for text in told for each in figures.found_in(text) if each.kind not in figures.MEASURES)
        return [count for count in counts if not isinstance(count, str)][:MOST_ABOARD]

    @cached_property
    def _armed(self) -> set[int]:
        """The lines that have dice, or are near one that has."""
        with_dice = (line.number for line in self.lines if items.DAMAGE.search(line.text))
        return {number + later for number in with_dice for later in range(-2, FARTHEST_DICE + 1)}

    def _tells(self, line: Line, sentence: str, figure: Figure) -> bool:
        """Whether it is the subject's own, and of a kind that the sheet holds."""
        is_anothers = SOMEBODY_ELSES.search(sentence) or OF_OTHERS.search(sentence)
        if is_anothers or Sentence(0, 0, sentence).standing(figure.start) < Standing.PLAIN:
            return False
        near, fact = figure.around(sentence), fact_of(line.text)[0]
        if NO_FIGURE_OF_THE_SHEET.search(near) or (figure.kind is not Kind.DICE and self._says_more(line, fact)):
            return False
        if figure.kind in figures.MEASURES:
            return self._is_a_measure(line, sentence, figure)
        if OF_THE_GAME.search(near) or (figure.kind is Kind.DICE and items.MEGA.search(near)):
            return True
        is_described = DESCRIPTIVE.get(key_of(labelled(line.text)[0])) == "text"
        is_told = grammar.is_a_sentence(sentence)
        if figure.kind is Kind.DICE:
            return not is_described and (not is_told or bool(OF_HARM.search(near) or nouns.WEAPON.search(near)))
        if figure.kind is not Kind.COUNT:
            is_included = OF_A_TRAINING.search(sentence, 0, figure.start) or A_CHANCE_FOLLOWS.match(
                sentence, figure.end
            )
            return not (is_described or is_included)
        if (line.number in self._armed and OF_A_WEAPON.search(near)) or (
            self._is_a_machine and ABOARD.search(sentence)
        ):
            return True
        return self.first <= line.number <= self.last + 2 and figure.text.isdigit() and not (is_told or is_described)

    def _says_more(self, line: Line, fact: str) -> bool:
        """Whether it is a weapon's rate of fire, or a payload that goes on after its count."""
        return fact == "rate" or (fact == "payload" and (Kind.COUNT, measures.count(line.text)) in self.held)

    def _is_a_measure(self, line: Line, sentence: str, figure: Figure) -> bool:
        """A machine's speed, or a weapon's range or payload."""
        if figure.kind is Kind.SPEED:
            has_one = any(kind is Kind.SPEED for kind, _value in self.held)
            return self._is_a_machine and not (has_one and ANOTHER_SPEED.search(sentence))
        if figure.kind is Kind.TIME:
            return line.number in self._armed and "rounds" in figure.text
        is_a_shot = REACHES.search(sentence) or items.DAMAGE.search(sentence, 0, figure.start) or not figure.start
        return bool(line.number in self._armed and is_a_shot) and ARMS_LENGTH_M < float(figure.value) < FARTHEST_SHOT_M

    @property
    def _is_a_machine(self) -> bool:
        return self.stated.kind == "object"

    def _is_an_aside(self, line: int, text: str, *, is_partly_read: bool) -> bool:
        """Whether words that went to the notes leave no doubt about the sheet. One among the items of a list does."""
        if line in self.in_doubt or AN_ITEM.search(text.partition(": ")[2] if is_partly_read else text):
            return False
        if sum(figure.kind in (Kind.DICE, Kind.CHANCE) for figure in figures.found_in(text)) > 1:
            return False
        is_apart = not self.first <= line <= self.last or grammar.is_a_sentence(text)
        return is_partly_read or (is_apart and not self.labels.begins(text))
