"""Measurements of the product. Each module with a `main` is one command."""
