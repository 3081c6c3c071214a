"""Small sheets for tests, changed by keyword."""

ATTRIBUTES = ("iq", "me", "ma", "ps", "pp", "pe", "pb", "spd")


def plain(**parts):
    """An untrained Megaverse character: 10 in every attribute, 15 HP and 4 S.D.C."""
    attributes = dict.fromkeys(ATTRIBUTES, 10) | {name: parts.pop(name) for name in ATTRIBUTES if name in parts}
    return {"attributes": attributes, "max_hp": 15, "max_sdc": 4} | parts


def veteran(style="basic", **parts):
    """The same, with Hand to Hand."""
    return plain(hand_to_hand={"style": style}, **parts)


def arm(name="Sword", damage="2d6", **parts):
    return {"name": name, "damage": damage} | parts


def layer(points, name="Mail", **parts):
    return {"name": name, "points": points} | parts


def spacer(**parts):
    """A Universom character with 10 in every attribute, so 30% in every skill and 20 points of physique."""
    keys = ("strength", "constitution", "reflexes", "dexterity", "senses", "intelligence", "memory", "logic", "aura")
    return {"attributes": dict.fromkeys(keys, 10) | {"beauty": 30}} | parts
