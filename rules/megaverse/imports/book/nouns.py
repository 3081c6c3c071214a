"""The words that say what kind of thing a figure belongs to."""

import re

from rules.megaverse.imports.statblock.values import any_of


def _any_of(words: str) -> re.Pattern[str]:
    """Singular or plural. Of several together it finds the last, which is the thing."""
    every = words.split()
    plain = [word for word in every if word[0].isalpha()]
    ends = [word.removeprefix(r"\w*") for word in every if word.startswith(r"\w*")]
    others = [word for word in every if not (word[0].isalpha() or word.startswith(r"\w*"))]
    others += [rf"\w*?(?:{any_of(ends)})"] * bool(ends)
    one = rf"(?:{'|'.join([any_of(plain), *others])})(?:e?s)?\b"
    return re.compile(rf"\b(?=\w){one}(?![ -]{one}|-on\b)", re.IGNORECASE)


WEAPON = _any_of(
    r"\w*sword sab(?:er|re) katana scimitar rapier cutlass claymore \w*knife knives dagger dirk stiletto \w*blade"
    r" machete (?:cross|long|short)?bow sling javelin \w*axe hatchet halberd glaive scythe sickle trident pitchfork"
    r" spear pike lance harpoon \w*staff flail whip chain spike mace club cudgel \w*hammer sledge maul baton cane"
    r" wand baguette wrench crowbar rake crozier pick shovel knuckle (?:chain|buzz)?saw drill hook"
    r" (?!begun)\w*gun pistol revolver rifle carbine musket"
    r" blaster \w*cannon laser launcher mortar \w*thrower projector torch turret pod (?:mini-)?missile rocket"
    r" torpedo grenade bomb ballista catapult flamer ejector beam ray"
    r" morsure griffe bâton épée hache dague fusil pistolet canon tourelle mandibule pince corne serre dard"
    r" croc bec tentacule sabot couteau arbalète marteau fouet fléau gourdin matraque mitrailleuse carabine"
    r" roquette crachat"
    r" bite claw talon pincer mandible fang tusk horn antler beak maw jaw sting stinger tail"
    r" tentacle tendril tongue hoof hooves punch kick fist (?:head)?butt stomp trample gore ram slam swipe lash charge"
    r" spit spray breath shriek scream roar gaze glob quill spine barb blast bolt jet stream volley"
)
ROUNDS = (
    r"shots?|rounds?|rn?ds?|blasts|bursts|charges|shells|arrows|bolts|missiles|rockets|grenades|harpoons"
    r"|torpedoes|darts|uses|tirs|coups|rafales|balles|roquettes|obus|flèches|jets(?![ -]?\w)|harpons|carreaux"
    r"|cartouches|décharges"
)
"""What a payload is counted in."""
BODIES = "body hull torso chassis fuselage"
BODY = _any_of(BODIES)
PART = _any_of(
    f"{BODIES} head helmet arm forearm hand leg foot feet wing tail horn claw pincer tentacle eye stalk neck shell"
    " turret wheel tire tread track dome compartment cockpit cab cabin canopy windshield windscreen window nacelle"
    " boom rotor fan fin engine thruster jet pack antenna array dish mast sensor ramp hatch door cage skid pylon pod"
    " (?:head|search|spot|flood)?light tank bay gear cluster mount housing"
    " t[eê]te bras jambe aile queue tourelle roue casque corne patte hélice chenille verrière réacteur"
)
FIELD = _any_of("field shield barrier champ bouclier")
SUIT = _any_of(
    r"armou?r armure (?!pursuit)\w*suit (?:breast)?plate plating "
    r"(?:chain|ring|scale)?mail \w*coat duster jack jacket jerkin vest"
    " shirt habit cloak robe cassock leather cuirass hauberk gambeson brigandine doublet corse?let tunic"
    " cuirasse manteau carapace gilet combinaison harnois bouclier pavois plastron maille"
)
