"""Recognises cards by their faces, from an image of each."""
