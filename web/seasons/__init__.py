"""Seasons, whose tables add up the tournaments that the host chooses."""
