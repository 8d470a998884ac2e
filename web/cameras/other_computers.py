"""Where another computer's camera reports to."""

from flask import Blueprint, Response, abort, request

from assistant.common.errors import explained
from web.common.services import services
from web.scanning.reports import PATH, Report

blueprint = Blueprint("sightings", __name__)

COMPUTERS = "computers"  # the scope of their passes, which open this route and nothing else


@blueprint.post(PATH)
def report() -> Response:
    store, given = services().store, request.authorization
    token = (given and given.type == "bearer" and given.token) or ""
    computer = store.passes.holder(COMPUTERS, token)
    if not computer and not ((who := store.tokens.audience(token)) and who.runs_the_table):
        abort(401, "That token is not valid. The host's Phones page gives a new one.")
    with explained():
        report = Report.model_validate_json(request.get_data())
    camera = services().cameras.remote(computer or report.computer, report.camera, report.run)
    return Response(camera.receive(report).model_dump_json(), mimetype="application/json")
