"""The list of taught faces. Each came out of somebody's deck, so not everyone sees each one."""

import datetime

from flask import Blueprint, Response, abort, render_template

from assistant.games.registry import GAMES
from assistant.store.hub import FACES
from assistant.store.taught import GONE
from web.common import auth, forms
from web.common.live import follow
from web.common.services import services

blueprint = Blueprint("taught_faces", __name__, url_prefix="/cards/taught")


@blueprint.get("")
def index() -> str:
    who, store = auth.require_staff(), services().store
    follow(FACES)
    rows = [
        {
            "id": face.id,
            "game": GAMES[face.game].title,
            "time": datetime.datetime.fromisoformat(face.time),
            "by": face.taught_by,
            "title": face.is_shown_to(who)
            and store.cards.readable(GAMES[face.game]).card(face.card).title,
        }
        for face in reversed(store.taught.all())
    ]
    return render_template("cards/taught.html", faces=rows)


@blueprint.get("/<face_id>.jpg")
def picture(face_id: str) -> Response:
    who, taught = auth.require_staff(), services().store.taught
    if not taught.get(face_id).is_shown_to(who):
        abort(403, "Only a judge may see that face.")
    return Response(taught.jpeg(face_id) or abort(404, GONE), mimetype="image/jpeg")


@blueprint.post("/<face_id>/remove")
def remove(face_id: str) -> Response:
    auth.require_staff()
    services().faces.forget(face_id)
    return forms.done(message="Removed. That card will be unknown until it is named again.")
