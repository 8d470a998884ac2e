"""The host's switch for phones, which every page that gives out a link offers."""

from flask import Blueprint, Response, current_app, get_template_attribute, jsonify

from assistant.common.errors import InputError
from web.common import auth, forms
from web.common.addresses import is_on_loopback, qr_link, secure_link, shared_link
from web.common.forms import Form, Given
from web.common.services import services
from web.phones.switch import EXTENSION, Switch

blueprint = Blueprint("switching", __name__, url_prefix="/links/phones")
blueprint.before_request(auth.require_host)
blueprint.add_app_template_global(qr_link)
blueprint.add_app_template_global(secure_link)
blueprint.add_app_template_global(shared_link)


class TurnOnForm(Form):
    address: str = ""
    path: str = ""  # of the link whose QR code is to be shown
    printable: Given = False


def _switch() -> Switch:
    found: Switch | None = current_app.extensions.get(EXTENSION)
    if not found:
        raise InputError("Tableside is still starting. Try again in a moment.")
    return found


@blueprint.app_template_global()
def lan_address() -> str | None:
    return services().lan_address


@blueprint.app_template_global()
def link_names() -> list[str]:
    return _switch().names() if EXTENSION in current_app.extensions else []


@blueprint.post("/on")
def turn_on() -> Response:
    form = TurnOnForm.sent()
    _switch().turn_on(form.address)
    if form.path.startswith("/"):
        qr_code = get_template_attribute("phones/parts.html", "qr_code")
        return jsonify(in_place=qr_code(form.path, form.printable))
    return forms.done(message=f"Phones can connect, at {lan_address()}")


@blueprint.post("/off")
def turn_off() -> Response:
    if not is_on_loopback():
        raise InputError("That would cut off this page. Use the one that Tableside itself opened.")
    _switch().turn_off()
    return forms.done(message="Phones are off.")
