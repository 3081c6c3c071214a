"""Pages in French, with the abbreviations and the wordings that translators have given the game."""

import pytest

from tests.web.books import holds, preview, read

BEAST = (
    "Grippe-Vase\nAlignement : Misérable\nQ.I. 6, E.M. 12, A.M. 4, F.P. 24, P.P. 11,\nE.P. 13, B.P. 3, Vit. 33\n"
    "Points de vie : 40\n{}\n"
)
ROBOT = """Sanglier SG-7
Équipage : deux (un pilote et un tireur), plus trois passagers.
C.D.M. par localisation :
* Tête — 90
** Corps principal — 1 250
* Détruire la tête supprime les capteurs : -2 pour toucher.
Course : 96 km/h au maximum.
Vitesse en vol : 200 km/h
Systèmes d'armes
1. Canon CE-40 : monté sur l'épaule.
Fonction principale : antiblindage.
Méga-dégâts : 1D6x10 par rafale.
Portée efficace : 1 200 m.
Capacité : 100 rafales.
Coup de poing : 2D6 M.D.
Coup de poing puissant : 4D6 M.D. (compte pour deux attaques)
Bonus : +1 attaque par mêlée, +2 pour frapper.
"""
ARMS = [{"name": "Energy Rifle"}, {"name": "Knife"}]


def test_a_machine(club):
    found, warnings = read(club, ROBOT)
    wanted = {
        "max_mdc": 1250,
        "seats": 5,
        "speed_kmh": 96,
        "fly_kmh": 200,
        "punch": "2d6",
        "lends": {"actions": 1, "strike": 2},
        "weapons": [{"name": "Canon CE-40", "range_m": 1200, "ammo": 100, "mega": True}],
    }
    assert (holds(found["sheet"], wanted), warnings) == (wanted, "")


@pytest.mark.parametrize(
    ("told", "sheet"),
    [
        ("", {"alignment": "miscreant", "attributes": {"me": 12, "ma": 4, "ps": 24, "pe": 13, "pb": 3}}),
        ("CDS : 41 | E.P.P. : 6 | PFI : 118", {"max_sdc": 41, "max_ppe": 6, "max_isp": 118}),
        ("Valeur d'armure naturelle : 9\nFacteur de terreur : 14", {"natural_rating": 9, "horror_factor": 14}),
        ("Mercenaire de 6e niveau", {"level": 6}),
        ("psi errant de niv. 3, sans principes", {"level": 3}),
        ("cds 25 / FH : 16", {"max_sdc": 25, "horror_factor": 16}),
        ("Armure : aucune\n27 P.P.E., 62 CDS. 6 attaques par mêlée.", {"max_sdc": 62}),
        (
            "Immunités : feu et le poison. Le froid ne lui fait que demi-dégâts.",
            {"resistances": [{"kind": "fire"}, {"kind": "poison"}, {"kind": "cold", "factor": 0.5}]},
        ),
        (
            "Il est insensible aux poisons et le froid ne lui inflige que la moitié des dégâts.",
            {"resistances": [{"kind": "poison", "factor": 0}, {"kind": "cold", "factor": 0.5}]},
        ),
        ("Particularités : le feu ne lui fait aucun dégât.", {"resistances": [{"kind": "fire", "factor": 0}]}),
        ("Il subit demi-dégâts de l'électricité.", {"resistances": [{"kind": "electricity", "factor": 0.5}]}),
        ("Points de Force Intérieure (P.F.I.) ► 88", {"max_isp": 88}),
        ("Armes :\nCanon : dégats 2D4x10 MD, portée 1.800 m, 28 obus", {"weapons": [{"range_m": 1800, "ammo": 28}]}),
        ("Sur elle :\nPavois pliant - 40 C.M.D.", {"armour": [{"name": "Pavois pliant", "points": 40}]}),
        ("Sa force est surnaturelle.", {"strength": "supernatural"}),
        ("Spécial : bio-régénération de 2D6 C.D.S. par heure.", {"regeneration": {"dice": "2d6", "every": "hour"}}),
        (
            "Particularités : immunisée contre le feu ; dégâts doublés par l'électricité.",
            {"resistances": [{"kind": "fire", "factor": 0}, {"kind": "electricity", "factor": 2}]},
        ),
        (
            "Armes : fusil (4D6 méga-dommages, portée de 1 100 m, chargeur de\n12)\nProtection : gilet (14 CMD)",
            {"weapons": [{"mega": True, "range_m": 1100, "ammo": 12}], "armour": [{"points": 14, "mega": True}]},
        ),
    ],
)
def test_a_creature(club, told, sheet):
    assert holds(read(club, BEAST.format(told))[0]["sheet"], sheet) == sheet


