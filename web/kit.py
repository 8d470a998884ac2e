"""What a kind of table gives the dashboard. Each is in `web/games`, and listed in its registry."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint, abort, current_app, request

from assistant.audience import Audience
from assistant.table import Table
from web.services import Services, services


@dataclass(frozen=True)
class Kit:
    """`folder` holds the templates that shared pages look for; docs/architecture.md lists them."""

    format: str
    title: str
    blurb: str  # one sentence, for choosing what to start
    folder: str
    new_page: str  # the address of its set-up page
    blueprints: Sequence[Blueprint]  # their routes with a `table_id` serve only this format
    context: Callable[[Table, Audience], Mapping[str, Any]] = lambda table, audience: {}
    overlay_parts: Mapping[str, str] = field(default_factory=dict)  # titles by `data-part`
    gives_pools: bool = False  # so a tournament may take its players
    # For a tournament's new pod, from the host's form: given its side, and whether it has a cube.
    pod_settings: Callable[[str, bool], dict[str, Any]] | None = None
    demo: str = ""  # the NAME in `tableside demo --game NAME`
    start_demo: Callable[[Services], object] | None = None


def kits() -> Mapping[str, Kit]:
    """By format."""
    found: Mapping[str, Kit] = current_app.extensions["tableside.kits"]
    return found


def keep_to_own_tables() -> None:
    table_id = (request.view_args or {}).get("table_id")
    blueprint = current_app.blueprints.get(request.blueprint or "")
    owners = [kit.format for kit in kits().values() if blueprint in kit.blueprints]
    if table_id and owners and services().store.tables.get(table_id).header.format not in owners:
        abort(404, "This kind of table has no such page.")
