"""Recognises cards by their faces, from an image of each."""

from scanner.faces.geometry import cut_out

__all__ = ["cut_out"]
