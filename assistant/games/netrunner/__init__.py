"""Android: Netrunner."""

from assistant.games.netrunner import cube_balance, draft
from assistant.games.netrunner.cards.text import SIDES
from assistant.games.netrunner.data import card_data
from assistant.games.netrunner.decks import ban_lists, exports
from assistant.games.netrunner.decks.deck_rules import NetrunnerDecks
from assistant.games.netrunner.tournament import TOURNAMENTS
from assistant.rules.game import Game

NETRUNNER = Game(
    id="netrunner",
    title="Android: Netrunner",
    data_url="https://github.com/Null-Signal-Games/netrunner-cards-json/archive/HEAD.tar.gz",
    image_url="https://card-images.netrunnerdb.com/v2/large/{code}.jpg",
    image_addresses=card_data.image_addresses,
    played_now=ban_lists.newest_standard_cards,
    sides=SIDES,
    wants_file=card_data.wants_file,
    read_data=card_data.read_data,
    newest_date=card_data.newest_date,
    catalog=card_data.catalog,
    list_words=exports.LIST_WORDS,
    describe_cube=draft.describe,
    balance=cube_balance.BALANCE,
    starter_list=draft.starter_list,
    demo_cube=draft.demo_cube,
    pool_exports={"NetrunnerDB": exports.netrunnerdb_text, "jinteki.net": exports.jinteki_text},
    formats=(draft.DRAFT,),
    tournaments=TOURNAMENTS,
    decks=NetrunnerDecks(),
)
