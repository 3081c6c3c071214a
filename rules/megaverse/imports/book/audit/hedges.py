"""The small words with which a text takes back, limits or gives away a value. All are sought without capitals."""

import re

from rules.megaverse.imports.book.grammar import DENIALS
from rules.megaverse.imports.statblock import values


def _any_of(told: str) -> re.Pattern[str]:
    """An underscore stands for a space."""
    return re.compile(rf"(?<![\w-])(?:{'|'.join(told.split()).replace('_', ' ')})(?![\w-])")


# Before a thing, or after it

NOT_HAD = _any_of(
    f"(?!no[.:]|no_of)(?:{DENIALS.replace(' ', '|')})"
    " none lacks? loses former(?:ly)? used_to was wants? wish(?:es)? saving_for"
    " plans? planned to_(?:learn|buy) will would pretends? thinks believes hates any_but optional can_be_fitted"
    r" pilot_carries refusé autrefois était veut voudrait rêve prévue?s? prétend"
    " tous?_sauf à_(?:apprendre|acheter) passer_pour"
)
GONE = _any_of(
    "lost sold stolen destroyed broken optional not_fit (?:perdu|vendu|volé|détruit|cassé)e?s? optionnel(?:le)?s?"
    " en_option"
)
SEEMING = re.compile(r"\b(?:ex-|ancien|appear|seem|semble|lean|tend|poses)")
OF_OTHERS = _any_of("others allies anyone grants? makes? can may autres alliés peut")
AN_OWNER = re.compile(r"\((?:(?:his|her|its|the) \w+'s|for (?:his|her|its|the) |(?:de|pour) s(?:on|a) )")
WITH_AN_OWNER = re.compile(r"\b(?:his|her|its|their) \w+'s |\w de s(?:on|a) \w")
WORN_DOWN = _any_of("damaged currently remaining missing (?:endommagé|abîmé|manquant|restant)e?s?")
NO_NAME = re.compile(r"(?:\b(?:bonus|penalty|malus|took|taken)|, (?:helmet|casque))[ :(]*$|skill bonuses:")
"""At the end of a thing's name, these show that its figure is something else."""

# Around a figure

CONDITION = _any_of(
    r"when(?:ever)? while if unless until except only during underwater quand lorsqu[\w']+ si sauf tant_qu[\w']+"
    " seulement uniquement pendant"
)
LIMIT = _any_of(
    "per each with without in on at for from vs versus against but plus minus left remaining minimum higher penalty"
    " armou?r talisman amulet flying swimming forme? par avec sans en dans sous sur pour contre mais moins restants?"
    " armure la_nuit de_(?:nuit|jour)"
)
AT_TIMES = re.compile(rf"{CONDITION.pattern}|(?:in|at|with|on|avec|en(?! termes)|dans|sous) |.*\bforme?\b")
"""At the start of a clause or a heading."""
AT_TIMES_ONLY = _any_of(
    "worn_only only_(?:worn|when|while|if|in|on|at|against"
    "|vs) when(?:ever)? if quand lorsqu[\\w']+ si seulement uniquement"
)
"""Around an armour or a location, whose name may well hold other small words."""
AN_EXCEPTION = re.compile(r"[^,;]*, (?:except|unless|but (?:not|only|magic|m\.d|mega)|sauf|mais (?:pas|seulement))")
TRAINED = _any_of("[eé]lite train(?:ed|ing) formation formé entraîné")
NO_LEAST = re.compile(r"[0-9] (?:or (?:lower|less|[a-z]\.[a-z])|max|ou moins)|(?:higher|more) than [0-9]|under [0-9]")
"""After these, a class's attribute is no minimum, or one of a choice."""
OF_A_SPEED = _any_of("when if unless optional in_reverse quand si en_option en_marche_arrière")
AFTER_A_SCORE = re.compile(r"(?: ?(?:\+ ?[0-9]*|\([0-9]+\)|mph|km/?h|\?)|\.[0-9]+)\.?$| (?:psionic|spell|magic|sort)")
AFTER_HARM = re.compile(
    r"(?: [ms]\.?d\.?c?\.?| damage)? (?:vs\b|versus|against|contre|only|to (?!an? |every|all )"
    r"|\(m\.?d\.? (?:on|at|in|when|if|vs))"
)
PARTLY_SPENT = re.compile(r" (?<=[0-9] )(?:shots|rounds|coups) (?:left|remaining|restants)")

