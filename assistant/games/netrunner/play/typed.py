"""The moves that a typed title and verb may mean, given who typed them and the state of play.

No meaning depends on what a facedown card is, or a player could find it by trying titles.
"""

import re
from dataclasses import dataclass
from typing import Any

from assistant.cards.catalog import Card
from assistant.common.errors import InputError
from assistant.games.netrunner.cards.text import (
    CORP,
    PLAYED_TYPES,
    RUNNER,
    expend_cost,
    number,
    opponent,
    text,
)
from assistant.games.netrunner.play import whereabouts
from assistant.games.netrunner.play.board import (
    CENTRALS,
    RIG_TYPES,
    Copy,
    Place,
    belongs_in,
    is_installed_faceup,
    slot_for,
)
from assistant.games.netrunner.play.engine import foresight, wording
from assistant.games.netrunner.play.engine.parts import Source
from assistant.games.netrunner.play.scoring import scores_itself
from assistant.games.netrunner.play.state import GameState

VERBS = ("play", "install", "rez", "score", "steal", "trash", "discard", "reveal", "register")
_TRASHES_ITSELF = re.compile(r"\[trash\]|\b(trash|remove) this\b", re.IGNORECASE)

Json = dict[str, Any]
ANYWHERE: whereabouts.Spots = {"": {}}  # one spot with no name, which leaves it to the rules


@dataclass(frozen=True)
class Meaning:
    """One thing that the typist may mean: what happened, and where if that must be said."""

    what: str
    where: str
    move: Json

    @property
    def words(self) -> str:
        return f"{self.what}: {self.where}" if self.where else self.what


