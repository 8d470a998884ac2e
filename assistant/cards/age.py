"""Whether card data may have been overtaken by newer cards and lists."""

import datetime
from contextlib import suppress

from assistant.common.findings import Finding

STALE_AFTER_DAYS = 60
UPDATE = "Update it on the Cards page, or with `tableside cards update`."


def stale_data(
    dated: str | None, day: datetime.date, advice: str = UPDATE, what: str = "card data"
) -> Finding | None:
    """A warning for whoever relies, on that day, on data of that date."""
    if not dated or (day - datetime.date.fromisoformat(dated)).days <= STALE_AFTER_DAYS:
        return None
    message = (
        f"The {what} is of {dated}, over {STALE_AFTER_DAYS} days before {day}, "
        "so newer lists may exist."
    )
    return Finding("stale-data", "warning", message, advice)


def newest(dates: list[object]) -> str | None:
    """Of the dates in published data, where a set that is only announced has none."""
    found = []
    for date in dates:
        with suppress(ValueError):
            found.append(datetime.date.fromisoformat(str(date)[:10]))
    return str(max(found)) if found else None