# In the entry of a weapon or a power

DENIAL = _any_of(DENIALS)
BY_MAGIC = _any_of("ley_lines? nexus rituals? lignes?_(?:de_)?(?:ley|force|telluriques?) rituel")
ONLY = _any_of("only_(?:when|while|if|in|on|at|against|vs) seulement uniquement")
BEFORE_A_FACT = re.compile(
    r"^\+$|\b(?:none|aucune?s?|min|minimum|at least|au moins|half|heals?|absorbs?|regains?|recharges?|after|until)\b"
)
AFTER_A_FACT = {
    key: re.compile(pattern)
    for key, pattern in {
        "damage": r"(?: [ms]\.?d\.?c?\.?)? (?:per [0-9]++(?![ -](?:round|shot))|p\.?p\.?e|i\.?s\.?p|to the (?:caster"
        "|user|wielder)|vs\b|against"
        r"|contre|melees\b|minutes)",
        "range_m": r"-[0-9]| to [0-9]| à [0-9]| ?[a-zè.]+ (?:per|par|long\b)",
        "ammo": r"-[0-9]| to [0-9]| ?x ?[0-9]| (?:e-)?(?:clips|magazines|chargeurs|minutes|hours|lbs|kg)\b",
        "rounds": r"-[0-9]| to [0-9]| à [0-9]| \w+ to cast",
        "cost": r"[-+%]| to [0-9]| à [0-9]| ?x |(?: [a-z.]{3,6})? (?:per|par|each|for each)\b",
    }.items()
}
"""For each field, what shows that its figure is a rate, one end of a span, or of something else."""
FOR_EACH_LEVEL = re.compile(r" (?:per|each|par) (?:\w+ )?(?:level|lvl|niveau)")

# Words that only look like those

HARMLESS = re.compile(
    r"(?:\b(?:per|each|every|par|an?) |/ ?)(?:full )?(?:m[eêé]l[eé]e|round|tour|assaut|minute|hour|heure|day|jour)"
    r"|\b(?:in|on|at|en|sur|with|avec|from|plus) (?:the |les? |a )?(?:all|fight|tota|tou[st]|everything|land|foot"
    r"|ground|top"
    r"|average|addition|attribut|bonus|combat|hand to hand|it\b|him|her\b(?! \w)|them|lui|elle|moyenne|terre"
    r"|rifts earth|plus d)"
    r"|\(the act of [^()]*\)"
    rf"|(?:added|counted|figured|factored) in|\((?:{values.COUNT}) [^()]*\)"
    r"|\([^()]*(?:[0-9]|doubl|tripl|half|s\.d\.c\. world)[^()]*\)"
)
"""A value's own interval, its being a total, and another value in brackets, which is checked as a figure."""
A_TOTAL = re.compile(r"\b(?:tota|tou[ts]|all\b|incl|every|added|final|attribut|compris)")
A_PLAIN_LABEL = _any_of(
    r"\w{1,3} base max\w* natur\w* varies main body corps principal combat"
    r" ses sauvegardes roulé-boulé bonis? modifi\w+ hand_to_hand melee"
)
AFTER_A_BONUS = re.compile(
    r"[ /)&]*(?:$|[,;.+-]|(?:and|or|et|ou|vs|save|(?:les? |l'|une? )(?:chute|choc|coup|impact)\w*|attacks?|effects?)\b)"
)
