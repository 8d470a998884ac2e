"""Reading forms and answering them. Pages post by script, so an error never clears a form."""

import io
import math
import re

from flask import Response, jsonify, request, send_file

from assistant.common.errors import InputError


def done(go_to: str | None = None, message: str = "") -> Response:
    # A form that is tapped before the page's script has loaded is sent by the browser itself.
    if request.accept_mimetypes.best_match(["application/json", "text/html"]) == "text/html":
        return Response(status=303, headers={"Location": go_to or request.referrer or "/"})
    return jsonify(go_to=go_to, message=message)


def number(name: str, default: float = 0) -> float:
    text = request.values.get(name, "").strip().replace(",", ".")
    try:
        value = float(text) if text else default
    except ValueError:
        value = math.nan
    if not abs(value) < 10**6:
        raise InputError(f'{name}: "{text}" is not a usable number')
    return value


def whole_number(name: str, default: int = 0) -> int:
    value = number(name, default)
    if value < 0 or value != int(value):
        raise InputError(f"{name}: {value:g} is not a whole number")
    return int(value)


def upload(name: str = "file") -> tuple[bytes, str]:
    """An uploaded file's content and name."""
    for file in uploads(name):
        return file
    raise InputError("Choose a file first.")


def uploads(name: str) -> list[tuple[bytes, str]]:
    return [(file.read(), file.filename) for file in request.files.getlist(name) if file.filename]


def download_csv(text: str, name: str) -> Response:
    return download("\ufeff" + text, name)  # the mark tells Excel that this is UTF-8


def download(data: bytes | str, name: str, inline: bool = False) -> Response:
    content = io.BytesIO(data.encode() if isinstance(data, str) else data)
    safe_name = re.sub(r"[^\w. -]+", "_", name)
    return send_file(content, download_name=safe_name, as_attachment=not inline, max_age=0)
