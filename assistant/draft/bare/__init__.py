"""Checking a draft whose packs are known only by their titles."""
