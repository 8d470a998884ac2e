"""A cube's history, and each published draft whole."""
