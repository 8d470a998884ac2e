"""One folder for each game. Other code finds them through `registry`."""
