"""The game's own terms."""

from typing import Literal

from rules.text import msg

Attribute = Literal["iq", "me", "ma", "ps", "pp", "pe", "pb", "spd"]
ATTRIBUTES = {
    "iq": msg("I.Q."),
    "me": msg("M.E."),
    "ma": msg("M.A."),
    "ps": msg("P.S."),
    "pp": msg("P.P."),
    "pe": msg("P.E."),
    "pb": msg("P.B."),
    "spd": msg("Spd"),
}
ATTRIBUTES_IN_FULL = {
    "iq": msg("Intelligence"),
    "me": msg("Mental endurance"),
    "ma": msg("Mental affinity"),
    "ps": msg("Physical strength"),
    "pp": msg("Physical prowess"),
    "pe": msg("Physical endurance"),
    "pb": msg("Physical beauty"),
    "spd": msg("Speed"),
}

Alignment = Literal["principled", "scrupulous", "unprincipled", "anarchist", "miscreant", "diabolic", "aberrant"]
ALIGNMENTS = {
    "principled": msg("Principled"),
    "scrupulous": msg("Scrupulous"),
    "unprincipled": msg("Unprincipled"),
    "anarchist": msg("Anarchist"),
    "miscreant": msg("Miscreant"),
    "diabolic": msg("Diabolic"),
    "aberrant": msg("Aberrant"),
}

BONUSES = {
    "initiative": msg("Initiative"),
    "strike": msg("Strike"),
    "parry": msg("Parry"),
    "dodge": msg("Dodge"),
    "entangle": msg("Entangle"),
    "roll": msg("Roll with impact"),
    "damage": msg("Damage"),
    "skills": msg("Skills"),
    "coma": msg("Against coma"),
    "trust": msg("Trust or intimidate"),
    "charm": msg("Charm or impress"),
}
SKILL_KINDS = {"class": msg("Class"), "related": msg("Related"), "secondary": msg("Secondary")}
PSYCHICS = {"none": msg("None"), "minor": msg("Minor"), "major": msg("Major"), "master": msg("Master")}

STRENGTHS = {
    "normal": msg("Normal"),
    "augmented": msg("Augmented"),
    "robotic": msg("Robotic"),
    "supernatural": msg("Supernatural"),
}
INTERVALS = {"round": msg("a round"), "minute": msg("a minute"), "hour": msg("an hour"), "day": msg("a day")}
GRADES = {"basic": msg("Basic training"), "elite": msg("Elite training")}
HP, SDC, MDC = msg("HP"), msg("S.D.C."), msg("M.D.C.")
PPE, ISP = msg("P.P.E."), msg("I.S.P.")
POINTS = {"max_hp": HP, "max_sdc": SDC, "max_mdc": MDC, "max_ppe": PPE, "max_isp": ISP}
POOLS = {"ppe": PPE, "isp": ISP}
HAND_TO_HAND = msg("Hand to Hand")
ACTIONS = msg("Actions")

MODIFIABLE = {
    "actions": ACTIONS,
    **BONUSES,
    "guns": msg("Strike with guns"),
    "pull": msg("Pull a punch"),
    "disarm": msg("Disarm"),
    "saves": msg("Every save"),
    **ATTRIBUTES,
}
"""What a named modifier can add to, besides one save."""

CARES = {
    "none": msg("No care"),
    "amateur": msg("An amateur"),
    "nurse": msg("A nurse"),
    "doctor": msg("A doctor"),
    "clinic": msg("A clinic"),
    "hospital": msg("A hospital"),
    "magic": msg("Healing magic"),
}
