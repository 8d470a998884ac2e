"""The check-up and backups."""

from contextlib import suppress
from pathlib import Path

from flask import Blueprint, Response, abort, render_template, url_for

from assistant.common.errors import InputError, StorageError
from assistant.store import backups, restoring
from assistant.store.damage import Unreadable
from web.care import health
from web.common import auth, forms
from web.common.forms import Form, Trimmed
from web.common.services import services

blueprint = Blueprint("care", __name__, url_prefix="/care")
blueprint.before_request(auth.require_host)


class Paths(Form):
    folder: Trimmed = ""
    backup: Trimmed = ""


class Damaged(Form):
    kind: str = ""
    id: str = ""


@blueprint.app_template_global()
def unreadable() -> list[Unreadable]:
    try:
        return services().store.damage.found()
    except StorageError:  # the error page asks too
        return []


def _typed_path(typed: str) -> Path | None:
    if not (typed := typed.strip('"')):  # as "Copy as path" leaves it
        return None
    with suppress(OSError, RuntimeError, ValueError):
        if (path := Path(typed).expanduser()).exists():
            return path
    raise InputError(f"{typed[:80]}: this is no file or folder")


@blueprint.get("")
def index() -> str:
    store = services().store
    return render_template(
        "care/index.html",
        checks=[*health.stored(store, services().faces), *health.decoders(), *health.network()],
        folder=store.home / backups.FOLDER,
        backups={path: backups.made(path) for path in backups.kept(store.home)},
    )


@blueprint.post("/backup")
def back_up() -> Response:
    """Not as a download: it holds every hidden card, and the host may be playing."""
    database = services().store.home / backups.DATABASE
    usual, folder = backups.next_path(database, "backup"), _typed_path(Paths.sent().folder)
    target = folder / usual.name if folder else usual
    backups.make(database, target)
    return forms.done(url_for(".index"), f"Saved to {target}")


@blueprint.post("/restore")
def restore() -> Response:
    backup = _typed_path(Paths.sent().backup) or abort(422, "Say which backup to restore.")
    restoring.restore(services().store.home, backup)
    return forms.done(url_for(".index"), "Restored. What was there before is in the list too.")


@blueprint.post("/remove")
def remove() -> Response:
    form = Damaged.sent()
    services().store.damage.remove(form.kind, form.id)
    return forms.done(url_for(".index"), "Removed. A backup keeps what was left of it.")
