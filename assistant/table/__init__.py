"""A table: its log of events, checked on the way in and replayed into a state."""
