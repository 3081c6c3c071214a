"""Mends the words that a scanner has misread or an author misspelt, where they are words that the reader looks for."""

import re
from collections.abc import Iterator

from rules.remembering import remembered

KNOWN = (
    "ability abilities action actions affinity alignment arms armor armour"
    " attack attacks attribute attributes beauty bonus"
    " augmented bonuses burst bursts capacity class combat compartment damage dodge double duration effective endurance"
    " electricity experience silver"
    " factor flying ground half horror from immune impact impervious initiative instant level levels location magic"
    " main maximum melee"
    " melees mental more miles million minute minutes missile missiles mph model natural none normal"
    " number payload physical"
    " pilot points"
    " poison pull primary psionic psionics purpose radius range regenerates related requirements roll round rounds"
    " room running saving"
    " secondary select skill skills special speed spell spells standard strike supernatural system systems throw touch"
    " unlimited vulnerabilities weapon weapons wilderness aberrant anarchist diabolic miscreant principled"
    " scrupulous unprincipled"
)
OFTEN_MISTYPED = (
    "alignment armor attacks augmented damage dodge duration electricity horror impervious initiative level location"
    " parry payload psionics range regenerates regeneration related requirements robotic secondary skills strength"
    " strike supernatural vulnerable weapon weapons"
)
"""These are known with a letter left out, doubled or out of turn."""
NO_SLIPS = frozenset(
    {"alignent", "amor", "aror", "dode", "doge", "imperious", "leel", "magie", "puli", "rage", "rane", "roil"}
    | {"sills", "sliver", "strie"}
)
"""Words and likely names that only look like a slip or a misreading."""
LOOKALIKES = str.maketrans("1i|0", "lllo")
WORD = re.compile(r"(?<![\w|])[A-Za-z][a-zI01|]{3,}(?![\w|])")
DIGIT_IN_A_WORD = re.compile(r"[01](?:(?<=[a-z]{2}.)(?=[a-z]{2})|(?<=\b[a-z]0)(?=[a-z]{2})|(?<=[a-z]{4}1)(?=e\b))")
CAPITAL_I = re.compile(r"l(?<![\w'-]l)(?=m[imp][a-z]|n[a-z]{2}|ron|ce\b|de[a-z])")
"""No word begins so."""
BROKEN_H = re.compile(r"(?<=\bt)li(?=[aeiru])|(?<=\bwit)li\b")


def _shape(word: str) -> str:
    return word.lower().replace("rn", "m").replace("tb", "th").replace("c", "e").translate(LOOKALIKES)


def _slips(word: str) -> Iterator[str]:
    for at in range(1, len(word) - 1):
        start, letter, following, rest = word[:at], word[at], word[at + 1], word[at + 2 :]
        yield from (start + following + rest, start + 2 * letter + following + rest, start + following + letter + rest)


BY_SHAPE = {_shape(word): word for word in KNOWN.split()}
BY_SLIP = {slip: word for word in OFTEN_MISTYPED.split() for slip in _slips(word)}
BY_SLIP["iniative"] = "initiative"


@remembered
def _meant(word: str) -> str:
    """Nothing, unless it was misread."""
    known = "" if word.lower() in NO_SLIPS else BY_SHAPE.get(_shape(word)) or BY_SLIP.get(word.lower(), "")
    return "" if known == word.lower() else known.capitalize() if word[0].isupper() else known


def mend(text: str) -> str:
    if any(map(_meant, WORD.findall(text))):
        text = WORD.sub(lambda word: _meant(word[0]) or word[0], text)
    text = BROKEN_H.sub("h", text) if "tli" in text else text
    return DIGIT_IN_A_WORD.sub(lambda digit: digit[0].translate(LOOKALIKES), CAPITAL_I.sub("I", text))
