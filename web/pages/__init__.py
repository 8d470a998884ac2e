"""The pages that belong to no one kind of table."""
