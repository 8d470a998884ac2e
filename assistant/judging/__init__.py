"""An event's registered lists, and checking decks against them."""
