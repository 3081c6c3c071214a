"""A library as a person reads it: its sections, and the figures of each in words."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from django.http import Http404
from django.utils import formats
from django.utils.translation import gettext as _

from campaigns.schema_forms.shapes import MISSING, Shape
from campaigns.words import say
from rules.library import Item, Library, Numbered
from rules.random_tables.models import RandomTable, Row
from rules.rulebook import Rulebook
from rules.schema import Inline, Label, Model, Ref
from rules.tally import Tally
from rules.text import metres, msg, named, signed

OTHER_FIGURES = "figures"
MOST_COLUMNS = 6
OF_A_RESISTANCE = {"kind", "factor"}
IN_THE_TOTALS = ("notes", "modifiers", "skills")


@dataclass
class Section:
    """A table, which has a `count`, or some of the other `fields`."""

    key: str
    title: str
    help: str = ""
    count: int | None = None
    fields: list[str] = field(default_factory=list)


@dataclass
class Fact:
    """A labelled figure. It has a `text`, or a numbered `run` of numbers, or `rows` of further facts."""

    label: str
    text: str = ""
    is_ours: bool = False
    run: list[tuple[int, str]] = field(default_factory=list)
    rows: "list[list[Fact]]" = field(default_factory=list)
    is_grid: bool = False

    @property
    def has_lines(self) -> bool:
        return "\n" in self.text

    @property
    def holds_ours(self) -> bool:
        return self.is_ours or any(fact.holds_ours for row in self.rows for fact in row)


def sections(library: Library, *, for_gm: bool = True) -> dict[str, Section]:
    """Each table and each large figure has a section, and the small figures share the last."""
    found, others = {}, Section(OTHER_FIGURES, _("Other figures"))
    tables = dict(library.tables())
    for name, shape in Shape(type(library)).fields().items():
        if library.is_secret(name) and not for_gm:
            continue
        if name in tables:
            found[name] = Section(name, shape.label, shape.help, count=len(tables[name]))
        elif shape.is_model or (shape.origin is list and not shape.item().choices and not shape.hint(Inline)):
            found[name] = Section(name, shape.label, shape.help, fields=[name])
        else:
            others.fields.append(name)
    return found | {others.key: others}


def section_of(library: Library, key: str) -> Section:
    if section := sections(library).get(key):
        return section
    raise Http404


@cache
def _starter(game: type[Rulebook]) -> dict[str, Any]:
    return game.starter()


class Describer:
    """Puts figures into words. One that is labelled as ours counts as such while it is the starter pack's."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook, self.library = rulebook, rulebook.library
        self.starter = _starter(type(rulebook))

    def entry(self, table: str, entry: Item) -> list[Fact]:
        if table in self.library.sheet_tables:
            own = {name: shape for name, shape in Shape(type(entry)).fields().items() if name != "name"}
            sheet = self._foe(own.pop("sheet"), entry.dump()["sheet"])
            return self._facts(own, entry.dump(), {}, brief=True) + sheet
        original = {} if (table, entry.id) in self.library.printed else _twin(entry.dump(), self.starter[table])
        shapes = {name: shape for name, shape in Shape(type(entry)).fields().items() if name != "name"}
        return self._facts(shapes, entry.dump(), original, brief=True)

    def in_full(self, entry: Item) -> list[Fact]:
        """For checking what was read: every figure, with a line for each row, and none of the notes."""
        values = entry.dump()
        facts = self.sheet(type(entry), values, but=("name", "sheet", "notes", "rows"))
        if isinstance(entry, RandomTable):
            facts.append(Fact(_("Rows"), "\n".join(map(_as_printed, entry.rows))))
        if sheet := getattr(entry, "sheet", None):
            facts += [*self.dice(values["sheet"]), *self.sheet(type(sheet), values["sheet"], but=IN_THE_TOTALS)]
            facts += self._totals(values["sheet"])
        return [fact for fact in facts if fact.text]

    def dice(self, stored: dict[str, Any]) -> list[Fact]:
        """Those of a creature, whose sheet shows one rolled copy."""
        told = ", ".join(f"{say(label)}\N{NO-BREAK SPACE}{dice}" for label, dice in self.rulebook.dice_of(stored))
        return [Fact(_("Rolled for each copy"), told)] if told else []

    def _totals(self, stored: dict[str, Any]) -> list[Fact]:
        """As a book states them, where the sheet holds only how far they are from the rules' own."""
        if not stored.get("attributes"):
            return []
        profile = self.rulebook.profile(stored, "npc")
        return [
            Fact(say(stat.label), say(stat.text)) for stat in (*profile.glance(Tally()), *profile.key_skills(Tally()))
        ]

    def in_brief(self, entry: Item, *, but: Collection[str]) -> str:
        """Its figures on one line."""
        return " · ".join(self._figures(Shape(type(entry)), entry.dump(), but))

    def _foe(self, sheet: Shape, values: dict[str, Any]) -> list[Fact]:
        """A few lines: each part of the sheet that is filled in is one fact."""
        filled = {name: shape for name, shape in sheet.fields().items() if values[name] != shape.default}
        shapes = sorted(filled.items(), key=lambda pair: pair[0] == "notes")
        return self.dice(values) + [
            Fact(shape.label, (self._modifiers if name == "modifiers" else self._gist)(shape, values[name]))
            for name, shape in shapes
        ]

    def _modifiers(self, shape: Shape, rows: list[dict[str, Any]]) -> str:
        """Those that share a name stand together, each as what it adds to and how much."""
        fields, by_name = shape.item().fields(), dict[str, list[str]]()
        for row in rows:
            targets = [
                self._text(part, row[key])
                for key, part in fields.items()
                if key != "name" and isinstance(row[key], str)
            ]
            by_name.setdefault(say(named(row["name"])), []).append(
                "\N{NO-BREAK SPACE}".join([*targets, signed(row["value"])])
            )
        return "; ".join(f"{name} ({', '.join(told)})" for name, told in by_name.items())

    def sheet(self, model: type[Model], values: dict[str, Any], *, but: Collection[str]) -> list[Fact]:
        """Every figure that is filled in. Each row of a list has a line."""
        facts = []
        for name, shape in Shape(model).fields().items():
            if name in but or not values[name] or values[name] == shape.default:
                continue
            if shape.origin is list and shape.item().is_model:
                facts.append(Fact(shape.label, "\n".join(self._row(shape.item(), row) for row in values[name])))
            else:
                facts.append(Fact(shape.label, self._gist(shape, values[name])))
        return facts

    def _row(self, shape: Shape, values: dict[str, Any]) -> str:
        if values.keys() >= OF_A_RESISTANCE:
            kind, factor = (self._text(shape.fields()[key], values[key]) for key in ("kind", "factor"))
            return " ".join([kind, f"×{factor}", *self._figures(shape, values, but=OF_A_RESISTANCE)])
        name = [self._text(shape.fields()["name"], values["name"])] if "name" in values else []
        return " · ".join([*name, *self._figures(shape, values)])

    def _figures(self, shape: Shape, values: dict[str, Any], but: Collection[str] = ()) -> Iterator[str]:
        """Those that are filled in: the damage first, and each measure with its unit."""
        for key, part in sorted(shape.fields().items(), key=lambda field: field[0] != "damage"):
            if key in (*but, "name", "description") or (value := values[key]) == part.default:
                continue
            if key == "kg":
                yield say(msg("{kg} kg", kg=self._text(part, value)))
            elif key.endswith("_m"):
                yield f"{part.label.removesuffix(' (m)')} {say(metres(value))}"
            elif key == "reach":
                yield self._text(part, value)
            else:
                yield part.label if value is True else f"{part.label} {self._gist(part, value)}"

    def _gist(self, shape: Shape, value: Any) -> str:
        if shape.origin is list:
            return ", ".join(self._gist(shape.item(), item) for item in value)
        if shape.is_model and value.keys() >= OF_A_RESISTANCE:
            return self._row(shape, value)
        if not shape.is_model:
            return self._text(shape, value)
        fields = shape.fields()
        if not any(part.is_required for part in fields.values()):
            pairs = (f"{part.label}\N{NO-BREAK SPACE}{value[name]}" for name, part in fields.items() if value[name])
            return ", ".join(pairs)
        words = [self._text(part, value[name]) for name, part in fields.items() if part.is_required]
        ticks = [part.label for name, part in fields.items() if value[name] is True]
        return " ".join([say(named(words[0])), *words[1:], *(f"({tick})" for tick in ticks)])

    def figures(self, names: list[str]) -> list[Fact]:
        shapes = Shape(type(self.library)).fields()
        return self._facts({name: shapes[name] for name in names}, self.library.dump(), self.starter, brief=False)

    def _facts(self, shapes: dict[str, Shape], values: Any, original: Any, *, brief: bool) -> list[Fact]:
        """Where `brief`, whatever is blank by default and still so is left out."""
        facts = []
        for name, shape in shapes.items():
            value, old = values[name], original.get(name, MISSING)
            if brief and not value and value == shape.default:
                continue
            if shape.is_model:
                facts += self._facts(shape.fields(), value, {} if old is MISSING else old, brief=brief)
            else:
                facts.append(self._fact(shape, value, old))
        return facts

    def _fact(self, shape: Shape, value: Any, old: Any) -> Fact:
        label = shape.hint(Label)
        fact = Fact(shape.label, is_ours=bool(label and label.ours) and value == old)
        if shape.origin is list and shape.item().is_model:
            columns = dict(sorted(shape.item().fields().items(), key=lambda column: not column[1].is_required))
            originals = [] if old is MISSING else old
            fact.is_grid = len(columns) <= MOST_COLUMNS
            fact.rows = [self._facts(columns, row, _twin(row, originals), brief=not fact.is_grid) for row in value]
        elif numbered := shape.hint(Numbered):
            fact.run = list(enumerate((formats.number_format(n, force_grouping=True) for n in value), numbered.first))
        else:
            fact.text = self._text(shape, value)
        return fact

    def _text(self, shape: Shape, value: Any) -> str:
        if isinstance(value, list):
            return (" + " if shape.item().choices else ", ").join(self._text(shape.item(), item) for item in value)
        if isinstance(value, dict):
            write = signed if (shape.value().limit("ge") or 0) < 0 else str
            is_a_list = write is signed and (ref := shape.hint(Ref)) and ref.table == "skills"
            pairs = [
                f"{self._text(shape.item(), key)}\N{NO-BREAK SPACE}{write(n)}"
                for key, n in value.items()
                if n or is_a_list
            ]
            return ", ".join(pairs) or "—"
        if value is None:
            return "—"
        if ref := shape.hint(Ref):
            return say(named(self.library.name_of(ref.table, value)))
        if isinstance(value, bool):
            return _("Yes") if value else _("No")
        if isinstance(value, float):
            return formats.number_format(int(value) if value.is_integer() else value)
        return shape.choices.get(value) or say(named(value) if isinstance(value, str) else value)


def _as_printed(row: Row) -> str:
    scores, labels = "–".join(map(str, dict.fromkeys((row.first, row.last)))), Shape(Row).fields()
    more = (f"{labels[key].label} → {told}" for key, told in (("table", row.table), ("fight", row.fight)) if told)
    return " · ".join(filter(None, (scores, row.text, *more)))


def _twin(row: dict[str, Any], originals: list[dict[str, Any]]) -> dict[str, Any]:
    """The starter pack's row for the same thing, which the first field names."""
    first = next(iter(row))
    return next((original for original in originals if original[first] == row[first]), {})
