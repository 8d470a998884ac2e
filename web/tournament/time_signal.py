"""The time by which every round clock on every screen ticks."""

from flask import Blueprint, Response, jsonify

from web.common.services import services

blueprint = Blueprint("time_signal", __name__)


@blueprint.get("/clock")
def now() -> Response:
    return jsonify(now=services().store.time.now())
