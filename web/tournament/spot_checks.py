"""The judge's round: picking a table, and the page for checking it."""

from flask import Response, url_for

from assistant.tournament.judges import spot_checks
from assistant.tournament.model import Pairing, Tournament
from web.common import auth, forms
from web.common.forms import Form, Whole
from web.tournament import page
from web.tournament.decks import Decks
from web.tournament.page import PREFIX
from web.tournament.players import staff_only

blueprint = page.new_blueprint("spot_checks", f"{PREFIX}/table-check")
blueprint.before_request(staff_only)
blueprint.add_app_template_global(spot_checks.at, "spot_check_at")
blueprint.add_app_template_global(spot_checks.left, "unchecked_tables")


class AtTable(Form):
    """A table goes by one of its players, since its pairing's id changes with the sides."""

    round: Whole = 0
    player: Whole = 0

    def pairing(self, tournament: Tournament) -> Pairing | None:
        if not 1 <= self.round <= len(tournament.rounds):
            return None
        pairing = tournament.round(self.round).pairing_of(self.player)
        return pairing if pairing and not pairing.is_bye else None


@blueprint.post("/pick")
def pick() -> Response:
    with page.editing() as tournament:
        decks = Decks(tournament)
        checked = {
            player.id
            for player in tournament.players.values()
            if any(deck.checked for deck in decks.of(player).values())
        }
        pairing = spot_checks.pick(tournament, checked, auth.staff_name(), page.RNG)
    return forms.done(url_for(".show", round=len(tournament.rounds), player=pairing.players[0]))


@blueprint.get("")
def show() -> str:
    tournament, form = page.load(), AtTable.sent()
    decks, pairing = Decks(tournament), form.pairing(tournament)
    return page.render("spot_check", tournament, number=form.round, pairing=pairing, decks=decks)


@blueprint.post("/give-back")
def give_back() -> Response:
    form = AtTable.sent()
    with page.editing() as tournament:
        if pairing := form.pairing(tournament):
            spot_checks.give_back(tournament, form.round, pairing)
    return forms.done(url_for("tournaments.show"), "That table counts as not checked.")
