"""Android: Runoff."""

from typing import Any

from assistant.formats import TableFormat

FORMATS: tuple[TableFormat[Any], ...] = ()
