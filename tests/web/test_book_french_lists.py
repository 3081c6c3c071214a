"""French lists and sentences of weapons, locations and seats."""

import pytest

from tests.web.books import doubts, holds, read
from tests.web.test_book_french import BEAST
from tests.web.test_book_text import paste


@pytest.mark.parametrize(
    ("told", "names"),
    [
        (
            "Attaques par mêlée : trois. Les défenses infligent 3D6 points de dégâts, la morsure 1D8.",
            ["défenses", "morsure"],
        ),
        ("Armes naturelles : ses griffes infligent 2D4 points de dégâts et sa morsure 1D6.", ["griffes", "morsure"]),
        ("Armes :\n- Épée « Patience », 2D6+3 S.D.C.", ["Épée « Patience »"]),
    ],
)
def test_weapons_are_read_from_a_sentence_or_a_list(club, told, names):
    assert [each["name"] for each in read(club, BEAST.format(told))[0]["sheet"]["weapons"]] == names


def test_the_label_of_a_bodys_points_may_hold_all_of_its_locations(club):
    text = "Nom : Ferraille\nQI 9, FP 28\nMDC : corps 190, tête 45, bras 55 chacun"
    wanted = {"max_mdc": 190, "locations": [{"points": 45}, {"points": 55}]}
    assert holds(read(club, text)[0]["sheet"], wanted) == wanted


def test_passengers_after_a_semicolon_have_seats_too(club):
    text = "Bourrique\nÉquipage : 1 conducteur et 1 tireur ; 8 passagers\nCorps principal : 260 MDC"
    assert read(club, text)[0]["sheet"]["seats"] == 10


def test_one_digit_in_a_column_that_is_not_known_is_quoted(club):
    found, _warnings = read(club, BEAST.format("Arme\tDégâts\tPortée\tStock\nLance-harpon\t2D6 MD\t60 m\t4"))
    assert any("4" in each for each in doubts(found))


def test_scores_before_their_labels_have_no_condition(club):
    text = "Isidore\n\nCôté chiffres, il a 19 en QI, 17 en EM et 8 en FP. Il possède 44 points de vie."
    found, warnings = read(club, text)
    assert found["sheet"]["attributes"]["me"] == 17
    assert "has a condition" not in warnings


def test_a_title_may_have_its_letters_apart(club):
    assert read(club, BEAST.replace("Grippe-Vase", "S C A R A B É E").format(""))[0]["name"] == "SCARABÉE"


def test_an_unknown_fact_below_a_gap_does_not_take_the_name_of_its_spell(club):
    text = (
        "Couronne de scories\n\nType d'invocation : feu\nCoût en P.P.E. : 35\nDistance d'effet : 45 m\nDurée : 1 round"
    )
    wanted = [{"name": "Couronne de scories", "range_m": 45}]
    assert holds(paste(club, "powers", text)["results"], wanted) == wanted


def test_a_column_of_labels_begins_another_table_though_it_ends_in_totals(club):
    rows = [
        "Caractéristique\tValeur\tCombat\tTotal",
        "Q.I.\t10\tAttaques\t6",
        "F.P.\t22\tParade\t+7",
        "Vit.\t17\tEsquive\t+4",
    ]
    found, _warnings = read(club, "\n".join(["Nom : Orsola\nPoints de vie : 41\n", *rows]))
    wanted = {"attributes": {"iq": 10, "ps": 22, "spd": 17}, "actions": 6, "bonuses": {"parry": 7, "dodge": 4}}
    assert holds(found["derived"], wanted) == wanted


def test_an_attribute_with_a_sign_is_quoted(club):
    assert "“Q.I.: +6” was read as 6" in read(club, BEAST.replace("Q.I. 6", "Q.I. : +6").format(""))[1]


def test_a_sentence_may_end_in_a_speed(club):
    text = "Engoulevent\nÉquipage : un\nCorps principal : 185 MDC\nAu sol : 70 km/h. En vol : 420 km/h en pointe."
    wanted = {"speed_kmh": 70, "fly_kmh": 420}
    assert holds(read(club, text)[0]["sheet"], wanted) == wanted


@pytest.mark.parametrize(("label", "count"), [("Zone d'effet", 1), ("Ampleur", 2)])
def test_a_spells_area_is_a_fact_or_else_no_sure_name(club, label, count):
    text = f"Glas\nCoût en PPE\t55\nPortée\t120 m\n{label}\t6 m de rayon\nDégâts\t6d6+6 MD\nDurée\tInstantanée\n"
    reply = paste(club, "powers", f"{text}\nUn glas sonne pour 8 PPE, et porte à 30 m.")
    assert len(reply["results"]) == count
    assert ("is a guess" in " ".join(reply["warnings"])) == (count > 1)
