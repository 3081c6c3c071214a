"""Undoes what a narrow column does to a text: it joins the lines that were one."""

import re
from collections.abc import Callable
from functools import partial
from string import digits

from rules.megaverse.imports.book import chatter, grammar, measures, spelling
from rules.megaverse.imports.book.terms import DESCRIPTIVE, FACTS, LOCATIONS, is_descriptive, key_of, labelled
from rules.megaverse.imports.statblock import items, layout
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line

LONGEST_JOINED, FULL_LINE, WRAPPED = 2000, 30, 45
MAILED = 60
"""A mail breaks a line that is longer than this with an equals sign."""
NARROWEST, AROUND, DEEP_INDENT = 22, 7, " " * 9
HANGING = re.compile(
    r"(?:,|(?<!/)\b(?:and|or|of|the|to|per|with|vs\.?|by|from|an?|a single|for|at|in|plus|is|are|does|inflicts"
    r"|(?<=; )supernatural"
    r"|(?<=, )range|(?<=at )levels|under|de|du|des|et|ou|pour|contre|par|à|aux?|la|les?|une?|outre|pleine|subit))$"
)
LIST_CUT_IN_A_NAME = re.compile(
    r"(?:[%)]|- [0-9]+(?: each)?(?=[,;]))(?:[,;] (?:and )?| and )([^\W\d])[^,;%()0-9]{0,30}$"
)
HALF_A_PROFICIENCY = re.compile(r" W\.?P\.?(?: (?:Energy|Heavy|Automatic|Pole))?$")
OPEN_SCORE = re.compile(r"\b(?:I\.Q|M\.[EA]|(?<=[^.] )P\.[SPEB]|Spd)\.?:?$|(?:P\.P\.E|I\.S\.P|[SM]\.D\.C|P\.V)\.:$")
OPEN_DAMAGE = re.compile(r"(?:M[eé]ga-|Punch )[Dd]\w+: .*(?:;| [a-z]{3,}(?<!damage)| A| One)")
HALF_A_NAME = re.compile(r", (?:an? [a-z]+|power|restrained|full(?: strength)?|leap|jump)$")
ITS_OWN_LINE = re.compile(
    r"(?!(?:or|and|for|do|does|per|ou|et|retenu|puissant) )"
    r"(?:[a-z-]+:? ){1,3}(?:(?:- )?[0-9]+D[0-9]|A\.?R\b|[SM]\.?D\.?C\.? [0-9]|[0-9]+ [SM]\.?D\.?C\.?$).*"
)
OPEN_END = re.compile(r"(?:[A-Za-z,]|[a-z] [+-]?[0-9]+%?|(?<![\w.])(?:[IMP]\.[A-Z]\.|Lore:|Radio:|Pilot:))$")
RUNNING_TEXT = re.compile(r"[a-z]{2}\. [A-Z][a-z]|\b(?:an?|the|his|her|its)(?: [A-Z][\w-]+){0,3}$")
AN_ITEM = re.compile(r"[A-Z][\w' -]{1,40}(?:(?: \(| - )(?:[0-9]|A\.?R)|, [0-9]+D[0-9])")
BEGINS_AN_ITEM = re.compile(
    r"\s*(?:\*\*(?:[A-Z]|\w+\*\* )|(?:\[color[^]]*\])?\[[bu]\]|__|#|<(?:h[1-6]|li|p)\b"
    r"|[-*•·▪●○■◦‣o>] |(?:\d{1,2}|[a-h])[.)] |\w{1,2}[.)]\t)"
)
A_BOLD_TITLE = re.compile(r"(?:\[b\]|\*\*)[^:*\[]{3,50}(?:\[/b\]|\*\*) \([^()]*\)\s*")
A_BYLINE = re.compile(r"(?:by|par) [A-Z]\w*(?:_\w+|[0-9]+)")
MORE_SCORES = re.compile(r"[0-9][0-9D+x]*,")
ITS_FIGURES = re.compile(r"[0-9]{2} ?%[,.]|\((?:[0-9]+D[0-9]|[0-9,.]+ k?m\))")
REST_OF_DICE = re.compile(r"[+x] ?[0-9]+(?:[,.;]| [MS]\.?D| \([A-Z]|$)")
ITS_UNIT = re.compile(
    r"Mega-Damage [a-z]|M\.D\.(?!C|:)|S\.D\.C\. [A-Z][a-z]|(?:[MS]\.?D\.?C\.?|(?i:hit points)) (?:per|each|every|an?) "
)
CUT_AT_A_FIGURE = re.compile(
    r"^(?:\+\n[0-9]{1,2} (?:to|on) |payload\n[0-9]"
    r"|[0-9,]+\n(?:feet|ft|m(?!\.[a-z])|shots|rounds)\b|[a-z]+\n[0-9]{2}%$|(?:half|double)\ndamage"
    r"|[0-9D+]+\n\([a-z]+\)[,;.])",
    re.IGNORECASE,
)
"""The last word of a line, and the next line."""
ITS_BONUS, ITS_POINTS = re.compile(r"\+[0-9]{1,2}(?:[;,]|$)"), re.compile(r"[0-9]+(?: each| chacune?)?[;,]")
ENDS_IN_A_FIGURE = re.compile(r"[0-9]$")
A_LONE_UNIT = re.compile(r"(?:M\.?D\.?|ft\.?|feet|shots|%|[MS]DC\.)(?:$|[,;)]| \()|[MS]DC[,;)]", re.IGNORECASE)
IN_CHAT = re.compile(r"[a-z]|[0-9]+ [a-z]+, (?:[a-z]|\+)")
COUNTED = re.compile(r"[0-9]{1,4} ([A-Za-z. ]{2,25})")
ONLY_A_UNIT = re.compile(r"[MS]\.D\.C\.[,;]?")
WANTS_ITS_UNIT = re.compile(r"(?:,| with| has| and| body) [0-9]+$")
UNIT_AND_MORE = re.compile(r"[MS]\.?D\.?C\.? (?:\([a-z]|and )")
ONLY_POINTS, ONLY_A_BONUS = re.compile(r"[0-9,]+(?: each| chacune?)?"), re.compile(r"\(\+ ?[0-9]+%\)")


