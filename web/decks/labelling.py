"""Making the labels for a registered list."""

import re
from collections import Counter

from flask import Blueprint, Response, url_for

from assistant.cards.catalog import Card
from assistant.common import words
from assistant.common.errors import InputError
from assistant.common.fields import MAX_NAME_LENGTH
from assistant.labels.collection import Collection
from web.common import auth, forms
from web.common.services import services
from web.decks.events import lists_of, open_event

blueprint = Blueprint("deck_labels", __name__, url_prefix="/decks")
blueprint.before_request(auth.require_host)


def _left_behind(name: str, cards: list[Card]) -> int | None:
    """A restore can part a list from its labels. Finds them again by their name and cards."""
    store = services().store
    lists = *store.decks.lists.all().values(), *store.decks.removed.all().values()
    owned = {each.collection_id for each in lists}
    for key, other in store.collections.first_names().items():
        if key not in owned and re.fullmatch(rf"{re.escape(name)}( \(\d+\))?", other):
            labelled = Counter(card.id for card in store.collections.get(key).copies)
            if labelled == Counter(card.id for card in cards):
                return key
    return None


@blueprint.post("/lists/<list_id>/labels")
def label_list(list_id: str) -> Response:
    """A changed list keeps the labels that were printed for the player's last one."""
    store = services().store
    event_id, deck_list = store.decks.lists.get(list_id)
    checker = open_event(event_id)
    if checker.draft:
        raise InputError("A drafted deck's cards have the draft's labels.")
    if unknown := [card for card in deck_list.deck.everything if card not in checker.catalog.by_id]:
        raise InputError(f'The card data lacks "{unknown[0]}". Update it first.')
    cards = checker.catalog.in_order(checker.listed(deck_list.deck).elements())
    others = store.collections.payloads()
    usual = f"{deck_list.title} at {checker.event.name}"[:MAX_NAME_LENGTH].strip()
    collection_id = lists_of(event_id).claim_labels(list_id) or _left_behind(usual, cards)
    if collection_id is not None:
        old = store.collections.get(collection_id)
        store.collections.replace(new := old.holding(cards, others=others))
        message = new.changes_from(old)
    else:
        # A weekly event has the same name and players every week, with other decks.
        taken = set(store.collections.names().values())
        name = next(free for free in words.namesakes(usual, MAX_NAME_LENGTH) if free not in taken)
        empty = Collection.named(name, checker.game.id)
        collection_id = store.collections.add(empty.holding(cards, others=others))
        message = f"Made {words.count(len(cards), 'label')}."
    with store.decks.lists.editing(list_id) as stored:
        stored.collection_id = collection_id
    return forms.done(url_for("collections.show", collection_id=collection_id), message)
