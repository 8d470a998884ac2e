"""The time by which every round clock on every screen ticks."""

import time

from flask import Blueprint, Response, jsonify

blueprint = Blueprint("time_signal", __name__)


@blueprint.get("/clock")
def now() -> Response:
    return jsonify(now=time.time())