def test_attacks_and_saves(club):
    told = (
        "Attaques/round : 5\nBonus totaux : roulade +3, +2 aux jets de sauvegarde contre la magie, +6\ncontre l'horreur"
    )
    wanted = {"actions": 5, "bonuses": {"roll": 3}, "saves": {"magic": 2, "horror": 6}}
    assert holds(read(club, BEAST.format(told))[0]["derived"], wanted) == wanted


def test_a_sheet_that_was_saved_with_semicolons(club):
    rows = ("Nom du personnage;Gaspard;;;", ";;;;", "QI;10;;Points de vie;29", "FP;21;;CDS;54", *[";;;;"] * 4)
    wanted = {"name": "Gaspard", "sheet": {"attributes": {"ps": 21}, "max_hp": 29, "max_sdc": 54}}
    assert holds(read(club, "\n".join(rows))[0], wanted) == wanted


def test_an_english_block_far_from_a_french_one_keeps_its_words(club):
    english = "Ada\nI.Q. 9, M.E. 10, P.S. 12\nHit Points: 20\nCharge: 2D6 damage"
    text = BEAST.format("\n".join(f"It eats reed number {count}." for count in range(30))) + f"\n\n{english}"
    reply = club.gm.api.post(f"/api/v1/{club.path}imports/", {"text": text}, format="multipart").json()
    assert [each["name"] for each in reply["characters"][1]["sheet"]["weapons"]] == ["Charge"]


@pytest.mark.parametrize(
    ("told", "sheet"),
    [
        ("En vol (km/h)\t320", {"fly_kmh": 320}),
        ("Armement\tDégâts\tPortée\tCoups\nCanon\t6D6 MD\t3 km\t16", {"weapons": [{"range_m": 3000, "ammo": 16}]}),
        ("Blindage (en CDM)\nTête : 110\nQueue : 70", {"locations": [{"points": 110}, {"points": 70}]}),
    ],
)
def test_more_of_a_machine(club, told, sheet):
    found = read(club, f"Hélico « Frelon » HG-2\nÉquipage : 2\nCDM : 230\n{told}")[0]
    assert (found["name"], holds(found["sheet"], sheet)) == ("Hélico « Frelon » HG-2", sheet)


def test_a_robot_with_its_blows_on_one_line(club):
    text = (
        "Sanglier\nÉquipage : 2\nC.M.D. par localisation :\nCanon lourd — 80\nCorps principal — 380\nArmes :\n"
        "1. Canon lourd CE-9 : 3D6 M.D., portée 600 m, munitions illimitées\n"
        "Corps à corps : coup de poing 2D6 M.D., piétinement 1D6 M.D.\nAttaques par round : 5"
    )
    found = read(club, text)[0]
    wanted = {"punch": "2d6", "weapons": [{"location": "Canon lourd"}, {"damage": "1d6"}]}
    assert (holds(found["sheet"], wanted), [each[:9] for each in found["warnings"]]) == (wanted, ["5 attacks"])


