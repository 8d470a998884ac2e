"""The words that cards are declared in. `docs/contributing/cards.md` shows how to use them."""