def _is_cut_in_a_name(above: str, text: str) -> bool:
    """A remark in lower case, above a capital, ends its item."""
    cut = LIST_CUT_IN_A_NAME.search(above)
    return bool((cut and (cut[1].isupper() or text[0].islower())) or HALF_A_PROFICIENCY.search(above))


def _ends_in_a_label(text: str, labels: Labels) -> bool:
    """One of a list of figures, whose own is still to come."""
    before, _space, last = text.rpartition(" ")
    return bool(OPEN_SCORE.search(text[-12:]) or (before.endswith(",") and labels.key(last)))


def _is_a_wrapped_sentence(above: str, text: str, labels: Labels) -> bool:
    """Under no label, and cut where no sentence ends."""
    if not (
        len(above) >= WRAPPED and above[0].isupper() and OPEN_END.search(above[-20:]) and grammar.is_a_sentence(above)
    ):
        return False
    is_running = grammar.begins_a_sentence(above) or RUNNING_TEXT.search(above)
    is_labelled = not grammar.begins_a_sentence(above) and 0 < len(labelled(above)[0].split()) < 5
    goes_on = not grammar.STOPS.isdisjoint(text.split()) or text.endswith(".") or ", " in text
    label, value = labelled(text)
    is_a_weapon = label[:1].isupper() and items.DAMAGE.match(value)
    is_a_list = labels.begins(text) and labels.split(text)[2:] and above[-1].islower() and not HANGING.search(above)
    is_new = is_a_weapon or is_a_list or labels.key(label) or is_descriptive(label) or layout.heading(text)[0]
    return bool(goes_on and not (is_labelled or is_new) and (is_running or not AN_ITEM.match(text)))


def _is_one_label(text: str, labels: Labels) -> bool:
    return key_of(text) in FACTS or bool(labels.key(text)) or (" of " in text and bool(layout.heading(text)[0]))


