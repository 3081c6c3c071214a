"""The game's own terms."""

from typing import Literal

from rules.text import msg

Attribute = Literal[
    "strength", "constitution", "reflexes", "dexterity", "senses", "intelligence", "memory", "logic", "boldness", "aura"
]
ATTRIBUTES = {
    "strength": msg("Strength"),
    "constitution": msg("Constitution"),
    "reflexes": msg("Reflexes"),
    "dexterity": msg("Dexterity"),
    "senses": msg("Senses"),
    "intelligence": msg("Intelligence"),
    "memory": msg("Memory"),
    "logic": msg("Logic"),
    "boldness": msg("Boldness"),
    "aura": msg("Aura"),
}
IN_FRENCH = {
    "force": "strength",
    "habilete": "dexterity",
    "sens": "senses",
    "memoire": "memory",
    "logique": "logic",
    "temerite": "boldness",
}
"""The attributes whose French name, without accents, is not their key."""

BEAUTY, SEDUCTION = msg("Beauty"), msg("Seduction")
DEFENCES = {"parry": msg("Parry"), "dodge": msg("Dodge")}
SIDES = {"right": msg("Right"), "left": msg("Left")}
USES = {"vital": msg("Vital"), "holds": msg("Arm or hand"), "walks": msg("Leg or foot"), "other": msg("Another limb")}

LIMB_STATES = ("ok", "disabled", "paralysed", "severed")
VITAL_STATES = ("ok", "stunned", "coma", "dead")
LASTING = ("paralysed", "severed", "dead")
STATES = {
    "ok": msg("Sound"),
    "disabled": msg("Disabled"),
    "paralysed": msg("Paralysed"),
    "severed": msg("Severed"),
    "stunned": msg("Stunned"),
    "coma": msg("In a coma"),
    "dead": msg("Dead"),
    "destroyed": msg("Destroyed"),
}
