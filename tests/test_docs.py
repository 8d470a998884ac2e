"""Every relative link in the manual leads to a file, and every #anchor to a heading."""

import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

ROOT = Path(__file__).resolve().parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])

CODE_BLOCK = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"`[^`]*`")
HEADING = re.compile(r"^#+ (.+)$", re.MULTILINE)
LINK_TARGET = re.compile(r"\]\(([^)\s]+)[^)]*\)")


def prose(page: Path) -> str:
    return CODE_BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    """The anchors that GitHub gives a page's headings. A repeated one gets -1, -2 and so on."""
    titles = (LINK_TARGET.sub("", title).strip().lower() for title in HEADING.findall(prose(page)))
    slugs = Counter(re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles)
    return {f"{slug}-{n}" if n else slug for slug, count in slugs.items() for n in range(count)}


def resolves(page: Path, link: str) -> bool:
    url = urlsplit(link)
    if url.scheme:
        return True
    target = page.parent / unquote(url.path) if url.path else page
    if url.fragment and target.suffix == ".md" and target.is_file():
        return unquote(url.fragment) in anchors(target)
    return target.exists()


def broken_links(page: Path) -> list[str]:
    links = LINK_TARGET.findall(CODE_SPAN.sub("", prose(page)))
    return [link for link in links if not resolves(page, link)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_resolves(page):
    assert broken_links(page) == []


def test_missing_files_and_headings_are_noticed(tmp_path):
    (tmp_path / "other.md").write_text("# A seat's `own` entries\n```sh\n# comment\n```\n")
    page = tmp_path / "page.md"
    page.write_text(
        "# Limits\n## Limits\n"
        "[a](other.md#a-seats-own-entries) [b](#limits-1) [c](https://example.org) `[d](code)`\n"
        "[e](gone.md) ![f](gone.png) [g](other.md#comment) [h](#limits-2)\n"
    )
    assert broken_links(page) == ["gone.md", "gone.png", "other.md#comment", "#limits-2"]
