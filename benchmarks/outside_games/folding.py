"""The CPU that it takes to replay the games. It runs in another checkout too, so it stands alone.

`python folding.py RECORDS` prints the seconds for a file with one record, as a JSON list, a line.
"""

import json
import sys
import time
from pathlib import Path

from assistant.table.table import Table, parse_event, parse_header

REPEATS = 7

if __name__ == "__main__":
    seconds = 0.0
    for record in Path(sys.argv[1]).read_bytes().splitlines():
        line, *raw = json.loads(record)
        header = parse_header(line)
        events = [parse_event(header, event, number) for number, event in enumerate(raw, 1)]
        times = []
        for _ in range(REPEATS):
            started = time.process_time()
            assert Table(header, events).state
            times.append(time.process_time() - started)
        seconds += min(times)
    print(seconds)