def _is_cut_in_an_item(above: str, text: str, labels: Labels) -> bool:
    """Inside brackets or a label, or between a label and its figure."""
    last, label, is_full = above.rpartition(" ")[2], labelled(text)[0], len(above) >= FULL_LINE
    ends_a_list = last.endswith(":") and ":" in above[:-1]
    wants_a_figure = (labels.key(last) and not last.endswith(")")) or (last.endswith(":") and key_of(last) in FACTS)
    has_its_label = (counted := COUNTED.fullmatch(text)) and labels.key(counted[1]) not in ("", labels.key(last))
    return bool(
        (text.startswith("(+") and re.search(r"W\.?P\.? [\w ]+$", above))
        or (above.count("(") > above.count(")") and text.find("(") % (len(text) + 1) > text.find(")") >= 0)
        or (label and last.isalpha() and last[0].isupper() and " " in above and _is_one_label(last + label, labels))
        or (label and last == "of" and _is_one_label(f"{above.rsplit(' ', 2)[-2:][0]} of {label}", labels))
        or (items.DAMAGE.fullmatch(last) and ITS_UNIT.match(text))
        or ((is_full or ends_a_list) and wants_a_figure and text[0].isdigit() and not has_its_label)
        or (is_full and ends_a_list and items.DAMAGE.match(text))
        or (
            ONLY_POINTS.fullmatch(text)
            and above.lower().endswith((":", " -", "; main body", ", main body"))
            and not labels.key(above)
        )
        or (last.isdigit() and (is_full or ": " in above) and ONLY_A_UNIT.fullmatch(text) and not labels.begins(above))
        or (last.isdigit() and text == "each")
        or (is_full and WANTS_ITS_UNIT.search(above) and UNIT_AND_MORE.match(text))
        or (is_full and last.isalpha() and re.match(r"\([0-9]+\) [0-9]", text))
        or (
            ends_a_list
            and (
                measures.SPEED.match(text)
                or (key_of(above.rpartition(". ")[2]) in FACTS and (not label or ". " in label))
            )
        )
        or (is_full and re.fullmatch(r"\([0-9]+\)", last) and ONLY_POINTS.match(text))
        or (is_full and ends_a_list and not label and text.endswith(".") and text.count(" ") < 3)
        or (is_full and labels.bonus_key(labels.key(last)) and ITS_BONUS.match(text))
        or (is_full and LOCATIONS.match(above) and last.isalpha() and ": " in above and ITS_POINTS.match(text))
        or (is_full and text[0].islower() and not label and OPEN_DAMAGE.fullmatch(above))
        or (last == "Purpose:" and not labels.begins(text) and key_of(label) not in FACTS)
        or (last == "coup" and text.startswith("de "))
        or (above.endswith("oup de poing") and is_full and text[0].islower())
        or (is_full and CUT_AT_A_FIGURE.search(f"{last}\n{text}"))
        or (is_full and above.count("(") > above.count(")") and re.search("[a-z]$", last) and ":" not in text)
        or (last == "Hit" and text.startswith("Points"))
        or ONLY_A_BONUS.fullmatch(text)
        or (FACTS.get(key_of(last)) == "range" and " " in above and measures.LENGTH.match(text))
        or (ENDS_IN_A_FIGURE.search(last) and A_LONE_UNIT.match(text))
    )


def _fills_a_narrow_column(lines: list[Line], place: int) -> bool:
    """Whether the line above is about as long as any near it, in a column whose lines often begin in mid-sentence."""
    near = [line.text for line in lines[max(0, place - AROUND) : place + AROUND] if line.text]
    width = max(map(len, near))
    if not NARROWEST <= width < WRAPPED or len(lines[place - 1].text) < 0.6 * width:
        return False
    is_ragged = 1 < sum(text[0].islower() for text in near) < 0.7 * len(near)
    return is_ragged and any(text.endswith(("-", ",")) for text in near)


