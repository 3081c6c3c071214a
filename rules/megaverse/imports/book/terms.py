"""The labels that say whose a figure is. Those of a character's own figures are in `statblock.labels`."""

import re
from difflib import get_close_matches

from rules.megaverse.imports.statblock import layout
from rules.megaverse.imports.statblock.labels import Labels, squeeze
from rules.remembering import remembered

LABELLED = re.compile(r"\"?((?:[^\W_]|\.[0-9])[^:,;%+]{0,70}?(?:\([a-z, ]{3,30}\))?) ?:(?![0-9]{2}\b) ?(.*)")
BRACKETS = re.compile(r" ?\([^()]*\)")
MODEL_NUMBER = re.compile(r"^[A-Z]{1,4}-[A-Z]?[0-9]+[A-Z]? (?=[\"“«]? ?[A-Z](?:[a-z]{2}|[A-Za-z]{3}))")
SENTENCES = re.compile(
    r"(?<=[a-zà-ÿ%)]{2}\.) (?=[A-ZÀÉ+-])|"
    r"(?:(?<=[0-9%]\.)|(?<=[0-9] m\.)|(?<=M\.D\.)) (?=[A-ZÀÉ][a-zà-ÿ])"
)
SOMEBODY_ELSES = re.compile(
    r"called shot|\b(?:gives|grants) (?:whoever|the recipient|the target)"
    r"|\b(?:victims?|opponents?|attackers?|enemies|foes|targets?|anyone|anybody|those|prey|characters) "
    r"(?:\w+ |\([^()]{0,40}\) ){0,6}"
    r"(?:are|is|suffers?|loses?|takes?|must|have|has|gets?)\b|counts as (?:two|2|three)|^(?:if|when|while|destroying"
    r"|depleting|victims?|reduce|anybody|anyone|(?:la |the )?destruction|détruire|réduire|quiconque|ceux qui)\b"
    r"|\bvictimes?\b|(?:tir|coup) (?:visé|ciblé|localisé)",
    re.IGNORECASE,
)
LOCATIONS = re.compile(
    r"(?:[ms]\.?d\.?c\.?|damage capacity) (?:by|per|par) (?:location|localisation)|damage track \([ms]\.?d\.?c\.?\)"
    r"|(?P<rest>(?:[ms]\.?d\.?c\.? of )?(?:other|hit) locations|autres localisations|^by location)",
    re.IGNORECASE,
)
A_UNIT = re.compile(r"\b[ms]\.?d\.?c\b\.?|mega[ -]damage capacity", re.IGNORECASE)
NO_NAME = re.compile(r"[:;%+|]|[0-9][dD][0-9]|[a-z]{3}\.$|, .*, ")
A_SHORT_FIGURE = re.compile(r"(?!.*[0-9][dD][0-9]|.*[MSP]\.?[DP]\.?[CE])\+?[0-9].{0,30}")
LONGEST_NAME, MOST_WORDS = 70, 9


def table_of(**spellings: str) -> dict[str, str]:
    return {squeeze(spelling): key for key, all_of in spellings.items() for spelling in all_of.split("|")}


FACTS = table_of(
    range="range|effective range|eff. range|maximum effective range|maximum range|max range"
    "|max effective range|effective range thrown|range thrown|throwing range|rng|reach|distance|distance d'effet"
    "|portee",
    damage="damage|dmg|dam|mega-damage|s.d.c. damage|m.d.|dommages|degats|mega-dommages|mega-degats",
    payload="payload|ammo|ammunition|magazine|mag|clip|feed|capacity|shots|charges|munitions|charge utile"
    "|capacite|reserve|chargeur|magasin|reservoir|barillet|alimentation|coups|mun",
    rate="rate of fire|r.o.f.|cadence|cadence de tir",
    purpose="primary purpose|purpose|fonction|role",
    radius="blast radius|radius|area|area of effect|radius of effect|rayon|zone|zone d'effet|aire d'effet"
    "|rayon d'effet|rayon d'explosion|rayon de l'explosion|rayon de souffle",
    duration="duration|effect duration|dur|lasts|duree",
    save="saving throw|saving throws|save|sv|s.t.|jet de sauvegarde|sauvegarde|sauvegardes",
    ppe="p.p.e.|p.p.e. cost|p.p.e. to cast|cost in p.p.e.|cout p.p.e.|cout en p.p.e.",
    isp="i.s.p.|cout i.s.p.|i.s.p. cost|cost in i.s.p.",
    cost="cost|casting cost|cost to cast|cout",
    bonus="bonus|bonuses|bonus to strike|weapon bonuses|penalties",
    aside="secondary purpose|weight|wt|note|level|spell level|missile type|type|length|caliber|cartridge|casting time"
    "|effect casting time"
    "|length of trance|duree de la transe|black market cost|market cost|price|effect|effects|limitations|category"
    "|school|ecole|poids"
    "|prix|tarif|niveau"
    "|related school|related discipline|related element|material components|components|side effect|side effects"
    "|country|pays|calibre|masse|cout au marche noir|manufacturer|maker|made by|side/secondary effects"
    "|related organizations",
)
"""What an entry of a weapon or a power says of it."""

OF_ITS_NAME = table_of(
    name="spell|power|weapon|spell name|power name|weapon name|nom du sort|nom du pouvoir|nom de l'arme"
)
COSTS = {"ppe", "isp", "cost"}
COMMON_FACTS = ("range", "damage", "megadamage", "payload", "duration", "weight", "wt", "saving", "portee", "poids")

