"""Everyone who has played, for the host."""