def _runs_on(above: str, text: str, labels: Labels) -> bool:
    """In such a column, a line goes on until a label, a heading or a full stop begins the next."""
    if labelled(text)[0] or layout.heading(text)[0] or "|" in text:
        return False
    if AN_ITEM.match(text) and items.DAMAGE.fullmatch(above.rpartition(" ")[2]):
        return False
    is_open = re.search(r"[a-z]$|\+[0-9]{1,2}$", above) or items.DAMAGE.fullmatch(above.rpartition(" ")[2])
    is_its_own = any(field.key and field.value for field in labels.split(text)[:1]) and not text.startswith("M.D")
    is_running = ": " in above or grammar.is_a_sentence(above)
    return bool(is_running and (text[0].islower() or (is_open and not is_its_own)))


def _is_cut_in_a_narrow_column(above: str, text: str) -> bool:
    """However short the line above, these begin no line of their own."""
    if OPEN_SCORE.search(above[-12:]):
        return (": " in above or ", " in above) and bool(MORE_SCORES.match(text))
    return (above[-1].isalpha() or above.endswith(" ft.")) and ": " in above and bool(ITS_FIGURES.match(text))


def _hangs_below(above: Line, line: Line) -> bool:
    """It is indented under a label's value, whose list had filled its line and stopped in a word."""
    is_deeper = line.raw.startswith(DEEP_INDENT) and not above.raw.startswith(DEEP_INDENT)
    is_under_the_value = is_deeper and ": " in above.text and len(above.text) > WRAPPED
    is_new = labelled(line.text)[0] or (AN_ITEM.match(line.text) and items.DAMAGE.search(above.text))
    return is_under_the_value and bool(re.search(r"[,;] [^,;]*[A-Za-z]$|;$", above.text)) and not is_new


def _wants_a_value(label: str, text: str) -> bool:
    """An infobox has each label on a line of its own."""
    fact = FACTS.get(key := key_of(label))
    if ":" in text or len(text) >= 2 * FULL_LINE or key == "effect":
        return key == "effect" and text.endswith(".")
    if fact in ("damage", "aside"):
        return text[0].isdigit() or bool(
            re.search("^related|^school|^ecole|components$|^side|time$|^type|^ma[nkd]", key)
        )
    return (
        DESCRIPTIVE.get(key) in ("model", "crew", "passengers")
        or (DESCRIPTIVE.get(key) == "flying" and bool(measures.SPEED.match(text)))
        or (fact not in (None, "bonus") and key != "savingthrows" and key_of(text) not in FACTS and "+" not in text)
    )


def _had_no_room(lines: list[Line], place: int) -> bool:
    """Whether the first word of a line would have made the one above about as long as those near it."""
    widths = sorted(len(line.text) for line in lines[max(0, place - AROUND) : place + AROUND])
    return len(lines[place - 1].text) + len(lines[place].text.partition(" ")[0]) >= 0.75 * widths[-3:][0]


def _across_a_mark(above: str, text: str) -> str:
    """Nothing, unless a mark at the break says that the line goes on."""
    if text.startswith(": ") and above[-1].isalpha():
        return above + text
    if above.endswith("ty-") and re.fullmatch(measures.COUNT, above.rpartition(" ")[2][:-1], re.IGNORECASE):
        return above + text
    if above.endswith("-") and re.search(r"[^\W\d]{2}-$", above) and text[0].isalpha():
        return spelling.mend(above[:-1] + text) if re.match("[a-z]|I[aeo]", text) or text[0].islower() else above + text
    if above.endswith((" -", "):")) and re.match(r"[0-9,]+(?: each| chacune?)?(?:[,;.]|$)", text):
        return f"{above} {text}"
    if above.endswith(" =") and len(above) > MAILED:
        return above[:-1] + text
    return ""


