"""The figures that a being has one of: attributes, pools, level, attacks and bonuses."""

import re
from collections.abc import Iterator

from rules.megaverse import words
from rules.megaverse.imports.book import nouns
from rules.megaverse.imports.book.grammar import mentions
from rules.megaverse.imports.book.natures import A_STRENGTH, DENIED, STRENGTHS
from rules.megaverse.imports.book.prose.sentences import FIGURE, Fact, Sentence, figure
from rules.megaverse.imports.statblock import values
from rules.megaverse.imports.statblock.labels import ALIGNMENT_SPELLINGS, SPELLINGS, Labels, by_first_letter
from rules.megaverse.imports.statblock.phrases import JOINED
from rules.text import fold

SCORES = (*words.ATTRIBUTES, "max_hp", "max_ppe", "max_isp", "horror_factor", "natural_rating")
SPELT = "|".join(SPELLINGS[key] for key in SCORES)
LABEL = re.compile(rf"(?<![\w.'-])({by_first_letter(SPELT)})(?!\w|\.[A-Z]\b|'(?!s))\.?", re.IGNORECASE)
EVERYDAY = {"me", "ma", "force", "health", "speed", "strength", "endurance", "beauty", "intelligence", "prowess"}
"""In lower case, these count only with their figure close by."""
JUST_BEFORE = re.compile(rf"({FIGURE})(?: points of)? ?$", re.IGNORECASE)
GIVEN_FOR = re.compile(rf"({FIGURE}) (?:for|in|on|en) (?:its |his |her |their |both )?$", re.IGNORECASE)
JUST_AFTER = re.compile(rf"(?: \([A-Z.]{{2,6}}\)|\))?(?:'s|:| =| of| is| de)? ?\(?({FIGURE})", re.IGNORECASE)
LATER = re.compile(rf"(?:[,:]? (?!with\b)[a-z']+){{1,7}}?,? \(?(?=[0-9])({FIGURE})", re.IGNORECASE)
AND_THE_NEXT = re.compile(r"(?:,? and|,| &| ?/) ?(?:an? |its |his |her )?", re.IGNORECASE)
OF_SOMETHING_ELSE = re.compile(
    r" ?(?:mph|km|kph|miles|f[eo]+t|ft|attacks|actions|[ms]\.?d|times|damage|days|hours)", re.IGNORECASE
)
A_COST = re.compile(
    r"(?:costs?|costing|spend\w*|drains?|steals?|loses?|restores?|heals?|\bfor|\bper)(?: \w+)? $|[a-z] \($",
    re.IGNORECASE,
)
WITH_POINTS = re.compile(r" ?[0-9]{1,2}, [0-9]+ S\.?D\.?C\.?\)")
"""In brackets with its points, an A.R. is that of an armour or a door."""
SINCE_THEN = re.compile(r"(?: and| but|,)? ?(?:is |has |it's )?(?:(?:now|up to|down to) )+([0-9]{1,4})\b(?! ?[A-Z%])")
FROM_TO = re.compile(r"(?<=from )[0-9]{1,4} to ([0-9]{1,4})\b")
LEVEL = re.compile(
    rf"(?<!at )(?<!per )(?<!every )\b(?:(?!one )({values.COUNT})[ -](?:level|lvl|niveau)\b(?! spell| party| [a-z]{{3,}}"
    r"(?<![su])s\b)"
    rf"|(?:level|lvl|niveau)\.? ({values.COUNT}))",
    re.IGNORECASE,
)
GAINED = re.compile(r"\b(?:gains|adds|gagne) $", re.IGNORECASE)
AN_OPPONENT = re.compile(
    r"\b(?:kill|against|for|challenge|versus|vs\.?|than|take on|party of)(?: \w+)? $|\b(?:pj|joueurs"
    r"|personnages) de $|\b(?:my|our|at least) $",
    re.IGNORECASE,
)
ALIGNMENT = re.compile(rf"\b(?:{by_first_letter('|'.join(ALIGNMENT_SPELLINGS))})\b", re.IGNORECASE)
ACTIONS = re.compile(
    rf"(?<![+-])(?<!\bas )(?<!uses )(?<!costs )(?<!loses )(?<!lose )"
    rf"(?!(?<=takes )\w+ \w+\b(?! (?:a|per|each) ))\b({values.COUNT}) (?:\([0-9]+\) )?"
    r"(?:(?:(?!extra|add|more|of\b|and\b)[a-z-]+ ){0,3}?(?:attacks?|attaques?|actions?|atts?|atks?)\b(?! roll)"
    r"|a\.?p\.?m\b"
    r"|(?:times|fois) (?:per|par|each|a|every|in a) (?:melee|round))",
    re.IGNORECASE,
)
SIGNED = re.compile(
    r"(?:(?<![\w)])([+-]) ?|\badds? )([0-9]{1,2})\b(?![dD%])"
    r"(?: (?:bonus|to|on|in|for|when|you|your|its|his|her|their|all|both|en|à|la|aux?|pour)\b)*(?: l'| ?)",
    re.IGNORECASE,
)
AND_ANOTHER = re.compile(f"{JOINED.pattern}| or ", re.IGNORECASE)
ONLY_WHEN = re.compile(
    r" (?:(?:with|when|while|if|against|quand|avec (?=l[ae] |s[ao]n? |une? ))\b(?! (?:everything|all|attribute))"
    r"|under ?water|en vol|sous l'eau|in (?:the )?"
    r"(?:water|flight|air))"
)
STRENGTH = re.compile(rf"\b({A_STRENGTH})(?:ly)?\b", re.IGNORECASE)
STRONG = re.compile(r"\bp\.?s\b|\bstrength|\bstrong|\bforce\b", re.IGNORECASE)
NEAR = 32


