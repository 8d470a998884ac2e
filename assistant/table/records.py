"""Table records: JSON Lines, the table and then its events."""

import json

from assistant.common.errors import InputError, explained
from assistant.common.files import json_lines, parse_json
from assistant.rules.log import Event, Header
from assistant.table.table import Table, parse_event, parse_header


def read_record(data: bytes, source: str) -> Table:
    with explained(source):
        lines = json_lines(data)
    if next(filter(None, map(str.strip, lines)), "") in ("[", "{"):
        raise InputError(f"{source}: a record has one whole JSON object on each line")
    header: Header | None = None
    events: list[Event] = []
    for line_number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        with explained(f"{source}, line {line_number}"):
            raw = parse_json(line.strip())
            if header is None:
                header = parse_header(raw)
            else:
                events.append(parse_event(header, raw, len(events) + 1))
    if header is None:
        raise InputError(f"{source}: the file is empty")
    return Table(header, events)


def write_record(table: Table) -> str:
    lines = [table.line.model_dump(mode="json"), *(event.as_json() for event in table.events)]
    return "".join(json.dumps(line) + "\n" for line in lines)
