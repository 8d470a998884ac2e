"""Labels to paper."""