@pytest.mark.parametrize(
    ("told", "wanted"),
    [
        ("Attributs : qi 11, em 12, am 13, fp 14", {"attributes": {"iq": 11, "me": 12, "ma": 13, "ps": 14}}),
        ("Q.l. 19 ; P.F.l. : 95", {"attributes": {"iq": 19}, "max_isp": 95}),
        ("Niv. : 8\nFacteur d' Horreur : 16", {"level": 8, "horror_factor": 16}),
        ("Armes :\nFusil-harpon : dégâts 3D6 M.D.", {"weapons": [{"name": "Fusil-harpon"}]}),
        (
            "Armes :\nA - Mortier dorsal. Dégâts : 2D4 MD. Réserve : 24 obus.",
            {"weapons": [{"name": "Mortier dorsal", "ammo": 24}]},
        ),
        ("Blindage amovible : carapace, 160 CMD", {"armour": [{"points": 160}]}),
        ("EM ... 18     EP ... 14", {"attributes": {"me": 18, "pe": 14}}),
        ("M.D.C. : 1 250 (la nuit)", {"max_mdc": 1250}),
        ("Vit en hardes de 2d6 têtes.", {"weapons": []}),
        ("Sa monture, la jument Brouette, a 34 points de vie et rue pour 2D8 M.D.", {"max_hp": 42, "weapons": []}),
        ("Armes : arc long (2D6, portée 120 m, 20 flèches)", {"weapons": [{"reach": "bow"}]}),
        ("Armure : Veste de cuir (V.A. 10, 20 C.D.S.)", {"armour": [{"rating": 10, "points": 20}]}),
        ("▸ Facteur d’épouvante : 14\nAlignement : Sans-principes", {"horror_factor": 14, "alignment": "unprincipled"}),
        ("C.M.D DU CORPS : 190", {"max_mdc": 190, "locations": []}),
        ("Notes : il fuit la magie.", {"notes": "il fuit la magie."}),
        ("Niveau d’expérience : ensorceleuse du onzième niveau", {"level": 11}),
        ("Mercenaire des marais, 9eme niveau, alignement diabolique", {"level": 9}),
        ("Occupation : mercenaire, niveau 9", {"level": 9}),
        ("Force augmentee (injecteurs)", {"strength": "augmented"}),
        ("Spécial : Invulnérable à l’électricité.", {"resistances": [{"kind": "electricity", "factor": 0}]}),
        ("Sorts favoris : Brume menteuse (10)", {"powers": [{"name": "Brume menteuse", "cost": 10}]}),
        ("Maîtrises d’armes : Fusil à énergie, Couteau", {"proficiencies": ARMS}),
        ("Compétences d’armes (WP) : Fusil à énergie, Couteau", {"proficiencies": ARMS}),
        ("WP : Fusil à énergie, Couteau", {"proficiencies": ARMS}),
        ("Armes :\nCarabine Mistral : 2D6+2 M.D., 24 coups", {"weapons": [{"proficiency": "Energy Rifle"}]}),
        ("Armes : gourdin (1D6)", {"weapons": [{"proficiency": "Blunt"}]}),
        ("Arme 1: Scie géante, 1D6x10 MD", {"weapons": [{"name": "Scie géante"}]}),
        ("Armes :\n1/ Sabre - dégâts 2D6 MD", {"weapons": [{"name": "Sabre"}]}),
        (
            "5 att/mêlée ; init +1, frappe +2, esquive +4\narmure de chantier 70 CDM",
            {"armour": [{"points": 70, "mega": True}]},
        ),
    ],
)
def test_further_wordings_are_known(club, told, wanted):
    sheet = read(club, f"Théodule\nPoints de vie : 42\nExpérience : 10\n{told}")[0]["sheet"]
    assert holds(sheet, wanted) == wanted


@pytest.mark.parametrize(
    "told",
    [
        "Quiconque entend sa cloche doit réussir un jet ou subir -2 en initiative et -3 en parade.",
        "Odeur de vase : les victimes qui ratent leur jet subissent -3 pour parer pendant 1D4 rounds.",
    ],
)
def test_a_victim_s_penalty_is_not_the_creature_s(club, told):
    found, _warnings = read(club, f"Gratte-tourbe\nPoints de vie : 42\nExpérience : 10\n{told}")
    assert found["derived"]["bonuses"]["parry"] == 0


@pytest.mark.parametrize(
    ("told", "strike"),
    [
        ("Bonus : +1 pour frapper, en plus des bonus d'attributs", 1 + 3),
        ("Bonus : +1 pour frapper, à ajouter aux bonus d'attributs.", 1 + 3),
        ("Bonus (hors attributs) : +1 pour frapper", 1 + 3),
        ("Bonus (attributs non inclus) : +1 pour frapper", 1 + 3),
        ("Bonuses: +1 to strike (does not include attribute bonuses)", 1 + 3),
        ("Bonuses: +1 to strike. Add any attribute bonuses.", 1 + 3),
        ("Bonuses: +1 to strike, in addition to P.P. bonuses", 1 + 3),
        ("Bonus (attributs inclus) : +5 pour frapper", 5),
        ("Bonuses (attribute bonuses already added): +5 to strike", 5),
        ("Bonuses: +5 to strike. Do not add attribute bonuses.", 5),
        ("Bonuses: +5 to strike (no need to add attribute bonuses)", 5),
    ],
)
def test_bonuses_may_come_on_top_of_those_of_the_attributes(club, told, strike):
    text = f"Oulmir\nQ.I. 9, P.P. 20\nPoints de vie : 42\n{told}"
    assert read(club, text)[0]["derived"]["bonuses"]["strike"] == strike