COLUMNS = FACTS | table_of(
    payload="charge",
    skill="skill|skills|skill name|competence",
    weapon="weapon|weapons|weapon name|weapon system|weapon systems|attack|attacks|arme|armes",
    location="location|locations|part|section|hit location|localisation|emplacement|partie|zone",
    power="spell|spells|power|powers|psionic|psionics|psionic power|psionic powers|sort|pouvoir|pouvoir psi",
    armour="armor|armour|armor worn|armour worn|body armor|body armour|armure",
    name="name|item|nom",
    chance="total|total %|chance|current|pct|percent|percentage|final|value",
    base="base|per level|per lvl|step|lvl",
    points="m.d.c.|s.d.c.|max m.d.c.|m.d.c. max|max s.d.c.|points|main body|main body m.d.c.|main body s.d.c.",
    cost="cost|price|prix",
    rating="a.r.|armor rating",
    quantity="qty|quantity|number|count|nombre|nb",
)
"""What heads each column of a table."""

DESCRIPTIVE = table_of(
    requirements="requirements|attribute requirements|attribute requirement|racial requirements|minimum attributes",
    crew="crew|complement|complement/crew|seats|seating|crew size|pilot and crew|equipage",
    passengers="passengers|passenger capacity|cargo & passenger capacity|troop capacity|troops"
    "|troops carried|passagers",
    model="model|model type|model number|modele",
    running="running|ground speed|land speed|driving|driving on the ground|maximum speed|max speed|top speed|ground"
    "|land|top ground speed"
    "|speed on land|speed running|top speed on the ground|top speed on land|walking speed|au sol",
    flying="flying|flight|flying speed|air speed|flight speed|speed flying|top speed flying|air|en vol"
    "|maximum air speed|top air speed",
    money="money|credits|cash|gold|funds|cash on hand|money on hand|credits on hand|wealth"
    "|argent|argent liquide|liquide|bourse|fortune|liquidites|fric|fonds|or",
    abilities="natural abilities|special abilities|abilities|racial abilities|r.c.c. abilities|natural powers"
    "|immunities"
    "|vulnerabilities|vulnerability|weaknesses|weakness|resistances|resistance|regeneration|bio-regeneration|special"
    "|capacites naturelles|immunites",
    combat="r.c.c. combat|r.c.c. bonuses|o.c.c. bonuses|racial bonuses|combat notes|other combat info"
    "|hand to hand bonuses",
    weapons="weapon systems|weapons systems|weapon system|armament|armaments|natural weapons|natural attacks"
    "|weapons of note|favorite weapons|punch damage",
    skills="r.c.c. skills|equivalent skills|instinctive skills|skill equivalents|natural skills",
    spells="magic|spells|spells known|magic knowledge|magic powers|spell knowledge"
    "|favorite spells|favourite spells|spells of note|connaissances magiques",
    psionics="psionics|psionic powers",
    text="size|height|weight|length|width|wingspan|age|sex|gender|eyes|hair|build|life span|average life span|lifespan"
    "|habitat|allies|enemies|value|disposition|diet|languages spoken|origin|birthplace|occupation|rank|quote"
    "|also known as"
    "|aliases|alias|nickname|player|player name|cargo|power system|power source|cost|black market cost|market cost"
    "|market price|range|maximum range|leaping|underwater|water|altitude|maximum altitude|statistical data|manufacturer"
    "|sensors|sensor systems|special features|features|tactics|taille|poids|hauteur|masse|prix|cout|autonomie|plafond"
    "|longueur|envergure|esperance de vie|constructeur|joueur|metier|monture"
    "|number appearing|nombre rencontre|henchmen|minions|hommes de main|serviteurs|complices"
    "|vehicle type|power category|ht|wt|author|note|power|categories|category|categorie"
    "|dimensions|price|operational range|ceiling|tags",
)
"""Labels of a character or a machine that are no plain figure."""


@remembered
def labelled(text: str) -> tuple[str, str]:
    """A line's label and its value. With no label, the value is the line."""
    found = ":" in text and LABELLED.fullmatch(text)
    return (found[1], found[2]) if found and len(found[1].split()) <= MOST_WORDS else ("", text)


@remembered
def key_of(label: str) -> str:
    return squeeze(BRACKETS.sub("", label) if "(" in label else label) if len(label) <= LONGEST_NAME else ""


def is_descriptive(label: str) -> bool:
    key = key_of(label)
    return key in DESCRIPTIVE or FACTS.get(key) in ("range", "payload", "rate", "purpose", "duration")


def is_like_a_fact(name: str) -> bool:
    """Whether what was taken for a name begins with a label of an entry's, or with a slip for one."""
    first = key_of(re.split(r"[ :;.]", name)[0])
    is_alone = " " not in name or bool(re.search(r" [0-9]|[:;.] ", name))
    return is_alone and bool(get_close_matches(first, COMMON_FACTS, 1, 0.8))


def has_an_unknown_label(text: str, labels: Labels) -> bool:
    """One of a word or two, before a short figure that is no dice."""
    label, value = labelled(text)
    if not (label and A_SHORT_FIGURE.fullmatch(value)) or label.count(" ") > 1:
        return False
    return not (labels.key(label) or key_of(label) in FACTS or key_of(label) in DESCRIPTIVE or layout.heading(text)[0])


@remembered
def is_a_name(text: str, labels: Labels) -> bool:
    """Whether it could be the name of a character or a thing, standing by itself."""
    text, whole = MODEL_NUMBER.sub("", text), text
    if NO_NAME.search(text) or len(text.split()) > MOST_WORDS or not (key := key_of(whole)):
        return False
    is_a_label = (
        key in FACTS
        or key in DESCRIPTIVE
        or labels.key(text)
        or layout.heading(text)[0]
        or LOCATIONS.search(text)
        or "location" in key
    )
    return not (is_a_label or text[0].islower() or any(field.key and field.value for field in labels.split(text)))
