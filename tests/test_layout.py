"""What the folders promise, beyond the imports that import-linter checks."""

import re

import pytest

from tests.helpers.needs import ROOT

GAME_WORDS = re.compile(
    r"netrunner|destiny|\brift\b|runoff|\bcorp\b|\brunner\b(?!-up)|agenda|influence|jinteki"
    r"|cobra|aesop|alwaysberunning",
    re.I,
)
PACKAGES = ("scanner", "assistant", "web")
# A migration describes what a release stored, whatever the code has become since.
NOT_SHARED = {"games", "vendor", "migrations"}


@pytest.mark.parametrize("package", PACKAGES)
def test_shared_code_names_no_game(package):
    files = [
        path
        for path in (ROOT / package).rglob("*")
        if path.suffix in (".py", ".html", ".js", ".css")
        if NOT_SHARED.isdisjoint(path.relative_to(ROOT).parts)
    ]
    named = {
        str(path.relative_to(ROOT)): found[0]
        for path in files
        if (found := GAME_WORDS.search(path.read_text("utf-8")))
    }
    assert len(files) > 30
    assert named == {}


@pytest.mark.parametrize("package", PACKAGES)
def test_every_folder_is_in_the_tour(package):
    tour = (ROOT / "CONTRIBUTING.md").read_text("utf-8").split(f"| `{package}/` |")[1]
    table = tour.split("\n\n")[0]
    folders = {path.parent.name for path in (ROOT / package).glob("*/__init__.py")}
    assert set(re.findall(r"`(\w+)/(?:NAME/)?`", table)) == folders
