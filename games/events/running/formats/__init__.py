"""Who meets whom, from the draw to the final places."""
