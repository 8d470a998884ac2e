"""How a Netrunner card with no image is drawn."""

from web.tables.format_ui import CardStyle

CARD_STYLE = CardStyle(
    sheet="netrunner/card.css",
    faction="faction_id",
    prices=("cost", "advancement_requirement"),
    numbers={
        "agenda_points": "Points",
        "strength": "Strength",
        "memory_cost": "Memory",
        "trash_cost": "Trash",
        "base_link": "Link",
    },
    symbols=(
        "click",
        "credit",
        "interrupt",
        "link",
        "mu",
        "recurring-credit",
        "subroutine",
        "trash",
    ),
    words={
        name: name.title() for name in ("anarch", "criminal", "haas-bioroid", "jinteki", "shaper")
    }
    | {"nbn": "NBN", "weyland-consortium": "Weyland"},
    line_symbol="subroutine",
)
