"""French has no one wording for the game's terms. This gives each the one that the reader knows, still in French."""

import re
from itertools import pairwise

from rules.pasted import Line
from rules.remembering import remembered

SIGNS = re.compile(
    r"\w : |[éèêàÉ]|\b(?:les?|des|du|pour|par|une|aux?|contre|chaque|niveau|[Pp]oints de)\b"
    r"|\b(?:Q\.?I|[EF]\.?P|C\.?M\.?D|C\.?D\.?S)\b"
)
NEAR, FEW_SIGNS = 20, 2
INITIALS = re.compile(
    r"\b(E\.?[MP]|A\.?M|[FB]\.?P)\b(?!\.?[A-Z]\b)\.?(?: \([A-Z.]{2,4}\))?"
    r"(?=[\s.:|;=►▸→»›]*(?:[lI]?[dD]?[0-9]|$)|\s*[|,]| ?\+ ?[0-9]|\s+(?:[A-Z][A-Z.i]|de |et ))"
)
"""An attribute's, which French has the other way round."""
IN_LOWER_CASE = re.compile(r"\b(?:e[mp]|am|[fb]p)(?=:? [0-9])")
ALONE = re.compile(r"^(?:e[mp]|am|[fb]p)(?=(?::| =) [0-9])", re.IGNORECASE)
THOUSANDS = re.compile(
    r"(?<![\w,.+])[0-9]{1,3}(?:[ .][0-9]{3}){1,2}(?=[.]?$|[,;)]| ?[|(]|\. | (?:k?m|mètres|pieds|pi\b|pièces|cr"
    r"|crédits|coups|projectiles|balles|cartouches|XP|xp|points d'|[A-Z]\.[A-Z]))"
)
HARM = "(?:d[ée]g[aâ]ts|dommages)"
RATING = r"(?:(?:valeur|classe|indice|taux) d'armure(?: \([vcit]\.?a\.?\))?|(?-i:[VCIT]\.?A))"
TERMS = {
    rf"c\.?(?:m\.?d|d\.?m)|capacit[ée] de m[ée]ga-?{HARM}(?: \([\w.]+\))?": "M.D.C.",
    rf"c\.?d\.?s|capacit[ée] de {HARM} structurels(?: \([\w.]+\))?": "S.D.C.",
    r"(?:points d')?[eé]\.?p\.?p|énergie psychique potentielle \([\w.]+\)": "P.P.E.",
    r"p\.?f\.?i|f\.?p\.?i|p\.f\.l|points d'isp|(?:points de )?force (?:psychique )?intérieure(?: \([\w.]+\))?"
    r"|f\.i\.?(?: \(force intérieure\)|(?=:))|(?<=[0-9] )f\.i": "I.S.P.",
    r"(?<=[0-9] )aux j[sp](?:\.?)(?= contre)|(?<=[0-9] )aux jds(?= contre)": "aux jets de sauvegarde",
    r"end(?:\.|urance) ment(?:ale|\.)": "Endurance mentale",
    r"end(?:\.|urance) phys(?:ique|\.)": "Endurance physique",
    r"aff(?:\.|inité) ment(?:ale|\.)": "Affinité mentale",
    r"(?-i:Int)(?=\.?:? [0-9])": "Q.I.",
    r"prouesse(?=:? [0-9])": "P.P.",
    r"rouler(?=:? \+[0-9])": "amortir",
    r"c\.?c\.?[op]": "O.C.C.",
    r"f\.?h": "H.F.",
    r"p\.?d\.?v": "P.V.",
    r"q\.l|(?-i:Ql)": "Q.I.",
    "facteur d'(?: horreur|épouvante|horreur/de fascination)|facteur horreur": "Facteur d'horreur",
    r"(?:^|(?<=[0-9] ))points de c\.?d\.?s": "S.D.C.",
    r"points de m[ée]ga-?d[ée]g[aâ]ts(?: \(\w+\))?(?=:|$)": "M.D.C.",
    rf"m[ée]ga-?{HARM} \(c\.?[dm]\.?[dm]\.?\)": "M.D.C.",
    "augmentee": "augmentée",
    rf"(?<=[0-9] )(?:méga-?{HARM}|d\.?m)": "M.D.",
    f"demi-?{HARM}": "moitié des dégâts",
    f"{HARM} doubles": "dégâts doublés",
    "encaisser les chocs": "amortir",
    "éviter(?=:? \\+)": "esquive",
    "retenir (?:un|le)[ -]coup|coup retenu(?=:? \\+)": "retenir ses coups",
    "(?-i:d[ée]gats)": "dégâts",
    "moitie": "moitié",
    "(?-i:portee)": "portée",
    "vts": "Vit.",
    r"ini(?=\.?:? \+)": "initiative",
    "sans scrupules?(?= \\(unpr)": "Opportuniste",
    "force et (?:l'|son )?endurance (?:sont )?surnaturelles": "force surnaturelle",
    **{rf"f\.?p\.? {kind}(?= [0-9])": f"P.S. ({kind})" for kind in ("robotique", "surnaturelle", "augmentée")},
    "coup de coup de poing": "coup de poing",
    "attaques physiques(?= par)": "attaques",
    "aucun dommage": "aucun dégât",
    r"svg(?=\.? contre)": "Sauvegarde",
    r"dég(?=\. [0-9])": "dégâts",
    "poisons/toxines": "poisons",
    "rn[eê]l[eé]e": "mêlée",
    "peur/horreur": "horreur",
    r"encaisser(?: \(roulade\))?(?=:? \+)|amortir une? (?:chute|coup)(?: ou une? \w+)?": "amortir",
    "[ée]lectricite": "électricité",
    "immunisee?": "immunisé",
    "r[ée]g[ée]nere|regénère": "régénère",
    r"(?<=[0-9] )a(?= l[a'])": "à",
    "pouvoirs psy|pouvoirs psioniques innés": "Pouvoirs psi",
    r"(?:bonus totaux|au total)(?= [a-zé]{4,10} \+[0-9])": "Bonus:",
    "esquive auto|esquiver automatiquement|esquive automatique à(?= \\+)": "esquive automatique",
    "esq": "esquive",
    rf"{RATING}\.? naturel(?:le)?": "Armure naturelle",
    rf"{RATING}(?=\.?(?::| de)? [0-9])": "A.R.",
    "(?:rouler avec|encaisser|accompagner) (?:un|le) (?:coup|choc"
    "|impact)(?: ou une chute)?(?: \\(roulade\\))?": "amortir",
    "(?<=[0-9] )pour (?:résister (?:à(?= l)|aux)|sauvegarder contre|se protéger du)": "contre",
    "(?-i:PX)": "XP",
    r"(?<=contre )la peur(?: \(facteur d'horreur\))?": "l'horreur",
    "pts de vie": "Points de vie",
    "rouler avec (?:l'impact|la chute|le choc)|encaisser les chutes(?: \\(roulade\\))?|roulé-boulé(?!\\))": "amortir",
    r"(?<=\()sort de niveau": "niveau",
    "^sort de niveau": "Niveau:",
    r"niv(?=\.?:? [0-9])": "niveau",
    r"surnat(?=\.)": "surnaturelle",
    r"chq|chac(?=\.)|(?<=[0-9] )ch(?=\.)|(?<=[0-9] )(?:chaque(?![ \w])|par (?:bras|jambe|aile|patte|roue))": "chacun",
    "quatre-vingts?(?!-)": "80",
    "sans[ -]principes?": "Opportuniste",
    "(?<=: )misérable": "Mécréant",
    "jets de protection(?= contre)": "jets de sauvegarde",
    "(?:coque|structure) principale": "Corps principal",
}
"""Wherever they stand."""
CLASS = r"(?:d'|(?:de|à) (?:l'|la )?)[OR]\.?C\.?C\.?"
LABELS = {
    "port[ée]e (?:effective|efficace|maximale|utile|pratique)(?: maximale| efficace)?": "Portée",
    "(?:charge(?!$)|capacit[ée])(?!.*[0-9]D[0-9])|capacité du chargeur|emport|chargement(?=: \\w)|charge utile"
    "|autonomie(?=: \\w+ (?:tirs|obus"
    "|coups|cartouches|roquettes|missiles))": "Munitions",
    "(?:fonction|rôle|usage|objectif) principale?": "Fonction",
    "prix au marché noir|valeur(?=.*[0-9])": "Prix",
    "jds|jp|jets? de (?:protection|r[ée]sistance)|jets de sauvegarde": "Sauvegardes",
    "places|membres d'équipage|pilotes?(?=: [0-9]$)": "Équipage",
    r"(?:(?:en )?course|à la course|en courant|sur route|roulage au sol|vitesse maxi?\.?"
    r"|vitesse maximale)(?=.*km)": "Au sol",
    r"vitesse (?:max(?:imale|\.)? )?(?:de course|en course|au sol|sur route)": "Au sol",
    r"vol(?=.*km)|vitesse (?:max(?:imale|\.)? )?(?:en|de) vol": "En vol",
    "systèmes d'arme(?:s|ment)|armement|ses armes|armes? (?:naturelles?|de prédilection|favorites?|de bord|embarquées?)"
    "|attaques? naturelles?": "Armes",
    "(?:armure|protection|blindage)s? portée?s?|armures|protections?(?!: \\+)"
    "|blindage(?: amovible)?(?= ?: [a-zé])": "Armure",
    "pouvoirs naturels|facultés naturelles|aptitudes naturelles|d[ée]fenses(?=: [a-z]{6})|faiblesses?"
    "|capacités spéciales|particularités"
    "|spécial|vulnérabilités|résistances": "Capacités naturelles",
    f"bonus (?:de combat|totaux|finaux|cumulés|de classe|{CLASS})|bonus, tout compris": "Bonus",
    f"compétences (?:apparentées|associées|connexes|liées)(?: {CLASS})?"
    "|autres compétences de classe": "Compétences liées",
    f"compétences (?:professionnelles|de métier|{CLASS})": "Compétences de classe",
    "compétences (?:instinctives|innées|notables|raciales|à noter|(?:dignes )?d'intérêt|équivalentes|principales)"
    "|ce qu'(?:il"
    "|elle) sait faire"
    "|comp\\.?(?=:)"
    "|talents(?: innés)?|aptitudes|habiletés": "Compétences",
    "personnage(?= ?[:►] [A-ZÉ][a-zà-ÿ])|nom (?:&|et) prénom|nom du véhicule|nouve(?:au|lle) (?:sort|pouvoir|créature"
    "|monstre|arme)(?= ?: [A-ZÉ])": "Nom",
    "niveau (?:du sort|d'expérience|équivalent|effectif)|expérience(?=: \\w+ niveau)": "Niveau",
    "prérequis|conditions|(?:caracs|attributs|caractéristiques) minim(?:um|a|ales|aux)": "Attributs requis",
    "équipement (?:standard|de départ)|matos|matériel|barda|sur (?:elle|lui)": "Équipement",
    "caracs?|ses attributs|les huit attributs": "Attributs",
    r"w\.?p\.?(?=: [^,0-9]+, (?!w\.?p))": "Compétences d'armes",
    "expérience acquise": "XP",
    "type de force": "Force",
    r"P\.P\.E\. moyenne": "P.P.E.",
    r"poing \(?retenu\)?": "Coup de poing retenu",
    r"poing \(?(?:à )?pleine (?:force|puissance)\)?": "Coup de poing",
    r"poing (?:sur)?puissant": "Coup de poing puissant",
    "(?:pouvoirs )?psioniques (?:mineurs|majeurs)": "Psioniques",
    "combat (?:au corps à corps|à mains nues|rapproché)|style de combat": "Corps à corps",
    "compétences martiales": "Compétences d'armes",
    "type de véhicule": "Catégorie",
    "rayon d'action": "Autonomie",
    "arme (?:n° ?)?[0-9](?=: |[|;\t])": "Arme",
    "magie(?=.*\\([0-9])|sortilèges(?: connus)?|ses sorts|(?:ses )?sorts (?:favoris|préférés|maîtrisés"
    "|habituels)": "Sorts",
    r"(?:répartition de la|résistance|blindage"
    r"|(?:points de )?structure) \(?(?:en )?M\.?D\.?C\.?\)?": "M.D.C. par localisation",
    r"M\.?D\.?C\.? du corps(?=\W+[0-9])": "M.D.C.",
    rf"parties du corps|(?:M\.?D\.?C\.?|(?:points de )?m[ée]ga-?{HARM}) (?:par (?:zone|emplacement|partie"
    r"|section)(?: du corps)?"
    r"|des membres)"
    r"|structure(?=.*principal)": "M.D.C. par localisation",
    r"(?:nombre d')?(?:attaques|actions|att\.)(?: par | de |/)(?:round|mêlée|assaut|tour)(?: de mêlée)?": "Attaques",
    "(?:nombre|nb) d'attaques": "Attaques",
}
"""Only where they stand as labels."""
BEFORE = r"(?:^|(?<=[.;|,>▸►✦-] )|(?<=[|;\t])|(?<=[a-z0-9] )(?=[A-ZÉ]))"
AFTER = r"(?= ?(?:\([^()]*\) ?)?(?:[:|;=\t►▸➤→›»]|$)| +[0-9]++(?! ?%)| --?(?: |$)| ?\.\.(?!.*%))"
NEEDLESS = re.compile(r"(?<=[\w.)]) (?=[:;](?: |$))|(?<=[0-9]) (?=%)")
EDIT = re.compile(r"\[modifier[^\[\]]*\]")
AN_ORDINAL = re.compile(r"(?<=[0-9])(?:i?[èée]me|[èᵉ])\b")
ITS_DOT = r"(?:(?<!ts)(?<!es)(?<!ée)(?<!ee)(?<!ur)(?<!cs)(?<!ie)(?<!ct)(?<!up)(?<!te)\.)?"
"""After a whole word, it ends a sentence."""
A_TERM = re.compile(rf"(?<![\w.])(?=\w)(?:{'|'.join(f'({told})' for told in TERMS)})(?!\w){ITS_DOT}", re.IGNORECASE)
A_LABEL = re.compile(f"{BEFORE}(?i:{'|'.join(f'({told})' for told in LABELS)}){AFTER}")


