"""What a site puts around a text: bylines, buttons, tags and counts. It holds nothing of the game, and is dropped."""

import re

LONGEST = 140
CLOCK = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})? ?(?:[ap]m)?"
AGO = r"[0-9]+ ?[a-z]+\.? ago"
BYLINE = re.compile(
    rf"[^:]{{1,40}} - (?:(?:today|yesterday) at|[0-9/]{{6,10}},?) {CLOCK}|(?:\S+ ){{0,3}}\W* ?{AGO}(?: by \S+)?"
    r"|(?:posted|(?:unread )?post|submitted|last (?:edited|updated)|published) (?:by|on|in|using) .*|by \S+ » .*"
    rf"|(?:(?:[0-9]+ )?[0-9/-]{{8,10}},?|(?:today|yesterday) at) {CLOCK}.*",
    re.IGNORECASE,
)
FURNITURE = re.compile(
    r"[^|:]{1,80} \| (?:[^|]{1,60} )?wiki(?: \| fandom)?|from (?:the )?[^.]{1,60} wiki|jump to navigation.*"
    r"|(?:sign in to )?edit|view source|advertisement|community content is .*"
    r"|this (?:page was last|article is a stub).*"
    r"|[ru]/\w+|(?:(?:reply|share|save|hide|report|top|award|follow|upvote|downvote|with quote|subscribe"
    r"|sign in)\b ?)+[0-9]*"
    r"|like loading\W*|go to \w+|[A-Z][a-z]{2} [0-9]{1,2}, [0-9]{4}|(?:reactions|currently running):.*"
    r"|thread starter .*|msg #[0-9]+|\w+, [0-9,]+ posts|[A-Z][a-z]{2} [0-9]{1,2} [A-Z][a-z]{2} [0-9]{4} at .*"
    r"|[^\w\s(+#$-] [0-9]+|(?:previous|next) message:.*|messages sorted by:.*|newer post .*|please log ?in .*"
    r"|\w+day, (?:[0-9]+ \w+|\w+ [0-9]+,) [0-9]{4}|sort by: \w+|last edit was .*"
    r"|thanks for reading\b.*|[0-9]+% upvoted|[0-9]+ (?:comments?|likes?)\b.*"
    r"|comments(?: \([0-9]+\))?"
    r"|(?:share this|tags|tagged|labels|filed under|categories|posts|join(?:ed| date)|newsgroups|date|main article):.*"
    r"|from: \S+@.*|references|see also|↑.*|(?:senior|junior|hero|full|new) member|(?:main|all) pages?|in: .*"
    r"|[0-9,]+ pages|remove these ads.*|«.*»(?: logged)?"
    r"|(?:quote )?originally posted by .*|message #\S+|file edit view .*|page [0-9]+ of [0-9]+.*",
    re.IGNORECASE,
)
SPEAKER = re.compile(rf"^\[{CLOCK}\] [^:]{{1,40}}: \W*", re.IGNORECASE)


def is_a_byline(text: str) -> bool:
    """It begins a post, and so ends whatever went before."""
    return len(text) < LONGEST and bool(BYLINE.fullmatch(text))


def is_furniture(text: str) -> bool:
    return len(text) < LONGEST and bool(FURNITURE.fullmatch(text))


def bare(text: str, raw: str) -> str:
    """Without its speaker, its number in a list, or the arrows around it."""
    text = re.sub(r"^[0-9]{1,2} (?=[A-Z])", "", text) if re.match("#[0-9]", raw) else text
    return SPEAKER.sub("", text).removesuffix(" (edited)").removesuffix(" <<")
