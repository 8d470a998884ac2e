"""What the scanner's panel needs from the application, whichever page includes it."""

from flask import Blueprint, Flask, Response, request, request_finished
from flask.blueprints import BlueprintSetupState

from web.addresses import secure_link

blueprint = Blueprint("panel", __name__)
blueprint.add_app_template_global(secure_link)

DECODER = "/static/phones/decoder.js"


def _let_decoder_compile(app: Flask, response: Response) -> None:
    """A worker has the policy of its own script, so no page gains the right to run WebAssembly."""
    if request.path == DECODER:
        response.headers["Content-Security-Policy"] = "default-src 'self' 'wasm-unsafe-eval'"


@blueprint.record_once
def _connect(state: BlueprintSetupState) -> None:
    request_finished.connect(_let_decoder_compile, state.app)  # after the usual headers are set
