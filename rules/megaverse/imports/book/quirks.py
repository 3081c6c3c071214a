"""The small things that each kind of source does to a line, and what it would have been without them.

A quirk is looked for only in a line that holds its cue, since most lines have none. With no cue, it starts its line.
"""

import re

ARROWS = (">>", "->", "=>", "▸", "►", "➤", "→", "⇒")
"""After a figure, one stands for a comma."""
ORNAMENT = "[\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]"
PARTS = (("1/2", 5), ("½", 5), ("1/4", 25), ("3/4", 75))
OF_A_MEASURE = "(?= (?:mile|km|kilomet|hour))"
A_SIZE = r"(?i:ton(?:ne)?|[mc]m|inch|lit(?:er|re)|met(?:er|re)|kg|mile|cal)|.*[0-9][dD][0-9]"
A_SERIES = (
    r"(?:[A-Z][a-z']+ )*(?:Monster|Creature|Beast|Villain|Foe|Gallery|NPC|Pregen|Spell|Weapon|PNJ|Monstre|Créature)"
    r"(?: [A-Za-z]+){0,3}"
)
A_SMALL_NUMBER = "two|three|four|five|six|seven|eight|nine|ten|deux|trois|quatre|cinq|sept|huit|neuf|dix"
A_LIST_GOES_ON = f"and|or|to|{A_SMALL_NUMBER}"

