"""The pieces of a layout that the operator can switch off: titles by `data-part`."""

GAME_PARTS = {
    "pronouns": "Pronouns",
    "identities": "Identities",
    "clicks": "Clicks",
    "credits": "Credits",
    "hands": "Hand sizes",
    "statuses": "Tags, bad publicity and damage",
    "scored": "Scored cards",
    "turn": "Turn",
    "run": "Run",
    "winner": "Winner's banner",
}
DRAFT_PARTS = {
    "title": "Title",
    "booster": "Booster and direction",
    "seats": "Players",
    "picks": "Picks made",
    "packs": "Packs in hand",
}
FRAME_PARTS = {"card": "Card just played", "clock": "Round clock"}  # every layout has these
