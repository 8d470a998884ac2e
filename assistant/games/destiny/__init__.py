"""Star Wars: Destiny."""

from assistant.games.destiny import card_data, cards, exports, rivals
from assistant.games.destiny.deck_rules import DestinyDecks
from assistant.games.destiny.draft import RivalsDraft
from assistant.games.destiny.sealed import Sealed
from assistant.rules.balance import COST, TYPE, Aspect, in_words
from assistant.rules.game import Game

DESTINY = Game(
    id="destiny",
    title="Star Wars: Destiny",
    data_url="https://github.com/fafranco82/swdestinydb-json-data/archive/HEAD.tar.gz",
    successor_url=card_data.SUCCESSOR_URL,
    wants_file=card_data.wants_file,
    read_data=card_data.read_data,
    carry_over=card_data.carry_over,
    newest_date=card_data.newest_date,
    catalog=card_data.catalog,
    list_words=exports.LIST_WORDS,
    describe_cube=rivals.describe,
    balance=(
        Aspect("Colour", lambda card: in_words(cards.colour(card))),
        Aspect("Affiliation", lambda card: in_words(cards.affiliation(card))),
        TYPE,
        COST,
    ),
    starter_list=rivals.starter_list,
    demo_cube=rivals.demo_cube,
    pool_exports={"swdestinydb": exports.swdestinydb_text},
    formats=(RivalsDraft(), Sealed()),
    decks=DestinyDecks(),
)
