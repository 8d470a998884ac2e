"""The pages that every kind of table has: its seats, log and judge's view."""