def lines_in(lines: list[Line]) -> set[int]:
    """The numbers of those near two lines with a sign of French, or one with many. A paste may be in both languages."""
    counts = ((line.number, len(set(SIGNS.findall(line.text)))) for line in lines if SIGNS.search(line.text))
    signs = [number for number, count in counts for _sign in range(1 + (count > FEW_SIGNS))]
    close = (pair for pair in pairwise(signs) if pair[1] - pair[0] < NEAR)
    return {number for first, last in close for number in range(first - NEAR, last + NEAR)}


def with_terms(lines: list[Line], french: set[int]) -> list[Line]:
    return [_termed_line(line) if line.number in french else line for line in lines]


def _termed_line(line: Line) -> Line:
    """A wiki's link beside a heading shows that it is one."""
    return Line(line.number, termed(EDIT.sub("", line.text)), termed(EDIT.sub("[edit]", line.raw)))


def with_whole_numbers(lines: list[Line], french: set[int]) -> list[Line]:
    """Not before a table is cut into its cells, which a space may be all that parts."""
    return [line.saying(in_one_piece(line.text)) if line.number in french else line for line in lines]


def across_breaks(lines: list[Line], french: set[int], unjoined: set[Line]) -> list[Line]:
    """A term or a number may have stood on two lines, which are now one."""
    return [
        line.saying(in_one_piece(termed(line.text))) if line.number in french and line not in unjoined else line
        for line in lines
    ]


@remembered
def termed(text: str) -> str:
    text = _in_place_of(A_LABEL, LABELS, _in_place_of(A_TERM, TERMS, NEEDLESS.sub("", text)))
    text = ALONE.sub(lambda found: found[0].upper(), AN_ORDINAL.sub("e", text))
    text = IN_LOWER_CASE.sub(lambda found: found[0].upper(), text) if IN_LOWER_CASE.findall(text)[2:] else text
    return INITIALS.sub(lambda found: f"{found[1][-1]}.{found[1][0].replace('F', 'S')}.", text)


def _in_place_of(wordings: re.Pattern[str], known: dict[str, str], text: str) -> str:
    """The pattern has a group for each of them, in their order."""
    return wordings.sub(lambda found: list(known.values())[(found.lastindex or 1) - 1], text)


def in_one_piece(text: str) -> str:
    """With no space or dot in a number to set off its thousands."""
    return THOUSANDS.sub(lambda found: found[0].replace(" ", "").replace(".", ""), text)
