"""The real command and its API, for benchmarks and tests."""

import json
import re
import subprocess
import sys
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager

COMMAND = (sys.executable, "-m", "web.cli")
CLOSING_SECONDS = 60


def tableside(*arguments: object) -> str:
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


@contextmanager
def serving(*arguments: object) -> Iterator[tuple[str, subprocess.Popen[str]]]:
    """Runs `serve` or `demo` on a free port, and gives its sign-in link and its process."""
    command = [*COMMAND, *map(str, arguments), "--no-browser"]
    command += [] if "--port" in arguments else ["--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            links = (re.search(r"http://\S+", line) for line in process.stdout or ())
            yield next(link[0] for link in links if link), process
        finally:
            process.terminate()
            try:
                process.wait(CLOSING_SECONDS)
            finally:  # one that hangs is then an error, and not a run that never ends
                process.kill()


def api(link: str, token: str, path: str, body: object = None) -> bytes:
    url = f"{link.partition('/signin')[0]}/api/v1/{path}"
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(url, data, {"Authorization": f"Bearer {token}"})
    with urllib.request.urlopen(request, timeout=30) as response:
        return bytes(response.read())
