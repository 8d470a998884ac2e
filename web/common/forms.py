"""Reading forms and answering them. Pages post by script, so an error never clears a form."""

import datetime
import io
import re
from contextlib import suppress
from typing import Annotated, Any, Self, TypeVar, get_origin

from flask import Response, jsonify, request, send_file
from pydantic import BaseModel, BeforeValidator, Field, StringConstraints

from assistant.common.errors import InputError, explained
from web.common import edits

LARGEST_NUMBER = 10**6
NOT_EMPTY = "not empty"  # annotates a number that is refused if it is sent empty
Stored = TypeVar("Stored")


def _amount(text: str) -> float:
    with suppress(ValueError):
        if abs(value := float(text.replace(",", "."))) < LARGEST_NUMBER:
            return value
    raise ValueError(f'"{text.strip()}" is not a usable number')


def _whole(text: str) -> int:
    if (value := _amount(text)) < 0 or value != int(value):
        raise ValueError(f"{value:g} is not a whole number")
    return int(value)


def _day(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise ValueError("write the date as year-month-day") from None


Day = Annotated[datetime.date, BeforeValidator(_day)]
Amount = Annotated[float, BeforeValidator(_amount)]
Whole = Annotated[int, BeforeValidator(_whole)]
Given = Annotated[bool, BeforeValidator(lambda _: True)]  # a ticked box, or the button pressed
Yes = Annotated[bool, BeforeValidator(lambda text: text == "yes")]
Trimmed = Annotated[str, StringConstraints(strip_whitespace=True)]


class Form(BaseModel):
    """What a page sends, in its form or its address.

    A number or a date that is left empty takes its default. A list takes every value of its name,
    and a dict takes the fields that are named `NAME-KEY`, so neither needs a default.
    """

    @classmethod
    def sent(cls, prefix: str = "") -> Self:
        """`prefix` picks one of several groups of the same fields."""
        values, given = request.values, dict[str, Any]()
        for name, field in cls.model_fields.items():
            name = field.alias or name
            kind, key = get_origin(field.annotation) or field.annotation, prefix + name
            if kind is list:
                given[name] = values.getlist(key)
            elif kind is dict:
                own = (each for each in values if each.startswith(f"{key}-") and values[each])
                given[name] = {each.removeprefix(f"{key}-"): values[each] for each in own}
            elif key in values and (
                values[key].strip() or kind in (str, bool) or NOT_EMPTY in field.metadata
            ):
                given[name] = values[key]
        with explained():
            return cls.model_validate(given)

    def has(self, name: str) -> bool:
        return name in self.model_fields_set

    def edited(self, name: str, stored: Stored) -> Stored:
        """The field if its user changed it, and otherwise what is stored. See `edits`."""
        return getattr(self, name) if edits.changed(name) else stored


class Switch(Form):
    """A button says which state it wants, so that two presses at once agree."""

    on: Yes = False


class SeatForm(Form):
    seat: Whole = 0


class Export(Form):
    site: str = ""
    side: str = ""


class ListForm(Form):
    pasted: str = Field("", alias="list")

    def content(self) -> tuple[bytes, str]:
        """The uploaded list, or else the pasted one, with its name for messages."""
        return next(iter(uploads("file")), (self.pasted.encode(), "The list"))


def done(go_to: str | None = None, message: str = "") -> Response:
    # A form that is tapped before the page's script has loaded is sent by the browser itself.
    if request.accept_mimetypes.best_match(["application/json", "text/html"]) == "text/html":
        return Response(status=303, headers={"Location": go_to or request.referrer or "/"})
    return jsonify(go_to=go_to, message=message)


def upload() -> tuple[bytes, str]:
    """An uploaded file's content and name."""
    for file in uploads("file"):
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