@pytest.mark.parametrize(
    "told",
    [
        "Bonus : frapper +2, parer/esquiver +9, amortir +1",
        "Bonuses: strike +2, parry and dodge +9",
        "Total parry bonus: 9\nTotal dodge bonus: 9",
    ],
)
def test_a_figure_counts_for_each_bonus_that_it_is_given_for(club, told):
    bonuses = read(club, f"Oulmir\nQ.I. 9, P.P. 10\nPoints de vie : 42\n{told}")[0]["derived"]["bonuses"]
    assert (bonuses["parry"], bonuses["dodge"]) == (9, 9)


@pytest.mark.parametrize(
    "rows",
    [
        "M.D.C. par localisation :\nBras (2) — 60 chacun Jambes (2) — 240 chacune\nCorps principal — 610",
        "Points de méga-dégâts (MDC)\nCorps : 610\nBras (2) : 60\nJambes (2) : 240",
        "MDC corps principal: 610\nMDC bras (2): 60 chaque\nMDC jambes (2): 240 chaque",
    ],
)
def test_locations_are_read_however_they_are_set_out(club, rows):
    sheet = read(club, f"Beffroi RS-3\nÉquipage : un pilote\n{rows}")[0]["sheet"]
    assert [(each["name"], each["points"]) for each in sheet["locations"]] == [("Bras", 60), ("Jambes", 240)]


def test_the_head_of_a_table_is_not_taken_for_a_name(club):
    text = "Hélicoptère d’attaque HA-3\nCatégorie\nAppareil d’appui\nÉquipage\nTrois\nRayon d’action\n650 km\n"
    text += "Capacité de méga-dégâts\nZone | C.M.D.\nRotor | 70\nVerrière | 45\nCorps principal | 260"
    assert "M.D.C." not in read(club, text)[0]["name"]


def test_a_later_sentence_that_says_bonuses_are_no_totals_is_quoted(club):
    text = (
        "Oulmir\nQ.I. 9, P.P. 20\nPoints de vie : 42\nBonus : +1 pour frapper.\nIls s'ajoutent aux bonus d'attributs."
    )
    assert "ajoutent" in read(club, text)[1]


@pytest.mark.parametrize(
    ("told", "wanted"),
    [
        ("É.P.P. de base : 40", {"sheet": {"max_ppe": 40}}),
        ("F.I. (force intérieure) : 31", {"sheet": {"max_isp": 31}}),
        (
            "5 attaques par mêlée. Bonus totaux : +3 pour frapper.",
            {"derived": {"actions": 5, "bonuses": {"strike": 3}}},
        ),
        ("att. par mêlée=4", {"derived": {"actions": 4}}),
        ("Bonus : +4 aux JP contre la magie.", {"derived": {"saves": {"magic": 4}}}),
        (
            "Glas : Quiconque l'entend subit -3 pour frapper pendant 1D4 mêlées.\nBonus : +4 pour frapper.",
            {"derived": {"bonuses": {"strike": 4}}},
        ),
        (
            "Bonus de combat : initiative +2, toucher +6, parade\n+8, esquive +6.",
            {"derived": {"bonuses": {"parry": 8}}},
        ),
        (
            "DEFENSES : le feu ne lui fait que la moitie des degats. Regenere 1D6 points de vie par melee.",
            {"sheet": {"resistances": [{"kind": "fire", "factor": 0.5}], "regeneration": {"dice": "1d6"}}},
        ),
        (
            "SORTS CONNUS (coût en EPP) Lanterne (2), Pas du héron (5)",
            {"sheet": {"powers": [{"cost": 2}, {"cost": 5}]}},
        ),
        (
            (
                "Armes :\nLaser : 2D6 MD. Portée : 500 m.\nRoquettes : 5D6 MD. Portée : 1 km. Chargement : 8.\n"
                "Ergots vibrants - 2D4 MD, au corps à corps."
            ),
            {"sheet": {"weapons": [{"ammo": None}, {"range_m": 1000, "ammo": 8}, {"damage": "2d4"}]}},
        ),
    ],
)
def test_a_sentence_ends_where_french_ends_it_and_its_terms_are_known(club, told, wanted):
    assert holds(read(club, BEAST.format(told))[0], wanted) == wanted


