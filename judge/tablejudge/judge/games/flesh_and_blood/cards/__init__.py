"""Cards as printed, and the catalogue that holds them."""
