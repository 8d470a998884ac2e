"""A table whose columns are defined once, for a page that sorts it and for its CSV.

columns = [Column("Name", lambda row: row.name), Column("Wins", lambda row: row.wins)]
return sortable.page("wins.html", [SortableTable("wins", "Wins", columns, rows)])

The template draws `sortable_table(tables.wins)`, from `sortable.html`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import urlencode

from flask import Response, render_template, request

from assistant.common.errors import NotFoundError
from assistant.common.files import csv_text
from assistant.common.words import normalise
from web.common import forms

Row = TypeVar("Row")
Value = str | int | float | None

CSV_ARGUMENT, ALL_ARGUMENT = "csv", "all"  # each is given a table's id
EXTRA_CSV_DECIMALS = 2  # a spreadsheet goes on to calculate with them


class Cell(NamedTuple):
    text: str
    number: float | None  # what it sorts by, unless it is text or blank
    is_too_few: bool
    link: str | None
    image: str | None


@dataclass(frozen=True)
class Column(Generic[Row]):
    title: str
    value: Callable[[Row], Value]  # None is a blank
    _: KW_ONLY
    about: str = ""  # explains the title
    decimals: int = 0
    percent: bool = False  # the value is a share, from 0 to 1
    low_is_best: bool = False  # so the first click puts the lowest on top
    enough: Callable[[Row], bool] | None = None  # whether the sample is large enough to rank on
    link: Callable[[Row], str | None] | None = None
    image: Callable[[Row], str | None] | None = None
    csv_only: bool = False

    def cell(self, row: Row) -> Cell:
        value = self.value(row)
        if value is None or value == "":
            return Cell("", None, False, None, None)
        if isinstance(value, str):
            text, number = value, None
        else:
            text, number = f"{value:.{self.decimals}{'%' if self.percent else 'f'}}", value
        return Cell(
            text,
            number,
            self.enough is not None and not self.enough(row),
            self.link(row) if self.link else None,
            self.image(row) if self.image else None,
        )

    @property
    def csv_title(self) -> str:
        return f"{self.title} (%)" if self.percent else self.title

    def csv_value(self, row: Row) -> Value:
        value = self.value(row)
        if value is None or isinstance(value, str):
            return value
        return round(value * 100 if self.percent else value, self.decimals + EXTRA_CSV_DECIMALS)

    def best_first(self, rows: Iterable[Row]) -> list[Row]:
        """As sortable.js orders them: samples that are too small follow unranked, then blanks."""

        def key(row: Row) -> tuple[int, float, str]:
            value = self.value(row)
            if value is None or value == "":
                return 2, 0, ""
            if self.enough and not self.enough(row):
                return 1, 0, ""
            if isinstance(value, str):
                return 0, 0, normalise(value)
            return 0, value if self.low_is_best else -value, ""

        return sorted(rows, key=key)


class Heading(NamedTuple):
    title: str
    about: str
    is_number: bool
    first_order: str  # as `aria-sort` names it
    is_sorted: bool


@dataclass
class SortableTable(Generic[Row]):
    id: str  # in the page and in its CSV's address
    title: str  # names the file, and the table for a screen reader
    columns: Sequence[Column[Row]]
    source: Iterable[Row] | Callable[[], Iterable[Row]]  # a function is called only if needed
    sorted_by: str = ""  # a column's title; without one, the rows stay in their order
    most: int | None = None  # rows drawn until all are asked for, so that a long list costs no more

    @cached_property
    def rows(self) -> Sequence[Row]:
        rows = self.source() if callable(self.source) else self.source
        if not self.sorted_by:
            return rows if isinstance(rows, Sequence) else list(rows)  # it may be read lazily
        return {column.title: column for column in self.columns}[self.sorted_by].best_first(rows)

    @property
    def _shown(self) -> list[Column[Row]]:
        return [column for column in self.columns if not column.csv_only]

    @cached_property
    def cells(self) -> list[list[Cell]]:
        shown = self._shown
        most = None if self.id in request.args.getlist(ALL_ARGUMENT) else self.most
        return [[column.cell(row) for column in shown] for row in self.rows[:most]]

    @property
    def headings(self) -> list[Heading]:
        headings = []
        for index, column in enumerate(self._shown):
            is_number = any(row[index].number is not None for row in self.cells)
            order = "descending" if is_number and not column.low_is_best else "ascending"
            is_sorted = column.title == self.sorted_by
            headings.append(Heading(column.title, column.about, is_number, order, is_sorted))
        return headings

    @property
    def has_small_samples(self) -> bool:
        return any(cell.is_too_few for row in self.cells for cell in row)

    @property
    def csv_address(self) -> str:
        return self._address_with(CSV_ARGUMENT)

    @property
    def address_of_all(self) -> str | None:
        """None if every row is drawn already."""
        return self._address_with(ALL_ARGUMENT) if len(self.cells) < len(self.rows) else None

    def _address_with(self, argument: str) -> str:
        return f"?{urlencode([*request.args.items(multi=True), (argument, self.id)])}"

    def csv(self) -> str:
        values = ([column.csv_value(row) for column in self.columns] for row in self.rows)
        return csv_text([[column.csv_title for column in self.columns], *values])


def page(template: str, tables: Iterable[SortableTable[Any]], **context: Any) -> str | Response:
    """A page and its tables' CSV share a route, so the same people may read both."""
    by_id = {table.id: table for table in tables}
    wanted = request.args.get(CSV_ARGUMENT)
    if wanted is None:
        return render_template(template, tables=by_id, **context)
    if wanted not in by_id:
        raise NotFoundError("This page has no such table to export.")
    return forms.download_csv(by_id[wanted].csv(), f"{by_id[wanted].title}.csv")
