"""Spells, weapons and classes in French, as entries and as tables."""

import pytest

from tests.web.books import holds
from tests.web.test_book_text import paste

CLASS = """O.C.C. Passeur des brumes
Attributs requis : Q.I. 10, E.P. 12. Une F.P. de 15 est conseillée.
Bonus de l'O.C.C. : +2 en initiative, +2D6 à la C.D.S.
Compétences d'O.C.C. :
Déplacement silencieux (+10 %)
Corps à corps : de base
Compétences apparentées : six au premier niveau, puis deux de plus aux niveaux 3 et 6.
Nature : toutes (+10 %)
Compétences secondaires : 4 au départ.
"""


def test_a_class(club):
    wanted = {
        "name": "Passeur des brumes",
        "sdc": "1d6+2d6",
        "style": "basic",
        "skill_bonuses": {"Prowl": 10},
        "picks": [{"related": 6, "secondary": 4}, {"level": 3, "related": 2}, {"level": 6, "related": 2}],
        "categories": [{"name": "Wilderness", "bonus": 10}],
    }
    (found,) = paste(club, "classes", CLASS)["results"]
    assert (holds(found, wanted), found["minimums"]) == (wanted, {"iq": 10, "pe": 12})


@pytest.mark.parametrize("between", ["\t", " "])
def test_a_table_of_weapons_with_its_thousands_set_off(club, between):
    rows = ("Arme|Dégâts|Portée|Chargeur|Prix", "Héron|4D6 CDS|1 100 m|10|26 000 cr", "Sacristain|2D6 MD|45 m|6|600 cr")
    found = paste(club, "weapons", "\n".join(rows).replace("|", between))["results"]
    assert [(each["range_m"], each["ammo"], each["price"]) for each in found] == [(1100, 10, 26_000), (45, 6, 600)]


@pytest.mark.parametrize(("cost", "points"), [("Vingt-cinq", 25), ("dix-huit", 18), ("quatre-vingts", 80)])
def test_a_cost_in_words(club, cost, points):
    text = f"Glas\nPortée : 30 m.\nDurée : une mêlée.\nE.P.P. : {cost}"
    assert paste(club, "powers", text)["results"][0]["cost"] == points


def test_a_table_of_spells(club):
    text = "Nom du sort\tPPE\tPortée\tDurée\nBaume\t18\tContact\tPermanente\nPeau\t10\tSoi-même\t4 mêlées"
    found = paste(club, "powers", text)["results"]
    assert [(each["cost"], each["range_m"], each["rounds"]) for each in found] == [(18, 2, None), (10, None, 4)]


def test_a_spell(club):
    text = "Aiguille de givre\nPortée : 45 mètres.\nDégâts : 3D6 méga-dommages\nDurée : instantanée.\nE.P.P. : Huit"
    wanted = [{"cost": 8, "pool": "ppe", "damage": "3d6", "mega": True, "range_m": 45}]
    assert holds(paste(club, "powers", text)["results"], wanted) == wanted


def test_a_sentence_with_commas_is_no_row_of_headings(club):
    reply = paste(club, "powers", "Le vent soufflait sur la lande, froid, sans fin.\nNul ne vint, jamais.", 400)
    assert "No entry was found" in str(reply)


def test_a_spell_with_its_level_beside_its_name_below_a_question(club):
    text = "Mon mage n'a que 64 PPE.\n\nFouet de grêle (sort de niveau 4)\nCoût : 9 PPE\nPortée : 25 m"
    assert [each["name"] for each in paste(club, "powers", text)["results"]] == ["Fouet de grêle"]


@pytest.mark.parametrize("level", ["Sort de niveau 3", "Niveau du sort : 3"])
def test_the_level_of_a_spell_is_not_its_name(club, level):
    text = "\n\n".join(f"{name}\n{level}\nCoût en PPE : 8\nPortée : 25 m" for name in ("Écume", "Jusant"))
    assert [each["name"] for each in paste(club, "powers", text)["results"]] == ["Écume", "Jusant"]


def test_a_spell_below_its_byline(club):
    text = "Nouveau sort : Écume\nPosté le 2 mai 2020 par Zed\n\nCoût en PPE : 8\nPortée : 25 m\nDurée : une heure"
    assert [each["name"] for each in paste(club, "powers", text)["results"]] == ["Écume"]


def test_a_note_below_a_table_keeps_its_empty_cells(club):
    text = "Arme\tDégâts\tPrix\nFrelon\t2D6 MD\t900\n\t\t\nRemise de dix pour cent à tous les miliciens.\t\t"
    assert [each["name"] for each in paste(club, "weapons", text)["results"]] == ["Frelon"]


def test_a_remark_under_a_weapons_title_is_not_its_name(club):
    text = "Fusil Forgeval FV-27\nLe préféré des gardes : trois ou quatre coups au but viennent à bout de tout.\n"
    assert [each["name"] for each in paste(club, "weapons", f"{text}Dégâts : 5D6 MD\nPortée : 490 m")["results"]] == [
        "Fusil Forgeval FV-27"
    ]


@pytest.mark.parametrize(
    ("table", "text", "name"),
    [
        ("weapons", "Revolver « Orignal » cal. 500\nDommages : 5D6\nPortée : 55 m", "Revolver « Orignal » cal. 500"),
        (
            "powers",
            "Ronce de foudre\nAller à : navigation, rechercher\n\nÉcole\nInvocation\nCoût en PPE\n40\nPortée\n90 m",
            "Ronce de foudre",
        ),
    ],
)
def test_an_entry_has_its_title_for_its_name(club, table, text, name):
    assert [each["name"] for each in paste(club, table, text)["results"]] == [name]


@pytest.mark.parametrize("above", ["Voir aussi : ronces, foudre\n\n", "Rang\nInvocation, 8e cercle\n"])
def test_a_label_that_became_an_entrys_name_is_a_guess(club, above):
    reply = paste(club, "powers", f"{above}Coût en PPE : 40\nPortée : 90 m\nDurée : 1 round")
    assert "is a guess" in " ".join(reply["warnings"])


def test_a_table_may_have_its_own_units_a_column_of_bursts_and_words_after_a_payload(club):
    rows = (
        "Arme | Dégâts | Rafale | Portée efficace | Chargeur",
        "Noroît | 2D6 D.M. | 6D6 D.M. (3 tirs) | 300 m | 27 tirs simples",
        "Outarde | 4D6 C.D.S. | — | 55 m | 6 balles",
    )
    reply = paste(club, "weapons", "\n".join(rows))
    found = [[each[key] for key in ("mega", "burst", "burst_damage", "range_m", "ammo")] for each in reply["results"]]
    assert found == [[True, 3, "6d6", 300, 27], [False, None, None, 55, 6]]
    assert [each for each in reply["warnings"] if "“27 tirs simples” was read as 27" in each]


@pytest.mark.parametrize(
    ("told", "wanted"),
    [
        ("Des éclats infligent 4D6 D.M. à une cible.", {"damage": "4d6", "mega": True}),
        ("La glaise guérit 3D4 points de vie.", {"healing": "3d4"}),
        ("Il lui fait récupérer 2D6 points de vie.", {"healing": "2d6"}),
        ("Le champ de force dispose de 30 C.M.D.", {"armour": 30}),
    ],
)
def test_a_power_tells_what_it_does(club, told, wanted):
    text = f"Onde\nPortée : 9 m\nDurée : instantanée\nDurée de la transe : une minute\nF.P.I. : 9\n{told}"
    wanted = [{"name": "Onde", "cost": 9, "pool": "isp"} | wanted]
    assert holds(paste(club, "powers", text)["results"], wanted) == wanted
