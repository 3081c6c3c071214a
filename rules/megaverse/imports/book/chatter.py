"""What a site puts around a text: bylines, buttons, tags and counts. It holds nothing of the game, and is dropped."""

import re
from itertools import takewhile

from rules.megaverse.imports.book import grammar, strangers
from rules.megaverse.imports.statblock import layout
from rules.pasted import Line

LONGEST, OPENING, MOST_LINKS = 140, 8, 10
CLOCK = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})? ?(?:[ap]m)?"
AGO = r"[0-9]+ ?[a-z]+\.? ago"
BYLINES = (
    rf"[^:]{{1,40}} - (?:(?:today|yesterday) at|(?:hier|aujourd'hui) à|[0-9/]{{6,10}},?) {CLOCK}",
    r"(?-i:[A-Z])[\w.' ()]{1,30} (?:(?:today|yesterday) at )?[0-9]{1,2}:[0-9]{2} ?[ap]m",
    rf"(?:(?:[0-9]+ )?[0-9/-]{{8,10}},?|(?:today|yesterday) at) {CLOCK}.*",
    rf"(?:[ru]/\S+ |\S+ ?[;-] |submitted )?{AGO}(?: by \S+)?",
    r"(?:posted|(?:unread )?post|submitted|last (?:edited|updated)) (?:by|on|in) .*[0-9].*",
    rf"\[[+-]\] ?\S+ .{{0,30}}{AGO}.*",
    r"by \S+ » .*|\S+(?: \S+)? (?:said|says)(?::| -|\.\.\.)",
)
OF_WIKIS = (
    r"[^|:]{2,81}+(?<= )\| (?:[^|]{1,60} )?wiki(?: \| fandom)?|from (?:the )?[^.]{1,60} wiki",
    r"(?:jump to|aller à ?):? (?:navigation|content).*|un article de .{3,60}encyclopédie.*",
    r"not to be confused with .*|for [^.]{3,80}, see .*|\[(?:image|img)\b.*\]",
    r"[^|:]{1,40} wiki \| .*\| (?:view source|history).*",
    r"image|[0-9]+ more properties|add a comment\W*",
    (
        r"(?:sign|log) in(?: register)?|register|(?:sign in to )?edit|view source|(?:edit )?talk \([0-9]+\)"
        r"|advertisement"
        r"|remove these ads.*"
    ),
    r"please log ?in .*|community content is .*",
    r"this (?:page was last|article is a stub).*|references|see also|↑.*|(?:main|all) pages?|[0-9,]+ pages",
    r"(?:(?:edit|history|talk|tags|discuss|files|print|rate|site tools|options|like|quote|report)\b[^a-z]*){3,}",
    r"(?:in|categories|main article): .*|retrieved from .*",
)
OF_FORUMS = (
    r"[ru]/\w+|go to \w+|sort by: \w+|[0-9]+% upvoted|(?:up|down)vote(?: [0-9]+)?|reply(?: with quote)?|share|top",
    (
        r"(?:senior|junior|hero|full|new) member|(?:posts|join(?:ed| date)|reactions|messages|posté le) ?: .*"
        r"|\w+, [0-9,]+ posts"
    ),
    r"(?:unread post )?posted: .*[0-9]:[0-9]{2}.*",
    (
        r"thread starter .*|(?:msg|post) #[0-9]+(?: by \S+)?|[0-9]+ upvotes\b.*|8<\W*|«.*»(?: logged)?"
        r"|(?:quote )?originally posted by .*|page [0-9]+ of [0-9]+.*"
    ),
    r"[^:%+]{3,40}\bpage [0-9]+\)?",
    r"from: \S+@.*|(?:newsgroups|(?:previous|next) message|messages sorted by): .*",
)
OF_BLOGS_AND_CHAT = (
    r"logged|filed under[ :].*|[0-9]+ min read|email ?this.*share to .*|one thought on .*",
    (
        r"like loading\W*|thanks for reading\b.*|newer post .*|(?:share this|tagged|labels|partager) ?:.*"
        r"|(?:publié|posté|dernière (?:édition|modification)) (?:le|par) .*[0-9].*"
    ),
    (
        r"[0-9]+ (?:comments?|likes?|thoughts on)\b.*|comments(?: \([0-9]+\))?"
        r"|message #\S+|pinned messages|[^\w\s(+#$-] [0-9]+"
    ),
    r"session (?:start|close): .*|now talking in .*|topic is '.*|obsidian portal|(?:.*powered by )?world anvil.*",
    r"view only|anyone with the link .*|previous \w+ next \w+|file edit view .*|last edit was .*|published using .*",
)
DATES = (
    r"(?:lun|mar|mercre|jeu|vendre|same)di [0-9]+ \w+ [0-9]{4}|dimanche [0-9]+ \w+ [0-9]{4}",
    r"\w+day, (?:[0-9]+ \w+|\w+ [0-9]+,?)(?: [0-9]{4})?|[a-z]{3,9} [0-9]{1,2}, [0-9]{4}(?:(?: at)? [0-9:]+ ?[ap]m)?",
    r"[a-z]{3} [0-9]{1,2} [a-z]{3} [0-9]{4} at .*",
)
BYLINE = re.compile("|".join(BYLINES), re.IGNORECASE)
FURNITURE = re.compile("|".join([*OF_WIKIS, *OF_FORUMS, *OF_BLOGS_AND_CHAT, *DATES]), re.IGNORECASE)
IN_A_MENU = frozenset(["Adventure Log", "Wiki", "Characters", "Items", "Maps", "Calendar", "Forum"])
"""Below "Home", these are links, and no headings."""
WROTE = (" wrote:", " a écrit:", " a écrit :")
SIGNATURE = "_" * 17
"""Below it, down to the link "Top", a phpBB forum puts a signature."""
SPOILER = re.compile(r'\s*\[spoiler="?([\w .]{2,40})"?\](?:\[list\])?\s*', re.IGNORECASE)
STAMP = rf"\[(?:[0-9/.-]{{6,10}},? )?{CLOCK}\] "
SPEAKER = re.compile(rf"^{STAMP}[^:<]{{1,40}}: \W*|^(?:{STAMP})?<[@+]?\w{{2,20}}> ", re.IGNORECASE)


