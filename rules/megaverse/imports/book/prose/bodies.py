"""Points, which may be the body's, a location's or an armour's, and what else a machine has: seats and speeds."""

import re
from collections.abc import Iterator

from rules.megaverse.imports.book import machines, measures
from rules.megaverse.imports.book.prose import grammar
from rules.megaverse.imports.book.prose.sentences import FIGURE, Fact, Sentence, figure
from rules.megaverse.imports.book.prose.weapons import WEAPON

BODY = r"body|hull|torso|chassis|fuselage"
PART = grammar.nouns(
    f"{BODY.replace('|', ' ')} head helmet arm forearm hand leg foot feet wing tail horn claw pincer tentacle eye stalk"
    " neck shell turret wheel tire tread track dome compartment cockpit cab cabin canopy windshield windscreen nacelle window boom rotor"
    " fan fin engine thruster jet pack antenna array dish mast sensor ramp hatch door cage \\w*light skid pylon pod"
    " tank bay gear cluster mount housing"
)
SUIT = grammar.nouns(
    r"armou?r \w*suit \w*plate \w*mail \w*coat duster jack jacket jerkin vest shirt cloak robe cassock leathers?"
    " cuirass hauberk gambeson brigandine"
)
UNIT = r"(?:(?P<unit>[ms])\.?d\.?c\b\.?|(?P<plain>points)\b)"
POINTS = re.compile(rf"(?P<figure>{FIGURE})(?: (?:points of )?{UNIT})?", re.IGNORECASE)
UNIT_FIRST = re.compile(r"\b([ms])\.?d\.?c\b\.?(?::|(?: [a-z']+){0,4},?) $", re.IGNORECASE)
ANY_UNIT = re.compile(r"\b[ms]\.?d\.?c\b|main body", re.IGNORECASE)
STANDS_ALONE = re.compile(r"[,.;!]|$| / | (?:each|ea|apiece|and|on|in|for|all|so|but|while|which|with)\b| \(| - ", re.IGNORECASE)
WHOSE = re.compile(r"(?: each| apiece)? (?:of|on|for|in|to) (?:each of |each |the |its |his |her |both |an? )*(?:[\w'-]+ ){0,3}?", re.IGNORECASE)
HAS_ITSELF = re.compile(r"(?<!and )(?<!but )\b(?:he|she|it|they|you|i)(?:'s|'ve)? (?:\w+ )?(?:has|have|got)\b[^,;]*$", re.IGNORECASE)
WORN = re.compile(r"\b(?:wears?|wearing|wore|worn|clad)\b", re.IGNORECASE)
CREW = re.compile(
    rf"crew (?:of|is) {measures.COUNT}|{measures.COUNT}[ -](?:man\b|person\b|seater|seat\b|crew)|(single)[ -](?:seat|pilot)",
    re.IGNORECASE,
)
SEATS = re.compile(rf"\bseats (?:up to )?{measures.COUNT}(?! (?:more |\w+ )?(?:passenger|troop))|{measures.COUNT} seats", re.IGNORECASE)
POSTS = re.compile(rf"(?:{measures.COUNT} )?{machines.POST.pattern}s?\b(?!'s| compartment)", re.IGNORECASE)
CREWED = re.compile(r"\b(?:operated|crewed|manned|flown|driven|piloted|crew|takes|needs|requires|carries|seats|room)\b", re.IGNORECASE)
RIDERS = re.compile(rf"{measures.COUNT}(?: [\w-]+){{0,2}} (?:passengers?|troops|troopers|soldiers)|room for {measures.COUNT}", re.IGNORECASE)
WAYS = re.compile(
    r"(?P<fly_kmh>\bfl(?:y|ies|ying|ight)\b|\bair(?:borne)?\b|aloft)|(?P<other>water\b|swim|cruis|afloat|submerged|reverse)"
    r"|(?P<speed_kmh>\b(?:runs?|running|ground|land|roads?|wheels|foot|walks?|drives?)\b)",
    re.IGNORECASE,
)


