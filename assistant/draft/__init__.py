"""Drafts in which packs pass round a table. `state` replays the log, and `report` checks it."""
