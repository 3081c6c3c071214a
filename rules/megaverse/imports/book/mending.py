"""Undoes what a narrow column does to a text, and gives each label of a paragraph a line of its own."""

import re

from rules.megaverse.imports.book.prose import grammar
from rules.megaverse.imports.book.terms import FACTS, is_descriptive, key_of, labelled
from rules.megaverse.imports.statblock import items, layout
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line

LONGEST_JOINED, FULL_LINE, WRAPPED = 2000, 30, 45
HANGING = re.compile(
    r"(?:,|(?<!/)\b(?:and|or|of|the|to|per|with|vs\.?|by|from|an?|a single|for|at|in|plus|is|are|does|inflicts))$"
)
LIST_CUT_IN_A_NAME = re.compile(r"[%)](?:, (?:and )?| and )([^\W\d])[^,;%()0-9]{0,30}$")
HALF_A_PROFICIENCY = re.compile(r" W\.?P\.?(?: (?:Energy|Heavy|Automatic|Pole))?$")
LABEL = r"(?!By |Per )[A-Z][\w.'/&-]{0,24}(?: [\w.'/&-]{1,24}){0,4}(?: \([^():]{0,30}\))?:"
NEXT_LABEL = re.compile(rf"(?<=[\w%).;,:']) (?={LABEL})")
JOIN = r",? (?:and|&) |, | ?/ ?"
SHARED_BONUS = re.compile(
    r"(?:^|[,;]? ?(?:saves? |saving throws? )?\b(?:vs\.?|versus) )([a-z][a-z ,&/]{5,60}): ?([+-][0-9]{1,2})\b(?! ?/)",
    re.IGNORECASE,
)
LAST_OF_A_LIST = re.compile(
    r"(?<=[%)]),? and (?=[A-Z]|an? )|,? and (?=W\.?P\b)|(?<=[0-9]%) (?=[A-Z][a-z][^%,]{1,40}[0-9]%|[A-Z][a-z]+ --$)"
)
IN_TURN = re.compile(
    r"\b([a-z]{1,10}(?: ?/ ?[a-z]{1,10}){1,5}):? ([+-][0-9]{1,2}(?: ?/ ?[+-]?[0-9]{1,2}){1,5})", re.IGNORECASE
)
ABBREVIATED = ("strike", "parry", "dodge", "initiative", "roll")
ROLLED_FOR = re.compile(
    r"(?:[Rr]oll |and )?\b([0-9]D[0-9]{1,2}(?:x10)?(?:\+[0-9]{1,2})?) for (I\.Q\.|M\.[EA]\.|P\.[SPEB]\.(?!E)|Spd\b),?"
    r"(?! and [A-Z])"
)
A_SCORE_OF = re.compile(r"(?:and )?\ban? ([IMP]\.[A-Z]\.|Spd\.?|Speed) of (?=[0-9])")
ITS_OWN_LINE = re.compile(
    r"(?!or |and |for |does |per )(?:[a-z-]+:? ){1,3}(?:[0-9]+D[0-9]|A\.?R\b|[SM]\.?D\.?C\.? [0-9]).*"
)
A_CELL = re.compile(r"\+?[0-9][0-9,]*%?(?: each)?")
AN_ITEM = re.compile(r"[A-Z][\w' -]{1,40}(?: \(| - )(?:[0-9]|A\.?R)")
SENTENCE_END = re.compile(r"(?:[a-z]{2}(?<!vs)|[0-9%)]|\b[MS]\.D(?:\.C)?)\.$|;$")


def _is_cut_in_a_name(above: str, text: str) -> bool:
    """A remark in lower case, above a capital, ends its item."""
    cut = LIST_CUT_IN_A_NAME.search(above)
    return bool((cut and (cut[1].isupper() or text[0].islower())) or HALF_A_PROFICIENCY.search(above))


