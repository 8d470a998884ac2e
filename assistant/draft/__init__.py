"""Drafts in which packs pass round a table. See docs/checker.md for the reasoning."""
