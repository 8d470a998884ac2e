"""One folder for each game, with its pages and its demo."""
