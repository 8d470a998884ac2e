"""The front page, and signing in."""
