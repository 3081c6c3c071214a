"""What sentences tell of a class, for the parts of a write-up that have no heading."""

import re

from rules.megaverse import words
from rules.megaverse.imports.book import measures
from rules.megaverse.imports.book.prose import names, scores, sentences, skills
from rules.megaverse.imports.book.prose.sentences import Fact, Sentence, Standing
from rules.megaverse.imports.statblock.draft import Draft
from rules.pasted import Line

ADVICE = re.compile(
    r"recommended|suggested|help(?:s|ful)|desirable|nice to have|is nice|n't need|useful|\ba plus\b|preferred|dropped"
    r"|conseillée"
    r"|(?:not|n't) (?:a )?(?:required|requirement|necessary|mandatory|enforce)",
    re.IGNORECASE,
)
DEMANDS = re.compile(
    r"\bneeds?\b|require|minimum|qualify|at least|or (?:better|higher)|\bmust\b|au moins", re.IGNORECASE
)
FARTHEST_MINIMUM = 4
"""In lines, below such a word."""
CLAUSES = re.compile(
    r"[();]|,? (?:but|although|though) (?!(?:it )?(?:is ?n[o']t|not)\b)|,? (?=(?:and )?a (?:high|good))", re.IGNORECASE
)
LATER_LEVELS = re.compile(
    r"\b(?:at|on|from|by|reach(?:es|ing)?) (?:levels? (?!1\b|one)\w|(?!1st|first)\w+ level)|every \w+ levels?"
    r"|veterans?",
    re.IGNORECASE,
)
OF_A_CATEGORY = re.compile(r"\bany\b|categor|skills get", re.IGNORECASE)
KINDS = {"related": r"related|other(?= skills)|electives?|liées", "secondary": r"secondar(?:y|ies)"}
KINDS_OF_PICK = {kind: re.compile(rf"\b(?:{told})\b", re.IGNORECASE) for kind, told in KINDS.items()}
COUNTED = {
    kind: re.compile(
        rf"(?<!level ){measures.COUNT} (?:(?!more|addit|extra|skills|and\b)[\w.]+ ){{0,2}}\"?(?:{told})\b"
        rf"|\b(?:{told})\b(?: skills| picks)?(?::| -| =|(?: (?!levels?\b|and\b)[a-z']+){{0,3}}) (?:pick |choose "
        rf"|select )?{measures.COUNT}(?! ?%)",
        re.IGNORECASE,
    )
    for kind, told in KINDS.items()
}
NOW = re.compile(rf"\bnow (?:it's |it is |they get |there are )?{measures.COUNT}", re.IGNORECASE)
CLASS = r"\(?[OPR]\.?C\.?C\b\.?\)?"
BEFORE_THE_WORD = re.compile(rf"(?:,? an?(?: new)?)? {CLASS}(?! (?:[Ss]kill|[Bb]onus|[Rr]elated|Book))")
AFTER_THE_WORD = re.compile(rf"(?:{CLASS}|[Cc]lass)(?:\]|:| -) (?:[Tt]he )?$")


def name(lines: list[Line]) -> str:
    """The one that stands beside "O.C.C."."""
    for line in lines:
        for start, found in names.proper_names(text := line.text[:1000]):
            if BEFORE_THE_WORD.match(text, start + len(found)) or AFTER_THE_WORD.search(text, 0, start):
                return found
    return ""


def minimums(lines: list[Line], draft: Draft) -> dict[str, Fact]:
    """What is only advised is none."""
    required = [line.saying(re.sub(r"\b\w+ \(([A-Z.]{2,4}|Spd)\)", r"\1", line.text)) for line in lines]
    told = list(sentences.cut(required))
    demanding = {each.line for each in told if DEMANDS.search(each.text) and re.search("[0-9]", each.text)}
    clauses = [
        Sentence(sentence.line, sentence.paragraph, clause)
        for sentence in told
        if not demanding or any(0 <= sentence.line - line <= FARTHEST_MINIMUM for line in demanding)
        for clause in CLAUSES.split(sentence.text)
        if not ADVICE.search(clause)
    ]
    found = (fact for clause in clauses for fact in scores.scores(clause, draft.labels))
    return sentences.best(
        fact
        for fact in found
        if fact.key in words.ATTRIBUTES and isinstance(fact.value, int) and fact.standing >= Standing.PLAIN
    )


def gains(lines: list[Line], draft: Draft) -> dict[str, Fact]:
    """Those of its first level."""
    first = (sentence for sentence in sentences.cut(lines) if not LATER_LEVELS.search(sentence.text.partition("+")[0]))
    found = ((sentence, fact) for sentence in first for fact in scores.bonuses(sentence, draft.labels))
    return sentences.best(
        fact
        for sentence, fact in found
        if not LATER_LEVELS.match(sentence.text.partition(fact.text)[2].lstrip()) and fact.standing >= Standing.PLAIN
    )


def skill_bonuses(lines: list[Line], draft: Draft) -> list[Fact]:
    index = skills.index_of(tuple(skill.name for skill in draft.library.skills))
    found = []
    for sentence in sentences.cut(lines):
        list(scores.bonuses(sentence, draft.labels))  # Blanked, so that none is taken for a skill's.
        found += [fact for fact in skills.read(sentence, index, skills.BONUS) if fact.standing]
    categories = {category.lower() for category in draft.library.skill_categories}
    return [
        fact for fact in found if fact.value[0].lower() not in categories and not OF_A_CATEGORY.search(fact.value[0])
    ]


def picks(lines: list[Line], kind: str) -> Line | None:
    """The words about how many skills of a kind are picked, from the first count on."""
    other = COUNTED["secondary" if kind == "related" else "related"]
    for sentence in sentences.cut(lines):
        if found := COUNTED[kind].search(sentence.text):
            now, following = NOW.search(sentence.text, found.end()), other.search(sentence.text, found.end())
            start = now.start(1) if now else found.start(1 if found[1] else 2)
            shared = re.search(r" of each .*", sentence.text[following.end() :]) if following else None
            text = sentence.text[start : following.start() if following else None]
            return Line(sentence.line, text + (f"one more{shared[0]}" if shared else ""), sentence.text)
    return None