def is_a_byline(text: str) -> bool:
    """It begins a post, and so ends whatever went before."""
    return len(text) < LONGEST and bool(BYLINE.fullmatch(text)) and not grammar.is_a_sentence(text)


def is_furniture(text: str) -> bool:
    return len(text) < LONGEST and bool(FURNITURE.fullmatch(text))


def _opening(text: str) -> str:
    return text[:OPENING]


def own(lines: list[Line]) -> list[Line]:
    """Without what a post quotes of an earlier one or has in its signature, and a wiki's name and links."""
    dropped, first, opened = set[int](), dict[str, int](), None

    def drop_if_said_before(quoted: range) -> None:
        """A line of it may stop short."""
        earlier = ((first[_opening(text)], text) for at in quoted if (text := lines[at].text))
        if all(at < quoted.start and lines[at].text.startswith(text) for at, text in earlier):
            dropped.update(quoted)

    for place, line in enumerate(lines):
        first.setdefault(_opening(line.text), place)
        opened = place if "[quote" in line.raw else opened
        if opened is not None and "[/quote]" in line.raw:
            drop_if_said_before(range(opened, place + 1))
            opened = None
        elif place and lines[place - 1].text.endswith(WROTE):
            drop_if_said_before(range(place, place + 1))
        if place and line.text.startswith("Jump to") and lines[place - 1].text.startswith("From "):
            dropped.add(place - 1)  # The wiki's own name.
        if line.text.partition("[")[0] == "See also":
            links = range(place, min(place + MOST_LINKS, len(lines)))
            dropped.update(takewhile(lambda at: lines[at].text and ":" not in lines[at].text, links))
        if line.raw == SIGNATURE and "Top" in (below := [each.text for each in lines[place : place + 6]]):
            dropped.update(range(place + 1, place + below.index("Top")))
    return [line for place, line in enumerate(lines) if place not in dropped]


def bare(text: str, raw: str) -> str:
    """Without its speaker, its number in a list, or the arrows around it. A spoiler's title may be a heading."""
    if not text and (spoiler := SPOILER.fullmatch(raw)):
        return spoiler[1] if layout.heading(spoiler[1])[0] or strangers.names_another(spoiler[1]) else ""
    text = re.sub(r"^[0-9]{1,2} (?:- )?(?=[A-Z])", "", text) if raw[:1] == "#" and raw[1:2].isdigit() else text
    return SPEAKER.sub("", text).removesuffix(" (edited)").removesuffix("(modifié)").removesuffix(" <<")
