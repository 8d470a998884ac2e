"""Getting card data and card images."""
