"""What the simulated players press on the tablet, for the moves that no camera can see."""

from collections.abc import Mapping
from typing import Any

from assistant.cards.catalog import Card
from web.games.netrunner.play.players import Gesture

TAPS = ("break", "choose")


def tapped(step: Gesture, card: Card, view: Mapping[str, Any]) -> dict[str, Any] | None:
    """The event to send. None until the record has caught up with the table."""
    if step.verb == "choose":
        choices = (offer for offer in view["offers"] if offer["kind"] == "choice")
        return next((offer["event"] for offer in choices if offer["card"] == card.id), None)
    ice = [one for server in view["servers"] if server["id"] == step.zone for one in server["ice"]]
    is_run_on = view["run"] and view["run"]["server"] == step.zone
    if is_run_on and step.ice < len(ice) and ice[step.ice]["faceup"]:
        return {"type": "break", "card": card.id, "server": step.zone, "ice": step.ice}
    return None
