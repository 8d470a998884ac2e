"""Finds each feature's routes, templates and static files in its folder."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from flask import Blueprint, Response, send_from_directory, url_for
from jinja2 import BaseLoader, ChoiceLoader, FileSystemLoader, PrefixLoader
from markupsafe import Markup

import web

WEB = Path(web.__file__).parent
COMMON = WEB / "common"
# `web/decks/templates/check.html` is "decks/check.html", and likewise for `static` and for games.
# What is in `common` has no prefix.
FOLDERS = {path.parent.name: path.parent for path in WEB.glob("**/templates")}


def blueprints() -> Iterator[Blueprint]:
    """That of every module that has one."""
    for module in pkgutil.walk_packages(web.__path__, "web."):
        if not module.name.startswith("web.cli"):
            found = getattr(import_module(module.name), "blueprint", None)
            yield from [found] if found else []


def template_loader() -> BaseLoader:
    by_name = {name: FileSystemLoader(folder / "templates") for name, folder in FOLDERS.items()}
    return ChoiceLoader([PrefixLoader(by_name), by_name["common"]])


def static_file(filename: str) -> Response:
    feature, _, name = filename.partition("/")
    if feature in FOLDERS:
        return send_from_directory(FOLDERS[feature] / "static", name)
    return send_from_directory(COMMON / "static", filename)


def stylesheet(filename: str) -> Markup:
    return Markup('<link rel="stylesheet" href="{}">').format(url_for("static", filename=filename))