def _joined(above: str, text: str, labels: Labels, is_full: Callable[[], bool]) -> str:
    """Nothing, unless the second line carries on the first."""
    if (row := layout.under_heads(above, text, labels)) or "|" in text or LOCATIONS.fullmatch(text):
        return row
    if A_BYLINE.fullmatch(text):
        return ""
    if above.endswith("-") and LOCATIONS.search(above[-30:]) and text[0].isupper():
        return ""
    if whole := _across_a_mark(above, text):
        return whole
    is_a_drop_cap = len(above) == 1 and above.isupper() and text[0].islower()
    above = above[:-2] + "x" if above.endswith(" x") and items.DAMAGE.search(above[-8:]) else above
    last = above.rpartition(" ")[2]
    is_cut_in_dice = items.DAMAGE.fullmatch(last.rstrip("+x")) and REST_OF_DICE.match(last[-1].strip(digits) + text)
    if is_a_drop_cap or (is_cut_in_dice and not re.fullmatch(r"\+ ?[0-9]+", text)):
        return above + text
    if (
        _is_cut_in_a_narrow_column(above, text)
        or _is_cut_in_an_item(above, text, labels)
        or _is_a_wrapped_sentence(above, text, labels)
    ):
        return f"{above} {text}"
    if not labelled(label := above.removesuffix(":"))[0] and _wants_a_value(label, text):
        return f"{label}: {text}"
    fields, label = labels.split(text), labelled(text)[0]
    if above.endswith(("% and", " /")):
        return f"{above} {text}"
    if (
        layout.heading(text)[0]
        or (label and text[0].isupper() and not (". " in label and HANGING.search(above)))
        or (fields and fields[0].key and not HANGING.search(above) and not re.fullmatch(r"[a-z ]+\.", text))
    ):
        return ""
    is_wrapped = len(above) >= (NARROWEST if ": " in above else FULL_LINE) and not re.search(
        r"[%:]$|[a-z0-9)]\.$", above
    )
    if (HANGING.search(above) and " " in above) or _is_cut_in_a_name(above, text):
        return f"{above} {text}"
    is_wrapped &= not (IN_CHAT.match(above) or "|" in above)  # In chat and in a table, each line is whole.
    carries_on = text[0].islower() and not re.match(r"[^,]{1,30}[0-9]%$", text)
    is_whole = (
        items.DAMAGE.search(above.rpartition("; ")[2])
        or re.search(r"(?:\)| \+[0-9]+)$", above)
        or (above[-1].isdigit() and " - " in text)
    )
    carries_on &= not (is_whole and ITS_OWN_LINE.fullmatch(text)) or bool(HALF_A_NAME.search(above))
    is_the_figure = re.match(
        r"[0-9]{1,3}%|\((?:range )?[0-9+]|\+ [0-9]+ ?[(,]|[0-9]{1,3}D[0-9]|[MS]\.D\.(?:C\.)?(?:[,.]|$| [a-z])", text
    )
    return f"{above} {text}" if is_wrapped and (is_the_figure or (carries_on and is_full())) else ""


def _closes_a_bracket(above: str, text: str) -> bool:
    """Its figure then only looks like a list's number."""
    return above.count("(") > above.count(")") and bool(re.match(r"[0-9]+\)", text))


def mend(lines: list[Line], labels: Labels) -> list[Line]:
    done: list[Line] = []
    for place, line in enumerate(lines):
        text = line.text
        above = done[-1].text if done and text and len(done[-1].text) < LONGEST_JOINED else ""
        wants_one = above.endswith((" of", " is", " are", " at", "+")) or _ends_in_a_label(above, labels)
        wants_one |= above.endswith(":") and ". " in above and bool(labels.key(above.rpartition(". ")[2]))
        if wants_one and (figure := re.match(r"\s*([0-9]{1,2}\.) ", line.raw)):
            done[-1] = done[-1].saying(f"{above} {figure[1]} {text}")  # It only looks like a list's number.
        elif (
            not above
            or A_BOLD_TITLE.fullmatch(lines[place - 1].raw)
            or (BEGINS_AN_ITEM.match(line.raw) and not _closes_a_bracket(above, text))
            or chatter.SPEAKER.match(line.raw)
            or (lines[place - 1].quoted is not None and line.quoted is None)
        ):
            done.append(line)
        elif whole := _joined(above, text, labels, partial(_had_no_room, lines, place)):
            done[-1] = done[-1].saying(whole)
        elif _hangs_below(done[-1], line) or (
            len(text) < WRAPPED and _runs_on(above, text, labels) and _fills_a_narrow_column(lines, place)
        ):
            done[-1] = done[-1].saying(f"{above} {text}")
        else:
            done.append(line)
    return done
