"""Netrunner's published card data, and the demo cards."""