OF_WIKIS = (
    ("''", r"'{2,5}", ""),
    (" [", r"(?<=[a-z]) \[([0-9]{1,3})\](?=$| - |, [A-Z])", r" (\1)"),
    ("[", r"\[ ?edit(?: \| edit)?(?: source)? ?\]|^\[[a-z]\] ?| ?\[(?:[0-9]{1,2}|[a-z])\]", ""),
    ("\\", r"\\(?!\w)", ""),
    ("=20", r"(?<=[a-z.,])=20$", ""),
    ("](", r"\[([^\[\]]*)\]\(http[^()]*\)", r"\1"),
    ("", r"^: (?=[0-9]+[dD][0-9])", ""),
    (" Edit", r"(?<=[a-z]) Edit$", ""),
    (" = ", r"(?<=[a-z])_(?=[a-z_]{1,25} = )", " "),
    (" = ", r"^mdc ([a-z ]{3,25}) = ([0-9]+)", r"\1 = \2 M.D.C."),
)
OF_FRENCH = (
    (" : ", r"(?<=[\w.)]) (?=: )", ""),
    (" ; ", " ; ", "; "),
    ("t: ", r"(?i)(?<=\()(?:co[uû]t|cost): (?=[0-9]+ (?:p\.?p\.?e|i\.?s\.?p)\.?\))", ""),
)
OF_PRINT = (
    ("*", r"(?<=[\w.)])\*+(?![0-9])", ""),
    *((dagger, r"(?<=[\w.)])[†‡]+(?![0-9])|^[†‡]+ ?", "") for dagger in "†‡"),
    *((mark, rf"(?<=[a-z]{{3}}){mark}", "") for mark in "¹²³"),
    (" Ð ", " Ð ", " - "),
    ("..", r"\.{2,3}(?=:)", ""),
    ("..", r"(?<=[a-z)]) ?\.\. ?(?=[0-9]+$)", " - "),
    *((dots, r"(?<![ .])(?: ?\.){3,} ?|(?<=[a-z)]) \. (?=\+?[0-9])", " - ") for dots in ("..", " .")),
    ("--", r"(?<=[^\W\d]|[.)])--(?=[0-9+])| -- (?=\w)", " - "),
    ("--", r"(?<=[A-Z])--(?= |$)", ""),
    ("Â ", r"(?<![^\W\d])Â(?= )", ""),
    *((mark, f"{mark}$", "-") for mark in "\xad¬"),
    ("\xad", r"\xad", ""),
    ("- ", r"(?<=[Aa]ttacks)- ", ": "),
    ("- ", r"^([A-Z][A-Za-z .]{1,20}[A-Za-z.])- (?=[0-9A-Z])", r"\1: "),
    ("- ", rf"(?<=[a-z]{{2}})- (?!(?:{A_LIST_GOES_ON})\b)(?=[a-z]{{2}})", ""),
)
OF_LISTS = (
    ("~", r"^~+ | ~+$", ""),
    (":", r"(?<=[0-9]) (?:left|current|now|remaining): ?_*$", ""),
    ("_", r"(?<=[0-9])_+|_+(?=[0-9])", ""),
    ("=", r"^[=-]*=[-=\[]* (.+?) [-=\]]*=[=-]*$", r"\1"),
    (
        "",
        (
            r"^(?:\([0-9a-h]\) (?![0-9]+(?:,| each| chacun)|and |et )|(?:[a-h][.)]|[A-H]\)|[A-H] -|o) (?=[A-Z]"
            r"|[0-9]+mm)"
            r"|[ivx]{1,4}\. (?=[A-Z])"
            r"|(?:[0-9]{1,2}[a-h]?|l ?)[.)/] (?=[A-Z])|[0-9]\) (?=[a-z]{3})|[A-H]\. (?=[A-Z][a-z]+ .*[0-9]D[0-9]))"
        ),
        "",
    ),
    ("|", r"^(?:(?:[0-9]{1,2}|[a-h]|[IVX]{1,4}|[ivx]{1,4})[.)]|[o§]) ?\| ?", ""),
    *((f" {mark} ", f" {mark} ", "; ") for mark in "•·∙"),
    ("", rf"^(?:[A-Z]\.[0-9]{{1,2}}|[0-9]{{1,2}}(?:\.[0-9])+) (?!{A_SIZE})(?=[A-Z][^:]{{2,60}}$)", ""),
    ("", r"^\+ ([A-Z][A-Za-z ]{2,30}) \+$", r"\1"),
    (" --", r"(?<=[a-z)]) --$", ""),
    ("::", r"^:{2,} | :{2,}$", ""),
    (" :.", r"^\.: (.+) :\.$", r"\1"),
    *((arrow, rf"(?<=[0-9])( ?[A-Za-z.']*) {arrow} (?=[a-z]+ [0-9]|[0-9,]+ ?[A-Za-z])", r"\1, ") for arrow in ARROWS),
    ("[", r"^\[ ?([A-Z][A-Za-z ]{2,30}?) ?\]$", r"\1"),
    ("[", r"\[(\+[0-9]{1,2}%?|[0-9]{1,4} (?i:p\.?p\.?e|i\.?s\.?p)\.?)\]", r"(\1)"),
    (": ", r"^:[a-z_]{3,30}: (?=[^\W\d])", ""),
    ("", rf"^{ORNAMENT}+ ?([^\W\d].*?)(?: {ORNAMENT}+)?$", r"\1"),
)
OF_SCANS = (
    *((cue, r"(?<![\w.])[l1](?=\.Q\b|\.S\.P\b)", "I") for cue in (".Q", ".S.P")),
    (". ", r"^(?:I{1,3}|IV|VI{1,3})\. (?=[A-Z][A-Za-z]+ [A-Z])", ""),
    ("l", r"(?<=[A-Z])l(?=[A-Z]+\b)(?<![a-z].l)", "I"),
    ("I", r"(?<=[a-zéè]{2}|mê)I(?=[a-zé])|(?<=[a-z] )I(?=[ea] [a-z])", "l"),
    ("0", r"(?<=[A-Z]{2})0(?=[A-Z]{2})", "O"),
    ("l,", r"(?<![\w'])l(?=,[0-9O]{3}\b)", "1"),
    ("RE", r"(?<=[0-9], )RE(?=\. [0-9])", "P.E"),
    ("$.D", r"\$(?=\.D\.C)", "S"),
    ("!D", r"!(?=D[0-9])", "1"),
    (",", r",(?<=[0-9],)[O0]{3}\b", ",000"),
    (",", r",(?:(?<=\.[A-Z],)|(?<=\b[IMP],))(?=[A-Z]\.)|(?<=\b[IMP]\.[A-Z]),(?= [0-9])", "."),
    (",:", r"(?<=[A-Z]),:", ".:"),
    *((cue, r"(?<=[0-9O]) ?[°o]/[o0]", "%") for cue in ("°/", "o/")),
    (" - ", r"(?<=[^0-9] - [0-9]) (?=[0-9]{1,2}$)", ""),
    (": 1 ", r"(?<=: 1) (?=[0-9]$)", ""),
    ("l ", r"(?<= )l(?= (?:mile|km|hour|minute|melee)\b)", "1"),
    ("-l", r"(?<=[A-Z]-)l(?=[0-9])", "1"),
    ("l ", r"(?<=[+-]) ?l(?= (?:to|on) )", "1"),
)
OF_PLAYERS = (
    (
        "",
        r"^(?:(?:Average|Typical) (?=[A-Z]\.[A-Z]|Hit |Level)|Spoiler: |Eff\.? (?=Range)|Approx\. (?=\w* ?Range))",
        "",
    ),
    ("", r"^(?:Total|Final|Bonus(?: total)?) (?=[a-zâé]{4,10}(?: bonus)?[:| ]+\+?[0-9]{1,2}$)", ""),
    ("R. of", r"(?<=: )Natural A\.R\. of (?=[0-9])", ""),
    (
        ": ",
        rf"^{A_SERIES} (?:#[0-9]{{1,3}}|[0-9]+ of [0-9]+|(?<=Foe )[0-9]+): (?=[A-ZÉ](?:[^\W\d]|[' «»-]){{2,40}}:?$)",
        "",
    ),
    (" m", r"(?<=Range: [1-9])\.(?=[0-9]00 m\b)", ""),
    (
        "Stats",
        (
            r",? Quick Stats$|^(?:(?:Quick )?Stats for (?:the )?"
            r"|Quick Stats: (?=[A-Z][a-z]+\.? [A-Z][a-z]))(?=[A-Z][^:0-9]*$)"
        ),
        "",
    ),
    ("", r"^(?:Weapon|Wpn) (?=(?i:damage|dmg|range|payload|ammo):)", ""),
    (")", r"^[^\W\d][\w ]{2,25} \((IQ|M[EA]|P[SPEB]|Spd)\) [›»] ", r"\1: "),
    ("onuses", r"^(?:Bonuses (?:from|with) ([\w ]{3,40})|([\w ]{3,30} Training) Bonuses):", r"Bonuses (\1\2):"),
    ("To ", r"\bTo (?=(?:Strike|Parry|Dodge|Roll):)", ""),
    ("(A", r"(?<=[a-z]) \(Areas? [0-9]+(?:(?:,| and|-) ?[0-9]+)*\)$", ""),
    ("", r"(?i)^((?:sorts|spells)(?: connus| known)?) (?:co[uû]t|cost)$", r"\1"),
    ("|", r"^(?:Vehicle|Unit)\|(?=[A-Z][^|]*$)", ""),
    (" for ", r"^Character Sheet for (?=[A-Z])", "Name: "),
    (")", rf"(?i)\b({A_SMALL_NUMBER}) \([0-9]{{1,2}}\)", r"\1"),
    ("=>", r"(?<=[A-Z.]) ?=> ?", "= "),
    ("%", r"(?<=[a-z])-(?=[0-9]{2}%)", " "),
    ("/", r"(?i) ?\(?cur(?:rent)? ?/ ?max(?:imum)?\)?([ :|]*)[0-9]+ ?/ ?", r"\1"),
    ("/", r"(?<=[:C.P] )([0-9]{1,4}) ?/ ?\1\b(?!%)", r"\1"),
    ("", r"^(?:(?:Gun|Sidearm|Firearm|Arms): (?=[A-Z][a-z])|(?i:weapon) #?[0-9](?::| =|(?= [A-Z])) )", "Weapon: "),
    (": ", r" (?:/|::) (?=[A-Z][a-zà-ÿ]{2,10}: )", "; "),
    ("% ", r"^([0-9]{2}%) (?!Upvoted)([A-Z][A-Za-z:&/ -]{2,40})$", r"\2 \1"),
    *((part, rf"(?<![0-9/])(?<![0-9] ){part}{OF_A_MEASURE}", f"0.{tenths}") for part, tenths in PARTS),
    *((part, rf"(?<=[0-9]) ?{part}{OF_A_MEASURE}", ".5") for part in (" 1/2", "½")),
    *((half, r"(?i)\b(?:a )?half(?: an?|-| a)? ?(?=mile|kilomet)", "0.5 ") for half in ("alf", "ALF")),
    (
        "s ",
        r"^((?:Final |Total )?[Bb]onuses|Skills|Saves) (?!Of |vs )(?=[A-Z][a-z]+[^:]{0,30} [+0-9]|[a-z]+ \+)",
        r"\1: ",
    ),
)
QUIRKS = [
    (cue, re.compile(pattern), replacement)
    for cue, pattern, replacement in (*OF_WIKIS, *OF_PRINT, *OF_FRENCH, *OF_LISTS, *OF_SCANS, *OF_PLAYERS)
]


def undone(text: str) -> str:
    for cue, pattern, replacement in QUIRKS:
        if cue in text and (pattern.search(text) if cue else pattern.match(text)):
            text = pattern.sub(replacement, text)
    return text


def parted(text: str) -> str:
    """These marks may also stand for a label's colon. Those that are left part the items of a list."""
    return re.sub(r" // | ~ (?=[A-Z])", "; ", text) if " // " in text or " ~ " in text else text