def _is_a_wrapped_sentence(above: str, text: str, labels: Labels) -> bool:
    """Under no label, and cut where no sentence ends."""
    is_open = len(above) >= WRAPPED and re.search(r"[A-Za-z,]$|[a-z] [0-9]+$", above) and above[0].isupper()
    return bool(
        is_open
        and not AN_ITEM.match(text)
        and grammar.is_a_sentence(above)
        and (not grammar.STOPS.isdisjoint(text.split()) or text.endswith(".") or ", " in text)
        and not (0 < len(labelled(above)[0].split()) < 5 or labels.key(label := labelled(text)[0]) or is_descriptive(label) or layout.heading(text)[0])
    )


def _wants_a_value(label: str, text: str) -> bool:
    """An infobox has each label on a line of its own."""
    fact = FACTS.get(key := key_of(label))
    if fact in ("damage", "aside"):
        return text[0].isdigit()
    return key in ("model", "crew") or (fact not in (None, "bonus") and key != "savingthrows" and key_of(text) not in FACTS and "+" not in text)


def _joined(above: str, text: str, labels: Labels) -> str:
    """Nothing, unless the second line carries on the first."""
    if (row := layout.under_heads(above, text, labels)) or "|" in text:
        return row
    if re.search(r"[^\W\d]{2}-$", above) and text[0].isalpha():
        return above[:-1] + text if text[0].islower() else above + text
    if re.search(r"W\.?P\.? [\w ]+$", above) and text.startswith("(+"):
        return f"{above} {text}"
    if above.count("(") > above.count(")") and text.find("(") % (len(text) + 1) > text.find(")") >= 0:
        return f"{above} {text}"
    if _is_a_wrapped_sentence(above, text, labels):
        return f"{above} {text}"
    last = above.rpartition(" ")[2]
    if items.DAMAGE.fullmatch(last) and re.match(r"[+x] ?[0-9]+(?:[,.;]| [MS]\.?D)", text):
        return above + text
    is_half_a_label = (
        last.isalpha() and last[0].isupper() and " " in above and key_of(last + labelled(text)[0]) in FACTS
    )
    if (is_half_a_label and labelled(text)[0]) or (
        items.DAMAGE.fullmatch(last) and re.match("Mega-Damage [a-z]", text)
    ):
        return f"{above} {text}"
    if (
        len(above) >= FULL_LINE
        and text[0].isdigit()
        and (labels.key(last) or (last[-1] == ":" and key_of(last) in FACTS))
    ):
        return f"{above} {text}"
    if _wants_a_value(above, text) and not labelled(above)[0] and ":" not in text and len(text) < FULL_LINE:
        return f"{above}: {text}"
    fields = labels.split(text)
    if (
        layout.heading(text)[0]
        or (labelled(text)[0] and text[0].isupper())
        or (fields and fields[0].key and not HANGING.search(above) and not re.fullmatch(r"[a-z ]+\.", text))
    ):
        return ""
    is_wrapped = len(above) >= FULL_LINE and not re.search(r"[%:]$|[a-z0-9)]\.$", above)
    if (HANGING.search(above) and " " in above) or _is_cut_in_a_name(above, text):
        return f"{above} {text}"
    is_wrapped &= not above[0].islower()  # In chat, each line is whole.
    carries_on = text[0].islower() and not re.match(r"[^,]{1,30}[0-9]%$", text)
    carries_on &= not (items.DAMAGE.search(above) and ITS_OWN_LINE.fullmatch(text))
    is_the_figure = re.match(
        r"[0-9]{1,3}%|\([0-9+]|\+ [0-9]+ ?[(,]|[0-9]{1,3}D[0-9]|[MS]\.D\.(?:C\.)?(?:[,.]|$| [a-z])", text
    )
    return f"{above} {text}" if is_wrapped and (carries_on or is_the_figure) else ""