def points(sentence: Sentence, *, are_listed: bool) -> Iterator[Fact]:
    """Where points `are_listed`, a bare figure beside the name of a part is that part's."""
    done, text = 0, sentence.text
    for found in POINTS.finditer(sentence.rest):
        first = None if found["unit"] else UNIT_FIRST.search(sentence.rest, max(done, found.start() - 50), found.start())
        unit = (found["unit"] or (first[1] if first else "")).lower()
        is_bare = found["figure"][0].isdigit() and STANDS_ALONE.match(text, found.end())
        if not (found["unit"] or found["plain"] or is_bare):
            continue
        kind, name = _owner(text, done, found, has_a_unit=bool(unit))
        value, span = figure(found["figure"]), (first.start() if first and not name else found.start(), found.end())
        if kind == "armour" and isinstance(value, int) and (unit or found["plain"]):
            yield sentence.fact(kind, {"name": grammar.titled(name), "points": value, "mega": unit == "m"}, *span)
        elif kind == "locations" and isinstance(value, int) and (unit or (are_listed and not text.endswith(" of ", 0, found.start()))):
            yield sentence.fact(kind, {"name": grammar.titled(name), "points": value}, *span, may_name_victims=True)
        elif unit or (kind == "body" and are_listed):
            yield sentence.fact("max_sdc" if unit == "s" else "max_mdc", value, *span)
        else:
            continue
        done = found.end()


def _owner(text: str, start: int, found: re.Match[str], *, has_a_unit: bool) -> tuple[str, str]:
    """The thing that is named after "of" or "for", or else the last before the figure."""
    kinds = (("locations", PART), ("armour", SUIT), ("locations", WEAPON))
    named = []
    if whose := WHOSE.match(text, found.end()):
        after = ((kind, nouns.search(text, found.end(), whose.end() + 40)) for kind, nouns in kinds)
        named = [(kind, noun) for kind, noun in after if noun and WHOSE.fullmatch(text, found.end(), noun.start())]
    if not named:
        before = [(kind, noun) for kind, nouns in kinds for noun in nouns.finditer(text, start, found.start())]
        named = sorted(before, key=lambda each: -each[1].end())
        if named and named[0][0] != "armour" and HAS_ITSELF.search(text, named[0][1].end(), found.start()):
            named = []
    if not named:
        edge = re.search(r"(?: \(| with | has |, )$", text[: found.start()])
        name = grammar.name_ending_at(text, edge.start()) if edge and WORN.search(text, start, found.start()) else ""
        return ("armour", name) if name and has_a_unit else ("", "")
    kind, noun = named[0]
    name = grammar.name_ending_at(text.replace("'s ", " s ") if text.startswith("'s", noun.end()) else text, noun.end())
    if re.search(rf"(?:{BODY})$", name, re.IGNORECASE):
        suit = next((each for kind, each in named[1:2] if kind == "armour" and text.startswith(" (", each.end())), None)
        return ("armour", grammar.name_ending_at(text, suit.end())) if suit else ("body", name)
    return kind, name


def seats(sentence: Sentence) -> Iterator[Fact]:
    if found := SEATS.search(sentence.rest):
        yield sentence.fact("seats", int(measures.amount(found[1] or found[2])), *found.span())
        return
    if found := CREW.search(sentence.rest):
        yield sentence.fact("crew", 1 if found[3] else int(measures.amount(found[1] or found[2])), *found.span())
    elif CREWED.search(sentence.text) and (posts := list(POSTS.finditer(sentence.rest))):
        if len(posts) > 1 or re.search(r"\b(?:an?|one|single|lone|two|three) $", sentence.text[: posts[0].start()]) or posts[0][1]:
            count = sum(int(measures.amount(post[1] or "1")) for post in posts)
            yield sentence.fact("crew", count, posts[0].start(), posts[-1].end())
    if found := RIDERS.search(sentence.rest):
        yield sentence.fact("passengers", int(measures.amount(found[1] or found[2])), *found.span())


def speeds(sentence: Sentence) -> Iterator[Fact]:
    """The way of moving is the one just after the figure, or else the last before it."""
    done = 0
    for found in measures.SPEED.finditer(sentence.rest):
        if found.start() < done:
            continue
        after = re.compile(r"(?: ?\([^()]*\))?(?: (?:on|in|over|when|while|across)(?: [a-z]+){1,3}?(?=[,.;]|$| and| or| but))?").match(sentence.text, found.end())
        assert after
        ways = list(WAYS.finditer(after[0])) or list(WAYS.finditer(sentence.text, done, found.start()))
        key, done = str(ways[-1].lastgroup) if ways else "pace", after.end()
        yield sentence.fact(key, measures.speed(found[0]), found.start(), done)
