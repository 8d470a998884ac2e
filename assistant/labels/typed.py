"""Labels that are typed by their printed numbers, when no camera can read them."""

import re
from collections.abc import Iterable, Sequence

from assistant.common.errors import InputError
from assistant.labels.payloads import SHORT_DIGITS, short_number


def labels_numbered(labelled: Iterable[str], typed: str, blanks: Sequence[str] = ()) -> list[str]:
    """The labels whose printed numbers were typed, with spaces or commas between them."""
    numbers = re.sub(r"(?<!\w)(\d{3}) (\d{3})(?!\w)", r"\1\2", typed).replace(",", " ").split()
    labels, problems, known = [], [], dict.fromkeys([*labelled, *blanks])
    for number in numbers:
        found = [label for label in known if number in (label, short_number(label))]
        if len(found) == 1:
            labels += found
        elif found:
            problems.append(f"Two labels are numbered {number}. Scan the card instead.")
        else:
            problems.append(f"No label at this table is numbered {number}.")
    if problems or not numbers:
        raise InputError(*problems or [f"Type the {SHORT_DIGITS} digits printed on each label."])
    return labels