def test_all_who_are_counted_aboard_have_a_seat(club):
    text = "Gabare II\nPlaces : 1 pilote, 1 sondeur et 4 passagers\n"
    text += "CMD : hélices (2), 45 chacune ; jupe, 80 ; coque (corps principal), 340."
    wanted = {"seats": 6, "max_mdc": 340, "locations": [{"name": "Hélices", "count": 2, "points": 45}, {"points": 80}]}
    assert holds(read(club, text)[0]["sheet"], wanted) == wanted


def test_a_heading_of_a_wiki_begins_a_block_even_if_it_sounds_like_armour(club):
    bird = "Échassier[modifier]\nQ.I. 4, F.P. 20\nC.D.M. : 85\nAttaques par mêlée : 3\n\n"
    reply = preview(club, f"{bird}Ragondin cuirassé[modifier]\nPoints de vie : 18\nAttaques par mêlée : 2")
    assert [each["name"] for each in reply["characters"]] == ["Échassier", "Ragondin cuirassé"]


@pytest.mark.parametrize(
    ("told", "key", "names"),
    [
        ("Il porte une armure d'écailles de 65 CMD.", "armour", ["Armure d'écailles"]),
        ("Il se bat avec un fouet électrique qui inflige 1D6 MD.", "weapons", ["Fouet électrique"]),
        ("Sur lui : un pistolet ionique de poche (2D4 MD, 60 m, 8 tirs).", "weapons", ["pistolet ionique de poche"]),
        ("Armes :\n1. Laser d'aile\nRôle : antiaérien.\nDégâts : 2D6 MD\nPortée : 90 m", "weapons", ["Laser d'aile"]),
        ("Compétences :\nDanse à 75 %\nVoltige 70 % Soudure 55 %", "skills", ["Dance", "Voltige", "Soudure"]),
        ("P.P.E. : 40\nBosses (2) : 90 chacune\nSes fidèles reçoivent 30 P.P.E. par jour.", "powers", []),
    ],
)
def test_a_thing_has_its_whole_name_and_no_more(club, told, key, names):
    assert [each["name"] for each in read(club, BEAST.format(told))[0]["sheet"][key]] == names


def test_the_semicolon_of_an_entity_parts_no_cells(club):
    rows = ("Niveau&nbsp;: 11", "M.D.C.&nbsp;: 1 850", "P.P.E.&nbsp;: 640", "Facteur d'horreur&nbsp;: 16")
    wanted = {"level": 11, "max_mdc": 1850, "max_ppe": 640, "horror_factor": 16}
    assert holds(read(club, "La Dame\n" + "<br>\n".join(rows))[0]["sheet"], wanted) == wanted


def test_a_list_of_limbs_does_not_take_the_main_body_of_the_armour_below_it(club):
    text = "Enclume\nQ.I. 11, F.P. 30\nCMD : 190\nAttaques par mêlée : 6\n\nCorps bionique\n"
    text += "C.M.D. des membres : tête 55, bras (2) 50 chacun.\n\nCarapace de mineur : corps principal 160 C.M.D."
    wanted = {"max_mdc": 190, "locations": [{"points": 55}, {"points": 50}]}
    assert holds(read(club, text)[0]["sheet"], wanted) == wanted


@pytest.mark.parametrize(
    ("told", "wanted"),
    [
        ("Combat : 4 attaques par round. Bonus finaux : frapper +3, parer\n+5, esquiver +6.", {"parry": 5, "dodge": 6}),
        ("Bonus de combat, tout compris : initiative +2, esquive\n+4", {"dodge": 4}),
    ],
)
def test_a_bonus_may_fall_to_the_line_below_its_label(club, told, wanted):
    assert holds(read(club, BEAST.format(told))[0]["derived"]["bonuses"], wanted) == wanted


def test_a_list_of_locations_may_break_before_its_first_figure(club):
    text = "Martinet\nÉquipage : un.\nCapacité de méga-dommages par zone : casque\n60 ; ailes (2) 40 chacune ; "
    wanted = {"max_mdc": 190, "locations": [{"name": "Casque", "points": 60}, {"points": 40}]}
    assert holds(read(club, f"{text}corps principal 190.")[0]["sheet"], wanted) == wanted


def test_a_skill_keeps_a_name_that_is_also_a_heading(club):
    skills = read(club, BEAST.format("Compétences : Voltige 90 %, Systèmes d'armes 80 %."))[0]["derived"]["skills"]
    assert "Armes" not in skills
    assert [each["chance"] for each in skills.values()] == [90, 80]
