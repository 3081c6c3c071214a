"""Turns the source of a page into the lines that it would show: MediaWiki's, DokuWiki's, Wikidot's or Textile."""

import re
from collections.abc import Iterator

from rules.pasted import Line, line_of

IS_SOURCE = re.compile(r"\{[{|]|\[\[|'''|\|\||!!|<(?:ref|br|small)\b|^\^ |^h[1-6]\. |^//\S.*//$", re.MULTILINE)
IS_WIKIDOT = re.compile(r"^\|\|~|^\+\+ [A-Z]|\[\[\[", re.MULTILINE)
MAY_BE_INLINE = re.compile(r"[<\[\\]|__|''|//")
HIDDEN = re.compile(
    r"<(ref|noinclude)\b[^<>/]{0,80}>[^<>]{0,300}</\1>|<!--[^<>]{0,300}-->|__[A-Z]{3,20}__|'{2,5}|\\\\$"
    r"|</?(?:ref|references|small|big|nowiki|includeonly|onlyinclude|blockquote|poem)\b[^<>]{0,80}>"
    r"|\[\[(?:(?:File|Image|Category):|/(?!r |roll )|(?:include|module|f?[<>=]?image|div|span|size|collapsible|toc)\b)"
    r"(?:[^\[\]]|\[\[[^\[\]]{0,80}\]\]){0,300}\]\]"
)
LINK = re.compile(
    r"\[{2,3}(?:[^\[\]|]{0,200}\||/r(?:oll)? )?([^\[\]|]{0,200})\]{2,3}|\[https?://\S{1,200} ([^\[\]]{1,200})\]"
)
ITALIC = re.compile(r"(?<!:)//(?=\S)([^/]{1,300})(?<=\S)//")
TEMPLATE = re.compile(r"\{\{([^{}]{0,2000})\}\}")
PARAMETER = re.compile(r"\s*([^\W\d][\w .-]{0,40}?)\s*=\s*(.*)")
OF_THE_NAME = re.compile(r"title[0-9]?|(?:(?:spell|power|weapon|item|creature|character|vehicle|class) )?name")
OF_THE_BOX = re.compile(r"(?:image|img|caption|alt|colou?r|style)(?: ?\w*)")
A_FIGURE = re.compile(r"(?:^|: )\+?[0-9]{1,3}(?![\d/-]|px)")
STYLE = re.compile(r'\s*(?:\w+=(?:"[^"]*"|\w+%?)\s*)+\|(?!\|)')
"""What stands before the text of a cell."""
LINE_STARTS = (
    (re.compile(r"(={1,6}) ?([^=].*?) ?\1\s*$"), r"## \2"),
    (re.compile(r"h[1-6]\. "), "## "),
    (re.compile(r"; ?([^:]{1,60}?) : "), r"\1: "),
    (re.compile(r"[*#]+:|[:;]+ ?(?=\w)"), ""),
    (re.compile(r"[*#]{1,3}(?=[\w+])(?!.*\*\*)"), "* "),
)
WIKIDOT_HEADING = re.compile(r"^\+{1,6} (?=[A-Z])")


def shown(lines: list[Line]) -> list[Line]:
    """Any other text stays as it is."""
    source = "\n".join(line.raw for line in lines)
    if not IS_SOURCE.search(source):
        return lines
    is_wikidot, done = IS_WIKIDOT.search(source), list[Line]()
    for line in _tables(_boxes(lines)):
        raw = _start(WIKIDOT_HEADING.sub("## ", line.raw) if is_wikidot else line.raw)
        done.append(line if raw == line.raw else line_of(line.number, raw))
    return done


def _inline(raw: str) -> str:
    return ITALIC.sub(r"\1", LINK.sub(r"\1\2", re.sub(r" ?<br ?/?> ?(?=.)", "; ", HIDDEN.sub("", raw))))


