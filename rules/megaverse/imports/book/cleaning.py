"""Takes from a text what a wiki, a scanner and a printed page have added to it."""

import re
import unicodedata

from rules.megaverse.imports.book import chatter, spelling
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line

DIGITS = str.maketrans("lIOo", "1100")
SCANNED = r"[0-9lIOo]"
SCANNED_AMOUNT = rf"({SCANNED}{{1,6}}(?:,{SCANNED}{{3}})*)"
SCANNED_DICE = re.compile(
    rf"(?<![^\W\d])(?=[lIOo]{{0,3}}[dD]?[lIOo]{{0,3}}[0-9])({SCANNED}{{1,3}})[dD]({SCANNED}{{1,3}})"
    rf"(?: ?[xX*] ?{SCANNED_AMOUNT})?(?: ?\+ ?{SCANNED_AMOUNT}(?![dD%]))?(?![^\W\dMS])"
)
SCANNED_NUMBER = re.compile(
    r"(?<![\w-])(?:[0-9][0-9O]{0,5}O[0-9O]{0,5}|l{1,2}[0-9][0-9O]{0,5}|[0-9]{1,3}l[0-9O]{0,3})(?![\w-])"
)
SPACED_OUT = re.compile(r"\b[I1l] D[0-9]|[x+] 1 [0-9]|[A-Z] \. [A-Z]")
"""The sign of a scanner that sets characters apart."""
GAP = re.compile(r"(?<![\w.,])(?:1|[0-9](?= [0-9](?![0-9D])))( )(?=[0-9]|\.[0-9])|(?<![\w.,])[I1l]( )(?=D[0-9])")
IN_FRENCH = re.compile(r"\b([EAFB])\.?([MP])\b\.?(?= ?:? ?[0-9])")
"""An attribute's initials, which French has the other way round."""
BARE_FACT = re.compile(r"\b(?:Range|Damage|Payload|Duration)(?= )")
IN_A_BOX = re.compile(r"((?:Hit )?[A-Za-z.]{2,10}):? \[ ?([0-9]{1,4}) ?\]")
ABBREVIATION = re.compile(r"\b[A-Z](?: ?\. ?[A-Z]\b){1,2}(?: ?\.)?")
DASHED = r"(?i)(?:^|(?<=[,;:0-9] ))(I\.?Q|M\.?[EA]|P\.?[SPEB]|Spd|H\.?P|[SM]\.?D\.?C|P\.?P\.?E|I\.?S\.?P)\.?-?(?=[0-9])"
IN_THOUSANDS = r"(?:(?<= : [0-9])|(?<= : [0-9]{2})|(?<= : [0-9]{3})) (?=[0-9]{3}(?:[,.;]?$|[,;] | [^\W\d]))"
"""French sets them apart, as it does its colons."""
STEPS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"'{2,5}|\[ ?edit(?: \| edit)?(?: source)? ?\]|\\(?!\w)|^\[[a-z]\] ?| ?\[(?:[0-9]{1,2}|[a-z])\]", ""),
        (r"\.{2,3}(?=:)", ""),
        (IN_THOUSANDS, ""),
        (r"\[\[Category:[^\[\]]*\]\]|^\{\{[\w ]*$|^\}\}$", ""),
        (r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]|\[([^\[\]]*)\]\(http[^()]*\)", r"\1\2"),
        (r"(?<=[\w.)])[*†‡]+(?![0-9])|^[†‡]+ ?", ""),
        (r"(?<![ .])(?: ?\.){3,} ?|(?<=[a-z)]) \. (?=[0-9])|(?<=[^\W\d]|[.)])--(?=[0-9+])| -- (?=\w)", " - "),
        (r"(?<![\w.])[l1](?=\.Q\b|\.S\.P\b)", "I"),
        (r"\xad$", "-"),
        (r"\xad|^\([0-9]\) |^(?:Average|Typical) (?=[A-Z]\.[A-Z]|Hit )", ""),
        (r"(?<=[\w.]) (?=: )|^~ | ~$|(?<=[0-9])_+|_+(?=[0-9])", ""),
        (r"^(?:[a-h][.)]|o) (?=[A-Z])|(?<=[a-z]) Edit$", ""),
        (r"^[=-]*=[-=\[]* (.+?) [-=\]]*=[=-]*$", r"\1"),
        (r"^(?:[0-9]{1,2}|[a-h])[.)] ?\| ?| Quick Stats$|(?<=[a-z]) \([0-9]\)(?= attacks)", ""),
        (r"!(?=D[0-9])", "1"),
        (r"(?<=[0-9],)[O0]{3}\b", "000"),
        (r" (?:[•·∙]|//|~(?= [A-Z])) ", "; "),
        (r"(?<=[a-z])-(?=[0-9]{2}%)", " "),
        (r"(?<=\.[A-Z]),(?=[A-Z]\.)", "."),
        (r"^\{\|.*|^! |<ref[^<>]*>[^<>]{0,200}</ref>|^\{\{.*\}\}$", ""),
        (r"^(?:(?:[IVX]{1,4}|[ivx]{1,4})[.)]|[o§]) ?\| ?|^[ivx]{1,4}\. (?=[A-Z])", ""),
        (r" (?:!!|\|\|) ", " | "),
        (r"^([a-z]+)_([a-z]+) = ", r"\1 \2 = "),
        (r"^([a-z][a-z ]{1,25}) = ", r"\1: "),
        (r"(?<=[0-9])°/[o0]", "%"),
        (r"(?<=[A-Z]),:", ".:"),
        (r"(?<= - [0-9]) (?=[0-9]{1,2}$)|^Spoiler: |(?<=[A-Z])--(?= |$)", ""),
        (r"^([A-Z][A-Za-z .]{1,20}[A-Za-z.])- (?=[0-9A-Z])", r"\1: "),
        (r"(?<=[Aa]ttacks)- ", ": "),
        (r"(?i) ?\(?cur(?:rent)? ?/ ?max(?:imum)?\)?([ :|]*)[0-9]+ ?/ ?", r"\1"),
        (r"(?<=[+-]) ?l(?= (?:to|on) )", "1"),
        (r"^(?:[0-9]{1,2}|l)[.)] (?=[A-Z])", ""),
        (r"(?<=[:C.P] )([0-9]{1,4}) ?/ ?\1\b(?!%)", r"\1"),
        (r"(?<=[a-z]{2})- (?!(?:and|or|to|two|three|four|five|six|seven|eight|nine)\b)(?=[a-z]{2})", ""),
        (r"^(?:Gun|Sidearm|Firearm): (?=[A-Z][a-z])", "Weapon: "),
        (r"^([0-9]{2}%) (?!Upvoted)([A-Z][A-Za-z:&/ -]{2,40})$", r"\2 \1"),
        (r"(?i)\b(?:a )?half(?: an?|-| a)? ?(?=mile|kilomet)", "0.5 "),
        (r"^(Bonuses|Skills) (?!Of )(?=[A-Z][a-z]+[^:]{0,30} [+0-9])", r"\1: "),
        (r"^Eff\.? (?=Range)", ""),
        (DASHED, r"\1 "),
        (r"(?<=[0-9])(?=[MS]\.?D\b|[MS]\.?D\.?C\b|H\.?P\b|rounds|shots)", " "),
    )
]
PAGE_NUMBER = re.compile(r"(?:page |p\. ?)?-? ?[0-9]{1,3} ?-?", re.IGNORECASE)
RUNNING_HEAD = re.compile(
    r"[^:]{0,40}\(order #[0-9]+\)|[0-9]{1,3} chapter .*|chapter [^.]* [0-9]{1,3}"
    r"|[0-9]{2,3} (?-i:[A-Z]{2,}(?: [A-Z]+){2,8})",
    re.IGNORECASE,
)
TITLE_AND_PAGE = re.compile(r" *[A-Z]{2,}(?: [A-Z]+){2,8}(?: {4,}[0-9O]{2}| +[0-9][0-9O]{2}) *")


