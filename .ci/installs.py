"""Installs Tableside as its users do, and watches each demo run outside the checkout.

One environment gets a built wheel with the oldest release of each dependency that we allow. The
other gets the newest, through pip and a git URL. Neither has libzbar or a UTF-8 locale.
It also checks that pipx would compile nothing on a Mac or on Windows.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import tomllib
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

ROOT = Path(__file__).resolve().parent.parent
# By each `--game`, the tables that its simulated cameras play at.
FILMED = {
    "netrunner": ("netrunner-draft", "netrunner-game"),
    "runoff": ("runoff",),
    "destiny": ("destiny-draft",),
    "rift": ("rift-draft",),
}
PATIENCE_SECONDS = 240  # a demo takes a few, but the computer may be busy
HIDE_ZBAR = """
import ctypes.util
find = ctypes.util.find_library
ctypes.util.find_library = lambda name: None if name == "zbar" else find(name)
"""
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
PACKAGES = ("scanner", "assistant", "web")
UV = (sys.executable, "-m", "uv", "--system-certs")
OTHER_COMPUTERS = ("x86_64-apple-darwin", "aarch64-apple-darwin", "x86_64-pc-windows-msvc")
OLDEST_MACOS = "12.0"


def run(*command: str | Path, env: dict[str, str] | None = None) -> str:
    done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        sys.exit(f"Failed: {' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def snapshot(repository: Path) -> list[str]:
    """Commits the working tree to a new repository, and gives the packages' files."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    env["GIT_CONFIG_GLOBAL"] = os.devnull
    git = ("git", "-C", ROOT, f"--git-dir={repository}", f"--work-tree={ROOT}")
    author = ("-c", "user.name=Tableside", "-c", "user.email=check@tableside.invalid")
    run("git", "init", "--bare", repository, env=env)
    run(*git, "add", "pyproject.toml", "README.md", ".gitignore", *PACKAGES, env=env)
    run(*git, *author, "commit", "--message=Snapshot", env=env)
    return run(*git, "ls-files", *PACKAGES, env=env).splitlines()


def check_wheels() -> None:
    """Left to itself, an installer takes the newest release, even if it has no wheel."""
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    for computer in OTHER_COMPUTERS:
        resolve = (*UV, "pip", "compile", "--no-header", "--no-annotate", ROOT / "pyproject.toml")
        newest, ready = (
            set(run(*resolve, f"--python-platform={computer}", *only, env=env).split())
            for only in ((), ("--only-binary=:all:",))
        )
        if compiled := newest - ready:
            sys.exit(f"{computer} would compile {compiled}. It has wheels for {ready - newest}.")
        print(f"{computer}: all {len(newest)} dependencies have wheels")


def install_oldest(venv: Path) -> None:
    dist = venv.with_name("dist")
    run(*UV, "build", "--wheel", "--python", sys.executable, "--out-dir", dist, ROOT)
    run(*UV, "venv", "--python", sys.executable, venv)
    # Named here, they are direct dependencies. Through the wheel alone they would get the newest.
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    oldest = ("--resolution=lowest-direct", "--only-binary=:all:", *needs)
    run(*UV, "pip", "install", "--python", venv, *oldest, *dist.glob("*.whl"))


def install_from_git(venv: Path, repository: Path) -> None:
    run(sys.executable, "-m", "venv", venv)
    run(venv / "bin/pip", "install", "--no-compile", f"git+{repository.as_uri()}")