def mend(lines: list[Line], labels: Labels) -> list[Line]:
    done: list[Line] = []
    for line in lines:
        text = line.text
        above = done[-1].text if done and text and len(done[-1].text) < LONGEST_JOINED else ""
        if above.endswith(" of") and (figure := re.match(r"\s*([0-9]{1,2}\.) ", line.raw)):
            done[-1] = done[-1]._replace(text=f"{above} {figure[1]} {text}")  # It only looks like a list's number.
        elif line.raw.startswith("\t") and A_CELL.fullmatch(text) and re.fullmatch(r"[^0-9:]+(?:\([0-9]+\))?", above):
            done[-1] = done[-1]._replace(text=f"{above}: {text}")  # A document's table has a line for each cell.
        elif (
            above
            and not re.match(r"\s*(?:[-*•·o>] |(?:\d{1,2}|[a-h])[.)] |\w{1,2}[.)]\t)", line.raw)
            and (whole := _joined(above, text, labels))
        ):
            done[-1] = done[-1]._replace(text=whole)
        else:
            done.append(line)
    return done


def parted(line: Line, labels: Labels) -> Line:
    """`Save vs. Poison & Magic: +4` is two saves, and the "and" before the last of a list is a comma."""

    def each(found: re.Match[str]) -> str:
        names = re.split(JOIN, found[1])
        if len(names) < 2 or not all(labels.bonus_key(labels.key(name)) for name in names):
            return found[0]
        return "; " * bool(found.start()) + "; ".join(f"{name}: {found[2]}" for name in names)

    def in_turn(found: re.Match[str]) -> str:
        names, figures = (re.split(r" ?/ ?", part) for part in found.groups())
        names = [next((whole for whole in ABBREVIATED if whole.startswith(name.lower())), name) for name in names]
        if len(names) != len(figures) or not all(labels.bonus_key(labels.key(name)) for name in names):
            return found[0]
        return "; ".join(f"{name}: {figure}" for name, figure in zip(names, figures, strict=True))

    text = ROLLED_FOR.sub(r"\2 \1,", line.text)
    if "attributes" in labelled(text)[0].lower():
        text = A_SCORE_OF.sub(r"\1 ", text)
    return line._replace(text=LAST_OF_A_LIST.sub(", ", SHARED_BONUS.sub(each, IN_TURN.sub(in_turn, text))))


def clauses(line: Line) -> list[Line]:
    """A label begins one after the end of a sentence, or anywhere if it is one that only describes."""
    text, starts, depth, counted = line.text, [0], 0, 0
    for gap in NEXT_LABEL.finditer(text):
        depth, counted = (
            depth + text.count("(", counted, gap.start()) - text.count(")", counted, gap.start()),
            gap.start(),
        )
        before, label = (
            text[max(starts[-1], gap.start() - 80) : gap.start()],
            labelled(text[gap.end() : gap.end() + 90])[0],
        )
        follows_a_value = re.search(r"[0-9%),]$|[a-z]{2}(?<!vs)$", before) and re.search(r"[0-9]|: \w", before)
        own_label, own_value = labelled(text[starts[-1] : min(gap.start(), starts[-1] + 200)])
        follows_a_fact = own_value and key_of(own_label) in FACTS
        is_the_next_fact = follows_a_fact and FACTS.get(key_of(label), "aside") not in ("aside", "bonus", "damage")
        is_known = is_descriptive(label)
        is_a_first_fact = (
            before.endswith(":")
            and FACTS.get(key_of(label)) in ("damage", "range", "purpose")
            and not layout.heading(before)[0]
        )
        begins = is_a_first_fact or is_the_next_fact or SENTENCE_END.search(before) or (follows_a_value and is_known)
        if depth <= 0 and begins and (is_known or ". " not in label):
            starts.append(gap.end())
    parts = [text[start:end].strip(" ,;") for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]
    return [line._replace(text=part, raw=line.raw if not place else part) for place, part in enumerate(parts)]
