"""A pairing's tracked games: opening one, calling time on it, and reading its result."""

from dataclasses import dataclass
from typing import Any

from assistant.common.errors import InputError
from assistant.games.registry import format_named
from assistant.rules.audience import HOST, PUBLIC
from assistant.rules.log import corrected
from assistant.store.hub import table_topic
from assistant.table.table import Table, parse_header
from assistant.tournament.cut import round_name
from assistant.tournament.cut.sides import higher_seed
from assistant.tournament.model import Pairing, Player, Round, Tournament
from assistant.tournament.results import is_settled
from assistant.tournament.styles import OrganisedPlay
from web.common.live import follow
from web.common.services import services
from web.labels.choosing import has_only_labels
from web.tournament.decks import Decks
from web.tournament.styles import play_of


def target_of(tournament: Tournament) -> int | None:
    """The points that win a game. None if its games can't be tracked."""
    if not (play := play_of(tournament.rules)):
        return None
    drafted = tournament.pods or tournament.rules.system == "half-draft"
    return tournament.rules.target or (play.drafted_target if drafted else play.target)


def open_game(tournament: Tournament, pairing_id: int, index: int) -> str:
    """Gives the game's table, which is made the first time."""
    round_, pairing = tournament.pairing(pairing_id)
    game = pairing.game(index)
    if not (play := play_of(tournament.rules)):
        raise InputError("The games of a tournament without sides can't be tracked.")
    if pairing.sides_open:
        raise InputError("Give the higher seed's side first.")
    if game.table_id is None:
        where = f"{round_name(tournament, tournament.number_of(round_))}, table {pairing.table}"
        name = f"{where}, game {index + 1}" if len(pairing.games) > 1 else where
        players = [tournament.players[player] for player in pairing.by_side(index)]
        line = _table_line(tournament, players, play)
        game.table_id = services().store.tables.create(Table(parse_header(line | {"name": name})))
    return game.table_id


def _table_line(
    tournament: Tournament, players: list[Player], play: OrganisedPlay
) -> dict[str, Any]:
    game = format_named(play.match_format)[0]
    decks, catalog = Decks(tournament), services().store.cards.catalog(game)
    settings = {"target": target_of(tournament), "pronouns": [p.pronouns for p in players]}
    line: dict[str, Any] = {
        "format": play.match_format,
        "seats": [player.name for player in players],
        "settings": {**play.match_settings, **settings},
        "identities": {},
        "decks": {},
        "labels": {},
        "cards": {},
    }
    for side, player in zip(tournament.rules.sides or (), players, strict=True):
        deck, typed = decks.of(player).get(side), player.identities.get(side, "")
        if identity := (deck and deck.identity) or catalog.find(typed):
            line["identities"][side] = identity.id
        elif typed:  # with no card data, an id stands in for its own title
            line["identities"][side] = typed
        # A drafter may rebuild between games without telling anyone, so is held to no list.
        if deck and deck.deck_list.deck.cards and not deck.deck_list.seat:
            line["decks"][side] = deck.deck_list.deck.cards
        pod = services().store.tables.find(player.seat.table_id if player.seat else None)
        if side not in line["decks"] and not (pod and has_only_labels(pod)):
            line["settings"]["faces"] = True  # a stored cube's labels may never have been printed
        # A table takes in the stored collections by itself. A draft that was imported has none.
        if pod and not services().store.collections.holding(set(pod.header.labels)):
            line["labels"] |= pod.header.labels
            line["cards"] |= pod.header.cards
    return line


@dataclass(frozen=True)
class Tracked:
    """What the public can see of a tracked game."""

    score: str  # in the order of the sides
    outcome: str | None  # the result that it proposes
    time_called: bool
    is_going: bool  # with no result anywhere, and time not yet called


def tracked_games(
    tournament: Tournament, round_: Round, pairings: list[Pairing]
) -> dict[str, Tracked]:
    """By table id. One that can't be read is left out, and its result is tapped in."""
    found = {}
    for pairing in pairings:
        for index, game in enumerate(pairing.games):
            if game.table_id and (table := services().store.tables.find(game.table_id)):
                view = table.view(PUBLIC)
                score = "–".join(str(view[side]["points"]) for side in tournament.rules.sides or ())
                outcome = _outcome(tournament, round_, pairing, index, view["winner"])
                called = any(event.type == "time" for _, event in corrected(table.events))
                going = not (is_settled(pairing, index) or outcome or called)
                found[game.table_id] = Tracked(score, outcome, called, going)
    follow(*map(table_topic, found))
    return found


def _outcome(
    tournament: Tournament, round_: Round, pairing: Pairing, index: int, winner: str | None
) -> str | None:
    if winner and winner in (sides := tournament.rules.sides or ()):
        player = pairing.by_side(index)[sides.index(winner)]
    elif winner and round_.in_cut:
        player = higher_seed(tournament, pairing)
    else:
        return winner and "tie"
    return "first" if player == pairing.players[0] else "second"


def call_time(tournament: Tournament, round_: Round, pairings: list[Pairing]) -> int:
    """At each of these pairings' tracked games that is still going. Gives how many there were."""
    tracked = tracked_games(tournament, round_, pairings)
    going = [table_id for table_id, game in tracked.items() if game.is_going]
    for table_id in going:
        services().store.tables.append(table_id, {"type": "time"}, HOST)
    return len(going)
