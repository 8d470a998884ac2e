"""What the scanner's panel needs from the application, whichever page includes it."""

from flask import Blueprint, Response, request

from web.common.addresses import secure_link

blueprint = Blueprint("panel", __name__)
blueprint.add_app_template_global(secure_link)

DECODER = "/static/phones/decoder.js"


@blueprint.after_app_request
def _let_decoder_compile(response: Response) -> Response:
    """A worker has the policy of its own script, so no page gains the right to run WebAssembly."""
    if request.path == DECODER:
        response.headers["Content-Security-Policy"] = "default-src 'self' 'wasm-unsafe-eval'"
    return response