def wait_for(what: str, has_happened: Callable[[], object], demo: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not has_happened():
        if demo.poll() is not None or time.monotonic() > deadline:
            sys.exit(f"The demo never gave {what}.")
        time.sleep(0.5)


class Installed:
    """The `tableside` command of one environment."""

    def __init__(self, venv: Path) -> None:
        self.venv, self.tableside = venv, venv / "bin/tableside"
        (self.packages,) = venv.glob("lib/*/site-packages")
        self.env = {"PATH": os.defpath, "HOME": str(venv), **ASCII_LOCALE}
        self.env |= {"PYTHONPATH": str(Path.cwd()), "TABLESIDE_HOME": str(venv / "home")}

    def check(self, files: list[str]) -> None:
        if lacking := [name for name in files if not (self.packages / name).exists()]:
            sys.exit(f"Not installed: {', '.join(lacking)}")
        probe = (
            "import cv2, locale; from scanner.qr.libraries import _pyzbar;"
            "assert _pyzbar() is None and 'utf' not in locale.getencoding().lower();"
            "print(cv2.__version__)"
        )
        opencv = run(self.venv / "bin/python", "-c", probe, env=self.env).strip()
        run(self.tableside, "labels", "badges", "--pdf", self.venv / "badges.pdf", env=self.env)
        for game in FILMED:
            pages = self._watch(game)
            print(f"{self.venv.name}, OpenCV {opencv}: {game} scans, and {pages} addresses load")

    @contextmanager
    def _demo(self, game: str) -> Iterator[tuple[subprocess.Popen[bytes], str, Path]]:
        """The process, its sign-in link and its data folder."""
        scratch, log = self.venv / game, self.venv / f"{game}.log"
        scratch.mkdir()
        command = (self.tableside, "demo", "--game", game, "--port", "0", "--no-browser")
        with log.open("wb") as out:
            env = self.env | {"TMPDIR": str(scratch)}
            demo = subprocess.Popen(command, env=env, stdout=out, stderr=out)

        def printed() -> str:
            return log.read_text("utf-8", "replace")

        try:
            wait_for("its link", lambda: "Ctrl+C" in printed(), demo)
            (home,) = scratch.glob("tableside-demo-*")
            yield demo, re.findall(r"http://\S+/signin/\S+", printed())[0], home
            if "Traceback" in printed():
                sys.exit("The demo printed an error.")
        except BaseException:
            print(printed(), file=sys.stderr)
            raise
        finally:
            demo.kill()
            demo.wait()

    def _watch(self, game: str) -> int:
        with self._demo(game) as (demo, link, home):
            in_its_home = self.env | {"TABLESIDE_HOME": str(home)}
            token = run(self.tableside, "token", "judge", env=in_its_home).strip()
            site = Site(link, token)
            tables = json.loads(site.get("/api/v1/tables"))["tables"]
            ids = [next(t["id"] for t in tables if t["format"] == kind) for kind in FILMED[game]]
            wait_for("an event from a scan", lambda: all(map(site.has_scanned, ids)), demo)
            pages = [f"/{part}/{table_id}" for part in ("tables", "overlay") for table_id in ids]
            html = "".join(site.get(page).decode() for page in ("/", "/cameras", *pages))
            static = set(re.findall(r'"(/static/[^"]+)"', html))
            if not static or not all(map(site.get, static)):
                sys.exit(f"A static file is empty, or the pages name none: {static}")
            return 2 + len(pages) + len(static)


class Site:
    """A browser that is signed in as the host, and reads records as a judge."""

    def __init__(self, link: str, token: str) -> None:
        self._link, self._judge = link, {"Authorization": f"Bearer {token}"}
        no_proxy, cookies = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        self._browser = urllib.request.build_opener(no_proxy, cookies)
        self.get(link)

    def get(self, path: str) -> bytes:
        headers = self._judge if path.startswith("/api/") else {}
        request = urllib.request.Request(urljoin(self._link, path), headers=headers)
        with self._browser.open(request, timeout=PATIENCE_SECONDS) as response:
            return bytes(response.read())

    def has_scanned(self, table_id: str) -> bool:
        """The simulated players' taps name no labels, and never play a card."""
        _, *events = map(json.loads, self.get(f"/api/v1/tables/{table_id}/record").splitlines())
        by_face = any(event["type"] == "play" and event.get("card") for event in events)
        return by_face or any(event.get("label") or event.get("labels") for event in events)


def main() -> None:
    check_wheels()
    with tempfile.TemporaryDirectory(prefix="tableside-installs-") as folder:
        outside = Path(folder)
        wheel, git, repository = outside / "wheel", outside / "git", outside / "tableside.git"
        files = snapshot(repository)
        install_oldest(wheel)
        install_from_git(git, repository)
        (start := outside / "start").mkdir()
        (start / "sitecustomize.py").write_text(HIDE_ZBAR, "utf-8")
        os.chdir(start)
        for venv in (wheel, git):
            Installed(venv).check(files)


if __name__ == "__main__":
    main()
