"""Quotation marks in a table of text, as a clipboard or a person leaves them."""

import re


def requoted(text: str, separator: str) -> str:
    """The text as CSV must have it, in which a cell that only begins with words in quotes is escaped: `"Doc" Hale`."""
    ends = rf"{re.escape(separator)}\r\n"
    wrapped, bare = rf'("(?:[^"]|"")*+") *+(?![^{ends}])', rf'("[^"{ends}]*+"[^{ends}]*+)'
    cell = re.compile(rf"(?<![^{ends}]) *+(?:{wrapped}|{bare})")
    return cell.sub(lambda found: found[1] or '"{}"'.format(found[2].replace('"', '""')), text) if '"' in text else text