@dataclass(frozen=True)
class TypedCard:
    game: GameState
    card: Card
    typist: str | None  # a side, or None for the host, who enters both sides' moves
    fields: Json  # what else the form gave

    def readings(self, verb: str) -> list[Meaning]:
        """Never none. The verb "usual" is whatever showing this card can mean now."""
        match verb:
            case "usual":
                return self._usual()
            case "rez":
                return self._rezzed()
            case "score":
                return self._scored()
            case "steal":
                return self._stolen()
            case "trash":
                return self._trashed()
            case "discard":
                return self._discarded()
            case "access" if self.card.side != CORP:
                raise InputError(f"{self.card.title} is the Runner's, so it can't be accessed.")
            case "access":
                return self._stolen() if self._is_only_stolen else self._accessed()
            case "use":
                return self._used_from_hq() or self._abilities()
            case "install" | "register" if self.card.side == CORP:
                return self._named_in_secret(verb)
        if verb not in VERBS:
            raise InputError(f'"{verb}" is nothing to do with a card')
        return [self._means(verb.title(), verb)]

    @property
    def _server(self) -> str | None:
        return self.fields.get("server")

    @property
    def _is_pointed_at(self) -> bool:
        """The typist pressed the very card on the board."""
        return "index" in self.fields

    def _means(self, what: str, verb: str, where: str = "", **more: Any) -> Meaning:
        side = more.get("side", self.card.side)
        move = {"type": verb, "side": side, "card": self.card.id, **self.fields}
        if self.typist:
            move["entered_by"] = self.typist
        takes_the_turn = verb in ("play", "install", "score", "action")
        if takes_the_turn and self.game.is_done(opponent(side)):
            move["ends_turn"] = True
        return Meaning(what, where, move | more)

    def _at(self, spots: whereabouts.Spots, what: str, verb: str, **more: Any) -> list[Meaning]:
        if self._is_pointed_at:
            return [self._means(what, verb, **more)]
        return [self._means(what, verb, where, **spot, **more) for where, spot in spots.items()]

    def _usual(self) -> list[Meaning]:
        card = self.card
        if card.type in RIG_TYPES:
            return [self._means("Installed", "install")]
        if card.type == "agenda":
            return self._agenda()
        if card.type in PLAYED_TYPES:
            own = [self._means("Played", "play")]
        elif (used := self._used_from_hq()) and not self._spots():
            own = used
        else:
            own = self._rezzed() + used
        if card.side == CORP and self._may_be_the_accessed_card():
            return self._accessed() + own
        return own

    @property
    def _is_only_stolen(self) -> bool:
        return self.card.type == "agenda" and not scores_itself(self.card)

    def _accessed(self) -> list[Meaning]:
        is_agenda = self.card.type == "agenda"
        taken = self._stolen() + self._scored() if is_agenda else self._trashed_by_the_runner()
        return [self._means("Only accessed", "reveal"), *taken]

    def _may_be_the_accessed_card(self) -> bool:
        """Unless the Runner typed it, it is so only at the access, or if it can be nothing else."""
        game = self.game
        if self.typist == CORP or not game.may_be_accessing:
            return False
        if self._is_pointed_at and not self._is_in_reach():
            return False
        if self.typist == RUNNER or whereabouts.is_surely_accessing(game):
            return True
        if self.card.type in PLAYED_TYPES:
            return game.active == RUNNER and game.runner.clicks > 0
        return self.card.type != "ice" and not self._spots()

    def _is_in_reach(self) -> bool:
        """Whether the Runner could be accessing the card that was pointed at."""
        is_there = self.game.attacked in (None, self._server)
        return self.game.may_be_accessing and is_there and self.fields.get("slot") != "ice"

    def _abilities(self) -> list[Meaning]:
        """Of a card that isn't on the board, so that no button offers them."""
        card = self.game.header.cards.get(self.card.id, self.card)
        source, found = Source(Copy(card), card), list[Meaning]()
        for place, rule in self.game.sorted_rules(card).abilities.items():
            steps = foresight.foresee(self.game, rule.effects, source)
            what = f"Used it: {wording.of_steps(steps, card.side) or len(found) + 1}"
            found.append(self._means(what, "use", ability=place))
        return found or [self._means("Used it", "use")]

    def _agenda(self) -> list[Meaning]:
        game = self.game
        runners_turn = game.active == RUNNER
        # With the Runner's clicks spent, the Corp may have begun its turn without a word.
        is_advanced = whereabouts.is_any_advanced(game)
        may_score = not runners_turn or (not game.runner.clicks and is_advanced)
        may_steal = game.may_be_accessing or (runners_turn and game.runner.clicks > 0)
        if scores_itself(self.card) and game.is_running:
            may_steal, may_score = self.typist != CORP, True
        elif self.typist == RUNNER:
            may_steal, may_score = True, not (runners_turn or game.may_be_accessing)
        elif self.typist == CORP:
            may_steal, may_score = may_steal and not may_score, True
        elif not (may_score or may_steal):
            may_score = may_steal = True
        if self._is_pointed_at and game.attacked and not self._is_in_reach():
            may_steal, may_score = False, True
        may_score |= self.typist != RUNNER and game.is_permitted(CORP, "score")
        stolen = self._stolen() if may_steal else []
        return stolen + (self._corps_agenda() if may_score else [])

    def _corps_agenda(self) -> list[Meaning]:
        """One that can be shown in another way is taken as scored only if a card is ready."""
        others = self._used_from_hq()
        if self._is_pointed_at:
            return self._scored()
        if is_installed_faceup(self.card) and self.game.corp.clicks + (self.game.active != CORP):
            remotes = [server for server in self.game.board.servers if server not in CENTRALS]
            servers = [self._server] if self._server else [*remotes, self.game.board.new_remote]
            spots = whereabouts.by_server(servers)
            others += self._at(spots, "Installed faceup", "install", faceup=True)
        return self._scored() + others if self._spots() or not others else others

    def _used_from_hq(self) -> list[Meaning]:
        game = self.game
        has_a_click = game.corp.clicks if game.active == CORP else not game.runner.clicks
        if expend_cost(self.card) is None or not has_a_click or self._is_pointed_at:
            return []
        return [self._means("Used from HQ", "play")]

    def _spots(self) -> whereabouts.Spots:
        return whereabouts.to_turn_up(self.game, self.card, self._server)

    def _rezzed(self) -> list[Meaning]:
        return self._at(self._spots() or ANYWHERE, "Rezzed", "rez")

    def _scored(self) -> list[Meaning]:
        what = "The Corp scored it"
        if self.card.type != "agenda":  # some effect put it there, on either player's turn
            return [self._means(what, "score", ends_turn=False)]
        usual = self._at(self._spots() or ANYWHERE, what, "score")
        if self.game.is_permitted(CORP, "score") and not whereabouts.is_any_advanced(self.game):
            usual = self._at(ANYWHERE, what, "score")  # a card adds it, from wherever that says
        if not (self.game.is_running and scores_itself(self.card)):
            return usual
        itself = self._means("It scored itself on access", "score", ends_turn=False)
        may_be_usual = not self.game.runner.clicks and whereabouts.is_any_advanced(self.game)
        return [itself, *usual] if may_be_usual else [itself]

    def _accessed_at(self) -> whereabouts.Spots:
        return whereabouts.accessed(self.game, self.card, self._server)

    def _stolen(self) -> list[Meaning]:
        spots = self._accessed_at() if self.card.type == "agenda" else {}
        return self._at(spots or ANYWHERE, "The Runner stole it", "steal")

    def _trashed(self) -> list[Meaning]:
        game, card = self.game, self.card
        if card.side != CORP:
            return self._runners_card_trashed()
        if self._is_pointed_at:
            return self._pointed_card_trashed()
        seen = whereabouts.seen(game, card, self._server)
        by_corp = self._at(seen, "The Corp trashed it", "trash", facedown=False)
        if self.typist == CORP:
            return by_corp or self._facedown(whereabouts.unseen(game, card, self._server))
        if self.typist == RUNNER:
            return self._trashed_by_the_runner()
        if not game.may_be_accessing:
            return by_corp or self._trashed_unrezzed()
        is_elsewhere = any(spot["server"] != game.attacked for spot in seen.values())
        may_be_the_corps = is_elsewhere or _TRASHES_ITSELF.search(text(card))
        is_priced = number(card, "trash_cost") is not None
        return self._trashed_by_the_runner() + (by_corp if is_priced and may_be_the_corps else [])

    def _pointed_card_trashed(self) -> list[Meaning]:
        if self.typist == RUNNER or (self.typist is None and self._is_in_reach()):
            return self._trashed_by_the_runner()
        facedown = self._means("Trashed facedown", "trash", facedown=True)
        return [facedown] + [self._means("Trashed faceup", "trash")] * (self.typist is None)

    def _runners_card_trashed(self) -> list[Meaning]:
        trashed = [self._means("Trashed by an effect", "trash", side=self.typist or RUNNER)]
        game = self.game
        may_pay = self.typist != RUNNER and game.active == CORP and game.corp.clicks
        if self.card.type == "resource" and may_pay and game.runner.extra["tags"]:
            action = {"side": CORP, "action": "trash_resource"}
            trashed.append(self._means("The Corp paid to trash it", "action", **action))
        return trashed

    def _trashed_by_the_runner(self) -> list[Meaning]:
        game, what = self.game, "The Runner trashed it"
        spots = self._accessed_at() or whereabouts.seen(game, self.card, self._server) or ANYWHERE
        ways = self._at(spots, what, "trash", side=RUNNER)
        scripts = map(game.script, game.runners_cards())
        may_be_free = any((RUNNER, "trash_cost") in script.doubts for script in scripts)
        is_priced = (
            game.may_be_accessing and number(self.card, "trash_cost") and "paid" not in self.fields
        )
        if is_priced and may_be_free:
            ways += self._at(spots, f"{what} for nothing", "trash", side=RUNNER, paid=0)
        return ways

    def _trashed_unrezzed(self) -> list[Meaning]:
        """The host may be the Corp, typing a secret, or may have seen the card."""
        spots = whereabouts.unseen(self.game, self.card, self._server)
        faceup = self._at(spots, "Trashed faceup", "trash")
        if not self._server:
            faceup.append(self._means("Discarded faceup", "discard", facedown=False))
        return self._facedown(spots) + faceup

    def _facedown(self, spots: whereabouts.Spots) -> list[Meaning]:
        installed = self._at(spots, "Trashed facedown", "trash", facedown=True)
        if installed and self._server:
            return installed
        discarded = self._means("Discarded facedown from HQ", "discard", facedown=True)
        return [discarded, *installed, *self._used_from_hq()]

    def _discarded(self) -> list[Meaning]:
        if self.card.side != CORP:
            return [self._means("Discarded", "discard")]
        if self.game.attacked == "archives" and self.typist != CORP:
            return [self._means("Turned up", "discard", server="archives")]
        faceup = [] if self.typist == CORP else [self._means("Discarded faceup", "discard")]
        return self._facedown({}) + faceup

    def _named_in_secret(self, verb: str) -> list[Meaning]:
        card = self.card
        board = self.game.board
        if verb == "install":
            anywhere = [s for s in board.servers if belongs_in(card, Place(slot_for(card), s))]
            servers = [self._server] if self._server else [*anywhere, board.new_remote]
            spots = whereabouts.by_server(servers)
            return self._at(spots, "Installed", verb, faceup=is_installed_faceup(card))
        spots = whereabouts.unseen(self.game, card, self._server)
        if not (spots or self._server):
            raise InputError(f"No facedown card could be {card.title}.")
        return self._at(spots, "Named", verb) or [self._means("Named", verb, slot=slot_for(card))]
