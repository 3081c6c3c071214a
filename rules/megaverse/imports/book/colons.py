"""Gives a label its colon, whatever mark an author has put between it and its value."""

import re

from rules.megaverse.imports.book import locations, spaced
from rules.megaverse.imports.book.terms import DESCRIPTIVE, FACTS, LOCATIONS, LONGEST_NAME, key_of, labelled
from rules.megaverse.imports.statblock import layout
from rules.megaverse.imports.statblock.labels import PERCENTAGE, Labels

WORDS = r"[^\W\d_](?:[\w.'/# ]|-(?=[^\W\d])|\([^()]{0,40}\)){0,60}?"
MARK = r"(?: -|--+|\.\.+|::|//|>>|[-=]>|[=~]|(?<= )[^\w\s\x00-\x7f•·∙«“]|[»→⇒▸►➤])"
MARKED = re.compile(rf"\[?({WORDS})(?:(?<!^)\](?= )| ?({MARK})(?= |$|(?:(?<=\.\.)|(?<=[A-Z]{{4}}=))[0-9]))\s*")
MAY_BE_MARKED = re.compile(r"[-=~\]>]|::|//|\.\.|[^\x00-\xff]|»")
IN_BOLD = re.compile(r"(?:\*\*|<b>|\[b\])([^\W\d][\w./ ]{1,30})(?:\*\*|</b>|\[/b\]) ([\w+\"])")
STOPPED = re.compile(r"([A-Z][A-Za-zéê -]{2,25}[a-zé]) ?[.;] (?=[\w+])")
"""A scanner may take a colon for either."""
CUT_SHORT = re.compile(r"(?:[a-z,:]|vs\.)$")
IN_CAPITALS = re.compile(r"[A-Z]{4,}(?: [A-Z]{4,}){0,2}(?: \([^()]{1,30}\))?(?= [A-ZÉ][a-zà-ÿ])")
ABOARD = re.compile(r"(?:[ÉE]quipage|Passagers)(?= [0-9])")
BARE_FACT = re.compile(r"(?: /|,)?(?:^| )(Range|Rng|Damage|Dmg|Payload|Shots|Ammo|Duration|Wt)(?= )")
FACTS_IN_BRACKETS = re.compile(r"([^():]{2,50}) \(((?:Range|Rng) [^()]*)\)")
OF_ACTIONS = re.compile(
    r"(?:(?:#|no\.?|number|total|of|melee|combat) )*(?:attacks|actions|att|atks?)\.?"
    r"(?:(?: (?:per|each|a|every|in a) | ?/ ?)(?:melee round|melee|round|rnd|rd|turn))?(?=:)",
    re.IGNORECASE,
)


def _is_a_label(text: str, labels: Labels) -> bool:
    key, (section, rest) = key_of(text), layout.heading(text)
    is_known = (
        labels.label.fullmatch(text) or labels.key(text) or key in DESCRIPTIVE or key in FACTS or (section and not rest)
    )
    return bool(is_known or LOCATIONS.fullmatch(text) or OF_ACTIONS.match(f"{text}:"))


def _closed_up(label: str, labels: Labels) -> str:
    """A scanner may have left a gap in one of its words."""
    mended = (label[: gap.start()] + label[gap.end() :] for gap in re.finditer(" ", label))
    return next(filter(labels.label.fullmatch, mended), label)


def given(text: str, labels: Labels) -> str:
    """So do the further labels of its line. A name gets one too before a figure, unless its mark is a mere dash."""
    if MAY_BE_MARKED.search(text) and (marked := MARKED.match(text)) and (marked[2] or text[0] == "["):
        label, mark, value = marked[1].strip(), (marked[2] or "-").strip(), text[marked.end() :]
        is_a_name = mark.strip("-.") and re.search("[0-9]", value[:40]) and not labels.begins(label)
        is_a_skill = key_of(label) in DESCRIPTIVE and PERCENTAGE.match(value)
        if is_a_name or (_is_a_label(label, labels) and not is_a_skill):
            text = f"{label}: {value}".rstrip()
            if mark not in ("//", "-") and (" // " in text or " | " in text):
                text = text.replace(f" {mark} ", ": ")
    elif (
        (shouted := IN_CAPITALS.match(text))
        and (layout.heading(shouted[0])[0] or shouted[0] in ("NAME", "MOUNT"))
        and not spaced.headings(text)
    ):
        text = f"{shouted[0]}:{text[shouted.end() :]}"
    elif counted := ABOARD.match(text):
        text = f"{counted[0]}:{text[counted.end() :]}"
    if (label := labelled(text)[0]) and labels.key(label) and not labels.label.fullmatch(label.rstrip(".")):
        text = _closed_up(label, labels) + text.removeprefix(label)
    if (actions := OF_ACTIONS.match(text)) and not labels.key(actions[0]):
        return f"Attacks per melee{text[actions.end() :]}"
    return text


def after_bold(text: str, raw: str, labels: Labels) -> str:
    """A label that is set in bold may have no mark at all."""
    for bold in IN_BOLD.finditer(raw) if "**" in raw or "b>" in raw or "b]" in raw else ():
        if _is_a_label(bold[1], labels) or locations.MAIN_BODY.fullmatch(bold[1]):
            text = text.replace(f"{bold[1]} {bold[2]}", f"{bold[1]}: {bold[2]}", 1)
    return text


def for_a_stop(text: str, above: str, labels: Labels) -> str:
    """Below a line that is cut short, the word may only be the end of that."""
    if not (stopped := STOPPED.match(text)) or CUT_SHORT.search(above[-4:]) or not _is_a_label(stopped[1], labels):
        return text
    return text if labels.begins(value := text[stopped.end() :]) else f"{stopped[1]}: {value}"


def undashed(text: str, labels: Labels) -> str:
    """A hyphen on the end of a label is no break in a word."""
    label, dash, value = text[:LONGEST_NAME].partition("- ")
    is_its_colon = dash and value[:1].islower() and _is_a_label(label, labels)
    return f"{label.rstrip(' -')}: {text[len(label) + 2 :]}" if is_its_colon else text


def of_facts(text: str) -> str:
    """For a line of nothing but a weapon's or a spell's facts, or a name with them in brackets."""
    named = FACTS_IN_BRACKETS.fullmatch(text) if "(R" in text else None
    facts = named[2] if named else text
    if ":" in facts or not (BARE_FACT.match(facts) and BARE_FACT.findall(facts)[1:]):
        return text
    facts = re.sub(r" / (?=[0-9]+ (?:shots?|rounds?)\b)", " / Payload ", facts)
    return (f"{named[1]}: " if named else "") + BARE_FACT.sub(r"; \1:", facts).removeprefix("; ")