def bonuses(sentence: Sentence, labels: Labels) -> Iterator[Fact]:
    """A label after the figure is its own, and otherwise the one just before."""
    for signed in SIGNED.finditer(sentence.rest):
        keys, start, end, at = list[str](), signed.start(), signed.end(), signed.end()
        while (found := labels.label.match(sentence.rest[at : at + 100])) and (
            key := labels.bonus_key(labels.key(found[1]))
        ):
            keys, end = [*keys, key], at + found.end()
            if not (joined := AND_ANOTHER.match(sentence.rest, end)):
                break
            at = joined.end()
        if not keys:
            before = list(labels.label.finditer(sentence.rest, max(0, start - 40), start))[-1:]
            if not (before and re.fullmatch(r"(?: bonus)?(?::| of| is| at)? ", sentence.rest[before[0].end() : start])):
                continue
            keys, start, end = [labels.bonus_key(labels.key(before[0][1]))], before[0].start(), signed.end(2)
        if signed[1] != "-" and not ONLY_WHEN.match(sentence.text, end):
            yield from (sentence.fact(key, int(signed[2]), start, end) for key in keys if key)


def scores(sentence: Sentence, labels: Labels) -> Iterator[Fact]:
    """In "an M.E. and a P.E. of 12", the figure is for both."""
    waiting: list[str] = []
    last: Fact | None = None
    ended = 0
    found = list(LABEL.finditer(sentence.rest))
    is_a_list = sum(labels.key(label[1]) in words.ATTRIBUTES for label in found) > 1
    for label in (label for label in found if is_a_list or label[1] not in ("me", "ma")):
        key, follows = labels.key(label[1]), AND_THE_NEXT.fullmatch(sentence.text, ended, label.start())
        waiting, ended = waiting if follows else [], label.end()
        if (
            key == "natural_rating"
            and "natural" not in sentence.text
            and (nouns.SUIT.search(sentence.text, 0, label.start()) or WITH_POINTS.match(sentence.text, label.end()))
        ):
            continue
        if not (span := _figure_of(sentence, label, key)):
            if follows and last and last.text[0].isdigit() and {key, last.key} <= words.ATTRIBUTES.keys():
                yield last._replace(key=key)
            waiting += [key] if key in words.ATTRIBUTES else []
            continue
        start, end = min(span[0], label.start()), max(span[1], label.end())
        value = figure(sentence.text[slice(*span)])
        if changed := FROM_TO.match(sentence.text, span[0]) or SINCE_THEN.match(sentence.text, end):
            value, end = int(changed[1]), changed.end()
        last = sentence.fact(key, value, start, end, may_name_victims=key == "horror_factor")
        yield from (last._replace(key=each) for each in (*waiting, key))
        waiting = []


def _figure_of(sentence: Sentence, label: re.Match[str], key: str) -> tuple[int, int] | None:
    """A pool's usually comes before it, and any other's after."""
    rest, start = sentence.rest, label.start()
    before = JUST_BEFORE.search(rest, max(0, start - 40), start)
    given, after = GIVEN_FOR.search(rest, max(0, start - 40), start), JUST_AFTER.match(rest, label.end())
    later = None if label[1] in EVERYDAY and not rest.startswith(" is", label.end()) else LATER.match(rest, label.end())
    after, later = (None if each and OF_SOMETHING_ELSE.match(rest, each.end()) else each for each in (after, later))
    if later and LABEL.search(rest, label.end(), later.start(1)):
        later = None
    if later and (theirs := LABEL.match(rest, later.end() + 1)) and theirs[1] not in EVERYDAY:
        later = None
    if label[1] in EVERYDAY or (before and A_COST.search(rest, max(0, before.start() - 20), before.start())):
        before = given = None
    order = (before, after, given, later) if key.startswith("max_") else (given, after, before, later)
    return next((found.span(1) for found in order if found), None)


def counts(sentence: Sentence) -> Iterator[Fact]:
    """Its attacks and its level."""
    for found in ACTIONS.finditer(sentence.rest) if mentions(sentence.rest, "att atk action pm p.m times fois") else ():
        if (count := values.number(found[1])) and not GAINED.search(sentence.text, 0, found.start()):
            yield sentence.fact("actions", count[0], *found.span())
    for found in LEVEL.finditer(sentence.rest) if mentions(sentence.rest, "level lvl niveau") else ():
        if (level := values.number(found[1] or found[2])) and not AN_OPPONENT.search(sentence.text, 0, found.start()):
            yield sentence.fact("level", level[0], *found.span())


def particulars(sentence: Sentence) -> Iterator[Fact]:
    """Its alignment and its kind of strength."""
    if (found_alignment := ALIGNMENT.search(sentence.rest)) and fold(found_alignment[0]) in ALIGNMENT_SPELLINGS:
        yield sentence.fact("alignment", ALIGNMENT_SPELLINGS[fold(found_alignment[0])], *found_alignment.span())
    for found in STRENGTH.finditer(sentence.text):
        is_a_noun = re.match(
            r" (?!p\.?s\b|stren|strong|(?:et|and|because|for|when)\b)[a-z]", sentence.text[found.end() :], re.IGNORECASE
        )
        is_said = sentence.text.endswith(" is ", 0, found.start())
        is_denied = DENIED.search(sentence.text[max(0, found.start() - NEAR) : found.start()].removesuffix("force "))
        if (
            (is_said or not is_a_noun)
            and not is_denied
            and STRONG.search(sentence.text, max(0, found.start() - NEAR), found.end() + NEAR)
        ):
            kind = STRENGTHS.get(found[1].lower(), found[1].lower())
            yield sentence.fact("strength", kind, *found.span())
