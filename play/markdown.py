import re

MARKS = re.compile(r"[\\*_~`|<>#@\[\]-]|(?<=\d)\.(?= )")


def escape(words: str) -> str:
    """Words that Markdown, the journal's or Discord's, shows as they are."""
    return MARKS.sub(r"\\\g<0>", words)
