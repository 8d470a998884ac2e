"""Errors, files and wording that every other folder uses."""
