"""Mends the words that a scanner has misread or an author misspelt, where they are words that the reader looks for."""

import re

from rules.remembering import remembered

KNOWN = (
    "ability abilities action actions affinity alignment arms armor armour"
    " attack attacks attribute attributes beauty bonus"
    " bonuses burst bursts capacity class combat compartment damage dodge double duration effective endurance"
    " electricity experience silver"
    " factor flying ground half horror from immune impact impervious initiative instant level levels location magic"
    " main maximum melee"
    " melees mental miles million minute minutes missile missiles mph model natural none normal payload physical"
    " pilot points"
    " poison primary psionic psionics purpose radius range regenerates related requirements roll round rounds"
    " running saving"
    " secondary select skill skills special speed spell spells standard strike supernatural system systems throw touch"
    " unlimited vulnerabilities weapon weapons wilderness aberrant anarchist diabolic miscreant principled"
    " scrupulous unprincipled"
)
MISSPELT = {
    "strength": "strenght strengh stregth strenth",
    "initiative": "innitiative initative intiative inititive iniative",
    "alignment": "allignment aligment",
    "damage": "dammage damge",
    "supernatural": "supernatual supernatrual",
}
LOOKALIKES = str.maketrans("1i|0", "lllo")
WORD = re.compile(r"(?<![\w|])[A-Za-z][a-zI01|]{3,}(?![\w|])")
DIGIT_IN_A_WORD = re.compile(r"[01](?:(?<=[a-z]{2}.)(?=[a-z]{2})|(?<=\b[a-z]0)(?=[a-z]{2})|(?<=[a-z]{4}1)(?=e\b))")
CAPITAL_I = re.compile(r"l(?<![\w'-]l)(?=m[imp][a-z]|n[a-z]{2}|ron|ce\b|de[a-z])")
"""No word begins so."""


def _shape(word: str) -> str:
    return word.lower().replace("rn", "m").replace("tb", "th").replace("c", "e").translate(LOOKALIKES)


BY_SHAPE = {_shape(word): word for word in KNOWN.split()}
BY_SHAPE |= {_shape(slip): word for word, slips in MISSPELT.items() for slip in slips.split()}


@remembered
def _meant(word: str) -> str:
    """Nothing, unless it was misread."""
    known = BY_SHAPE.get(_shape(word), "")
    return "" if known == word.lower() else known.capitalize() if word[0].isupper() else known


def mend(text: str) -> str:
    if any(map(_meant, WORD.findall(text))):
        text = WORD.sub(lambda word: _meant(word[0]) or word[0], text)
    return DIGIT_IN_A_WORD.sub(lambda digit: digit[0].translate(LOOKALIKES), CAPITAL_I.sub("I", text))
