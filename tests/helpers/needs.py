"""What some tests need from outside the repository, and what happens without it."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"


def missing(what):
    """Skip for a missing program, except in CI, which must install it."""
    if os.environ.get("CI"):
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed")


def program(*names):
    """The path of the first of these programs that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


def shared(path):
    """Third-party data, which is kept beside the checkout and never committed."""
    found = ROOT.parent / "shared" / path
    if not found.exists():
        pytest.skip(f"third-party data ../shared/{path} is absent")
    return found
