"""Card lists as people bring them."""
