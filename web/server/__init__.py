"""Puts the features together as one application, and serves it."""
