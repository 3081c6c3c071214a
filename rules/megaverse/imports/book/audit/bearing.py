"""Whether a figure that was left over bears on the sheet: it is the subject's own, and of a kind that a sheet holds."""

import re

from rules.megaverse import words
from rules.megaverse.imports.book import grammar, measures, nouns
from rules.megaverse.imports.book.audit import figures
from rules.megaverse.imports.book.audit.figures import Figure, Held, Kind
from rules.megaverse.imports.book.entries import fact_of
from rules.megaverse.imports.book.measures import TOUCH_M
from rules.megaverse.imports.book.prose.sentences import LONGEST_SENTENCE, Sentence, Standing
from rules.megaverse.imports.book.terms import DESCRIPTIVE, SOMEBODY_ELSES, key_of, labelled
from rules.megaverse.imports.statblock import items
from rules.megaverse.imports.stated import Stated
from rules.pasted import Line

OF_THE_GAME = re.compile(
    r"(?<![a-z])(?:[ms]\.?d\.?c|h\.?p|hit points|p\.?p\.?e|i\.?s\.?p|(?-i:I\.?Q|M\.?[EA]|P\.?[SPEB]|A\.?R"
    r"|H\.?F(?!-))|spd"
    r"|level|lvl|niveau|attacks|actions|attaques|horror factor|main body|points de \w+|critical)(?![a-z])",
    re.IGNORECASE,
)
OF_A_WEAPON = re.compile(
    r"payload|ammo|holds?|shots|rounds|rds|bursts|blasts|charges|clip|magazine|tirs|[0-9] (?:roquettes|obus|balles)",
    re.IGNORECASE,
)
ABOARD = re.compile(
    r"\b(?:crew|seat|passenger|pilot|driver|gunner|troop|room for|aboard|équipage|passager)", re.IGNORECASE
)
REACHES = re.compile(r"range|reach|radius|out to|portée", re.IGNORECASE)
ANOTHER_SPEED = re.compile(r"water|swim|cruis|afloat|submerged|reverse|off-?road", re.IGNORECASE)
OF_HARM = re.compile(
    r"damage|dmg|does|doing|inflict|deal|regen|heal|recover|\(|\bfor [0-9]|d[ée]g[aâ]ts", re.IGNORECASE
)
OF_OTHERS = re.compile(
    r"\?$|^(?:enemies|allies):|\b(?:reply|s\.?d\.?c\.? worlds?|requirements|party|my group|group is|characters"
    r"|pcs|players)\b",
    re.IGNORECASE,
)
NO_FIGURE_OF_THE_SHEET = re.compile(
    r"\b(?:flock|pack|herd|swarm|group)s of|next (?:level|at)|[0-9] from |eight attributes"
    r"|% (?:chance|likelihood|to (?:evoke|invoke|charm|impress))|speed by"
    r"|\bvolleys? of|appearing"
    r"|\+[0-9]D[0-9]+ ?(?:/ ?l|per l)|[0-9]D[0-9]+ (?:days|hours|minutes)|(?:restrained|power) (?:punch|kick)"
    r"|(?:puissant|retenu):|compte pour",
    re.IGNORECASE,
)
FOR_EACH_ITS_OWN = re.compile(
    r"[^:]{2,30}: \w+ (?:for|as|if|when) [a-z ]{3,25}[,;] (?:or )?\w+ (?:for|as|if|when) .{3,30}"
)
"""Two values under one label, either of which may be the subject's."""
OF_SKILLS = re.compile(r"skills\b[^:%]{0,40}:[^%]*$", re.IGNORECASE)
BESIDE_AN_ATTRIBUTE = re.compile(r"\b(?:I\.?Q|M\.?[EA]|P\.?[SPEB])\.?:? [0-9]+(?: \([^()]*|[,;]? ?)$")
OF_A_TRAINING = re.compile(r"\bW\.?P\.? [\w .-]{2,40}\([^()]*$|% ?\($")
A_CHANCE_FOLLOWS = re.compile(r"\) ?[0-9]+%")
"""These two know the bonus that a W.P. has from the library, or that a skill's chance includes."""
OF_ITS_WORTH = re.compile(r"(?:value|cost|price|prix):", re.IGNORECASE)
OF_A_SUIT = re.compile(r"main body:? ([0-9]{1,6})\b.*\b(?:helmet|arms|legs)\b", re.IGNORECASE)
FARTHEST_DICE, FARTHEST_SHOT_M = 4, 20_000


