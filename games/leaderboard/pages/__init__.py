"""The boards as readers see them."""
