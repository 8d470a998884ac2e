"""The pages and the demo of each kind of table."""
