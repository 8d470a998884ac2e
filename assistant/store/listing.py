"""The rows of a query that grows with every event, of which a page wants only the first few."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar, overload

from assistant.store.database import Database

Row = TypeVar("Row")


class Listing(Sequence[Row]):
    """`listing[:10]` reads ten rows, and `len(listing)` none. It keeps what it has read."""

    def __init__(
        self, database: Database, make: Callable[..., Row], query: str, order: str, *values: object
    ) -> None:
        self._database, self._make = database, make
        self._query, self._order, self._values = query, order, values
        self._read: dict[int | None, list[Row]] = {}  # by how many were asked for

    @cached_property
    def _length(self) -> int:
        ((count,),) = self._database.rows(f"SELECT count(*) FROM ({self._query})", *self._values)
        return int(count)

    def _first(self, most: int | None) -> list[Row]:
        if most not in self._read:
            query = f"{self._query} ORDER BY {self._order} LIMIT {-1 if most is None else most}"
            rows = self._database.rows(query, *self._values)
            self._read[most] = [self._make(*row) for row in rows]
        return self._read[most]

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Row]:
        return iter(self._first(None))

    @overload
    def __getitem__(self, index: int) -> Row: ...

    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...

    def __getitem__(self, index: Any) -> Row | list[Row]:
        is_beginning = isinstance(index, slice) and index.start is None and index.step is None
        found: Row | list[Row] = self._first(index.stop if is_beginning else None)[index]
        return found
