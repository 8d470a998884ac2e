"""A declaration for each card whose text is not all regular, in a file for each type."""
