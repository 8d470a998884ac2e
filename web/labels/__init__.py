"""Collections, printing their labels, and blank labels."""
