"""A model's fields as roster columns, listed once for both reading and writing.

A field's own type, bounds and default say how its cell is read, so most columns need only a title.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from tracker.core.engine.fields import FieldSpec, fields_of
from tracker.core.roster.cells import Cells, numbered, part_of
from tracker.core.state.library import Template
from tracker.core.state.model import Model

M = TypeVar("M", bound=Model)
Values = Mapping[str, Any]
"""By field."""
_NUMBERED = re.compile(r" (\d{1,3})$")


class Column(NamedTuple):
    name: str
    aliases: tuple[str, ...] = ()
    help: str = ""
    example: str = ""
    repeats: bool = False
    """It may come again with a number, as Weapon 2 does."""


@dataclass(frozen=True)
class Figure:
    """A column that holds one field."""

    field: str
    title: str
    aliases: tuple[str, ...] = ()
    help: str = ""
    example: str = ""
    _: KW_ONLY
    rare: bool = False
    """Written only if it differs from the field's default."""
    quiet: bool = False
    """An empty cell is not listed among the defaults that were filled in."""
    words: Mapping[str, str] | None = None
    """Every accepted spelling, in lower case, with its meaning."""
    out_of: str = ""
    """The field with the full value, for a cell such as "13 of 30"."""
    read: Callable[[Cells, str, Values], Values] | None = None
    """Replaces the usual reading. It gets the column and the values so far, and returns those it sets."""
    write: Callable[[Any], str] | None = None
    """Replaces the usual writing. It gets the whole model."""


def rare_figures(titles: Mapping[str, str]) -> list[Figure]:
    """Columns that few rows have, from the title of each field."""
    return [Figure(field, title, rare=True, quiet=True) for field, title in titles.items()]


def _read_value(cells: Cells, column: str, figure: Figure, spec: FieldSpec, default: Any) -> Any:
    words = figure.words or {option.value.casefold(): option.value for option in spec.fixed}
    if spec.optional and not cells.has(column):
        return default
    if spec.kind == "picks":
        parts = [Cells(cells.row, {column: part}) for part in cells.items(column)]
        return [part.word(column, words, "") for part in parts]
    if words:
        return cells.word(column, words, default)
    if spec.kind == "dice":
        return cells.dice(column, default)
    if spec.kind == "flag":
        return cells.flag(column, default)
    if spec.kind == "text":
        text = cells.text(column, default)
        return "" if text.casefold() == "none" and not spec.default else text
    number = cells.whole if spec.kind == "whole" else cells.number
    return number(column, default or 0, int(spec.lowest or 0), int(spec.highest or 9999))