def _dice(found: re.Match[str]) -> str:
    count, sides, times, more = ((part or "").translate(DIGITS).replace(",", "") for part in found.groups())
    return f"{count}D{sides}" + (times and f"x{times}") + (more and f"+{more}")


def _letters(text: str, labels: Labels, *, is_spaced_out: bool) -> str:
    if not text:
        return text
    text = re.sub("[\ufb00-\ufb04]", lambda joined: unicodedata.normalize("NFKC", joined[0]), text)
    text = spelling.mend(text)
    if is_spaced_out:
        text = GAP.sub(lambda found: found[0][0].translate(DIGITS), text).replace(" ,", ",")
    if " ." in text:
        text = ABBREVIATION.sub(lambda found: found[0].replace(" ", "") if labels.key(found[0]) else found[0], text)
    if ":" not in text and text.startswith(("Range ", "Damage ")) and BARE_FACT.findall(text)[1:]:
        text = BARE_FACT.sub(r"\g<0>:", text)
    if len(IN_FRENCH.findall(text)) > 2:
        text = IN_FRENCH.sub(lambda found: f"{found[2]}.{found[1].replace('F', 'S')}.", text)
    if "[" in text:
        text = IN_A_BOX.sub(lambda found: f"{found[1]} {found[2]}" if labels.key(found[1]) else found[0], text)
    for pattern, replacement in STEPS:
        text = pattern.sub(replacement, text)
    text = SCANNED_NUMBER.sub(lambda found: found[0].translate(DIGITS), SCANNED_DICE.sub(_dice, text))
    return text.strip()


def clean(lines: list[Line], labels: Labels) -> list[Line]:
    """A page's number and its running head go, and so does the gap around them if a sentence runs across it."""
    is_spaced_out = any(SPACED_OUT.search(line.text) for line in lines)
    done: list[Line] = []
    last, is_torn = "", False
    for line in lines:
        text = line.text if line.quoted is not None else _letters(line.text, labels, is_spaced_out=is_spaced_out)
        text = chatter.bare(text, line.raw)
        stands_apart = (
            not (done and re.search(r"\w", done[-1].text)) and not labels.key(last) and not last.endswith(":")
        )
        if last == "Contents" and re.fullmatch(r"[0-9.]{1,6} \D+", text):
            continue
        is_a_folio = PAGE_NUMBER.fullmatch(text) or (
            TITLE_AND_PAGE.fullmatch(line.raw) and not labels.label.search(text)
        )
        if chatter.is_a_byline(text):
            if done[1:] and done[-1].text == "" and done[-1].raw.strip() in ("-", "—"):
                del done[-2:]  # Its author's name, and a dash, on lines of their own.
            done += [Line(line.number, "", "")] * bool(done and done[-1].text)
        elif RUNNING_HEAD.fullmatch(text) or chatter.is_furniture(text) or (stands_apart and is_a_folio):
            is_torn = len(last) > 30 and not re.search(r"[.%)0-9]$", last)
            while is_torn and not done[-1].text:
                done.pop()
        elif text or not (is_torn or line.text):
            done.append(line._replace(text=text))
            last, is_torn = text or last, False
    return done