class Bearing:
    def __init__(self, lines: list[Line], held: Held, block: range, stated: Stated) -> None:
        """The `block` is from the first line that gave a figure to the last."""
        self.held, self.block, self.is_a_machine = held, block, stated.kind == "object"
        self.has_no_scores = stated.figures.keys().isdisjoint(words.ATTRIBUTES)
        self.suits = {suit["points"] for suit in stated.sheet.get("armour", [])}
        with_dice = (line.number for line in lines if measures.has_dice(line.text))
        self.near_dice = {number + later for number in with_dice for later in range(-2, FARTHEST_DICE + 1)}

    def of(self, figure: Figure, sentence: str, line: Line) -> bool:
        if figure.kind is Kind.COUNT and (FOR_EACH_ITS_OWN.fullmatch(sentence) or OF_SKILLS.match(sentence)):
            return True
        theirs = SOMEBODY_ELSES.search(sentence[: figure.end] + sentence[figure.end :].partition(";")[0])
        is_anothers = (theirs and (theirs.start() < figure.end or figure.kind is not Kind.DICE)) or OF_OTHERS.search(
            sentence
        )
        if is_anothers or Sentence(0, 0, sentence).standing(figure.start) < Standing.PLAIN:
            return False
        near, opening = figure.around(sentence), line.text[:LONGEST_SENTENCE]
        if NO_FIGURE_OF_THE_SHEET.search(near) or (figure.kind is not Kind.DICE and self._says_more(opening)):
            return False
        if figure.kind in (Kind.BONUS, Kind.CHANCE) and BESIDE_AN_ATTRIBUTE.search(sentence, 0, figure.start):
            return False
        if OF_ITS_WORTH.match(opening) or self._is_an_armours_part(figure, sentence):
            return False
        if self._is_all_of_a_value(figure, sentence, line):
            return True
        if figure.kind in figures.MEASURES:
            return self._of_a_measure(figure, sentence, is_armed=line.number in self.near_dice)
        if (
            OF_THE_GAME.search(near)
            or OF_THE_GAME.match(opening)
            or (figure.kind is Kind.DICE and items.MEGA.search(near))
        ):
            return True
        is_described = DESCRIPTIVE.get(key_of(labelled(opening)[0])) == "text"
        is_told = grammar.is_a_sentence(sentence)
        if figure.kind is Kind.DICE:
            return not is_described and (not is_told or bool(OF_HARM.search(near) or nouns.WEAPON.search(near)))
        if figure.kind is not Kind.COUNT:
            before, after = sentence[: figure.start], sentence[figure.end :]
            return not (is_described or OF_A_TRAINING.search(before) or A_CHANCE_FOLLOWS.match(after))
        follows_dice = items.DAMAGE.search(sentence, 0, figure.start) and sentence[: figure.start].endswith(", ")
        is_a_payload = follows_dice or (line.number in self.near_dice and OF_A_WEAPON.search(near))
        is_inside = line.number <= self.block.stop + 1 or nouns.PART.search(near)
        is_listed = self.block.start <= line.number and is_inside and not (is_told or is_described)
        return bool(
            is_a_payload or (self.is_a_machine and ABOARD.search(sentence)) or (is_listed and figure.text.isdigit())
        )

    def _is_an_armours_part(self, figure: Figure, sentence: str) -> bool:
        """A sheet has only the main body of one."""
        main = OF_A_SUIT.search(sentence, 0, figure.start)
        return bool(main and figure.kind is Kind.COUNT and int(main[1]) in self.suits)

    def _is_all_of_a_value(self, figure: Figure, sentence: str, line: Line) -> bool:
        """Under a label that is not known: a weapon's length or count, or a lone figure among the block's."""
        label, value = labelled(sentence)
        if not (label and value.startswith(figure.text)) or key_of(label) in DESCRIPTIVE or fact_of(sentence)[0]:
            return False
        if line.number in self.block and figure.text.isalnum() and value.rstrip(".") == figure.text:
            return True
        return not figure.text.isalpha() and line.number in self.near_dice and figure.kind in (Kind.LENGTH, Kind.COUNT)

    def _says_more(self, text: str) -> bool:
        """Whether a line is a weapon's rate of fire, or a payload that goes on after its count."""
        fact = fact_of(text)[0]
        return fact == "rate" or (fact == "payload" and (Kind.COUNT, measures.count(text)) in self.held)

    def _of_a_measure(self, figure: Figure, sentence: str, *, is_armed: bool) -> bool:
        """A machine's speed, or a weapon's range or payload."""
        if figure.kind is Kind.SPEED:
            clause = sentence[: figure.end] + re.split("[;,]", sentence[figure.end :])[0]
            has_one = any(kind is Kind.SPEED for kind, _value in self.held)
            return (self.is_a_machine or self.has_no_scores) and not (has_one and ANOTHER_SPEED.search(clause))
        if figure.kind is Kind.TIME:
            return is_armed and "rounds" in figure.text
        is_a_shot = REACHES.search(sentence) or items.DAMAGE.search(sentence, 0, figure.start) or not figure.start
        return bool(is_armed and is_a_shot) and TOUCH_M < float(figure.value) < FARTHEST_SHOT_M
