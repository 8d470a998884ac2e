"""Runs the scanner on cameras and photos, and hands on what it sees. It has no pages."""