def _boxes(lines: list[Line]) -> Iterator[Line]:
    """An infobox is a template with a label and a value in each parameter. It may have a line for each."""
    is_open = False
    for line in lines:
        raw = _inline(line.raw) if line.quoted is None and MAY_BE_INLINE.search(line.raw) else line.raw
        if "{{" in raw:
            raw = TEMPLATE.sub(_template, raw)
        is_a_parameter = is_open and raw.lstrip().startswith("|")
        if raw.lstrip().startswith("{{") or is_a_parameter:
            is_open = not raw.rstrip().endswith("}}")
            raw = "\n".join(_labelled(raw.rstrip().removesuffix("}}").split("|")[1:]))
        elif is_open and "}}" in raw:
            is_open, raw = False, raw.replace("}}", "")
        if raw == line.raw:
            yield line
        else:
            yield from (line_of(line.number, part) for part in raw.split("\n") if part.strip())


def _template(found: re.Match[str]) -> str:
    """One inside a sentence stands for its words, and a notice or a picture for nothing."""
    name, *parameters = found[1].split("|")
    if name.startswith("DISPLAYTITLE:"):
        return f"## {name.partition(':')[2]}"
    if name.strip().lower() in ("convert", "cvt"):
        return " ".join(parameters[:2])
    if found[0] != found.string.strip():
        return " ".join(each for each in parameters if "=" not in each)
    labelled = list(_labelled(parameters))
    is_a_figure = len(labelled) == 2 and A_FIGURE.search(labelled[1])
    if is_a_figure and "=" not in found[1]:
        return " ".join(labelled)
    return "\n".join(labelled) if len(labelled) > 2 or is_a_figure else ""


def _labelled(parameters: list[str]) -> Iterator[str]:
    for parameter in parameters:
        if not (found := PARAMETER.fullmatch(parameter)):
            yield parameter
        elif found[2].strip() and not OF_THE_BOX.fullmatch(label := found[1].replace("_", " ")):
            label = "Name" if OF_THE_NAME.fullmatch(label.lower()) else label
            part = re.fullmatch(r"([ms]dc) (?!by )(.+)|(main body) ([ms]dc)", label, re.IGNORECASE)
            unit = f" {(part[1] or part[4]).upper()}" if part and found[2].strip().isdigit() else ""
            label = part[2] or part[3] if part else label
            yield f"- {label[0].upper()}{label[1:]}: {found[2].strip()}{unit}"


def _tables(lines: Iterator[Line]) -> Iterator[Line]:
    """With each row on one line, and a bar between its cells. MediaWiki may have a line for each cell."""
    is_open, number, row = False, 0, list[str]()
    for line in lines:
        raw = line.raw.strip()
        if is_open and raw.startswith(("|", "!")) and not raw.startswith(("|-", "|}", "|+")):
            number, row = number if row else line.number, row + re.split(r"\|\||!!", raw[1:])
            continue
        if row:
            yield _row(number, row)
            row = []
        if raw.startswith(("{|", "|}")):
            is_open = raw.startswith("{|")
        elif is_open and raw.startswith("|+"):
            yield line_of(line.number, raw[2:])
        elif raw.startswith(("^ ", "||")) or " || " in raw or " !! " in raw:
            yield _row(line.number, re.split(r"\|\|[~<>=]?|!!|\^|\|", raw.strip("|^!~")))
        elif not (is_open and raw.startswith("|-")):
            yield line
    if row:
        yield _row(number, row)


def _row(number: int, cells: list[str]) -> Line:
    texts = (cell[style.end() :] if (style := STYLE.match(cell)) else cell for cell in cells)
    return line_of(number, f"| {' | '.join(text.strip() for text in texts)} |")


def _start(raw: str) -> str:
    """A heading, a term with its definition, an indent or a bullet."""
    for mark, plain in LINE_STARTS:
        if found := mark.match(raw):
            return found.expand(plain) + raw[found.end() :]
    return raw