def _written(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            # Three decimals would read as a thousands separator.
            return f"{value:.0f}" if value.is_integer() else f"{value:.4f}"
        case tuple():
            return "; ".join(value)
    return str(value) or "none"


class Figures(Generic[M]):
    """Some fields of a sheet or of a piece of gear, in the order that they are read and written."""

    def __init__(self, model: type[M], *figures: Figure) -> None:
        self.model, self.figures = model, figures
        self.columns = tuple(Column(f.title, f.aliases, f.help, f.example) for f in figures)

    def read(self, cells: Cells, usual: Values | None = None, index: int = 0) -> dict[str, Any]:
        """An empty cell takes its value from `usual`, or else from the model."""
        specs = fields_of(self.model)
        fields = (field for figure in self.figures for field in (figure.field, figure.out_of) if field)
        values = {field: specs[field].default for field in fields} | dict(usual or {})
        for figure in self.figures:
            field, column = figure.field, numbered(figure.title, index)
            if figure.quiet and not cells.has(column):
                continue
            if figure.read:
                values |= figure.read(cells, column, values)
            elif figure.out_of:
                values[field], values[figure.out_of] = cells.part(column, values[figure.out_of], 9999)
            else:
                values[field] = _read_value(cells, column, figure, specs[field], values[field])
        return values

    def write(self, thing: M, index: int = 0) -> dict[str, str]:
        cells = {}
        for figure in self.figures:
            value, column = getattr(thing, figure.field), numbered(figure.title, index)
            if figure.rare and value == fields_of(self.model)[figure.field].default:
                continue
            if figure.write:
                cells[column] = figure.write(thing)
            elif figure.out_of:
                cells[column] = part_of(value, getattr(thing, figure.out_of))
            else:
                cells[column] = _written(value)
        return cells


class GearColumns(Generic[M]):
    """The columns for one kind of gear. They repeat with a number for each further piece."""

    def __init__(
        self,
        kind: str,
        model: type[M],
        name: Column,
        *figures: Figure,
        implied_by: Sequence[str] | None = None,
        unnamed: str = "",
        unlisted: Values | None = None,
        fills_gaps: bool = True,
    ) -> None:
        """A cell under `implied_by` (by default, any column) makes a nameless piece, called `unnamed`.

        A piece that is not in the library starts from `unlisted`. Without `fills_gaps`, so does one that
        has any figure stated.
        """
        self.kind, self.model, self.figures = kind, model, Figures(model, *figures)
        self.title = name.name
        self.columns = tuple(column._replace(repeats=True) for column in (name, *self.figures.columns))
        self._implied_by = [figure.title for figure in figures] if implied_by is None else implied_by
        self._unnamed, self._unlisted = unnamed or kind.capitalize(), unlisted or {}
        self._fills_gaps = fills_gaps

    def guess(self, cells: Cells, name: str, index: int) -> Values:
        """What a piece that is not from the library starts with, before its cells are read."""
        return self._unlisted

    def _from_library(self, cells: Cells, name: str, index: int) -> Values | None:
        """A piece that has all its usual figures stated owes the library nothing."""
        stated = {f.title: cells.has(numbered(f.title, index)) for f in self.figures.figures}
        usual = [stated[figure.title] for figure in self.figures.figures if not (figure.rare or figure.quiet)]
        if (usual and all(usual)) or (any(stated.values()) and not self._fills_gaps):
            return None
        template = cells.stocked(self.kind, name) if any(stated.values()) else cells.borrow(self.kind, name)
        return self.model.model_validate({**template.data, "name": name}).model_dump() if template else None

    def read(self, cells: Cells, name: str, index: int = 0) -> M:
        columns = [numbered(figure.title, index) for figure in self.figures.figures]
        stock = self._from_library(cells, name, index)
        figures = self.figures.read(cells, stock or self.guess(cells, name, index), index)
        if stock and not any(map(cells.has, columns)):
            cells.defaults = {what: text for what, text in cells.defaults.items() if what not in columns}
            figures = dict(stock)
        return self.model.model_validate(figures | {"name": name})

    def read_all(self, cells: Cells) -> list[M]:
        return [piece for _, piece in self.read_indexed(cells)]

    def read_indexed(self, cells: Cells) -> Iterator[tuple[int, M]]:
        """Each piece in the row, with the index of its columns."""
        for index in indexes(cells):
            if any(cells.has(numbered(title, index)) for title in (self.title, *self._implied_by)):
                yield index, self.read(cells, cells.text(numbered(self.title, index), self._unnamed), index)

    def write(self, piece: M, index: int = 0) -> dict[str, str]:
        return {numbered(self.title, index): vars(piece)["name"]} | self.figures.write(piece, index)

    def write_all(self, pieces: Iterable[M]) -> dict[str, str]:
        cells: dict[str, str] = {}
        for index, piece in enumerate(pieces):
            cells |= self.write(piece, index)
        return cells

    def write_with_skills(self, weapons: Iterable[M], level_in: Callable[[str], int]) -> dict[str, str]:
        """As `write_all`, with the Skill cell that `with_skills` reads after each weapon's name."""
        cells = {}
        for index, weapon in enumerate(weapons):
            cells[numbered(self.title, index)] = vars(weapon)["name"]
            cells[numbered("Skill", index)] = str(level_in(vars(weapon)["skill"]))
            cells |= self.figures.write(weapon, index)
        return cells

    def write_template(self, template: Template) -> dict[str, str]:
        return self.figures.write(from_template(self.model, template))


def indexes(cells: Cells) -> range:
    """From zero up to the row's highest numbered column."""
    numbers = (int(found[1]) for column in cells.texts if (found := _NUMBERED.search(column)))
    return range(max([1, *numbers]))


def with_skills(
    cells: Cells, weapons: Iterable[tuple[int, M]], skills: dict[str, int], highest: int
) -> list[M]:
    """Adds each weapon's Skill cell to `skills`. A weapon that disagrees gets a skill of its own name."""
    kept = []
    for index, weapon in weapons:
        if cells.has(column := numbered("Skill", index)):
            level, skill = cells.whole(column, highest=highest), vars(weapon)["skill"]
            if skills.get(skill, level) != level:
                skill = vars(weapon)["name"]
                weapon = weapon.but(skill=skill)
            skills[skill] = level
        kept.append(weapon)
    return kept


def as_template(kind: str, piece: Model) -> Template:
    data = piece.model_dump(mode="json")
    return Template(kind=kind, name=data.pop("name"), data=data)


def from_template(model: type[M], template: Template) -> M:
    return model.model_validate({**template.data, "name": template.name})
