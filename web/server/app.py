"""The Flask application."""

import io
import mimetypes
from collections.abc import Sequence

from flask import Flask, Request, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from assistant.common import words
from assistant.common.errors import InputError, NotAllowedError, NotFoundError, StorageError
from assistant.common.files import MAX_FILE_BYTES
from assistant.rules.audience import PUBLIC
from web.common import auth, live
from web.common.services import Services
from web.common.services import services as current_services
from web.games.registry import FORMAT_UIS
from web.server import features
from web.server.templating import QuickEnvironment
from web.tables import format_ui

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; frame-ancestors 'self'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# Python asks the system, and on Windows any program may have changed the answer. A browser runs
# no script that is sent as text/plain.
FILE_TYPES = {
    ".css": "text/css",
    ".csv": "text/csv",
    ".html": "text/html",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".jsonl": "application/x-ndjson",
    ".pdf": "application/pdf",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
}


class InMemoryRequest(Request):
    """Werkzeug would put a large upload in a temporary file, and a photo may show secret cards."""

    def _get_file_stream(self, *_: object, **__: object) -> io.BytesIO:
        return io.BytesIO()


def create_app(services: Services) -> Flask:
    for suffix, file_type in FILE_TYPES.items():
        mimetypes.add_type(file_type, suffix)
    app = Flask(__name__, static_folder=None)
    app.request_class = InMemoryRequest
    app.add_url_rule("/static/<path:filename>", "static", features.static_file)
    app.jinja_loader = features.template_loader()
    app.jinja_environment = QuickEnvironment
    app.extensions["tableside"] = services
    app.extensions["tableside.format_uis"] = {each.format: each for each in FORMAT_UIS}
    app.config.update(MAX_CONTENT_LENGTH=MAX_FILE_BYTES, MAX_FORM_MEMORY_SIZE=MAX_FILE_BYTES)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        count=words.count,
        is_update=live.is_update,
        role=_role,
        stylesheet=features.stylesheet,
        has_practice_labels=bool(services.demo_labels),
        is_demo=services.is_demo,
    )
    app.jinja_env.filters["sentence"] = _sentence
    app.jinja_env.filters["call"] = lambda value, function: function(value)
    app.before_request(auth.guard)
    app.before_request(_look_for_outside_change)
    app.before_request(format_ui.keep_to_own_tables)
    app.after_request(_add_headers)
    for kind in (InputError, NotAllowedError, StorageError, HTTPException):
        app.register_error_handler(kind, _refuse)
    for blueprint in features.blueprints():
        app.register_blueprint(blueprint)
    return app


def _look_for_outside_change() -> None:
    if not live.is_update() and request.endpoint != "static":
        current_services().store.look_for_outside_change()


def _role() -> str:
    try:
        return auth.audience().role
    except (HTTPException, StorageError):  # the error page asks too
        return PUBLIC.role


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _add_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _refuse(error: Exception) -> Response:
    problems: Sequence[str] = [str(error)]
    match error:
        case InputError():
            status, problems = 404 if isinstance(error, NotFoundError) else 422, error.problems
        case HTTPException(code=413):
            status, problems = 413, [f"That is over the limit of {MAX_FILE_BYTES // 2**20} MB."]
        case HTTPException():
            status, problems = error.code or 500, [error.description or error.name]
        case _:
            status = 403 if isinstance(error, NotAllowedError) else 503
    if request.path.startswith("/api/") or request.accept_mimetypes.best == "application/json":
        return make_response(jsonify(message="\n".join(problems), problems=problems), status)
    return make_response(render_template("error.html", problems=problems), status)
